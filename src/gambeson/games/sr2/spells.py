"""Combat spells and damaging manipulations, and the Drain that follows a casting."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.dice.rolls import FUMBLE
from gambeson.errors import InputError
from gambeson.games.sr2.aiming import UNOPPOSED, Aim, Opposed
from gambeson.games.sr2.attacker import Attacker, Kit
from gambeson.games.sr2.codes import LETTERS, LOWEST_TN, Code, Sum, read_drain
from gambeson.games.sr2.contest import MISS, UNROLLED, Test, attack_test
from gambeson.games.sr2.ignite import against_fire, ignite
from gambeson.games.sr2.load import Load
from gambeson.games.sr2.payloads import endure
from gambeson.games.sr2.plan import Plan, ready, unfired
from gambeson.games.sr2.roll import Hurt, Result, aftermath, fumbled, suffer
from gambeson.games.sr2.strike import HARMLESS, Blow, Shot, Strike, strike
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Target, defence_of

SPELL = Rule("Combat spell", "base")
CASTING = Rule("Casting", "base")
AREA = Rule("Area", "base")
DRAIN = Rule("Drain", "base")

OBJECT_TN, FUMBLED_DRAIN = 8, 2


class DrainTest(NamedTuple):
    tn: int  # before the floor of 2, since a fumble adds to it
    level: int
    dice: int
    physical: bool


class Tinder(NamedTuple):
    """What an Ignite spell works on."""

    code: Code
    body: int
    armour: int


class Casting(NamedTuple):
    aim: Aim
    strike: Strike
    drain: DrainTest | None
    tinder: Tinder | None = None


def plan_spell(attacker: Attacker, target: Target, rules: Switches, notes: Notes) -> Casting | Plan:
    kit = attacker.kit
    combat = kit.load.ammo.delivery == "combat-spell"
    aim, shot = notes.once(ready, attacker, rules, _opposed(kit.load, target) if combat else UNOPPOSED)
    if aim is None:
        return unfired(attacker)
    if kit.given.force:  # a bare code, such as 5S, is cast with the skill as its dice
        aim = aim._replace(dice=_casting_dice(kit, kit.given.force, notes))
    if not _within_area(kit, notes):
        hit = Strike(Blow("out of range"))
    elif kit.load.ammo.ignites:
        if not (target.build.alive and target.body):
            raise InputError("body", "of a living target is needed. What else burns is for the game master.")
        tinder = Tinder(kit.load.code, target.body, against_fire(target.armour.impact, rules))
        return Casting(aim, Strike(Blow("ignites")), _plan_drain(kit, notes), tinder)
    elif combat:
        hit = _combat_spell(shot, target, rules, notes)
    else:
        hit = notes.once(strike, shot, defence_of(target), rules)
    return Casting(aim, hit, _plan_drain(kit, notes))


def _opposed(load: Load, target: Target) -> Opposed:
    """A mana spell meets Willpower, and a physical one Body."""
    if not target.build.alive:
        return Opposed((OBJECT_TN, f"for a {target.build.kind}"))
    field, rating = ("willpower", target.build.given.willpower) if load.ammo.mana else ("body", target.body)
    if rating is None:
        raise InputError(field, "is needed: it is the spell's target number.")
    return Opposed((rating, field.title()))


def _casting_dice(kit: Kit, force: int, notes: Notes) -> int:
    given, count = kit.given, Sum(force, "Force")
    if given.magic and given.pool > given.magic:
        raise InputError("pool", f"cannot be more than the Magic, which is {given.magic}.")
    count.add(given.pool, "Magic Pool")
    if given.radius is not None:
        wider = given.radius - _magic(kit)
        count.add(-wider if wider > 0 else 2 * wider, "withheld for the radius")
    if count.total < 1:
        raise InputError("radius", f"leaves no dice to cast with: {count}.")
    notes.note(CASTING, "dice: {}", count)
    return count.total // 1


def _magic(kit: Kit) -> int:
    if kit.given.magic is None:
        raise InputError("magic", "is needed: it is an area spell's radius in metres.")
    return kit.given.magic


def _within_area(kit: Kit, notes: Notes) -> bool:
    if not (metres := kit.given.blast_distance):
        return True
    radius = _magic(kit) if kit.given.radius is None else kit.given.radius
    notes.note(
        AREA, "{} m is {} the radius of {} m", metres, "within" if metres <= radius else "past", radius
    )
    return metres <= radius


def _combat_spell(shot: Shot, target: Target, rules: Switches, notes: Notes) -> Strike:
    build, ammo, code = target.build, shot.load.ammo, shot.load.code
    force, shield = max(LOWEST_TN, code.power), build.given.spell_defence
    if ammo.objects_only if build.alive else ammo.mana or code.stun:
        notes.note(SPELL, "this spell does nothing to a {}", build.kind)
        return HARMLESS
    if build.barrier:
        notes.assume(f"Combat spell: a barrier has a vehicle's target number, {OBJECT_TN}")
        return notes.once(strike, shot, defence_of(target), rules)
    dice = Sum(*(_opposed(shot.load, target).start or ()) if build.alive else (target.body or 0, "Body"))
    dice.add(0 if build.alive else target.armour.ballistic // 2, "for half its armour")
    dice.add(shield, "Spell Defence")
    text = "{}{}, resisted at TN {} with dice: {}"
    notes.note(SPELL, text, LETTERS[code.level], " Stun" if code.stun else "", force, dice)
    test = Test("spell" if build.alive else "spell at a vehicle", force, code.level, dice.total // 1)
    return Strike(Blow("resisted" if build.alive else "soaked", stun=code.stun), test)


def _plan_drain(kit: Kit, notes: Notes) -> DrainTest | None:
    given = kit.given
    if not (kit.item and kit.item.drain and given.force):
        return None
    if given.attacker_willpower is None:
        notes.warn(f"the Drain is {kit.item.drain}. Give the attacker's Willpower to count it.")
        return None
    if given.magic is None:
        notes.assume("Drain: with no Magic given, the Force is taken to be within it, so Drain is Stun")
    modifier, level = read_drain("drain", kit.item.drain)
    pool_left = max(0, (given.skill or 0) - given.pool - given.attacker_spell_defence)
    physical = given.magic is not None and given.force > given.magic
    return DrainTest(given.force // 2 + modifier, level, given.attacker_willpower + pool_left, physical)


def roll_spell(plan: Casting, dice: Dice) -> Result:
    aim, hit, drain, tinder = plan
    successes = attack_test(aim.dice, aim.tn, dice, "no successes")
    if successes == FUMBLE:
        result = dice.run(fumbled, aim)
    elif successes and tinder:
        result = dice.run(ignite, tinder.code, tinder.body, successes)
    elif successes:
        result = dice.run(suffer, hit, successes)
    else:
        result = dice.run(aftermath, hit.blow, UNROLLED if successes is None else MISS)
    if drain is None:
        return result
    tn = drain.tn + FUMBLED_DRAIN * (successes == FUMBLE)
    boxes = dice.run(endure, DRAIN, "drain", tn, drain.level, drain.dice)
    return result._replace(hurt=Hurt(physical=boxes) if drain.physical else Hurt(stun=boxes))
