"""Melee: both sides roll, and whoever has more successes strikes."""

from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.dice.rolls import FUMBLE
from gambeson.games.sr2.aiming import Aim, Opposed
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.codes import USUAL_TN, Sum, wound_modifier
from gambeson.games.sr2.contest import MISS, ROLLED, UNROLLED, attack_test
from gambeson.games.sr2.plan import Plan, ready, unfired
from gambeson.games.sr2.roll import Hurt, Result, aftermath, fumbled, suffer
from gambeson.games.sr2.strike import Shot, Strike, strike
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Defence, Target, defence_of
from gambeson.model.wording import control

PARRY = Rule("Parry", "base")
COUNTER = Rule("Counter", "base", "full_melee")
BLANK = Rule("Parry", "base", "blank_melee")

MOST_FRIENDS, PRONE_TN = 4, -2


class Parry(NamedTuple):
    dice: int
    pool: int  # how many of them are Combat Pool
    tn: int
    counter: tuple[Shot, Defence] | None  # its own blow, and the attacker as that finds it


class Melee(NamedTuple):
    aim: Aim
    strike: Strike
    parry: Parry | None
    opposed: bool  # whether the target is alive to contest the blow, and so can tie with no successes
    rules: Switches


def plan_melee(attacker: Attacker, target: Target, rules: Switches, notes: Notes) -> Melee | Plan:
    guard, kit = target.build.guard, attacker.kit
    in_full = rules.full_melee and target.build.alive
    reach = kit.reach - guard.reach if in_full else 0
    friends = max(-MOST_FRIENDS, min(MOST_FRIENDS, kit.given.friends))
    edge = ((-reach, "reach"), (-friends, "friends"), (PRONE_TN * (in_full and target.prone), "target prone"))
    aim, shot = notes.once(ready, attacker, rules, Opposed(None, edge))
    if aim is None:
        return unfired(attacker)

    parry = None
    if guard.skill:
        tn = Sum(USUAL_TN)
        tn.add(reach, "reach")
        tn.add(friends, "friends")
        tn.add(PRONE_TN * bool(in_full and attacker.attacker_prone), "attacker prone")
        tn.add(wound_modifier(target.physical, target.stun), "wounds")
        if len(tn.terms) > 1:
            notes.note(PARRY, "TN {}", tn.as_tn())
        pool = target.from_pool(guard.pool)
        parry = Parry(guard.skill + pool, pool, tn.tn, _counter(attacker, target, notes) if in_full else None)

    defence = defence_of(target)
    if defence.dodge and rules.full_melee and not guard.full_defence:
        notes.note(PARRY, "without Full Defence, no pool dice help to resist")
        defence = defence._replace(dodge=0)
    blow, test = notes.once(strike, shot, defence, rules)
    if test and guard.full_defence:
        test = test._replace(style="full defence")
    return Melee(aim, Strike(blow, test), parry, in_full, rules)


def _counter(attacker: Attacker, target: Target, notes: Notes) -> tuple[Shot, Defence] | None:
    load, exposed = target.build.guard.load, attacker.as_target
    if load and exposed:
        return Shot(load, 1), defence_of(exposed)
    lacking = " or ".join(map(control, ["attacker_body"] if load else ["parry_weapon", "parry_strength"]))
    notes.warn(f"a defender who wins strikes back. Give {lacking} to count that blow.")
    return None


def roll_melee(plan: Melee, dice: Dice) -> Result:
    aim, hit, parry, opposed, rules = plan
    rolled = attack_test(aim.dice, aim.tn, dice, "no successes")
    if rolled is None:
        return dice.then(aftermath, hit.blow, UNROLLED)
    successes = net = max(0, rolled)
    if parry and (successes or rules.full_melee):
        parried = dice.successes("parry", parry.dice, parry.tn)
        net -= parried
        text = ROLLED + ", so the defender wins" if net < 0 else ROLLED
        dice.note(PARRY, text, parry.dice, parry.tn, parried)

    if net < 0:
        hurt = dice.run(_strike_back, *parry.counter, -net, rules) if parry and parry.counter else Hurt()
        result = Result("parried", hurt=hurt)
    elif rolled == FUMBLE:
        result = dice.run(fumbled, aim)
    elif not successes and not (opposed and rules.blank_melee == "hit"):
        dice.note(BLANK if opposed else PARRY, "with no successes, the blow misses")
        result = dice.run(aftermath, hit.blow, MISS)
    else:
        if not successes:
            dice.note(BLANK, "no successes on either side is a tie, which goes to the attacker")
        result = dice.run(suffer, hit, net)
    return result._replace(parry_pool=parry.pool) if parry and parry.pool else result


def _strike_back(shot: Shot, attacker: Defence, net: int, rules: Switches, dice: Dice) -> Hurt:
    dice.note(
        COUNTER, "the defender strikes with {:net success/net successes}, and the attacker resists", net
    )
    done = dice.run(suffer, dice.once(strike, shot, attacker, rules), net)
    return Hurt(done.physical, done.stun, done.loss, done.plate_loss, done.knockdown)


def melee_defence(attacker: Attacker) -> dict[str, object] | None:
    """The target fields with which someone who holds this weapon parries."""
    kit, given = attacker.kit, attacker.kit.given
    if (
        kit.method != "melee"
        or not (kit.rules.full_melee and given.skill)
        or given.attacker_kind == "vehicle"
    ):
        return None
    fields = {
        "parry": given.skill,
        "parry_pool": given.pool,
        "parry_weapon": given.weapon,
        "parry_ammo": given.ammo,
        "parry_strength": given.strength,
        "parry_reach": given.reach,
    }
    return {name: value for name, value in fields.items() if value}
