from xml.etree import ElementTree

import pytest

import gambeson
from gambeson.model.answers import Spread
from gambeson.views.duels import turn_columns
from gambeson.views.plots import image
from gambeson.views.scales import heat_levels

# Names that mean something to JavaScript, or to Vega's own parser.
NAMES = ["constructor", "__proto__", "toString", "if", 'a"b\\']


def texts(answer):
    return [text.strip() for text in ElementTree.fromstring(image(answer, "svg")).itertext()]


@pytest.mark.parametrize("more", [{}, {"rule.tough_stacks": True}, {"drp": "0..3"}, {"weapon": ["4", "5"]}])
def test_gear_of_any_name_is_charted(more, tmp_path):
    gear = tmp_path / "ours.toml"
    gear.write_text("".join(f"[armour.'{name}']\nrating = '2/1'\n" for name in NAMES))
    weapon = {} if "weapon" in more else {"weapon": "6"}
    assert set(NAMES) <= set(
        texts(gambeson.compare("d20", vary={"armour": NAMES, **more}, gear=gear, **weapon))
    )


def test_a_large_heat_map_keeps_its_figures_and_its_headings():
    study = gambeson.compare("d20", "30", vary={"tough": "0..24", "damage_bonus": "1..50"})
    assert sum(text.endswith(".00") for text in texts(study)) == 25 * 50
    lines = str(study).splitlines()
    assert max(map(len, lines)) <= 110
    heads = [line for line in lines if line.startswith("damage bonus \\ tough")]
    assert [each for line in heads for each in line.split()[4:]] == [str(n) for n in range(25)]
    assert sum(line.startswith("50 ") for line in lines) == len(heads) > 1


def test_an_outlier_does_not_flatten_the_scale():
    study = gambeson.compare("d20", "10", vary={"damage_bonus": [0, 1, 2, 3, 4, 100], "drp": [0]})
    assert heat_levels(study) == [0, 0.25, 0.5, 0.75, 1, 1]


def test_a_map_that_spans_powers_of_ten_is_shaded_on_a_log_scale():
    study = gambeson.compare(
        "d20", "1", vary={"hp": [1, 2, 4, 8, 16, 32, 64, 128, 256]}, measure="attacks_needed"
    )
    levels = heat_levels(study)
    assert levels[:4] == pytest.approx([n * levels[1] for n in range(4)])
    assert levels[1] >= 1 / 8


def test_a_rare_stalemate_does_not_flatten_a_fights_length():
    assert turn_columns(Spread.of({1: 0.75, 2: 0.245, 100: 0.005})) == [
        ("1", 0.75),
        ("2", 0.245),
        ("3+", 0.005),
    ]
    columns = turn_columns(Spread.of(dict.fromkeys(range(1, 26), 0.04)))
    assert [name for name, _ in columns[::4]] == ["1-3", "13-15", "25"]
    assert sum(chance for _, chance in columns) == pytest.approx(1)
