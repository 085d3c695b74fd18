"""A party of twelve at the Table. Each story begins from an empty data folder and uses only the screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.test_table import LAPTOP, PHONE, card, close, fill, menu, press, told

PARTIES = Path(__file__).parents[1] / "table/parties"


def begin(fresh, game, width, scheme="light"):
    page = fresh(f"/table/{game}", width, scheme)
    page.set_viewport_size({"width": width, "height": 768})
    page.locator("summary", has_text="From a roster file").click()
    page.get_by_label("A roster file").set_input_files(PARTIES / f"{game}.toml")
    expect(page.locator("#start")).to_contain_text(f"{game}.toml")
    page.reload()
    expect(page.locator("#start")).to_contain_text(f"{game}.toml")
    press(page, "Start the fight")
    expect(page.locator(".combatant")).to_have_count(12)
    return page


def tap(page, name):
    page.wait_for_timeout(320)  # any sooner, a tap in the same place is taken for a slip
    press(page, name)


def aim(page, attacker, target):
    page.get_by_label(f"Open {attacker}").click()
    tap(page, f"Attack with {attacker}")
    tap(page, target)
    expect(page.locator("#panel h2")).to_have_text(f"{attacker} attacks {target}")


def also_at(page, target):
    page.locator("summary", has_text="Other targets").click()
    page.get_by_role("group", name="Targets").get_by_label(target).check()
    expect(page.locator("#panel h2")).to_contain_text(f", {target}")


@pytest.mark.parametrize(
    ("game", "width", "scheme"),
    [
        ("ft", LAPTOP, "dark"),
        ("sr2", LAPTOP, "light"),
        ("sla", LAPTOP, "dark"),
        ("d20", LAPTOP, "light"),
        ("ft", PHONE, "light"),
        ("sr2", PHONE, "dark"),
        ("sla", PHONE, "light"),
        ("d20", PHONE, "dark"),
    ],
)
def test_each_in_turn_attacks_in_two_taps_and_twelve_fit_a_laptop(fresh, barriers, game, width, scheme):
    page = begin(fresh, game, width, scheme)
    for _ in range(5 if width == LAPTOP else 2):
        expect(page.locator("#hint")).to_be_in_viewport()
        acting = re.match(r"Tap (.*)'s target", page.locator("#hint").inner_text())[1]
        enemies = "Crew" if acting.startswith("Dock guard") else "Harbour police"
        target = page.locator(".combatant:not(.down)", has_text=enemies).last.locator("h2").inner_text()
        tap(page, target)
        tap(page, "up to 12" if game == "ft" else "Roll")
        expect(told(page)).to_be_in_viewport()
        expect(page.locator("#log li").first).to_contain_text(f"{acting} attacks {target}")
        tap(page, "Next to act")
        expect(page.locator("#log li").first).to_contain_text(f"{acting} is done")
    for each in page.locator(".combatant").all() if width == LAPTOP else ():
        expect(each).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.evaluate("scrollTo(0, 0)")  # axe takes a row that is half under the toolbar for a small one
    assert barriers(page) == []


@pytest.mark.over_http
@pytest.mark.parametrize(("game", "who"), [("sr2", "Tusk"), ("sla", "Tusk1"), ("d20", "Tusk")])
def test_a_blow_in_melee_needs_nothing_typed(fresh, game, who):
    page = begin(fresh, game, PHONE)
    aim(page, who, "Dock guard 8")
    expect(page.locator(".dice").get_by_label(re.compile("^(Attack|To hit)$"))).to_be_visible()
    tap(page, "Roll")
    expect(told(page)).to_be_in_viewport()


def test_a_typed_range_is_offered_again_either_way_round(fresh, barriers):
    page = begin(fresh, "ft", PHONE)
    aim(page, "Dock guard 1", "Mara Voss")
    expect(page.locator(".bands button")).to_have_text(["up to 12", "up to 24"])
    assert barriers(page) == []
    fill(page, **{"Range (MU)": 31})
    expect(page.locator(".bands")).to_be_hidden()
    tap(page, "Roll")
    expect(told(page)).to_be_visible()
    close(page)
    menu(page, "End the turn, with typed dice")
    tap(page, "End the turn")
    expect(page.locator("#clock")).to_contain_text("Turn 2")
    close(page)
    aim(page, "Mara Voss", "Dock guard 1")
    expect(page.get_by_label("Range (MU)", exact=True)).to_have_value("")
    tap(page, "31, as in turn 1")
    expect(page.locator("#panel .result")).to_contain_text("at 31 MU")


def test_several_targets_have_their_odds_and_every_fault_its_own_box(fresh, barriers):
    page = begin(fresh, "d20", LAPTOP)
    aim(page, "Marksman1", "Tusk")
    also_at(page, "Dock guard 2")
    rows = page.locator(".preview tbody tr")
    expect(rows).to_contain_text(["Marksman1 on Tusk", "Marksman1 on Dock guard 2"])
    expect(rows.last).to_contain_text("79%")  # 5 or more on a d20, less the 1 in 100 that DR 2 stops
    assert barriers(page) == []
    for name in ("Tusk", "Dock guard 2"):
        page.locator("summary", has_text=f"Only for {name}").click()
    page.locator(".fold", has_text="Only for Dock guard 2").get_by_label("Range").fill("far")
    fill(page, **{"Tusk: Attack": 21, "Dock guard 2: Attack": "x"})
    tap(page, "Roll")
    expect(page.locator("[aria-invalid=true]")).to_have_count(3)
    expect(
        page.locator(".fold", has_text="Only for Dock guard 2").locator(".field-fault")
    ).to_be_in_viewport()


def test_typed_dice_come_back_after_a_later_action_a_reload_and_two_undos(fresh):
    page = begin(fresh, "d20", LAPTOP)
    aim(page, "Marksman1", "Dock guard 1")
    fill(page.locator(".dice"), Attack=15, Damage="4, 3")
    tap(page, "Roll")
    tap(page, "Next to act")
    expect(page.locator("#log li").first).to_contain_text("is done")
    page.reload()
    tap(page, "Undo")
    expect(page.locator("#log li").first).to_contain_text("attacks")
    tap(page, "Undo")
    expect(page.locator(".dice").get_by_label("Damage", exact=True)).to_have_value("4, 3")
    tap(page, "Dock guard 3")
    expect(page.locator("#panel h2")).to_have_text("Marksman1 attacks Dock guard 3")
    tap(page, "Roll")
    expect(card(page, "Dock guard 3")).to_contain_text("6 of 11")  # 7 less DR 2
    expect(card(page, "Dock guard 1")).to_contain_text("11 of 11")


def test_care_says_what_it_is_and_a_result_shows_the_weapon_that_was_used(fresh):
    page = begin(fresh, "sr2", PHONE)
    page.get_by_label("Open Deadeye").click()
    tap(page, "Drop prone")
    expect(page.locator("#panel h2")).to_have_text("Drop prone: Deadeye")
    tap(page, "Drop prone")
    expect(page.locator("#panel .touched")).to_contain_text("prone")
    close(page)
    aim(page, "Tusk", "Dock guard 8")
    page.get_by_label("With", exact=True).select_option(index=1)
    expect(page.locator(".dice").get_by_label("Scatter", exact=True)).to_be_visible()
    tap(page, "Roll")
    expect(page.locator("#panel .touched")).to_contain_text("2/3")
    close(page)
    expect(card(page, "Tusk")).to_contain_text("2/3")
    page.get_by_label("Open Tusk").click()
    tap(page, "Reload")
    expect(page.locator("#panel").get_by_label("Weapon", exact=True).locator(":checked")).to_contain_text(
        "2/3"
    )
    expect(page.get_by_label("Rounds to load")).to_be_visible()


def test_the_damage_box_doubles_once_a_critical_is_typed(fresh):
    page = begin(fresh, "d20", LAPTOP)
    aim(page, "Marksman1", "Dock guard 1")
    damage = page.locator(".dice").get_by_label("Damage", exact=True)
    expect(damage).to_have_accessible_description("2d10")
    fill(page.locator(".dice"), Attack=20, Confirm_the_critical=20)
    expect(damage).to_have_accessible_description("4d10")
    expect(page.get_by_text("For a pool")).to_be_hidden()
