"""What the site is made from, at fixed versions: fetched and compiled once."""

import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from site_build import HERE, ROOT, node, run, short_hash

PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
NPM = (
    f"pyodide@{PYODIDE} esbuild@0.28.2 vega@6.4.0 vega-lite@6.4.0 vega-embed@7.5.0"
    " codemirror@6.0.2 @codemirror/lang-python@6.2.1"
).split()
WHEELS = [
    "annotated-types==0.9.0",
    "charset-normalizer==3.5.3",
    "et-xmlfile==2.0.0",
    "jinja2==3.1.6",
    "numpy==2.6.0",
    "openpyxl==3.1.5",
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "tomli-w==1.2.0",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
]
# It has no wheel for the browser, and works without its compiled part, which is left out.
MARKUPSAFE = ("markupsafe==3.0.4", "manylinux2014_x86_64")
LIB = f"lib/python{PYTHON}"
_UNUSED_FOLDERS = {"tests", "f2py", "include", "_pyinstaller", "_examples", "v1", "_pyrepl"}
_UNUSED_ENDINGS = (".pyi", ".c", ".h", ".a", ".pxd", ".pyx", ".typed", "linux-gnu.so")


def fetch():
    """A folder with node_modules, and Python's library and the wheels as bytecode."""
    recipe = b"".join((HERE / name).read_bytes() for name in ("downloads.py", "compiling.py"))
    cache = Path(os.environ.get("GAMBESON_SITE_CACHE") or ROOT / ".site-cache").resolve() / short_hash(recipe)
    if not cache.exists():
        print("Fetching Pyodide and the libraries, this once.", file=sys.stderr)
        cache.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache.parent) as scratch:
            _fill(draft := Path(scratch, "draft"))
            if not cache.exists():  # another build may have got there first
                draft.rename(cache)
    return cache


def _fill(folder):
    wheels = folder / "wheels"
    wheels.mkdir(parents=True)
    run("npm", "install", "--prefix", folder, "--no-audit", "--no-fund", "--ignore-scripts", *NPM)
    pip = [
        "-m",
        "pip",
        "download",
        "--no-deps",
        "--only-binary=:all:",
        "--python-version",
        PYTHON,
        "-d",
        wheels,
    ]
    run(sys.executable, *pip, "--platform", PLATFORM, *WHEELS)
    run(sys.executable, *pip, "--platform", MARKUPSAFE[1], MARKUPSAFE[0])
    _extract(folder / "node_modules/pyodide/python_stdlib.zip", folder / LIB)
    for wheel in wheels.iterdir():
        _extract(wheel, folder / LIB / "site-packages")
    shutil.rmtree(wheels)
    mounts = {"/libraries": folder / LIB, "/build": HERE}
    node(
        "pyodide.mjs",
        cache=folder,
        mounts=mounts,
        call="compiling.compile_tree",
        given=["/libraries", f"/{LIB}"],
    )


def _extract(archive, folder):
    with zipfile.ZipFile(archive) as zipped:
        for name in zipped.namelist():
            if not (_UNUSED_FOLDERS & set(name.split("/")[:-1]) or name.endswith(_UNUSED_ENDINGS)):
                zipped.extract(name, folder)
