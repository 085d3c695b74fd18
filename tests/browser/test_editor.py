"""The rule editor, and the sandbox in which it runs a visitor's code."""

import httpx
from playwright.sync_api import expect

from tests.browser.hosting import client_in

KEEN = '''from gambeson import house_rule

@house_rule("d20", "roll")
def keen(usual, plan, dice):
    """Every attack does 1d4 more."""
    result = usual(plan, dice)
    return result._replace(damage=result.damage + dice.roll("keen", "1d4"))
'''
# It reports, as its fault, what it could reach of the test's own host and of the visitor's storage.
PRYING = """import js
found = []
def attempt(name, act):
    try:
        act()
        found.append(name)
    except Exception:
        pass
def fetch():
    request = js.XMLHttpRequest.new()
    request.open("GET", "HOSTpried", False)
    request.send()
attempt("network", fetch)
attempt("database", lambda: js.indexedDB.open("gambeson /club/tools/"))
attempt("caches", lambda: js.caches.keys)
attempt("files", lambda: open("/kept/data/fights/secret.fight"))
js.fetch("HOSTpried").catch(lambda fault: None)
raise ValueError(f"reached {found} from {js.origin}")
"""
SLOW = {"timeout": 60_000}


def write(page, code):
    page.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def run(page):
    page.get_by_role("button", name="Run").click()
    return page.frame_locator("#trial iframe:visible").frame_locator("iframe")


def mean(frame):
    return frame.locator("#odds .tiles p", has_text="on average").locator("b")


def test_a_rule_runs_is_compared_and_travels_in_a_link(person, barriers):
    page = person("write/d20")
    expect(page.locator(".cm-content")).to_contain_text("def bruising")
    assert barriers(page) == []
    write(page, KEEN)
    frame = run(page)
    expect(frame.locator("#hit .steps")).to_be_visible(**SLOW)
    for label in ("Who attacks", "Who is attacked"):
        frame.get_by_label(label, exact=True).select_option([""])
        expect(frame.get_by_label(label, exact=True)).to_have_value("")
    frame.get_by_label("Weapon", exact=True).fill("2d6")
    expect(mean(frame)).to_have_text("9.50")
    expect(frame.locator("#versus .verdict")).to_contain_text("9.5")
    expect(frame.locator("#versus .verdict")).to_contain_text("7")
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Copy a link").click()
    page.wait_for_url("**#code=*")

    stranger = person(page.url)
    expect(stranger.locator(".cm-content")).to_contain_text("def keen")
    expect(stranger.locator("#stranger")).to_contain_text("has not run")
    expect(stranger.locator("iframe")).to_have_count(0)
    expect(mean(run(stranger))).to_have_text("9.50", **SLOW)


def test_faults_point_at_their_line_a_loop_stops_and_the_code_reaches_nothing(person, host):
    page = person("write/d20")
    client_in(page).post("/api/fights", json={"name": "secret", "game": "d20"})
    for code, said in (
        (KEEN.replace("dice):", "dice)"), "Line 4: SyntaxError"),
        (KEEN.replace("result.damage", "result.damge"), "Line 7: AttributeError"),
        (PRYING.replace("HOST", host.url), "reached [] from null"),
    ):
        write(page, code)
        run(page)
        expect(page.locator("#said")).to_contain_text(said, **SLOW)
        expect(page.locator(".cm-lintRange-error").first).to_be_visible()
    assert not [path for path in host.asked if "pried" in path]
    write(page, "while True: pass")
    run(page)
    page.wait_for_timeout(3000)
    page.get_by_role("button", name="Stop").click()
    page.get_by_label("Start from").select_option("Aces")
    expect(run(page).locator("#hit .steps")).to_be_visible(**SLOW)
    page.get_by_label("Start from").select_option("Your draft")
    expect(page.locator(".cm-content")).to_have_text("while True: pass")


def test_a_server_has_no_editor(serving):
    with serving() as (url, _):
        reply = httpx.get(f"{url}/write/d20", trust_env=False)
    assert reply.status_code == 404 and "runs no code" in reply.text
