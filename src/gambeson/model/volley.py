"""An attack of many dice, whose hits land one after another.

When a plan is a Volley, `roll` is given one die's plan and returns a tuple of Blows and further plans:
a re-roll, a damage die. They land in that order. A re-roll is listed first, and rolled after the others.
`land` is given only the target's `boxes`, which `plan` must not read.
"""

from collections.abc import Hashable
from typing import NamedTuple

from gambeson.model.aliases import AnyPlan
from gambeson.model.answers import Effect


class Blow(NamedTuple):
    """Damage that lands as one piece. `how` is whatever the game's `land` needs to know."""

    damage: int
    how: Hashable = None


class Shot(NamedTuple):
    """`count` dice of one weapon."""

    name: str
    plan: AnyPlan
    count: int  # type: ignore[assignment]


class Volley(NamedTuple):
    shots: tuple[Shot, ...]


MOST_DICE = 1000
UNROLLED = Effect("", 0)  # what `fire` is given: firing a volley costs the same whatever it does
REROLL = ".reroll"
