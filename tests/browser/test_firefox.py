"""The static site in Firefox: an answer, a stored fight, NumPy offline, and the sandbox."""

import shutil

import pytest

from tests.browser.test_editor import PRYING
from tests.web import drivers
from tests.web.person import Person

WRITE = """(code) => {
  const text = document.querySelector("#examples option");
  text.dataset.code = code;
  text.selected = true;
  document.querySelector("#examples").dispatchEvent(new Event("change"));
}"""


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="firefox-esr is not installed")
def test_a_visit(host, tmp_path, monkeypatch):
    monkeypatch.setattr(drivers, "PATIENCE", 120)  # Python starts slowly on a busy machine
    with drivers.firefox(tmp_path) as send:
        page = Person(drivers.Page(send, 1280))
        page.visit(f"{host.url}attack/d20?weapon=2d6")
        page.sees("#odds .tiles", "7.00")
        page.press("Table")
        page.press("Start the fight")
        page.sees("#clock", "Turn 1")
        page.until("() => !!navigator.serviceWorker.controller")
        host.down = True
        page.visit(page.until("() => location.href"))
        page.sees("#clock", "Turn 1")
        page.visit(f"{host.url}lab/d20/duel?a.weapon=1d4&a.hp=25&b.weapon=1d4&b.hp=6")
        page.sees("#answer .tiles", "100.0%")  # six blows cannot fell one, and must fell the other

        page.press("Write")
        page.sees(".cm-content", "def bruising")
        page.press("Run")
        page.until("() => document.querySelector('#idle').hidden")
        host.down = False
        page.page.evaluate(WRITE, PRYING.replace("HOST", host.url))
        page.press("Run")
        page.sees("#said", "reached [] from null")
    assert not [path for path in host.asked if "pried" in path]
