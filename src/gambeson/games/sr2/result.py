"""The figures in a hit's `result`."""

from gambeson.model.answers import Result


class ShadowrunResult(Result):
    damage: int | None  # type: ignore[assignment]  # None, as are the boxes, if the input stops short of the dice
    physical: int | None
    stun: int | None
    resists: str | None
    resist_dice: int | None
    wound: str | None
    knockdown: str | None
    distance: int | None  # metres from a blast
    attacker_damage: int | None
