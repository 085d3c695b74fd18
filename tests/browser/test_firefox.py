"""The static site in Firefox: an answer, a stored fight, NumPy offline, and the sandbox."""

import shutil

import pytest

from tests.browser.test_editor import PRYING
from tests.web import drivers

WRITE = """
const text = document.querySelector("#examples option");
text.dataset.code = arguments[0];
text.selected = true;
document.querySelector("#examples").dispatchEvent(new Event("change"));
"""


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="firefox-esr is not installed")
def test_a_visit(host, tmp_path, monkeypatch):
    monkeypatch.setattr(drivers, "PATIENCE", 120)  # Python starts slowly on a busy machine
    with drivers.firefox(tmp_path) as page:
        page.call("Navigate", {"url": f"{host.url}attack/d20?weapon=2d6"})
        page.sees("#odds .tiles", "7.00")
        page.press("Table")
        page.press("Start the fight")
        page.sees("#clock", "Turn 1")
        drivers.eventually(
            lambda: page.run("return !!navigator.serviceWorker.controller"), "the offline copy"
        )
        host.down = True
        page.call("Navigate", {"url": page.run("return location.href")})
        page.sees("#clock", "Turn 1")
        page.call("Navigate", {"url": f"{host.url}lab/d20/duel?a.weapon=1d4&a.hp=25&b.weapon=1d4&b.hp=6"})
        page.sees("#answer .tiles", "100.0%")  # six blows cannot fell one, and must fell the other

        page.press("Write")
        page.sees(".cm-content", "def bruising")
        page.press("Run")
        drivers.eventually(
            lambda: page.run("return document.querySelector('#idle').hidden"), "the rule's page"
        )
        host.down = False
        page.run(WRITE, PRYING.replace("HOST", host.url))
        page.press("Run")
        page.sees("#said", "reached [] from null")
    assert not [path for path in host.asked if "pried" in path]
