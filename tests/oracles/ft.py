"""Full Thrust with Integral Armor in icepool, written from the rules and sharing nothing with Gambeson.

A weapon is (kind, class), and a volley is a tuple of them. There are two models. `volley_damage` adds damage up.
`down_by` follows every hit into the armour layers in order, which is slow.
"""

from functools import cache, partial
from math import ceil
from typing import NamedTuple

from icepool import Die, d6

DEPTH = 13  # re-rolls followed in one chain: what is cut is under 1e-10 a die
BEAM = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1), (0, 0, 0, 0, 0, 1))
ONE_SHOT = {"mkp", "scattergun", "submunition-pack", "more-thrust-scattergun", "more-thrust-missile"}


class Table(NamedTuple):
    rerolls: str = "cascade"
    scatterguns: str = "screens"
    plain_dice: str = "subtract"
    stacking: str = "higher"
    k_gun_class: str = "doubling"
    reroll_layer: str = "next"
    integral_check: str = "system"


USUAL = Table()


def less(die, armor):
    return die.map(lambda damage: max(0, damage - armor))


def k_hit(size, armor, table):
    base = size if table.k_gun_class == "doubling" else max(0, size - armor)
    return less((d6 <= min(5, max(1, size - armor))).if_else(2 * base, base), armor)


def band(distance, width):
    return max(1, ceil(distance / width))


class Beams(NamedTuple):
    """Beam dice. `first` and `later` are (row, damage of a hit, mode) for the die and for its re-rolls."""

    dice: int
    first: tuple
    later: tuple | None


class Hits(NamedTuple):
    number: Die
    damage: Die
    mode: str


def weapon(kind, size, distance, armor, screens, table):
    one = Die([1])
    deep = armor if table.rerolls == "hits" else 0

    def beams(dice, first, later=None):
        return Beams(max(0, dice), first, None if table.rerolls == "off" else later)

    def aimed(need):
        return (d6 >= need).if_else(1, 0)

    def within(limit, number=1):
        return Die([number if distance <= limit else 0])

    def pellets(armor):
        if armor and table.scatterguns == "k-gun":
            return 0, k_hit(1, armor, table), "piercing"
        return armor, one, "standard"

    match kind:
        case "beam":
            level = max(armor, screens) if table.stacking == "higher" else min(3, armor + screens)
            return beams(size + 1 - band(distance, 12), (level, one, "standard"), (deep, one, "standard"))
        case "graser":
            dice = size + 1 - band(distance, 18)
            return beams(dice, (screens, less(d6, armor), "half"), (0, less(d6, deep), "half"))
        case "mkp":
            return beams(distance <= 12, (0, Die([max(0, 4 - armor)]), "piercing"))
        case "scattergun":
            return beams(distance <= 6, pellets(armor))
        case "submunition-pack":
            return beams(4 - band(distance, 6), pellets(armor), pellets(deep))
        case "k-gun":
            return Hits(aimed(1 + band(distance, 6)), k_hit(size, armor, table), "piercing")
        case "pulse-torpedo":
            return Hits(aimed(1 + band(distance, 6)), less(d6, armor), "half")
        case "lance-pod":
            return Hits(aimed(2 + band(distance, 6)), less(d6, armor), "piercing")
        case "salvo-launcher":
            return Hits(d6 if distance <= 24 else Die([0]), less(d6, armor), "half")
        case "more-thrust-missile":
            return Hits(within(54), less(2 @ d6, armor), "half")
        case "heavy-beam":
            return Hits(one, less(size @ less(d6, int(distance // 6)), armor), "standard")
        case "plasma-bolt":
            die = d6.map(lambda face: 0 if face + screens > 6 else max(0, face - armor))
            return Hits(within(30, size), die, "standard")
        case "nova-cannon":
            return Hits(
                Die([8 - 2 * band(distance, 24) if distance >= 6 else 0]), less(d6, armor), "standard"
            )
        case "more-thrust-scattergun":
            if armor and table.plain_dice == "k-gun":
                return Hits(d6 if distance <= 12 else Die([0]), k_hit(1, armor, table), "piercing")
            return Hits(within(12), less(d6, armor), "standard")
    raise ValueError(kind)


@cache
def beam_damage(first, later, depth):
    row, damage, _ = first

    def face(rolled):
        scored = BEAM[row][rolled - 1] @ damage
        return scored + beam_damage(later, later, depth - 1) if rolled == 6 and later and depth else scored

    return d6.map(face).simplify()


@cache
def weapon_damage(fired):
    if isinstance(fired, Hits):
        return fired.number @ fired.damage
    return fired.dice @ beam_damage(fired.first, fired.later, DEPTH)


@cache
def total_damage(battery):
    return sum((number @ weapon_damage(fired) for fired, number in battery), Die([0]))


@cache
def volley_damage(volley, distance, armor, screens, table=USUAL):
    """Ranges and defences that give the same dice share one sum."""
    kinds = dict.fromkeys(volley)
    return total_damage(
        tuple((weapon(*each, distance, armor, screens, table), volley.count(each)) for each in kinds)
    )


def land(boxes, damage, mode, depth):
    """`boxes` is the armour layers, outermost first, and then the hull."""
    boxes, hull = list(boxes), len(boxes) - 1
    at = min(hull, next((layer for layer in range(hull) if boxes[layer]), hull) + depth)
    offered = {"standard": damage, "half": ceil(damage / 2), "piercing": 1}[mode]
    while at < hull:
        soaked = min(offered, damage, boxes[at])
        boxes[at] -= soaked
        damage -= soaked
        offered = 1 if mode == "piercing" else damage
        at += 1
    boxes[hull] = max(0, boxes[hull] - damage)
    return tuple(boxes)


@cache
def land_hits(boxes, number, damage, mode, depth):
    state = Die([boxes])
    for _ in range(number):
        state = state.map(lambda each, hit: land(each, hit, mode, depth), damage, star=False)
    return state


@cache
def land_beam_die(boxes, first, later, depth, to_hull):
    row, damage, mode = first

    def face(rolled):
        state = Die([boxes])
        if rolled == 6 and later and depth < DEPTH:
            state = land_beam_die(boxes, later, later, depth + 1, to_hull)
        layer = len(boxes) if depth and to_hull else depth
        return state.map(lambda each: land_hits(each, BEAM[row][rolled - 1], damage, mode, layer), star=False)

    return d6.map(face).simplify()


def land_weapon(state, fired, table):
    if isinstance(fired, Hits):
        return state.map(
            lambda each, hits: land_hits(each, hits, fired.damage, fired.mode, 0), fired.number, star=False
        )
    for _ in range(fired.dice):
        state = state.map(
            lambda each: land_beam_die(each, fired.first, fired.later, 0, table.reroll_layer == "hull"),
            star=False,
        )
    return state


def rows_gone(hull, left):
    ends = [sum(len(range(row, hull, 4)) for row in range(rows)) for rows in (1, 2, 3)]
    return sum(hull - left >= end for end in ends)


@cache
def threshold(before, after, armor, screens, table):
    """The class and the screens that are left."""
    if after == before:
        return Die([(armor, screens)])
    bonus, number = after - before - 1, {1: 6, 2: 5, 3: 4}[after]
    armor_fails = d6 + bonus >= number + (table.integral_check == "core")
    lost = screens @ (d6 + bonus >= number)
    return armor_fails.map(lambda fails, gone: (max(0, armor - fails), screens - gone), lost)


def firing(volley, turn):
    return tuple(
        (kind, size)
        for kind, size in volley
        if not (kind in ONE_SHOT and turn) and not (kind == "plasma-bolt" and turn % 2)
    )


def down_by(volley, distance, armor, screens, layers, hull, attacks, table=USUAL):
    wreck = ((0,) * (len(layers) + 1), 0, 0)

    @cache
    def attack(ship, weapons):
        boxes, armor, screens = ship
        if ship == wreck:
            return ship
        state = Die([boxes])
        for each in weapons:
            state = land_weapon(state, weapon(*each, distance, armor, screens, table), table)

        def check(after):
            if not after[-1]:
                return wreck
            left = threshold(rows_gone(hull, boxes[-1]), rows_gone(hull, after[-1]), armor, screens, table)
            return left.map(lambda defences: (after, *defences), star=False)

        return state.map(check, star=False).simplify()

    ship, chances = Die([((*layers, hull), armor, screens)]), []
    for turn in range(attacks):
        ship = ship.map(attack, Die([firing(volley, turn)]), star=False)
        chances.append(float(ship.probability(wreck)))
    return chances


def bare_down_by(volley, distance, armor, screens, hull, attacks):
    """With no armour boxes the order of hits does not matter, so each volley is one die."""
    return worn_down(partial(volley_damage, volley, distance), armor, screens, hull, attacks)


def worn_down(damage_of, armor, screens, hull, attacks):
    """`damage_of(armor, screens)` is one volley's damage."""

    @cache
    def attack(ship):
        left, armor, screens = ship
        if not left:
            return ship

        def check(damage):
            if damage >= left:
                return (0, 0, 0)
            kept = threshold(rows_gone(hull, left), rows_gone(hull, left - damage), armor, screens, USUAL)
            return kept.map(lambda defences: (left - damage, *defences), star=False)

        return damage_of(armor, screens).clip(None, left).map(check).simplify()

    ship, chances = Die([(hull, armor, screens)]), []
    for _ in range(attacks):
        ship = ship.map(attack, star=False)
        chances.append(float(ship.probability((0, 0, 0))))
    return chances


def typed(volley):
    """A volley in the notation that players type."""
    return ", ".join(f"{kind}-{size}" if size else kind for kind, size in volley)
