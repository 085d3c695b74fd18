"""The attacks after the first, by whichever solver suits the target."""

from gambeson.dice.enumerator import TooMany
from gambeson.dice.typed import Typed
from gambeson.solve.chain import Chain
from gambeson.solve.convolution import Convolution
from gambeson.solve.exact import Exact
from gambeson.solve.fallback import MOST_RUNS, solved
from gambeson.solve.hull import HullChain
from gambeson.solve.kinds import kind_of
from gambeson.solve.landings import Landings, Pair
from gambeson.solve.simulate import Timing


def follow(
    exact: Exact, start: Pair, landed: Landings, timing: Timing, pinned: bool
) -> tuple[list[float], list[Pair]]:
    """The chance that the target is down by the second attack, the third and so on.

    If the budget runs out first, also gives states from which a simulation can go on.
    """
    attacker, target = start
    shortcuts, later = exact.game.shortcuts, range(1, timing.attacks)
    if capacity := shortcuts.capacity(target, attacker):
        sums = Convolution(exact, start, capacity, landed, pinned)
        return [sums.advance() for _ in later], []
    if parts := shortcuts.parts(target, attacker):
        from gambeson.solve.parts import PartsChain

        chain: Chain | PartsChain = PartsChain(exact, parts, landed, timing.per_turn)
    else:
        chain = Chain(exact, landed, timing.per_turn)
    curve = []
    try:
        for _ in later:
            curve.append(chain.advance())
    except TooMany:
        return curve, chain.standing(MOST_RUNS, timing.seed)
    return curve, []


def expected_attacks(exact: Exact, start: Pair, plan: object, typed: Typed | None = None) -> float | None:
    """The mean number that it takes, at one a turn, when `plan` is the first. None if it may never happen."""

    def by_states() -> float | None:
        return Chain(exact, kind_of(plan).landings(exact, plan, *start, typed)).expected_attacks()

    attacker, target = start
    hull = None if typed else exact.game.shortcuts.hull(target, attacker, True)
    return solved(HullChain(exact, hull, start).expected_attacks, by_states) if hull else by_states()
