import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import Error, expect, sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PAIR = {
    "ada": {"side": "red", "weapon": "2d10", "drp": 2, "attack_bonus": 5, "defense": 12, "hp": 40},
    "bo": {"side": "blue", "weapon": "1d6", "attack_bonus": 1, "armour": "10/+3", "defense": 12, "hp": 30},
}
_numbers = count(1)
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """Runs the real command, with a home of its own. Gives its address and that home."""

    @contextmanager
    def serve(*flags):
        home = tmp_path_factory.mktemp("home")
        command = [sys.executable, "-m", "gambeson", "serve", "--port", "0", "--no-browser", *flags]
        environment = os.environ | {"GAMBESON_HOME": str(home)}
        with subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield process.stdout.readline().split()[-1], home
            finally:
                process.terminate()

    return serve


@pytest.fixture(scope="session")
def server(serving):
    with serving("--plugin", "examples/plugins/padded.py") as running:
        yield running


@pytest.fixture(scope="session")
def api(server):
    with httpx.Client(base_url=server[0], timeout=90, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def start(api):
    """Starts a fight, by default a d20 one between ada and bo, and gives its name."""

    def begin(roster=PAIR, game="d20"):
        reply = api.post(
            "/api/fights", json={"name": f"bout {next(_numbers)}", "game": game, "roster": roster, "seed": 1}
        )
        assert reply.status_code == 200, reply.text
        api.post(f"/api/fights/{reply.json()['name']}/use")
        return reply.json()["name"]

    return begin


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        try:
            chromium = playwright.chromium.launch(executable_path=found, args=QUIET)
        except Error as fault:
            tip = "Install Chromium (apt install chromium), or run: playwright install chromium"
            pytest.fail(f"These tests need a browser. {tip}\n{fault}", pytrace=False)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def barriers():
    """Gives what axe-core finds on a page against WCAG 2.2 AA."""
    script = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
    if not script.exists():
        pytest.fail("These tests need axe-core, which scripts/test.py fetches with npm.", pytrace=False)
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(script.read_text("utf-8"))
        found = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", tags)
        return [
            (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"])
            for each in found["violations"]
        ]

    return check


@pytest.fixture
def screen(browser, server):
    yield from _screens(browser, server)


@pytest.fixture
def fresh(browser, serving):
    """As `screen`, on a server of the test's own whose data folder is empty."""
    with serving() as server:
        yield from _screens(browser, server)


def _screens(browser, server):
    """Opens a page. The test fails on any console error, and on any request to another host."""
    contexts, faults = [], []

    def open_page(path, width=1280, scheme="light"):
        context = browser.new_context(
            base_url=server[0],
            viewport={"width": width, "height": 780},
            color_scheme=scheme,
            has_touch=width < 500,
        )
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request",
            lambda sent: sent.url.startswith((server[0], "data:", "blob:")) or faults.append(sent.url),
        )
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
