"""The static site on a plain host, in a subfolder."""

import gzip
import json
import re
import shutil

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.hosting import GO, ROOT, build, client_in

SHOT = "weapon=2d10&armour=10/3&hp=30"
# Each solver once, and NumPy's whole numbers are only 32 bits wide in the browser.
QUESTIONS = [
    "/api/hit/sr2?weapon=9M&skill=6&body=4&seed=7",
    "/api/odds/sr2?weapon=9M&skill=6&body=4&attacks=4",
    "/api/odds/ft?weapon=6x%20beam-2&range=10&ship=sample-frigate&attacks=2",
    "/api/odds/sla?weapon=5/4/3&attacks=3",
    "/api/chances?roll=30d10kh12",
    f"/api/compare/d20?{SHOT}&vary=drp=0..3",
    "/api/duel/d20?a.weapon=2d6&a.hp=12&b.weapon=1d8&b.hp=15",
    "/api/duel/sr2?a=Ganger&b=Security%20Guard&seed=3",
    "/api/duel/ft?a=sample-frigate&b=sample-cruiser&range=10&seed=3",
]


def figure(page, label):
    return page.locator("#odds .tiles p", has_text=label).locator("b")


def packs(host):
    return {found[1] for path in host.asked if (found := re.search(r"/packs/(\w+)", path))}


def rounded(text):
    return json.loads(text, parse_float=lambda each: pytest.approx(float(each), abs=1e-9))


def test_the_first_page_has_its_answer_with_no_script_and_is_the_designers_game(person):
    page = person(java_script_enabled=False)
    expect(page).to_have_title(re.compile("Padded Jack"))
    # Five dice that each land on a 5 or 6, less one for the padding: two must land.
    expect(figure(page, "to do damage")).to_have_text(f"{1 - (2 / 3) ** 5 - 5 / 3 * (2 / 3) ** 4:.1%}")
    expect(page.locator("#hit .steps")).to_be_visible()


def test_what_is_typed_at_once_is_answered_and_packs_come_when_needed(person, host):
    page = person()
    page.get_by_label("Dice", exact=True).fill("2")
    expect(figure(page, "to do damage")).to_have_text("11.1%")
    page.reload()
    expect(figure(page, "to do damage")).to_have_text("11.1%")
    expect(page).to_have_url(re.compile(r"/club/tools/attack/padded\?"))
    api = client_in(page)
    for game in ("sr2", "sla", "d20"):
        page.evaluate(GO, f"attack/{game}")
        expect(page.locator("#hit .steps")).to_be_visible()
    assert packs(host) == {"core"}
    sheet = api.get("/api/gear/d20.xlsx?kind=weapon").content
    assert sheet.startswith(b"PK") and packs(host) == {"core", "sheets"}
    assert api.get(QUESTIONS[6]).status_code == 200 and packs(host) == {"core", "sheets", "numpy"}

    page.evaluate(GO, f"attack/d20?{SHOT}")
    expect(page.locator("#hit .steps")).to_be_visible()
    files = {}
    for form in ("PNG", "SVG"):
        with page.expect_download() as download:
            page.get_by_role("link", name=form).click()
        files[form] = download.value.path().read_bytes()
    assert files["PNG"].startswith(b"\x89PNG") and int.from_bytes(files["PNG"][16:20]) > 600
    assert files["SVG"].startswith(b"<svg") and b"The odds" in files["SVG"]


def test_the_browser_answers_as_the_server_does(person, serving):
    page = person("rules/d20")
    inside = client_in(page)
    with serving() as (url, _), httpx.Client(base_url=url, timeout=90, trust_env=False) as outside:
        for question in QUESTIONS:
            wanted = outside.get(question)
            assert wanted.status_code == 200, wanted.text
            assert inside.get(question).json() == rounded(wanted.text), question


def test_long_work_shows_progress_leaves_the_table_free_and_stops(person):
    page = person("lab/sr2/duel?a=Ganger&b=Security Guard&vary=a.skill=1..12&vary=b.body=1..10")
    expect(page.locator("#working progress[value]")).to_be_visible(timeout=60_000)
    assert client_in(page).post("/api/fights", json={"game": "d20"}).status_code == 200
    page.locator("#working").get_by_role("button", name="Stop").click()
    expect(page.locator("#answer .fault")).to_contain_text("Stopped")
    page.evaluate(GO, "attack/d20?weapon=2d6")
    expect(figure(page, "on average")).to_have_text("7.00")


def test_a_download_that_fails_is_said(person, host, site, tmp_path):
    host.folder = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("*.wasm"))
    expect(person("attack/d20").locator(".site-notice")).to_contain_text("could not start")


def test_a_designers_gear_and_stock_are_built_in_and_nothing_else_of_theirs(person, host, tmp_path):
    mine = tmp_path / "my game"
    (mine / "chrome").mkdir(parents=True)
    for file in ("chrome.py", "chrome/weapon.toml", "chrome/armour.toml"):
        (mine / file).write_bytes((ROOT / "examples/plugins" / file).read_bytes())
    (mine / "diary.txt").write_text("not for the site")
    (mine / "axes.csv").write_text("type,name,damage\nweapon,Log Splitter,4d4\n")
    host.folder = tmp_path / "out"
    done = build(host.folder, "--plugin", mine / "chrome.py", "--gear", mine / "axes.csv")
    assert done.returncode == 0, done.stderr
    page = person()
    expect(page).to_have_title(re.compile("Chrome Plate"))
    api = client_in(page)
    assert api.get("/api/gear/chrome").json()["items"]
    assert api.get("/api/odds/d20?weapon=log-splitter").json()["measures"]["damage"]["mean"] == pytest.approx(
        10
    )
    assert b"not for the site" not in gzip.decompress(next(host.folder.glob("packs/core*")).read_bytes())


def test_the_build_names_what_it_refuses(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "holds something else" in build(tmp_path).stderr
    assert "there is no file" in build(tmp_path / "new", "--plugin", "absent.py").stderr
    assert [each.name for each in tmp_path.iterdir()] == ["thesis.txt"]
