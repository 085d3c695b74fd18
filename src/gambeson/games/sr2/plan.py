"""All of a shot that can be worked out before any die is rolled."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.aiming import UNOPPOSED, Aim, Opposed, take_aim
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.codes import DEADLY, LETTERS, TRACK, USUAL_TN
from gambeson.games.sr2.guns import gun_called
from gambeson.games.sr2.payloads import poisons
from gambeson.games.sr2.strike import Blow, Shot, Strike, strike
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Target, defence_of

IDLE = Rule("No attack", "base")

NO_ATTACK, RELOADS, GUN_BURSTS = "no attack", "reloads", "gun bursts"


class Plan(NamedTuple):
    aim: Aim | None  # None if the attacker cannot attack just now
    strike: Strike


def plan_shot(attacker: Attacker, target: Target, rules: Switches, notes: Notes) -> Plan:
    aim, shot = notes.once(ready, attacker, rules, UNOPPOSED)
    if aim is None or aim.bursts_gun:
        return unfired(attacker, aim)
    return Plan(aim, notes.once(strike, shot, defence_of(target), rules))


def ready(attacker: Attacker, rules: Switches, opposed: Opposed, notes: Notes) -> tuple[Aim | None, Shot]:
    """The attacker's aim, and what it fires."""
    load = attacker.kit.load
    if _is_out(attacker):
        notes.note(IDLE, "the attacker is out of the fight")
    elif load.ammo.uses_gun and (attacker.gun_ruined or attacker.loaded == 0):
        notes.note(IDLE, "the gun is {}", "ruined" if attacker.gun_ruined else "empty")
    else:
        aim = take_aim(attacker, rules, opposed, notes)
        if aim.bursts_gun:
            notes.warn(f"{load.ammo.label} explodes in the class {gun_called(load.gun)}.")
        return aim, Shot(load, attacker.rounds, attacker.through)
    return None, Shot(load, 0)


def unfired(attacker: Attacker, aim: Aim | None = None) -> Plan:
    """The plan of an attack that sends nothing at its target."""
    reloads = attacker.loaded == 0 and attacker.can_reload and not (attacker.gun_ruined or _is_out(attacker))
    return Plan(aim, Strike(Blow(GUN_BURSTS if aim else RELOADS if reloads else NO_ATTACK)))


def _is_out(attacker: Attacker) -> bool:
    return attacker.attacker_physical >= TRACK or attacker.attacker_stun >= TRACK


def gist(aim: Aim | None, hit: Strike) -> str:
    """Why a round ranks where it does."""
    blow, test = hit
    stun = " Stun" if blow.stun else ""
    words = [f"resists {test.tn}{LETTERS[test.level]}{stun}" if test else blow.outcome]
    if aim and aim.tn != USUAL_TN:
        words.append(f"fired at TN {aim.tn}")
    if blow.wear:
        words.append("strips armour" if blow.wear.strips else "wears the rating")
    if payload := blow.payload:
        follows = {"burns": payload.burn, "explodes": payload.blast, "poisons": poisons(payload, DEADLY)}
        words += [word for word, does in follows.items() if does]
    return ", ".join(words)
