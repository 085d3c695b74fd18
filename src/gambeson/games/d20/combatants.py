"""Turning a question's fields into a shooter and a defender."""

import re
from typing import Any, NamedTuple

from gambeson.dice.notation import DiceCode, looks_like_dice, read_dice
from gambeson.errors import InputError
from gambeson.games.d20.fields import Attack, Target
from gambeson.games.d20.gear import Armour, Rating, Weapon, read_rating
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse

COVER = {"none": 0, "quarter": 2, "half": 4, "three-quarters": 7, "nine-tenths": 10}
MISS_TENTHS = {"none": 0, "quarter": 1, "half": 2, "three-quarters": 3, "nine-tenths": 4, "total": 5}
FIRE = {"single": (0, 0), "double-tap": (-2, 1), "burst": (-4, 2)}  # to hit, extra dice
MOST_INCREMENTS = 10

_FIGURES = re.compile(r"[\d\s/+.-]+")
_ANY_WEAPON = Weapon.model_construct(name="", damage="", firearm=True, automatic=True)


class Shooter(NamedTuple):
    dice: DiceCode
    extra_dice: int
    drp: int
    ignores_armour: bool
    energy: bool
    bonus: int | None
    modifiers: tuple[tuple[str, int], ...]
    threat: int
    multiplier: int
    rounds: int
    magazine: int | None
    loaded: int | None


class Defender(NamedTuple):
    ratings: tuple[Rating, ...]
    armour_bonus: int
    tough: int
    defense: int | None
    cover: int
    miss_tenths: int
    immune: bool
    threshold: int | None
    fort: int | None
    hp: int | None
    hp_at_first: int | None  # left when the question was asked; fixed, so that later attacks share a plan
    hp_lost: int
    stable: bool


def read_attack(fields: Attack, reading: Reading) -> Shooter:
    weapon = _ANY_WEAPON
    if not looks_like_dice(fields.weapon) or reading.rule_set.gear.get("weapon", fields.weapon):
        weapon = reading.find("weapon", fields.weapon, "weapon", "dice like 2d10+3")
    code = read_dice("weapon", weapon.damage or fields.weapon)

    def figure(name: str) -> Any:
        value = getattr(fields, name)
        if value is None and (value := getattr(weapon, name)) is not None:
            reading.defaults[name] = value
        return value

    to_hit, extra_dice = FIRE[fields.fire]
    able = weapon.automatic if fields.fire == "burst" else weapon.firearm
    if extra_dice and not (able and code.terms and code.terms[0][0] > 0):
        raise InputError("fire", f"{weapon.name or fields.weapon} cannot fire a {fields.fire}.")
    modifiers = (
        ("mastercraft", weapon.mastercraft),
        (fields.fire, to_hit),
        ("range", _range_penalty(fields, figure("increment"))),
    )
    return Shooter(
        DiceCode(code.terms, code.flat + fields.damage_bonus),
        extra_dice,
        figure("drp"),
        fields.ignores_armour or weapon.ignores_armour,
        fields.energy or weapon.energy,
        fields.attack_bonus,
        tuple([each for each in modifiers if each[1]]),
        figure("threat"),
        figure("multiplier"),
        weapon.burst_rounds if fields.fire == "burst" else 1 + extra_dice,
        weapon.magazine,
        fields.loaded,
    )


def _range_penalty(fields: Attack, increment: int | None) -> int:
    if fields.range is None:
        return 0
    if fields.attack_bonus is None:
        raise InputError("range", "needs an attack_bonus, since without one the attack simply hits.")
    if increment is None:
        raise InputError("increment", "is needed with a range, since this weapon has none listed.")
    if fields.range > MOST_INCREMENTS * increment:
        raise InputError("range", f"this weapon reaches {MOST_INCREMENTS * increment} feet at most.")
    return -2 * (fields.range // increment)


def read_target(fields: Target, reading: Reading) -> Defender:
    ratings, bonus = _armour(fields, reading)
    if fields.defense is None:
        refuse(fields, ("cover", "concealment"), "needs a defense, since without one the attack simply hits")
    if fields.con is None:
        refuse(fields, ("threshold_feats",), "needs con")
    threshold = None if fields.con is None or fields.immune else fields.con + 3 * fields.threshold_feats
    return Defender(
        ratings,
        bonus,
        fields.tough,
        fields.defense,
        COVER[fields.cover],
        MISS_TENTHS[fields.concealment],
        fields.immune,
        threshold,
        fields.fort,
        fields.hp,
        None if fields.hp is None else fields.hp - fields.hp_lost,
        fields.hp_lost,
        fields.stable,
    )


def _armour(fields: Target, reading: Reading) -> tuple[tuple[Rating, ...], int]:
    """The figure that the chosen rule needs: each piece's DR/DRT, or the best bonus to Defense."""
    rule = reading.rules.armour_rule
    worn = "none" if fields.armour is None else fields.armour
    names = [] if worn.lower() in ("0", "none") else [each.strip() for each in worn.split("&")]
    pieces: list[Armour | Rating] = [
        read_rating("armour", name)
        if _FIGURES.fullmatch(name)
        else reading.find("armour", name, "armour", "DR/DRT")
        for name in names
    ]
    if not any(isinstance(piece, Armour) for piece in pieces):
        refuse(fields, ("proficient",), "applies to armour given by name")
    if rule == "article":
        if fields.armour_bonus and not pieces:
            raise InputError("armour", "the article's rule needs a DR/DRT such as 10/+3, not only a bonus.")
        return tuple([_rating(piece, fields.proficient) for piece in pieces]), 0
    if fields.armour_bonus is not None:
        return (), fields.armour_bonus
    bonuses = [0]
    for name, piece in zip(names, pieces, strict=True):
        bonus = getattr(piece, "bonus" if fields.proficient else "untrained_bonus", None)
        if bonus is None:
            raise InputError("armour_bonus", f"is needed under {rule}, since {name} has no bonus to Defense.")
        bonuses.append(bonus)
    return (), max(bonuses)


def _rating(piece: Armour | Rating, proficient: bool) -> Rating:
    if isinstance(piece, Rating):
        return piece
    if piece.rating is None:
        raise InputError("armour", f"{piece.name} has no DR/DRT. Give one, or use another armour_rule.")
    text = piece.rating if proficient else piece.untrained_rating
    if text is None:
        raise InputError("proficient", f"{piece.name} has no DR/DRT for an untrained wearer.")
    return read_rating("armour", text)
