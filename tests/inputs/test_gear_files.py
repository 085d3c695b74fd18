import datetime

import openpyxl
import pytest

import gambeson
from tests.support import GAMES, run

ROWS = [["type", "name", "damage", "drp", "cost"], ["weapon", "Hellgun", "2d8", "3", "12.5"]]


def sheet(rows, mark=","):
    return "\n".join(mark.join(row) for row in rows) + "\n"


def hellgun(path):
    (item,) = gambeson.gear("d20", name="hell gun", gear=path).items
    return item.damage, item.drp, item.cost, item.origin


@pytest.mark.parametrize(
    "text",
    [
        sheet(ROWS),
        "\ufeff" + sheet(ROWS).replace("\n", "\r\n"),
        sheet(ROWS, ";").replace("12.5", "12,5"),
        "sep=;\n" + sheet(ROWS, ";"),
        sheet(ROWS, "\t"),
        sheet([[*ROWS[0], "Remarks", "# owner"], [*ROWS[1], "hot", "kat"]]),
        "Our guns,,,,\n\n" + sheet(ROWS).replace("\n", "\n,,,,\n"),
        sheet(ROWS, " , ").upper().replace("2D8", "2d8"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, text):
    (tmp_path / "ours.csv").write_bytes(text.encode())
    assert hellgun(tmp_path / "ours.csv") == ("2d8", 3, 12.5, "user")


def test_a_workbook_takes_the_type_from_each_sheets_name(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Weapons"
    for row in (["RuleSet guns"], [], ["Name", "Damage", "DRP", "Cost"], ["Hellgun", "2d8", 3.0, 12.5]):
        book.active.append(row)
    book.create_sheet("Read me", 0).append(["Ask before you change these."])
    book.save(tmp_path / "ours.xlsx")
    assert hellgun(tmp_path / "ours.xlsx") == ("2d8", 3, 12.5, "user")
    book["Weapons"]["C4"] = "#DIV/0!"
    book.save(tmp_path / "ours.xlsx")
    with pytest.raises(gambeson.InputError, match="row 4: DRP: holds the spreadsheet error"):
        hellgun(tmp_path / "ours.xlsx")


@pytest.mark.parametrize("cost", ["1,500", "1.500"])
def test_a_number_that_could_be_two_is_not_guessed(tmp_path, cost):
    (tmp_path / "ours.csv").write_text(sheet(ROWS, ";").replace("12.5", cost))
    with pytest.raises(gambeson.InputError, match="could be 1500 or"):
        hellgun(tmp_path / "ours.csv")


def test_an_item_extends_a_stock_one_or_replaces_it(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('[weapon."heavy bolter"]\nextends = "boltgun"\ndamage = "3d10"')
    assert (
        gambeson.hit("d20", "heavy bolter", armour="10/3", gear=path, rolls={"damage": 11}).result.damage == 7
    )
    path.write_text('[weapon.Boltgun]\ndamage = "3d10"')
    answer = gambeson.hit("d20", "boltgun", gear=path, rolls={"damage": 29})
    assert answer.result.damage == 29
    assert "Boltgun is your own weapon, in place of the stock one." in answer.warnings


def test_a_rating_that_became_a_date_is_named_as_such(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "armour"
    book.active.append(["name", "rating"])
    book.active.append(["mesh", datetime.date(2027, 5, 3)])
    book.save(tmp_path / "ours.xlsx")
    (tmp_path / "armour.csv").write_text("name,rating\nmesh,3-May\n")
    for name in ("ours.xlsx", "armour.csv"):
        with pytest.raises(
            gambeson.InputError, match=r"row 2: rating: a spreadsheet has turned this into the date"
        ):
            gambeson.gear("d20", gear=tmp_path / name)


def test_check_names_the_file_row_and_cause_of_every_fault(tmp_path):
    rows = [
        *ROWS,
        ["weapon", "A", "2d", "1", ""],
        ["wepon", "B", "1d6", "", ""],
        ["weapon", "C", "1d6", "x", ""],
    ]
    (tmp_path / "ours.csv").write_text(sheet(rows))
    ran = run("gear", "check", "d20", tmp_path / "ours.csv")
    assert ran.code == 2
    for fault in ("ours.csv, row 3: damage", "row 4: type: 'wepon'", "row 5: drp: 'x' is not a whole number"):
        assert fault in ran.out


def test_the_config_folder_loads_by_itself(home):
    (home / "config" / "d20").mkdir(parents=True)
    (home / "config" / "d20" / "ours.csv").write_text(sheet(ROWS))
    assert hellgun(None) == ("2d8", 3, 12.5, "user")
    assert not gambeson.gear("sla", search="hellgun").items


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
@pytest.mark.parametrize("game", GAMES)
def test_an_export_loads_back_with_the_same_figures(tmp_path, game, suffix):
    path = tmp_path / f"start{suffix}"
    assert run("gear", "export", game, path).code == 0
    loaded = {(item.type, item.name): item for item in gambeson.gear(game, gear=path).items}
    for item in gambeson.gear(game).items:
        copy = loaded[item.type, f"my {item.name}"]
        for name in item.keys() - {"name", "title", "origin", "aliases", "summary"}:
            assert copy.get(name, "") == item[name], (item.name, name)


def test_an_export_keeps_ratings_from_becoming_dates_and_never_overwrites(tmp_path):
    run("gear", "export", "sr2", tmp_path / "a.csv", "armour")
    assert "'5/3" in (tmp_path / "a.csv").read_text("utf-8")
    run("gear", "export", "sr2", tmp_path / "a.xlsx", "armour")
    cells = [
        cell
        for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active
        for cell in row
        if cell.value == "5/3"
    ]
    assert {cell.number_format for cell in cells} == {"@"}
    assert "exists" in run("gear", "export", "sr2", tmp_path / "a.csv").err
