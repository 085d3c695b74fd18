"""The Lab, the Workshop and the Rules page in a real browser, using only what is on the screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.test_library_page import press
from tests.web.test_pages import field, figure, fold, tab

WIDTHS = [360, 1366]
GEAR = "Armour\tRating\nOven door\t7/+1\nTea tray\t2/+1\nQuilt\t4/+1"


def verdict(page):
    return page.locator("#answer .verdict")


def in_view(page, text):
    """The answer's own words or the strip's, whichever is on the screen."""
    page.wait_for_function(
        """text => [...document.querySelectorAll(".verdict, .fault, .tiles")].some((each) => {
            const { left, top, width } = each.getBoundingClientRect();
            const uppermost = document.elementFromPoint(left + width / 2, top + 6);
            return each.textContent.includes(text) && each.contains(uppermost);
        })""",
        arg=text,
    )


def with_saved(page, game, pairs):
    """As the first release kept them."""
    page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [f"gambeson.rules.{game}", json.dumps(pairs)]
    )


@pytest.mark.parametrize("game", ["sr2", "ft", "sla", "d20"])
def test_the_lab_opens_on_the_people_of_the_attack_page(screen, game):
    page = screen(f"/attack/{game}", 360)
    people = [field(page, label).input_value() for label in ("Who attacks", "Who is attacked")]
    tab(page, "Lab")
    assert all(people)
    assert [field(page, label).input_value() for label in ("Who attacks", "Who is attacked")] == people
    in_view(page, "does the most damage")
    page.get_by_role("link", name="Heat map").click()
    expect(page.get_by_role("group", name="What the shades mean")).to_be_visible()
    expect(verdict(page)).not_to_contain_text("cannot be played")


def test_another_kind_of_study_keeps_the_people_and_has_two_rule_sets_to_compare(screen):
    page = screen("/lab/sla?vary=armour&attacker=Street Patrol&using=pistol&target=Ganger&rule.bruise=extra")
    expect(verdict(page)).to_contain_text("Street Patrol with FEN 603")
    page.get_by_role("link", name="Two rule sets").click()
    expect(verdict(page)).to_contain_text("from Minimum to Extra raises the average damage")
    expect(verdict(page)).to_contain_text(re.compile("Street Patrol with FEN 603.* against Ganger"))


@pytest.mark.parametrize("width", WIDTHS)
def test_my_own_armours_are_ranked_for_their_wearer(fresh, barriers, width):
    page = fresh("/library/d20", width)
    press(page, "Import or paste")
    page.get_by_label("Or paste rows").fill(GEAR)
    press(page, "Import 3")
    expect(page.get_by_text("Oven door").first).to_be_visible()
    page.goto("/attack/d20")
    tab(page, "Lab")
    field(page, "What to vary").select_option(label="Armour")
    field(page, "Who attacks").select_option(label="Typed figures")
    field(page, "Weapon").fill("10")
    field(page, "Who is attacked").select_option(label="Typed figures")
    fold(page, "All that fit")
    for name in ("Tea tray", "Oven door", "Quilt"):
        page.get_by_role("checkbox", name=name).check()
    rows = page.locator("#answer").get_by_role("listitem")
    expect(rows).to_have_text(
        [re.compile(each, re.S) for each in ("Oven door.*3.00", "Quilt.*6.00", "Tea tray.*8.00")]
    )
    in_view(page, "Oven door gives the best protection")
    expect(page.locator("#answer .chart, #answer table")).to_have_count(0)
    field(page, "Weapon").fill("12")
    in_view(page, "the average damage is 5.00")
    assert barriers(page) == []
    page.get_by_role("button", name="Quilt").click()
    expect(figure(page, "on average")).to_have_text("8.00")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(rows).to_have_count(3)


def test_a_heat_map_has_a_legend_that_stops_short_of_an_outlier(screen, barriers):
    page = screen("/lab/d20?vary=weapon=1,2,3,4,5,6,900&vary=tough=0..5", 360, "dark")
    expect(page.get_by_role("group", name="What the shades mean")).to_have_text(
        re.compile(r"0\.00\s+3\.00\s+6\.00 or more")
    )
    assert barriers(page) == []


def test_every_d20_weapon_and_armour_fits_a_laptop_under_headings_that_stay(screen):
    page = screen("/lab/d20?vary=weapon&vary=armour", 1366)
    # A rocket launcher does three times what any gun does, and must not leave the guns all one shade.
    expect(page.get_by_role("group", name="What the shades mean")).to_contain_text("or more")
    last = page.locator("[data-cell]").last
    last.scroll_into_view_if_needed()
    for heading in ("Bulletproof Vest", "Tactical Dreadnought"):
        expect(page.get_by_role("columnheader", name=heading, exact=True)).to_be_in_viewport(ratio=0.9)
    with page.expect_download() as download:
        page.get_by_role("link", name="SVG").click()
    figures = re.findall(r">\d+\.\d\d</text>", download.value.path().read_text())
    assert len(figures) == page.locator("[data-cell]").count()


def test_each_axis_has_its_own_fault_and_keeps_what_was_typed(screen):
    page = screen("/lab/sr2?attacker=Ganger&target=Ganger&vary=body=1..4&vary=skill=2..4", 360)
    field(page, "From").first.fill("9")
    field(page, "To").last.fill("")
    fold(page, "Range, cover")
    field(page, "Target number").fill("hard")
    for leave in (lambda: None, page.reload, lambda: (tab(page, "Rules"), page.go_back())):
        leave()
        expect(page.locator(".field-fault")).to_have_text(
            [
                re.compile("Body must count upwards"),
                re.compile("Skill needs whole numbers"),
                re.compile("hard"),
            ]
        )
        expect(field(page, "From").first).to_have_value("9")
        expect(field(page, "To").last).to_have_value("")
        in_view(page, "Body must count upwards")


def test_whoever_is_picked_can_have_their_own_weapons_varied(screen):
    page = screen("/lab/sla?attacker=Serial Killer&target=Ganger&vary=armour")
    field(page, "Who attacks").select_option("Street Patrol")
    expect(verdict(page)).to_contain_text("Street Patrol with")
    field(page, "What to vary").select_option(label="Which of their weapons")
    expect(page.locator("#answer").get_by_role("button", name=re.compile("Baton|Pistol"))).to_have_count(2)


def test_a_duel_varies_who_fires_first(screen):
    twins = "&".join(f"{who}.weapon=1d2&{who}.hp=1&{who}.armour=1/1" for who in "ab")
    page = screen(f"/lab/d20/duel?{twins}", 360)
    page.get_by_role("button", name="Vary something").click()
    field(page, "What to vary").select_option(label="Who fires first")
    in_view(page, "Red first gives the highest chance that Red beats Blue: 66.7%")  # 1/2 + 1/8 + ...


@pytest.mark.parametrize("width", WIDTHS)
def test_any_number_of_rounds_is_handloaded_with_the_verdict_in_view(screen, barriers, width):
    page = screen("/workshop/sr2/handload", width)
    in_view(page, "Handloading 10 ")
    field(page, "Rounds to make").fill("35")
    in_view(page, "Handloading 35 ")
    # Explosive rounds cost 50 for ten.
    expect(page.locator("#answer dl div", has_text="Materials (nuyen)").locator("dd")).to_have_text("175")
    assert barriers(page) == []
    field(page, "Rounds to make").fill("lots")
    field(page, "Skill").fill("0")
    expect(page.locator(".field-fault")).to_have_count(2)
    in_view(page, "lots")
    page.get_by_role("link", name="Surgery").click()
    in_view(page, "Treating")
    page.get_by_role("link", name="Handload rounds").click()
    expect(field(page, "Rounds to make")).to_have_value("lots")


def test_a_load_is_listed_with_pickers(screen):
    page = screen("/workshop/sr2/loadout?weapon=heavy-pistol&rounds=20 regular", 360)
    page.get_by_role("button", name="Add a kind of round").click()
    page.get_by_role("combobox", name="Kind of round 2").select_option(label="APDS")
    page.get_by_role("textbox", name="How many").last.fill("10")
    in_view(page, "This load of 30 rounds")
    expect(verdict(page)).to_contain_text("110 nuyen")  # ten regular cost 20, and ten APDS 70


def test_saved_switches_that_the_rules_refuse_are_set_aside_and_told_once(screen, barriers):
    page = screen("/rules/d20", 360)
    saved = [
        ["rule.locations", "banana"],
        ["rule.bruise", "extra"],
        ["rule.healing", "gone"],
        ["rule.grit", "on"],
    ]
    with_saved(page, "sla", saved)
    page.goto("/attack/sla")
    notice = page.get_by_role("status").filter(has_text="set aside")
    expect(notice).to_contain_text(
        re.compile("Hit location table “banana”.*Healing “gone”.*Grit “on”.*plugin")
    )
    expect(page.locator("#hit .steps")).to_be_visible()
    expect(page).to_have_url(re.compile("rule.bruise=extra"))
    assert barriers(page) == []
    page.goto("/lab/sla")
    expect(verdict(page)).to_contain_text("Extra")
    expect(notice).to_have_count(0)
    tab(page, "Table")
    expect(field(page, "Bruise")).to_have_value("extra")
    expect(field(page, "Hit location table")).not_to_have_value("banana")

    tab(page, "Rules")
    page.get_by_role("listitem").filter(has_text="banana").get_by_role("button", name="Forget it").click()
    field(page, "Healing").select_option("Split")
    expect(page.get_by_role("listitem").filter(has_text="“")).to_have_text([re.compile("Grit")])
    page.get_by_role("button", name="Back to defaults").click()
    page.wait_for_function("""() => localStorage["gambeson.rules.sla"] === '[["rule.grit","on"]]'""")


@pytest.mark.over_http
def test_a_switch_that_was_set_aside_returns_with_its_plugin(screen):
    page = screen("/rules/d20")
    expect(page.get_by_role("link", name="Download as a profile")).to_be_visible()
    pairs = json.dumps([["rule.bruise", "extra"]])
    page.evaluate(
        "text => ['rules', 'aside'].forEach((key) => (localStorage[`gambeson.${key}.sla`] = text))", pairs
    )
    page.goto("/attack/sla")
    expect(field(page, "Bruise")).to_have_value("extra")
