"""Beams have range bands of 12 MU and torpedoes of 6, and a heavy beam fades at each full 6."""

import pytest

from gambeson.games.ft.bands import range_bands
from gambeson.inputs.question import read_attack
from gambeson.questions.opening import open_rule_set


@pytest.mark.parametrize(
    ("weapons", "expected"),
    [
        (["beam-3"], {"up to 12": 12, "up to 24": 24, "up to 36": 36}),
        (["beam-1", "pulse-torpedo"], {f"up to {far}": far for far in (6, 12, 18, 24, 30)}),
        (
            ["beam-1, heavy-beam-1"],
            {
                "under 6": 3,
                "under 12": 6,
                "exactly 12": 12,
                "under 18": 15,
                "under 24": 18,
                "under 30": 24,
                "under 36": 30,
            },
        ),
        (["interceptor-group"], {}),
    ],
)
def test_a_band_ends_wherever_a_weapon_changes_and_holds_its_own_distance(weapons, expected):
    attackers = [read_attack(open_rule_set("ft"), {"weapon": each}).start for each in weapons]
    assert {label: distance for distance, label in range_bands(attackers).bands} == expected
