import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from gambeson import Fight
from gambeson.server.asgi import Server
from gambeson.server.sharing import MASTER, PLAYER, Sharing
from gambeson.web.site import Site

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"host": "127.0.0.1.rebound.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"},
    ],
)
def test_another_sites_page_can_neither_read_nor_change_a_fight(api, start, headers):
    fight = f"/api/fights/{start()}"
    assert api.get(fight, headers=headers).status_code == 403
    assert api.post(f"{fight}/next", headers=headers).status_code == 403
    assert api.get(fight).json()["turn"] == 1


def test_a_link_from_another_site_opens_but_cannot_be_framed(api):
    reply = api.get("/attack/d20", headers={"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"})
    assert reply.status_code == 200
    assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]


def test_no_request_names_a_file(api, tmp_path):
    """Each of these files would be accepted by the library."""
    block, profile, gear = (tmp_path / name for name in ("block.toml", "profile.toml", "gear.csv"))
    block.write_text('weapon = "1d6"\nhp = 5')
    profile.write_text("tough_stacks = true")
    gear.write_text("type,name,extends\nweapon,mine,boltgun")
    ship, roster = ROOT / "examples/ships/lantern.json", ROOT / "examples/fights/d20.toml"
    for address, body in [
        ("hit/d20", {"weapon": "1d6", "profile": profile}),
        ("hit/d20", {"weapon": "1d6", "gear": gear}),
        ("hit/d20", {"weapon": "1d6", "target": block}),
        ("duel/d20", {"a": block, "b": block}),
        ("compare/d20", {"weapon": "1d6", "vary": ["hp=1,2"], "versus": profile}),
        ("hit/ft", {"weapon": "beam-1", "range": 1, "ship": ship}),
        ("hit/ft", {"weapon": "beam-1", "range": 1, "target": {"ship": ship}}),
        ("compare/ft", {"weapon": "beam-1", "range": 1, "vary": {"ship": [ship]}}),
        ("workshop/ft/sheet", {"ship": ship}),
        ("fights", {"roster": roster}),
        ("fights", {"game": "d20", "file": tmp_path / "new.fight"}),
        ("fights", {"game": "ft", "roster": {"a": {"ship": ship}}}),
    ]:
        assert api.post(f"/api/{address}", content=json.dumps(body, default=str)).status_code == 400, body


def test_requests_are_bounded(api):
    assert api.post("/api/hit/d20", json={"weapon": "x" * 1_000_001}).status_code == 413
    assert api.get("/api/hit/d20", params={"weapon": "x" * 17_000}).status_code == 414


def test_names_stay_text_in_downloads(api):
    block = {"weapon": "1d6", "hp": 5}
    duel = {"a": block | {"name": "=1+1"}, "b": block | {"name": "<script>"}}
    drawing = api.post("/api/duel/d20.svg", json=duel).text
    assert "&lt;script&gt;" in drawing and "<script" not in drawing
    assert "<script" not in api.post("/api/duel/d20.view", json=duel).json()["html"]


class Inline:
    async def run(self, job):
        return job()


class Direct(httpx.BaseTransport):
    """Hands a request to the server in this process: nothing is sent anywhere."""

    def __init__(self, server):
        self.transport = httpx.ASGITransport(server)

    def handle_request(self, request):
        async def ask():
            reply = await self.transport.handle_async_request(request)
            return httpx.Response(reply.status_code, headers=reply.headers, content=await reply.aread())

        with ThreadPoolExecutor(1) as thread:  # Playwright may hold this one's event loop
            return thread.submit(asyncio.run, ask()).result()


@pytest.fixture
def shared(tmp_path):
    """A shared table at which one attack was open and one hidden. Gives a client for each role."""
    roster = {
        "ada": {"side": "red", "weapon": "1d6", "hp": 40},
        "bo": {"side": "blue", "weapon": "falchion", "hp": 30, "con": 47, "fort": 1},
    }
    fight = Fight.start(roster, game="d20", file=tmp_path / "secret-lair.fight", seed=987654321)
    fight.attack("ada", "bo", rolls={"damage": 2})
    fight.attack("bo", "ada", hidden=True)
    fight.set("bo", fort=43)
    sharing = Sharing("http://192.168.1.20:8420")
    site = Site(file=fight.file)
    site.show(fight.file)
    server = Server(site, sharing)
    server.pools = dict.fromkeys(server.pools, Inline())

    def client(role=None, referer=f"{sharing.address}/watch"):
        visitor = httpx.Client(transport=Direct(server), base_url=sharing.address, follow_redirects=True)
        if role:
            assert visitor.get(sharing.link(role)).status_code == 200
        visitor.headers.update({"referer": referer} if referer else {})
        return visitor

    return client, sharing


def test_a_shared_table_needs_a_link(shared):
    client, sharing = shared
    for path in ("/", "/watch", "/api/watch", "/api/fights", "/join/guess", "/api/odds/d20.view"):
        assert client().get(path).status_code == 403
    for scheme in ("Bearer", "bearer"):
        bot = {"authorization": f"{scheme} {sharing.secrets[MASTER]}"}
        assert client(referer=None).post("/api/fights/secret-lair/next", headers=bot).status_code == 200
    assert client(MASTER).get("/api/fights", headers={"host": "rebound.example"}).status_code == 403
    assert client(PLAYER).head("/watch").status_code == 200


@pytest.mark.parametrize("referer", [None, "http://192.168.1.20:84201/", "http://192.168.1.20:8000/page"])
def test_another_ports_page_cannot_use_the_cookie(shared, referer):
    visitor = shared[0](MASTER, referer)
    for path in ("/api/odds/d20?weapon=1d6", "/api/fights", "/fight/secret-lair/board.view"):
        assert visitor.get(path).status_code == 403
    assert visitor.get("/fight/secret-lair").status_code == 200  # a bookmark, or a link in a chat


def test_players_only_watch(shared):
    player = shared[0](PLAYER)
    for path in (
        "/api/fights",
        "/api/fights/secret-lair/log",
        "/fight/secret-lair/panel/screen.view",
        "/fight/secret-lair/previews.view",
        "/library/d20",
    ):
        assert player.get(path).status_code == 403
    assert player.post("/api/fights/secret-lair/undo").status_code == 403


@pytest.mark.parametrize("path", ["/api/watch", "/api/watch.view"])
def test_players_see_no_secrets(shared, path):
    client, _ = shared
    seen = client(PLAYER).get(path).json()
    del seen["mark"]
    text = json.dumps(seen)
    assert "ada attacks bo" in text
    for secret in ("bo attacks", "falchion", "47", "43", "987654321", "secret-lair", ".fight"):
        assert secret not in text
    assert "bo attacks ada" in client(MASTER).get("/fight/secret-lair/board.view").text


def test_neither_a_hidden_miss_nor_another_fight_reaches_the_players(api, start):
    name = start(
        {
            "ada": {"side": "red", "weapon": "1d6", "attack_bonus": 0, "loaded": 9},
            "bo": {"side": "blue", "defense": 12, "hp": 5},
        }
    )
    before = api.get("/api/watch.view").json()
    miss = {"attacker": "ada", "target": "bo", "hidden": True, "rolls": {"attack": 1}}
    assert api.post(f"/api/fights/{name}/attack", json=miss).status_code == 200
    assert api.post("/api/fights", json={"game": "d20", "roster": {"lurker": {"hp": 3}}}).status_code == 200
    assert "bo" in before["pieces"]["board"] and api.get("/api/watch.view").json() == before
