"""Barriers: shooting through one, and breaking one."""

import re
from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.codes import MOST_RATING, Number, Scale, divided, read_scale
from gambeson.games.sr2.gear import read_ratings
from gambeson.games.sr2.switches import Switches
from gambeson.inputs.rule_set import Reading
from gambeson.names import quoted

THROUGH = Rule("Barrier", "base", "barrier_ties")
CHIPPING = Rule("Breaking", "base")
BREAKING = Rule("Breaking", "article", "wear_rounding", section="Examples D4a and D5")

_BARRIER = re.compile(r"(.+?)([\s-]clear)?(?:([\s-]security)?([\s-]door))?", re.IGNORECASE | re.DOTALL)


class Barrier(NamedTuple):
    rating: int
    clear: bool = False
    opens_at: int = 0  # an ordinary door gives way at half its rating

    def written(self, rating: int) -> str:
        return f"{rating}{' clear' if self.clear else ''}"


def read_barrier(field: str, text: str, reading: Reading) -> Barrier:
    """A rating or a material, then perhaps `clear`, then perhaps `door` or `security door`."""
    found = _BARRIER.fullmatch(text)
    if not found or "/" in text:
        raise InputError(
            field, f"{quoted(text)} is not a barrier. Give one rating or a material, like 8 or plywood."
        )
    name, clear, security, door = found.groups()
    if name.isdigit():
        rating = read_ratings(field, name.strip())[0]
    else:
        material = reading.find("material", name, field, "a rating")
        rating, clear = material.rating, clear or material.clear
    if security:
        return Barrier(min(MOST_RATING, 2 * rating), bool(clear))
    return Barrier(rating, bool(clear), rating // 2 if door else 0)


def shoot_through(
    what: str, rating: int, power: Number, ammo: Ammo, rules: Switches, notes: Notes
) -> Number | None:
    """The Power that a barrier takes from a round, or None if it stops the round."""
    if ammo.stopped_by and rating >= ammo.stopped_by:
        notes.note(THROUGH, "{} {} stops it: {} never passes {}", what, rating, ammo.noun, ammo.stopped_by)
        return None
    scale = read_scale("penetration", ammo.penetration)
    barrier = scale.of(rating)
    stops = barrier > power or (barrier == power and rules.barrier_ties == "stop")
    verdict = "is stopped" if stops else "gets through"
    notes.note(THROUGH, "{} {} {} = {}; Power {} {}", what, rating, scale, barrier, power, verdict)
    return None if stops else barrier


class Breach(NamedTuple):
    """What one round does to a rating, and the working."""

    lost: int
    hole: int  # in half metres
    rating: int
    scale: Scale
    power: Number

    @property
    def beaten(self) -> bool:
        """Whether the Power beats the multiplied rating. The lesser tiers are the rulebook's."""
        return self.power > self.scale.of(self.rating)

    def __str__(self) -> str:
        strength, power = self.scale.of(self.rating), f"{float(self.power):g}"
        start = f"{self.rating}, {self.scale} = {float(strength):g}"
        if not self.beaten:
            return f"{start}; Power {power} {'reaches' if self.lost else 'is under'} half of it"
        return f"{start}; Power {power} beats it, ({power} - {self.rating}) / {self.rating / 2:g}"


class Gap(NamedTuple):
    """What a shot leaves in a barrier on its way."""

    lost: int = 0
    hole: int = 0  # in half metres


UNMARKED = Gap()


def half_metres(field: str, metres: float) -> int:
    if metres * 2 % 1:
        raise InputError(field, "comes in steps of half a metre.")
    return int(2 * metres)


def breach(rating: int, power: Number, ammo: Ammo, rules: Switches, notes: Notes) -> Breach:
    """The Damage Barrier Rating rule, for a rating above 0."""
    if ammo.breaking is None:
        notes.assume(f"{ammo.label}: barriers and armour count x2 against its wear, as for regular rounds")
    scale = read_scale("breaking", ammo.breaking or "x2")
    strength = scale.of(rating)
    if power <= strength:
        return Breach(int(2 * power >= strength), 0, rating, scale, power)
    halves = divided(2 * (power - rating), rating)
    steps = max(0, -(-halves // 1) if rules.wear_rounding == "up" else halves // 1)
    return Breach(min(rating, max(1, steps)), min(rating, steps), rating, scale, power)


def batter(
    what: str, rating: int, power: Number, ammo: Ammo, rules: Switches, notes: Notes, holes: bool = True
) -> Breach:
    done = breach(rating, power, ammo, rules, notes)
    if not holes:
        done = done._replace(hole=0)
    hole = ", with a {} m hole" if done.hole else ""
    rule = BREAKING if done.beaten else CHIPPING
    notes.note(rule, "{} {}: loses {}" + hole, what, done, done.lost, divided(done.hole, 2))
    return done
