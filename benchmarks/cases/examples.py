"""One attack in each of the example games, loaded as plugins."""

from pathlib import Path

from icepool import d

import gambeson
from benchmarks.case import Case
from tests.oracles import examples as oracle

for name in ("aces", "ranks", "chrome"):
    gambeson.load_plugin(Path(__file__).parents[2] / "examples" / "plugins" / f"{name}.py")


def attack(game, theirs, **fields):
    return Case(
        "attack",
        f"{game}: {', '.join(f'{name} {value}' for name, value in fields.items())}",
        lambda: [gambeson.odds(game, **fields).measures["damage"].mean],
        lambda: [float(theirs().mean())],
    )


CASES = [
    attack(
        "aces",
        lambda: oracle.aces(8, (8, 8), 4, 7).marginals[0],
        weapon="carbine",
        skill="d8",
        armour="mail",
        toughness=6,
    ),
    attack("aces", lambda: oracle.aces(12, (6, 4), 6, 5).marginals[0], weapon="knife", skill="d12", parry=6),
    attack(
        "ranks", lambda: oracle.ranks(20, 4, 4, 4, [1]), attacker_models=10, attacks=2, reroll_hits="ones"
    ),
    attack(
        "ranks",
        lambda: oracle.ranks(60, 3, 3, 5, [], [1, 2]),
        weapon="repeater",
        attacker_models=20,
        attacks=3,
        skill=3,
        reroll_wounds="failures",
    ),
    attack(
        "chrome",
        lambda: oracle.chrome(3, 5 @ d(6), (14, 18, 12)).marginals[0],
        weapon="rifle",
        armour="riot-suit",
        skill=12,
    ),
    attack(
        "chrome",
        lambda: oracle.chrome(5, d(6).highest(5, 4), (0, 8, 6)).marginals[0],
        weapon="shotgun",
        armour="long-coat",
    ),
]
