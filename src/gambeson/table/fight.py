"""A tracked fight, and every action in it."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import Any

from gambeson.dice.roller import Roller, possible_rolls
from gambeson.dice.typed import Called
from gambeson.errors import InputError
from gambeson.inputs.files import Source
from gambeson.inputs.rule_set import RuleSet
from gambeson.names import option_name, quoted
from gambeson.plugins.keywords import fields_first
from gambeson.plugins.registry import find_game
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.table import starting
from gambeson.table.actions import attacking, caring, clock, joining, overrides, turns
from gambeson.table.choosing import Names, everyone
from gambeson.table.play import Play
from gambeson.table.reports import Action
from gambeson.table.roster import Rosters, open_rosters
from gambeson.table.storage.recorder import ActionOptions, Recorder, Rehearsal, Trial, Verb
from gambeson.table.storage.setup import with_current_gear
from gambeson.table.viewing import FightView

Seed = int | str | None


class Fight(FightView):
    """Opens the fight in `file`, or the current one. `Fight.start` makes a new one.

    Each action takes a `key`: given the same key again, it replies as before and changes nothing.
    Those that roll take `rolls`, `faces` and `seed`. Players' screens do not show a `hidden` one.
    """

    @classmethod
    def start(
        cls,
        roster: Rosters = None,
        *,
        game: str | RuleSet | None = None,
        file: Source | None = None,
        rules: Mapping[str, object] | None = None,
        profile: Source | None = None,
        gear: GearFiles = None,
        seed: Seed = None,
        rolls: Called | None = None,
        faces: Called | None = None,
        from_fight: "Fight | Source | None" = None,
        side: str | None = None,
    ) -> "Fight":
        """Start from rosters, from `side` of another fight, or empty. Without `file`, it goes in the data folder."""
        rosters = open_rosters(roster)
        if from_fight is not None:
            earlier = from_fight if isinstance(from_fight, Fight) else cls(from_fight)
            rosters[:0] = open_rosters(earlier.export(side=side))
        elif side is not None:
            raise InputError("side", "says whom to bring from another fight. Name that fight too.")
        rule_set = open_rule_set(starting.rules_of(rosters, game, profile), rules, gear=gear)
        path = starting.begin(rule_set, rosters, file, seed, ActionOptions(None, rolls, faces))
        return cls(path, files=rule_set.files)

    def _act(self, command: str, verb: Verb, given: dict[str, Any]) -> Action:
        """The options are taken out of `given`, which leaves the fields that `verb` reads."""
        fields = find_game(self.game).fields if command in ("attack", "add", "set") else {}
        keys = {name: option_name(fields, name) for name in ActionOptions.__dataclass_fields__}
        options = ActionOptions(**{name: given.pop(key) for name, key in keys.items() if key in given})
        return self._recorder.act(command, verb, options)

    @fields_first
    def attack(self, attacker: Names, target: Names, **fields: object) -> Action:
        """`fields` hold for this attack only. Several attackers or targets make one action."""
        return self._act("attack", lambda play: attacking.attack(play, attacker, target, fields), fields)

    @fields_first
    def draw_and_attack(self, attacker: Names, target: Names, **fields: object) -> Action:
        """As `attack`, and the weapon that it is `using` stays in hand."""
        verb = partial(attacking.attack, attackers=attacker, targets=target, values=fields, draws=True)
        return self._act("attack", verb, fields)

    def retarget(
        self,
        target: Names,
        *,
        rolls: Called | None = None,
        faces: Called | None = None,
        key: str | None = None,
    ) -> Action:
        """Turn the last attack on the right target, with the dice as they fell unless they are typed again."""
        return self._recorder.replay(
            partial(attacking.retarget, targets=target), ActionOptions(key, rolls, faces)
        )

    def harm(self, who: Names, amount: object = None, **fields: object) -> Action:
        """Harm with no attacker, such as a fall, by the game's own rule."""
        return self._act("harm", lambda play: caring.harm(play, who, {"amount": amount, **fields}), fields)

    def care(
        self, action: str, who: str, *, by: str | None = None, using: str | None = None, **fields: Any
    ) -> Action:
        """Heal, treat, repair, reload: whatever the game allows. Each is also a method of its own."""
        return self._act(action, lambda play: caring.care(play, action, who, by, using, fields), fields)

    def __getattr__(self, action: str) -> Callable[..., Action]:
        if action.startswith("_") or action.replace("_", "-") not in self.rule_set.base.care:
            raise AttributeError(action)
        return partial(self.care, action.replace("_", "-"))

    def condition(
        self, who: Names, text: str, *, lasts: str | None = None, hidden: bool = False, key: str | None = None
    ) -> Action:
        """Note a condition in your own words. It `lasts` for `3 turns` or `10m`, or until it is cleared."""
        verb = partial(caring.condition, names=who, text=text, lasts=lasts, hidden=hidden)
        return self._recorder.act("condition", verb, ActionOptions(key, hidden=hidden))

    def clear(self, who: Names, text: str, *, key: str | None = None) -> Action:
        """End a condition."""
        return self._recorder.act("clear", lambda play: caring.clear(play, who, text), ActionOptions(key))

    def done(
        self,
        *,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: Seed = None,
        key: str | None = None,
    ) -> Action:
        """Pass to the next in the order of play. After the last, the turn ends."""
        return self._recorder.act("done", clock.done, ActionOptions(key, rolls, faces, seed))

    def next(
        self,
        *,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: Seed = None,
        key: str | None = None,
    ) -> Action:
        """End the turn. A combatant's rolls are named like `kat.fort` and `kat.initiative`."""
        return self._recorder.act("next", clock.next_turn, ActionOptions(key, rolls, faces, seed))

    def initiative(
        self,
        who: Names | None = None,
        *,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: Seed = None,
        key: str | None = None,
    ) -> Action:
        """Roll initiative again: for those named, or else those whose roll is typed, or else everyone."""
        return self._recorder.act(
            "initiative", lambda play: turns.roll_again(play, who), ActionOptions(key, rolls, faces, seed)
        )

    def wait(
        self,
        time: str,
        *,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: Seed = None,
        key: str | None = None,
    ) -> Action:
        """Let `5 turns`, `10m` or `3h` pass."""
        return self._recorder.act(
            "wait", lambda play: clock.wait(play, time), ActionOptions(key, rolls, faces, seed)
        )

    @fields_first
    def add(
        self, name: Source | Mapping[str, object], block: joining.Like = None, **fields: object
    ) -> Action:
        """Add a roster; or a combatant from the library, a stat block, fields (with `side` and `count`), or both."""
        return self._act("add", lambda play: joining.add(play, name, block, fields), fields)

    def remove(self, who: Names, *, key: str | None = None) -> Action:
        return self._recorder.act(
            "remove", lambda play: joining.remove(play, everyone(play, "who", who)), ActionOptions(key)
        )

    def reveal(self, who: Names, *, key: str | None = None) -> Action:
        """Put hidden combatants on the players' screens, or show who they really are."""
        return self._recorder.act("reveal", lambda play: joining.reveal(play, who), ActionOptions(key))

    @fields_first
    def set(self, /, who: str, **fields: object) -> Action:
        """Override any field, the `side` or the `name`. None or empty text removes a field, and `"+2"` adds."""
        return self._act("set", lambda play: overrides.override(play, who, fields), fields)

    def rule(self, rules: Mapping[str, object], *, key: str | None = None) -> Action:
        """Change switches from here on."""
        return self._recorder.act("rule", lambda play: overrides.switch(play, rules), ActionOptions(key))

    def gear(self, files: GearFiles = None, *, key: str | None = None) -> Action:
        """Take in today's gear: the stock, the library and `files`. Nothing else changes what a fight has used."""

        def restock(play: Play) -> str:
            overrides.move_to(
                play, with_current_gear(play.rule_set, open_rule_set(self.game, gear=files).gear)
            )
            return "The game master brings the gear up to date"

        return self._recorder.act("gear", restock, ActionOptions(key))

    def undo(self, *, key: str | None = None) -> Action:
        return self._recorder.step("undo", key)

    def redo(self, *, key: str | None = None) -> Action:
        return self._recorder.step("redo", key)

    def possible_rolls(self, command: str, /, *args: object, **options: object) -> dict[str, str]:
        """The rolls that an action may make, by name, each in words. Nothing changes."""
        played = self.rehearsal(command, *args, **options)
        if not (found := possible_rolls(played)):
            played(Roller(0))  # which says why, if it is refused
        return found

    def rehearsal(self, command: str, /, *args: object, **options: object) -> Callable[[Roller], str]:
        """A function that plays an action with the dice that it is given, and keeps nothing."""
        rehearsal = Rehearsal(self.file, self._recorder.files)
        self._unsaved(rehearsal, command)(*args, **options)
        return rehearsal.played

    def try_out(self, command: str, /, *args: object, **options: object) -> None:
        """Raise the error that an action would, with its typed dice. Nothing changes."""
        self._unsaved(Trial(self.file, self._recorder.files), command)(*args, **options)

    def _unsaved(self, recorder: Recorder, command: str) -> Callable[..., Action]:
        rehearsing = copy(self)
        rehearsing._recorder = recorder
        method = partial(rehearsing.care, command) if command in self.rule_set.base.care else None
        if method is None and command not in ("attack", "harm", "done", "next", "initiative", "wait", "add"):
            raise InputError("command", f"{quoted(command)} rolls no dice.")
        return method or getattr(rehearsing, command)
