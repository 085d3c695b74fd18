"""The article's eight families of weapon, in its order, then needles. Each gives the die that a weapon rolls first."""

from collections.abc import Callable
from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.dice.sums import Sum
from gambeson.games.ft import rolls
from gambeson.games.ft.damage import PAST_ARMOUR, Landing
from gambeson.games.ft.rolls import Die
from gambeson.games.ft.scale import beam_table, top_level
from gambeson.games.ft.switches import Switches
from gambeson.games.ft.weapons import Weapon

INTEGRAL = Rule("Integral Armor", "article", section="Game effects")
BEAMS = Rule("Integral Armor", "article", "rerolls", section="Game effects: Beam Battery type weapons; MKP")
K_GUNS = Rule("Integral Armor", "article", "k_gun_class", section="Game effects: K-Guns")
SCATTER = Rule("Integral Armor", "article", "scatterguns", section="Game effects: KV Scatterguns")
PLAIN_DICE = Rule(
    "Integral Armor", "article", "plain_dice", section="Game effects: Weapons rolling regular dice"
)
SCREENS = Rule("Screens", "base", "screens")
STACKING = Rule("Stacking", "ruling", "stacking")
UNLISTED = Rule("Integral Armor", "ruling")  # for a weapon that the article leaves out
HIGH_SCREENS = Rule(
    "Screens", "assumed", "screens", "each level past 2 voids one more face of an area weapon's die"
)


class Facing(NamedTuple):
    """What one weapon is up against."""

    integral: int
    screens: int  # 0 for a weapon that passes them
    layers: int
    band: int
    dice: int
    shot_down: int
    rules: Switches
    system: str = ""  # what a needle is aimed at


def beam(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """Integral Armor counts as screens of the same level."""
    integral, screens, rules = facing.integral, facing.screens, facing.rules
    level = max(integral, screens)
    if integral and screens:
        if rules.stacking == "add":
            level = min(integral + screens, top_level(rules))
        notes.note(STACKING, "screens {} and Integral Armor {} make level {}", screens, integral, level)
        notes.assume("Stacking: the article does not say how screens and Integral Armor combine")
    elif integral:
        rule = UNLISTED if weapon.endurance else BEAMS
        notes.note(
            rule, "class {} counts as level-{} screens{}", integral, level, _reroll_words(weapon, rules)
        )
    elif screens:
        notes.note(SCREENS, "its dice are read at level {}", screens)
    return _beam_dice(weapon, facing, level, lambda integral, landing: (integral, None))


def multi_point(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """As many hits as ever, and the class off each."""

    def hits(integral: int, landing: Landing) -> tuple[int, Die]:
        return 0, Die(rolls.full_hit, "damage", landing, integral, damage=weapon.hit_damage())

    if facing.screens:
        notes.note(SCREENS, "its hits are read at level {}", facing.screens)
    if facing.integral:
        notes.note(BEAMS, "{} off each hit{}", facing.integral, _reroll_words(weapon, facing.rules))
    return _beam_dice(weapon, facing, facing.screens, hits)


def k_gun(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """The class comes off the chance to double, and then off the damage."""
    size = weapon.hit_damage().flat
    hit = _k_gun_hit(size, facing.integral, Landing(weapon.lands), facing.rules)
    if facing.integral:
        text = "class {} - {} doubles on {} or less; then {} off each hit"
        notes.note(K_GUNS, text, size, facing.integral, hit.number, facing.integral)
    return _aimed(weapon, facing, hit)


def scatter(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """Beam dice against Integral Armor as screens, or as many hits as ever, each from a class-1 K-gun."""
    rules = facing.rules

    def k_gun_hits(integral: int, landing: Landing) -> tuple[int, Die | None]:
        return 0, _k_gun_hit(1, integral, Landing("piercing", landing.depth), rules) if integral else None

    if facing.integral and rules.scatterguns == "k-gun":
        _note_k_gun_option(SCATTER, weapon, facing, notes)
        return _beam_dice(weapon, facing, 0, k_gun_hits)
    if facing.integral:
        notes.note(
            SCATTER, "class {0} counts as level-{0} screens{1}", facing.integral, _reroll_words(weapon, rules)
        )
    return _beam_dice(weapon, facing, facing.integral, lambda integral, landing: (integral, None))


def heavy_beam(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """The class comes off each projector's hit once."""
    if facing.integral:
        notes.note(INTEGRAL, "{} off each projector's hit, whatever its dice", facing.integral)
    die = Die(rolls.heavy_beam_die, "", Landing(weapon.lands), facing.integral, facing.band)
    for _ in range(facing.dice - 1):
        die = die._replace(then=die)
    return die


def point(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """The class comes off each torpedo or missile once."""
    if facing.integral:
        rule = UNLISTED if weapon.endurance else INTEGRAL
        notes.note(rule, "{} off each hit, whatever its dice", facing.integral)
    if weapon.face_damage:
        return Die(rolls.face_hit, "", Landing(weapon.lands), facing.integral, _needs(weapon, facing))
    hit = Die(rolls.full_hit, "damage", Landing(weapon.lands), facing.integral, damage=weapon.hit_damage())
    if weapon.salvo:
        hit = Die(rolls.salvo, "missiles", number=facing.shot_down, then=hit)
    return _aimed(weapon, facing, hit)


def area(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """The class comes off each die."""
    if facing.screens:
        rule = HIGH_SCREENS if facing.screens > 2 else SCREENS
        notes.note(rule, "level {} voids each die of {} or more", facing.screens, 7 - facing.screens)
    if facing.integral:
        notes.note(INTEGRAL, "{} off each die", facing.integral)
    return Die(rolls.area_die, "", Landing(weapon.lands), facing.integral, facing.screens)


def plain_dice(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """The class comes off each die's hits, or each hit is from a class-1 K-gun."""
    if facing.integral and facing.rules.plain_dice == "k-gun":
        _note_k_gun_option(PLAIN_DICE, weapon, facing, notes)
        return Die(rolls.plain_die, then=_k_gun_hit(1, facing.integral, Landing("piercing"), facing.rules))
    if facing.integral:
        notes.note(PLAIN_DICE, "{} off each die's hits", facing.integral)
    return Die(rolls.plain_die, integral=facing.integral)


def needle(weapon: Weapon, facing: Facing, notes: Notes) -> Die:
    """Not in the article. A needle passes screens and armour boxes, and so it passes Integral Armor."""
    if facing.integral:
        notes.note(UNLISTED, "it does nothing against a needle")
    return Die(rolls.needle_die, landing=Landing(depth=PAST_ARMOUR), system=facing.system)


FAMILIES = {
    "beam": beam,
    "multi-point": multi_point,
    "k-gun": k_gun,
    "scatter": scatter,
    "heavy-beam": heavy_beam,
    "point": point,
    "area": area,
    "plain-dice": plain_dice,
    "needle": needle,
}

# From the class that a die meets and where it lands: a re-roll's level, and what each hit goes on to roll.
Hits = Callable[[int, Landing], tuple[int, Die | None]]


def _beam_dice(weapon: Weapon, facing: Facing, level: int, hits: Hits) -> Die:
    """Re-rolls pass screens and go a layer deeper each time. Only as hits do they meet Integral Armor."""
    rules, table, again = facing.rules, beam_table(facing.rules), None
    if weapon.bonus:
        table = tuple(row[weapon.bonus :] + row[-1:] * weapon.bonus for row in table)
    rerolls = weapon.rerolls and rules.rerolls != "off"
    if rerolls:
        shallowest = min(1, facing.layers) if rules.reroll_layer == "next" else facing.layers
        for depth in range(facing.layers, shallowest - 1, -1):
            landing = Landing(weapon.lands, depth)
            row, then = hits(facing.integral if rules.rerolls == "hits" else 0, landing)
            again = Die(
                rolls.beam_die,
                "reroll",
                landing,
                scores=table[row],
                unscreened=table[0],
                then=then,
                rerolls=True,
                again=again,
            )
    landing = Landing(weapon.lands)
    _, then = hits(facing.integral, landing)
    return Die(
        rolls.beam_die,
        "",
        landing,
        scores=table[level],
        unscreened=table[0],
        then=then,
        rerolls=rerolls,
        again=again,
    )


def _k_gun_hit(size: int, integral: int, landing: Landing, rules: Switches) -> Die:
    doubles_on = min(5, max(1, size - integral))
    damage = size if rules.k_gun_class == "doubling" else max(0, size - integral)
    return Die(rolls.k_gun_hit, "double", landing, integral, doubles_on, damage=Sum((), damage))


def _aimed(weapon: Weapon, facing: Facing, hit: Die) -> Die:
    if not weapon.to_hit:
        return hit._replace(roll="")
    return Die(rolls.to_hit, number=_needs(weapon, facing), then=hit)


def _needs(weapon: Weapon, facing: Facing) -> int:
    bonus = facing.rules.accuracy if facing.rules.scale == "six" else 0
    return max(1, weapon.needs_by_band()[facing.band] - bonus)


def _reroll_words(weapon: Weapon, rules: Switches) -> str:
    if not weapon.rerolls or rules.rerolls == "off":
        return ""
    return ", re-rolls too" if rules.rerolls == "hits" else ", but not against re-rolls"


def _note_k_gun_option(rule: Rule, weapon: Weapon, facing: Facing, notes: Notes) -> None:
    notes.note(rule, "each hit is a class-1 K-gun hit, less {}", facing.integral)
    if facing.integral >= 2:
        notes.warn(f"{weapon.label}: a class-1 K-gun hit cannot get through Integral Armor 2 or more.")
