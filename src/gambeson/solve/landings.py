"""How attacks leave an attacker and a target."""

from gambeson.model.aliases import AnyAttacker, AnyTarget

Pair = tuple[AnyAttacker, AnyTarget]
Landings = list[tuple[Pair, float]]  # each pair with its chance
