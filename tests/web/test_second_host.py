"""Sharing, as seen from another host. Both hosts are network namespaces of the test's own, joined by a cable."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

SERVER, PHONE = "192.168.77.1", "192.168.77.2"
ALONE = ["unshare", "--map-root-user", "--net"]
ROSTER = {name: {"side": name, "weapon": "1d6", "hp": 12} for name in ("ada", "bo")}


def test_a_phone_on_the_network_plays_or_watches_by_its_link(tmp_path):
    tools = all(map(shutil.which, ("unshare", "nsenter", "ip")))
    if (
        not tools
        or subprocess.run([*ALONE, "ip", "link", "add", "type", "veth"], capture_output=True).returncode
    ):
        pytest.skip("This machine does not let a test make a network of its own.")
    environment = os.environ | {"GAMBESON_HOME": str(tmp_path)}
    command = [*ALONE, sys.executable, "-m", "tests.web.test_second_host", "host"]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True, timeout=180
    )
    assert (done.returncode, done.stdout.split()) == (0, ["unreachable", "played"]), done.stderr


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def host():
    with running("unshare", "--net", "sh", "-c", "echo && exec sleep 180") as other:
        other.stdout.readline()
        there = ["nsenter", "--net", "--target", str(other.pid)]
        subprocess.run(f"ip link add here type veth peer name there netns {other.pid}".split(), check=True)
        for way, end, address in (([], "here", SERVER), (there, "there", PHONE)):
            for step in (f"addr add {address}/24 dev {end}", f"link set {end} up", "link set lo up"):
                subprocess.run([*way, "ip", *step.split()], check=True)
        for flags, errand in (([], "knock"), (["--share"], "play")):
            with running(
                sys.executable, "-m", "gambeson", "serve", "--port", "0", "--no-browser", *flags
            ) as server:
                said = ""
                while "Gambeson is at" not in said and server.poll() is None:
                    said += server.stdout.readline()
                links = re.findall(r"http://\S+", said)
                subprocess.run([*there, sys.executable, "-m", __spec__.name, errand, *links], check=True)


def knock(link):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((SERVER, int(link.rpartition(":")[2])), 10)
    print("unreachable")


def play(masters_link, players_link, _):
    from playwright.sync_api import expect, sync_playwright

    from tests.web.conftest import CHROMIUMS, QUIET

    address = masters_link.partition("/join/")[0]
    assert SERVER in address
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        browser = playwright.chromium.launch(executable_path=found, args=[*QUIET, "--no-proxy-server"])
        master, player, stranger = (
            browser.new_page(viewport={"width": 360, "height": 740}) for _ in range(3)
        )
        assert stranger.goto(f"{address}/watch").status == 403
        master.goto(masters_link)
        start = (
            "body => fetch('api/fights', {method: 'POST', body: JSON.stringify(body)}).then((r) => r.status)"
        )
        assert master.evaluate(start, {"name": "alley", "game": "d20", "roster": ROSTER}) == 200
        player.goto(players_link)
        expect(player.locator("#board")).to_contain_text("has not put a fight")
        master.goto(f"{address}/fight/alley")
        for name in ("Players see", "Show this fight"):
            master.get_by_role("button", name=name).click()
        expect(master.get_by_role("button", name="Show nothing")).to_be_visible()
        expect(master.get_by_role("link", name=players_link)).to_be_visible()
        for name in ("Close", "ada", "bo"):
            master.get_by_role("button", name=name, exact=True).click()
        master.locator(".dice").get_by_label("Damage").fill("5")
        master.get_by_role("button", name="Roll").click()
        expect(player.locator("[data-name=bo]")).to_contain_text("7 of 12")
        assert player.evaluate(start, {"game": "d20"}) == 403
        assert player.goto(f"{address}/fight/alley").status == 403
        browser.close()
    print("played")


if __name__ == "__main__":
    {"host": host, "knock": knock, "play": play}[sys.argv[1]](*sys.argv[2:])
