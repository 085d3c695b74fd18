"""What an attack costs its attacker: pool dice, rounds, the barrier in the way, and any harm."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.barriers import Gap
from gambeson.games.sr2.codes import TRACK
from gambeson.games.sr2.effects import Effects
from gambeson.games.sr2.plan import GUN_BURSTS, NO_ATTACK, RELOADS
from gambeson.games.sr2.roll import UNHARMED, Hurt, Result
from gambeson.games.sr2.wear import NO_LOSS
from gambeson.games.sr2.worn import worn_down
from gambeson.games.sr2.wounds import ARMOUR, BARRIER, after_wound, marked

AMMUNITION = Rule("Ammunition", "base")
OWN_WOUND = Rule("Wound", "base")
RELOADING = Rule("Ammunition", "ruling", "built_in")


def fire(attacker: Attacker, result: Result, notes: Notes) -> Attacker:
    outcome = result.outcome
    if outcome == NO_ATTACK:
        return attacker
    if outcome == RELOADS:
        notes.note(RELOADING, "this attack goes on reloading: {} loaded", attacker.kit.clip)
        return reloaded(attacker)
    after = notes.once(_spend, attacker, result.gap, outcome == GUN_BURSTS)
    return after if result.hurt == UNHARMED else _suffer(after, result.hurt, notes)


def reloaded(attacker: Attacker) -> Attacker:
    spare = attacker.spare_clips
    return attacker._replace(loaded=attacker.kit.clip, spare_clips=spare and spare - 1)


def _spend(attacker: Attacker, gap: Gap, bursts: bool, notes: Notes) -> Attacker:
    kit, physical, stun, pool_spent, loaded, fired, through, hole, ruined, *rest = attacker
    ammo = kit.load.ammo
    if kit.given.attacker_combat_pool is not None and kit.method != "spell":
        pool_spent += attacker.pool
    if ammo.delivery == "bullet":
        fired = attacker.fired_after
    if loaded is not None and ammo.uses_gun:
        loaded -= attacker.rounds
        notes.note(AMMUNITION, "{} fired, {} left", attacker.rounds, loaded)
    if gap.lost:
        notes.note(BARRIER, "the barrier goes from {} to {}", through, through - gap.lost)
        through, hole = through - gap.lost, max(hole, gap.hole)
    return Attacker._make(
        (kit, physical, stun, pool_spent, loaded, fired, through, hole, ruined or bursts, *rest)
    )


def _suffer(attacker: Attacker, hurt: Hurt, notes: Notes) -> Attacker:
    before = attacker.attacker_physical, attacker.attacker_stun
    physical, stun = after = marked(before[0] + hurt.physical, before[1] + hurt.stun)
    for track, was, now in zip(("Physical", "Stun"), before, after, strict=True):
        if now != was:
            notes.note(OWN_WOUND, "the attacker's {} {} + {} = {} of {}", track, was, now - was, now, TRACK)
    armour, plate = attacker.attacker_armour, attacker.attacker_plate
    if armour and hurt.loss != NO_LOSS:
        armour = worn_down(armour, *hurt.loss)
        notes.note(ARMOUR, "the attacker's goes from {} to {}", attacker.attacker_armour, armour)
    effects = attacker.attacker_effects
    if effects and after != before:
        effects = after_wound(effects, Effects(), physical > before[0])
    return attacker._replace(
        attacker_effects=effects,
        attacker_physical=physical,
        attacker_stun=stun,
        attacker_armour=armour,
        attacker_plate=plate and plate - hurt.plate_loss,
        attacker_prone=(hurt.prone and max(after) < TRACK) or attacker.attacker_prone,
    )
