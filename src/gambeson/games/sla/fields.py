"""What can be asked, and the table's choices."""

from typing import Literal

from pydantic import field_validator

from gambeson.errors import InputError
from gambeson.games.sla.gear import MOST, MOST_ROUNDS
from gambeson.games.sla.places import USUAL_LOCATIONS, Location, read_table
from gambeson.model.fields import Fields, field, switch


class Attack(Fields):
    weapon: str = field(..., "DMG/PEN/AD, or a weapon's name.", common=True, gear="weapon", example="5/4/3")
    ammo: str | None = field(
        None,
        "A gun's load, by name or as DMG/PEN/AD. STD if not given.",
        common=True,
        gear="ammo",
        example="AP",
        tied="weapon",
    )
    skill: int | None = field(
        None, "Added to 2d10, to reach 11. Without it the attack hits.", 0, 30, common=True
    )
    modifier: int = field(0, "Range, recoil, cover and aiming, as one number.", -30, 30)
    location: Literal[Location, "random"] = field(
        "torso", "Where the attack lands.", common=True, chosen=True
    )
    rounds: int | None = field(
        None, "Rounds fired at once, for a burst.", 1, MOST_ROUNDS, chosen=True, tied="weapon"
    )
    auto_skill: int | None = field(
        None, "Auto/Support skill, which lands more of a burst.", 0, 30, personal=True
    )
    rounds_hit: int | None = field(
        None, "How many rounds of a burst hit, if your book decides it.", 1, MOST_ROUNDS, tied="weapon"
    )
    damage_bonus: int = field(
        0, "Added to DMG in melee: a third of STR, rounded down.", 0, 100, tied="weapon"
    )
    clip: int | None = field(
        None, "Rounds in a full clip. Without it they are not counted.", 1, MOST, tied="weapon"
    )
    fired: int = field(0, "Rounds already gone from the clip.", 0, MOST, state=True, tied="weapon")
    attacker_wounds: int = field(0, "The attacker's open Wounds, at -1 to hit each.", 0, state=True)


class Target(Fields):
    armour: str = field("0", "A PV, or an armour's name.", common=True, gear="armour", example="Body Armour")
    hits: int | None = field(None, "Total Hits: STR + PHYS.", 2, 200, common=True, size=True)
    phys: int | None = field(None, "PHYS: the minutes in which the dying can be resuscitated.", 1, 100)
    dex: int | None = field(None, "DEX, which gives the phases of a round in which to act.", 1, 100)
    regen: int = field(0, "Hits of each kind that regeneration heals at a time.", 0, 100)
    regen_every: int | None = field(
        None, "Rounds from one regeneration to the next, if more than 1.", 1, 1200
    )
    taken: str | None = field(
        None,
        "Lethal (L) and blunt (B) damage so far, by location.",
        state=True,
        commas=True,
        example="torso 3L 2B, left arm 4B",
    )
    wounds: int = field(0, "Open Wounds, which bleed.", 0, state=True)
    armour_id: str | None = field(
        None,
        "The ID left, everywhere or by location.",
        state=True,
        commas=True,
        tied="armour",
        example="torso 12, head 0",
    )
    crippled: str | None = field(
        None, "Locations still waiting for medical treatment.", state=True, commas=True, example="left arm"
    )
    severed: str | None = field(None, "Locations lost.", state=True, commas=True, example="right leg")
    bleed_clock: int = field(0, "Turns since the last Hit was bled.", 0, 4, state=True)
    regen_clock: int = field(0, "Rounds since the last regeneration.", 0, 1200, state=True)
    dying_for: int = field(0, "Seconds spent dying so far.", 0, 6000, state=True)
    resuscitated: bool = field(False, "Brought back from dying, but not yet treated.", state=True)
    dead: bool = field(False, "Past resuscitation.", state=True)


class Switches(Fields):
    damage: Literal["article", "standard"] = switch(
        "article",
        "The article makes damage blunt unless it breaches. By the standard rules it is all lethal.",
        "article",
    )
    tracks: Literal["separate", "shared"] = switch(
        "separate",
        "The author gives each kind of damage a location's full Hits. "
        "Shared puts both on one track, as his own game master does after Trinity.",
        "article",
    )
    bruise: Literal["minimum", "extra"] = switch(
        "minimum", "The bruise is for a hit that would do nothing. Extra adds it to every hit.", "ruling"
    )
    shock_exempt: bool = switch(
        False, "Only Dogeybone is named as proof against bruises, though Shock armour is heavier.", "ruling"
    )
    negative_pen: Literal["always", "armoured"] = switch(
        "always",
        "PEN below 0 raises even PV 0, so a club is always blunt. Armoured ignores it on bare skin.",
        "ruling",
    )
    overflow: Literal["own", "carried"] = switch(
        "own",
        "Total Hits takes the whole of a blunt blow as blunt, so HESH in an arm still puts you down. "
        "With carried, what a full location turns lethal is lethal in Total Hits too.",
        "ruling",
    )
    overflow_severs: bool = switch(
        True, "Blunt damage turned lethal can sever, since Wounds are the only exception named.", "ruling"
    )
    limb_cap: bool = switch(
        False,
        "No cap is stated, so one great blow to an arm can kill. "
        "On, a blow to a limb passes at most the limb's Hits of each kind to Total Hits.",
        "ruling",
    )
    turn: Literal["round", "phase"] = switch(
        "round",
        "A Turn of bleeding is read as a 3-second round. By phase it is five times as fast.",
        "ruling",
    )
    bleed_timer: Literal["kept", "reset"] = switch(
        "kept", "The count of Turns runs on when Wounds open or close. Reset starts it again.", "ruling"
    )
    healing: Literal["each", "split"] = switch(
        "each",
        "Healing 2 takes 2 off each kind, since both heal at once. Split shares the 2, lethal first.",
        "ruling",
    )
    wear: bool = switch(True, "AD comes off the ID of the location hit. Off, armour never fails.", "assumed")
    burst: Literal["second-roll", "each", "all"] = switch(
        "second-roll",
        "The book's rule was not found. By one group's, a second roll after a hit says how many rounds land. "
        "With each, every round rolls to hit; with all, one roll serves them all.",
        "assumed",
    )
    locations: str = switch(
        USUAL_LOCATIONS,
        "The die for a random location. This one is invented: type the table from your book.",
        "assumed",
        commas=True,
        example="head 1-2, torso 3-12, left arm 13-14, right arm 15-16, left leg 17-18, right leg 19-20",
    )

    @field_validator("locations")
    @classmethod
    def _is_a_table(cls, text: str) -> str:
        try:
            read_table(text)
        except InputError as fault:
            raise ValueError(fault.cause) from None
        return text
