"""A combatant as the rules see it."""

from typing import Any, NamedTuple


class Fighter(NamedTuple):
    """One combatant in both roles. `attacker` is None for something that cannot attack."""

    attacker: Any
    target: Any
