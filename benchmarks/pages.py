"""Each page in Chromium, from asking for it to seeing its answer: python -m benchmarks.pages"""

import shutil
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.web import FRESH, Client, server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
GAMES = list(FRESH)
PAGES = {  # the address, and what shows that it is ready
    "Attack, to its chart": ("/attack/{game}", ".columns"),
    "Lab, to its chart": ("/lab/{game}", "svg.marks"),
    "Table, with 12 combatants": ("/fight/{fight}", ".combatant"),
    "Library": ("/library/{game}", ".entries"),
}


def load(page, address, ready):
    start = perf_counter()
    page.goto(address, wait_until="commit")
    page.wait_for_selector(ready)
    return 1000 * (perf_counter() - start)


def main():
    with server() as port, sync_playwright() as playwright:
        client = Client(port)
        client.time("/vega.js")
        examples = {game: each["example"] for game, each in client.json("/api/games").items()}
        fights = {game: client.fight(game, {"foe": {**examples[game], "count": 12}}) for game in GAMES}
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        print(f"| In the browser, ms | {' | '.join(GAMES)} |\n|---|{'--:|' * len(GAMES)}")
        for title, (path, ready) in PAGES.items():
            addresses = [
                f"http://127.0.0.1:{port}{path.format(game=game, fight=fights[game])}" for game in GAMES
            ]
            times = [median(load(page, address, ready) for _ in range(5)) for address in addresses]
            print(f"| {title} | {' | '.join(f'{each:.0f}' for each in times)} |", flush=True)


if __name__ == "__main__":
    main()
