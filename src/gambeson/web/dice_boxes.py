"""A box for each roll that an action may make."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count

from gambeson.dice.roller import Action, Roller, possible_rolls
from gambeson.dice.typed import Typed
from gambeson.errors import GambesonError
from gambeson.model.volley import REROLL
from gambeson.web.wording import Wording

_PLAYINGS, _MANY_ROLLS, _TRIES = 6, 40, 20


def _repeated(dice: str, times: int) -> str:
    return dice if times == 1 else f"{times} dice" if dice == "1d6" else f"{dice}, {times} times"


def dice_boxes(
    words: Wording, action: Action, shown: Roller | None = None, playings: int | None = None
) -> list[dict[str, str]]:
    """`action` is played with the dice that it is given, and keeps nothing.

    What a roll is may depend on those before it, so it is described as the `shown` dice make it, or as is usual.
    An action that is slow to play is searched for rolls only so many `playings`.
    """
    played = count(1)
    possible = possible_rolls(action, lambda found: next(played) == playings)
    usual: dict[str, str] = {}
    for dice in [*filter(None, [shown]), *map(Roller, range(_PLAYINGS))]:
        with suppress(GambesonError):
            action(dice)
        names = [each.name for each in dice.made]
        for each in dice.made:
            usual.setdefault(each.name, _repeated(each.what, names.count(each.name)))
        if possible.keys() <= usual.keys() or len(names) > _MANY_ROLLS:
            break
    return [
        {"name": name, "label": words.roll(name), "dice": usual.get(name, what)}
        for name, what in (possible | usual).items()
        if not name.endswith(REROLL)  # which is typed with its die, as 6+4
    ]


def box_faults(action: Action, rolls: Mapping[str, str]) -> Iterator[GambesonError]:
    """What is wrong with each box on its own, however the other dice fall. One playing stops at its first fault."""
    for name, text in rolls.items():
        refusal = None
        for seed in range(_TRIES):
            try:
                action(dice := Roller(seed, Typed({name: text}, None)))
            except GambesonError as fault:
                refusal = refusal or (fault if fault.field == f"roll.{name}" else None)
            else:
                if any(each.name == name for each in dice.made):
                    break
        else:
            yield from filter(None, [refusal])
