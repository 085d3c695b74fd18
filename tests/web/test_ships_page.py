"""Full Thrust in a real browser, from an empty data folder, with no notation typed."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

FLEET = Path(__file__).parents[2] / "examples/ships/raiders.json"
FRONT = ("Fore port", "Fore", "Fore starboard")


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def field(place, label):
    return place.get_by_label(label, exact=True)


def rows(place, label):
    return place.get_by_role("group", name=label, exact=True)


def unfold(place, title):
    place.locator("summary", has_text=title).first.click()


def toggle(weapons, number, *arcs):
    for arc in arcs:
        press(weapons.get_by_role("group", name=f"Arcs: weapon {number}"), arc)


def arm(weapons, name, count="", arcs=()):
    press(weapons, "Add a weapon")
    number = weapons.get_by_role("combobox").count()
    field(weapons, f"Weapon {number}").select_option(label=name)
    field(weapons, f"How many: weapon {number}").fill(str(count))
    toggle(weapons, number, *arcs)


def asked(page, name):
    return parse_qs(urlsplit(page.url).query).get(name, [""])[0]


def pressed(weapons, number):
    return weapons.get_by_role("group", name=f"Arcs: weapon {number}").get_by_role("button", pressed=True)


def visit(page, *links):
    for name in links:
        page.get_by_role("link", name=name, exact=True).first.click()
        expect(page.locator("[aria-current=page]", has_text=name).first).to_be_visible()
        expect(page.locator("body.started")).to_be_attached()


def new_ship(page, **figures):
    page.locator("summary", has_text="Add").click()
    press(page, "Ship")
    for label, value in figures.items():
        field(page, label).fill(str(value))
    return rows(page, "Weapons")


def build_fleet(page, look):
    """Heron has a Beam-3 and a K-gun behind two layers of armour. Wren has 12 hull boxes and no defences."""
    weapons = new_ship(page, Name="Heron", Hull=20, MASS=80, Thrust=4, **{"Layer 1": 4})
    press(page, "Add a layer")
    field(page, "Layer 2").fill("2")
    arm(weapons, "Beam-3", arcs=FRONT)
    arm(weapons, "K-gun-3", arcs=("Fore", "Aft"))
    press(page, "Save")
    expect(weapons.locator("[aria-invalid=true]")).to_have_accessible_name("Weapon 2")
    expect(field(weapons, "Weapon 2")).to_have_accessible_description(
        "The arcs of K-gun-3 must be side by side."
    )
    look()
    page.reload()
    expect(pressed(weapons, 2)).to_have_text(["Fore", "Aft"])
    toggle(weapons, 2, "Aft")
    press(page, "Save")
    field(page, "Close").click()
    expect(page.locator("#entries")).to_contain_text("Beam-3 (front arcs), K-gun-3 (fore arc)")

    weapons = new_ship(page, Name="Wren", Hull=12, MASS=40)
    arm(weapons, "Beam-2", 2, FRONT)
    arm(weapons, "Beam-1")
    press(page, "Save")
    field(page, "Close").click()
    press(page, "Import or paste")
    page.get_by_label("A file").set_input_files(FLEET)
    press(page, "Import 3")
    field(page, "Close").click()


def attack(page, look):
    visit(page, "Attack")
    for picker, ship in (("Who attacks", "Heron"), ("Who is attacked", "Wren")):
        field(page, picker).select_option(label=ship)
        expect(page.locator("#question")).to_contain_text("K-gun-3" if ship == "Heron" else "Hull12")
    unfold(page.locator("#situation"), "More")
    press(page, "Add a weapon to fire")
    only = field(page, "Weapon to fire 1")
    expect(only.locator("option")).to_have_text(["Choose…", "Beam-3 (front arcs)", "K-gun-3 (fore arc)"])
    only.select_option(label="Beam-3 (front arcs)")
    expect(page.locator("#odds .tiles")).to_contain_text("87.5%")  # three dice, each missing on 1 to 3
    expect(page.locator("#odds")).not_to_contain_text("hull 12")
    field(page, "Beam-3").fill("6+6+6+6+6+4, 4, 4")
    expect(page.locator("#hit")).to_contain_text("Destroyed, 13 damage")
    look()


def study(page, look):
    visit(page, "Lab", "Duel")
    for picker, ship in (("First duellist", "Heron"), ("Second duellist", "Whelk")):
        field(page, picker).select_option(label=ship)
        expect(page.locator("#answer .tiles")).to_contain_text(f"{ship} wins")
    look()

    visit(page, "Fair price")
    field(page, "Pick: Your ship").select_option(label="Heron")
    arm(rows(page, "Or an enemy's weapons"), "Beam-2", 3)
    expect(page.locator("#answer .verdict")).to_contain_text("On Heron, against 3x Beam-2")
    look()

    visit(page, "Workshop", "Refit a ship")
    field(page, "Pick: Ship").select_option(label="Heron")
    expect(field(page, "Layer 2")).to_have_value("2")
    press(page, "Add a weapon to remove")
    field(page, "Weapon to remove 1").select_option(label="K-gun-3 (fore arc)")
    added = rows(page, "Weapons to add")
    arm(added, "Pulse torpedo")
    expect(added).to_contain_text("more arcs than it can be built with")
    toggle(added, 1, "Fore")
    expect(page.locator("#answer .verdict")).to_contain_text(
        "adding Pulse torpedo (fore arc), dropping K-gun-3"
    )
    look()

    visit(page, "Ship sheet")
    field(page, "Pick: Ship").select_option(label="Heron")
    expect(page.locator("#answer .armour")).to_have_count(6)
    unfold(page, "More")
    press(page, "Add a lost system")
    field(page, "Lost system 1").select_option(label="Beam-3 (front arcs)")
    expect(page.locator("#answer .system.gone")).to_have_count(1)
    look()


def fight(page, look):
    visit(page, "Table")
    for row, ship in enumerate(("Heron", "Wren")):
        field(page, "Who").nth(row).select_option(label=ship)
    press(page, "Start the fight")
    field(page, "Open Heron").click()
    press(page, "Attack with Heron")
    press(page, "Wren")
    field(page, "Range (MU)").fill("10")
    field(page, "Beam-3").fill("4, 4, 5")  # three boxes, which is the first row
    field(page, "K-gun-3").fill("1")
    beams = field(page, "Threshold: Beam-2 (front arcs)")
    expect(beams).to_have_accessible_description("2 dice, failing on 6")
    beams.fill("6, 6")
    field(page, "Threshold: Beam-1").fill("6")
    look()
    press(page, "Roll")
    expect(page.locator("#panel")).to_contain_text("lost 2x Beam-2 (front arcs)")
    page.go_back()

    field(page, "Open Wren").click()
    expect(page.locator("#panel .system.gone")).to_have_count(3)
    press(page, "Repair a system")
    press(page, "Repair a system")
    expect(field(page, "System")).to_have_accessible_description(
        re.compile(r"Choose from Beam-1, Beam-2 \(front")
    )
    field(page, "System").select_option(label="Beam-2 (front arcs)")
    field(page, "Repair").fill("1")
    look()
    press(page, "Repair a system")
    expect(page.locator("#panel")).to_contain_text("Beam-2 (front arcs) works again")
    page.go_back()

    field(page, "Open Wren").click()
    press(page, "Edit")
    expect(field(page, "How many: weapon 1")).to_have_value("2")
    expect(field(page, "Lost system 1").locator("option:checked")).to_have_text("Beam-1")
    press(page, "Remove lost system 1")
    look()
    press(page, "Save")
    expect(page.locator("#log")).to_contain_text("becomes Beam-2 (front arcs)")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1366, "light")])
def test_a_fleet_of_ones_own_is_built_studied_and_fought(fresh, barriers, width, scheme):
    page = fresh("/library/ft", width, scheme)

    def look():
        assert barriers(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    for errand in (build_fleet, attack, study, fight):
        errand(page, look)


def test_a_links_list_comes_back_as_it_was_spelled(screen):
    listed = "B3@fp-fs x2; sml @ AS-FP/2,3 k-gun-1,beem-2"
    page = screen("/attack/ft?" + urlencode({"weapon": listed, "range": 6, "armour": "6 / 3"}))
    weapons = rows(page, "Weapons")
    expect(weapons.locator("select:visible option:checked")).to_have_text(
        ["Beam-3", "Salvo launcher", "K-gun-1", "beem-2"]
    )
    expect(pressed(weapons, 1)).to_have_text(list(FRONT))
    expect(pressed(weapons, 2)).to_have_text(["Fore port", "Aft starboard", "Aft", "Aft port"])
    for label, value in (
        ("How many: weapon 1", "2"),
        ("Fed by magazine no.: weapon 2", "2"),
        ("How many: weapon 3", "3"),
    ):
        expect(field(weapons, label)).to_have_value(value)
    expect(weapons.locator("[aria-invalid=true]")).to_have_accessible_name("Weapon 4")
    field(page, "Range (MU)").fill("7")
    assert (asked(page, "weapon"), asked(page, "armour")) == (listed, "6 / 3")

    field(weapons, "Weapon 4").select_option(label="Beam-2")
    toggle(weapons, 4, "Aft port", "Fore port")
    assert asked(page, "weapon") == "B3@fp-fs x2, sml @ AS-FP/2, 3 k-gun-1, beam-2@AP-FP"


@pytest.mark.over_http
def test_a_picked_ships_rows_send_only_a_change(screen):
    page = screen("/attack/ft?attacker=sample-frigate&target=sample-frigate&range=6")
    for side in page.locator("[data-side]").all():
        unfold(side, "Change the figures")
    count = field(rows(page, "Weapons"), "How many: weapon 1")
    count.fill("5")
    assert asked(page, "weapon") == "5x beam-2@FP-FS, beam-1, 2x submunition-pack@FP-FS"
    count.fill("2")
    field(page, "Layer 1").fill("")
    assert (asked(page, "weapon"), asked(page, "armour")) == ("", "0")


@pytest.mark.over_http
def test_rows_mean_what_they_show(screen):
    page = screen("/attack/ft?attacker=sample-frigate&target=sample-frigate&range=6")
    for side in page.locator("[data-side]").all():
        unfold(side, "Change the figures")
    field(page, "Layer 1").press_sequentially(".5")
    expect(rows(page, "Armour")).to_contain_text("needs a whole number in each box")
    field(page, "Layer 1").fill("2")
    for _ in range(3):
        press(page, "Remove weapon 1")
    for _ in range(2):
        expect(page.locator("#odds .tiles p").first).to_have_text("0.0% to do damage")
        expect(rows(page, "Weapons").get_by_role("combobox")).to_have_count(0)
        page.reload()


@pytest.mark.over_http
def test_a_ships_card_shows_what_is_left_through_an_edit(fresh, barriers):
    page = fresh("/table/ft", 360)
    for row, ship in enumerate(("Sample frigate", "Sample battleship")):
        field(page, "Who").nth(row).select_option(label=ship)
    press(page, "Start the fight")
    panel = page.locator("#panel")

    def choose(action):
        field(page, "Open Sample frigate").click()
        press(page, action)

    choose("Attack with Sample frigate")
    press(page, "Sample battleship")
    unfold(panel, "Different this once")
    expect(rows(panel, "Weapons").get_by_role("combobox")).to_have_count(0)
    field(page, "Arc").select_option(label="Aft")
    # Only the Beam-1 bears. Against class 2, a 5 or 6 does 1, and a 6 adds a re-roll that is worth 0.8.
    expect(page.get_by_role("button", name="up to 6")).to_have_accessible_description("~0.5 damage")
    assert barriers(page) == []
    field(page, "Arc").select_option(label="Fore")
    press(page, "up to 6")
    expect(page.locator("#log")).to_contain_text("range up to 6 MU")
    expect(panel).to_contain_text("has fired")
    page.go_back()

    card = page.locator(".combatant", has_text="Sample frigate")
    choose("Edit")
    field(page, "How many: weapon 1").fill("3")
    press(page, "Save")
    expect(card).to_contain_text("3x Beam-2 (front arcs), Beam-1")
    expect(card).not_to_contain_text("Submunition")  # both packs are still spent
    expect(panel).to_contain_text("has fired, but for 1 weapon")
    page.go_back()

    choose("Edit")
    for _ in range(3):
        press(page, "Remove weapon 1")
    press(page, "Save")
    expect(card).to_contain_text("No weapons left")


def test_the_lab_takes_layers_and_whole_batteries_as_rows(screen, barriers):
    page = screen("/lab/ft?weapon=mkp&hull=20&range=6&vary=integral=0,1")
    verdict = page.locator("#answer .verdict")
    field(page, "What to vary").select_option(label="Armour")
    field(rows(page, "Option 1"), "Layer 1").fill("6")
    press(page, "Try another")
    field(rows(page, "Option 2"), "Layer 1").fill("3")
    press(rows(page, "Option 2"), "Add a layer")
    field(page, "Layer 2").fill("3")
    # An MKP averages 2/3 of a hit. Of its 4 points, each layer takes one.
    for mean in ("2.00", "1.33"):
        expect(page.locator("#answer")).to_contain_text(mean)
    expect(verdict).to_contain_text("hull damage")
    page.reload()
    expect(field(rows(page, "Option 2"), "Layer 2")).to_have_value("3")
    assert barriers(page) == []

    field(page, "What to vary").select_option(label="Weapons")
    unfold(page, "All that fit")
    field(page, "Beam-3").check()
    press(page, "Try a mix of several")
    field(rows(page, "Option 1"), "Weapon 1").select_option(label="Beam-2")
    arm(rows(page, "Option 1"), "Beam-1", 2)
    expect(verdict).to_contain_text("3.20 on average, against 2.40 for Beam-3")  # 0.8 a die
    press(page, "Drop option 1")
    expect(verdict).to_contain_text("is 2.40 with Beam-3")


@pytest.mark.over_http
def test_a_weapon_of_ones_own_is_checked_renamed_and_kept(fresh):
    page = fresh("/library/ft", 360)
    page.locator("summary", has_text="Add").click()
    press(page, "Weapon")
    for label, value in (("Name", "Lance"), ("Range band (MU)", "10"), ("Damage", "1d6")):
        field(page, label).fill(value)
    press(page, "Save")
    expect(page.locator(".field-fault")).to_have_text(["Family is needed."])
    field(page, "Family").select_option(label="Point")
    press(page, "Save")
    field(page, "Close").click()
    arm(new_ship(page, Name="Heron", Hull=20), "Lance", 2, FRONT)
    press(page, "Save")
    field(page, "Close").click()
    page.get_by_role("button", name=re.compile("^Lance")).click()
    field(page, "Name").fill("Pike")
    press(page, "Save")
    field(page, "Close").click()
    expect(page.locator("#entries")).to_contain_text("2x Pike (front arcs)")
    page.get_by_role("button", name=re.compile("^Pike")).click()
    page.get_by_text("Remove", exact=True).click()
    expect(page.locator(".field-fault")).to_contain_text("Edit what uses it first.")
