"""Fire modes: single shot, semi-automatic, burst fire and full auto."""

import re
from typing import Literal, get_args

from gambeson.caches import cached
from gambeson.errors import InputError
from gambeson.names import quoted

Mode = Literal["SS", "SA", "BF", "FA"]
MODES: tuple[Mode, ...] = get_args(Mode)
BURST = 3


@cached(256)
def read_modes(field: str, text: str) -> tuple[Mode, ...]:
    """`SA/BF`, slowest first. Books mark a footnote with a star."""
    words = set(re.split(r"[\s/,;*]+", text.upper())) - {""}
    if not words or not words <= set(MODES):
        raise InputError(field, f"{quoted(text)} is not a list of modes. Write it like SS or SA/BF/FA.")
    return tuple(mode for mode in MODES if mode in words)


def modes_for(rounds: int) -> tuple[Mode, ...]:
    """The modes that can fire this many rounds in one attack, the likeliest first."""
    return ("SA", "SS") if rounds == 1 else ("BF", "FA") if rounds <= BURST else ("FA",)


def usual_rounds(mode: Mode) -> int:
    return 1 if mode in ("SS", "SA") else BURST


def check_mode(weapon: str, modes: tuple[Mode, ...], mode: Mode, rounds: int, typed: bool) -> None:
    if mode in modes:
        return
    asked = (
        mode if typed else "full auto" if rounds > BURST else "a burst" if rounds > 1 else "a single round"
    )
    raise InputError("mode" if typed else "rounds", f"{weapon} fires {'/'.join(modes)}, and not {asked}.")
