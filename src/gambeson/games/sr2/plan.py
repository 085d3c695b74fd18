"""All of an attack that can be worked out before any die is rolled."""

from typing import NamedTuple

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sr2.aiming import Aim, take_aim
from gambeson.games.sr2.attacker import Attacker
from gambeson.games.sr2.codes import DEADLY, LETTERS, TRACK, USUAL_TN, wound_modifier
from gambeson.games.sr2.payloads import poisons
from gambeson.games.sr2.strike import Blow, Shot, Strike, strike
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.target import Target, defence_of

IDLE = Rule("No attack", "base")

PARRY_TN = 4
NO_ATTACK, GUN_BURSTS = "no attack", "gun bursts"


class Plan(NamedTuple):
    aim: Aim | None  # None if the attacker cannot attack just now
    strike: Strike
    parry: tuple[int, int] | None = None  # the defender's dice and target number


def plan(attacker: Attacker, target: Target, rules: Switches, notes: Notes) -> Plan:
    aim, shot = notes.once(_ready, attacker, rules)
    if aim is None or aim.bursts_gun:
        return Plan(aim, Strike(Blow(GUN_BURSTS if aim else NO_ATTACK)))
    hit = notes.once(strike, shot, defence_of(target), rules)
    if target.build.parry and shot.load.ammo.delivery == "melee":
        return Plan(aim, hit, (target.build.parry, PARRY_TN + wound_modifier(target.physical, target.stun)))
    return Plan(aim, hit)


def _ready(attacker: Attacker, rules: Switches, notes: Notes) -> tuple[Aim | None, Shot]:
    """The attacker's aim, and what it fires."""
    load = attacker.kit.load
    if attacker.attacker_physical >= TRACK or attacker.attacker_stun >= TRACK:
        notes.note(IDLE, "the attacker is out of the fight")
    elif load.ammo.uses_gun and (attacker.gun_ruined or attacker.loaded == 0):
        notes.note(IDLE, "the gun is {}", "ruined" if attacker.gun_ruined else "empty")
    else:
        aim = take_aim(attacker, rules, notes)
        if aim.bursts_gun:
            notes.warn(f"{load.ammo.name} explodes in the class {load.gun}.")
        return aim, Shot(load, attacker.rounds, attacker.through)
    return None, Shot(load, 0)


def gist(planned: Plan) -> str:
    """Why a round ranks where it does."""
    blow, test = planned.strike
    words = [f"resists {test.tn}{LETTERS[test.level]}{' Stun' * blow.stun}" if test else blow.outcome]
    if planned.aim and planned.aim.tn != USUAL_TN:
        words.append(f"fired at TN {planned.aim.tn}")
    if blow.wear:
        words.append("strips armour" if blow.wear.strips else "wears the rating")
    if payload := blow.payload:
        follows = {"burns": payload.burn, "explodes": payload.blast, "poisons": poisons(payload, DEADLY)}
        words += [word for word, does in follows.items() if does]
    return ", ".join(words)
