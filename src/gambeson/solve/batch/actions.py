"""One phase in each of many runs."""

from typing import NamedTuple

import numpy as np

from gambeson.solve.batch.lineups import ACTIONS, Lineups
from gambeson.solve.batch.states import Fighters
from gambeson.solve.batch.tables import Luck, Numbers, forked, share
from gambeson.solve.batch.turn_order import NOBODY
from gambeson.solve.fight_rules import DOWN, OUT, STANDING
from gambeson.solve.turns import may_attack


class _Action(NamedTuple):
    """One action in each of some runs."""

    starts: Numbers  # the place of each run's first fighter
    actors: Numbers
    places: Numbers
    targets: Numbers  # places
    luck: Luck


class BatchActions:
    """`phase` has a row of actors, one for each run, for each of those who share it."""

    def __init__(self, runs: Lineups, starts: Numbers, phase: Numbers) -> None:
        self.runs = runs
        found = [self._action(starts, actors) for actors in phase]
        self.actions = [action for action in found if len(action.places)]
        self.firing: list[_Action] = []
        bracketed = self.actions if runs.steps.brackets and not runs.lineup.order else ()
        self.ranked = [action.places[runs.ranked[action.actors]] for action in bracketed]

    def begin(self) -> None:
        for places in self.ranked:
            self.runs.change(self.runs.steps.begin, places)

    def open(self) -> None:
        runs = self.runs
        for action in self.actions if not runs.lineup.order and runs.openers.any() else ():
            opens = runs.openers[action.actors]
            runs.change(runs.steps.open, action.places[opens], forked(action.luck[opens], -4))

    def attack(self, made: int) -> bool:
        if not made:
            self.firing = [self._armed(action) for action in self.actions]
        if self.runs.lineup.order:  # nobody has initiative, so each attacks once
            self._attack(self.firing)
            return False
        self.firing = [self._still_firing(action, made) for action in self.firing if len(action.places)]
        self._attack(self.firing)
        return any(len(action.places) for action in self.firing)

    def end(self) -> None:
        for places in self.ranked:
            self.runs.change(self.runs.steps.end, places)

    def _still_firing(self, action: _Action, made: int) -> _Action:
        runs = self.runs
        allowed = np.where(
            runs.ranked[action.actors], runs.steps.attacks(runs.all.attackers[action.places]), 1
        )
        able = may_attack(made, allowed, runs.status[action.places], runs.status[action.targets])
        if made:
            action = action._replace(luck=forked(action.luck, -3))
        return _Action(*(each[able] for each in action))

    def _action(self, starts: Numbers, actors: Numbers) -> _Action:
        runs = self.runs
        order = runs.steps.game.order
        if not runs.lineup.order:
            starts, actors = starts[actors != NOBODY], actors[actors != NOBODY]
            if order and order.by_side and runs.size > 2:
                # The side sends one who can still act.
                numbers = starts // runs.size
                ready = (runs.rows(runs.status)[numbers] == STANDING) & (runs.rows(runs.acted)[numbers] == 0)
                ready &= ~runs.hostile[actors]
                if runs.lineup.present is not None and runs.turn == 1:
                    ready &= np.isin(
                        range(runs.size), [n for each in runs.lineup.present for n in each.actors]
                    )
                starts, actors = starts[ready.any(axis=1)], ready.argmax(axis=1)[ready.any(axis=1)]
        places = starts + actors
        if np.count_nonzero(down := runs.status[places]):
            starts, actors, places = (each[down == STANDING] for each in (starts, actors, places))
        luck = runs.turn_luck[places]
        if not runs.lineup.order:
            luck = forked(luck, ACTIONS + runs.acted[places])
            runs.acted[places] += 1
        return _Action(starts, actors, places, self._targets(starts, actors, luck), luck)

    def _targets(self, starts: Numbers, actors: Numbers, luck: Luck) -> Numbers:
        """A standing enemy; failing that, one who may get up. NOBODY if there is neither."""
        runs = self.runs
        # The upper half of this luck rolls the attack, so the lower half picks the target.
        draw = 0 if runs.lineup.focus else luck.astype(np.uint32) * 2.0**-32
        targets = starts + runs.enemies[actors, (draw * runs.enemy_count[actors]).astype(np.int64)]
        if len(again := runs.status[targets].nonzero()[0]):
            status, hostile = runs.rows(runs.status)[starts[again] // runs.size], runs.hostile[actors[again]]
            standing = hostile & (status == STANDING)
            choices = np.where(standing.any(axis=1)[:, None], standing, hostile & (status == DOWN))
            counted = choices.cumsum(axis=1, dtype=np.int16)
            nth = 0 if runs.lineup.focus else share(forked(luck[again], -2)) * counted[:, -1]
            picked = starts[again] + (counted > np.reshape(nth, (-1, 1))).argmax(axis=1)
            targets[again] = np.where(counted[:, -1], picked, NOBODY)
        return targets  # type: ignore[no-any-return]

    def _armed(self, action: _Action) -> _Action:
        runs = self.runs
        able = (action.targets != NOBODY) & (runs.all.attackers[action.places] != 0)
        return action if able.all() else _Action(*(each[able] for each in action))

    def _firing(self, actions: list[_Action]) -> list[Numbers]:
        """Each action's attackers. Those who are fired on at the same time keep back what must defend them."""
        runs = self.runs
        attackers = runs.all.attackers
        if len(actions) < 2 or not runs.steps.game.combat.holds_back:
            return [attackers[action.places] for action in actions]
        facing = np.zeros_like(attackers)
        for action in actions:
            facing[action.targets] = attackers[action.places]
        return [
            runs.steps.facing(runs.get(places), facing[places]) if len(places) else places
            for _, _, places, _, _ in actions
        ]

    def _attack(self, actions: list[_Action]) -> None:
        runs = self.runs
        (attackers, targets, boxes), steps = runs.all, runs.steps
        fired = []
        for (_, _, places, struck, luck), firing in zip(actions, self._firing(actions), strict=True):
            if len(places):
                runs.attacks_made += len(places)
                after, targets[struck], boxes[struck] = steps.attack(
                    Fighters(firing, targets[struck], boxes[struck]), luck, duel=runs.size == 2
                )
                fired.append((places, struck, after, (after != attackers[places]).nonzero()[0]))
        for places, _, after, changed in fired:
            if len(changed):
                runs.put(places[changed], steps.acted(runs.get(places[changed]), after[changed]))
        for _, struck, _, _ in fired:
            runs.status[struck] = status = steps.status(runs.get(struck))
            if steps.game.shared_state:
                runs.change(steps.harmed, struck[status != OUT])
