"""The pickers that choose what a study varies."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gambeson.model.fields import Spec
from gambeson.names import meant
from gambeson.web.forms import Form, Option
from gambeson.web.starters import span_of

Axes = Mapping[str, Mapping[str, Spec | None]]  # by heading, then by name; a roll has no spec

_SPAN = re.compile(r"(-?\d+)\.\.(-?\d+)(?:\.\.(\d+))?")


class AxisRow(NamedTuple):
    name: str = ""
    span: tuple[str, ...] = ()  # from, to and step
    options: tuple[Option, ...] = ()
    ticked: tuple[str, ...] = ()
    typed: str = ""  # values that are neither a span nor among the options
    separator: str = ","
    example: str = ""


def axis_rows(form: Form, axes: Axes) -> list[AxisRow]:
    """A row for each axis of the link. A name given twice is one axis."""
    known = {name: spec for group in axes.values() for name, spec in group.items()}
    given: dict[str, list[str]] = {}
    for each in form.take(form.words.option("vary"), []):
        name, _, values = each.partition("=")
        given.setdefault(meant(name, known) or name, []).append(values)
    return [_row(form, name, known.get(name), texts) for name, texts in given.items()]


def _row(form: Form, name: str, spec: Spec | None, texts: list[str]) -> AxisRow:
    commas = spec is not None and spec.traits.commas
    values = [
        each.strip() for text in texts for each in ([text] if commas else text.split(",")) if each.strip()
    ]
    options: dict[str, str] = {}
    if spec and spec.kind in ("int", "number"):
        span = _SPAN.fullmatch(",".join(values) or span_of(spec, form.left.get(name)))
        if span:
            return AxisRow(name, span.groups(""))
    elif spec:
        gear = form.rule_set.gear.entries.get(spec.traits.gear or "", {})
        options = {
            each: form.words.choice(each) for each in (("off", "on") if spec.kind == "flag" else spec.choices)
        }
        options |= {each: form.words.item(each, entry) for each, entry in gear.items()}
    return AxisRow(
        name,
        options=tuple(options.items()),
        ticked=tuple(found for each in values if (found := meant(each, options))),
        typed=("; " if commas else ", ").join(each for each in values if not meant(each, options)),
        separator=";" if commas else ",",
        example=spec.traits.example if spec else "",
    )
