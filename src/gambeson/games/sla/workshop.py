"""A character's Hits from STR and DEX, and how long Wounds take to tell."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sla.body import ROUND_SECONDS, down, dying, hits_by_place
from gambeson.games.sla.clocks import end_turn
from gambeson.games.sla.combat import acting_phases, phases_text
from gambeson.games.sla.fields import Target
from gambeson.games.sla.places import PLACES, TOTAL
from gambeson.games.sla.reading import read_target
from gambeson.inputs.rule_set import ToolContext
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field
from gambeson.model.game import Tool
from gambeson.names import counted

PHYS = Rule("PHYS", "base")
HITS = Rule("Total Hits", "base")
BONUS = Rule("Damage bonus", "base")


class Character(Fields):
    strength: int = field(
        ..., "STR, which adds to Hits and to melee damage.", 1, 100, common=True, example="8"
    )
    dexterity: int = field(
        ..., "DEX, which gives the phases in which to act.", 1, 100, common=True, example="9"
    )


class Bleeder(Fields):
    hits: int = field(..., "STR + PHYS, before any damage.", 2, 200, common=True, example="10")


def character(fields: Character, context: ToolContext) -> Report:
    strength, dexterity = fields.strength, fields.dexterity
    phys = -(-(strength + dexterity) // 2)
    hits, bonus = strength + phys, strength // 3
    context.dice.note(PHYS, "(STR {} + DEX {}) / 2, rounded up = {}", strength, dexterity, phys)
    context.dice.note(HITS, "STR {} + PHYS {} = {}", strength, phys, hits)
    context.dice.note(BONUS, "STR {} / 3, rounded down = {}", strength, bonus)
    actions = len(acting_phases(dexterity))
    rows = [{"location": PLACES[place], "hits": hits_by_place(hits)[place]} for place in range(TOTAL)]
    verdict = (
        f"STR {strength} and DEX {dexterity} give {hits} Hits, +{bonus} DMG in melee, "
        f"and {counted(actions, 'action')} a round, in {phases_text(dexterity)}."
    )
    found = Record(phys=phys, hits=hits, damage_bonus=bonus, actions_a_round=actions)
    return Report(found, rows, verdict=verdict)


def bleeding(fields: Bleeder, context: ToolContext) -> Report:
    rows, quiet = [], Notes()
    for wounds in range(1, 9):
        body, rounds, awake = read_target(Target(hits=fields.hits, wounds=wounds), context), 0, 0
        while not dying(body):
            rounds, awake = rounds + 1, awake + (not down(body))
            body = end_turn(body, quiet)
        rows.append({"wounds": wounds, "rounds_to_drop": awake, "rounds_to_dying": rounds})
    slowest, quickest = (row["rounds_to_drop"] for row in (rows[0], rows[-1]))
    verdict = (
        f"Someone with {fields.hits} Hits and no other damage drops after {counted(slowest, 'round')} "
        f"({slowest * ROUND_SECONDS} seconds) with 1 Wound, and after {counted(quickest, 'round')} "
        f"({quickest * ROUND_SECONDS} seconds) with 8."
    )
    return Report(Record(seconds_a_round=ROUND_SECONDS), rows, verdict=verdict)


TOOLS = {
    "character": Tool("PHYS, Hits by location and the damage bonus, from STR and DEX.", Character, character),
    "bleeding": Tool("How many rounds of bleeding alone drop someone, for 1 to 8 Wounds.", Bleeder, bleeding),
}
