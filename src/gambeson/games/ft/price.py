"""A fair price for Integral Armor.

A defence is worth the extra hull boxes that would keep the ship alive for as many volleys, on average.
At a fair price, it buys that worth at the same cost as its rival does: plain hull, or screens.
"""

from typing import Any

from gambeson.dice.enumerator import TooMany
from gambeson.dice.notes import Rule
from gambeson.errors import InputError, LimitError
from gambeson.games.ft.attacker import Attacker, read_attack
from gambeson.games.ft.battery import Battery, Mount
from gambeson.games.ft.costs import HULL_BOX_POINTS, SCREEN_POINTS, integral_mass, misfit, screen_mass
from gambeson.games.ft.fields import Attack, Design, Target, ship_field
from gambeson.games.ft.notation import written
from gambeson.games.ft.scale import screen_level
from gambeson.games.ft.target import read_target
from gambeson.inputs.rule_set import Bench, Reading
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field
from gambeson.solve.exact import Exact

MODEL = Rule(
    "Value",
    "assumed",
    guess="a defence is worth the hull boxes that outlast as many volleys; the enemy reloads",
)
HULL = Rule("Against hull", "base")
SCREENS = Rule("Against screens", "base")
CARRYING = "Carrying: each MASS needs 2.3 points of frame, thrust-4 drive and FTL; give carry to change it"
THIRD_SCREEN = "Screens: the books price none past level 2, so each further level is 5% more MASS"

NEVER = "never"
MOST_WORTH, MOST_KINDS = 20_000, 12  # hull boxes; kinds of weapon that get rows of their own


class Price(Fields):
    weapon: str | None = field(
        None,
        "The enemy's mix of weapons, fired as one volley.",
        common=True,
        gear="weapon",
        commas=True,
        example="4x beam-2, pulse-torpedo",
    )
    range: float = field(..., "MU to the enemy.", 0, 1000, common=True, example="10")
    attacker_ship: Design = ship_field("An enemy ship, whose weapons are the mix.")
    mass: int = field(..., "The defending ship's total MASS.", 1, 1000, common=True, example="80")
    hull: int = field(..., "Its hull boxes.", 1, 200, common=True, example="24")
    integral: int = field(..., "The class to price.", 1, 5, common=True, example="2")
    carry: float = field(2.3, "Points of frame and drives that any one MASS needs.", 0, 100)


def price(fields: Price, bench: Bench) -> Report:
    if fault := misfit(fields.integral, fields.mass, fields.hull):
        raise InputError("integral", fault)
    enemy = read_attack(
        Attack(weapon=fields.weapon, range=fields.range, attacker_ship=fields.attacker_ship), bench
    )
    kinds: dict[str, Mount] = {}
    for mount in enemy.battery.mounts:
        name = mount.weapon.name
        number = mount.number + (kinds[name].number if name in kinds else 0)
        kinds[name] = Mount(name, mount.weapon.but(supply="endless", recharge=0), number, None)
    if "carry" not in fields.model_fields_set:
        bench.assume(CARRYING)
    if screen_level(fields.integral, bench.rules) > 2:
        bench.assume(THIRD_SCREEN)

    def against(mounts: list[Mount], explain: bool = False) -> dict[str, Any]:
        battery = Battery(written((mount.label, mount.number) for mount in mounts), tuple(mounts))
        return _appraise(enemy._replace(battery=battery), fields, bench, explain)

    mix = list(kinds.values())
    whole = against(mix, explain=True)
    if whole["bare_volleys"] == NEVER:
        raise InputError("range", f"no weapon in the mix does any damage at {fields.range:g} MU.")
    if whole["bare_volleys"] < 2:
        bench.warn("this mix destroys the bare hull in under two volleys, which says little about a defence.")
    rows = [{"enemy": "the whole mix", **whole}]
    if 1 < len(mix) <= MOST_KINDS:
        rows += [{"enemy": f"only {each.label}", **against([each])} for each in mix]
    if 2 < len(mix) <= MOST_KINDS:
        rows += [{"enemy": f"no {each.label}", **against([m for m in mix if m is not each])} for each in mix]
    result = Record(integral_mass=integral_mass(fields.integral, fields.mass), **whole)
    return Report(result, rows)


def _appraise(enemy: Attacker, fields: Price, bench: Bench, explain: bool) -> dict[str, Any]:
    """There is no price where the ship is never destroyed, and none against screens that do nothing."""
    level, hull, carry = fields.integral, fields.hull, fields.carry
    row: dict[str, Any] = {"bare_volleys": NEVER, "volleys": NEVER}
    bare = _BareHull(enemy, bench)
    if not bare.can_fall:
        return row
    row["bare_volleys"] = bare.volleys(hull)
    volleys = _volleys(enemy, Target(hull=hull, integral=level), bench)
    row["volleys"] = volleys or NEVER
    if volleys is None or (worth := bare.worth(volleys, hull)) is None:
        if explain:
            bench.dice.note(MODEL, "with class {} the ship all but never falls: it is worth any price", level)
        return row
    mass, box_cost = integral_mass(level, fields.mass), HULL_BOX_POINTS + carry
    row["worth_boxes"] = worth
    row["vs_hull"] = worth * box_cost / mass - carry
    if explain:
        text = "class {} lasts {:.2f} volleys, not {:.2f}: as long as {:.1f} more hull boxes would"
        bench.dice.note(MODEL, text, level, volleys, row["bare_volleys"], worth)
        text = "{:.1f} boxes x {:g} points / {} MASS - {:g} to carry = {:.2f} a MASS"
        bench.dice.note(HULL, text, worth, box_cost, mass, carry, row["vs_hull"])
    if screens := screen_level(level, bench.rules):
        screened = _volleys(enemy, Target(hull=hull, screens=screens), bench)
        if rival := screened and bare.worth(screened, hull):
            cost = screen_mass(screens, fields.mass) * (SCREEN_POINTS + carry)
            row["vs_screens"] = worth / rival * cost / mass - carry
            if explain:
                text = "{:.1f} / {:.1f} boxes for level {} x {:g} points / {} MASS - {:g} = {:.2f} a MASS"
                bench.dice.note(SCREENS, text, worth, rival, screens, cost, mass, carry, row["vs_screens"])
    return row


def _volleys(enemy: Attacker, target: Target, bench: Bench) -> float | None:
    """The mean number of volleys that destroy the ship, with its threshold losses."""
    from gambeson.solve.chain import Chain

    exact = Exact(bench.rule_set, bench)
    ship = read_target(target, Reading(bench.rule_set))
    try:
        return Chain(exact, exact.attack(enemy, ship)).expected_attacks()
    except TooMany:
        raise LimitError("weapon", "this mix is too large to price exactly. Use fewer dice.") from None


class _BareHull:
    """The mean number of volleys that destroy a bare hull of each size. It has nothing to lose on the way.

    A Chain gives the same mean for one size. `worth` may need thousands, and here each follows from the smaller.
    """

    def __init__(self, enemy: Attacker, bench: Bench) -> None:
        from gambeson.solve.totals import volley_totals

        exact = Exact(bench.rule_set, bench)
        ship = read_target(Target(), Reading(bench.rule_set))
        self.chances = volley_totals(exact.game.roll, exact.plan(enemy, ship)).chances
        self.can_fall = len(self.chances) > 1
        self.means = [0.0]

    def volleys(self, boxes: int) -> float:
        while len(self.means) <= boxes:
            smaller = self.means[: -len(self.chances) : -1]
            rest = self.chances[1 : len(smaller) + 1] @ smaller
            self.means.append(float((1 + rest) / (1 - self.chances[0])))
        return self.means[boxes]

    def worth(self, volleys: float, hull: int) -> float | None:
        """The fewest boxes to add to `hull` for it to last this long, read between whole numbers."""
        for more in range(MOST_WORTH):
            if (longer := self.volleys(hull + more)) > volleys - 1e-9:
                shorter = self.volleys(hull + more - 1)
                return more - (longer - volleys) / (longer - shorter) if more else 0.0
        return None
