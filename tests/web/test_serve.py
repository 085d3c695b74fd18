import socket
from types import SimpleNamespace

import httpx
import pytest

from gambeson import Fight
from gambeson.cli.main import execute
from gambeson.server.listening import listen


def test_it_listens_on_loopback_only():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_taken_port_is_a_clear_error(capsys):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        assert execute(["serve", "--no-browser", "--port", str(port)]) == 2
    assert f"port: {port} is taken" in capsys.readouterr().err


@pytest.mark.parametrize("flags", [["--port", "70000"], ["--file", "none.fight"], ["--gear", "none.csv"]])
def test_bad_flags_stop_it_before_it_starts(capsys, flags):
    assert execute(["serve", "--no-browser", *flags]) == 2
    assert capsys.readouterr().err.startswith(f"gambeson: {flags[0][2:]}: ")


def test_sharing_prints_two_links_with_their_codes(capsys, monkeypatch):
    monkeypatch.setattr("gambeson.cli.serve.own_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setattr("gambeson.server.listening.listen", lambda port, share: socket.socket())
    monkeypatch.setattr(
        "gambeson.server.listening.server_for",
        lambda site, sharing: SimpleNamespace(run=lambda sockets: None),
    )
    assert execute(["serve", "--share", "--no-browser"]) == 0
    printed = capsys.readouterr().out
    assert len({word for word in printed.split() if word.startswith("http://192.168.1.20:0/join/")}) == 2
    assert sum("█" in line for line in printed.splitlines()) > 30


def test_gear_a_fight_file_and_a_house_rule_reach_the_server(serving, tmp_path):
    gear = tmp_path / "gear.csv"
    gear.write_text("type,name,extends\nweapon,mine,boltgun")
    Fight.start(game="d20", file=tmp_path / "away.fight")
    flags = ["--gear", gear, "--file", tmp_path / "away.fight", "--plugin", "examples/plugins/bruising.py"]
    with serving(*flags) as (address, _), httpx.Client(base_url=address, timeout=60, trust_env=False) as api:
        assert api.get("/").headers["location"] == "/fight/away"
        assert api.get("/api/odds/d20?weapon=mine").status_code == 200
        assert 'name="rule.bruising"' in api.get("/rules/d20").text
        cells = api.get("/api/compare/d20?weapon=1d4&armour=30/10&vary=rule.bruising").json()["cells"]
        assert [cell["value"] for cell in cells] == pytest.approx([0, 0.5])
