"""Someone at a page in any browser, who goes only by what is on the screen."""

import os
import sys
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Error

from tests.web.drivers import Refused, eventually

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8").partition("\n")[2]
# To axe, a control that is half scrolled under a sticky bar is too small. So nothing sticks while it looks.
AXE = """async ([within, runOnly]) => {
  const bars = [...document.querySelectorAll("body *")].filter((each) => getComputedStyle(each).position === "sticky");
  for (const bar of bars) bar.style.cssText += "position: relative; inset: auto";
  const { violations } = await axe.run(within, { runOnly, resultTypes: ["violations"] });
  for (const bar of bars) bar.style.position = bar.style.inset = "";
  return violations.map(({ id, nodes: [first] }) => `${id}: ${first.html.slice(0, 200)} ${first.failureSummary}`);
}"""
# A button or link by its words, or a field by its label. Nothing is found while an answer is on its way.
FIND = """([selector, words, place]) => {
  if (!document.querySelector(".started") || document.querySelector("[aria-busy=true]")) return null;
  const says = (text) => text && [text.split("\\n")[0], text.replace(/\\s+/g, " ")].some((it) => it.trim() === words);
  const found = [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && !each.disabled && !each.closest("[inert]"))
    .filter((each) => says(each.ariaLabel) || [each, ...(each.labels ?? [])].some((it) => says(it.innerText)))
    .at(place);
  found?.scrollIntoView({ block: "center" });
  return found ?? null;
}"""
TEXT = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility()).map((each) => each.textContent).join().replace(/\\s+/g, " ")"""
FIELD = """(field) => [field.value, ...(field.getAttribute("aria-describedby") ?? "").split(" ")
  .map((id) => document.getElementById(id))
  .filter((each) => each?.matches(".field-fault")).map((each) => each.textContent)]"""
# An error before this listens keeps the page from starting, which fails the next step.
LISTEN = """() => {
  window.errors ??= [];
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    window.addEventListener(kind, (it) => window.errors.push(`${kind}: ${it.message ?? it.reason ?? it.blockedURI}`));
  }
}"""
SETTLED = "() => !!document.querySelector('.started') && !document.querySelector('[aria-busy=true]')"


@cache
def _axe():
    script = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
    if not script.exists():
        pytest.fail("These tests need axe-core, which scripts/test.py fetches with npm.", pytrace=False)
    return f"() => {{ {script.read_text('utf-8')} }}"


def barriers(page, within="html"):
    """What axe-core finds against WCAG 2.2 AA, once the page has its answers."""
    eventually(lambda: page.evaluate("() => !document.querySelector('[aria-busy=true]')"), "the answer")
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(_axe())
    return page.evaluate(AXE, [within, WCAG])


class Person:
    """`page` is Playwright's, or one of `drivers`. With GAMBESON_SHOTS set to a folder, each stop is saved there."""

    def __init__(self, page, name=""):
        self.page, self.name = page, name
        page.evaluate(LISTEN)

    def _load(self, how, *where):
        assert self.page.evaluate("() => window.errors") == []
        how(*where)
        self.page.evaluate(LISTEN)

    def visit(self, address):
        self._load(self.page.goto, address)

    def reload(self):
        self._load(self.page.reload)

    def back(self):
        self.page.go_back()

    def until(self, script, argument=None):
        return eventually(lambda: self.page.evaluate(script, argument), script)

    def _handle(self, found):
        return found

    def _use(self, selector, words, place, act):
        """It is found again if the page was drawn anew meanwhile."""

        def attempt():
            found = self.page.evaluate_handle(FIND, [selector, words, place]).as_element()
            return found and [act(self._handle(found))]

        return eventually(attempt, repr(words), (Refused, Error))[0]

    def press(self, *names, place=-1):
        for words in names:
            self._use("button, a, summary", words, place, lambda found: found.click())

    def fill(self, values, place=-1):
        for label, text in values.items():
            self._use("input, textarea", label, place, lambda found, text=text: found.fill(str(text)))

    def choose(self, label, option, place=-1):
        self._use("select", label, place, lambda found: found.select_option(label=option))

    def reads(self, label):
        """What a field holds, and then the fault that stands by it, if any."""
        return self._use("input, select", label, -1, lambda found: found.evaluate(FIELD))

    def sees(self, selector, text=""):
        def shown():
            if not (seen := self.page.evaluate(TEXT, selector)) or text not in seen:
                raise Refused(f"It says {seen!r}.")
            return True

        eventually(shown, f"{text!r} in {selector}", Refused)

    def stop(self, title):
        """Here the page must meet WCAG, fit its screen, and have had no error in a script."""
        self.until(SETTLED)
        faults = barriers(self.page) + self.page.evaluate(LAYOUT) + self.page.evaluate("() => window.errors")
        if folder := os.environ.get("GAMBESON_SHOTS"):
            self.page.screenshot(path=Path(folder, f"{title}-{self.name}.png"))
        assert not faults, f"{title}: {faults}"
