"""The main errands in Firefox and WebKit, from an empty data folder."""

import shutil

import pytest

from tests.web import drivers

NEEDS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run"]}


@pytest.fixture(scope="module", params=NEEDS)
def page(request, tmp_path_factory):
    if missing := [each for each in NEEDS[request.param] if not shutil.which(each)]:
        pytest.skip(f"{missing[0]} is not installed. On Debian, scripts/test.py installs it.")
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


def keep_a_party(page):
    page.press("Import or paste")
    page.fill("Or paste rows from a spreadsheet, with their headings", "Weapon,Damge\nFowling piece,2d6")
    page.choose("Damge", "Damage")
    page.press("Import 1")
    page.sees("#panel .verdict", "1 added")
    for name, initiative in (("Ilse", 30), ("Orc", 0)):
        page.press("Close")
        page.press("Add")
        page.press("Character")
        figures = {"Hit points": 20, "Defense": 11, "Initiative modifier": initiative, "Attack bonus": 0}
        for label, value in {"Name": name, "Weapon": "Fowling piece", **figures}.items():
            page.fill(label, value)
        page.press("Save")
        page.sees("#panel .verdict", f"Added {name}")
    page.press("Close")


def ask_the_odds(page):
    page.press("Attack")
    page.choose("Who attacks", "Ilse")
    page.sees("#side-attacker", "Fowling piece")
    page.choose("Who is attacked", "Orc")
    page.sees("#odds .tiles", "50")  # 11 or more on a d20
    page.press("Lab")
    page.sees(".chart svg", "e")


def fight(page):
    page.press("Table")
    page.choose("Who", "Orc")
    page.fill("Number", 2)
    page.press("Start the fight")
    page.press("More actions")
    page.press("Add a combatant")
    page.choose("Who", "Ilse")
    page.sees("#panel .summary", "Fowling piece")
    page.fill("Side", "Party")
    page.press("Add")
    page.press("Close")
    page.press("Open Ilse")
    page.press("Attack with Ilse")
    page.press("Orc1")
    page.fill("Attack", 15)
    page.fill("Damage", "4, 3")
    page.call("Refresh", {})
    page.sees("#panel .tiles", "7.00")
    page.press("Roll")
    page.sees("#panel .verdict", "7 damage")
    page.choose("Wrong target? The same dice on", "Orc2")
    page.press("Mend")
    page.sees("[data-name=Orc2]", "13 of 20")
    page.sees("[data-name=Orc1]", "20 of 20")
    page.call("Back", {})
    page.press("Undo")
    page.sees("[data-name=Orc2]", "20 of 20")


@pytest.mark.parametrize("width", [360, 1366])
def test_an_evening(page, serving, width):
    with serving() as (address, _):
        page.call("SetWindowRect", {"width": width, "height": 860})  # a window may refuse to be so narrow
        page.call("Navigate", {"url": f"{address}/library/d20"})
        assert page.run("return innerWidth < 760") == (width < 760)
        for errand in (keep_a_party, ask_the_odds, fight):
            errand(page)
            assert page.run("return document.documentElement.scrollWidth <= innerWidth")
