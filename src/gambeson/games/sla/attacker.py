"""From fields to an attacker: its weapon, its load and its rate of fire."""

from dataclasses import dataclass
from typing import NamedTuple

from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.games.sla.books import SPELLINGS
from gambeson.games.sla.fields import Attack
from gambeson.games.sla.gear import Ammo, Weapon
from gambeson.games.sla.notation import read_ratings
from gambeson.games.sla.penetration import Ratings
from gambeson.games.sla.places import LocationTable, aim_at
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import control
from gambeson.names import counted, squash

SAMPLE = Rule("Weapon", "assumed", guess="its ratings stand in until you give your book's")
SOURCES = {"assumed": SAMPLE, "base": Rule("Weapon", "base"), "user": Rule("Weapon", "user")}


@dataclass(eq=False, slots=True)
class Kit:
    """What a fight does not change."""

    source: Rule | None  # where a named weapon's ratings come from
    ratings: Ratings  # with the damage bonus
    bonus: int
    misfit: str  # why the ammunition cannot be loaded, if it cannot
    skill: int | None
    modifier: int
    aim: LocationTable
    clip: int | None
    rounds: int
    rounds_hit: int | None
    auto_skill: int


class Attacker(NamedTuple):
    kit: Kit
    attacker_wounds: int
    fired: int


def read_attack(fields: Attack, reading: Reading) -> Attacker:
    clip, misfit, source, rounds = fields.clip, "", None, fields.rounds or 1
    if typed := read_ratings("weapon", fields.weapon):
        ratings = typed
        refuse(fields, ("ammo",), "DMG/PEN/AD are already the ratings of a round")
    else:
        weapon: Weapon = reading.find("weapon", fields.weapon, "weapon", "DMG/PEN/AD")
        clip = clip or weapon.clip
        ratings, source, misfit = _ratings(weapon, fields, reading)
        _check_rate(weapon, rounds, fields, reading)
    if fields.damage_bonus:
        ratings = ratings._replace(dmg=ratings.dmg + fields.damage_bonus)
    if fields.skill is None:
        refuse(fields, ("modifier", "auto_skill"), "with no skill there is no roll to hit")
    if fields.fired > (clip or 0):
        raise InputError(
            "fired", f"is more than the clip of {clip}." if clip else f"needs {control('clip')} as well."
        )
    if (fields.rounds_hit or 0) > rounds:
        raise InputError(
            "rounds_hit", f"is more than the {counted(rounds, 'round')} fired. Give {control('rounds')} too."
        )
    if rounds > 1 and fields.skill is not None and reading.rules.burst == "second-roll":
        reading.defaults.update(
            {} if fields.auto_skill is not None or fields.rounds_hit else {"auto_skill": 0}
        )
    aim = aim_at(fields.location, reading.rules.locations)
    burst = rounds, fields.rounds_hit, fields.auto_skill or 0
    kit = Kit(source, ratings, fields.damage_bonus, misfit, fields.skill, fields.modifier, aim, clip, *burst)
    return Attacker(kit, fields.attacker_wounds, fields.fired)


def _ratings(weapon: Weapon, fields: Attack, reading: Reading) -> tuple[Ratings, Rule | None, str]:
    """A named weapon's ratings, where they come from, and why its load does not fit, if so."""
    if weapon.calibre:
        refuse(fields, ("damage_bonus",), "strength adds nothing to a gun")
    else:
        refuse(fields, ("ammo",), f"{weapon.label} has ratings of its own")
    if fields.ammo is None and weapon.dmg is not None and weapon.pen is not None:
        return Ratings(weapon.dmg, weapon.pen, weapon.ad), SOURCES.get(weapon.origin), ""
    if fields.ammo is not None and (typed := read_ratings("ammo", fields.ammo)):
        return typed, SOURCES["user"], ""
    ammo = _load(weapon.calibre or "", fields.ammo, reading)
    fits = squash(ammo.calibre) == squash(weapon.calibre or "")
    misfit = (
        "" if fits else f"{ammo.label} cannot be loaded in the {weapon.label}, which takes {weapon.calibre}."
    )
    return Ratings(ammo.dmg, ammo.pen, ammo.ad), SOURCES.get(ammo.origin), misfit


def _load(calibre: str, name: str | None, reading: Reading) -> Ammo:
    """`AP` means the gun's own calibre's. However the user spelt their round, it comes before a sample."""
    load = name or "STD"
    named = [
        reading.rule_set.gear.get("ammo", f"{calibre} {each}")
        for each in SPELLINGS.get(squash(load), (load,))
    ]
    own = min(filter(None, named), key=lambda ammo: ammo.origin == "assumed", default=None)
    if name is None:
        if own is None:
            cause = f"is needed, as there is no {calibre} STD. Name a round, or type its DMG/PEN/AD."
            raise InputError("ammo", cause)
        reading.defaults["ammo"] = own.name
    ammo: Ammo = reading.find("ammo", own.name if own else load, "ammo", "DMG/PEN/AD")
    return ammo


def _check_rate(weapon: Weapon, rounds: int, fields: Attack, reading: Reading) -> None:
    rates = weapon.rates
    if rounds > 1 and not (rates or weapon.calibre or weapon.clip):
        raise InputError("rounds", f"{weapon.label} has no rate of fire.")
    if rates and rounds > max(rates):
        raise InputError(
            "rounds", f"the {weapon.label} fires at most {counted(max(rates), 'round')} at once."
        )
    if rates.get(rounds) and fields.skill is not None and "modifier" not in fields.model_fields_set:
        reading.warn(
            f"The {weapon.label} has recoil {rates[rounds]} at this rate of fire. "
            f"The rule for it was not found, so put any penalty in {control('modifier')}."
        )


def attacker_fields(attacker: Attacker) -> dict[str, int | None]:
    return {"attacker_wounds": attacker.attacker_wounds or None, "fired": attacker.fired or None}
