"""What armour does: the article's damage reduction, and the two rules that it is compared with."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.d20.defender import Defender
from gambeson.games.d20.fields import Switches
from gambeson.games.d20.gear import Rating
from gambeson.games.d20.shooter import Shooter

REDUCTION = Rule("Armour", "article", "armour_rule", section="Calculating Damage")
BONUS = Rule("Armour", "base", "armour_rule")
IGNORED = Rule("Armour", "user")
ENERGY_PASSES = Rule("Armour", "base", "armour_stops_energy")
LAYERS = Rule("Two armours", "ruling", "armours_stack")
ENERGY = Rule("Tough hero", "base")
TOUGH = Rule("Tough hero", "ruling", "tough_stacks")


def effective_dr(rating: Rating, drp: int) -> int:
    """DR shrinks by DRP/DRT. It rounds up, because damage rounds down."""
    return -(-rating.dr * max(0, rating.drt - drp) // rating.drt)


def protection(shooter: Shooter, defender: Defender, rules: Switches, notes: Notes) -> tuple[int, int]:
    """What the armour adds to Defense, and what comes off the damage."""
    bonus, reduction = defender.armour_bonus, 0
    if rules.armour_rule == "unearthed-arcana" and bonus:
        reduction = bonus // 2
        notes.note(BONUS, "bonus {} splits into DR {} and {:+} Defense", bonus, reduction, bonus - reduction)
        bonus -= reduction
    elif bonus:
        notes.note(BONUS, "{:+} Defense, and no damage reduction", bonus)
    if shooter.ignores_armour:
        reduction = 0
        notes.note(IGNORED, "this attack ignores the armour's DR")
    elif shooter.energy and not rules.armour_stops_energy:
        reduction = 0
        notes.note(ENERGY_PASSES, "energy passes the armour's DR")
    elif defender.ratings:
        reduction = _reduction(defender.ratings, shooter.drp, rules, notes)
    if defender.tough and shooter.energy:
        notes.note(ENERGY, "DR {}/- does not stop energy", defender.tough)
    elif defender.tough:
        worn = reduction
        reduction = worn + defender.tough if rules.tough_stacks else max(worn, defender.tough)
        text = (
            "armour {} + DR {}/- = {}" if rules.tough_stacks else "the better of armour {} and DR {}/- = {}"
        )
        notes.note(TOUGH, text, worn, defender.tough, reduction)
    return bonus, reduction


def _reduction(ratings: tuple[Rating, ...], drp: int, rules: Switches, notes: Notes) -> int:
    each = []
    for rating in ratings:
        dr, drt = rating
        each.append(effective_dr(rating, drp))
        text = "DR {0}/+{1} against DRP {2}: {0} x {3}/{1}, rounded up = {4}"
        notes.note(REDUCTION, text, dr, drt, drp, max(0, drt - drp), each[-1])
    if len(each) == 1:
        return each[0]
    total = sum(each) if rules.armours_stack else max(each)
    notes.note(
        LAYERS, "together they take off {}" if rules.armours_stack else "only the best counts: {}", total
    )
    return total
