"""Each option that the articles offer, and each ruling that a table might take the other way."""

from typing import Literal

from gambeson.model.fields import Fields, switch


class Switches(Fields):
    wear: Literal["both", "barrier", "ammunition", "fields-of-fire", "none"] = switch(
        "both",
        "The articles disagree: APDS wears armour least in one and most in the other. "
        "With both, each rating takes the larger loss, never the sum.",
        "ruling",
    )
    wear_share: Literal["split", "both", "used"] = switch(
        "split",
        "How a loss falls on Ballistic and Impact. The article recommends an even split, "
        "with the odd point off the rating used.",
        "article",
    )
    wear_rounding: Literal["up", "down"] = switch(
        "up",
        "The formula for a rating's loss survives only in examples, and D5 needs it rounded up. "
        "The article's general rule is to round down.",
        "ruling",
    )
    vehicles: Literal["penetration", "book-1", "book-2"] = switch(
        "penetration",
        "The article's own rule, or its two by-the-book readings: "
        "1 wears the armour as a barrier, 2 only subtracts it.",
        "article",
    )
    vehicle_holes: bool = switch(
        False, "By the first book reading, hits also open holes in a vehicle.", "article"
    )
    doubled_rating: bool = switch(
        False, "Vehicle and hardened critter armour counts twice against wear.", "article"
    )
    hardened_critter_wear: bool = switch(False, "A critter's hardened armour wears too.", "article")
    critter_wear: bool = switch(False, "A critter's ordinary armour wears too.", "article")
    hardened_dice: bool = switch(
        True,
        "Worn hardened armour adds half its rating in dice. It inherits the critter rule, "
        "though no example shows the dice and Fields of Fire gives none.",
        "ruling",
    )
    stun_hurts_vehicles: bool = switch(
        True, "Stun damage marks a vehicle's one track, since the table gives gel a row.", "ruling"
    )
    barrier_ties: Literal["pass", "stop"] = switch(
        "stop",
        "Power equal to a barrier is stopped, as the article has it for hardened armour. "
        "The rulebook lets it through.",
        "ruling",
    )
    flechette: Literal["article", "book"] = switch(
        "article",
        "The article doubles the higher rating. The rulebook takes Ballistic or twice Impact.",
        "article",
    )
    knockback: Literal["article", "book"] = switch(
        "article",
        "Each round has its own knockback. In the rulebook only gel and stun rounds differ.",
        "article",
    )
    knockdown_unhurt: bool = switch(
        False, "Test knockdown even after no wound. The rulebook has thresholds only for wounds.", "ruling"
    )
    knockback_unhurt: bool = switch(
        True,
        "A round with raised knockback tests knockdown even if it bounces or does no wound, "
        "as the article's explosive rounds do.",
        "ruling",
        earlier=False,
    )
    fire_modes: bool = switch(
        True, "A gun fires only in its own modes, so that no pistol fires full auto.", "base", earlier=False
    )
    built_in: bool = switch(
        True,
        "A stock weapon has its own sight, recoil compensation and clip, unless others are given.",
        "base",
        earlier=False,
    )
    grenade_long: Literal["8", "6"] = switch(
        "8", "A grenade's target number at long range. The sources differ.", "ruling", earlier="6"
    )
    scatter: bool = switch(
        True,
        "A grenade scatters, and explodes even after a throw with no successes.",
        "base",
        earlier=False,
    )
    full_melee: bool = switch(
        True,
        "A defender parries with its own melee weapon and strikes if it wins. "
        "Reach and prone count, and only Full Defence adds pool dice to Body.",
        "base",
        earlier=False,
    )
    stand_up: bool = switch(
        True,
        "In a duel or forecast, the prone try to stand, as a Simple Action, if they or an enemy fight in melee.",
        "ruling",
        earlier=False,
    )
    blank_melee: Literal["hit", "miss"] = switch(
        "hit", "A melee in which neither side has a success is a tie, which goes to the attacker.", "base"
    )
    manipulations: Literal["half-impact", "impact"] = switch(
        "half-impact", "The armour that meets a damaging manipulation.", "base", earlier="impact"
    )
    recovery: bool = switch(True, "Time spent waiting is rest, which heals.", "base", earlier=False)
    over_damage: bool = switch(
        False, "If Power is over twice Body, each two net successes past Deadly add a box.", "base"
    )
    burn_eats_body: bool = switch(
        False, "A round burning in a vehicle also costs Body. One point a turn is assumed.", "article"
    )
    short_fuse: Literal["as-written", "surface"] = switch(
        "as-written",
        "As written the 0.2 s fuse is never better. On the other reading, 0.1 s always bursts outside heavy armour.",
        "ruling",
    )
    toxin_from: Literal["moderate", "light"] = switch(
        "moderate", "The least wound that delivers a toxin: usually Moderate, says the article.", "article"
    )
    bonuses_stack: bool = switch(True, "Handloads in a custom gun give -2, not -1.", "ruling")
    handload_rounding: Literal["down", "up"] = switch(
        "down", "Half the Power is rounded down by the rule, and up by its heavy pistol example.", "ruling"
    )
    failed_build: Literal["standard", "unusable"] = switch(
        "standard", "A failed custom weapon is an ordinary one, or useless until rebuilt.", "article"
    )

    def __hash__(self) -> int:
        return hash(self.wear)  # every plan is looked up by its switches, and hashing them all is slow
