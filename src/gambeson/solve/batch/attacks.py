"""One attack in each of many runs."""

from functools import cache, partial
from typing import Any

import numpy as np

from gambeson.dice.enumerator import TooMany
from gambeson.model.fighter import Fighter
from gambeson.model.volley import UNROLLED, Blow, Volley
from gambeson.solve.batch.checks import Checks
from gambeson.solve.batch.reads import first_alike
from gambeson.solve.batch.states import Fighters, States, numbering
from gambeson.solve.batch.step import Step
from gambeson.solve.batch.tables import BITS, MASK, UNLISTED, Luck, Memo, Numbers, Rows, Transitions, forked
from gambeson.solve.markov import Lookup

Items = tuple[Any, ...]  # what is left of one die: blows, and dice still to roll


def _same(numbers: Numbers) -> Numbers:
    return numbers


class Attacks:
    def __init__(self, states: States) -> None:
        self.states, self.rules = states, states.rules
        game, notes = states.rules.game, states.rules.notes
        self.plans, self.effects, self.items = numbering(), numbering(), numbering()
        self.plan = Step(
            states,
            states.attackers,
            lambda attacker, target, _: game.plan(attacker, target, self.rules.rules, notes),
            self._plan_number,
            watched=states.split,
        )
        reads = game.shortcuts.volleys
        self.fires_like = (
            first_alike(states.attackers, lambda a: reads.attacker(a, notes)) if reads else _same
        )
        self.defends_like = first_alike(states.targets, reads.target) if reads else _same
        self.settles = Lookup(lambda plan: not reads or reads.settles(self.plans.states[plan]))
        self.roll = Transitions(self._effects, self._effect)
        self.land = Step(
            states,
            self.effects,
            lambda effect, target, _: Fighter(None, game.land(target, effect, notes)),
            states.key,
        )
        self.fire = Memo(self._fired)

        self.dice = Rows()  # for each plan that is a volley
        self.dice.add([])
        self.is_volley = Lookup(lambda plan: isinstance(self.plans.states[plan], Volley))
        self.leading_blows = Lookup(lambda n: self.items.id(self._split(n)[0] or None))
        self.unrolled = Lookup(lambda n: self.items.id(self._split(n)[1] or None))
        self.roll_next = Transitions(self._rolled_on, self._rolled_once)
        self.land_blow = cache(
            lambda boxes, blow: states.boxes.id(game.land(states.boxes.states[boxes], blow, notes))
        )
        self.land_blows = Memo(self._landed)
        self.after_volley: Step | Checks = (
            Checks(states, game.shortcuts.check)
            if game.shortcuts.check
            else Step(
                states,
                states.attackers,
                lambda _, target, dice: Fighter(None, game.after_volley(target, dice)),
                states.key,
                watched=True,
                most=0,
            )
        )
        fired = cache(lambda attacker: game.fire(attacker, UNROLLED, notes))
        self.fired = Lookup(lambda each: states.attackers.id(fired(states.attackers.states[each])))
        self.settle = Step(
            states, states.attackers, lambda a, t, _: Fighter(*game.settle(a, fired(a), t)), states.key, True
        )
        self.sunk = Step(
            states,
            states.attackers,
            lambda _, target, __: bool(game.down(target)) and game.shortcuts.stays_down(target),
            int,
            watched=True,
        )
        self.volleys = self.singles = False

    def __call__(self, pair: Fighters, luck: Luck, duel: bool) -> Fighters:
        """From the attackers and their targets, to the same afterwards. A `duel` ends with its first loss."""
        alike = Fighters(self.fires_like(pair.attackers), self.defends_like(pair.targets), pair.boxes)
        plans, volley = self.plan(alike), partial(self._volleys, duel=duel)
        if not (self.volleys and self.singles):
            return (volley if self.volleys else self._singles)(plans, pair, luck)
        after, volleys = np.array(pair), self.is_volley(plans) > 0
        for attack, some in ((volley, volleys), (self._singles, ~volleys)):
            after[:, some] = attack(plans[some], Fighters(*after[:, some]), luck[some])
        return Fighters(*after)

    def _plan_number(self, plan: Any) -> int:
        number = self.plans.id(plan)
        if number == len(self.dice):
            volley = isinstance(plan, Volley)
            self.volleys, self.singles = self.volleys or volley, self.singles or not volley
            shots = plan.shots if volley else ()
            self.dice.add([die for shot in shots for die in [self.items.id((shot.plan,))] * shot.count])
        return number

    def _singles(self, plans: Numbers, pair: Fighters, luck: Luck) -> Fighters:
        effects = self.roll(plans, luck)
        struck = self.states.after(self.land(pair._replace(attackers=effects)), pair)
        return Fighters(self.fire(pair.attackers << BITS | effects), struck.targets, struck.boxes)

    def _effects(self, plan: int) -> list[tuple[int, float]] | int:
        try:
            effects = self.rules.effects(self.plans.states[plan])
        except TooMany:
            return UNLISTED
        self.states.work += len(effects)
        # In order of damage, so that a lucky number is lucky in every fight that shares it.
        return [(self.effects.id(e), p) for e, p in sorted(effects, key=lambda each: each[0].damage or 0)]

    def _effect(self, plan: int) -> int:
        self.states.work += 2 * self.rules.game.shortcuts.blows(self.plans.states[plan])
        return self.effects.id(self.rules.game.roll(self.plans.states[plan], self.states.dice))

    def _fired(self, key: int) -> int:
        attackers, effect = self.states.attackers, self.effects.states[key & MASK]
        self.states.work += 1
        return attackers.id(self.rules.game.fire(attackers.states[key >> BITS], effect, self.rules.notes))

    def _volleys(self, plans: Numbers, pair: Fighters, luck: Luck, duel: bool) -> Fighters:
        after = np.array(pair)
        attackers, _, boxes = after
        for blows in self._blows(plans, luck):
            hit = blows.nonzero()[0]
            boxes[hit] = self.land_blows(blows[hit] << BITS | boxes[hit])
        # The last volley of a duel meets the most varied states, and nothing reads what else it leaves.
        going = self.sunk(Fighters(0 * attackers, *after[1:])) == 0 if duel else slice(None)
        struck = Fighters(*after[:, going])
        keys = self.fired(struck.attackers).astype(np.int64) << 2 * BITS
        if len(some := self.settles(plans[going]).nonzero()[0]):
            keys[some] = self.settle(Fighters(*(each[some] for each in struck)))
        settled = self.states.after(keys, struck)
        struck = settled._replace(attackers=0 * settled.attackers)
        checked = self.states.after(self.after_volley(struck, luck[going]), struck)
        after[:, going] = checked._replace(attackers=settled.attackers)
        return Fighters(*after)

    def _blows(self, plans: Numbers, luck: Luck) -> Numbers:
        """The blows in the order of their dice: a row for the first of every run, then the second, and so on."""
        dice = self.dice(plans)
        run, die = dice.nonzero()
        left, places, luck = dice[run, die], run * dice.shape[1] + die, forked(luck[run], die)
        self.states.dice.draws += len(left)
        found = [(places[:0], left[:0])]
        while len(left):
            # Blows are set aside as they come, or each sequence of a salvo's hits would be a state of its own.
            blows = self.leading_blows(rolled := self.roll_next(left, luck))
            left, hit = self.unrolled(rolled), blows.nonzero()[0]
            found.append((places[hit], blows[hit]))
            more = left.nonzero()[0]
            left, places, luck = left[more], places[more], forked(luck[more], 0)
        places, blows = map(np.concatenate, zip(*found, strict=True))
        order = places.argsort(kind="stable")
        counts = np.bincount(run := places[order] // dice.shape[1], minlength=len(plans))
        table = np.zeros((counts.max(initial=0), len(plans)), np.int64)
        table[np.arange(len(run)) - (counts.cumsum() - counts)[run], run] = blows[order]
        return table

    def _split(self, number: int) -> tuple[Items, Items]:
        """The blows before the first die that is still to roll, and the rest."""
        items = self.items.states[number] or ()
        place = next((n for n, item in enumerate(items) if not isinstance(item, Blow)), len(items))
        return items[:place], items[place:]

    def _rolled_on(self, number: int) -> list[tuple[int, float]] | int:
        die, *after = self.items.states[number]
        try:
            rolled = sorted(
                self.rules.effects(die),
                key=lambda each: sum(i.damage if isinstance(i, Blow) else 1 for i in each[0]),
            )
        except TooMany:
            return UNLISTED
        return [(self.items.id((*items, *after) or None), chance) for items, chance in rolled]

    def _rolled_once(self, number: int) -> int:
        die, *after = self.items.states[number]
        return self.items.id((*self.rules.game.roll(die, self.states.dice), *after) or None)

    def _landed(self, key: int) -> int:
        boxes = key & MASK
        for blow in self.items.states[key >> BITS]:
            boxes = self.land_blow(boxes, blow)
        return boxes
