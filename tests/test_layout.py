"""Imports point one way, and nothing outside a game knows it by name."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from tests.support import GAMES, ROOT

SOURCE = ROOT / "src" / "gambeson"
LAYERS = [
    "errors",
    "caches",
    "names",
    "dice",
    "model",
    "inputs",
    "solve",
    "plugins",
    "games",
    "questions",
    "table",
    "views",
    "web",
    "server",
    "browser",
    "cli",
    "__main__",
]
FILES = sorted(path.relative_to(SOURCE) for path in SOURCE.rglob("*.py") if path != SOURCE / "__init__.py")


def nodes(path):
    return list(ast.walk(ast.parse((SOURCE / path).read_text("utf-8"))))


def imported(path):
    for node in nodes(path):
        if isinstance(node, ast.ImportFrom | ast.Import):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + each.name).split(".") for each in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_imports_only_those_before_it(layer):
    for path in [path for path in FILES if path.with_suffix("").parts[0] == layer]:
        for package, *inside in imported(path):
            if package == "gambeson" and inside and inside[0] in LAYERS:
                assert LAYERS.index(inside[0]) <= LAYERS.index(layer), f"{path} imports {inside}"
                assert inside[0] != "games" or path.parts[:2] == tuple(inside[:2]), f"{path} imports {inside}"
            assert package != "icepool"


def test_no_imports_go_round_in_a_circle():
    """Imports inside functions and for type checkers count too."""
    modules = {("gambeson", *path.with_suffix("").parts): path for path in FILES}
    modules = {name[:-1] if name[-1] == "__init__" else name: path for name, path in modules.items()}
    graph = {}
    for module, path in modules.items():
        graph[module] = {tuple(name if tuple(name) in modules else name[:-1]) for name in imported(path)}
    assert ("gambeson", "model", "fields") in graph["gambeson", "model", "game"]
    TopologicalSorter(graph).prepare()  # its error lists the circle


def test_every_file_is_in_a_layer():
    assert {path.with_suffix("").parts[0] for path in FILES} == set(LAYERS)


def test_nothing_outside_games_names_a_game():
    for path in [path for path in FILES if path.parts[0] != "games"]:
        assert not [
            node.value for node in nodes(path) if isinstance(node, ast.Constant) and node.value in GAMES
        ], path


@pytest.mark.parametrize("folders", [["web"], ["web", "browser"]])
def test_the_pages_scripts_have_no_import_circles(folders):
    """In a circle, whether a module works depends on which of them the browser happens to start first."""
    scripts = {path.name: path for folder in folders for path in (SOURCE / folder / "static").glob("*.js")}
    imports = {
        name: re.findall(r'^import .*?"\./(.*?)"', path.read_text("utf-8"), re.MULTILINE)
        for name, path in scripts.items()
    }
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("transport.js") < order.index("app.js")
