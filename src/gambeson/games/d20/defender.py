"""Turning a question's fields into someone who is attacked."""

import re
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.games.d20.fields import Target
from gambeson.games.d20.gear import Armour, Rating, read_rating
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import control, value_text

COVER = {"none": 0, "quarter": 2, "half": 4, "three-quarters": 7, "nine-tenths": 10}
MISS_TENTHS = {"none": 0, "quarter": 1, "half": 2, "three-quarters": 3, "nine-tenths": 4, "total": 5}

_FIGURES = re.compile(r"[\d\s/+.-]+")
_PARTS_OF_DEFENSE = ("cover", "concealment", "dex_bonus", "shield", "force_field", "deflection")


class Defender(NamedTuple):
    ratings: tuple[Rating, ...]
    armour_bonus: int
    tough: int
    defense: int | None
    dex_bonus: int | None
    max_dex: int | None
    shields: tuple[tuple[str, int], ...]  # what the article lets add to Defense, by name
    cover: int
    miss_tenths: int
    immune: bool
    threshold: int | None
    fort: int | None
    reflex: int | None
    initiative: int | None
    hp: int | None
    hp_at_first: int | None  # left when the question was asked; fixed, so that later attacks share a plan
    # What a fight changes.
    flat_footed: bool
    dazed: int
    out_for: int
    hp_lost: int
    stable: bool


def read_target(fields: Target, reading: Reading) -> Defender:
    pieces = _pieces(fields, reading)
    ratings, bonus = _protection(fields, pieces, reading.rules.armour_rule)
    if fields.defense is None:
        refuse(
            fields, _PARTS_OF_DEFENSE, f"needs {control('defense')}, since without one the attack simply hits"
        )
    if fields.con is None:
        refuse(fields, ("threshold_feats",), f"needs {control('con')}")
    return Defender(
        ratings,
        bonus,
        fields.tough,
        fields.defense,
        fields.dex_bonus,
        None if fields.dex_bonus is None else _max_dex(pieces),
        _shields(fields) if fields.shield or fields.force_field or fields.deflection else (),
        COVER[fields.cover],
        MISS_TENTHS[fields.concealment],
        fields.immune,
        None if fields.con is None or fields.immune else fields.con + 3 * fields.threshold_feats,
        fields.fort,
        fields.reflex,
        fields.initiative,
        fields.hp,
        None if fields.hp is None else fields.hp - fields.hp_lost,
        fields.flat_footed,
        fields.dazed,
        fields.out_for,
        fields.hp_lost,
        fields.stable,
    )


def _pieces(fields: Target, reading: Reading) -> list[Armour | Rating]:
    if fields.armour is None or fields.armour.lower() in ("0", "none"):
        return []
    return [
        read_rating("armour", name)
        if _FIGURES.fullmatch(name)
        else reading.find("armour", name, "armour", "DR/DRT")
        for name in map(str.strip, fields.armour.split("&"))
    ]


def _max_dex(pieces: list[Armour | Rating]) -> int | None:
    limits = [piece.max_dex for piece in pieces if isinstance(piece, Armour)]
    return min([limit for limit in limits if limit is not None], default=None)


def _shields(fields: Target) -> tuple[tuple[str, int], ...]:
    named = {"shield": fields.shield, "force field": fields.force_field, "deflection": fields.deflection}
    return tuple((name, points) for name, points in named.items() if points)


def _protection(fields: Target, pieces: list[Armour | Rating], rule: str) -> tuple[tuple[Rating, ...], int]:
    """The figure that the chosen rule needs: each piece's DR/DRT, or the best bonus to Defense."""
    if not fields.proficient and not any(isinstance(piece, Armour) for piece in pieces):
        refuse(fields, ("proficient",), "applies to armour given by name")
    if rule == "article":
        if fields.armour_bonus and not pieces:
            raise InputError("armour", "the article's rule needs a DR/DRT such as 10/+3, not only a bonus.")
        return tuple([_rating(piece, fields.proficient) for piece in pieces]), 0
    if fields.armour_bonus is not None:
        return (), fields.armour_bonus
    return (), max([_bonus(piece, fields.proficient, rule) for piece in pieces], default=0)


def _rating(piece: Armour | Rating, proficient: bool) -> Rating:
    if isinstance(piece, Rating):
        return piece
    if piece.rating is None:
        raise InputError("armour", f"{piece.label} has no DR/DRT. Give one, or use another armour rule.")
    text = piece.rating if proficient else piece.untrained_rating
    if text is None:
        raise InputError("proficient", f"{piece.label} has no DR/DRT for an untrained wearer.")
    return read_rating("armour", text)


def _bonus(piece: Armour | Rating, proficient: bool, rule: str) -> int:
    if isinstance(piece, Rating):
        name, bonus = f"{piece.dr}/+{piece.drt}", None
    else:
        name, bonus = piece.label, piece.bonus if proficient else piece.untrained_bonus
    if bonus is None:
        raise InputError(
            "armour_bonus", f"is needed under {value_text(rule)}, since {name} has no bonus to Defense."
        )
    return bonus


def target_fields(defender: Defender) -> dict[str, int | None]:
    return {
        "hp_lost": defender.hp_lost,
        "stable": defender.stable,
        "flat_footed": defender.flat_footed or None,
        "dazed": defender.dazed or None,
        "out_for": defender.out_for or None,
    }
