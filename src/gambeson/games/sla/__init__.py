"""SLA Industries, 1st edition, with Simon Chan's Making Armour Work."""

from pathlib import Path

from gambeson.games.sla import attack, attacker, body, clocks, drawing, injury, reading, status
from gambeson.games.sla.care import CARE
from gambeson.games.sla.combat import COMBAT, ORDER
from gambeson.games.sla.fields import Attack, Switches, Target
from gambeson.games.sla.gear import Ammo, Armour, Weapon
from gambeson.games.sla.result import SlaResult
from gambeson.games.sla.shortcuts import SHORTCUTS
from gambeson.games.sla.workshop import TOOLS
from gambeson.model.game import Erratum, Game, Measure

ERRATA = (
    Erratum(
        "Inflicting Damage",
        "Damage is DMG less Modified PV, with no floor.",
        "It stops at 0, or heavy armour would heal its wearer.",
    ),
    Erratum(
        "Lethal Damage",
        "Lethal damage always brings a Wound, yet blunt damage that turns lethal brings none.",
        "The narrower rule wins: overflow opens no Wound.",
    ),
    Erratum(
        "Lethal Damage",
        "Someone with a crippled critical location is both dying and already dead.",
        "It is one state, dying, which resuscitation ends within PHYS minutes.",
    ),
    Erratum(
        "Wounds",
        "Death follows soon after bleeding knocks someone out.",
        "The rules give as long again, and then PHYS minutes.",
    ),
    Erratum(
        "Why different rules?",
        "By the standard rules only PEN + DMG matters.",
        "That holds while PEN is no more than PV. Past it, PEN is wasted.",
    ),
    Erratum(
        "In Summary",
        "PV 5 stops a 10mm round.",
        "It makes the damage blunt. All but 1 of the DMG still gets through.",
    ),
)

GAME = Game(
    id="sla",
    title="SLA Industries, 1st edition",
    attack=Attack,
    target=Target,
    switches=Switches,
    read_attack=attacker.read_attack,
    read_target=reading.read_target,
    attacker_fields=attacker.attacker_fields,
    target_fields=reading.target_fields,
    plan=attack.plan,
    roll=attack.roll,
    fire=attack.fire,
    result=SlaResult,
    report=attack.report,
    land=injury.land,
    down=body.down,
    end_turn=clocks.end_turn,
    shortcuts=SHORTCUTS,
    turn_seconds=body.ROUND_SECONDS,
    measures={
        "damage": Measure("Lethal and blunt damage together."),
        "lethal": Measure("Damage through breached armour."),
        "blunt": Measure("Damage through armour that held, before any turns lethal."),
        "wounds": Measure("Wounds opened."),
    },
    rolls=("attack", "burst", "location"),
    gear={"weapon": Weapon, "ammo": Ammo, "armour": Armour},
    gear_folder=Path(__file__).parent,
    order=ORDER,
    combat=COMBAT,
    tools=TOOLS,
    care=CARE,
    tracks=status.tracks,
    condition=status.condition,
    draw=drawing.draw,
    credit='"Making Armour Work", by Simon Chan',
    errata=ERRATA,
    example={"weapon": "FEN 603", "skill": 5, "armour": "Body Armour", "hits": 14},
)
