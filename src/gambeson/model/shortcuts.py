"""All that a game supplies only for speed. No shortcut may change an answer, and a house rule drops them all."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias

from typing_extensions import TypeVar

from gambeson.dice.dice import Dice
from gambeson.dice.notes import NO_SKIPS, Notes, Skips
from gambeson.dice.rolls import Chances
from gambeson.model.aliases import AnyEffect, AnySwitches, AnyTarget
from gambeson.model.fighter import Fighter
from gambeson.model.volley import Blow, Volley

A = TypeVar("A", default=Any)
T = TypeVar("T", default=Any)
P = TypeVar("P", default=Any)

# Who reads an attack's results, besides the measures: later attacks on its target, and that target's own.
SERIES, DUEL = "a series", "a duel"
BOTH_WAYS = (SERIES, DUEL)

Core: TypeAlias = Any
Part: TypeAlias = Any


class Stage(NamedTuple):
    """A step that the rules call through `stage`, and that only some questions need."""

    read_by: Collection[str]  # measures, SERIES or DUEL
    stand_in: Callable[..., Any] = lambda *_: None  # called instead, with the same arguments, for all others


class Parts(NamedTuple):
    """A target as a core and some parts, such as hit locations, for a series of attacks by one attacker.

    Each part has one effect that strikes it, and there is one for a miss. An effect and its chance depend only
    on the attacker and that part. Landing it reads and changes only that part and the core. The end of a turn
    has no dice, and touches only the core.
    """

    blank: tuple[Part, ...]  # each part, unharmed
    split: Callable[[AnyTarget], tuple[Core, Sequence[Part]]]
    join: Callable[[Core, Sequence[Part]], AnyTarget]
    struck: Callable[[AnyEffect], int | None]  # the number of its part
    merge: Callable[[Core, int, Part], Part]  # one state of that part, for all that go down alike
    alike: Sequence[Sequence[int]] = ()  # groups of parts that can be swapped for one another


class Hull(NamedTuple):
    """A volley's target as its armour and a count of hull damage, for one attacker.

    A blow's hull damage and what it leaves of the armour depend on the armour alone; with only one state of
    armour, all of its damage counts. Nothing else reads the armour or changes the boxes. Only `after_volley`
    and the measures tell one row from another, and only one measure a row's boxes.
    The target goes down with its last box.
    """

    armour: Hashable  # its boxes, with an endless, whole hull
    armours: tuple[Hashable, ...]  # that and every other state of the armour; none if there are too many
    split: Callable[[Any], tuple[Hashable, int]]  # any boxes -> (their armour, hull damage)
    # (target, armour, the further damage at its last check, and now) -> the target with those boxes
    join: Callable[[AnyTarget, Any, int, int], AnyTarget]
    row_ends: tuple[int, ...]  # the further damage that finishes each row, rising
    measure: str  # the one that is the further damage
    merge: Callable[[Any], Hashable]  # one attacker, to stand for all that will fire alike
    # Tells the blows that cross off no box, but leave a mark for `settle`, which `join` keeps.
    # They may land in any order, and a die that re-rolls itself deals none.
    is_loss: Callable[[Blow], bool] | None = None

    @property
    def left(self) -> int:
        return self.row_ends[-1]


class Check(NamedTuple):
    """A fight's `after_volley` as rolls that do not depend on one another. It leaves the boxes as they are."""

    due: Callable[[AnyTarget], int]  # all that it reads of the boxes, or 0 if it would change nothing
    rolls: Callable[[AnyTarget, int], Sequence[tuple[object, ...]]]  # given that: each step and its arguments
    join: Callable[
        ..., AnyTarget
    ]  # their results, none of them None -> a target that fights like the checked one


class VolleyReads(NamedTuple):
    """Ships in a fight differ in many ways that make no difference to a volley."""

    attacker: Callable[[Any, Notes], Hashable]  # all of it that `plan` depends on, with any remarks on that
    target: Callable[[AnyTarget], Hashable]  # and all of the target
    settles: Callable[[Volley], bool]  # False if `settle` can change nothing after this volley


class MeanOf(Protocol):
    def __call__(self, step: Callable[..., Any], *args: object) -> float:
        """The mean of one measure, over the effects that `step(*args, dice)` gives."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Shortcuts(Generic[A, T, P]):
    stages: Mapping[Callable[..., Any], Stage] = field(default_factory=dict)
    # Quicker ways to measures that compare the target before and after.
    after: Mapping[str, Callable[[T, T, Dice], int]] = field(default_factory=dict)
    # For such a measure: all that it reads of the target afterwards, so that it is worked out once for each.
    after_reads: Mapping[str, Callable[[T], Hashable]] = field(default_factory=dict)
    # All that `after_volley` reads of a target, if it leaves the boxes as they are.
    check_reads: Callable[[T], Hashable] | None = None
    check: Check | None = None
    # For a sweep: (mean_of, switches, notes) -> a quicker way to the mean for an attacker and a target, or to None.
    means: Callable[[MeanOf, AnySwitches, Notes], Callable[[A, T], float | None]] | None = None
    # (plan, target, notes) -> the effects of an attack that no other follows, or None. One may stand for all
    # that have the same measures and leave the target alike down or standing.
    last_effects: Callable[[P, T, Notes], Chances | None] = lambda plan, target, notes: None
    # How many plain blows it costs to land one effect of a plan, so that a budget stays a span of time.
    blows: Callable[[P], int] = lambda plan: 1
    # (target, its own attacker if it fights back, its enemies) -> the target, without what none of them reads.
    trim: Callable[[T, A | None, Collection[A]], T] = lambda target, own, enemies: target
    # (fighter, its enemies) -> one that fights alike and has fewer states.
    simplify: Callable[[Fighter, Collection[A]], Fighter] = lambda fighter, enemies: fighter
    # Who reads an attack's results in a fight between these, besides BOTH_WAYS.
    readers: Callable[[Collection[Fighter]], tuple[str, ...]] = lambda fighters: ()
    # One target to stand for all that this attacker will bring down alike.
    merge: Callable[[T, A], T] = lambda target, attacker: target
    # The harm that the target can still take, if every attack is alike and harm simply adds up.
    capacity: Callable[[T, A], int | None] = lambda target, attacker: None
    # With that: how much of it an effect takes, or None for all. Without this, each effect is landed to see.
    harm: Callable[[AnyEffect], int | None] | None = None
    parts: Callable[[T, A], Parts | None] = lambda target, attacker: None
    # (target, attacker, whether more volleys follow) -> its boxes in a form that is quicker to work with.
    hull: Callable[[T, A, bool], Hull | None] = lambda target, attacker, series: None
    volleys: VolleyReads | None = None
    # True if a target that is down can never get up by the end-of-turn clocks, or by what follows a volley.
    stays_down: Callable[[T], bool] = lambda target: False
    _skips: dict[tuple[object, ...], Skips] = field(default_factory=lambda: {(): NO_SKIPS}, init=False)

    def skipping(self, readers: Collection[str]) -> Skips:
        """The stages that none of `readers` needs. Equal sets are one object, so that they share the caches."""
        unread = tuple([step for step, stage in self.stages.items() if {*stage.read_by}.isdisjoint(readers)])
        if unread not in self._skips:
            self._skips[unread] = Skips({step: self.stages[step].stand_in for step in unread})
        return self._skips[unread]


NO_SHORTCUTS: Shortcuts = Shortcuts()
