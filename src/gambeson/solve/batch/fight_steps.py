"""Everything that a fight does to its fighters, for arrays of them. Fights under one rule set can share it."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import TooMany
from gambeson.inputs.fighters import action_begins, action_ends, after_acting, after_harm
from gambeson.model.fighter import Fighter
from gambeson.model.order import unchanged
from gambeson.solve.batch.attacks import Attacks
from gambeson.solve.batch.reads import first_alike, is_watchable
from gambeson.solve.batch.states import Fighters, States, numbering
from gambeson.solve.batch.step import Step
from gambeson.solve.batch.tables import BITS, MASK, Luck, Memo, Numbers, unpacked
from gambeson.solve.fight_rules import FightRules
from gambeson.solve.markov import Lookup

Change = Callable[[Fighters, Luck | None], Fighters]


class FightSteps:
    def __init__(self, rules: FightRules, example: Fighter, seed: int) -> None:
        self.rules, self.game = rules, rules.game
        self.states = states = States(rules, example.target, seed)
        game, attackers = rules.game, states.attackers
        self.attack = Attacks(states)
        self.attacks = Lookup(lambda attacker: rules.attacks(attackers.states[attacker]))
        # Many games do nothing as an action begins or ends.
        order = game.order
        self.brackets = order is not None and (
            order.recover_at_action or {order.begin, order.end} != {unchanged}
        )
        self.begin = self._change(lambda fighter, dice: action_begins(game, fighter, dice))
        self.end = self._change(lambda fighter, dice: action_ends(game, fighter, dice))
        self.open = self._change(rules.opened)
        self._harmed = self._change(lambda fighter, _: after_harm(game, fighter))
        self._alike_unharmed = first_alike(attackers, self._unshared)
        self.after_turn = [
            self._change(lambda fighter, dice: rules.after_turn(fighter, False, dice)),
            self._change(lambda fighter, dice: rules.after_turn(fighter, True, dice)),
        ]
        self._status = Step(states, attackers, lambda _, target, __: rules.status(target), int, states.split)
        self.initiatives = numbering()
        self.initiative = Step(
            states,
            attackers,
            lambda a, t, dice: rules.initiative(Fighter(a, t), dice),
            self.initiatives.id,
            watched=True,
            most=5000,
            both=True,
        )
        self._shots = numbering()  # pairs of attackers: one before its attack and after, or two enemies
        self._shot = Memo(lambda key: self._shots.id((key >> BITS, key & MASK)))
        self._acted = Step(states, self._shots, self._after_acting, states.key)
        self._facing = Step(states, self._shots, self._held_back, attackers.id)
        self.harmless = Memo(self._harmless)

    def _change(self, change: Callable[[Fighter, Dice], Fighter]) -> Change:
        states = self.states
        step = Step(
            states, states.attackers, lambda a, t, dice: change(Fighter(a, t), dice), states.key, states.split
        )
        return lambda fighters, luck: states.after(step(fighters, luck), fighters)

    def _unshared(self, attacker: Any) -> Hashable:
        """All of it but what `after_harm` overwrites."""
        if not is_watchable(attacker):
            return attacker  # type: ignore[no-any-return]
        shared, fields = dict(self.game.shared_state), zip(attacker._fields, attacker, strict=True)
        return tuple([value is None if name in shared else value for name, value in fields])

    def harmed(self, fighters: Fighters, luck: Luck | None) -> Fighters:
        return self._harmed(fighters._replace(attackers=self._alike_unharmed(fighters.attackers)), luck)

    def status(self, fighters: Fighters) -> Numbers:
        return self._status(fighters._replace(attackers=np.zeros_like(fighters.targets)))

    def _after_acting(self, shot: tuple[int, int], target: Any, _: Dice) -> Fighter:
        before, after = (self.states.attackers.states[each] for each in shot)
        return after_harm(self.game, after_acting(self.game, Fighter(before, target), after))

    def acted(self, fighters: Fighters, attackers: Numbers) -> Fighters:
        """The fighters, once their attacks have left them as `attackers`."""
        shots = self._shot(fighters.attackers << BITS | attackers)
        return self.states.after(self._acted(fighters._replace(attackers=shots)), fighters)

    def _held_back(self, pair: tuple[int, int], target: Any, _: Dice) -> Any:
        own, enemy = (self.states.attackers.states[each] for each in pair)
        return self.rules.facing(Fighter(own, target), enemy)

    def facing(self, fighters: Fighters, enemies: Numbers) -> Numbers:
        """The attackers with which the fighters fire while `enemies` fire at them."""
        return self._facing(fighters._replace(attackers=self._shot(fighters.attackers << BITS | enemies)))

    def _harmless(self, key: int) -> int:
        """Whether an attack is sure to change nothing."""
        attacker, target, boxes = unpacked(key)
        pair = self.states.attackers.states[attacker], self.states.target(target, boxes)
        try:
            return not attacker or all(after == pair for after, _ in self.rules.attack(*pair))
        except TooMany:
            return False

    def at_rest(self, key: int, ranked: bool) -> bool:
        """Whether a turn in which nobody attacks is sure to leave a fighter as it is."""
        attacker, target, boxes = unpacked(key)
        fighter = Fighter(self.states.attackers.states[attacker], self.states.target(target, boxes))
        changes = (action_begins, action_ends) if ranked else ()
        try:
            rested = [after for after, _ in self.rules.step(self.rules.after_turn, fighter, ranked)]
        except TooMany:
            return False
        return all(
            each == fighter for each in rested + [c(self.game, fighter, self.rules.notes) for c in changes]
        )
