"""A combatant as the rules see it."""

from typing import NamedTuple

from gambeson.model.aliases import AnyAttacker, AnyTarget


class Fighter(NamedTuple):
    """One combatant in both roles. `attacker` is None for something that cannot attack."""

    attacker: AnyAttacker
    target: AnyTarget
