"""Applying an action to a fight's file: once, whole, or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from pathlib import Path
from random import Random

from gambeson.dice.roller import Made, Roller
from gambeson.dice.typed import Called, Typed
from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Record
from gambeson.names import naming, squash
from gambeson.questions.hit import read_seed
from gambeson.table.play import Play, Request
from gambeson.table.reports import WORDED, Action, Standing, reworded
from gambeson.table.rolling import TableDice
from gambeson.table.secrets import for_players, update_seen
from gambeson.table.standings import standing
from gambeson.table.state import State
from gambeson.table.storage.setup import (
    Setup,
    has_grown,
    library_of,
    restored,
    snapshot,
    stored_game,
    with_current_gear,
)
from gambeson.table.storage.store import Document, Saved, Store, transaction

Verb = Callable[[Play], str]  # plays an action, and gives its line for the log


@dataclass(frozen=True)
class ActionOptions:
    """How an action is to be played."""

    key: str | None = None
    rolls: Called | None = None
    faces: Called | None = None
    seed: object = None
    hidden: bool = False


class Recorder:
    """Plays actions on one fight's file, each in its own transaction."""

    def __init__(self, path: Path, files: bool) -> None:
        self.path, self.files = path, files
        self._setup: tuple[object, Setup] | None = None
        self._rule_set: tuple[object, RuleSet] | None = None

    def setup(self, store: Store, saved: Saved) -> Setup:
        mark = (store.game, saved.setup, store.setup_mark(saved.setup))
        if (known := self._setup) is None or known[0] != mark:
            known = self._setup = mark, store.setup(saved.setup)
        return known[1]

    def rule_set(self, store: Store, saved: Saved) -> RuleSet:
        setup = self.setup(store, saved)
        game = stored_game(store.game, setup)
        mark = (saved.setup, store.setup_mark(saved.setup), game, library_of(game.id))
        if (known := self._rule_set) is None or known[0] != mark:
            known = self._rule_set = mark, restored(game, setup, self.files)
        return known[1]

    @contextmanager
    def now(self) -> Iterator[tuple[Store, Saved, RuleSet]]:
        """The open file, the action in force, and its rule set."""
        with transaction(self.path) as store:
            saved = store.action(store.head)
            yield store, saved, self.rule_set(store, saved)

    def begin(self, rule_set: RuleSet, seed: int, verb: Verb, options: ActionOptions) -> None:
        """Everything is checked before the file is made."""
        rule_set = with_current_gear(rule_set, rule_set.gear)
        state, entry = _played(rule_set, State([], seed).as_dict(), 0, "start", verb, options)[1:]
        with transaction(self.path, write=True, new_game=rule_set.base.id) as store:
            entry["at"] = datetime.now().astimezone().isoformat(timespec="seconds")
            store.add_action(None, store.add_setup(snapshot(rule_set)), entry, state)

    def act(self, command: str, verb: Verb, options: ActionOptions) -> Action:
        return self._once(
            options.key, lambda store: self._add(store, store.action(store.head), command, verb, options)
        )

    def replay(self, verb: Callable[[Play, Request], str], options: ActionOptions) -> Action:
        """Put another attack in place of the last, with its dice. `verb` is given what was asked then."""

        def apply(store: Store) -> Action:
            last = store.action(store.head)
            if last.parent is None or "request" not in last.entry:
                raise InputError(
                    None, "the last action is not an attack that can be turned on another target."
                )
            request = last.entry["request"]
            typed = {squash(name) for name in (*(options.rolls or ()), *(options.faces or ()))}
            earlier = [Made(*each) for each in request["dice"] if squash(each[0]) not in typed]
            again = ActionOptions(None, options.rolls, options.faces, request["seed"], last.entry["hidden"])
            return self._add(
                store, store.action(last.parent), "attack", lambda play: verb(play, request), again, earlier
            )

        return self._once(options.key, apply)

    def _add(
        self,
        store: Store,
        parent: Saved,
        command: str,
        verb: Verb,
        options: ActionOptions,
        earlier: list[Made] | None = None,
    ) -> Action:
        rule_set, setup = self.rule_set(store, parent), self.setup(store, parent)
        after, state, entry = _played(
            rule_set, parent.state, parent.entry["number"] + 1, command, verb, options, earlier=earlier
        )
        same = after is rule_set and not has_grown(rule_set)
        store.add_action(
            parent.id, parent.setup if same else store.add_setup(snapshot(after, setup)), entry, state
        )
        return Action.of(entry)

    def step(self, command: str, key: str | None) -> Action:
        """Undo or redo."""

        def apply(store: Store) -> Action:
            before = store.action(store.head)
            number = before.parent if command == "undo" else store.undone()
            if number is None:
                raise InputError(None, f"there is nothing to {command}.")
            after = store.action(number)
            store.move(number)
            state, entry = State.of(after.state), (before if command == "undo" else after).entry
            changed = _changed(self.rule_set(store, after), State.of(before.state), state)
            text = f"{'Undone' if command == 'undo' else 'Redone'}: {reworded(entry, entry['text'])}"
            return Action(entry["number"], state.turn, command, text, entry["hidden"], changed=changed)

        return self._once(key, apply)

    def _once(self, key: str | None, apply: Callable[[Store], Action]) -> Action:
        """A request that comes again with the same `key` gets the same reply, and changes nothing."""
        with transaction(self.path, write=True) as store:
            if key is not None and (reply := store.reply(str(key))):
                return Action.of(reply)
            action = apply(store)
            if key is not None:
                store.remember(str(key), action.as_dict())
        return action


class Rehearsal(Recorder):
    """Saves nothing: it only keeps the action, to be played with any dice."""

    played: Callable[[Roller], str]

    def act(self, command: str, verb: Verb, options: ActionOptions) -> Action:
        with self.now() as (_, saved, rule_set):
            self.played = lambda dice: verb(Play(rule_set, State.of(saved.state), TableDice(dice)))
        return Action(0, 0, command, "")


class Trial(Recorder):
    """Plays an action just as it would be played, and saves nothing."""

    def act(self, command: str, verb: Verb, options: ActionOptions) -> Action:
        with self.now() as (_, saved, rule_set):
            return Action.of(
                _played(rule_set, saved.state, saved.entry["number"] + 1, command, verb, options)[2]
            )


def _played(
    rule_set: RuleSet,
    saved: Document,
    number: int,
    command: str,
    verb: Verb,
    options: ActionOptions,
    *,
    earlier: list[Made] | None = None,
) -> tuple[RuleSet, Document, Document]:
    """The rule set and the state that an action leads to, and its entry for the log."""
    before, state = State.of(saved), State.of(saved)
    pairs = list(zip(before.combatants, state.combatants, strict=True))
    typed = Typed(options.rolls, options.faces)
    roller = Roller(state.seed if options.seed is None else read_seed(options.seed), typed)
    play = Play(rule_set, state, TableDice(roller, earlier or ()), options.hidden)
    text = verb(play)
    if len(play.results) == 1:
        typed.known.update(dict.fromkeys(rule_set.game.rolls))
    roller.finish(lambda dice: verb(Play(rule_set, State.of(saved), TableDice(dice))))
    for was, now in pairs:
        if was != now or play.rule_set is not rule_set:
            update_seen((rule_set, was), (play.rule_set, now), play.hidden)
    if number or roller.made:  # a start that rolls nothing leaves its seed to the first action
        state.seed = Random(f"after {state.seed}").getrandbits(52)
    rolls = roller.rolls if command != "wait" else {}
    action = Action(number, state.turn, command, text, play.hidden, None, roller.steps, rolls, *roller.said())
    action.changed = _changed(play.rule_set, before, state)
    if play.results:
        action.result = Record({k: v for k, v in play.results[0].items() if k not in ("attacker", "target")})
        action.results = play.results if play.results[1:] else []
    left = [now for _, now in pairs if not any(now is who for who in state.combatants)]
    entry = action.as_dict() | {"players": for_players(play, text, left), WORDED: naming().for_people}
    if play.request:
        entry["request"] = {**play.request, "dice": roller.made, "seed": roller.seed}
    return play.rule_set, state.as_dict(), entry


def _changed(rule_set: RuleSet, before: State, after: State) -> list[Standing]:
    shown = attrgetter("side", "block", "conditions", "spares", "hidden")
    was = {who.name: shown(who) for who in before.combatants}
    return [
        standing(rule_set, who, after.seconds) for who in after.combatants if was.get(who.name) != shown(who)
    ]
