"""The app's own files, laid out as the browser's Python will find them."""

import json
import shutil
import tomllib

from site_build import HERE, PACKAGE, ROOT, BuildError, node, put
from site_build.downloads import LIB

_LEFT_OUT = shutil.ignore_patterns("__pycache__", "cli", "server", "static", "sandbox", "*.js", "__main__.py")


def stage(cache, folder, plugins, gear):
    """Gives the report of rehearsal.py."""
    app = folder / "app"
    shutil.copytree(PACKAGE, app / "gambeson", ignore=_LEFT_OUT)
    shutil.copytree(ROOT / "examples/plugins", app / "examples", ignore=_LEFT_OUT)
    for plugin in plugins:  # which could not be run twice
        (app / "examples" / plugin.name).unlink(missing_ok=True)
    _describe(app)
    gear_files = [f"/app/gear/{number}/{file.name}" for number, file in enumerate(gear)]
    for file, name in zip(gear, gear_files, strict=True):
        put(folder / name[1:], file.read_bytes())
    plugins = [plugin.resolve() for plugin in plugins]
    outside = {f"/plugins/{number}": plugin.parent for number, plugin in enumerate(plugins)}
    plugin_files = [f"{place}/{plugin.name}" for place, plugin in zip(outside, plugins, strict=True)]
    mounts = {"/app": app, "/libraries": cache / LIB, "/build": HERE, **outside}
    said = node(
        "pyodide.mjs", cache=cache, mounts=mounts, call="rehearsal.rehearse", given=[plugin_files, gear_files]
    )
    report = json.loads(said.rstrip("\n").rpartition("\n")[2])
    if "fault" in report:
        raise BuildError(report["fault"])
    for name in report["read"]:
        _, _, number, inside = name.split("/", 3)
        put(folder / name[1:], (plugins[int(number)].parent / inside).read_bytes())
    return report | {"plugins": plugin_files}


def _describe(app):
    """What pip would record: the version, and the entry points by which games are found."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    record = app / f"gambeson-{project['version']}.dist-info"
    put(record / "METADATA", f"Metadata-Version: 2.1\nName: gambeson\nVersion: {project['version']}\n")
    games = "".join(
        f"{name} = {point}\n" for name, point in project["entry-points"]["gambeson.games"].items()
    )
    put(record / "entry_points.txt", f"[gambeson.games]\n{games}")
