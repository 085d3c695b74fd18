"""The app by itself, as a host with no server uses it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gambeson.web
from gambeson.web.app import needs, respond
from gambeson.web.routes import Request
from gambeson.web.site import Site

WEB = Path(gambeson.web.__file__).parent


def test_it_imports_nothing_that_a_browser_lacks():
    ask = "import sys; from gambeson.web.app import *; respond(Site(), Request('GET', '/attack/d20'))"
    loaded = subprocess.run(
        [sys.executable, "-c", f"{ask}; print(*sys.modules)"], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "gambeson.web.pages" in loaded
    assert not {"uvicorn", "asyncio", "multiprocessing", "subprocess", "vl_convert", "segno", "numpy"} & {
        *loaded
    }


def test_every_link_and_request_starts_from_the_base():
    page = respond(Site(base="/club/tools/"), Request("GET", "/attack/d20")).body.decode()
    assert re.findall(r'(?:href|src)="/[^"]*', page) == ['href="/club/tools/']
    for file in (WEB / "templates").rglob("*.html"):
        assert not re.search(r'(href|src|action)="/', file.read_text("utf-8")), file
    assert [file.name for file in (WEB / "static").glob("*.js") if "fetch(" in file.read_text("utf-8")] == [
        "transport.js"
    ]


@pytest.mark.parametrize(
    ("method", "path", "work"),
    [
        ("GET", "/static/app.js", "file"),
        ("GET", "/api/odds/ft", "question"),
        ("GET", "/api/odds/ft.png", "study"),
        ("POST", "/api/compare/ft.view", "study"),
        ("GET", "/api/fights/alley/odds.view", "question"),
        ("POST", "/api/fights/alley/attack", "change"),
        ("POST", "/api/fights", "change"),
    ],
)
def test_a_host_is_told_what_a_request_takes(method, path, work):
    assert needs(Request(method, path)).work == work


def test_the_schema_gives_the_types_of_answers():
    schemas = json.loads(respond(Site(), Request("GET", "/openapi.json")).body)["components"]["schemas"]
    odds = json.loads(respond(Site(), Request("GET", "/api/odds/d20", "weapon=1d6")).body)
    assert set(schemas["Odds"]["properties"]) == set(odds)
    assert schemas["Odds"]["properties"]["measures"]["additionalProperties"]["$ref"].endswith("/Spread")
    assert schemas["Spread"]["properties"]["mean"] == {"type": "number"}
