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

from tests.browser.hosting import Visitor, built, hosted
from tests.web import person

ROOT = Path(__file__).parents[2]
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PAIR = {
    "ada": {"side": "red", "weapon": "2d10", "drp": 2, "attack_bonus": 5, "defense": 12, "hp": 40},
    "bo": {"side": "blue", "weapon": "1d6", "attack_bonus": 1, "armour": "10/+3", "defense": 12, "hp": 30},
}
_numbers = count(1)
expect.set_options(timeout=45_000)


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


def pytest_generate_tests(metafunc):
    """A test that looks at a page runs twice: against `gambeson serve`, and against the static site."""
    if {"screen", "fresh"} & set(metafunc.fixturenames):
        both = not metafunc.definition.get_closest_marker("over_http")
        metafunc.parametrize("transport", ["serve", "site"][: 1 + both], indirect=True, scope="module")


def pytest_collection_modifyitems(items):
    """The site's pages are the server's, and each costs a start of Python. So one size or game of each test will do."""
    on_site = [
        each
        for each in items
        if hasattr(each, "callspec") and each.callspec.params.get("transport") == "site"
    ]
    first = {each.function: each for each in reversed(on_site)}
    items[:] = [each for each in items if each not in on_site or first[each.function] is each]


@pytest.fixture(scope="module")
def transport(request):
    return getattr(request, "param", "serve")


@pytest.fixture(scope="session")
def static_site(tmp_path_factory):
    with hosted(built(tmp_path_factory), missing=200) as host:  # a 404 would be an error in the console
        yield host.url


@pytest.fixture(scope="module")
def visitor(browser, static_site):
    return Visitor(browser, static_site)


@pytest.fixture(scope="module")
def api(request, transport):
    if transport == "site":
        yield request.getfixturevalue("visitor").client()
        return
    with httpx.Client(base_url=request.getfixturevalue("server")[0], timeout=90, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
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
    return person.barriers


class Served:
    """As a Visitor, for a server. Each page has a browser's profile of its own."""

    def __init__(self, browser, url):
        self.browser, self.url, self.contexts = browser, url, []

    def new_page(self, width, scheme):
        size = {"width": width, "height": 780}
        self.contexts.append(
            self.browser.new_context(
                base_url=self.url, viewport=size, color_scheme=scheme, has_touch=width < 500
            )
        )
        return self.contexts[-1].new_page()

    def tidy(self):
        for context in self.contexts:
            context.close()


@pytest.fixture
def screen(request, browser, transport):
    get = request.getfixturevalue
    yield from _screens(get("visitor") if transport == "site" else Served(browser, get("server")[0]))


@pytest.fixture
def fresh(request, browser, serving, transport):
    """As `screen`, with a data folder of the test's own, which is empty."""
    if transport == "site":
        yield from _screens(Visitor(browser, request.getfixturevalue("static_site")))
        return
    with serving() as server:
        yield from _screens(Served(browser, server[0]))


def _screens(place):
    """Opens a page. The test fails on any console error, and on any request to another host."""
    faults = []

    def open_page(path, width=1280, scheme="light"):
        page = place.new_page(width, scheme)
        page.set_default_timeout(45_000)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "request",
            lambda sent: sent.url.startswith((place.url, "data:", "blob:")) or faults.append(sent.url),
        )
        page.goto(path)
        return page

    yield open_page
    place.tidy()
    assert faults == []
