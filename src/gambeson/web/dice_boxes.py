"""A box for each roll that an action may make."""

from collections.abc import Mapping

from gambeson.dice.roller import Action, possible_rolls
from gambeson.model.volley import REROLL
from gambeson.web.wording import Wording


def dice_boxes(
    words: Wording, action: Action, made: Mapping[str, int | list[int]] | None = None
) -> list[dict[str, str]]:
    """`action` is played with the dice that it is given, and keeps nothing. `made` are the rolls of one playing."""
    boxes = []
    for name, what in possible_rolls(action).items():
        if not name.endswith(REROLL):  # which is typed with its die, as 6+4
            called = (made or {}).get(name)
            times = f", {len(called)} times" if isinstance(called, list) else ""
            boxes.append({"name": name, "label": words.roll(name), "dice": what + times})
    return boxes
