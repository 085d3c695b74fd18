"""Full Thrust, with J L Hilal's Integral Armor."""

from pathlib import Path

from gambeson.games.ft import attacker, combat, firing, status, target
from gambeson.games.ft.care import CARE
from gambeson.games.ft.damage import land
from gambeson.games.ft.designs import ShipDesign
from gambeson.games.ft.fields import Attack, Target
from gambeson.games.ft.offers import offers
from gambeson.games.ft.sheet import draw
from gambeson.games.ft.ship import destroyed
from gambeson.games.ft.shortcuts import SHORTCUTS
from gambeson.games.ft.switches import Switches
from gambeson.games.ft.thresholds import MEASURES, after_volley
from gambeson.games.ft.volley import plan, roll, settle
from gambeson.games.ft.weapons import Weapon
from gambeson.model.game import Erratum, ToolsIn, VolleyGame

ERRATA = (
    Erratum(
        "Beams and grasers",
        "When re-rolls stand for cascade damage, Integral Armor has no effect.",
        "That is read as no effect on the re-rolls. Otherwise it would never work against beams.",
    ),
    Erratum(
        "Scatterguns and plain dice",
        "As an option, each hit is a class-1 K-gun hit.",
        "Only against class 1 or more. Against none, doubling would raise the weapon's damage.",
    ),
    Erratum(
        "Scatterguns",
        "It names a scatterpack, for which no anti-ship rule was found.",
        "A scatterpack is a scattergun.",
    ),
    Erratum(
        "Area weapons",
        "It names the beta-test ATM, and the Phalon pulsar among the beams.",
        "These are the antimatter torpedo (AMT) and the pulser. Both spellings work.",
    ),
    Erratum(
        "Area weapons",
        "It lists the wave gun, which in More Thrust ignores armour.",
        "The article wins: the class comes off each die.",
    ),
)

GAME = VolleyGame(
    id="ft",
    title="Full Thrust",
    attack=Attack,
    target=Target,
    plan=plan,
    roll=roll,
    land=land,
    down=destroyed,
    read_attack=attacker.read_attack,
    read_target=target.read_target,
    attacker_fields=attacker.attacker_fields,
    target_fields=target.target_fields,
    fire=firing.fire,
    settle=settle,
    after_volley=after_volley,
    recover=firing.recover,
    end_turn=combat.end_turn,
    order=combat.ORDER,
    combat=combat.COMBAT,
    turn_seconds=60,  # the game gives a turn no length; this only lets `wait` count turns
    switches=Switches,
    shortcuts=SHORTCUTS,
    measures=MEASURES,
    gear={"weapon": Weapon, "ship": ShipDesign},
    gear_folder=Path(__file__).parent,
    tools=ToolsIn("gambeson.games.ft.workshop"),
    care=CARE,
    draw=draw,
    offers=offers,
    tracks=status.tracks,
    condition=status.condition,
    credit="Integral Armor, by J L Hilal (GZG mailing list, May 2009)",
    errata=ERRATA,
    example={
        "weapon": "4x beam-2, k-gun-4, pulse-torpedo",
        "range": 10,
        "integral": 2,
        "armour": "4",
        "hull": 24,
    },
)
