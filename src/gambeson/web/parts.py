"""Picking among the parts of a view's page."""

from collections.abc import Sequence

from markupsafe import Markup

from gambeson.views.markup import as_html
from gambeson.views.page import Line, Part, Table, Title
from gambeson.web.templating import filled
from gambeson.web.wording import sentence

_MOST_ASSUMED = 3


def capitalised(page: list[Part]) -> list[Part]:
    """A page whose tables have capitals at their heads."""
    return [
        part._replace(head=[*map(sentence, part.head)]) if isinstance(part, Table) else part for part in page
    ]


def lines_of(page: list[Part], *tones: str) -> list[Part]:
    return [part for part in page if isinstance(part, Line) and (part.tone in tones or not tones)]


def besides_defaults(page: list[Part]) -> list[Part]:
    """For an answer whose defaults the page already shows."""
    return [part for part in page if not (isinstance(part, Line) and part.text.startswith("Defaults: "))]


def folded(page: list[Part]) -> Markup:
    """A page in which a long list of assumptions is folded under its count."""
    assumed = lines_of(page, "assumed")
    if len(assumed) <= _MOST_ASSUMED:
        return Markup(as_html(page))
    rest = [part for part in page if part not in assumed]
    return Markup(
        as_html(rest) + filled("pieces/aside.html", title=f"{len(assumed)} things are assumed", lines=assumed)
    )


def without(page: list[Part], taken: Sequence[Part]) -> list[Part]:
    """The rest of a page, less its heading, which the form beside it says."""
    return [part for part in page[isinstance(page[0], Title) :] if part not in taken]
