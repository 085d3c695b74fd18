"""Files read the same however they were saved. The `libreoffice` fixtures were saved by LibreOffice 7.4."""

import io
import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import gambeson
from gambeson.inputs.files import decode, parse_json
from tests.support import run

FIXTURES = Path(__file__).parent / "fixtures"
pytestmark = pytest.mark.usefixtures("home")


def imported(data, name="weapons.csv", **how):
    library = gambeson.Library("d20")
    library.add_file(data, name, **how)
    return {entry.name: entry.values for entry in library.entries().entries}


def workbook(rows, merge=(), **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for span in merge:
        book.active.merge_cells(span)
    for place, value in cells.items():
        book.active[place] = value
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "csv"])
def test_libreoffice_saves_one_sheet_three_ways_and_all_read_alike(suffix):
    gun = {"firearm": True}
    assert imported((FIXTURES / f"libreoffice.{suffix}").read_bytes(), f"ours.{suffix}") == {
        "Jägerbüchse": gun
        | {"damage": "2d10", "drp": 2, "increment": 90, "cost": 1250.5, "note": 'Long, "true"\nand heavy'},
        "Stub gun": gun | {"damage": "2d6", "drp": 1, "increment": 30, "cost": 40},
        "Cleaver": {"damage": "1d8+1", "drp": 0, "firearm": False, "cost": 12.25, "note": "€5 to sharpen"},
        "Maul": {"damage": "1d10", "drp": 0, "firearm": False},
    }


def test_an_ods_has_its_merged_cells_read_and_its_errors_refused():
    data = (FIXTURES / "libreoffice-merged.ods").read_bytes()
    with pytest.raises(gambeson.InputError, match="row 4: DRP: holds the spreadsheet error #DIV/0!"):
        imported(data, "a.ods")
    found = imported(data, "a.ods", good_rows=True)
    assert {name: values["drp"] for name, values in found.items()} == {"Alpha": 3, "Bravo": 3}


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [["Guns"], ["name", "damage", "drp"], ["A", "1d6", 4], ["B", "1d8"], ["C", "1d4"]]
    found = imported(workbook(rows, ["A1:C1", "C3:C4"]), "a.xlsx")
    assert [values.get("drp") for values in found.values()] == [4, 4, None]


def test_a_formula_with_no_saved_value_is_named():
    with pytest.raises(gambeson.InputError, match=r"row 2: drp: the formula =1\+2 has no saved value"):
        imported(workbook([["name", "damage", "drp"], ["A", "1d6", "=1+2"]]), "a.xlsx")


def test_a_number_cell_with_three_decimals_is_not_ambiguous():
    assert (
        imported(workbook([["name", "damage", "cost"], ["A", "1d6", 1.125]]), "a.xlsx")["A"]["cost"] == 1.125
    )


def test_a_far_cell_costs_no_memory_and_is_reported():
    data = workbook([["name", "damage"], ["A", "1d6"]], XFD1048576="oops")
    tracemalloc.start()
    report = gambeson.Library("d20").add_file(data, "a.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000_000
    assert [row.name for row in report.rows] == ["A"]
    assert "'oops'" in report.remarks[0]


@pytest.mark.parametrize(
    "rows",
    [
        'A,1d6,"long\nB,1d8,\nC,1d4,\n',
        'A,1d6,"long\nB,1d8,"short, light"\n',
        '"A,1d6,\nB 5",1d8,\n',
        'A,1d6,"long',
    ],
)
def test_an_unclosed_quote_is_refused_with_its_row(rows):
    with pytest.raises(gambeson.InputError, match=r"row 3: .*quote"):
        imported("name,damage,note\nZ,1d4,\n" + rows)


def test_quotes_that_swallow_nothing_are_text():
    found = imported('name,damage,note\nA,1d6,"two\nlines" \n"B" ,1d8,a 5" barrel')
    assert [values["note"] for values in found.values()] == ["two\nlines", 'a 5" barrel']


@given(
    st.text("abcé€ü—¥ñ ,;\n\"'{}=0123456789", min_size=1, max_size=80),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
@example("é" * 30 + "," * 4000, "utf-8")
def test_western_text_decodes_to_itself(text, encoding):
    assert decode("file", "a", f"name {text} x".encode(encoding)) == f"name {text} x"


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\ufeff"), max_size=60))
def test_any_utf_8_is_read_as_utf_8(text):
    assert decode("file", "a", text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_sheets_stat_blocks_and_profiles_read_in_windows_encodings(tmp_path, encoding):
    assert list(imported("name\tdamage\r\nÉpée\t1d8\r\n".encode(encoding), "weapons.txt")) == ["Épée"]
    (tmp_path / "a.json").write_text(json.dumps({"weapon": "Épée"}, ensure_ascii=False), encoding)
    (tmp_path / "p.toml").write_text("# Zoë's table\n[d20]\n", encoding)
    answer = gambeson.hit(
        "d20", attacker=tmp_path / "a.json", profile=tmp_path / "p.toml", rolls={"damage": 7}
    )
    assert answer.result.damage == 7


@pytest.mark.parametrize(
    "text",
    [
        '```toml\nweapon = "7"\n```\n',
        '```\n{"weapon": "7"}\n```',
        '# Kat\rweapon = "7"\r',
        '\xa0weapon\xa0=\xa0"7"',
    ],
)
def test_a_stat_block_reads_as_it_was_pasted(tmp_path, text):
    (tmp_path / "kat.toml").write_bytes(text.encode())
    assert gambeson.hit("d20", attacker=tmp_path / "kat.toml").result.damage == 7


def test_a_repeated_json_key_is_found_in_one_pass():
    text = "{" + "".join(f'"k{number}": 1,' for number in range(200_000)) + '"k199999": 2}'
    with pytest.raises(gambeson.InputError, match="'k199999' is given twice"):
        parse_json("target", "it", text)


def test_csv_is_utf_8_on_any_console():
    assert run("library", "add", "d20", "weapon", "Жало", "damage=1d4").code == 0
    words = [sys.executable, "-m", "gambeson", "gear", "show", "d20", "Жало", "--csv"]
    out = subprocess.run(
        words, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True
    )
    assert "Жало" in out.stdout.decode("utf-8")
