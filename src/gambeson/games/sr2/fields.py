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
    rounds: int = field(
        1, "Rounds fired: 3 for a burst, more on full auto.", 1, MOST_ROUNDS, tied="weapon", chosen=True
    )
    mode: Mode | None = field(None, "The fire mode, if the rounds do not say it.", tied="weapon", chosen=True)
    skill: int | None = field(
        None, "The attacker's skill dice; Sorcery for a spell.", 1, MOST_DICE, common=True
    )
    pool: int = field(
        0, "Combat Pool dice added, up to the skill; Magic Pool for a spell.", 0, MOST_DICE, chosen=True
    )
    tn: int | None = field(None, "Target number before modifiers: 4, unless the range sets it.", 2, 50)
    range: int | None = field(None, "Metres to the target.", 0, 100_000, example="20")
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
    aim: int = field(0, "Simple Actions spent aiming, at -1 each.", 0, 10, chosen=True)
    called: Literal["no", "vitals", "bare"] = field(
        "no", "A called shot at +4: vitals for a level more, or a bare spot for no armour.", chosen=True
    )
    earlier_targets: int = field(0, "Other targets already fired at in this action, at +2 each.", 0, 10)
    melee_opponents: int = field(0, "Opponents in melee with the shooter, at +2 each.", 0, 10)
    second_gun: bool = field(False, "Firing two guns: +2, and no help from the sight.")
    recoil_comp: int = field(
        0, "All its recoil compensation, if not just what is built in.", 0, 30, tied="weapon"
    )
    choke: int | None = field(
        None, "Shot spreads one step in each stretch of this many metres.", 2, 10, tied="weapon", chosen=True
    )
    in_front: int = field(0, "Others in the spread of shot ahead of the target, at +1 die each.", 0, 10)
    blast_distance: int = field(0, "Metres to the target from where a blast or area spell is aimed.", 0, 1000)
    bearing: int | None = field(
        None, "The target's direction from that spot, as on the scatter die: 1 beyond, 4 short.", 1, 6
    )
    wall_behind: int | None = field(None, "Metres past the target to a wall that reflects a blast.", 0, 1000)
    strength: int | None = field(
        None, "The attacker's Strength, for melee, bows and throwing.", 1, MOST_DICE, personal=True
    )
    force: int | None = field(
        None, "The Force at which a spell is cast.", 1, MOST_DICE, tied="weapon", chosen=True
    )
    magic: int | None = field(None, "The caster's Magic.", 1, MOST_DICE, personal=True)
    radius: int | None = field(
        None, "An area spell's radius in metres, if not the Magic.", 0, 100, chosen=True
    )
    sustained: int = field(0, "Spells being sustained, at +2 each.", 0, 10)
    reach: int = field(0, "Reach beyond the weapon's own: 1 for a troll.", 0, 5, personal=True)
    friends: int = field(0, "Friends in this melee, less those of the target.", -20, 20)
    handload: int | None = field(
        None, "The skill of whoever handloaded the rounds.", 1, MOST_DICE, tied="weapon"
    )
    custom: int | None = field(
        None, "The skill of whoever custom-built the gun.", 1, MOST_DICE, tied="weapon"
    )

    clip: int | None = field(
        None, "Rounds that the gun holds, if not its own figure.", 1, 1000, tied="weapon"
    )
    loaded: int | None = field(None, "Rounds in the gun now.", 0, 1000, state=True, tied="weapon")
    spare_clips: int | None = field(
        None, "Clips in reserve: none if a clip is typed, or else plenty.", 0, 1000, state=True, tied="weapon"
    )
    fired: int = field(
        0, "Rounds already fired in this action, for recoil.", 0, MOST_ROUNDS, state=True, tied="weapon"
    )
    gun_ruined: bool = field(False, "The gun has exploded.", state=True, tied="weapon")
    attacker_body: int | None = field(None, "The attacker's Body, against a misfire or a blow.", 1, MOST_DICE)
    attacker_combat_pool: int | None = field(None, "The attacker's whole Combat Pool.", 0, MOST_DICE)
    attacker_pool_spent: int = field(0, "Pool dice that the attacker has used.", 0, MOST_DICE, state=True)
    attacker_physical: int = field(0, "The attacker's Physical boxes.", 0, MOST_BOXES, state=True)
    attacker_stun: int = field(0, "The attacker's Stun boxes.", 0, 10, state=True)
    attacker_effects: str | None = field(
        None, "What earlier hits left on the attacker.", state=True, commas=True
    )
    attacker_willpower: int | None = field(None, "The caster's Willpower, against Drain.", 1, MOST_DICE)
    attacker_spell_defence: int = field(0, "Magic Pool dice that the caster keeps from Drain.", 0, MOST_DICE)

    # What meets the blow of a defender who wins a melee.
    attacker_kind: Kind = field("person", "In melee, what the attacker is.")
    attacker_armour: str | None = field(None, "In melee, the attacker's armour.", state=True, gear="armour")
    attacker_armour_full: str | None = field(None, "That armour before any wear.", state=True)
    attacker_hardened: bool = field(False, "That armour is hardened.")
    attacker_gel_packs: bool = field(False, "That armour has gel packs.")
    attacker_plate: str | None = field(None, "A plate over that armour.", state=True, gear="material")
    attacker_prone: bool = field(False, "In melee, the attacker is prone.", state=True)


class TargetFields(Fields):
    kind: Kind = field("person", "What the target is.", common=True)
    vehicle: str | None = field(
        None,
        "A vehicle by name, with its own Body and armour.",
        gear="vehicle",
        whole=True,
        example="Ford Americar",
    )
    armour: str = field(
        "0",
        "Ballistic/Impact, one rating, or a name; join pieces with +.",
        common=True,
        state=True,
        gear="armour",
        example="5/3",
        tied="vehicle",
    )
    body: int | None = field(
        None, "Its Body, dermal armour included.", 1, MOST_DICE, common=True, tied="vehicle"
    )
    hardened: bool = field(False, "The armour is hardened.", tied="armour")
    gel_packs: bool = field(False, "The armour has gel packs.", tied="armour")
    dermal: int = field(0, "How much of the Body is dermal armour or orthoskin.", 0, MOST_DICE)
    dodge: int = field(0, "Combat Pool dice used to resist each attack.", 0, MOST_DICE)
    plate: str | None = field(
        None, "A plate worn over the armour, by rating or material.", state=True, gear="material", example="6"
    )
    combat_pool: int | None = field(None, "Its whole Combat Pool. Without it, none is counted.", 0, MOST_DICE)
    willpower: int | None = field(None, "Its Willpower, against mana spells and Stun.", 1, MOST_DICE)
    spell_defence: int = field(0, "Magic Pool dice that guard it against combat spells.", 0, MOST_DICE)
    reaction: int | None = field(None, "Its Reaction, with cyberware or magic, for initiative.", 1, 50)
    natural_reaction: int | None = field(None, "Its Reaction without them, which breaks a tie.", 1, 50)
    initiative_dice: int | None = field(None, "All its initiative dice, if more than 1.", 1, 10)

    parry: int = field(0, "Melee skill dice that oppose a melee attack.", 0, MOST_DICE)
    parry_pool: int = field(0, "Combat Pool dice added to them, up to the skill.", 0, MOST_DICE)
    parry_weapon: str | None = field(
        None, "What it strikes with if it wins a melee.", gear="weapon", example="knife"
    )
    parry_ammo: str | None = field(None, "That weapon's kind of blow, if it is a bare code.", gear="ammo")
    parry_strength: int | None = field(None, "Its Strength, for that blow.", 1, MOST_DICE)
    parry_reach: int = field(0, "Its reach beyond that weapon's own.", 0, 5)
    full_defence: bool = field(False, "In melee, its pool goes on resisting and not on parrying.")

    prone: bool = field(False, "It is on the ground.", state=True)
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
