"""What the pickers offer: only what the ship in question has."""

import pytest

import gambeson
from gambeson.games.ft.offers import offers
from gambeson.inputs.rule_set import Reading
from gambeson.questions.opening import open_rule_set
from gambeson.views.footnotes import footnotes

KITE = {"hull": 12, "pds": 2, "screens": 1, "thrust": 4, "weapon": "2x beam-2@FP-FS, beam-1, mkp@F"}
BOTH = {"weapon": "k-gun-3@F", "ship": KITE}  # one ship's weapons, fired at another


@pytest.mark.parametrize(
    ("field", "values", "wanted"),
    [
        ("only", BOTH, ["k-gun-3@F"]),
        ("defend_with", BOTH, ["beam-1", "pds", "none"]),
        ("needle_target", BOTH, ["beam-2@FP-FS", "beam-1", "mkp@F", "pds", "drive", "screen"]),
        ("lost", {"ship": KITE, "lost": "half-typed"}, ["beam-2@FP-FS", "beam-1", "mkp@F", "drive"]),
        ("spent", {"attacker_ship": KITE}, ["mkp@F"]),
        (
            "system",
            {"ship": KITE, "lost": "beam-1", "pds_lost": 1, "screens_lost": 1},
            ["beam-1", "pds", "screen"],
        ),
        ("system", {"ship": KITE}, []),
        ("leave_out", {"ship": KITE | {"unknown_weapons": "2x emp"}}, ["all", "emp"]),
        ("weapon", BOTH, None),
    ],
)
def test_a_picker_offers_what_its_ship_has(field, values, wanted):
    assert offers(field, values, Reading(open_rule_set("ft"))) == wanted


def test_a_ships_own_figures_are_no_defaults():
    def said(**target):
        return str(footnotes(gambeson.odds("ft", "beam-2", range=6, **target)))

    assert "rows 4" in said(hull=12)
    assert "Defaults" not in said(ship=KITE)
