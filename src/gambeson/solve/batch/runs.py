"""Many runs of one fight, played side by side, a phase at a time."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gambeson.solve.batch.fight_steps import Change, FightSteps
from gambeson.solve.batch.states import Fighters
from gambeson.solve.batch.tables import Luck, Numbers, forked, luck_of, packed, share, unpacked
from gambeson.solve.batch.turn_order import NOBODY, TurnOrders
from gambeson.solve.fight_rules import DOWN, OUT, STANDING, Lineup

N = TypeVar("N", bound=np.generic)

_INITIATIVE, _ORDER, _CLOCKS, _ACTIONS = range(4)  # what a fighter's luck in one turn is used for
_IDLE = 8  # turns without a change, after which a run is checked for a stalemate


class _Action(NamedTuple):
    """One action in each of some runs. A place is `run * fighters + fighter`."""

    starts: Numbers  # the place of each run's first fighter
    actors: Numbers
    places: Numbers
    targets: Numbers  # places
    luck: Luck


class Runs:
    def __init__(self, steps: FightSteps, lineup: Lineup, seed: int, runs: range) -> None:
        self.steps, self.lineup, self.size = steps, lineup, len(lineup.fighters)
        self.orders = TurnOrders(steps, lineup)
        first = Fighters(*unpacked(np.array([steps.states.key(each) for each in lineup.fighters])))
        self.all = Fighters(*(np.tile(column, len(runs)) for column in first))
        self.status = np.tile(steps.status(first), len(runs)).astype(np.int8)
        self.luck = np.stack([luck_of(seed, name, runs) for name in lineup.names], axis=1).reshape(-1)
        self.lengths = np.zeros(len(runs), np.int64)
        self.sides, self.ranked = np.array(lineup.sides), np.array(lineup.ranked)
        self.openers = np.array(steps.rules.openers(lineup))
        self.hostile = self.sides[:, None] != self.sides
        self.enemy_count = self.hostile.sum(axis=1)
        self.enemies = (~self.hostile).argsort(axis=1, kind="stable")
        self.attacks_made = 0
        self.seen: list[set[int]] = (
            [set() for _ in lineup.fighters] if self.size == 2 and not runs.start else []
        )
        self.stuck = cache(self._stuck)

    def play(self, tick: Callable[[float], None]) -> None:
        """`tick` is told the share that is done."""
        lineup, order = self.lineup, self.steps.game.order
        live, idle = np.arange(len(self.lengths)), np.zeros(len(self.lengths), np.int64)
        fixed = lineup.order or lineup.settled
        orders = np.full(len(live), self.orders.number(fixed or ()))
        for turn in range(1, lineup.turns + 1):
            self.lengths[live], self.turn_luck = turn, forked(self.luck, turn)
            self.acted = np.zeros(len(self.status), np.int64)
            before = self._keys(live)
            for seen, keys in zip(self.seen, before.T, strict=False):
                seen.update(keys.tolist())
            resumed = turn == 1 and lineup.present is not None
            if (
                not (fixed or resumed)
                and order
                and (order.each_turn or turn == 1 + (lineup.present is not None))
            ):
                orders[live] = self._roll_order(live)
            now = np.full(len(live), self.orders.number(lineup.present or ())) if resumed else orders[live]
            for number, phase in enumerate(self.orders.actors(now)):
                self._phase(live * self.size, phase, begun=resumed and not number)
            if turn < lineup.turns:
                self._end_turn(live[self.undecided(live)])
            going = self.undecided(live)
            idle[live] = (idle[live] + 1) * (self._keys(live) == before).all(axis=1)
            live = live[going]
            if len(stuck := [run for run in live[idle[live] == _IDLE].tolist() if self._stalemate(run)]):
                self.lengths[stuck] = lineup.turns
                live = np.setdiff1d(live, stuck, assume_unique=True)
            tick(max(turn / lineup.turns, 1 - len(live) / len(idle)))
            if not len(live):
                return

    def rows(self, column: NDArray[N]) -> NDArray[N]:
        """By run and fighter."""
        return column.reshape(-1, self.size)

    def undecided(self, runs: Numbers) -> Numbers:
        left = self.rows(self.status)[runs] != OUT
        return (left & self.hostile[left.argmax(axis=1)]).any(axis=1)  # type: ignore[no-any-return]

    def _keys(self, runs: Numbers) -> Numbers:
        return packed(*(self.rows(column)[runs] for column in self.all))

    def _stalemate(self, run: int) -> bool:
        return self.stuck(self._keys(np.array(run)).tobytes())

    def _stuck(self, row: bytes) -> bool:
        """Whether nothing that anyone can roll will change anything."""
        now = Fighters(*unpacked(keys := np.frombuffer(row, np.int64)))
        status = self.steps.status(now)
        mine, theirs = (self.hostile & (status == STANDING)[:, None] & (status != OUT)).nonzero()
        resting = [
            (key, ranked)
            for key, ranked, s in zip(keys.tolist(), self.lineup.ranked, status, strict=True)
            if s != OUT
        ]
        return all(self.steps.at_rest(*each) for each in resting) and bool(
            self.steps.harmless(packed(now.attackers[mine], now.targets[theirs], now.boxes[theirs])).all()
        )

    def _get(self, places: Numbers) -> Fighters:
        attackers, targets, boxes = self.all
        return Fighters(attackers[places], targets[places], boxes[places])

    def _put(self, places: Numbers, fighters: Fighters) -> None:
        attackers, targets, boxes = self.all
        attackers[places], targets[places], boxes[places] = fighters
        self.status[places] = self.steps.status(fighters)

    def _change(self, change: Change, places: Numbers, luck: Luck | None = None) -> None:
        if len(places):
            self._put(places, change(self._get(places), luck))

    def _places(self, runs: Numbers) -> Numbers:
        return (runs[:, None] * self.size + np.arange(self.size)).reshape(-1)

    def _roll_order(self, runs: Numbers) -> Numbers:
        luck = self.turn_luck[places := self._places(runs)]
        initiatives = self.steps.initiative(self._get(places), forked(luck, _INITIATIVE))
        return self.orders.rolled(self.rows(initiatives), forked(luck[:: self.size], _ORDER))

    def _end_turn(self, runs: Numbers) -> None:
        places = self._places(runs)
        places = places[self.status[places] != OUT]
        for ranked, change in enumerate(self.steps.after_turn):
            some = places[self.ranked[places % self.size] == ranked]
            self._change(change, some, forked(self.turn_luck[some], _CLOCKS))

    def _phase(self, starts: Numbers, phase: Numbers, begun: bool) -> None:
        """Those who share a phase trade shot for shot: no hit tells until all have fired."""
        found = [self._action(starts, actors) for actors in phase]
        actions = [action for action in found if len(action.places)]
        if self.lineup.order:
            self._attack([self._armed(action) for action in actions])
            return
        ranked = [action.places[self.ranked[action.actors]] for action in actions if self.steps.brackets]
        for places in () if begun else ranked:
            self._change(self.steps.begin, places)
        for action in actions if self.openers.any() else ():
            opens = self.openers[action.actors]
            self._change(self.steps.open, action.places[opens], forked(action.luck[opens], -4))
        firing, made = [self._armed(action) for action in actions], 0
        while firing := [self._still_firing(action, made) for action in firing if len(action.places)]:
            self._attack(firing)
            made += 1
        for places in ranked:
            self._change(self.steps.end, places)

    def _action(self, starts: Numbers, actors: Numbers) -> _Action:
        order = self.steps.game.order
        if not self.lineup.order:
            starts, actors = starts[actors != NOBODY], actors[actors != NOBODY]
            if order and order.by_side and self.size > 2:
                # The side sends one who can still act.
                runs = starts // self.size
                ready = (self.rows(self.status)[runs] == STANDING) & (self.rows(self.acted)[runs] == 0)
                ready &= ~self.hostile[actors]
                if self.lineup.present is not None and self.lengths[runs[:1]].tolist() == [1]:
                    ready &= np.isin(
                        range(self.size), [n for each in self.lineup.present for n in each.actors]
                    )
                starts, actors = starts[ready.any(axis=1)], ready.argmax(axis=1)[ready.any(axis=1)]
        places = starts + actors
        if np.count_nonzero(down := self.status[places]):
            starts, actors, places = (each[down == STANDING] for each in (starts, actors, places))
        luck = self.turn_luck[places]
        if not self.lineup.order:
            luck = forked(luck, _ACTIONS + self.acted[places])
            self.acted[places] += 1
        return _Action(starts, actors, places, self._targets(starts, actors, luck), luck)

    def _targets(self, starts: Numbers, actors: Numbers, luck: Luck) -> Numbers:
        """A standing enemy; failing that, one who may get up. NOBODY if there is neither."""
        # The upper half of this luck rolls the attack, so the lower half picks the target.
        draw = 0 if self.lineup.focus else luck.astype(np.uint32) * 2.0**-32
        targets = starts + self.enemies[actors, (draw * self.enemy_count[actors]).astype(np.int64)]
        if len(again := self.status[targets].nonzero()[0]):
            status, hostile = self.rows(self.status)[starts[again] // self.size], self.hostile[actors[again]]
            standing = hostile & (status == STANDING)
            choices = np.where(standing.any(axis=1)[:, None], standing, hostile & (status == DOWN))
            counted = choices.cumsum(axis=1, dtype=np.int16)
            nth = 0 if self.lineup.focus else share(forked(luck[again], -2)) * counted[:, -1]
            picked = starts[again] + (counted > np.reshape(nth, (-1, 1))).argmax(axis=1)
            targets[again] = np.where(counted[:, -1], picked, NOBODY)
        return targets  # type: ignore[no-any-return]

    def _armed(self, action: _Action) -> _Action:
        able = (action.targets != NOBODY) & (self.all.attackers[action.places] != 0)
        return action if able.all() else _Action(*(each[able] for each in action))

    def _still_firing(self, action: _Action, made: int) -> _Action:
        """All the attacks of one action go at one target, until it falls."""
        allowed = np.where(
            self.ranked[action.actors], self.steps.attacks(self.all.attackers[action.places]), 1
        )
        able = (allowed > made) & (self.status[action.places] == STANDING)
        if made:
            able &= self.status[action.targets] == STANDING
            action = action._replace(luck=forked(action.luck, -3))
        return _Action(*(each[able] for each in action))

    def _firing(self, actions: list[_Action]) -> list[Numbers]:
        """Each action's attackers. Those who are fired on at the same time keep back what must defend them."""
        attackers = self.all.attackers
        if len(actions) < 2 or not self.steps.game.combat.holds_back:
            return [attackers[action.places] for action in actions]
        facing = np.zeros_like(attackers)
        for action in actions:
            facing[action.targets] = attackers[action.places]
        return [
            self.steps.facing(self._get(places), facing[places]) if len(places) else places
            for _, _, places, _, _ in actions
        ]

    def _attack(self, actions: list[_Action]) -> None:
        (attackers, targets, boxes), steps = self.all, self.steps
        fired = []
        for (_, _, places, struck, luck), firing in zip(actions, self._firing(actions), strict=True):
            if len(places):
                self.attacks_made += len(places)
                after, targets[struck], boxes[struck] = steps.attack(
                    Fighters(firing, targets[struck], boxes[struck]), luck, duel=self.size == 2
                )
                fired.append((places, struck, after, (after != attackers[places]).nonzero()[0]))
        for places, _, after, changed in fired:
            if len(changed):
                self._put(places[changed], steps.acted(self._get(places[changed]), after[changed]))
        for _, struck, _, _ in fired:
            self.status[struck] = status = steps.status(self._get(struck))
            if steps.game.shared_state:
                self._change(steps.harmed, struck[status != OUT])
