"""Where a hit lands once screens and Integral Armor have had their say: armour boxes, then hull."""

from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.notes import Notes, Rule
from gambeson.games.ft.notation import Slashed, added
from gambeson.games.ft.ship import Boxes
from gambeson.games.ft.weapons import Mode
from gambeson.model.volley import Blow

ARMOUR = Rule("Armour boxes", "base")
SHARES = {"half": " (half to the first layer)", "piercing": " (1 to each layer)"}
PAST_ARMOUR = 99  # a depth below every layer


class Landing(NamedTuple):
    mode: Mode = "standard"
    depth: int = 0  # layers that a re-roll skips


class Loss(NamedTuple):
    """A result that crosses off no box: fighters shot down, or a system that a needle hits."""

    label: str
    number: int = 1


def land(boxes: Boxes, blow: Blow, notes: Notes) -> Boxes:
    armour, hull_damage, hull, losses = boxes
    through, how = blow
    if isinstance(how, Loss):
        return Boxes(armour, hull_damage, hull, added(losses, [how]))
    if not through:
        return boxes
    if any(armour):
        assert isinstance(how, Landing)
        left, through = _through_armour(armour, through, how)
        notes.explain(_note_split, blow.damage, how, armour, left)
        armour = left
    hull_damage += through
    return Boxes(armour, hull if hull is not None and hull_damage > hull else hull_damage, hull, losses)


@cached(8192)
def _through_armour(armour: tuple[int, ...], damage: int, landing: Landing) -> tuple[tuple[int, ...], int]:
    """The boxes that are left, and the damage that reaches the hull."""
    mode, depth = landing
    left = list(armour)
    first = armour.index(next(filter(None, armour))) + depth  # from the outermost layer with a box left
    for layer in range(first, len(armour)):
        share = damage
        if mode == "piercing":
            share = min(damage, 1)
        elif mode == "half" and layer == first:
            share = (damage + 1) // 2
        taken = min(share, left[layer])
        left[layer] -= taken
        damage -= taken
    return tuple(left), damage


def _note_split(
    damage: int, landing: Landing, had: tuple[int, ...], left: tuple[int, ...], notes: Notes
) -> None:
    if landing.mode != "standard" or 0 < landing.depth < PAST_ARMOUR:
        how = " (a re-roll goes deeper)" if landing.depth else SHARES[landing.mode]
        split = Slashed(map(int.__sub__, had, left))
        notes.note(
            ARMOUR, "{} lands as {} on armour and {} on hull{}", damage, split, damage - sum(split), how
        )
