"""Taking one's own things elsewhere: in a link, and in a zip."""

import io
import json
import re
import zipfile
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from gambeson import Library
from gambeson.web import links
from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site
from tests.web.conftest import PAIR


@pytest.fixture
def be(monkeypatch, tmp_path):
    """Changes whose data folder is in use."""
    return lambda who: monkeypatch.setenv("GAMBESON_HOME", str(tmp_path / who))


def ask(path, method="GET", body=b"", **values):
    return respond(Site(), Request(method, path, urlencode(values, True), body))


def answer(path, method="GET", body=b"", **values):
    return json.loads(ask(path, method, body, **values).body)


def mean(**values):
    return answer("/api/odds/d20", **values)["measures"]["damage"]["mean"]


def stock_up():
    library = Library("d20")
    library.add("weapon", "Log Splitter", {"damage": "4d4"})
    library.add("weapon", "Surprise for Friday", {"damage": "9d6"})
    library.add("character", "Old Marta", {"weapon": "log-splitter", "hp": 20, "notes": "the traitor"})


def test_a_link_carries_what_its_question_uses_and_nothing_else(be, tmp_path):
    be("sender")
    stock_up()
    own = answer("/api/link/d20", attacker="Old Marta")["own"]
    assert not re.search("Friday|traitor", links.unpacked(own))
    assert answer("/api/link/d20", weapon="2d6")["own"] == ""
    assert "Friday" in links.unpacked(answer("/api/link/d20", vary="weapon")["own"])
    assert b"sender's own" not in ask("/attack/d20", attacker="Old Marta", own=own).body

    be("stranger")
    assert mean(attacker="Old Marta", own=own) == pytest.approx(10)
    assert b"sender's own" in ask("/attack/d20", attacker="Old Marta", own=own).body
    assert not (tmp_path / "stranger" / "data").exists()
    Library("d20").add("weapon", "Log Splitter", {"damage": "1d4"})
    assert mean(weapon="log splitter", own=own) == pytest.approx(10)
    assert mean(weapon="log splitter") == pytest.approx(2.5)


def test_a_link_carries_a_changed_stock_item_and_a_ships_own_weapons(be):
    be("sender")
    Library("d20").edit("boltgun", {"damage": "1d2"})
    Library("ft").add("weapon", "Long Tom", {"extends": "beam-3"})
    Library("ft").add("ship", "Heron", {"extends": "sample-frigate", "weapon": "2x Long Tom"})
    questions = {"d20": {"weapon": "boltgun"}, "ft": {"attacker": "Heron", "range": 30, "hull": 9}}
    sent = {
        game: (answer(f"/api/link/{game}", **each), answer(f"/api/odds/{game}", **each))
        for game, each in questions.items()
    }
    be("stranger")
    for game, (link, odds) in sent.items():
        assert answer(f"/api/odds/{game}", **questions[game], **link)["measures"] == odds["measures"]


@pytest.mark.parametrize(
    "carried",
    [
        "7",
        '[["weapon"]]',
        '[[[],"x",{}]]',
        '[["weapon",3,{}]]',
        '[["weapon","x",{"damage":"q"}]]',
        " " * 600_000,
    ],
)
def test_a_damaged_link_is_refused(carried):
    for own in (links.packed(carried), links.packed(carried)[:-4], "%"):
        reply = ask("/api/odds/d20", weapon="2d6", own=own)
        assert reply.status == 400 and b"link" in reply.body


def restore(name, data):
    return answer("/api/restore", "POST", data, name=name)


def start(name):
    answer("/api/fights", "POST", json.dumps({"name": name, "game": "d20", "roster": PAIR}).encode())


def test_the_zip_is_a_data_folder_and_an_upload_replaces_nothing(be, tmp_path):
    be("first")
    stock_up()
    start("docks")
    answer("/api/fights/docks/next", "POST")
    data = ask("/api/backup", "POST", b'{"sla": {"bruise": "extra"}}').body
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path / "unzipped")
    be("unzipped")
    assert answer("/api/fights/docks")["turn"] == 2 and mean(attacker="Old Marta") == pytest.approx(10)

    be("second")
    start("docks")
    Library("d20").add("weapon", "Log Splitter", {"damage": "1d4"})
    for _ in range(2):
        said = restore("copy.ZIP", data)
        assert (said["faults"], said["switches"]) == ([], {"sla": {"bruise": "extra"}})
        assert "Kept your weapon 'Log Splitter'" in " ".join(said["done"])
    assert {name: answer(f"/api/fights/{name}")["turn"] for name in Site().fights()} == {
        "docks": 1,
        "docks-2": 2,
    }
    assert mean(attacker="Old Marta") == pytest.approx(2.5)


def test_what_is_no_backup_is_named_and_nothing_is_written(be, tmp_path):
    be("me")
    data = io.BytesIO()
    names = ("config/../../out.toml", "a.fight", "library.sqlite", "cat.png", "profile.toml")
    with zipfile.ZipFile(data, "w") as archive:
        for name in names:
            archive.writestr(name, "x = 1")
    said = restore("odd.zip", data.getvalue())
    assert said["done"] == [] and all(
        name in fault for name, fault in zip(names, said["faults"], strict=True)
    )
    assert "not a zip" in restore("cut.zip", data.getvalue()[:40])["error"]["cause"]
    assert not [each for each in tmp_path.rglob("*") if each.is_file()]


def test_a_link_and_a_download_from_the_pages(screen, fresh, api, barriers, tmp_path):
    api.post("/api/gear/d20/import?name=mine.csv", content="type,name,damage\nweapon,Log Splitter,4d4\n")
    sender = screen("/attack/d20?weapon=Log Splitter")
    expect(sender).to_have_url(re.compile("own="))
    stranger = fresh("/attack/d20?" + sender.url.partition("?")[2])
    average = stranger.locator("#odds .tiles p", has_text="on average").locator("b")
    expect(average).to_have_text("10.00")
    stranger.get_by_role("link", name="Use my library").click()
    expect(stranger.get_by_text("sender's own")).to_have_count(0)

    sender.evaluate("""localStorage.setItem("gambeson.rules.sla", '[["rule.bruise", "extra"]]')""")
    for page in (sender, stranger):
        page.get_by_role("link", name="Your data").click()
    with sender.expect_download() as download:
        sender.get_by_role("button", name="Download everything").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    stranger.get_by_label("Files to add").set_input_files(file)
    expect(stranger.locator("#uploaded")).to_contain_text("to the library of d20")
    assert barriers(stranger) == []
    stranger.goto("/rules/sla")
    expect(stranger.get_by_label("Bruise", exact=True)).to_have_value("extra")
    stranger.goto("/attack/d20?weapon=Log Splitter")
    expect(average).to_have_text("10.00")
