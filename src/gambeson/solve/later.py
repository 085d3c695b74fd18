"""The attacks after the first, by whichever solver suits the target."""

from contextlib import suppress

from gambeson.caches import collector_paused
from gambeson.dice.enumerator import TooMany
from gambeson.dice.typed import Typed
from gambeson.solve.chain import Chain
from gambeson.solve.convolution import Convolution
from gambeson.solve.exact import Exact
from gambeson.solve.fallback import MOST_RUNS
from gambeson.solve.hull.chain import HullChain, Unsettled
from gambeson.solve.hull.wide import WideChain
from gambeson.solve.kinds import kind_of
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.parts import PartsChain
from gambeson.solve.simulate import Timing

_RARE = 0.01  # a smaller chance that the target never drops, as after a misfire, is left out of the mean


@collector_paused()
def follow(
    exact: Exact, start: Pair, landed: Landings, timing: Timing, pinned: bool
) -> tuple[list[float], list[Pair]]:
    """The chance that the target is down by the second attack, the third and so on.

    If the budget runs out first, also gives states from which a simulation can go on.
    """
    attacker, target = start
    shortcuts, later = exact.game.shortcuts, range(1, timing.attacks)
    chain: Chain | WideChain
    if hull := shortcuts.hull(target, attacker, True):
        with suppress(TooMany):
            if not pinned:
                return HullChain(exact, hull, start, timing.per_turn).down_by(timing.attacks)[1:], []
        chain = WideChain(exact, hull, start, landed, timing.per_turn)
    else:
        chain = _chain(exact, start, landed, timing.per_turn)
    curve = []
    try:
        for _ in later:
            curve.append(chain.advance())
    except TooMany:
        return curve, chain.standing(MOST_RUNS, timing.seed)
    return curve, []


@collector_paused()
def expected_attacks(exact: Exact, start: Pair, plan: object, typed: Typed | None = None) -> float | None:
    """The mean number that it takes, at one a turn, when `plan` is the first. None if it may never happen."""
    attacker, target = start
    shortcuts = exact.game.shortcuts
    if hull := shortcuts.hull(target, attacker, True):
        with suppress(Unsettled):
            with suppress(TooMany):
                if not typed:
                    return HullChain(exact, hull, start).expected_attacks()
            first = kind_of(plan).landings(exact, plan, *start, typed) if typed else []
            return WideChain(exact, hull, start, first).expected_attacks()
    if capacity := shortcuts.capacity(target, attacker):
        return Convolution(exact, start, capacity, plan, typed).expected_attacks()
    chain = _chain(exact, start, kind_of(plan).landings(exact, plan, *start, typed), 1)
    return chain.expected_attacks(0.0 if hull else _RARE)  # a hull's own solvers leave nothing out


def _chain(exact: Exact, start: Pair, landed: Landings, per_turn: int) -> Chain:
    parts = exact.game.shortcuts.parts(start[1], start[0])
    return PartsChain(exact, parts, landed, per_turn) if parts else Chain(exact, landed, per_turn)
