"""A tracked fight. Every method reads the file afresh, so any number of programs can share it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from gambeson.dice.roller import fresh_seed
from gambeson.dice.typed import Called, Typed
from gambeson.errors import InputError
from gambeson.inputs.files import Source, read_table
from gambeson.inputs.rule_set import RuleSet, same_game
from gambeson.model.answers import Odds, Record
from gambeson.model.fields import Fields, field, specs, validate
from gambeson.names import counted
from gambeson.questions.hit import read_seed
from gambeson.questions.odds import odds_of, read_series
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.questions.sweep import Progress
from gambeson.table import clock, shelf
from gambeson.table.aim import Aim
from gambeson.table.forecast import Forecast, Outlook, forecast
from gambeson.table.ledger import Ledger
from gambeson.table.play import Play
from gambeson.table.reports import Action, Log, Status, standing
from gambeson.table.roster import read_roster
from gambeson.table.setup import stocked
from gambeson.table.state import State


class Recent(Fields):
    last: int | None = field(None, "Only this many of the latest actions.", 1, 10**9)


class Fight:
    """Opens the fight in `file`, or the current one. `Fight.start` makes a new one.

    Each action takes a `key`: given the same key again, it replies as before and changes nothing.
    """

    def __init__(self, file: Source | None = None, *, files: bool = True) -> None:
        self.file = shelf.current() if file is None else shelf.find(str(file))
        self._ledger = Ledger(self.file, files)
        self.game = self.rule_set.base.id

    @classmethod
    def start(
        cls,
        roster: Source | Mapping[str, Any] | None = None,
        *,
        game: str | RuleSet | None = None,
        file: Source | None = None,
        rules: Mapping[str, Any] | None = None,
        profile: Source | None = None,
        gear: GearFiles = None,
        seed: int | str | None = None,
    ) -> "Fight":
        """Start from a roster, or empty with only a `game`. Without `file`, it goes in the data folder."""
        source = None if roster is None or isinstance(roster, Mapping) else Path(roster)
        named, switches, blocks = read_roster(read_table("roster", source) if source else roster or {})  # type: ignore[arg-type]
        if game is None and named is None:
            raise InputError("game", 'is needed: put a line like game = "sr2" at the top of the roster.')
        rule_set = open_rule_set(game or str(named), profile=profile, gear=gear)
        same_game("game", rule_set.base, named, "the roster")
        rule_set = rule_set.switched(switches).switched(rules)

        def muster(play: Play) -> str:
            for name, block in blocks:
                play.add(name, block, source.parent if source else Path())
            return f"The fight starts with {counted(len(play.state.combatants), 'combatant')}"

        path = (
            next(shelf.new_paths(source.stem if source else rule_set.base.id)) if file is None else Path(file)
        )
        chosen = read_seed(seed)
        Ledger(path, rule_set.files).begin(
            rule_set, State([], fresh_seed() if chosen is None else chosen), muster
        )
        return cls(path, files=rule_set.files)

    @property
    def rule_set(self) -> RuleSet:
        """The fight's own gear and switches, which any question can be asked under."""
        return self._now()[0]

    def _now(self) -> tuple[RuleSet, State]:
        with self._ledger.now() as (_, saved, rule_set):
            return rule_set, State.of(saved.state)

    def knows(self, name: str) -> bool:
        """Whether anyone in the fight goes by this name."""
        return self._now()[1].named(name) is not None

    def status(self, who: str | None = None) -> Status:
        with self._ledger.now() as (store, saved, rule_set):
            moves = store.revision, saved.parent is not None, store.undone() is not None
        state = State.of(saved.state)
        shown = [
            standing(rule_set, each)
            for each in (state.combatants if who is None else [state.find("who", who)])
        ]
        return Status(
            self.game, str(self.file), state.turn, state.seconds, *moves, Record(rule_set.switches), shown
        )

    def log(self, last: int | str | None = None) -> Log:
        """The actions in force, from the first."""
        with self._ledger.now() as (store, _, _rule_set):
            entries = store.history(validate(Recent, {"last": last}).last)
        return Log(self.game, [Action.of(entry) for entry in entries])

    def odds(
        self,
        attacker: str,
        target: str,
        *,
        attacks: int | str | None = None,
        per_turn: int | str | None = None,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: int | str | None = None,
        **fields: Any,
    ) -> Odds:
        """The odds of an attack as things stand. Nothing changes."""
        question = Aim(*self._now(), attacker, target, fields).question
        series = read_series(attacks=attacks, per_turn=per_turn, seed=seed)
        return odds_of(question, series, Typed(rolls, faces, question.rule_set.game.rolls))

    def forecast(self, *, progress: Progress | None = None, **fields: Any) -> Forecast:
        """Simulate the rest, under `runs`, `pick`, `turns` and `seed`. Other fields go to everyone."""
        outlook = validate(Outlook, {name: fields.pop(name, None) for name in specs(Outlook)})
        return forecast(*self._now(), outlook, fields, progress)

    def attack(
        self,
        attacker: str,
        target: str,
        *,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: int | str | None = None,
        hidden: bool = False,
        key: str | None = None,
        **fields: Any,
    ) -> Action:
        """`fields` hold for this attack only. Players' screens do not show a `hidden` one."""
        return self._ledger.act(
            "attack", lambda play: play.attack(attacker, target, fields), key, rolls, faces, seed, hidden
        )

    def care(
        self,
        action: str,
        who: str,
        *,
        by: str | None = None,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: int | str | None = None,
        hidden: bool = False,
        key: str | None = None,
        **fields: Any,
    ) -> Action:
        """Heal, treat, repair, reload: whatever the game allows. Each is also a method of its own."""
        return self._ledger.act(
            action, lambda play: play.care(action, who, by, fields), key, rolls, faces, seed, hidden
        )

    def __getattr__(self, action: str) -> Callable[..., Action]:
        if action.startswith("_") or action.replace("_", "-") not in self.rule_set.base.care:
            raise AttributeError(action)
        return partial(self.care, action.replace("_", "-"))

    def next(
        self,
        *,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: int | str | None = None,
        key: str | None = None,
    ) -> Action:
        """End the turn. A combatant's rolls are named like `kat.fort`."""
        return self._ledger.act("next", clock.next_turn, key, rolls, faces, seed)

    def wait(self, time: str, *, seed: int | str | None = None, key: str | None = None) -> Action:
        """Let `5 turns`, `10m` or `3h` pass."""
        return self._ledger.act("wait", lambda play: clock.wait(play, time), key, seed=seed)

    def add(self, name: str, block: Source | None = None, *, key: str | None = None, **fields: Any) -> Action:
        """Add a combatant from a stat block file, from fields (with `side` and `count`), or both."""
        return self._ledger.act("add", lambda play: play.add_from(name, block, fields), key)

    def remove(self, who: str, *, key: str | None = None) -> Action:
        return self._ledger.act("remove", lambda play: play.remove(who), key)

    def set(self, /, who: str, *, hidden: bool = False, key: str | None = None, **fields: Any) -> Action:
        """Override any field, or the `side`. None or empty text removes one."""
        return self._ledger.act("set", lambda play: play.override(who, fields), key, hidden=hidden)

    def rule(self, rules: Mapping[str, Any], *, key: str | None = None) -> Action:
        """Change switches from here on."""
        return self._ledger.act("rule", lambda play: play.switch(rules), key)

    def gear(self, files: GearFiles = None, *, key: str | None = None) -> Action:
        """Take in today's gear: the stock, the config folder and `files`. Nothing else changes a fight's gear."""

        def restock(play: Play) -> str:
            fresh = open_rule_set(self.game, gear=files).gear
            play.move_to(stocked(play.rule_set, fresh))
            return "The game master brings the gear up to date"

        return self._ledger.act("gear", restock, key)

    def undo(self, *, key: str | None = None) -> Action:
        return self._ledger.step("undo", key)

    def redo(self, *, key: str | None = None) -> Action:
        return self._ledger.step("redo", key)
