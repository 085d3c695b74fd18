"""Every way that one attack, or the end of one turn, can leave an attacker and a target."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gambeson.dice.enumerator import NOTHING, Enumerator, Outcomes, Pinned, Wanted, pinned_outcomes
from gambeson.dice.notes import Notes
from gambeson.dice.rolls import Chances
from gambeson.dice.typed import Typed
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.volley import REROLL, UNROLLED, Blow, Shot, Volley

if TYPE_CHECKING:
    from gambeson.solve.boxes import Boxes

MOST_STATES = 50_000

Pair = tuple[Any, Any]  # (attacker, target)


class _Rolled(Exception):
    """The step has dice after all."""


class _Still(Enumerator):
    """Tries a step without walking it. Most states call for no roll."""

    def __init__(self, wanted: Wanted, notes: Notes) -> None:
        super().__init__(wanted)
        self.remarks = notes.remarks

    def branch(self, chances: Chances) -> Any:
        raise _Rolled


class Exact:
    """Works out one question, and keeps count of what it assumed and what it cut."""

    def __init__(self, rule_set: RuleSet, notes: Notes, kept: Wanted = NOTHING) -> None:
        self.game = rule_set.game
        self.rules = rule_set.rules
        self.notes = notes
        self.kept = kept  # measures whose rolls stay in the state, as a duel needs
        self.cut = 0.0  # the most probability that any one step left out
        self.work = 0
        self._still = _Still(kept, notes)

    @cached_property
    def boxes(self) -> "Boxes":
        from gambeson.solve.boxes import Boxes

        return Boxes(self)

    def recorded(self, found: Outcomes) -> Chances:
        if found.remarks:
            self.notes.add_remarks(found.remarks)
        if found.omitted > self.cut:
            self.cut = found.omitted
        return found.chances

    def plan(self, attacker: Any, target: Any, typed: Typed | None = None) -> Any:
        plan = self.game.plan(attacker, target, self.rules, self.notes)
        return self._pin(plan, typed) if typed and isinstance(plan, Volley) else plan

    def effects(self, plan: Any, wanted: Wanted = NOTHING, typed: Typed | None = None) -> Chances:
        return self.recorded(pinned_outcomes(self.game.roll, (plan,), wanted, typed))

    def step(self, step: Callable[..., Any], *args: Any, typed: Typed | None = None) -> Chances:
        """A step on a whole target, which no other question will share."""
        if not typed:
            try:
                return ((step(*args, self._still), 1.0),)
            except _Rolled:
                pass
        dice = Pinned(self.kept, typed) if typed else Enumerator(self.kept)
        return self.recorded(dice.walk(step, args))

    def landings(self, attacker: Any, target: Any, effects: Chances) -> list[tuple[Pair, float]]:
        land, fire, notes = self.game.land, self.game.fire, self.notes
        self.work += len(effects)
        return [((fire(attacker, effect, notes), land(target, effect, notes)), p) for effect, p in effects]

    def volley_landings(
        self, attacker: Any, target: Any, volley: Volley, typed: Typed | None = None
    ) -> list[tuple[Pair, float]]:
        attacker = self.game.fire(attacker, UNROLLED, self.notes)
        found = [
            ((attacker, after), chance * p)
            for boxes, chance in self.boxes.after(volley, target.boxes)
            for after, p in self.step(self.game.after_volley, target._replace(boxes=boxes), typed=typed)
        ]
        self.work += 3 * len(found)
        return found

    def attack(self, attacker: Any, target: Any) -> list[tuple[Pair, float]]:
        plan = self.plan(attacker, target)
        if isinstance(plan, Volley):
            return self.volley_landings(attacker, target, plan)
        return self.landings(attacker, target, self.effects(plan))

    def end_turn(self, attacker: Any, target: Any) -> list[tuple[Pair, float]]:
        attacker = self.game.recover(attacker)
        if self.game.end_turn is None:
            return [((attacker, target), 1.0)]
        return [((attacker, after), p) for after, p in self.step(self.game.end_turn, target)]

    def _pin(self, volley: Volley, typed: Typed) -> Volley:
        """Play out a volley's typed dice, leaving the blows that they dealt and the dice still to roll."""
        typed.split_rerolls(REROLL)
        shots: list[Shot] = []
        places: dict[str, int] = {}
        for name, plan, count in volley.shots:
            pending = [plan] * count
            while pending:
                item = pending.pop()
                if not isinstance(item, Blow):
                    dice = Pinned(NOTHING, typed, name, places)
                    chances = self.recorded(dice.walk(self.game.roll, (item,)))
                    if len(chances) == 1:
                        places = dice.places()
                        pending += chances[0][0][::-1]
                        continue
                if shots and shots[-1][:2] == (name, item):
                    shots[-1] = Shot(name, item, shots[-1].count + 1)
                else:
                    shots.append(Shot(name, item, 1))
        return Volley(tuple(shots))
