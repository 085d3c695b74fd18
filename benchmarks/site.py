"""The static site in Chromium, against bare Pyodide and against CPython: python -m benchmarks.site"""

import gzip
import os
import shutil
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from benchmarks.pages import QUIET
from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site
from tests.browser.hosting import ROOT, build, hosted

STARTS = 5
BARE = (
    """import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1 + 1"));"""
)
BARE_PAGE = (
    """<script>new Worker("bare.js", { type: "module" }).onmessage = () => (document.title = "up")</script>"""
)
# Forty questions of each game, all different, so that none is answered from memory.
QUESTIONS = {
    "sr2": [
        {"weapon": f"{power}M", "skill": skill, "body": 5, "armour": "4/2"}
        for power in range(5, 13)
        for skill in range(3, 8)
    ],
    "ft": [
        {"weapon": f"{count}x beam-2", "range": 6, "hull": hull}
        for count in range(1, 9)
        for hull in range(10, 15)
    ],
    "sla": [{"weapon": f"{damage}/{pen}/3"} for damage in range(5, 13) for pen in range(3, 8)],
    "d20": [
        {"weapon": f"2d10+{bonus}", "armour": f"{dr}/3", "hp": 30}
        for bonus in range(8)
        for dr in range(5, 10)
    ],
}
_TIME = """async (addresses) => {
  const { request } = await import(new URL("static/transport.js", document.baseURI));
  const times = [];
  for (const address of addresses) {
    const start = performance.now();
    if (!(await (await request(address)).json()).html) throw new Error(address);
    times.push(performance.now() - start);
  }
  return times;
}"""
_WHEN = """(selector) => new Promise((resolve) => {
  const ready = () => document.querySelector(selector) || document.title === selector;
  const look = () => (ready() ? resolve(performance.now()) : setTimeout(look, 5));
  look();
})"""


def first_visit(browser, url, sign, act=lambda page: None):
    """Milliseconds from asking for the page to the sign that it is ready, with nothing cached."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        act(page)
        return page.evaluate(_WHEN, sign)


def ask_anew(page):
    page.get_by_label("Who is attacked").select_option("Security Guard")


def native(path, query):
    start = perf_counter()
    respond(Site(), Request("GET", path, query))
    return 1000 * (perf_counter() - start)


def starting(browser, host):
    times = {"bare": [], "site": []}
    for _ in range(STARTS):
        times["bare"].append(first_visit(browser, f"{host.url}bare/", "up"))
        host.asked.clear()
        times["site"].append(first_visit(browser, host.url, "#odds[aria-busy=false]", ask_anew))
    files = {host.folder / (path[1:] or "index.html") for path in host.asked}
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
    bare, site = map(median, times.values())
    print(f"Bare Pyodide starts in {bare:.0f} ms.")
    print(f"A new question is answered in {site:.0f} ms: {site / bare:.2f}x (the goal is 2x at most),")
    print(f"after {size / 1e6:.2f} MB with gzip (the goal is 10 MB at most).\n")


def answering(browser, host):
    page = browser.new_context(service_workers="block").new_page()
    page.goto(host.url)
    page.evaluate(_WHEN, "#odds[aria-busy=false]")
    print("| One attack, median ms | CPython | Browser | Ratio (4x at most) |\n|---|--:|--:|--:|")
    for game, questions in QUESTIONS.items():
        for kind in ("odds", "hit"):
            path, queries = f"/api/{kind}/{game}.view", [urlencode(each) for each in questions]
            here = median(native(path, query) for query in queries)
            there = median(page.evaluate(_TIME, [f"{path[1:]}?{query}" for query in queries]))
            print(f"| {game} {kind} | {here:.1f} | {there:.1f} | {there / here:.1f}x |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ["GAMBESON_HOME"] = scratch
        build(folder := Path(scratch, "site")).check_returncode()
        cache = Path(os.environ.get("GAMBESON_SITE_CACHE") or ROOT / ".site-cache")
        shutil.copytree(max(cache.glob("*/node_modules/pyodide"), key=os.path.getctime), folder / "bare")
        (folder / "bare/bare.js").write_text(BARE)
        (folder / "bare/index.html").write_text(BARE_PAGE)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        with hosted(folder) as host:
            starting(browser, host)
            answering(browser, host)


if __name__ == "__main__":
    main()
