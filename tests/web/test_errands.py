"""The main errands in Chromium, Firefox and WebKit, on a phone and on a laptop, from an empty data folder."""

import shutil
from contextlib import ExitStack, closing

import pytest

from tests.web import drivers
from tests.web.person import Person
from tests.web.typist import Typist

NEEDS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run"]}
PHONE, LAPTOP = 360, 1366


def fill_the_library(gm):
    gm.press("Import or paste")
    rows = "Weapon,Damge\nFowling piece,2d6\nBoar spear,1d8"
    gm.fill({"Or paste rows from a spreadsheet, with their headings": rows})
    gm.choose("Damge", "Damage")
    gm.sees("#panel .verdict", "2 to add")
    gm.stop("import")
    gm.press("Import 2")
    gm.sees("#panel .verdict", "2 added")
    for name, initiative in (("Ilse", 30), ("Orc", 0)):
        gm.press("Close", "Add", "Character")
        figures = {"Hit points": 20, "Defense": 11, "Initiative modifier": initiative, "Attack bonus": 0}
        gm.fill({"Name": name, "Weapon": "Fowling piece", **figures})
        gm.stop("character")
        gm.press("Save")
        gm.sees("#panel .verdict", f"Added {name}")
    gm.press("Close")
    gm.sees("#entries", "Orc")
    gm.stop("library")


def attack_with_the_tables_dice(gm):
    gm.press("Attack")
    gm.choose("Who attacks", "Ilse")
    gm.sees("#side-attacker", "Fowling piece")
    gm.choose("Who is attacked", "Orc")
    gm.sees("#odds .tiles", "50")  # 11 or more on a d20
    gm.sees("[role=status]", "50")
    gm.stop("odds")
    gm.fill({"Attack": 15, "Damage": "6, 3"})
    gm.sees("#hit .verdict", "9 damage")
    gm.stop("dice")


def mend_every_fault_at_once(gm):
    wrong = {"Range (ft)": "far", "Attack": "lots"}
    gm.fill(wrong)
    for leave_and_return in (
        lambda: None,
        gm.reload,
        lambda: (gm.press("Rules"), gm.sees("h1", "Rules"), gm.stop("rules"), gm.back()),
        lambda: (gm.press("Library"), gm.sees("h1", "Library"), gm.press("Attack")),
    ):
        leave_and_return()
        for label, text in wrong.items():
            gm.sees(".field-fault", text)
            held, fault = gm.reads(label)
            assert held == text and text in fault
    gm.sees("[role=status]", "is not")
    gm.stop("faults")
    gm.fill({"Range (ft)": "", "Attack": 15})
    gm.sees("#hit .verdict", "9 damage")


def compare_in_the_lab(gm):
    gm.press("By weapon")
    gm.choose("What to vary", "Damage bonus")
    gm.fill({"To": 2})
    gm.sees("#answer .verdict", "damage bonus 2")
    gm.sees("[role=status]", "damage bonus 2")
    gm.sees("#answer .chart svg")
    gm.stop("curve")
    gm.press("+ Vary something else")
    gm.choose("What to vary", "Armour")
    gm.sees("#answer [data-cell]")
    gm.stop("heat map")


def fight(gm, open_window):
    gm.press("Table")
    gm.choose("Who", "Ilse", place=0)
    gm.choose("Who", "Orc")
    gm.fill({"Number": 2, "Name of the fight": "The mill"})
    gm.stop("new fight")
    gm.press("Start the fight")
    gm.sees("#order", "Now: Ilse")
    gm.press("Players see nothing", "Show this fight")
    gm.sees("#players", "this fight")
    gm.press("Close")
    gm.stop("table")
    players = open_window("/watch")
    players.sees("[data-name=Orc1]", "20 of 20")

    gm.press("Orc1", "Roll")
    gm.sees("#panel .result .verdict")
    players.sees("#log", "Ilse attacks Orc1")
    gm.press("Undo")
    gm.fill({"Attack": 15, "Damage": "4, 3"})
    gm.reload()
    gm.sees("#panel .tiles", "7.00")
    gm.stop("aim")
    gm.press("Roll")
    gm.sees("#panel .verdict", "7 damage")
    gm.sees("[role=status]", "7 damage")
    gm.choose("Wrong target? The same dice on", "Orc2")
    gm.press("Mend")
    for each in (gm, players):
        each.sees("[data-name=Orc2]", "13 of 20")
        each.sees("[data-name=Orc1]", "20 of 20")
    gm.stop("mended")
    players.stop("players")
    gm.back()
    gm.press("Undo")
    players.sees("[data-name=Orc2]", "20 of 20")


def refit_a_ship(gm):
    gm.press("Game: d20 Modern", "Full Thrust")
    gm.sees("h2", "Full Thrust")
    gm.press("Workshop", "Refit a ship")
    gm.sees("h2", "Refit")
    gm.choose("Pick: Ship", "Sample cruiser")
    gm.sees("#answer .verdict", "Sample cruiser")
    gm.fill({"Hull": 20})
    gm.sees("#answer .verdict", "hull 20")
    gm.fill({"Keep this ship in your library as": "Thin Margin"})
    gm.press("Save")
    gm.sees("[role=status]", "Thin Margin is in your library")
    gm.stop("refit")
    gm.press("Library", "Thin Margin")
    gm.sees("#panel .drawing svg", "Thin Margin")
    gm.stop("ship")


def spend_an_evening(open_window, width):
    gm = open_window("/library/d20")
    assert gm.until("() => innerWidth") == width
    if width == PHONE:
        gm.press("Change between light and dark")
    fill_the_library(gm)
    attack_with_the_tables_dice(gm)
    mend_every_fault_at_once(gm)
    compare_in_the_lab(gm)
    fight(gm, open_window)
    refit_a_ship(gm)


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
def test_an_evening_in_chromium(fresh, width):
    def open_window(path):
        page = fresh(path, width)
        page.set_default_timeout(15_000)  # a Person tries again
        return Person(page, f"chromium-{width}")

    spend_an_evening(open_window, width)


@pytest.mark.over_http
def test_an_evening_by_keyboard_alone(fresh):
    spend_an_evening(lambda path: Typist(fresh(path, LAPTOP)), LAPTOP)


@pytest.fixture(scope="module", params=NEEDS)
def other_browser(request, tmp_path_factory):
    if missing := [each for each in NEEDS[request.param] if not shutil.which(each)]:
        pytest.skip(f"{missing[0]} is not installed. On Debian, scripts/test.py installs it.")
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as send:
        yield request.param, send


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
def test_an_evening_in_another_browser(other_browser, serving, width):
    name, send = other_browser
    with serving() as (address, _), ExitStack() as windows:

        def open_window(path):
            person = Person(windows.enter_context(closing(drivers.Page(send, width))), f"{name}-{width}")
            person.visit(address + path)
            return person

        spend_an_evening(open_window, width)


def test_a_stop_notices_a_broken_page(other_browser, server):
    with closing(drivers.Page(other_browser[1], PHONE)) as page:
        gm = Person(page)
        gm.visit(f"{server[0]}/attack/d20")
        gm.sees("#hit .verdict")
        page.evaluate(
            """() => { document.querySelector("#spoken").outerHTML = '<input style="width: 400px">' }"""
        )
        gm.press("Roll")  # which now has nowhere to announce its result
        gm.until("() => window.errors.length")
        with pytest.raises(AssertionError, match=r"label: .*scrolls sideways.*TypeError"):
            gm.stop("broken")
