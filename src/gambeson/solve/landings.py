"""How attacks leave an attacker and a target."""

from gambeson.model.aliases import AnyAttacker, AnyEffect, AnyTarget

Fired = list[tuple[AnyAttacker, AnyEffect, float]]  # each effect, after the attacker that it leaves
Pair = tuple[AnyAttacker, AnyTarget]
Landings = list[tuple[Pair, float]]  # each pair with its chance
