"""Runs under Pyodide: compiles the app, uses it once to learn which modules it needs, and draws the first page."""

import json
import os
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import urlencode

from compiling import compile_tree

BASE = "/BASE/"  # replaced in each page by the way up to the site's folder
SEED = 1
# Imported only by some requests, but too small to be worth a pack.
_SOMETIMES = """
    csv decimal difflib fractions logging shutil sqlite3 statistics tempfile traceback zipfile
    encodings.cp437 encodings.cp1252 encodings.utf_16 encodings.utf_16_le encodings.utf_16_be encodings.utf_8_sig
    charset_normalizer tomli_w gambeson.browser.packs gambeson.browser.trial
"""


def rehearse(plugins, gear):
    compile_tree("/app/gambeson", "/app/gambeson")
    sys.path[:0] = ["/app", "/libraries", "/libraries/site-packages"]
    opened = set()
    sys.addaudithook(lambda event, given: event == "open" and opened.add(str(given[0])))
    from gambeson.errors import GambesonError

    try:
        report = _use(plugins, gear)
    except GambesonError as fault:
        return {"fault": str(fault)}
    for name in _SOMETIMES.split():
        import_module(name)
    core = set(sys.modules)
    for name in ("numpy", "numpy.random", "openpyxl"):
        import_module(name)
    core |= {name for name in sys.modules if name.partition(".")[0] in sys.stdlib_module_names}
    # A designer's folder is published only as far as their plugin reads it.
    read = {os.path.normpath(name) for name in opened | set(report.pop("stock")) if Path(name).is_file()}
    return report | {
        "core": sorted(core),
        "read": sorted(name for name in read if name.startswith("/plugins/")),
    }


def _use(plugins, gear):
    from gambeson.browser.adapter import Adapter
    from gambeson.errors import RuleError
    from gambeson.plugins.registry import find_game, working_games
    from gambeson.web import templating
    from gambeson.web.app import ROUTES
    from gambeson.web.site import gear_by_game
    from gambeson.web.starters import ordinary

    usual = working_games()
    Adapter(BASE, plugins, [])
    adapter = Adapter(BASE, [], owned := gear_by_game(gear))
    games = [find_game(name) for name in working_games()]
    for name in Path("/app/gambeson/web/templates").rglob("*.html"):
        templating.TEMPLATES.get_template(str(name).partition("templates/")[2])

    def get(path, values=()):
        body, _, status, _ = adapter.answer("GET", path, urlencode(values, True))
        if status != 200:
            raise RuleError(path, f"cannot be drawn: {body.decode()[-500:]}")
        return body.decode()

    # A designer's site opens on their game.
    first = next((game for game in games if game.id not in usual), games[0]).id
    question = ordinary(adapter.site.rule_set(first))
    odds, hit = (
        json.loads(get(f"/api/{kind}/{first}.view", question | more)).get("html", "")
        for kind, more in (("odds", {}), ("hit", {"seed": SEED}))
    )
    page = get(f"/attack/{first}", question | {"seed": SEED})
    for game in games:
        get(f"/attack/{game.id}")
    adapter.answer("POST", "/api/fights", "", json.dumps({"game": first}).encode())
    patterns = [
        "/".join(route.steps)
        for route in ROUTES
        if "GET" in route.methods and route.steps[0] not in ("api", "static")
    ]
    addresses = {
        pattern.format(game=game.id, tool=tool)
        for pattern in patterns
        if "." not in pattern and "{" not in pattern.replace("{game}", "").replace("{tool}", "")
        for game in games
        for tool in game.tools or [""]
    }
    return {
        "games": [game.id for game in games],
        "gear": owned,
        "stock": [str(file) for game in games if game.gear_folder for file in _stock_files(game)],
        "first": {"address": f"attack/{first}", "page": page, "odds": odds, "hit": hit},
        "shell": templating.filled("frame.html", site=adapter.site),
        "addresses": sorted(addresses - {""}),
        "steps": sorted({pattern.partition("/")[0] for pattern in patterns}),
    }


def _stock_files(game):
    """These are read only when they are first needed."""
    return (game.gear_folder / f"{name}.toml" for name in (*game.gear, "samples", "wording"))
