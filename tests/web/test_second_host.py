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
        command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True, timeout=300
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
    with running("unshare", "--net", "sh", "-c", "echo && exec sleep 300") as other:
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
    from playwright.sync_api import sync_playwright

    from tests.web.conftest import CHROMIUMS, QUIET
    from tests.web.person import Person, barriers

    address = masters_link.partition("/join/")[0]
    assert SERVER in address
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        browser = playwright.chromium.launch(executable_path=found, args=[*QUIET, "--no-proxy-server"])
        master, player, stranger = (
            browser.new_page(viewport={"width": 360, "height": 740}) for _ in range(3)
        )
        assert stranger.goto(f"{address}/watch").status == 403
        assert barriers(stranger) == []
        gm, watcher = Person(master), Person(player)
        gm.visit(masters_link)
        watcher.visit(players_link)
        watcher.sees("#board", "has not put a fight")
        gm.visit(f"{address}/table/d20")
        gm.choose("Who", "Marine", place=0)
        gm.choose("Who", "Brute")
        gm.fill({"Name of the fight": "alley"})
        gm.press("Start the fight", "Players see nothing", "Show this fight")
        gm.sees("#players", "this fight")
        gm.sees("#panel a", players_link)
        gm.stop("invitation")
        gm.press("Close", "Open Marine", "Attack with Marine", "Brute", "Roll")
        watcher.sees("#log", "Marine attacks Brute")
        watcher.stop("watching")
        assert (
            player.evaluate("fetch('api/fights/alley/next', {method: 'POST'}).then((it) => it.status)") == 403
        )
        assert player.goto(f"{address}/fight/alley").status == 403
        browser.close()
    print("played")


if __name__ == "__main__":
    {"host": host, "knock": knock, "play": play}[sys.argv[1]](*sys.argv[2:])
