"""The Table, in a real browser. The stories begin from an empty data folder and use only what is on the screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[2] / "examples"
LAPTOP, PHONE = 1366, 360


def card(page, name):
    return page.locator(f".combatant[data-name='{name}']")


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def fill(place, **values):
    for label, value in values.items():
        place.get_by_label(label.replace("_", " "), exact=True).last.fill(str(value))


def menu(page, entry):
    page.get_by_label("More actions").click()
    press(page, entry, ".toolbar .menu")


def close(page):
    page.locator("#panel header").get_by_label("Close").click()


def told(page):
    return page.locator("#panel .result .verdict")


def add_character(page, name, figures, *weapons):
    page.locator("summary", has_text="Add").first.click()
    press(page, "Character")
    panel = page.locator("#panel")
    fill(panel, Name=name, **figures)
    for number, weapon in enumerate(weapons):
        if number:
            press(page, "Add a weapon")
        fill(panel.locator(".weapon").nth(number), **weapon)
    press(page, "Save")
    expect(told(page)).to_have_text(f"Added {name}")
    close(page)


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
def test_a_party_of_ones_own_fights_and_goes_on_hurt(fresh, barriers, width):
    page = fresh("/library/d20", width)
    add_character(
        page,
        "Ilse",
        {"Hit_points": 20, "Defense": 14, "Initiative_modifier": 30},
        {"Weapon": "1d4", "Attack_bonus": 1},
        {"Weapon": "2d8", "Attack_bonus": 6},
    )
    add_character(page, "Orc", {"Hit_points": 30, "Defense": 12, "Initiative_modifier": 0}, {"Weapon": "1d6"})
    page.get_by_role("link", name="Table").click()
    page.get_by_label("Name of the fight").fill("The mill")
    for row, who in enumerate(("Ilse", "Orc")):
        page.get_by_label("Who", exact=True).nth(row).select_option(who)
    page.get_by_label("Number").last.fill("2")
    assert barriers(page) == []
    press(page, "Start the fight")
    expect(page.locator("#order")).to_contain_text("Now: Ilse")
    players = fresh("/watch", width, "dark")
    expect(page.locator("#players")).to_have_text("Players see nothing")
    expect(players.locator("#board")).to_contain_text("has not put a fight")
    page.locator("#players").click()
    press(page, "Show this fight")
    expect(page.locator("#players")).to_have_text("Players see this fight")
    close(page)

    press(page, "Orc1")
    page.get_by_label("With").select_option("2d8")
    expect(page.locator(".dice")).to_contain_text("2d8")
    fill(page.locator(".dice"), Attack=15, Damage="5, 4")
    page.reload()
    expect(page.locator(".dice").get_by_label("Damage", exact=True)).to_have_value("5, 4")
    assert barriers(page) == []
    press(page, "Roll")
    expect(told(page)).to_contain_text("9 damage")
    expect(told(page)).to_be_in_viewport()
    page.get_by_label("Wrong target?").select_option("Orc2")
    press(page, "Mend")
    expect(card(players, "Orc2")).to_contain_text("21 of 30")
    expect(card(players, "Orc1")).to_contain_text("30 of 30")
    assert barriers(page) == barriers(players) == []

    # After an undo the dice are still in their boxes, for whichever target is meant.
    press(page, "Undo")
    expect(page.locator(".dice").get_by_label("Damage", exact=True)).to_have_value("5, 4")
    page.locator("summary", has_text="Other targets").click()
    page.get_by_role("group", name="Targets").get_by_label("Orc1").check()
    expect(page.locator("#panel h2")).to_have_text("Ilse attacks Orc1, Orc2")
    page.get_by_role("group", name="Targets").get_by_label("Orc2").uncheck()
    expect(page.locator("#panel h2")).to_have_text("Ilse attacks Orc1")
    press(page, "Roll")
    expect(card(players, "Orc1")).to_contain_text("21 of 30")
    press(page, "Next to act")
    expect(page.locator("#order")).to_contain_text("Now: Orc")

    page.get_by_label("Open Ilse").click()
    press(page, "Harm")
    fill(page, Amount=7)
    page.get_by_label("Hide from players").check()
    press(page, "Harm")
    expect(page.locator("#panel .result")).to_contain_text("13 of 20")
    expect(card(players, "Ilse")).to_contain_text("13 of 20")
    expect(players.locator("#log")).not_to_contain_text("Harm")
    page.go_back()
    expect(page.locator("#panel")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    menu(page, "Save to the library, or export")
    with page.expect_download() as download:
        page.locator("#panel").get_by_role("link", name="Party").click()
    assert "hp_lost = 7" in Path(download.value.path()).read_text()
    close(page)
    page.get_by_role("link", name="Table").click()
    page.get_by_label("From another fight").select_option(label="Party, from The mill")
    press(page, "Start the fight")
    expect(card(page, "Ilse")).to_contain_text("13 of 20")
    expect(page.locator("#players")).to_have_text("Players see The mill")


def test_a_roster_brings_its_ships_and_fights_are_renamed_copied_and_deleted(fresh, barriers):
    page = fresh("/table/ft", LAPTOP, "dark")
    page.locator("summary", has_text="From a roster file").click()
    page.get_by_label("A roster file").set_input_files(EXAMPLES / "fights/ft.toml")
    expect(page.locator("output").first).to_have_text("ft.toml")
    press(page, "Start the fight")
    expect(page.locator(".field-fault")).to_contain_text("lantern.json")
    page.get_by_label("Files that the roster names").set_input_files([*EXAMPLES.glob("ships/*.json")])
    expect(page.locator("output").last).to_contain_text("raiders.json")
    press(page, "Start the fight")
    page.get_by_label("Open flint").click()
    expect(page.locator("#panel .drawing svg")).to_be_visible()
    press(page, "Attack with flint")
    press(page, "freighter")
    fill(page, **{"Range (MU)": 6})
    expect(page.locator("#panel .tiles")).to_contain_text("to destroy")
    assert barriers(page) == []
    press(page, "Roll")
    expect(page.locator("#log")).to_contain_text("flint attacks freighter")

    page.get_by_role("link", name="Table").click()
    for action, listed in (
        ("Rename", ["Convoy"]),
        ("Copy", ["Convoy (copy)", "Convoy"]),
        ("Delete", ["Convoy"]),
    ):
        page.get_by_label("Rename, copy or delete").first.click()
        press(page, action)
        if action == "Rename":
            page.get_by_label("New name").fill("Convoy")
            page.keyboard.press("Enter")
        expect(page.locator(".fights a strong")).to_have_text(listed)
    page.locator("summary", has_text="Deleted fights").click()
    press(page, "Restore Convoy (copy)")
    expect(page.locator(".fights a")).to_have_count(2)


@pytest.mark.over_http
def test_a_second_tap_and_a_lost_reply_each_apply_once(screen, api, start):
    name = start()
    page = screen(f"/fight/{name}")
    page.get_by_role("button", name="End turn").dblclick(delay=40)
    expect(page.locator("#clock")).to_contain_text("Turn 2")
    press(page, "ada")
    press(page, "bo")

    def lose_the_reply(route):
        route.fetch()
        route.fulfill(body="garbled")

    page.route("**/attack.view*", lose_the_reply, times=1)
    place = page.get_by_role("button", name="Roll").bounding_box()
    for pause in (500, 1500, 200):
        page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
        page.wait_for_timeout(pause)
    expect(told(page)).to_be_visible()
    log = api.get(f"/api/fights/{name}/log").json()["entries"]
    assert [each["command"] for each in log] == ["start", "next", "attack"]


def test_an_attack_by_keyboard_alone(screen, start):
    page = screen(f"/fight/{start()}")
    page.locator("#pick-ada").focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Roll")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("ada attacks bo")
    page.keyboard.press("Escape")
    expect(page.locator("#pick-bo")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(page.locator("#log")).not_to_contain_text("attacks")


def test_a_fight_holds_what_its_forms_show_and_nothing_else(screen, api, start):
    name = start({}, "sr2")
    page = screen(f"/fight/{name}")
    press(page, "Add a combatant", "#board")
    fill(
        page,
        Name="Vic",
        Side="us",
        Body="lots",
        Armour="5/3",
        Weapon="Ares Predator",
        Ammunition="APDS",
        Skill=-4,
    )
    press(page, "Add", "#panel")
    expect(page.locator("[aria-invalid=true]")).to_have_count(2)
    fill(page, Body=4, Skill=5)
    press(page, "Add", "#panel")
    expect(card(page, "Vic")).to_contain_text("Ares Predator, APDS")

    def stored():
        return api.get(f"/api/fights/{name}").json()["combatants"][0]["fields"]

    gun = {"weapon": "Ares Predator", "ammo": "APDS", "skill": 5}
    assert stored() == {"body": 4, "armour": "5/3", "weapons": {"Ares Predator": gun}}
    api.post(f"/api/fights/{name}/set", json={"who": "Vic", "loaded": 3})
    page.get_by_label("Open Vic").click()
    press(page, "Edit")
    fill(page, Name="Victor", Weapon="Colt Manhunter")
    expect(page.get_by_label("Loaded", exact=True)).to_have_value("")
    press(page, "Save")
    expect(card(page, "Victor")).to_contain_text("Colt Manhunter, APDS")
    assert [*stored()["weapons"].values()] == [gun | {"weapon": "Colt Manhunter"}]


def test_the_other_panels_and_a_name_that_looks_like_markup(screen, start, barriers):
    name = '<i>"x"</i>'
    block = {"weapon": "1d6", "attack_bonus": 2, "defense": 10, "hp": 9}
    dying = {"side": "blue", "hp": 5, "hp_lost": 14, "fort": 0}
    page = screen(
        "/fight/"
        + start({name: block | {"side": "<b>", "hp_lost": 3}, "bo": block | {"side": "blue"}, "cy": dying})
    )
    menu(page, "End the turn, with typed dice")
    page.locator(".dice").get_by_label("Cy: Fortitude save").fill("20")
    press(page, "End the turn")
    expect(card(page, "cy")).to_contain_text("stable")
    menu(page, "Forecast the rest")
    expect(page.locator("#panel")).to_contain_text("<b> win")
    page.locator("summary", has_text="What if?").click()
    page.get_by_label("What to vary").select_option(label="bo: How many")
    page.get_by_label("To", exact=True).first.fill("3")
    expect(page.locator("#panel .chart svg")).to_be_visible()
    page.get_by_label("A second thing").select_option(label="bo: Defense")
    expect(page.locator("#panel .preview")).to_contain_text("18 cells")
    menu(page, "Let time pass")
    fill(page, Time="2 turns")
    page.keyboard.press("Enter")
    expect(page.locator("#clock")).to_contain_text("Turn 4")
    menu(page, "Change switches")
    page.get_by_label("DR stacks").click()
    press(page, "Change")
    expect(page.locator("#log")).to_contain_text("changes the rules")
    press(page, name)
    press(page, "bo")
    page.locator("summary", has_text="Which weapon is best?").click()
    expect(page.locator(".ranking")).to_contain_text("65%")  # 8 or more on a d20
    for entry, then in (("Add a condition", "Add"), ("Heal", "Heal"), ("Save to the library", "Save")):
        page.get_by_label(f"Open {name}").click()
        press(page, entry, "#panel")
        if then != "Save":
            page.locator("#panel .field input").first.fill("3")
        assert barriers(page) == []
        press(page, then, "#panel")
        expect(told(page)).to_contain_text(name)
    page.get_by_label(f"Open {name}").click()
    press(page, "End: 3")
    expect(page.locator("#latest")).to_contain_text("3 ends")
    page.get_by_label(f"Open {name}").click()
    press(page, "Remove from the fight")
    expect(page.locator("#log")).to_contain_text(f"{name} leaves")


def test_a_plugins_game_has_a_table(screen, start):
    page = screen(f"/fight/{start({}, 'padded')}", PHONE)
    press(page, "Add a combatant", "#board")
    fill(page, Name="foe", Side="red", How_many=2, Dice=3, Vigour=3)
    page.get_by_label("Hide from players").check()
    press(page, "Add", "#panel")
    close(page)
    expect(card(page, "foe1")).to_contain_text("hidden")
    for name in ("foe1", "foe2", "Roll"):
        press(page, name)
    expect(page.locator("#log")).to_contain_text("foe1 attacks foe2")


def test_a_fight_keeps_its_title_and_a_ship_is_asked_its_range(fresh):
    page, title = fresh("/table/ft", PHONE), "Ko'Tek's Last Stand: Act II!"
    page.get_by_label("Name of the fight").fill(title)
    for row, who in enumerate(("Sample cruiser", "Sample frigate")):
        page.get_by_label("Who", exact=True).nth(row).select_option(label=who)
    press(page, "Start the fight")
    expect(page.locator("h1")).to_have_text(title)
    page.locator(".combatant:not(.now) .pick").click()
    expect(page.get_by_role("button", name="up to 12")).to_be_in_viewport()
    expect(page.locator("[aria-invalid=true]")).to_have_count(0)
    press(page, "Roll")
    expect(page.locator("[aria-invalid=true]")).to_have_count(1)
    close(page)
    page.get_by_role("link", name="Table").click()
    expect(page.locator("#fights")).to_contain_text(title)
