"""Shadowrun, second edition, with the barrier rating and ammunition articles."""

from pathlib import Path

from gambeson.games.sr2 import actions, attacker, attacks, clocks, recovery, spending, target, wounds
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.care import CARE
from gambeson.games.sr2.errata import ERRATA
from gambeson.games.sr2.fields import AttackFields, TargetFields
from gambeson.games.sr2.gear import Armour, Material, Vehicle
from gambeson.games.sr2.offers import offers
from gambeson.games.sr2.read_attack import read_attack
from gambeson.games.sr2.read_target import read_target
from gambeson.games.sr2.result import ShadowrunResult
from gambeson.games.sr2.shortcuts import SHORTCUTS
from gambeson.games.sr2.switches import Switches
from gambeson.games.sr2.weapons import Weapon
from gambeson.model.game import Game, Measure, ToolsIn

GAME = Game(
    id="sr2",
    title="Shadowrun, 2nd edition",
    attack=AttackFields,
    target=TargetFields,
    plan=attacks.plan,
    roll=attacks.roll,
    land=wounds.land,
    down=wounds.down,
    read_attack=read_attack,
    read_target=read_target,
    attacker_fields=attacker.attacker_fields,
    target_fields=target.target_fields,
    fire=spending.fire,
    end_turn=clocks.end_turn,
    recover=attacker.recover,
    refill=target.refill,
    slow_clock=clocks.slow_clock,
    rest=recovery.rest,
    turn_seconds=3,
    order=actions.ORDER,
    combat=actions.COMBAT,
    switches=Switches,
    measures={
        "damage": Measure("Boxes marked at once, or the rating that a barrier loses."),
        "physical": Measure("Physical boxes."),
        "stun": Measure("Stun boxes."),
        "total_damage": Measure(
            "Boxes, with those from a round or a fire that is left to burn out.", of=attacks.total_damage
        ),
        "knockdown": Measure("1 if the target ends up prone."),
        "armour_wear": Measure("Wear on the rating that suffers most, not capped by what is left of it."),
        "poisoned": Measure("1 if mercury or a toxin gets into the target."),
        "attacker_damage": Measure(
            "Boxes that the attacker takes from a defender's blow, Drain or a misfire."
        ),
    },
    shortcuts=SHORTCUTS,
    gist=attacks.gist,
    result=ShadowrunResult,
    report=attacks.report,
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
        *("scatter", "direction", "drain", "fire", "initiative", "stand", "rest", "doctor", "heal"),
    ),
    gear={"weapon": Weapon, "ammo": Ammo, "armour": Armour, "material": Material, "vehicle": Vehicle},
    gear_folder=Path(__file__).parent,
    tools=ToolsIn("gambeson.games.sr2.workshop"),
    care=CARE,
    offers=offers,
    tracks=wounds.tracks,
    condition=wounds.condition,
    credit="Barrier Rating Rules by Damion Milliken and Gurth; "
    "An Extended Discussion of Ammunition in Shadowrun, from the fanzine Shadowbuzz",
    errata=ERRATA,
    example={"weapon": "heavy-pistol", "skill": 5, "armour": "jacket", "body": 4},
)
