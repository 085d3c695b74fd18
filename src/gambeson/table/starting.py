"""Starting a fight: its rules, its first combatants and its file."""

from pathlib import Path

from gambeson.dice.roller import fresh_seed
from gambeson.errors import InputError
from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet, same_game
from gambeson.names import counted
from gambeson.questions.hit import read_seed
from gambeson.questions.opening import open_rule_set
from gambeson.table.actions import joining, turns
from gambeson.table.play import Play
from gambeson.table.roster import Roster, with_roster_gear
from gambeson.table.storage import saved_fights
from gambeson.table.storage.recorder import ActionOptions, Recorder


def rules_of(rosters: list[Roster], game: str | RuleSet | None, profile: Source | None) -> RuleSet:
    """The game, with each roster's gear and switches."""
    if (named := game or next((str(each.game) for each in rosters if each.game), None)) is None:
        raise InputError("game", 'is needed: put a line like game = "sr2" at the top of the roster.')
    rule_set = open_rule_set(named, profile=profile)
    for each in rosters:
        same_game("game", rule_set.base, each.game, "the roster")
        rule_set = with_roster_gear(rule_set, each).switched(each.rules)
    return rule_set


def begin(
    rule_set: RuleSet,
    rosters: list[Roster],
    file: Source | None,
    seed: int | str | None,
    options: ActionOptions,
) -> Path:
    """Make the fight's file. Without `file`, it goes in the data folder under its roster's name."""

    def start(play: Play) -> str:
        joined = joining.join_rosters(play, rosters)
        turns.open_turn(play)
        play.told = "The fight starts"
        return f"The fight starts with {counted(len(joined), 'combatant')}" if joined else play.told

    title = next((each.title for each in rosters if each.title), rule_set.base.id)
    path, chosen = next(saved_fights.new_paths(title)) if file is None else Path(file), read_seed(seed)
    Recorder(path, rule_set.files).begin(rule_set, fresh_seed() if chosen is None else chosen, start, options)
    return path
