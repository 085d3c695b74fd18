"""What can be said about an attack and about its target."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from gambeson.games.sr2.codes import MOST_DICE
from gambeson.games.sr2.guns import GunName
from gambeson.games.sr2.modes import Mode
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import Fields, field

MOST_BOXES = 1000
MOST_ROUNDS = 10

Kind = Literal["person", "vehicle", "critter", "barrier"]
Sight = Literal["none", "laser", "goggles", "smartlink"]
Moving = Literal["no", "walking", "walking-rough", "running", "running-rough"]


class AttackFields(Fields):
    weapon: str = field(
        ..., "A damage code, or the name of a weapon or spell.", common=True, gear="weapon", example="9M"
    )
    ammo: str | None = field(
        None, "The round, or another kind of attack.", common=True, gear="ammo", example="apds", tied="weapon"
    )
    rounds: int = field(1, "Rounds fired: 3 for a burst, more on full auto.", 1, MOST_ROUNDS, tied="weapon")
    mode: Mode | None = field(None, "The fire mode, if the rounds do not say it.", tied="weapon")
    skill: int | None = field(None, "The attacker's skill dice.", 1, MOST_DICE, common=True)
    pool: int = field(0, "Combat Pool dice added to the attack, up to the skill.", 0, MOST_DICE)
    tn: int | None = field(None, "Target number before modifiers: 4, unless the range sets it.", 2, 50)
    range: int | None = field(None, "Metres to the target.", 0, 100_000)
    gun: GunName | None = field(None, "The class of a weapon that is given by its code.", tied="weapon")
    through: str | None = field(
        None,
        "A barrier in the way, by rating or material.",
        state=True,
        gear="material",
        borrows="armour",
        example="plywood",
    )
    through_hole: float = field(
        0, "That barrier's widest hole, in metres.", 0, 1000, state=True, tied="through"
    )

    modifier: int = field(0, "Any other change to the target number.", -20, 50)
    cover: Literal["none", "partial", "blind"] = field("none", "Partial cover is +4, blind fire +8.")
    moving: Moving = field("no", "How the attacker moves, and whether on rough ground.")
    target_moving: Literal["usual", "stationary", "running"] = field("usual", "How the target moves.")
    sight: Sight = field("none", "The gun's sight, if not its built-in one.", tied="weapon")
    scope: int = field(0, "A scope's rating: it brings the range down that many bands.", 0, 3, tied="weapon")
    aim: int = field(0, "Simple Actions spent aiming, at -1 each.", 0, 10)
    called: Literal["no", "vitals", "bare"] = field(
        "no", "A called shot at +4: vitals for a level more, or a bare spot for no armour."
    )
    earlier_targets: int = field(0, "Other targets already fired at in this action, at +2 each.", 0, 10)
    melee_opponents: int = field(0, "Opponents in melee with the shooter, at +2 each.", 0, 10)
    second_gun: bool = field(False, "Firing two guns: +2, and no help from the sight.")
    recoil_comp: int = field(
        0, "All its recoil compensation, if not just what is built in.", 0, 30, tied="weapon"
    )
    choke: int | None = field(
        None, "Shot spreads one step in each stretch of this many metres.", 2, 10, tied="weapon"
    )
    in_front: int = field(0, "Others in the spread of shot ahead of the target, at +1 die each.", 0, 10)
    blast_distance: int = field(0, "Metres from a blast to the target.", 0, 1000)
    strength: int | None = field(None, "The attacker's Strength, for melee, bows and throwing.", 1, MOST_DICE)
    force: int | None = field(None, "The Force at which a spell is cast.", 1, MOST_DICE, tied="weapon")
    handload: int | None = field(
        None, "The skill of whoever handloaded the rounds.", 1, MOST_DICE, tied="weapon"
    )
    custom: int | None = field(
        None, "The skill of whoever custom-built the gun.", 1, MOST_DICE, tied="weapon"
    )

    clip: int | None = field(
        None, "Rounds that the gun holds. Without it, none are counted.", 1, 1000, tied="weapon"
    )
    loaded: int | None = field(None, "Rounds in the gun now.", 0, 1000, state=True, tied="weapon")
    fired: int = field(
        0, "Rounds already fired in this action, for recoil.", 0, MOST_ROUNDS, state=True, tied="weapon"
    )
    gun_ruined: bool = field(False, "The gun has exploded.", state=True, tied="weapon")
    attacker_body: int | None = field(None, "The attacker's Body, against a misfire.", 1, MOST_DICE)
    attacker_combat_pool: int | None = field(None, "The attacker's whole Combat Pool.", 0, MOST_DICE)
    attacker_pool_spent: int = field(0, "Pool dice that the attacker has used.", 0, MOST_DICE, state=True)
    attacker_physical: int = field(0, "The attacker's Physical boxes.", 0, MOST_BOXES, state=True)
    attacker_stun: int = field(0, "The attacker's Stun boxes.", 0, 10, state=True)


class TargetFields(Fields):
    kind: Kind = field("person", "What the target is.", common=True)
    vehicle: str | None = field(
        None, "A vehicle by name, with its own Body and armour.", gear="vehicle", example="Ford Americar"
    )
    armour: str = field(
        "0",
        "Ballistic/Impact, one rating, or a name; join pieces with +.",
        common=True,
        state=True,
        gear="armour",
        example="5/3",
    )
    body: int | None = field(None, "Its Body, dermal armour included.", 1, MOST_DICE, common=True)
    hardened: bool = field(False, "The armour is hardened.")
    gel_packs: bool = field(False, "The armour has gel packs.")
    dermal: int = field(0, "How much of the Body is dermal armour or orthoskin.", 0, MOST_DICE)
    dodge: int = field(0, "Combat Pool dice used to resist each attack.", 0, MOST_DICE)
    parry: int = field(0, "Melee skill dice that oppose a melee attack.", 0, MOST_DICE)
    plate: str | None = field(
        None, "A plate worn over the armour, by rating or material.", state=True, gear="material", example="6"
    )
    combat_pool: int | None = field(None, "Its whole Combat Pool. Without it, none is counted.", 0, MOST_DICE)

    physical: int = field(0, "Physical boxes already marked.", 0, MOST_BOXES, state=True)
    stun: int = field(0, "Stun boxes already marked.", 0, 10, state=True)
    effects: str | None = field(
        None, "What earlier hits left behind.", state=True, commas=True, example="burning 10S 5 turns, talon"
    )
    pool_spent: int = field(0, "Pool dice that it has used.", 0, MOST_DICE, state=True)
    armour_full: str | None = field(
        None, "The armour as it was before any wear.", state=True, example="jacket", tied="armour"
    )
    body_lost: int = field(0, "Body that has burnt out of a vehicle.", 0, MOST_DICE, state=True)
    hole: float = field(0, "The widest hole in a barrier or vehicle, in metres.", 0, 1000, state=True)


F = TypeVar("F", bound=Fields)


def with_defaults(fields: F, defaults: Mapping[str, object], reading: Reading) -> F:
    """An item's own figures, for each field that was not typed. The answer lists them as defaults."""
    untyped = {name: value for name, value in defaults.items() if name not in fields.model_fields_set}
    reading.defaults.update(untyped)
    return fields.but(**untyped) if untyped else fields
