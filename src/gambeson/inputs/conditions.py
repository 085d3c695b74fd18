"""The conditions that a stat block carries, in the game master's own words."""

from collections.abc import Mapping
from typing import Any

from gambeson.errors import LimitError
from gambeson.inputs.weapons import CONDITIONS
from gambeson.model.fields import Fields, field, validate

MOST_CONDITIONS = 20


class Lasting(Fields):
    text: str = field(..., "The condition, in your own words.", common=True, example="blinded")
    lasts: str | None = field(None, "How long; without it, until cleared.", common=True, example="3 turns")
    hidden: bool = field(False, "Keep it off the players' screens.")


def read_conditions(noted: object) -> list[Lasting]:
    """From a text, a table of `Lasting`, a list of those, or a numbered table of them."""
    if isinstance(noted, Mapping) and all(str(key).isdecimal() for key in noted):
        noted = list(noted.values())
    listed = noted if isinstance(noted, list | tuple) else [noted] if noted else []
    if len(listed) > MOST_CONDITIONS:
        raise LimitError(CONDITIONS, f"a combatant has at most {MOST_CONDITIONS}.")
    tables: list[Any] = [{"text": each} if isinstance(each, str) else each for each in listed]
    return [validate(Lasting, each, prefix=f"{CONDITIONS}.") for each in tables]


def numbered_conditions(noted: object) -> dict[str, dict[str, Any]]:
    """As the library keeps them, so that a sheet has columns such as `conditions.1.text`."""
    return {
        str(number): each.model_dump(exclude_defaults=True)
        for number, each in enumerate(read_conditions(noted), 1)
    }
