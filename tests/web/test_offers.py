"""What a form offers and hints at, for gear of the user's own."""

import html
import re

import pytest

import gambeson
from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site


@pytest.fixture(autouse=True)
def library(home):
    library = gambeson.Library("sr2")
    library.add("weapon", "Zip", {"damage": "7M", "clip": 6})
    library.add("weapon", "Wasp", {"damage": "6M", "gun": "smg"})
    library.add("weapon", "Torch", {"damage": "12M", "gun": "smg", "ammo": "laser"})
    library.add("character", "Mags", {"body": 5, "weapon": "Zip", "skill": 4})
    return library


def page(address):
    path, _, query = address.partition("?")
    return html.unescape(respond(Site(), Request("GET", path, query)).body.decode())


def rounds(address):
    picker = page(address).partition('aria-label="Pick: Ammunition"')[2].partition("</select>")[0]
    return set(re.findall("<option>(.*?)</option>", picker))


@pytest.mark.parametrize(
    "address",
    [
        "/attack/sr2?attacker=Mags",
        "/attack/sr2?weapon=Wasp",
        "/attack/sr2?weapon=Wasp&skill=lots",
        "/lab/sr2/duel?a=Mags&b=Ganger",
        "/workshop/sr2/handload?weapon=Zip",
    ],
)
def test_a_gun_is_offered_only_bullets(address):
    offered = rounds(address)
    assert {"Regular", "APDS", "Gel"} <= offered
    assert not offered & {"Sharp melee", "Mana spell", "Manipulation", "Laser", "Blast", "Projectile"}


def test_other_weapons_are_offered_their_own_kind():
    assert rounds("/attack/sr2?weapon=Torch") == {"Laser"}
    assert "Shot" not in rounds("/workshop/sr2/handload?weapon=Wasp")
    assert {"Laser", "Sharp melee", "APDS"} <= rounds("/attack/sr2?weapon=9M")


def test_a_renamed_weapon_is_hinted_at_by_its_new_name(library):
    library.rename("Zip", "Special")
    assert 'placeholder="Special"' in page("/attack/sr2?attacker=Mags")


@pytest.mark.parametrize(("game", "span"), [("sr2", ["0", "40", "5"]), ("d20", ["0", "240", "30"])])
def test_range_is_first_varied_far_enough_to_matter(game, span):
    axes = page(f"/lab/{game}?attacker=Ganger&target=Ganger&vary=range").partition('id="axes"')[2]
    assert re.findall(r'<input[^>]* value="(\d+)"', axes)[:3] == span


def test_an_empty_number_hints_at_what_the_weapon_does():
    # An Uzi III fires only bursts, which are of three rounds.
    (box,) = re.findall('<input[^>]* name="rounds"[^>]*>', page("/attack/sr2?weapon=Uzi+III"))
    assert 'placeholder="3"' in box
