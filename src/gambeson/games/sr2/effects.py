"""What a hit leaves behind, and how it is written in the `effects` field."""

import re
from typing import NamedTuple

from gambeson.errors import InputError, LimitError
from gambeson.games.sr2.codes import Code, read_code
from gambeson.names import choose, counted, quoted, squash

MOST_BURNS = 20
FLAGS = ("talon", "toxin", "cauterised", "treated", "needs_doctor", "under_doctor", "dead")
CLOCKS = ("mercury", "bleeding", "resting", "healing")
DAY = 86_400

_BURN = re.compile(r"burning (in armou?r )?(\d+[lmsd]) (10|[1-9]) turns?", re.ASCII)
_FIRE = re.compile(r"on fire (\d+[lmsd]) ([1-6]) turns?(?: after (10|[1-9]))?", re.ASCII)
_CLOCK = re.compile(
    rf"({'|'.join(CLOCKS)}) (?=\d)" r"(?:(\d{1,5})d)? ?(?:(\d{1,4})h)? ?(?:(\d{1,4})m)? ?(?:(\d{1,4})s)?",
    re.ASCII,
)
_FORMS = (
    "burning 10S 5 turns",
    "burning in armour 10S 5 turns",
    "mercury 79h",
    "bleeding 4m",
    "healing 9d",
    "on fire 5M 3 turns",
)


class Burn(NamedTuple):
    code: Code
    turns: int
    in_armour: bool = False

    def __str__(self) -> str:
        return f"burning {'in armour ' if self.in_armour else ''}{self.code} {counted(self.turns, 'turn')}"


class Fire(NamedTuple):
    """From an Ignite spell. Its Power rises each turn."""

    code: Code
    turns: int
    delay: int = 0  # turns until it catches

    def __str__(self) -> str:
        after = f" after {self.delay}" if self.delay else ""
        return f"on fire {self.code} {counted(self.turns, 'turn')}{after}"


class Effects(NamedTuple):
    burns: tuple[Burn, ...] = ()
    mercury: int = 0  # seconds left to live
    bleeding: int = 0  # seconds towards the next box of overflow
    talon: bool = False
    toxin: bool = False
    cauterised: bool = False
    treated: bool = False
    dead: bool = False
    resting: int = 0  # seconds until a box of Stun comes back
    healing: int = 0  # seconds until the wound drops a level
    needs_doctor: bool = False
    under_doctor: bool = False
    fire: Fire | None = None

    def words(self) -> list[str]:
        clocks = [f"{name} {span(left)}" for name in CLOCKS if (left := getattr(self, name))]
        return [
            *map(str, filter(None, (*self.burns, self.fire))),
            *clocks,
            *(flag.replace("_", " ") for flag in FLAGS if getattr(self, flag)),
        ]


def tidy(effects: Effects) -> Effects | None:
    """None stands for no effects, which keeps the usual state small."""
    return effects if any(effects) else None


def span(seconds: int) -> str:
    days, seconds = divmod(seconds, DAY) if seconds >= 4 * DAY else (0, seconds)  # mercury counts in hours
    parts = zip((days, seconds // 3600, seconds // 60 % 60, seconds % 60), "dhms", strict=True)
    return "".join(f"{number}{unit}" for number, unit in parts if number)


def _said(effect: str) -> str:
    return effect.replace("_", " ")


def read_effects(text: str) -> Effects | None:
    effects = Effects()
    for part in text.lower().replace("cauterized", "cauterised").split(","):
        part = " ".join(part.split())
        if burn := _BURN.fullmatch(part):
            lit = Burn(read_code("effects", burn[2]), int(burn[3]), bool(burn[1]))
            effects = effects._replace(burns=(*effects.burns, lit))
        elif fire := _FIRE.fullmatch(part):
            effects = effects._replace(
                fire=Fire(read_code("effects", fire[1]), int(fire[2]), int(fire[3] or 0))
            )
        elif clock := _CLOCK.fullmatch(part):
            days, hours, minutes, seconds = (int(number or 0) for number in clock.groups()[1:])
            seconds += DAY * days + 3600 * hours + 60 * minutes
            if seconds >= 10_000 * DAY:
                raise LimitError("effects", f"{quoted(part)} is past the limit of 9999 days.")
            effects = effects._replace(**{clock[1]: seconds})  # type: ignore[arg-type]
        elif squash(part).startswith(("burn", "onfire", "mercury", "bleed", "rest", "heal")):
            raise InputError("effects", f"{quoted(part)} cannot be read. Write it like {'; '.join(_FORMS)}.")
        elif part not in ("", "none"):
            flag = choose("effects", part, (*FLAGS, *_FORMS), "an effect", _said)
            effects = effects._replace(**{flag: True})  # type: ignore[arg-type]
    if len(effects.burns) > MOST_BURNS:
        raise LimitError("effects", f"has more than {MOST_BURNS} burning rounds.")
    return tidy(effects)
