"""What an attack sends at its target."""

from dataclasses import dataclass

from gambeson.caches import cached
from gambeson.games.sr2.ammo import Ammo
from gambeson.games.sr2.codes import Code


@dataclass(eq=False, slots=True)
class Load:
    """All that decides what a hit does. Attackers who differ only in their aim share one."""

    code: Code
    ammo: Ammo
    strength: int | None = None  # only where it matters: in melee, and for ranges that go by it
    gun: str | None = None
    range: int | None = None
    choke: int | None = None
    in_front: int = 0
    called: str = "no"
    wall_behind: int | None = None
    blast_distance: int = 0

    def at(self, metres: int) -> "Load":
        """The same blast at another distance."""
        same = (
            self.code,
            self.ammo,
            self.strength,
            self.gun,
            self.range,
            self.choke,
            self.in_front,
            self.called,
        )
        return shared_load(*same, self.wall_behind, metres)


shared_load = cached(4096)(Load)
