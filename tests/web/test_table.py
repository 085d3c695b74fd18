"""The Table page, in a real browser."""

import pytest
from playwright.sync_api import expect

FOES = {
    "sr2": {"weapon": "9M", "skill": 6, "body": 3},
    "ft": {"weapon": "4x beam-2", "hull": 9},
    "sla": {"weapon": "5/4/3", "hits": 10},
    "d20": {"weapon": "2d6", "hp": 9},
    "padded": {"dice": 3, "vigour": 3},
}
SETTLED = 1300  # milliseconds, after which a tap in the same place is no longer a double tap


def card(page, name):
    return page.locator(f".combatant[data-name='{name}']")


def aim(page, attacker="ada", target="bo"):
    for name in (attacker, target):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#panel h2")).to_have_text(f"{attacker} attacks {target}")


def roll(page):
    return page.locator("#panel .primary")


@pytest.mark.parametrize(
    ("game", "width"), [("sr2", 360), ("ft", 1280), ("sla", 360), ("d20", 1280), ("padded", 360)]
)
def test_a_fight_from_an_empty_table_to_a_fall(screen, api, game, width):
    page = screen(f"/table/{game}", width)
    page.get_by_role("button", name="Start the fight").click()
    page.locator("#board").get_by_role("button", name="Add a combatant").click()
    for name, value in {"name": "foe", "side": "red", "count": "2"}.items():
        page.fill(f"#panel [name={name}]", value)
    for name, value in FOES[game].items():
        page.fill(f"#panel [name={name}]", str(value))
    roll(page).click()
    expect(card(page, "foe2")).to_be_visible()
    page.wait_for_timeout(SETTLED)
    aim(page, "foe1", "foe2")
    if game == "ft":
        page.fill("#panel [name=range]", "6")
    expect(page.locator("#panel .columns")).to_be_visible()
    roll(page).click()
    expect(page.locator("#panel .verdict")).to_be_visible()
    expect(page.locator("#undo")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert card(page, "foe2").locator(".drawing svg").count() == (game in ("ft", "sla"))
    fight = "/api/fights/" + page.locator("#fight").get_attribute("data-name")
    for _ in range(100):  # the rest is played from elsewhere, and the page follows
        if api.post(
            f"{fight}/attack",
            json={"attacker": "foe1", "target": "foe2"} | ({"range": 6} if game == "ft" else {}),
        ).json()["result"]["down"]:
            break
        api.post(f"{fight}/next")
    expect(card(page, "foe2").locator(".out")).to_be_attached()


@pytest.mark.parametrize("width", [360, 1280])
def test_typed_dice_care_and_undo_with_a_second_screen_following(screen, start, width):
    page, players = screen(f"/fight/{start()}", width), screen("/watch", width, "dark")
    aim(page)
    page.locator("summary", has_text="Dice from the table").click()
    page.locator(".dice").get_by_label("Attack").fill("15")
    page.locator(".dice").get_by_label("Damage").fill("11")
    expect(page.locator("#panel .tiles b").last).to_have_text("7.00")
    page.get_by_label("Hide from players").check()
    roll(page).click()
    expect(card(players, "bo")).to_contain_text("7/30")
    expect(players.locator("#log")).not_to_contain_text("attacks")
    page.get_by_label("Close").click()
    page.get_by_label("Care for or edit bo").click()
    page.locator("summary", has_text="Heal").click()
    page.fill("#heal-points", "3")
    page.get_by_role("button", name="Heal").click()
    expect(card(players, "bo")).to_contain_text("4/30")
    page.click("#undo")
    expect(card(players, "bo")).to_contain_text("7/30")
    assert players.evaluate("document.documentElement.scrollWidth") <= width


def test_a_double_tap_and_a_lost_reply_each_apply_once(screen, api, start):
    name = start()
    page = screen(f"/fight/{name}")
    page.get_by_role("button", name="End turn").dblclick(delay=40)
    expect(page.locator("#clock")).to_contain_text("Turn 2")
    aim(page)

    def lose_the_reply(route):
        route.fetch()
        route.fulfill(body="garbled")

    page.route("**/attack.view*", lose_the_reply, times=1)
    roll(page).evaluate(
        "button => { button.click(); return new Promise(done => setTimeout(() => done(button.click()), 500)) }"
    )
    expect(page.locator("#panel .verdict")).to_be_visible()
    log = api.get(f"/api/fights/{name}/log").json()["entries"]
    assert [each["command"] for each in log] == ["start", "next", "attack"]


def test_an_attack_by_keyboard_alone(screen, start):
    page = screen(f"/fight/{start()}")
    page.locator("#pick-ada").focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(roll(page)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("ada attacks bo")
    page.keyboard.press("Escape")
    expect(page.locator("#pick-bo")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(page.locator("#log")).not_to_contain_text("attacks")


def test_the_other_panels_and_a_name_that_looks_like_markup(screen, start):
    name = '<i>"x"</i>'
    block = {"weapon": "1d6", "hp": 9}
    page = screen("/fight/" + start({name: block | {"side": "<b>"}, "bo": block | {"side": "blue"}}))

    def choose(entry):
        page.get_by_label("More actions").click()
        page.get_by_role("button", name=entry).click()

    choose("Forecast the rest")
    expect(page.locator("#panel")).to_contain_text("<b> win")
    choose("Let time pass")
    page.fill("[name=time]", "2 turns")
    page.keyboard.press("Enter")
    expect(page.locator("#clock")).to_contain_text("Turn 3")
    choose("Change switches")
    page.get_by_label("DR stacks").click()
    roll(page).click()
    expect(page.locator("#log")).to_contain_text("changes the rules")
    choose("Second screen")
    expect(page.get_by_role("link", name="Open the players' screen")).to_be_visible()
    page.get_by_label(f"Care for or edit {name}").click()
    page.locator("summary", has_text="Edit the stat block").click()
    page.fill("#set-hp", "12")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".combatant", has_text=name)).to_contain_text("0/12")
    page.get_by_label(f"Care for or edit {name}").click()
    page.get_by_role("button", name="Remove from the fight").click()
    expect(page.locator("#log")).to_contain_text(f"{name} leaves")
