"""The refits that a search tries."""

from collections.abc import Collection, Iterator
from itertools import product

from gambeson.games.ft.battery import Mount
from gambeson.games.ft.costs import weapon_line
from gambeson.games.ft.designs import MOST_HULL
from gambeson.games.ft.scale import screen_level, top_level
from gambeson.games.ft.yard import UNCHANGED, Refitted, Yard, changes
from gambeson.inputs.rule_set import Reading, ToolContext
from gambeson.model.fighter import Fighter
from gambeson.solve.exact import Exact
from gambeson.solve.kinds import kind_of

_MOST_REMOVED = 3  # kinds of weapon


def batteries(
    mounts: list[Mount], kept: Collection[str], ship: Fighter, enemy: Fighter, context: ToolContext
) -> Iterator[list[Mount]]:
    """Its weapons as they are, with one more of the best, and without the worst: by damage for their MASS."""
    yield mounts
    exact = Exact(context.rule_set, Reading(context.rule_set))

    def worth(mount: Mount) -> float:
        alone = ship.attacker._replace(orders=ship.attacker.orders._replace(only=((mount.label, 1),)))
        plan = exact.plan(alone, enemy.target)
        shots = 1 / 3 if mount.weapon.supply == "one-shot" else 1 / (1 + mount.weapon.recharge)
        return shots * kind_of(plan).means(exact, "damage")(plan) / (mount.weapon.mass_with(mount.arcs) or 1)

    free = [
        m for m in mounts if m.weapon.mass and m.weapon.supply != "magazine" and weapon_line(m, context.rules)
    ]
    ranked = sorted(free, key=worth)
    if ranked:
        yield [m._replace(number=m.number + (m is ranked[-1])) for m in mounts]
    gone: list[str] = []
    for mount in [each for each in ranked if each.label not in kept][:_MOST_REMOVED]:
        gone.append(mount.label)
        if left := [each for each in mounts if each.label not in gone]:
            yield left


def candidates(
    yard: Yard, own: Refitted, batteries: list[list[Mount]], figures: dict[str, object]
) -> Iterator[Refitted]:
    """Each defence with each battery, with or without its armour, and with all the hull that it can then afford."""
    design, rules = own.design, yard.rules
    defences = [(design.integral, design.screens)] + [(level, 0) for level in range(top_level(rules) + 1)]
    defences += [(0, level) for level in range(1, screen_level(2, rules) + 1)]
    seen = {UNCHANGED}
    for (integral, screens), armour, mounts in product(defences, (design.armour, ""), batteries):
        choice = {
            "integral": integral,
            "screens": screens,
            "armour": armour,
            "hull": yard.least_hull,
        } | figures
        ship = yard.refit(mounts, **choice)
        if "hull" not in figures:
            more = max(0, min(ship.free_mass, (own.points - ship.points) // 2, MOST_HULL - yard.least_hull))
            ship = yard.refit(mounts, **choice | {"hull": yard.least_hull + more})
        legal = ship.free_mass >= 0 and ship.design.hull >= yard.least_hull
        if legal and ship.points <= own.points and (words := changes(own, ship)) not in seen:
            seen.add(words)
            yield ship
