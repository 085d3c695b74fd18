"""The fight as the players may see it. Whatever is not listed in these classes never reaches them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from gambeson.dice.notes import Step
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record, Shown
from gambeson.model.game import Track
from gambeson.model.order import TIE
from gambeson.names import naming
from gambeson.table.actions.clock import HIDDEN_CONDITION
from gambeson.table.actions.joining import JOINING
from gambeson.table.play import GAME_MASTER
from gambeson.table.reports import Action, Place, reworded
from gambeson.table.secrets import shown_face
from gambeson.table.standings import condition_text, conditions_of, turn_order
from gambeson.table.state import Combatant, State

LOG_SHOWN = 30
_PRIVATE_RULES = (GAME_MASTER, HIDDEN_CONDITION, JOINING, TIE)
_OUTCOME = ("outcome", "damage", "down")


@dataclass
class Card:
    name: str
    side: str | None
    down: bool | None
    tracks: list[Track]
    condition: list[str]


@dataclass
class Told:
    """An action that was made in the open."""

    turn: int
    command: str
    text: str
    result: Record | None
    results: list[Record]
    steps: list[Step]
    rolls: dict[str, Any]


@dataclass
class PlayersView(Shown):
    game: str
    turn: int
    seconds: int
    combatants: list[Card]
    order: list[Place]
    log: list[Told]


def players_view(rule_set: RuleSet, state: State, latest_first: Iterable[dict[str, Any]]) -> PlayersView:
    """The players' screen, from a fight's state and its log entries."""
    cards = {who.name: _card(rule_set, who, state.seconds) for who in state.combatants if not who.hidden}
    # While someone hidden acts, the next who can be seen seems to.
    over = sum(slot.name in cards for slot in state.order[: state.acting])
    seen = replace(state, order=[slot for slot in state.order if slot.name in cards], acting=over)
    order = turn_order(rule_set, seen, {name for name, card in cards.items() if card.down}).order
    for place in order:
        place.name, place.side = cards[place.name].name, cards[place.name].side
    private = {rule.name for rule in (*_PRIVATE_RULES, *rule_set.game.combat.unseen)}
    told = islice(filter(None, (_told(entry, private) for entry in latest_first)), LOG_SHOWN)
    return PlayersView(rule_set.base.id, state.turn, state.seconds, [*cards.values()], order, [*told][::-1])


def _card(rule_set: RuleSet, who: Combatant, now: int) -> Card:
    shown = shown_face(rule_set, who)
    noted = [condition_text(each) for each in conditions_of(rule_set, who, now) if not each.hidden]
    tracks = [Track(**track) for track in shown["tracks"]]
    ruled = [naming().stored(each, ()) if who.seen else each for each in shown["condition"]]
    return Card(shown["name"], shown["side"], shown["down"], tracks, ruled + noted)


def _told(entry: dict[str, Any], private: set[str]) -> Told | None:
    allowed = entry.get("players") or {"text": entry["text"], "explained": True, "without": []}
    if entry["hidden"] or not allowed["text"]:
        return None
    action = Action.of(entry)
    told = Told(
        action.turn, action.command, reworded(entry, allowed["text"]), action.result, action.results, [], {}
    )
    if not allowed["explained"]:
        told.result = action.result and _outcome(action.result, {})
        told.results = [_outcome(result, allowed["aliases"]) for result in action.results]
        return told
    theirs = tuple(f"{name}{mark}" for name in allowed["without"] for mark in ".:")
    told.steps = [
        step for step in action.steps if step.rule not in private and not step.text.startswith(theirs)
    ]
    if action.command not in ("start", "add", "set"):  # whose rolls may be hit points
        told.rolls = {n: roll for n, roll in action.rolls.items() if n != "tie" and not n.startswith(theirs)}
    return told


def _outcome(result: Record, aliases: dict[str, str]) -> Record:
    names = {
        role: aliases.get(result[role], result[role]) for role in ("attacker", "target") if role in result
    }
    return Record({name: result[name] for name in _OUTCOME if name in result} | names)
