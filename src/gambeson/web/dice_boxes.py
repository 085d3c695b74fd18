"""A box for each roll that an action may make."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from gambeson.dice.roller import Action, Roller, possible_rolls
from gambeson.dice.rolls import Roll
from gambeson.dice.typed import Typed
from gambeson.errors import GambesonError
from gambeson.model.volley import REROLL
from gambeson.web.wording import Wording

_PLAYINGS, _MANY_ROLLS, _TRIES = 5, 40, 20
_FRUITLESS = 50  # playings in a row that find no new roll, after which the search ends


class _Lenient(Roller):
    """Rolls in place of typed dice that do not suit, so that their box can say what would."""

    def ask(self, name: str, roll: Roll) -> int:
        try:
            return super().ask(name, roll)
        except GambesonError:
            self.typed = Typed(None, None)
            return super().ask(name, roll)


def _repeated(dice: str, times: int) -> str:
    return dice if times == 1 else f"{times} dice" if dice == "1d6" else f"{dice}, {times} times"


def _searched(action: Action, playings: int | None) -> dict[str, str]:
    sizes: list[int] = []

    def enough(found: dict[str, str]) -> bool:
        sizes.append(len(found))
        return len(sizes) == playings or sizes.count(len(found)) > _FRUITLESS

    return possible_rolls(action, enough)


def _played(action: Action, seeds: Iterable[int], typed: Callable[[], Typed]) -> Iterator[dict[str, str]]:
    """For each seed, the rolls that are made and what they are."""
    for dice in map(_Lenient, seeds):
        with suppress(GambesonError):
            dice.typed = typed()
        with suppress(GambesonError):
            action(dice)
        times, first = (
            Counter(each.name for each in dice.made),
            {each.name: each.what for each in dice.made[::-1]},
        )
        yield {name: _repeated(first[name], count) for name, count in times.items()}
        if len(dice.made) > _MANY_ROLLS:
            return


def dice_boxes(
    words: Wording,
    action: Action,
    typed: Callable[[], Typed],
    playings: int | None = None,
    shown_seed: int | None = None,
) -> list[dict[str, str]]:
    """`action` is played with the dice that it is given, and keeps nothing.

    What a roll is may depend on those before it, as a critical's damage does. So it is described as is usual after
    the `typed` dice, or as it falls with the seed of an explanation that is on the page.
    An action that is slow to play is searched for rolls only so many `playings`.
    """
    possible, usual, seeds = _searched(action, playings), dict[str, str](), range(_PLAYINGS)
    order, shown = list(possible), [] if shown_seed is None else [shown_seed]
    for trial in ((shown, typed), (seeds, typed), (seeds, partial(Typed, None, None))):
        if possible.keys() <= usual.keys():
            break
        played = list(_played(action, *trial))
        for (name, dice), _ in Counter(pair for each in played for pair in each.items()).most_common():
            usual.setdefault(name, dice)
        for each in played:  # its rolls take each other's places, in the order in which they were made
            made = iter(each)
            order = [next(made) if name in each else name for name in dict.fromkeys([*order, *each])]
    return [
        {"name": name, "label": words.roll(name), "dice": usual.get(name) or possible[name]}
        for name in order
        if not name.endswith(REROLL)  # which is typed with its die, as 6+4
    ]


def box_faults(action: Action, rolls: Mapping[str, str]) -> Iterator[GambesonError]:
    """What is wrong with each box on its own, however the other dice fall. One playing stops at its first fault."""
    for name, text in rolls.items():
        refusal = None
        for seed in range(_TRIES):
            try:
                action(dice := Roller(seed, Typed({name: text}, None)))
                if any(each.name == name for each in dice.made):
                    dice.finish()  # which refuses more dice than the roll takes
                    break
            except GambesonError as fault:
                refusal = refusal or (fault if fault.field == f"roll.{name}" else None)
        else:
            yield from filter(None, [refusal])
