"""The fight as the players may see it. Whatever is not listed in these classes never reaches them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from gambeson.dice.notes import Step
from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record, Shown, plain
from gambeson.model.game import Track
from gambeson.table.caring import time_left
from gambeson.table.clock import HIDDEN_CONDITION
from gambeson.table.joining import JOINING
from gambeson.table.play import GAME_MASTER, target_of
from gambeson.table.reports import Action, Place
from gambeson.table.standings import condition_text, turn_order
from gambeson.table.state import Combatant, State

LOG_SHOWN = 30
_PRIVATE_RULES = (GAME_MASTER.name, HIDDEN_CONDITION.name, JOINING.name)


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


def _face(rule_set: RuleSet, who: Combatant) -> dict[str, Any]:
    """The part of a card that comes from the stat block."""
    game = rule_set.game
    try:
        target = target_of(rule_set, who)
    except InputError:
        return {"name": who.name, "side": who.side, "down": None, "tracks": [], "condition": []}
    tracks, condition = plain(game.tracks(target)), list(game.condition(target))
    return {
        "name": who.name,
        "side": who.side,
        "down": game.down(target),
        "tracks": tracks,
        "condition": condition,
    }


def _harmed(was: dict[str, Any], now: dict[str, Any]) -> bool:
    before = {track["name"]: (track["harm"], track["light"]) for track in was["tracks"]}
    worse = any(
        (track["harm"], track["light"]) > before.get(track["name"], (0, 0)) for track in now["tracks"]
    )
    return worse or bool(now["down"] and not was["down"])


def update_seen(before: tuple[RuleSet, Combatant], after: tuple[RuleSet, Combatant], hidden: bool) -> None:
    """After a hidden action, a card stays as it was until harm or an open action changes it."""
    who = after[1]
    if hidden or who.seen:
        was, now = _face(*before), _face(*after)
        if hidden and not _harmed(was, now):
            who.seen = None if (who.seen or was) == now else who.seen or was
        elif was != now:
            who.seen = None


def players_view(rule_set: RuleSet, state: State, latest_first: Iterable[dict[str, Any]]) -> PlayersView:
    cards, turn = {}, rule_set.game.turn_seconds
    for who in state.combatants:
        face = who.seen or _face(rule_set, who)
        noted = [
            condition_text(Record(text=text, lasts=until and time_left(until - state.seconds, turn)))
            for text, until, hidden in who.conditions
            if not hidden
        ]
        tracks = [Track(**track) for track in face["tracks"]]
        cards[who.name] = Card(face["name"], face["side"], face["down"], tracks, face["condition"] + noted)
    order = turn_order(rule_set, state, {name for name, card in cards.items() if card.down}).order
    for place in order:
        place.name, place.side = cards[place.name].name, cards[place.name].side
    told = islice((_told(Action.of(entry)) for entry in latest_first if not entry["hidden"]), LOG_SHOWN)
    return PlayersView(rule_set.base.id, state.turn, state.seconds, [*cards.values()], order, [*told][::-1])


def _told(action: Action) -> Told:
    steps = [step for step in action.steps if step.rule not in _PRIVATE_RULES]
    rolls = {} if action.command in ("start", "add", "set") else action.rolls  # these may be hit points
    return Told(action.turn, action.command, action.text, action.result, action.results, steps, rolls)
