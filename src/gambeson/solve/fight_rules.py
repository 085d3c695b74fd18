"""What happens to one fighter between attacks. Exact duels and simulated fights share it."""

from collections.abc import Callable, Collection, Sequence
from math import prod
from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.enumerator import Enumerator, TooMany
from gambeson.dice.notes import Notes
from gambeson.dice.rolls import Chances
from gambeson.dice.sampler import Sampler
from gambeson.dice.typed import Typed
from gambeson.inputs.fighters import after_harm, enters, turn_ends
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.model.fighter import Fighter
from gambeson.model.order import Initiative, Phase, rollers
from gambeson.model.shortcuts import BOTH_WAYS
from gambeson.solve.exact import Exact
from gambeson.solve.kinds import landings_of
from gambeson.solve.landings import Landings

STANDING, DOWN, OUT = range(3)  # one who is only DOWN may get up unaided
WAKES_WITHIN = 20  # turns

Turn = tuple[Phase, ...]


class Lineup(NamedTuple):
    """A fight as it stands."""

    fighters: Sequence[Fighter]
    sides: Sequence[int]
    names: Sequence[str]  # one name has the same luck in every fight that is played from one seed
    order: Turn | None  # every turn's; None to roll for it
    ranked: Sequence[bool]  # who has initiative
    side_count: int = 2  # with those that have nobody left
    turns: int = 100
    focus: bool = False  # attack the first enemy standing, not one at random
    # In a fight that is under way: the rest of the present turn, whose first phase has begun.
    present: Turn | None = None
    settled: Turn | None = None  # and the later turns, if the order is not rolled again


class Outcome(NamedTuple):
    """How a fight ends, as chances."""

    wins: list[float]  # by side
    unfinished: float
    lengths: dict[int, float]
    fallen: list[float]  # by fighter
    loses_someone: list[float]  # by side: that it loses someone
    runs: int | None = None  # None if exact

    @property
    def draw(self) -> float:
        return round(max(0.0, 1 - sum(self.wins)), 12)


def _with_enemies(lineup: Lineup) -> list[tuple[Fighter, list[Any]]]:
    """Each fighter, and the attacker of each of its enemies."""
    pairs = list(zip(lineup.fighters, lineup.sides, strict=True))
    enemies = {
        side: [f.attacker for f, its in pairs if its != side and f.attacker is not None]
        for side in {*lineup.sides}
    }
    return [(fighter, enemies[side]) for fighter, side in pairs]


def has_boxes(target: object) -> bool:
    """Whether it has the shape of a volley's target."""
    return "boxes" in getattr(target, "_fields", ()) and target.boxes is not None  # type: ignore[attr-defined]


class _Narrow(Enumerator):
    """Gives up at once on a step whose rolls multiply past a limit."""

    def __init__(self, notes: Notes, most: int) -> None:
        super().__init__(notes.skips)
        self.most = most
        self.widths: list[int] = []

    def branch(self, chances: Chances) -> Any:
        self.widths[len(self.path) :] = [len(chances)]
        if prod(self.widths) > self.most:
            raise TooMany
        return super().branch(chances)


class FightRules(Exact):
    def __init__(self, rule_set: RuleSet, notes: Notes, readers: tuple[str, ...] = ()) -> None:
        super().__init__(rule_set, notes, (*BOTH_WAYS, *readers))
        self._wakes: dict[Any, bool] = {}

    def attack(self, attacker: AnyAttacker, target: AnyTarget) -> Landings:
        return landings_of(self, attacker, target)

    def step(
        self, step: Callable[..., Any], *args: Any, typed: Typed | None = None, most: int = 200
    ) -> Chances:
        """Raises TooMany past `most` results: each would be a state of its own, against each of the enemy's."""
        return self.recorded(_Narrow(self.notes, most).walk(step, args))

    def lineup(
        self,
        fighters: Sequence[Fighter],
        sides: Sequence[int],
        names: Sequence[str],
        usual: Turn,
        entered: Collection[int] = (),
    ) -> Lineup:
        """A fight in the game's order of play, or in the `usual` one if nobody has figures for it."""
        dice = Sampler(0, self.skips)
        ranked = [
            self.initiative(fighters[each], dice) is not None for each in rollers(self.game.order, sides)
        ]
        ready = [
            enters(self.game, fighter, self.notes) if ranked[each] and each not in entered else fighter
            for each, fighter in enumerate(fighters)
        ]
        return Lineup(ready, sides, names, None if any(ranked) else usual, ranked)

    def trimmed(self, lineup: Lineup) -> Lineup:
        """Without the parts of each fighter that nothing in this fight reads."""
        shortcuts, fighters = self.game.shortcuts, []
        for fighter, enemies in _with_enemies(lineup):
            own, target = shortcuts.simplify(fighter, enemies)
            fighters.append(Fighter(own, shortcuts.trim(target, own, enemies)))
        return lineup._replace(fighters=fighters)

    def initiative(self, fighter: Fighter, dice: Dice) -> Initiative | None:
        return self.game.order.roll(fighter, self.rules, dice) if self.game.order else None

    def attacks(self, attacker: Any) -> int:
        """In one action of a fighter who has initiative."""
        return 0 if attacker is None else self.game.combat.attacks(attacker, self.rules)

    def openers(self, lineup: Lineup) -> list[bool]:
        """Who may have something to do before each action's attacks."""
        opening = self.game.combat.opening
        return [
            bool(opening and ranked and opening.needed(fighter.attacker, enemies, self.rules))
            for (fighter, enemies), ranked in zip(_with_enemies(lineup), lineup.ranked, strict=True)
        ]

    def opened(self, fighter: Fighter, dice: Dice) -> Fighter:
        opening = self.game.combat.opening
        if opening is None or self.game.down(fighter.target):
            return fighter
        return after_harm(self.game, opening.run(fighter, dice))

    def facing(self, fighter: Fighter, enemy: Any) -> Any:
        """The attacker with which a fighter fires while `enemy` fires at it."""
        holds_back = self.game.combat.holds_back
        return holds_back(fighter, enemy) if holds_back and enemy is not None else fighter.attacker

    def after_turn(self, fighter: Fighter, ranked: bool, dice: Dice) -> Fighter:
        attacker, target = turn_ends(self.game, fighter, ranked)
        if self.game.end_turn:
            target = self.game.end_turn(target, dice)
        return after_harm(self.game, Fighter(attacker, target))

    def status(self, target: Any) -> int:
        if not self.game.down(target):
            return STANDING
        if (
            not self.game.end_turn
            or self.game.combat.beaten(target)
            or self.game.shortcuts.stays_down(target)
        ):
            return OUT
        if target not in self._wakes:
            self._wakes[target] = self._may_wake(self.game.end_turn, target)
        return DOWN if self._wakes[target] else OUT

    def _may_wake(self, end_turn: Callable[..., Any], target: Any) -> bool:
        seen, latest = {target}, {target}
        for _ in range(WAKES_WITHIN):
            # What the clocks of someone who is out would warn of is no part of the answer.
            walks = (Enumerator(self.skips).walk(end_turn, (each,)) for each in latest)
            latest = {after for walk in walks for after, _ in walk.chances} - seen
            if not latest or not all(map(self.game.down, latest)):
                break
            seen |= latest
        return not all(map(self.game.down, latest))
