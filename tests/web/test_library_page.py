"""The Library, in a real browser and from an empty data folder."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

SHIPS = Path(__file__).parents[2] / "examples/ships"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def entry(page, name):
    return page.locator(".entries button").filter(has=page.get_by_text(name, exact=True))


def told(page):
    return page.locator("#panel .result .verdict")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1366, "light")])
def test_gear_is_pasted_edited_renamed_removed_and_restored(fresh, barriers, width, scheme):
    page = fresh("/library/d20", width, scheme)
    press(page, "Import or paste")
    page.get_by_label("Or paste rows").fill("Weapon\tDamge\tWt\nFowling piece\t2d6\t7\nPopgun\tloud\t1")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    page.get_by_label("Damge").select_option(label="Damage")
    expect(page.locator("#panel .verdict")).to_have_text("1 to add, 1 to skip")
    expect(page.locator(".imported li").first).to_contain_text("Fowling piece weapon: Damage 2d6")
    assert barriers(page) == []
    press(page, "Import the good row")
    expect(told(page)).to_have_text("1 added, 1 skipped")
    page.go_back()

    entry(page, "Fowling piece").click()
    page.get_by_label("Damage", exact=True).fill("lots")
    page.locator("summary", has_text="More figures").click()
    page.get_by_label("Threatens on").fill("99")
    press(page, "Save")
    expect(page.locator("[aria-invalid=true]")).to_have_count(2)
    assert barriers(page) == []
    page.reload()
    expect(page.get_by_label("Threatens on")).to_have_value("99")
    page.get_by_label("Threatens on").fill("")
    page.get_by_label("Damage", exact=True).fill("3d6")
    page.get_by_label("Name", exact=True).fill("Blunderbuss")
    press(page, "Save")
    expect(entry(page, "Blunderbuss")).to_contain_text("3d6")
    press(page, "Open")
    press(page, "Remove from the library")
    expect(entry(page, "Blunderbuss")).to_have_count(0)
    press(page, "Undo")
    expect(entry(page, "Blunderbuss")).to_be_visible()
    assert barriers(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_mended_fleet_file_brings_every_ship_with_its_sheet(fresh, barriers, tmp_path):
    page, fleet = fresh("/library/ft", 1366), tmp_path / "fleet.json"
    press(page, "Import or paste")
    fleet.write_text("{")
    page.get_by_label("A file").set_input_files(fleet)
    expect(page.locator("#panel .fault")).to_contain_text("leet.json")
    fleet.write_bytes((SHIPS / "raiders.json").read_bytes())
    page.get_by_label("A file").set_input_files(fleet)
    expect(page.get_by_role("button", name="Import 3")).to_be_enabled()
    page.reload()
    press(page, "Leave out fleet.json")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    page.get_by_label("A file").set_input_files(fleet)
    expect(page.get_by_role("button", name="Import 3")).to_be_enabled()
    page.reload()
    press(page, "Import 3")
    entry(page, "Whelk").click()
    expect(page.locator("#panel .drawing svg")).to_contain_text("Whelk")
    assert barriers(page) == []
    page.get_by_role("link", name="Try as the target").click()
    expect(page.get_by_label("Who is attacked")).to_have_value("Whelk")


def test_a_pasted_party_keeps_its_matches_and_an_overwrite_is_put_back(fresh, barriers):
    page, rows = fresh("/library/d20", 360), "Name\tHit Points\tAC\nIlse\t{}\t15"
    press(page, "Import or paste")
    page.get_by_label("Or paste rows").fill(rows.format(2))
    page.get_by_label("AC", exact=True).select_option(label="Defense")
    page.reload()
    expect(page.get_by_label("AC", exact=True)).to_have_value("defense")
    assert barriers(page) == []
    page.get_by_label("Or paste rows").fill(rows.format(22))
    press(page, "Import 1")
    expect(entry(page, "Ilse")).to_contain_text("Hit points 22, Defense 15")
    page.go_back()

    press(page, "Import or paste")
    page.get_by_label("Or paste rows").fill(rows.format(9))
    press(page, "Import 1")
    expect(entry(page, "Ilse")).to_contain_text("Hit points 9")
    page.go_back()
    entry(page, "Ilse").click()
    assert page.get_by_role("button", name="Remove from the library").bounding_box()["x"] > 0
    press(page, "Put back what it was before the last change")
    expect(entry(page, "Ilse")).to_contain_text("Hit points 22")


def test_a_partys_sheet_is_read_by_its_abbreviations_and_a_fault_stands_at_its_column(fresh, barriers):
    page = fresh("/library/sr2", 360)
    press(page, "Import or paste")
    page.get_by_label("Or paste rows").fill(
        "Name\tB\tWil\tClass of gun\tFirearms\nRazor\t6\t3\tAres Predator\t5"
    )
    gun = page.get_by_label("Class of gun", exact=True)
    expect(gun).to_have_accessible_description(re.compile("^Razor: 'Ares Predator' is not a choice"))
    assert barriers(page) == []
    gun.select_option(label="Weapon")
    press(page, "Import 1")
    expect(entry(page, "Razor")).to_contain_text("Ares Predator · Body 6, Willpower 3, skill 5")
