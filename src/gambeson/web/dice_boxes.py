"""A box for each roll that an action may make."""

from gambeson.dice.roller import Action, possible_rolls
from gambeson.web.wording import Wording


def dice_boxes(words: Wording, action: Action) -> list[dict[str, str]]:
    """`action` is played with the dice that it is given, and keeps nothing."""
    return [
        {"name": name, "label": words.roll(name), "dice": what}
        for name, what in possible_rolls(action).items()
    ]
