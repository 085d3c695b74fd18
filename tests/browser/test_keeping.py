"""What the static site stores: with two tabs, a full disk, no signal, and a new version."""

import re
import shutil

from playwright.sync_api import expect

from tests.browser.hosting import GO, client_in
from tests.web.conftest import PAIR

NEXT_TURNS = """async (count) => {
  const { request } = await import(new URL("static/transport.js", document.baseURI));
  const next = () => request("api/fights/bout/next", { method: "POST", body: "{}" });
  window.sent = (async () => { for (let n = 0; n < count; n++) if (!(await next()).ok) throw new Error("refused"); })();
}"""
# The last write of a change fails, after its files were written.
FILL_DISK = """() => {
  self.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    if (this.name === "index") throw new DOMException("", "QuotaExceededError");
    return self.put.call(this, value, key);
  };
}"""
CONTROLLED = "navigator.serviceWorker.controller?.state === 'activated'"


def begin(page):
    api = client_in(page)
    assert api.post("/api/fights", json={"name": "bout", "game": "d20", "roster": PAIR}).status_code == 200
    api.post("/api/fights/bout/use")
    page.evaluate(GO, "fight/bout")
    return api


def tab_beside(page, address):
    other = page.context.new_page()
    other.goto(address)
    return other


def end_turn(page, turn):
    page.get_by_role("button", name="End turn").click()
    expect(page.locator("#clock")).to_contain_text(f"Turn {turn}")


def wait_until(page, holds):
    """Not wait_for_function, which needs the eval that the site forbids."""
    for _ in range(300):
        if page.evaluate(holds):
            return
        page.wait_for_timeout(100)
    raise AssertionError(holds)


def test_two_tabs_lose_no_action_and_a_second_window_is_the_players_screen(person):
    page = person("table/d20")
    api = begin(page)
    expect(page.locator(".site-notice")).to_contain_text("may clear the site's data")
    players = tab_beside(page, "watch")
    expect(players.locator(".combatant")).to_have_count(2)
    for tab in (page, players):
        tab.evaluate(NEXT_TURNS, 15)
    for tab in (page, players):
        tab.evaluate("window.sent")
    assert len(api.get("/api/fights/bout/log").json()["entries"]) == 1 + 30
    expect(players.locator("#clock")).to_contain_text("Turn 31")
    end_turn(page, 32)
    for tab in (page, players):  # at once: what was confirmed is stored
        context = tab.context
        tab.close()
    again = context.new_page()
    again.goto("fight/bout")  # which the host does not have
    expect(again.locator("#clock")).to_contain_text("Turn 32")
    expect(again).to_have_url(re.compile("/club/tools/fight/bout"))


def test_a_full_disk_is_said_and_changes_nothing(person):
    page = person("table/d20")
    api = begin(page)
    worker = page.workers[0]
    worker.evaluate(FILL_DISK)
    page.get_by_role("button", name="End turn").click()
    expect(page.get_by_text("no room left")).to_be_visible()
    assert api.get("/api/fights/bout").json()["turn"] == 1
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put }")
    assert api.post("/api/fights/bout/next").status_code == 200
    assert api.get("/api/fights/bout").json()["turn"] == 2


def test_it_plays_offline_and_a_new_version_waits_for_the_fight(person, host, site, tmp_path):
    host.folder = shutil.copytree(site, tmp_path / "site")
    page = person(offline=True)
    wait_until(page, CONTROLLED)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []

    host.down = True
    page.goto("table/d20")
    api = begin(page)
    end_turn(page, 2)
    assert api.get("/api/duel/d20?a.weapon=2d6&a.hp=12&b.weapon=1d8&b.hp=15").status_code == 200
    assert api.get("/api/gear/d20.xlsx?kind=weapon").status_code == 200

    host.down = False
    for name, old, new in (
        ("shell.html", "<html ", "<html data-new "),
        ("offline.js", 'VERSION = "', 'VERSION = "new'),
    ):
        (host.folder / name).write_text((host.folder / name).read_text("utf-8").replace(old, new), "utf-8")
    page.evaluate("window.unbroken = true")
    other = tab_beside(page, "storage")
    other.get_by_role("button", name="Use the new version").click()
    expect(other.locator("#toast")).to_contain_text("other windows")
    end_turn(page, 3)
    assert page.evaluate("window.unbroken")
    page.close()
    other.get_by_role("button", name="Use the new version").click()
    expect(other.locator("html[data-new]")).to_be_attached()
    assert client_in(other).get("/api/fights/bout").json()["turn"] == 3
    assert len(other.evaluate("caches.keys()")) == 1
