"""d20 Modern, with armour as damage reduction."""

from pathlib import Path

from gambeson.games.d20 import attack, defender, health, plan, shooter
from gambeson.games.d20.care import CARE
from gambeson.games.d20.combat import COMBAT, ORDER
from gambeson.games.d20.fields import Attack, Switches, Target
from gambeson.games.d20.gear import Armour, Weapon
from gambeson.games.d20.shortcuts import SHORTCUTS
from gambeson.model.game import Erratum, Game, Measure

ERRATA = (
    Erratum(
        "The formula",
        "It multiplies DR by DRP - DRP/DRT, which gives 5, 3 and -7/3 for its own three examples.",
        "The prose and the examples (1, 11 and 7) agree on 1 - DRP/DRT, so that is used.",
    ),
    Erratum(
        "A negative number",
        "A negative result is to count as the full damage rolled.",
        "Read as being about the reduction. A roll under the DR does 0 damage.",
    ),
    Erratum(
        "Examples 1 and 3",
        "The average damage is given as 1 and 7.",
        "Those are the damage at the average roll. The averages are 1.25 and 7.04.",
    ),
    Erratum(
        "The bulletproof vest",
        "It is 4/+1 in Example 1 and 3/+1 on the conversion's armour chart.",
        "The article wins: 4/+1.",
    ),
    Erratum("The variant's source", "It names Arcana Unearthed.", "The variant is in Unearthed Arcana."),
)

GAME = Game(
    id="d20",
    title="d20 Modern",
    credit='"Armour as Damage Reduction", from an unsigned fan conversion of Warhammer 40,000',
    attack=Attack,
    target=Target,
    switches=Switches,
    read_attack=shooter.read_attack,
    read_target=defender.read_target,
    plan=plan.plan,
    roll=attack.roll,
    fire=attack.fire,
    land=health.land,
    down=health.down,
    shortcuts=SHORTCUTS,
    end_turn=health.end_turn,
    attacker_fields=shooter.attacker_fields,
    target_fields=defender.target_fields,
    measures={
        "damage": Measure("Hit points lost."),
        "massive": Measure("1 if the hit calls for a save against massive or nonlethal damage."),
        "dropped": Measure("1 if that save fails."),
    },
    rolls=("attack", "concealment", "confirm", "reflex", "damage", "fort", "out"),
    gear={"weapon": Weapon, "armour": Armour},
    gear_folder=Path(__file__).parent,
    order=ORDER,
    combat=COMBAT,
    care=CARE,
    tracks=health.tracks,
    condition=health.condition,
    errata=ERRATA,
    example={"weapon": "boltgun", "attack_bonus": 5, "armour": "light-carapace", "defense": 15, "hp": 30},
)
