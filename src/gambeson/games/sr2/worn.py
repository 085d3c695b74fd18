"""Armour as it is worn: piece by piece, each with its own wear."""

from typing import NamedTuple

from gambeson.caches import cached
from gambeson.errors import InputError, LimitError
from gambeson.games.sr2.gear import Armour, read_ratings
from gambeson.inputs.rule_set import Reading
from gambeson.names import quoted

MOST_PIECES = 6


class Piece(NamedTuple):
    ballistic: int
    impact: int
    adds: bool = False


class Worn(NamedTuple):
    """The ratings that count: the best layer's, plus those of any piece that adds."""

    ballistic: int
    impact: int
    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        return f"{self.ballistic}/{self.impact}"


def wearing(*pieces: Piece) -> Worn:
    ballistic = impact = extra_ballistic = extra_impact = 0
    for piece in pieces:
        if piece.adds:
            extra_ballistic, extra_impact = extra_ballistic + piece.ballistic, extra_impact + piece.impact
        else:
            ballistic, impact = max(ballistic, piece.ballistic), max(impact, piece.impact)
    return Worn(ballistic + extra_ballistic, impact + extra_impact, pieces)


NAKED = wearing(Piece(0, 0))


def read_worn(field: str, text: str, reading: Reading) -> tuple[Worn, bool]:
    """`jacket + helmet` or `5/3 + 1/1`, and whether any of it is hardened."""
    if item := None if text[:1].isdigit() and "+" not in text else reading.rule_set.gear.get("armour", text):
        parts = [item.name]
    else:
        parts = [part.strip() for part in text.split("+")]
    if len(parts) > MOST_PIECES:
        raise LimitError(field, f"has more than {MOST_PIECES} pieces.")
    pieces: list[Piece] = []
    hardened = False
    for part in parts:
        if not part:
            raise InputError(field, f"{quoted(text)} lacks a piece. Write it like 5/3 or jacket + helmet.")
        if any(map(str.isalpha, part)):
            piece: Armour = reading.find("armour", part, field, "a rating like 5/3")
            pieces.append(Piece(*piece.ratings, piece.adds))
            hardened |= piece.hardened
        else:
            pieces.append(Piece(*read_ratings(field, part), bool(pieces)))
    return wearing(*pieces), hardened


def as_worn_from(full: Worn, now: Worn) -> Worn | None:
    """`now` as a worn state of `full`, if it can be one."""
    pairs = list(zip(full.pieces, now.pieces, strict=False))
    if len(full.pieces) != len(now.pieces) or any(
        a.ballistic < b.ballistic or a.impact < b.impact for a, b in pairs
    ):
        return None
    return wearing(*(piece._replace(adds=new.adds) for new, piece in pairs))


@cached(4096)
def worn_down(worn: Worn, ballistic: int, impact: int) -> Worn:
    """Each loss comes off the layer that gave the rating, and what is left of it off the helmet."""
    adds = [piece.adds for piece in worn.pieces]
    ballistics = _less([piece.ballistic for piece in worn.pieces], adds, ballistic)
    impacts = _less([piece.impact for piece in worn.pieces], adds, impact)
    return wearing(*map(Piece, ballistics, impacts, adds))


def _less(ratings: list[int], adds: list[bool], loss: int) -> list[int]:
    layers = sorted(
        (place for place, extra in enumerate(adds) if not extra), key=lambda place: -ratings[place]
    )
    for place in layers[:1] + [place for place, extra in enumerate(adds) if extra]:
        taken = min(loss, ratings[place])
        ratings[place], loss = ratings[place] - taken, loss - taken
    return ratings
