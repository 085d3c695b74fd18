"""A character's Hits from STR and DEX, and how long Wounds take to tell."""

from gambeson.dice.notes import Notes, Rule
from gambeson.games.sla.body import PLACES, ROUND_SECONDS, TOTAL, down, dying, hits_by_place
from gambeson.games.sla.clocks import end_turn
from gambeson.games.sla.fields import Target
from gambeson.games.sla.reading import read_target
from gambeson.inputs.rule_set import Bench
from gambeson.model.answers import Record, Report
from gambeson.model.fields import Fields, field
from gambeson.model.game import Tool

PHYS = Rule("PHYS", "base")
HITS = Rule("Total Hits", "base")
BONUS = Rule("Damage bonus", "base")

ACTIONS_FROM_DEX = (1, 4, 7, 10, 13)  # each one reached is one more phase to act in


class Character(Fields):
    strength: int = field(..., "STR.", 1, 100, common=True, example="8")
    dexterity: int = field(..., "DEX.", 1, 100, common=True, example="9")


class Bleeder(Fields):
    hits: int = field(..., "Total Hits.", 2, 200, common=True, example="10")


def character(fields: Character, bench: Bench) -> Report:
    strength, dexterity = fields.strength, fields.dexterity
    phys = -(-(strength + dexterity) // 2)
    hits, bonus = strength + phys, strength // 3
    bench.dice.note(PHYS, "(STR {} + DEX {}) / 2, rounded up = {}", strength, dexterity, phys)
    bench.dice.note(HITS, "STR {} + PHYS {} = {}", strength, phys, hits)
    bench.dice.note(BONUS, "STR {} / 3, rounded down = {}", strength, bonus)
    actions = sum(dexterity >= least for least in ACTIONS_FROM_DEX)
    rows = [{"location": PLACES[place], "hits": hits_by_place(hits)[place]} for place in range(TOTAL)]
    return Report(Record(phys=phys, hits=hits, damage_bonus=bonus, actions_a_round=actions), rows)


def bleeding(fields: Bleeder, bench: Bench) -> Report:
    rows, quiet = [], Notes()
    for wounds in range(1, 9):
        body, rounds, awake = read_target(Target(hits=fields.hits, wounds=wounds), bench), 0, 0
        while not dying(body):
            rounds, awake = rounds + 1, awake + (not down(body))
            body = end_turn(body, quiet)
        rows.append({"wounds": wounds, "rounds_to_drop": awake, "rounds_to_dying": rounds})
    return Report(Record(seconds_a_round=ROUND_SECONDS), rows)


TOOLS = {
    "character": Tool("PHYS, Hits by location and the damage bonus, from STR and DEX.", Character, character),
    "bleeding": Tool("How many rounds of bleeding alone drop someone, for 1 to 8 Wounds.", Bleeder, bleeding),
}
