"""The site's scripts and styles, Pyodide's runtime, and the rule editor's sandbox."""

import html
import json
import re
import shutil
import zipfile

from site_build import PACKAGE, digest, node, put
from site_build.downloads import PYODIDE

RUNTIME = f"runtime/{PYODIDE}/"
BROWSER = PACKAGE / "browser"


def write(cache, site, packs):
    pyodide = cache / "node_modules/pyodide"
    for folder in (PACKAGE / "web/static", BROWSER / "static"):
        shutil.copytree(folder, site / "static", dirs_exist_ok=True)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):  # not every host knows .mjs
        put(site / RUNTIME / name.replace(".mjs", ".js"), (pyodide / name).read_bytes())
    zipfile.ZipFile(site / RUNTIME / "python_stdlib.zip", "w").close()  # the packs hold it, as bytecode
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    values = {"RUNTIME": RUNTIME, "PACKS": packs, "INFO": info}
    put(
        site / "static/build.js",
        "".join(f"export const {name} = {json.dumps(each)};\n" for name, each in values.items()),
    )
    bundles = json.loads(node("bundle.mjs", cache=cache, static=site / "static", sandbox=BROWSER / "sandbox"))
    put(site / "vega.js", bundles["vega"])
    put(site / "static/codemirror.js", bundles["codemirror"])
    put(site / "sandbox.html", _sandbox(site / "static", bundles))
    put(site / "licences.txt", _licences(cache))


def _sandbox(static, bundles):
    """A page that forbids the network, around a frame that has no origin and so no stored data."""
    # Each is a string, so that nothing in it can end its element.
    scripts = [bundles["vega"], f"const WORKER = {json.dumps(bundles['worker'])};{bundles['frame']}"]
    scripts = [re.sub("<(?=/script|!--)", r"\\x3c", each, flags=re.I).replace("\r", "") for each in scripts]
    sheets = [*sorted(static.glob("*.css")), BROWSER / "sandbox/frame.css"]
    inside = (
        (BROWSER / "sandbox/frame.html")
        .read_text("utf-8")
        .format(
            styles="".join(sheet.read_text("utf-8") for sheet in sheets),
            icons=(static / "icons.svg").read_text("utf-8"),
            scripts="".join(f"<script>{each}</script>" for each in scripts),
        )
    )
    hashes = " ".join(f"'{digest(each.encode())}'" for each in scripts)
    return (
        (BROWSER / "sandbox/sandbox.html")
        .read_text("utf-8")
        .format(hashes=hashes, inside=html.escape(inside))
    )


def _licences(cache):
    """The site hands out copies of these libraries, so it carries their terms."""
    notes = [
        f"Pyodide {PYODIDE} is under the Mozilla Public License 2.0; its source is at github.com/pyodide/pyodide.\n"
        "It holds CPython, under the Python Software Foundation License.",
        (PACKAGE.parents[1] / "LICENSE").read_text("utf-8"),
    ]
    for file in sorted(cache.rglob("LICEN[CS]E*")):
        if file.is_file():
            notes.append(f"{file.relative_to(cache).as_posix()}\n\n{file.read_text('utf-8', 'replace')}")
    return f"\n\n{'=' * 80}\n".join(notes)
