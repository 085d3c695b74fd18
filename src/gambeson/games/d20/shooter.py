"""Turning a question's fields into someone who attacks."""

from typing import NamedTuple

from gambeson.dice.notation import looks_like_dice, read_damage
from gambeson.dice.sums import Sum
from gambeson.errors import InputError
from gambeson.games.d20.fields import Attack
from gambeson.games.d20.gear import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import choice_text, control

# The modifier to hit, the extra dice of damage, and the rounds used. A burst uses what its weapon says.
FIRE = {"single": (0, 0, 1), "double-tap": (-2, 1, 2), "burst": (-4, 2, 5), "autofire": (-4, 0, 10)}
MOST_INCREMENTS, MOST_INCREMENTS_THROWN = 10, 5
FURTHER_ATTACKS_AT = (6, 11, 16)  # base attack bonus

_ANY_WEAPON = Weapon.model_construct(name="", damage="", firearm=True, automatic=True)


class Shooter(NamedTuple):
    dice: Sum
    extra_dice: int
    drp: int
    ignores_armour: bool
    energy: bool
    nonlethal: bool
    autofire: bool
    bonus: int | None
    modifiers: tuple[tuple[str, int], ...]
    attacks: tuple[int, ...]  # which of a full attack it makes: 1 is the first
    threat: int
    multiplier: int
    rounds: int  # of each attack
    magazine: int | None
    loaded: int | None
    attacker_dazed: int


def read_attack(fields: Attack, reading: Reading) -> Shooter:
    weapon: Weapon = _ANY_WEAPON
    if not looks_like_dice(fields.weapon) or reading.rule_set.gear.get("weapon", fields.weapon):
        weapon = reading.find("weapon", fields.weapon, "weapon", "dice like 2d10+3")
    code = read_damage("weapon", weapon.damage or fields.weapon)

    def figure(name: str, typed: int | None, listed: int) -> int:
        if typed is None:
            typed = reading.defaults[name] = listed
        return typed

    to_hit, extra_dice, rounds = FIRE[fields.fire]
    if rounds > 1:
        able = weapon.firearm if fields.fire == "double-tap" else weapon.automatic
        if not able or (extra_dice and not code.with_more_dice(extra_dice)):
            raise InputError(
                "fire", f"{weapon.label or fields.weapon} cannot use {choice_text(fields.fire)}."
            )
    autofire = fields.fire == "autofire"
    increment = (
        figure("increment", fields.increment, weapon.increment) if weapon.increment else fields.increment
    )
    modifiers = (
        ("mastercraft", weapon.mastercraft),
        (fields.fire.replace("-", " "), 0 if autofire and fields.autofire_feat else to_hit),
        ("range", _range_penalty(fields, increment)),
    )
    return Shooter(
        Sum(code.parts, code.flat + fields.damage_bonus),
        extra_dice,
        figure("drp", fields.drp, weapon.drp),
        fields.ignores_armour or weapon.ignores_armour,
        fields.energy or weapon.energy,
        fields.nonlethal or weapon.nonlethal,
        autofire,
        fields.attack_bonus,
        tuple([each for each in modifiers if each[1]]),
        _attacks(fields),
        figure("threat", fields.threat, weapon.threat),
        figure("multiplier", fields.multiplier, weapon.multiplier),
        weapon.burst_rounds if fields.fire == "burst" else rounds,
        weapon.magazine,
        fields.loaded,
        fields.attacker_dazed,
    )


def _attacks(fields: Attack) -> tuple[int, ...]:
    if fields.base_attack is None:
        return (fields.iterative or 1,)
    if fields.attack_bonus is None:
        raise InputError(
            "attack_bonus", "is needed with a base attack: it is the whole bonus of the first attack."
        )
    most = 1 + sum(fields.base_attack >= least for least in FURTHER_ATTACKS_AT)
    if fields.iterative and fields.iterative > most:
        least = FURTHER_ATTACKS_AT[fields.iterative - 2]
        raise InputError("iterative", f"attack {fields.iterative} needs a base attack of +{least}.")
    # Each autofire is an action of its own, since all in the square share its rolls.
    if fields.iterative or fields.fire == "autofire":
        return (fields.iterative or 1,)
    return tuple(range(1, most + 1))


def _range_penalty(fields: Attack, increment: int | None) -> int:
    if fields.range is None:
        return 0
    if fields.attack_bonus is None:
        refuse(
            fields, ("range",), f"needs {control('attack_bonus')}, since without one the attack simply hits"
        )
    if increment is None:
        raise InputError("increment", "is needed with a range, since this weapon has none listed.")
    reach = increment * (MOST_INCREMENTS_THROWN if fields.thrown else MOST_INCREMENTS)
    if fields.range > reach:
        raise InputError("range", f"this weapon reaches {reach} feet at most.")
    return -2 * (fields.range // increment)


def attacker_fields(shooter: Shooter) -> dict[str, int | None]:
    return {"loaded": shooter.loaded, "attacker_dazed": shooter.attacker_dazed or None}
