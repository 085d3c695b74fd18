"""Every page and panel of every game, found by following links and buttons, against WCAG 2.2 AA."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.drivers import eventually
from tests.web.person import LAYOUT, SETTLED, barriers

FOCUS = Path(__file__).with_name("focus.js").read_text("utf-8").partition("\n")[2]
FIGHTERS = {
    "sr2": {"like": "Strike Trooper"},
    "ft": {"like": "sample-cruiser"},
    "sla": {"like": "Ganger"},
    "d20": {"like": "Marine"},
    "padded": {"dice": 3, "vigour": 30},
}
# The last two are WCAG's narrowest screen, and the laptop with its text doubled.
PHONE, LAPTOP, NARROWEST, ZOOMED = (360, 740), (1366, 768), (320, 568), (683, 384)
ONWARD = ".tabs a, nav.pills a:not([aria-current]), .starters a[data-switched], footer a:not([download])"
UNFOLD = "(within) => document.querySelectorAll(`${within} details:not(.menu)`).forEach((each) => (each.open = true))"


class Walk:
    """Each stop is seen on a phone in one theme and on a laptop in the other. The next stop has them the other way."""

    def __init__(self, page, game):
        self.page, self.game, self.faults, self.themes = page, game, [], ["dark", "light"]

    def check(self, title, within="html"):
        page = self.page
        eventually(lambda: page.evaluate(SETTLED), title)
        page.evaluate(UNFOLD, within)
        self.themes.reverse()
        themes = dict(zip((PHONE, LAPTOP), self.themes, strict=True))
        for size in (NARROWEST, ZOOMED, PHONE, LAPTOP):
            page.set_viewport_size({"width": size[0], "height": size[1]})
            page.evaluate("new Promise(requestAnimationFrame)")
            found = page.evaluate(LAYOUT)
            if size in (NARROWEST, LAPTOP):
                found += page.evaluate(FOCUS, within)
            if size in themes:
                page.emulate_media(color_scheme=themes[size])
                page.evaluate("scrollTo(0, 0), document.querySelector('#panel')?.scrollTo(0, 0)")
                found += barriers(page, within)
                if folder := os.environ.get("GAMBESON_SHOTS"):
                    name = f"{self.game}-{title.replace('/', ' ')[:50]}-{size[0]}.png"
                    page.screenshot(path=Path(folder, name), full_page=within == "html")
            self.faults += [f"{title} at {size[0]} px: {each}" for each in found]

    def pages(self):
        paths = [f"attack/{self.game}"]
        for path in paths:
            self.page.goto(path)
            self.check(path)
            expect(self.page.locator(".fault, .field-fault")).to_have_count(0)
            links = self.page.locator(ONWARD).evaluate_all("all => all.map((it) => it.getAttribute('href'))")
            paths += [each for each in dict.fromkeys(links) if each not in paths]
            for cell in self.page.locator("td[data-cell]").all()[:1]:
                cell.click()
                expect(self.page.locator("dialog .tiles")).to_be_visible()
                self.check("a cell", "dialog")

    def panel(self, *buttons):
        for button in buttons:
            button.click()
        heading = self.page.locator("#panel h2")
        self.check(heading.text_content(), "#panel")
        self.page.keyboard.press("Escape")
        expect(heading).to_have_count(0)

    def library(self):
        page = self.page
        page.goto(f"library/{self.game}")
        self.panel(page.locator("#import"))
        for kind in page.locator("#library [data-kind]").all():
            self.panel(page.locator("#library .add summary"), kind)
        for entries in page.locator(".entries").all()[:1]:
            self.panel(entries.get_by_role("button").first)

    def table(self, name):
        page = self.page
        page.goto(f"fight/{name}")
        self.check("fight")
        self.panel(page.locator("#players"))
        for entry in page.locator(".toolbar .menu [data-panel]").all():
            self.panel(page.get_by_label("More actions"), entry)
        sheet, actions = page.get_by_label("Open red1"), page.locator("#panel [data-panel]")
        sheet.click()
        expect(actions.first).to_be_visible()
        for action in actions.all():
            action.click()
            expect(actions).to_have_count(0)
            self.panel()
            sheet.click()
        self.panel()
        sheet.click()
        page.get_by_role("button", name="Attack with red1").click()
        self.panel(page.get_by_role("button", name="blue1", exact=True))
        page.goto("watch")
        expect(page.locator(".combatant")).to_have_count(4)
        self.check("watch")


@pytest.mark.over_http
@pytest.mark.parametrize("game", FIGHTERS)
def test_every_page_and_panel_fits_and_meets_wcag(screen, api, start, game):
    name = start({side: FIGHTERS[game] | {"side": side, "count": 2} for side in ("red", "blue")}, game)
    shot = {"attacker": "red2", "target": "blue2"} | ({"range": 12} if game == "ft" else {})
    api.post(f"/api/fights/{name}/attack", json=shot).raise_for_status()
    walk = Walk(screen("/"), game)
    walk.pages()
    walk.library()
    walk.table(name)
    if walk.faults:
        pytest.fail("\n".join(walk.faults), pytrace=False)
