"""Where a hit lands once screens and Integral Armor have had their say: armour boxes, then hull."""

from typing import NamedTuple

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
    if isinstance(blow.how, Loss):
        return Boxes(armour, hull_damage, hull, added(losses, [blow.how]))
    through = blow.damage
    if through and any(armour):
        assert isinstance(blow.how, Landing)
        mode, depth = blow.how
        left = list(armour)
        first = armour.index(next(filter(None, armour))) + depth  # from the outermost layer with a box left
        for layer in range(first, len(armour)):
            share = through
            if mode == "piercing":
                share = min(through, 1)
            elif mode == "half" and layer == first:
                share = (through + 1) // 2
            taken = min(share, left[layer])
            left[layer] -= taken
            through -= taken
        if mode != "standard" or 0 < depth < PAST_ARMOUR:
            how = " (a re-roll goes deeper)" if depth else SHARES[mode]
            split = Slashed(map(int.__sub__, armour, left))
            notes.note(ARMOUR, "{} lands as {} on armour and {} on hull{}", blow.damage, split, through, how)
        armour = tuple(left)
    hull_damage += through
    return Boxes(armour, hull_damage if hull is None else min(hull, hull_damage), hull, losses)
