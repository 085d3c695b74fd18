"""Applying an action to a fight's file: once, whole, or not at all."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random

from gambeson.dice.roller import Roller
from gambeson.dice.typed import Called, Typed
from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.questions.hit import read_seed
from gambeson.table.play import Play
from gambeson.table.reports import Action, standing
from gambeson.table.setup import has_grown, library_of, restored, snapshot, stocked
from gambeson.table.state import State
from gambeson.table.store import Saved, Store, transaction


class Ledger:
    def __init__(self, path: Path, files: bool) -> None:
        self.path, self.files = path, files
        self._rule_set: tuple[object, RuleSet] | None = None

    def rule_set(self, store: Store, saved: Saved) -> RuleSet:
        mark = (store.game, saved.setup, store.setup_mark(saved.setup), library_of(store.game))
        known = self._rule_set
        if known is None or known[0] != mark:
            known = self._rule_set = mark, restored(store.game, store.setup(saved.setup), self.files)
        return known[1]

    @contextmanager
    def now(self) -> Iterator[tuple[Store, Saved, RuleSet]]:
        with transaction(self.path) as store:
            saved = store.action(store.head)
            yield store, saved, self.rule_set(store, saved)

    def begin(self, rule_set: RuleSet, state: State, verb: Callable[[Play], str]) -> None:
        """Everything is checked before the file is made."""
        rule_set = stocked(rule_set, rule_set.gear)
        play = Play(rule_set, state, Roller(state.seed))
        action = _done(play, 0, "start", verb(play), {}, False)
        with transaction(self.path, write=True, new_game=rule_set.base.id) as store:
            store.add_action(store.add_setup(snapshot(rule_set)), action.as_dict(), state.as_dict())

    def act(
        self,
        command: str,
        verb: Callable[[Play], str],
        key: str | None,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: object = None,
        hidden: bool = False,
    ) -> Action:
        def apply(store: Store) -> Action:
            saved = store.action(store.head)
            rule_set, state = self.rule_set(store, saved), State.of(saved.state)
            blocks = {who.name: (who.side, who.block) for who in state.combatants}
            typed = Typed(rolls, faces, rule_set.game.rolls if command == "attack" else ())
            play = Play(rule_set, state, Roller(state.seed if seed is None else read_seed(seed), typed))
            text = verb(play)
            play.dice.finish(
                lambda dice: verb(Play(rule_set, State.of(store.action(store.head).state), dice))
            )
            action = _done(play, saved.entry["number"] + 1, command, text, blocks, hidden)
            state.seed = Random(f"after {state.seed}").getrandbits(52)
            same = play.rule_set is rule_set and not has_grown(rule_set)
            setup = saved.setup if same else store.add_setup(snapshot(play.rule_set))
            store.add_action(setup, action.as_dict(), state.as_dict())
            return action

        return self._once(key, apply)

    def step(self, command: str, key: str | None) -> Action:
        """Undo or redo."""

        def apply(store: Store) -> Action:
            before = store.action(store.head)
            number = before.parent if command == "undo" else store.undone()
            if number is None:
                raise InputError(None, f"there is nothing to {command}.")
            after = store.action(number)
            store.move(number)
            rule_set, state = self.rule_set(store, after), State.of(after.state)
            changed = [
                standing(rule_set, who)
                for who in state.combatants
                if vars(who) not in before.state["combatants"]
            ]
            entry = (before if command == "undo" else after).entry
            text = f"{'Undone' if command == 'undo' else 'Redone'}: {entry['text']}"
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


def _done(
    play: Play, number: int, command: str, text: str, before: Mapping[str, object], hidden: bool
) -> Action:
    dice = play.dice
    changed = [
        standing(play.rule_set, who)
        for who in play.state.combatants
        if before.get(who.name) != (who.side, who.block)
    ]
    rolls = dice.rolls if command != "wait" else {}
    return Action(
        number, play.state.turn, command, text, hidden, play.result, dice.steps, rolls, *dice.said(), changed
    )
