"""What armour does: the article's damage reduction, and the two rules that it is compared with."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.d20.combatants import Defender, Shooter
from gambeson.games.d20.fields import Switches
from gambeson.games.d20.gear import Rating

REDUCTION = Rule("Armour", "article", "armour_rule")
BONUS = Rule("Armour", "base", "armour_rule")
ENERGY = Rule("Tough hero", "base")
TOUGH = Rule("Tough hero", "assumed", "tough_stacks", "the article does not say how DR x/- meets armour")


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
        notes.note(REDUCTION, "this weapon ignores the armour's DR")
    elif defender.ratings:
        reduction, (dr, drt) = max([(effective_dr(each, shooter.drp), each) for each in defender.ratings])
        text = "DR {0}/+{1} against DRP {2}: {0} x {3}/{1}, rounded up = {4}"
        notes.note(REDUCTION, text, dr, drt, shooter.drp, max(0, drt - shooter.drp), reduction)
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
