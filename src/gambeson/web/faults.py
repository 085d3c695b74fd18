"""Every fault of a form at once, each in the page's words."""

from collections.abc import Callable, Mapping

from gambeson.errors import GambesonError
from gambeson.names import naming
from gambeson.web.naming import fault_text
from gambeson.web.reading import BOX, Values
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply
from gambeson.web.wording import Wording

_MOST = 20


def all_faults(
    check: Callable[[Values], object], values: Values, spare: Mapping[str, object] | None = None
) -> list[GambesonError]:
    """Run `check` again and again, each time without the field that it refused, or with its `spare` value."""
    found: dict[str | None, GambesonError] = {}
    values, spare = dict(values), dict(spare or {})
    for _ in range(_MOST):
        try:
            check(dict(values))
            break
        except GambesonError as fault:
            name = fault.field or ""
            if name not in values and (box := name.replace("roll.", f"{BOX}.", 1)) in values:
                name = box
            # One that appears only because another field was taken away is not the user's.
            if not found or name in values or fault.cause.startswith("is needed"):
                found.setdefault(fault.field, fault)
            if name in spare:
                values[name] = spare.pop(name)
            elif values.pop(name, None) is None:
                break
    return list(found.values())


def in_page_words(words: Wording | None, fault: GambesonError) -> dict[str, str | None]:
    """`text` can stand beside the field, and `label` names the field where it stands apart."""
    label = (words or naming()).label(fault.field) if fault.field and (words or naming().for_people) else ""
    return {
        "field": fault.field,
        "cause": fault.cause,
        "label": label,
        "text": fault_text(label, fault.cause),
    }


def faults_reply(words: Wording | None, faults: list[GambesonError]) -> Reply:
    """A half-typed form is an ordinary state of a page, so its status is 200."""
    errors = [in_page_words(words, each) for each in faults]
    return as_json({"error": errors[0], "errors": errors})
