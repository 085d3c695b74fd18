"""Shadowrun, second edition, with the barrier rating and ammunition articles."""

from pathlib import Path

from gambeson.games.sr2 import attacker, clocks, plan, roll, target, wounds
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.care import CARE
from gambeson.games.sr2.errata import ERRATA
from gambeson.games.sr2.fields import AttackFields, TargetFields
from gambeson.games.sr2.gear import Armour, Material, Vehicle
from gambeson.games.sr2.shortcuts import SHORTCUTS
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.weapons import Weapon
from gambeson.games.sr2.workshop import TOOLS
from gambeson.model.game import Game, Measure

GAME = Game(
    id="sr2",
    title="Shadowrun, 2nd edition",
    attack=AttackFields,
    target=TargetFields,
    plan=plan.plan,
    roll=roll.roll,
    land=wounds.land,
    down=wounds.down,
    read_attack=attacker.read_attack,
    read_target=target.read_target,
    attacker_fields=attacker.attacker_fields,
    target_fields=target.target_fields,
    fire=wounds.fire,
    end_turn=clocks.end_turn,
    recover=attacker.recover,
    refill=target.refill,
    slow_clock=clocks.slow_clock,
    turn_seconds=3,
    switches=Switches,
    measures={
        "damage": Measure("Boxes marked at once, or the rating that a barrier loses."),
        "physical": Measure("Physical boxes."),
        "stun": Measure("Stun boxes."),
        "total_damage": Measure(
            "Boxes, with those from a round that is left to burn out.", of=roll.total_damage
        ),
        "knockdown": Measure("1 if the target ends up prone."),
        "armour_wear": Measure("Wear on the rating that suffers most, not capped by what is left of it."),
        "poisoned": Measure("1 if mercury or a toxin gets into the target."),
    },
    shortcuts=SHORTCUTS,
    gist=plan.gist,
    report=roll.report,
    rolls=(
        "attack",
        "parry",
        "dodge",
        "resist",
        "knockdown",
        "heat",
        "blast",
        "burn",
        "mercury",
        "verify",
        "misfire",
        "treat",
        "medic",
    ),
    gear={"weapon": Weapon, "ammo": Ammo, "armour": Armour, "material": Material, "vehicle": Vehicle},
    gear_folder=Path(__file__).parent,
    tools=TOOLS,
    care=CARE,
    tracks=wounds.tracks,
    condition=wounds.condition,
    credit="Barrier Rating Rules by Damion Milliken and Gurth; "
    "An Extended Discussion of Ammunition in Shadowrun, from the fanzine Shadowbuzz",
    errata=ERRATA,
    example={"weapon": "heavy-pistol", "skill": 5, "armour": "jacket", "body": 4},
)
