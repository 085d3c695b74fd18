"""The web server, from outside: python -m benchmarks.web [SECONDS OF LOAD]"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep
from urllib.parse import quote, urlencode

from gambeson.plugins.registry import find_game
from gambeson.web.wording import wording_of

ADDING = 5  # a client adds to the library once in so many attacks
GOAL, CLIENTS, REQUESTS = 3, 20, 300
BARE = "/api/ping"  # which goes to a worker and back, as every question does
# What makes the nth request a question that has not been asked before.
FRESH = {
    "sr2": lambda n: {"weapon": f"{16 + n % 20}D", "skill": 1 + n // 20},
    "ft": lambda n: {"weapon": f"{1 + n % 20}x beam-2, {1 + n // 20}x k-gun-4, pulse-torpedo"},
    "sla": lambda n: {"weapon": f"{1 + n % 20}/{n // 20}/3", "ammo": ""},
    "d20": lambda n: {"weapon": f"2d10+{n % 20}", "attack_bonus": n // 20},
}
# Likewise on the Attack page, which opens on two of the samples.
CHANGED = {
    "sr2": lambda n: {"skill": 2 + n % 10, "body": 1 + n // 10 % 10, "tn": 3 + n // 100},
    "ft": lambda n: {"range": 1 + n % 30, "hull": 12 + 3 * (n // 30)},
    "sla": lambda n: {"skill": n % 10, "hits": 10 + n // 10},
    "d20": lambda n: {"attack_bonus": n % 10, "hp": 10 + n // 10},
}
ROSTER = {"ada": {"side": "red", "weapon": "1d6", "hp": 10}, "wall": {"side": "blue", "hp": 10_000}}
SCRATCH = {"attacker": "ada", "target": "wall", "roll.damage": 1}
LONG_STUDY = (
    "/api/compare/ft?weapon=8x%20beam-2,k-gun-4&hull=60&armour=6/3"
    "&vary=integral=0..3&vary=range=1..24&attacks=20"
)


class Client:
    """One kept connection, with as little of its own cost as Python allows."""

    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def send(self, path, body=None):
        began = perf_counter()
        self.connection.request("GET" if body is None else "POST", path, body and json.dumps(body).encode())
        reply = self.connection.getresponse()
        return reply.status, reply.read(), 1000 * (perf_counter() - began)

    def time(self, path, body=None):
        status, content, took = self.send(path, body)
        assert status == 200 and not content.startswith(b'{"error"'), (path, content)
        return took

    def json(self, path, body=None):
        return json.loads(self.send(path, body)[1])

    def fight(self, game="d20", roster=ROSTER):
        return self.json("/api/fights", {"game": game, "roster": roster})["name"]


@contextmanager
def server():
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "gambeson", "serve", "--port", "0", "--no-browser"]
        environment = os.environ | {"GAMBESON_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield int(process.stdout.readline().rpartition(":")[2])
            finally:
                process.terminate()


def query(fields):
    return urlencode(fields, quote_via=quote)


def one_attack(client, games):
    print(f"One-attack odds against a bare request, median ms of {REQUESTS}, taken in turn (goal: {GOAL}x)\n")
    print("| game | bare | JSON, a new question | the page, after a change |\n|---|--:|--:|--:|")
    worst = 0
    for game in FRESH:
        example, opening = games[game]["example"], wording_of(find_game(game)).ordinary
        asked = [
            [
                client.time(BARE),
                client.time(f"/api/odds/{game}?{query(example | FRESH[game](n))}"),
                client.time(f"/api/odds/{game}.view?{query({**opening, **CHANGED[game](n)})}&folded%20up="),
            ]
            for n in range(REQUESTS)
        ]
        bare, new, page = map(median, zip(*asked, strict=True))
        worst = max(worst, new / bare, page / bare)
        print(f"| {game} | {bare:.2f} | {new:.2f} ({new / bare:.1f}x) | {page:.2f} ({page / bare:.1f}x) |")
    return worst <= GOAL


def pages(client, games):
    print("\nPages and what they fetch, in ms: the first time, then the median of 15\n")
    print(f"| page | {' | '.join(FRESH)} |\n|---|{'--:|' * len(FRESH)}")
    rows = {}
    for game in FRESH:
        example = games[game]["example"]
        fight = client.fight(game, {side: {"side": side, "count": 6, **example} for side in "ab"})
        duel = {f"{side}.{name}": value for side in "ab" for name, value in example.items()}
        for title, path in {
            "Attack": f"/attack/{game}",
            "its odds": f"/api/odds/{game}.view?{query(example)}",
            "its explanation": f"/api/hit/{game}.view?{query(example)}",
            "Lab": f"/lab/{game}",
            "a ranking of every weapon": f"/api/compare/{game}.view?vary=weapon&{query(example | {'ammo': ''})}",
            "Duel": f"/lab/{game}/duel",
            "its answer": f"/api/duel/{game}.view?{query(duel)}",
            "Table": f"/fight/{fight}",
            "its board, with 12 combatants": f"/fight/{fight}/board.view",
            "Library": f"/library/{game}",
            "its list": f"/library/{game}/list.view",
            "Rules": f"/rules/{game}",
        }.items():
            first, *rest = (client.time(path) for _ in range(16))
            rows.setdefault(title, []).append(f"{first:.0f}, {median(rest):.1f}")
    for title, cells in rows.items():
        print(f"| {title} | {' | '.join(cells)} |")


def beside_studies(port):
    client = Client(port)
    attack = f"/api/fights/{client.fight()}/attack"
    alone = median(client.time(attack, SCRATCH) for _ in range(100))
    with ThreadPoolExecutor(2) as pool:
        studies, times = [pool.submit(Client(port).time, LONG_STUDY) for _ in "ab"], []
        while not any(each.done() for each in studies):
            times.append(client.time(attack, SCRATCH))
            sleep(0.02)
    print(
        f"\nAn attack at the table: {alone:.1f} ms alone; beside two studies of {studies[0].result() / 1000:.0f} s, "
        f"{median(times):.1f} ms (worst {max(times):.0f})."
    )


def crowd(port, games, seconds):
    """Everyone attacks one target for 1 point, resends some attacks, adds to the library, and asks questions."""
    name, until = Client(port).fight(), perf_counter() + seconds
    fight = f"/api/fights/{name}"
    Client(port).time(f"{fight}/use", {"key": "show"})
    others = [
        fight,
        f"/fight/{name}/board.view",
        "/api/watch.view",
        "/api/compare/d20?weapon=2d10&vary=hp=1..20",
    ]
    others += [f"/api/odds/{game}?{query(about['example'])}" for game, about in games.items()]

    def play(number):
        client, chance, replies, made = Client(port), Random(number), [], 0
        while perf_counter() < until:
            made += 1
            action = SCRATCH | {"key": f"{number}-{made}"}
            replies += [client.send(f"{fight}/attack", action) for _ in range(chance.choice((1, 1, 2)))]
            if made % ADDING == 0:
                gun = {"kind": "weapon", "name": f"gun {number} no {made}", "values": {"damage": "1d6"}}
                replies.append(client.send("/api/library/d20/add", gun))
            replies += [client.send(path) for path in chance.sample(others, 3)]
        return made, [(status, took) for status, _, took in replies]

    with ThreadPoolExecutor(CLIENTS) as pool:
        results = list(pool.map(play, range(CLIENTS)))
    made, replies = sum(made for made, _ in results), [each for _, replies in results for each in replies]
    statuses, times = Counter(status for status, _ in replies), [took for _, took in replies]
    client = Client(port)
    logged = len(client.json(f"{fight}/log")["entries"]) - 1
    landed = client.json(f"{fight}/status?who=wall")["combatants"][0]["fields"]["hp_lost"]
    added, kept = sum(made // ADDING for made, _ in results), len(client.json("/api/library/d20")["entries"])
    print(
        f"\n{CLIENTS} clients for {seconds:g} s: {len(replies):,} requests, statuses {dict(statuses)}; median "
        f"{median(times):.0f} ms, 99% within {quantiles(times, n=100)[-1]:.0f}, worst {max(times):.0f}. "
        f"Actions: {made:,} made, {logged:,} logged, {landed:,} landed. Library: {added:,} added, {kept:,} kept."
    )
    return set(statuses) == {200} and made == logged == landed and added == kept


def main():
    with server() as port:
        client = Client(port)
        client.time("/vega.js")  # made once, on the first start
        games = client.json("/api/games")
        quick = one_attack(client, games)
        pages(client, games)
        beside_studies(port)
        sound = crowd(port, games, float(sys.argv[1]) if sys.argv[1:] else 60)
    print(f"\nSpeed goal {'met' if quick else 'MISSED'}; load goal {'met' if sound else 'MISSED'}.")
    return 0 if quick and sound else 1


if __name__ == "__main__":
    sys.exit(main())
