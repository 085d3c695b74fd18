"""The words of a d20 Modern question, and its switches."""

from typing import Literal

from gambeson.model.fields import Fields, field, switch

Share = Literal["none", "quarter", "half", "three-quarters", "nine-tenths"]


class Attack(Fields):
    weapon: str = field(..., "Damage dice, or a weapon's name.", common=True, gear="weapon", example="2d10+3")
    drp: int | None = field(
        None, "Damage Reduction Penetration; the weapon's, or 0.", 0, 100, common=True, tied="weapon"
    )
    attack_bonus: int | None = field(None, "Added to the d20.", -100, 100, common=True)
    base_attack: int | None = field(
        None,
        "Base attack bonus, for a full attack: +6, +11 and +16 each give one more.",
        0,
        100,
        personal=True,
    )
    iterative: int | None = field(None, "Make only this attack of a full attack; each is 5 lower.", 1, 4)
    damage_bonus: int = field(0, "Added to the damage, as for Strength.", -1000, 1000)
    fire: Literal["single", "double-tap", "burst", "autofire"] = field(
        "single", "More rounds: harder, but more dice. Autofire sprays a 10-foot square.", chosen=True
    )
    autofire_feat: bool = field(
        False, "Has Advanced Firearms Proficiency, so autofire is not at -4.", personal=True
    )
    range: int | None = field(
        None, "Feet to the target; each full increment is -2.", 0, 100_000, example="120"
    )
    increment: int | None = field(None, "The weapon's range increment in feet.", 1, 10_000, tied="weapon")
    thrown: bool = field(False, "Thrown, so it reaches five increments and not ten.", tied="weapon")
    threat: int | None = field(
        None, "The lowest natural roll that threatens a critical; usually 20.", 2, 20, tied="weapon"
    )
    multiplier: int | None = field(
        None, "Times that a critical rolls the damage; usually 2.", 1, 5, tied="weapon"
    )
    ignores_armour: bool = field(False, "The armour's DR does not apply.", tied="weapon")
    energy: bool = field(False, "Fire or other energy, which a Tough hero's DR does not stop.", tied="weapon")
    nonlethal: bool = field(False, "Dazes or knocks out, and takes no hit points.", tied="weapon")
    loaded: int | None = field(
        None, "Rounds in the weapon, if you count them.", 0, 10_000, state=True, tied="weapon"
    )
    attacker_dazed: int = field(0, "Above 0, the attacker loses this action.", 0, 2, state=True)


class Target(Fields):
    armour: str | None = field(
        None, "DR/DRT or a name; join two with &.", common=True, gear="armour", example="10/+3"
    )
    armour_bonus: int | None = field(
        None, "The armour's bonus to Defense in plain d20 Modern.", 0, 100, tied="armour"
    )
    proficient: bool = field(True, "Whether the wearer is trained in this armour.", tied="armour")
    defense: int | None = field(
        None, "Defense without armour. Leave out for one plain hit.", -20, 100, common=True
    )
    dex_bonus: int | None = field(None, "How much of that Defense comes from Dexterity.", -20, 100)
    shield: int | None = field(None, "A shield's bonus to Defense.", 0, 100)
    force_field: int | None = field(None, "A force field's bonus to Defense.", 0, 100)
    deflection: int | None = field(None, "A psychic deflection bonus to Defense.", 0, 100)
    cover: Share = field("none", "Cover, which adds to Defense.")
    concealment: Literal[Share, "total"] = field("none", "Concealment, which turns some hits into misses.")
    tough: int = field(0, "A Tough hero's own DR x/-.", 0, 100)
    hp: int | None = field(None, "Full hit points.", 1, 10_000, common=True, size=True)
    con: int | None = field(None, "Constitution, the threshold of massive damage.", 1, 200, common=True)
    threshold_feats: int = field(0, "Improved Damage Threshold feats, at +3 each.", 0, 20)
    fort: int | None = field(None, "Fortitude save bonus.", -100, 100, common=True)
    reflex: int | None = field(None, "Reflex save bonus, against autofire.", -100, 100)
    initiative: int | None = field(None, "Added to the d20 for initiative.", -100, 100)
    immune: bool = field(False, "Immune to criticals and massive damage, as objects are.")
    hp_lost: int = field(0, "Hit points lost so far.", 0, 1_000_000, state=True)
    stable: bool = field(False, "Below 0 hit points, but no longer dying.", state=True)
    flat_footed: bool = field(False, "Has not acted yet, so Defense loses its Dexterity bonus.", state=True)
    dazed: int = field(0, "Loses the next action, unless this many rounds end first.", 0, 2, state=True)
    out_for: int = field(0, "Rounds still to lie knocked out.", 0, 1000, state=True)


class Switches(Fields):
    armour_rule: Literal["article", "d20-modern", "unearthed-arcana"] = switch(
        "article",
        "The article makes armour DR/DRT. In plain d20 Modern it adds to Defense; "
        "in Unearthed Arcana half of that bonus becomes DR.",
        "article",
    )
    extra_dice_multiply: bool = switch(
        False, "The dice from a burst or double tap are bonus dice, so a critical rolls them once.", "ruling"
    )
    tough_stacks: bool = switch(
        True, "A Tough hero's DR comes off after the armour's. Off: only the better one counts.", "ruling"
    )
    armours_stack: bool = switch(
        False, "Of two armours, only the better counts. On: their DR adds up.", "ruling"
    )
    armour_stops_energy: bool = switch(
        True, "Armour would be useless against lasguns otherwise. Off: energy passes it, as any DR.", "ruling"
    )
    massive_before_dr: bool = switch(
        False,
        "A save is against the damage taken. On: against the damage rolled, if any gets through.",
        "ruling",
    )
