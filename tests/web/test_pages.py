"""The question pages in a real browser, using only what is on the screen."""

import re

import pytest
from playwright.sync_api import expect

PARTY = """
[Marta]
armour = "10/+3"
hp = 30
weapons.cleaver = { weapon = "1d6" }
weapons.maul = { weapon = "2d10", drp = 2 }

[Dummy]
weapon = "1d4"
hp = 6
"""


def field(page, label):
    return page.get_by_label(label, exact=True)


def fold(page, title):
    page.locator("summary", has_text=title).first.click()


def tab(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()
    expect(page).to_have_title(re.compile(name))


def figure(page, label):
    return page.locator(".answer .tiles p", has_text=label).locator("b")


@pytest.fixture(scope="module")
def party(api):
    assert api.post("/api/gear/d20/import?name=party.toml", content=PARTY).status_code == 200


@pytest.mark.parametrize("width", [360, 1280])
def test_one_of_the_party_attacks_with_the_tables_dice(screen, party, width):
    page = screen("/attack/d20?weapon=9d6&armour=20/9&hp=500", width)
    field(page, "Who attacks").select_option("Marta")
    field(page, "Who is attacked").select_option("Dummy")
    expect(figure(page, "on average")).to_have_text("3.50")  # neither the 9d6 nor the armour stays
    expect(figure(page, "to drop")).to_have_text("16.7%")
    field(page, "With").select_option(label="2d10 (maul)")
    field(page, "Who is attacked").select_option("Marta")
    box = page.locator(".dice").get_by_label("Damage")
    for typed in ("11", "5, 6"):
        box.fill(typed)
        expect(page.locator("#hit .verdict")).to_contain_text("7 damage")  # the article's own example
    expect(page.locator("#odds")).to_contain_text("take the typed dice as already rolled")
    box.fill("5, 16")
    expect(box).to_have_accessible_description(re.compile("d10 cannot show 16"))
    box.fill("11")
    expect(page).to_have_url(re.compile("damage=11"))
    expect(screen(page.url, width).locator("#hit .verdict")).to_contain_text("7 damage")


@pytest.mark.over_http
def test_a_pick_made_before_the_pages_script_has_come_still_counts(screen, party):
    page, held = screen("/rules/d20"), []
    page.route("**/attack.js*", lambda route: held.append(route))
    page.goto("/attack/d20?weapon=9d6&armour=20/9&hp=500")
    field(page, "Who attacks").select_option("Marta")
    field(page, "Who is attacked").select_option("Dummy")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(figure(page, "on average")).to_have_text("3.50")


def test_a_ship_keeps_its_own_figures(screen, api):
    page = screen("/attack/ft?weapon=6x%20beam-2&range=10&hull=40&integral=3")
    field(page, "Who is attacked").select_option("Sample frigate")
    alone = api.get("/api/odds/ft?weapon=6x%20beam-2&range=10&ship=sample-frigate").json()["down_by"]["1"]
    expect(figure(page, "to destroy")).to_have_text(f"{alone:.1%}")


def test_every_fault_stands_by_its_field_and_nothing_typed_is_lost(screen):
    page = screen("/attack/sr2?weapon=9M&skill=6&body=4", 360)
    wrong = {"Weapon": "9Q", "Skill": "many", "Body": "999"}
    for label, text in wrong.items():
        field(page, label).fill(text)
    for leave_and_return in (
        page.reload,
        lambda: (tab(page, "Rules"), page.go_back()),
        lambda: (tab(page, "Lab"), tab(page, "Attack")),
    ):
        leave_and_return()
        for label, text in wrong.items():
            expect(field(page, label)).to_have_value(text)
            expect(field(page, label)).to_have_accessible_description(re.compile(text))
    page.locator("#glance").click()
    expect(page.locator(".field-fault").first).to_be_in_viewport()


def test_wounds_have_their_names_and_only_rounds_that_fit_are_offered(screen):
    page = screen("/attack/sr2?weapon=heavy-pistol&skill=6&body=4")
    expect(page.locator(".columns li span")).to_have_text(
        ["Unhurt", "Light", "Moderate", "Serious", "Deadly"]
    )
    shot = page.get_by_label("Pick: Ammunition").locator("option", has_text=re.compile("titanium.shot", re.I))
    expect(shot).to_have_count(0)
    field(page, "Weapon").fill("shotgun-00-gauge")
    expect(shot).to_have_count(1)


def test_a_pick_replaces_and_the_plus_adds(screen):
    page = screen("/attack/sr2?weapon=9M&skill=4&body=4&armour=4")
    picker = page.get_by_label("Pick: Armour", exact=True)
    first, second, third = picker.locator("option").all_text_contents()[1:4]
    for name in (first, second):  # as typing into the list passes through each
        picker.select_option(label=name)
    expect(field(page, "Armour")).to_have_value(second)
    page.get_by_label("Add another to: Armour").first.click()
    picker.select_option(label=third)
    expect(field(page, "Armour")).to_have_value(f"{second} + {third}")


def test_each_visit_has_its_own_dice_and_a_link_repeats_them(screen):
    pages = [screen("/attack/d20?weapon=20d20") for _ in range(2)]
    for page in pages:
        expect(page.locator("#hit")).to_contain_text("Seed")
    assert pages[0].url != pages[1].url
    expect(screen(pages[0].url).locator("#hit")).to_have_text(pages[0].locator("#hit").text_content())


def test_a_links_unknown_field_or_measure_is_named(screen):
    page = screen("/attack/d20?weapon=2d10&hpp=3")
    expect(page.locator("#odds .fault")).to_contain_text("Did you mean Hit points")
    page.goto("/attack/d20?weapon=2d10&measure=masive")
    expect(page.locator("#odds .fault")).to_contain_text("masive")


def test_axes_are_picked_and_a_cell_opens_by_keyboard(screen):
    page = screen("/lab/d20?vary=weapon=1d6,2d6,3d6,4d6,5d6,6d6")
    page.get_by_role("button", name="Vary something else").click()
    field(page, "What to vary").last.select_option(label="Damage bonus")
    field(page, "To").fill("1")
    expect(page.locator("[data-cell]")).to_have_count(12)
    expect(page.locator("#answer > :first-child")).to_have_class("verdict")
    page.locator("[data-cell][tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(figure(page, "on average")).to_have_text("8.00")  # 2d6 + 1
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text().count("\n") == 13


def test_a_bar_of_the_second_rule_set_opens_under_its_rules(screen, api):
    shot = "weapon=4x%20beam-2&integral=2"
    page = screen(f"/lab/ft?{shot}&vary=range=6,18&versus.rerolls=hits")
    page.locator(".chart .mark-rect.role-mark path").nth(1).click()
    mean = api.get(f"/api/odds/ft?{shot}&range=6&rule.rerolls=hits").json()["measures"]["damage"]["mean"]
    expect(figure(page, "on average")).to_have_text(f"{mean:.2f}")
    expect(page.get_by_role("link", name="Open on the Attack page")).to_have_attribute(
        "href", re.compile("rule.rerolls=hits")
    )


def test_a_duel_between_two_of_the_party(screen, party):
    page = screen("/lab/d20/duel", 360)
    for label in ("First duellist", "Second duellist"):
        field(page, label).select_option("Dummy")
    fold(page, "Change the figures")
    field(page, "Hit points").first.fill("none")
    expect(field(page, "Hit points").first).to_have_attribute("aria-invalid", "true")
    field(page, "Hit points").first.fill("25")  # six blows of 1d4 cannot do it, and six of its own must
    expect(figure(page, "Red Dummy wins")).to_have_text("100.0%")


def test_a_duel_varies_a_field(screen, party):
    page = screen("/lab/d20/duel?a=Dummy&b=Dummy")
    page.get_by_role("button", name="Vary something").click()
    field(page, "What to vary").select_option(label="Damage bonus (first duellist)")
    expect(page.locator("#answer .chart svg")).to_be_visible()
    expect(page).to_have_url(re.compile(r"vary=a\.damage_bonus=0\.\.8"))


def test_a_refit_is_kept_and_then_priced(screen):
    page = screen("/workshop/ft/refit?ship=sample-cruiser&hull=20")
    page.get_by_label("Keep this ship").fill("Thin Margin")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Thin Margin is in your library")).to_be_visible()
    page.get_by_role("link", name="Fair price").click()
    page.get_by_label("Pick: Your ship").select_option("Thin Margin")
    expect(page.locator("#answer .verdict")).to_contain_text("Thin Margin")
    expect(field(page, "Hull")).to_have_attribute("placeholder", "20")


def test_saved_switches_outlast_links_tabs_and_bad_values(screen):
    page = screen("/attack/sla")
    expect(page.locator("#hit .steps")).to_be_visible()
    tab(page, "Rules")
    other = page.context.new_page()
    other.goto("/rules/sla?rule.tracks=shared")
    field(page, "Bruise").select_option("Extra")
    expect(field(other, "Bruise")).to_have_value("extra")
    field(other, "Healing").select_option("Split")
    expect(field(page, "Healing")).to_have_value("split")
    field(page, "Hit location table").fill("banana")
    expect(field(page, "Hit location table")).to_have_attribute("aria-invalid", "true")
    for go_on in (
        lambda: tab(page, "Attack"),
        lambda: tab(page, "Lab"),
        page.get_by_role("link", name="Heat map").click,
    ):
        go_on()
        expect(page).to_have_url(re.compile("bruise=extra.*healing=split"))
        assert "banana" not in page.url and "shared" not in page.url
    page.goto("/attack/sla?weapon=5/4/3")  # a link says all that it means
    expect(field(page, "Bruise")).to_have_value("minimum")


def test_the_logo_keeps_the_game_and_the_theme_is_remembered(screen):
    page = screen("/rules/sla", scheme="dark")
    dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_label("Change between light and dark").click()
    page.get_by_role("link", name="Gambeson").click()
    expect(page).to_have_title(re.compile("Attack.*SLA"))
    page.reload()
    expect(page.locator("body")).not_to_have_css("background-color", dark)


def test_a_name_that_looks_like_markup_stays_text(screen, api):
    name = "<img src=x> axe"
    api.post("/api/gear/d20/import?name=mine.csv", content=f"type,name,extends\nweapon,{name},boltgun\n")
    page = screen(f"/lab/d20?vary=weapon={name},boltgun")
    expect(page.locator("#answer .places")).to_contain_text(name)
    expect(page.get_by_label(name, exact=True)).to_be_checked()


def test_dice_that_a_critical_would_not_take_still_leave_odds(screen):
    page = screen("/attack/d20?weapon=2d8&attack_bonus=0&defense=11&hp=50")
    page.locator(".dice").get_by_label("Damage").fill("4, 5")
    expect(page.locator("#odds")).to_contain_text("Damage, as typed, does not fit every way")
    expect(figure(page, "to hurt")).to_have_text("50.0%")  # 11 or more on a d20
    page.locator(".dice").get_by_label("Attack").fill("15")
    expect(figure(page, "on average")).to_have_text("9.00")


def test_a_mistyped_die_is_marked_with_the_other_faults(screen):
    page = screen("/attack/d20?weapon=2d8&range=far&dice.damage=lots")
    for label in ("Range (ft)", "Damage"):
        expect(field(page, label)).to_have_attribute("aria-invalid", "true")
    page.goto("/attack/sr2?weapon=9M&body=4&dice.attack=6,5,2")
    expect(field(page, "Attack")).to_have_accessible_description(
        re.compile("dice of this roll are not known")
    )


def test_an_attack_goes_on_to_the_lab_with_its_people(screen, party):
    page = screen("/attack/d20?attacker=Marta&target=Dummy&dice.damage=3")
    expect(page.locator("#hit .steps")).to_be_visible()
    page.get_by_role("link", name="By armour").click()
    expect(page.locator("#answer .verdict")).to_contain_text("the best protection")
    expect(field(page, "Who attacks")).to_have_value("Marta")
    assert "dice" not in page.url


def test_the_odds_stay_in_view_on_a_wide_screen(screen):
    page = screen("/attack/ft")
    expect(page.locator("#hit .steps")).to_be_visible()
    expect(page.locator("#glance")).to_be_hidden()
    page.get_by_text("Seed:").scroll_into_view_if_needed()
    expect(page.locator("#glance .tiles")).to_be_in_viewport()


def test_a_ship_picked_in_the_workshop_keeps_its_own_figures(screen):
    page = screen("/workshop/ft/refit?ship=sample-frigate&hull=8")
    expect(page.locator("#answer .verdict")).to_contain_text("hull 8")
    page.get_by_label("Pick: Ship").select_option("Sample cruiser")
    expect(field(page, "Hull")).to_have_value("")
    expect(field(page, "Hull")).to_have_attribute("placeholder", "24")
    expect(page.locator("#answer .verdict")).to_contain_text("Sample cruiser as it is")


def test_the_tables_of_figures_come_when_their_fold_opens_and_then_follow(screen):
    page = screen("/attack/d20?weapon=1d4")
    expect(page.locator("#odds .tiles")).to_contain_text("2.50")
    fold(page, "All the figures")
    expect(page.locator("#odds table").first).to_contain_text("75.0%")  # 2 or more
    expect(page.locator("summary", has_text="All the figures")).to_be_focused()
    field(page, "Weapon").fill("1d5")
    expect(page.locator("#odds table").first).to_contain_text("80.0%")
