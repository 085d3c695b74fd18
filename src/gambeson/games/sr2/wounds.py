"""Marking what an attack did to its target, and saying what state that leaves it in."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.codes import TRACK, WOUNDS, wound_modifier, wound_of
from gambeson.games.sr2.effects import MOST_BURNS, Effects, tidy
from gambeson.games.sr2.fields import MOST_BOXES
from gambeson.games.sr2.knockdown import PRONE
from gambeson.games.sr2.roll import Result
from gambeson.games.sr2.target import Target, ratings
from gambeson.games.sr2.wear import NO_LOSS
from gambeson.games.sr2.worn import worn_down
from gambeson.model.game import Track

WOUND = Rule("Wound", "base")
ARMOUR = Rule("Armour", "base", "wear")
BARRIER = Rule("Barrier", "base")

SPEEDS = (100, 100, 75, 50)


def land(target: Target, result: Result, notes: Notes) -> Target:
    build, armour, physical, stun, effects, pool_spent, plate, body_lost, hole, prone = target
    if build.combat_pool is not None:
        pool_spent += result.parry_pool + (target.dodge if result.dodged else 0)
    if result.physical or result.stun:
        physical, stun = marked(physical + result.physical, stun + result.stun)
        effects = (
            after_wound(effects, result.effects or Effects(), physical > target.physical)
            if effects
            else result.effects
        )
    elif result.effects and result.effects.fire:
        effects = (effects or Effects())._replace(fire=result.effects.fire)
    if result.loss != NO_LOSS:
        armour = worn_down(armour, *result.loss)
        hole = max(hole, result.hole)
    if plate:
        plate -= result.plate_loss
    prone = prone or (result.knocked == PRONE and physical < TRACK and stun < TRACK)
    after = Target(build, armour, physical, stun, effects, pool_spent, plate, body_lost, hole, prone)
    notes.explain(_tell, target, after)
    return after


def marked(physical: int, stun: int) -> tuple[int, int]:
    """Both tracks, once Stun past its own has overflowed into Physical."""
    if stun > TRACK:
        physical, stun = physical + stun - TRACK, TRACK
    return (physical if physical < MOST_BOXES else MOST_BOXES), stun


def after_wound(old: Effects, new: Effects, bleeds: bool) -> Effects | None:
    """Old effects and new. A fresh wound ends any rest, and a Physical one undoes first aid and healing."""
    deadlines = [seconds for seconds in (old.mercury, new.mercury) if seconds]
    return tidy(
        old._replace(
            burns=(old.burns + new.burns)[-MOST_BURNS:],
            mercury=min(deadlines, default=0),
            talon=old.talon or new.talon,
            toxin=old.toxin or new.toxin,
            cauterised=new.cauterised if bleeds else old.cauterised,
            treated=old.treated and not bleeds,
            resting=0,
            healing=0 if bleeds else old.healing,
        )
    )


def _tell(before: Target, after: Target, notes: Notes) -> None:
    build = after.build
    tell_boxes(before, after, notes)
    if after.plate != before.plate:
        notes.note(BARRIER, "the plate goes from {} to {}", before.plate, after.plate)
    if after.armour != before.armour:
        was, now = ratings(build, before.armour), ratings(build, after.armour)
        broken = f": {_status(after)}" if build.barrier and down(after) else ""
        notes.note(BARRIER if build.barrier else ARMOUR, "goes from {} to {}{}", was, now, broken)


def tell_boxes(before: Target, after: Target, notes: Notes) -> None:
    tracks = (("Stun", before.stun, after.stun), ("Physical", before.physical, after.physical))
    changes = [
        f"{name if after.build.alive else 'damage'} {was} + {now - was} = {now} of {TRACK}"
        for name, was, now in tracks
        if now != was
    ]
    if changes:
        notes.note(WOUND, "{}: {}", ", ".join(changes), _status(after))


def down(target: Target) -> bool:
    if target.physical >= TRACK or target.stun >= TRACK:
        return True
    if barrier := target.build.barrier:
        return target.armour.ballistic <= barrier.opens_at
    return target.effects is not None and target.effects.dead


def dead(target: Target) -> bool:
    """Past the overflow that the natural Body allows, or poisoned to death."""
    build = target.build
    if target.effects and target.effects.dead:
        return True
    return build.alive and build.overflow is not None and target.physical > TRACK + build.overflow


def bleeds(target: Target) -> bool:
    """In overflow, with nothing to stop it."""
    stopped = target.effects and (target.effects.treated or target.effects.cauterised)
    return target.build.alive and target.physical > TRACK and not stopped and not dead(target)


def _status(target: Target) -> str:
    build = target.build
    if build.barrier:
        return ("open" if target.armour.ballistic else "broken") if down(target) else ""
    if down(target):
        living = "dead" if dead(target) else "dying" if bleeds(target) else "unconscious"
        return living if build.alive else "destroyed"
    modifier = wound_modifier(target.physical, target.stun)
    if build.alive or not modifier:
        return f"+{modifier} TN" if modifier else ""
    return f"{WOUNDS[wound_of(target.physical)]} damage, +{modifier} TN, {SPEEDS[modifier]}% speed"


def condition(target: Target) -> list[str]:
    build = target.build
    words = [_status(target), "prone" if target.prone and not down(target) else ""]
    if target.armour != build.full and not build.barrier:
        words.append(f"armour {ratings(build, target.armour)}")
    if target.plate is not None:
        words.append(f"plate {target.plate}")
    if target.hole:
        words.append(f"{target.hole / 2:g} m hole")
    if target.body_lost:
        words.append(f"Body {target.body}")
    if target.pool_spent and build.combat_pool is not None:
        words.append(f"pool {max(0, build.combat_pool - target.pool_spent)} of {build.combat_pool}")
    if target.effects:
        left = target.effects.mercury
        rounded = left - left % 3600 or left
        words += target.effects._replace(
            mercury=rounded, dead=False, bleeding=0, resting=0, healing=0
        ).words()
    return [word for word in words if word]


def tracks(target: Target) -> list[Track]:
    build = target.build
    if build.barrier:
        return [Track("Rating lost", build.full.ballistic, build.full.ballistic - target.armour.ballistic)]
    if not build.alive:
        return [Track("Damage", TRACK, min(TRACK, target.physical))]
    found = [Track("Physical", TRACK, min(TRACK, target.physical)), Track("Stun", TRACK, target.stun)]
    if target.physical > TRACK and (overflow := build.overflow):
        found.append(Track("Overflow", overflow, min(overflow, target.physical - TRACK)))
    return found
