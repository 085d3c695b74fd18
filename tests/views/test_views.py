import csv
import io
from xml.etree import ElementTree

import pytest

import gambeson
from gambeson.model.answers import Spread
from gambeson.model.game import Track
from gambeson.views.attacks import grouped
from gambeson.views.page import percent
from gambeson.views.text import boxes

NASTY = '=1+1 <b onclick="x">|*\x1b[2J'


@pytest.fixture
def named():
    return gambeson.duel(
        "d20", {"name": NASTY, "weapon": "2", "hp": 2}, {"name": "b", "weapon": "1", "hp": 2}
    )


def test_users_text_stays_text_in_every_form(named, tmp_path):
    assert "\x1b" not in str(named)
    assert "<b " not in named._repr_html_()
    assert r"\<b onclick" in named.to_markdown()
    assert r"\|\*" in named.to_markdown()
    gambeson.plot(named, tmp_path / "duel.svg")
    assert '<b onclick="x">' in "".join(ElementTree.parse(tmp_path / "duel.svg").getroot().itertext())


def test_csv_holds_no_formula_and_no_date(tmp_path):
    (tmp_path / "ours.toml").write_text('[armour."=cmd()"]\nrating = "2/1"')
    study = gambeson.compare("d20", "6", vary={"armour": ["=cmd()", "5/3"]}, gear=tmp_path / "ours.toml")
    rows = list(csv.reader(io.StringIO(study.to_csv())))
    assert [row[:2] for row in rows] == [["armour", "damage"], ["'=cmd()", "4.0"], ["'5/3", "1.0"]]


def test_odds_print_bars_and_at_least_chances():
    lines = str(gambeson.odds("d20", "1d4")).splitlines()
    assert [line.split()[:3] for line in lines[2:4]] == [["1", "25.0%", "100.0%"], ["2", "25.0%", "75.0%"]]
    assert "█" in lines[2]


def test_a_long_distribution_is_grouped_and_loses_nothing():
    rows = grouped(Spread.of(dict.fromkeys(range(200), 1 / 200)))
    assert len(rows) <= 24
    assert sum(chance for _, chance in rows) == pytest.approx(1)


def test_a_chance_never_rounds_to_certainty():
    assert [percent(chance) for chance in (0, 1e-9, 0.5, 1 - 1e-9, 1)] == [
        "0.0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100.0%",
    ]


def test_a_long_track_is_drawn_to_scale_and_is_full_only_when_it_is():
    assert boxes(Track("stun", 10, 3, 2)) == "stun [XXX//.....] 3+2/10"
    assert boxes(Track("hull", 200, 199)).startswith(f"hull [{'X' * 19}.]")
    assert boxes(Track("hull", 200, 1)).startswith("hull [X.")


@pytest.mark.parametrize(
    ("vary", "label"),
    [
        (["armour=4/1,9/1"], "never"),
        (["drp=0..3"], "drp"),
        (["armour=4/1,9/1", "drp=0,1"], "never"),
        (["armour=4/1,9/1", "rule.tough_stacks"], "tough stacks rule"),
        (["armour=4/1,9/1", "drp=0,1", "tough=0,1"], "tough 1"),
    ],
)
def test_each_shape_of_comparison_has_a_table_and_a_chart(vary, label, tmp_path):
    study = gambeson.compare("d20", "1d6", hp=5, vary=vary, measure="attacks_needed")
    gambeson.plot(study, tmp_path / "study.svg")
    assert label in "".join(ElementTree.parse(tmp_path / "study.svg").getroot().itertext())
    assert "Average number of attacks to drop the target" in str(study)


def test_a_png_is_a_png(tmp_path):
    gambeson.plot(gambeson.odds("d20", "2d6", hp=20, attacks=5), tmp_path / "odds.PNG")
    assert (tmp_path / "odds.PNG").read_bytes().startswith(b"\x89PNG")
