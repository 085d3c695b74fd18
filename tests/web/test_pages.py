"""The question pages, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

SCREENS = [(360, "dark"), (1280, "light")]
PAGES = {
    **{f"/attack/{game}": "#odds .chart svg" for game in ("sr2", "ft", "sla", "d20", "padded")},
    "/lab/sla": "#answer .chart svg",
    "/lab/padded": "#answer .chart svg",
    "/lab/d20/duel": "#answer .chart svg",
    "/lab/ft/price": "#answer table",
    "/workshop/ft/sheet": "#answer .drawing svg",
    "/workshop/sr2": "#answer table",
    "/gear/sr2": "#answer table",
    "/gear/padded": ".empty",
    "/rules/ft": ".switch .origin",
    "/table/sla": "#start",
}
SHOT = "/attack/d20?weapon=2d10&drp=2&armor=10/%2B3"


def fold(page, title):
    page.locator("summary", has_text=title).click()


@pytest.mark.parametrize(("width", "scheme"), SCREENS)
def test_every_page_opens_on_an_answer_that_fits(screen, width, scheme):
    page = screen("/", width, scheme)
    for path, shown in PAGES.items():
        page.goto(path)
        expect(page.locator(shown).first).to_be_visible()
        expect(page.locator(".fault")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        controls = page.locator("input:not([type=hidden]), select")
        assert controls.evaluate_all("all => all.every(each => each.labels.length || each.ariaLabel)"), path


def test_the_odds_follow_the_form_and_the_link_repeats_them(screen):
    page = screen("/attack/d20?weapon=2d10")
    mean = page.locator("#odds .tiles b").first
    expect(mean).to_have_text("11.00")
    page.fill("[name=weapon]", "2d")
    expect(page.locator("#odds .fault")).to_contain_text("weapon")
    expect(page.locator("[name=weapon]")).to_have_attribute("aria-invalid", "true")
    page.fill("[name=weapon]", "2d10+3")
    expect(mean).to_have_text("14.00")
    before = page.url
    page.locator("#hit-card").get_by_role("button", name="Roll").click()
    expect(page).not_to_have_url(before)
    seed = re.search(r"seed=(\d+)", page.url)[1]
    expect(page.locator("#hit")).to_contain_text(f"Seed: {seed}")
    expect(screen(page.url).locator("#hit")).to_have_text(page.locator("#hit").text_content())
    page.get_by_label("Pick weapon").select_option("boltgun")
    expect(page).to_have_url(re.compile("weapon=boltgun"))


def test_the_tables_dice_are_explained_with_origin_and_switch(screen):
    page = screen(SHOT, 360)
    fold(page, "Dice from the table")
    page.get_by_label("Pick a roll").select_option("damage")
    page.get_by_label("What was rolled").fill("11")
    expect(page.locator("#hit .verdict")).to_contain_text("7 damage")
    expect(page.locator("#glance")).to_contain_text("7.00")
    expect(page.locator(".steps li", has_text="DR 10").locator("i")).to_have_text("armour_rulearticle")
    expect(screen(page.url).get_by_label("What was rolled")).to_have_value("11")


def test_a_links_unknown_field_is_named(screen):
    expect(screen(f"{SHOT}&hpp=3").locator("#odds .fault")).to_contain_text("Did you mean hp")


def test_a_links_measure_is_drawn_in_any_spelling_or_named_as_unknown(screen):
    page = screen("/attack/d20?weapon=2d10&measure=Total-Damage")
    expect(page.locator("#odds .tiles")).to_contain_text("11.00 mean total damage")
    page.goto("/attack/d20?weapon=2d10&measure=masive")
    expect(page.locator("#odds .fault")).to_contain_text("measure")


def test_a_flag_that_follows_the_gear_can_be_turned_off(screen):
    # An SMG's base is 2, half of Power 7 adds 4, and automatic fire adds 1.
    page = screen("/workshop/sr2/build?weapon=smg&automatic=no")
    target_number = page.locator("#answer tr", has=page.get_by_text("tn", exact=True)).locator("td")
    expect(target_number).to_have_text("6")
    page.get_by_label("automatic").select_option("")
    expect(target_number).to_have_text("7")


def test_a_heat_maps_cell_opens_by_keyboard_and_it_downloads(screen):
    page = screen("/lab/d20?vary=weapon=1d6,2d6&vary=damage_bonus=0..2")
    page.locator("[data-cell][tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog .tiles b").first).to_have_text("8.00")  # 2d6 + 1
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text().count("\n") == 7


def test_a_bar_of_the_second_rule_set_opens_under_its_rules(screen, api):
    shot = "weapon=4x%20beam-2&integral=2"
    page = screen(f"/lab/ft?{shot}&vary=range=6,18&versus.rerolls=hits")
    page.locator(".chart .mark-rect.role-mark path").nth(1).click()
    mean = api.get(f"/api/odds/ft?{shot}&range=6&rule.rerolls=hits").json()["measures"]["damage"]["mean"]
    expect(page.locator("dialog .tiles b").first).to_have_text(f"{mean:.2f}")
    expect(page.locator("#cell-link")).to_have_attribute("href", re.compile("rule.rerolls=hits"))


def test_switches_set_on_the_rules_page_start_new_questions_but_not_links(screen):
    page = screen("/rules/ft")
    page.get_by_label("rerolls").select_option("hits")
    expect(page.locator("#profile")).to_have_attribute("href", re.compile("hits"))
    page.get_by_role("link", name="Attack").click()
    expect(page).to_have_url(re.compile(r"rule\.rerolls=hits"))
    page.goto("/attack/ft?weapon=beam-1&range=1")
    expect(page.locator("[name='rule.rerolls']")).to_have_value("cascade")


def test_imported_gear_is_listed_and_its_name_stays_text(screen):
    page, name = screen("/gear/d20"), "<img src=x> axe"
    fold(page, "Import your own")
    sheet = f"type,name,extends\nweapon,{name},boltgun\n".encode()
    page.set_input_files("#sheet", {"name": "mine.csv", "mimeType": "text/csv", "buffer": sheet})
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#imported")).to_contain_text(name)
    page.get_by_label("Search").fill("img")
    expect(page.locator("#answer h3")).to_contain_text(name)
    page.goto(f"/lab/d20?vary=weapon={name},boltgun")
    expect(page.locator(".chart svg")).to_contain_text(name)
