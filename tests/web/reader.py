"""Gathers all that a game's pages show, for varied questions, good and bad."""

import json
import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import urlencode

from gambeson.inputs.characters import block_names
from gambeson.model.fields import specs
from gambeson.web.app import respond
from gambeson.web.forms import block_fields
from gambeson.web.routes import Request
from gambeson.web.site import Site
from gambeson.web.starters import example_of, ordinary, ordinary_duel, ordinary_work, starters
from gambeson.web.wording import wording_of

BAD = ("banana", "99999", "-99", "1/2/3/4")
INLINE = ("b", "i", "em", "strong", "a", "code", "tspan")
PANELS = (
    "sheet",
    "harm",
    "condition",
    "edit",
    "add",
    "forecast",
    "keep",
    "roster",
    "initiative",
    "turn",
    "wait",
)


class Visible(HTMLParser):
    """The lines that are seen or read out: text, labels, tooltips and what stands in the boxes."""

    def __init__(self, html):
        super().__init__()
        self.text, self.unseen = "", False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs, self.unseen = dict(attrs), tag in ("script", "style")
        self.text += " " if tag in INLINE else "\n"
        typed = tag == "input" and attrs.get("type") not in ("hidden", "checkbox", "radio")
        shown = ["title", "aria-label", "alt", "placeholder", *(["value"] if typed else [])]
        if "hidden" not in attrs:
            self.text += "".join(f"\n{attrs[name]}\n" for name in shown if attrs.get(name))

    def handle_endtag(self, tag):
        self.text, self.unseen = self.text + ("" if tag in INLINE else "\n"), False

    def handle_data(self, data):
        self.text += "" if self.unseen else re.sub(r"\s+", " ", data)


def texts_in(reply):
    """What a script puts on the page, out of a JSON reply."""
    html = [reply.get("html", ""), *reply.get("pieces", {}).values()]
    yield from (Visible(each).text for each in html)
    yield reply.get("text", "")
    yield from (f"{box['label']} ({box['dice']})" for box in reply.get("dice", ()))
    yield from (f"{each['label']} | {each['text']}" for each in reply.get("errors", ()))


class Reader:
    """`lines` holds each line that was shown, with the first request that showed it."""

    def __init__(self, game, seed=1, tries=12):
        self.game, self.random, self.tries, self.lines = game, Random(seed), tries, {}
        self.rule_set = Site().rule_set(game)
        self.base = self.rule_set.base
        self.people = list(block_names(self.rule_set))

    def ask(self, path, values=None, body=None):
        query = urlencode(values or {}, True)
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        request = Request("GET", path, query) if body is None else Request("POST", path, query, sent)
        reply = respond(Site(), request)
        text, data = reply.body.decode(), {}
        if "json" in reply.media:
            data = json.loads(text)
            text = "\n".join(texts_in(data))
        elif "html" in reply.media or "svg" in reply.media:
            text = Visible(text).text
        for line in filter(None, map(str.strip, text.splitlines())):
            self.lines.setdefault(line, f"{path}?{query} {body or ''}")
        return data

    def value(self, spec):
        pick = self.random.choice
        if gear := list(self.rule_set.gear.entries.get(spec.traits.gear, ())):
            return pick(gear)
        if spec.kind in ("int", "number"):
            return max(int(spec.low or 0), min(int(spec.high or 9), self.random.randint(1, 9)))
        return pick(spec.choices or ["on" if spec.kind == "flag" else spec.traits.example or "3"])

    def some(self, known, most, prefix=""):
        names = self.random.sample(list(known), min(len(known), self.random.randint(0, most)))
        return {prefix + name: self.value(known[name]) for name in names}

    def varied(self, known):
        """Each field by itself, good and bad, and then several at once."""
        for name, spec in known.items():
            yield {name: self.value(spec)}
        for _ in range(self.tries // 4):
            yield {name: self.random.choice(BAD) for name in self.some(known, 8)}
            yield self.some(known, 4)

    def switches(self):
        return self.some(specs(self.base.switches), 3, "rule.")

    def pages(self):
        for page in ("attack", "lab", "rules", "library", "table", "storage", "weapon-form"):
            self.ask(f"/{page}/{self.game}")
        for page in ("duel", "chances"):
            self.ask(f"/lab/{self.game}/{page}")
        for question in wording_of(self.base).examples.values():
            self.ask(f"/attack/{self.game}", question)
        self.ask(f"/attack/{self.game}", example_of(self.rule_set))
        self.ask("/fight/nowhere")
        for roll in ("4d6kh3", "2d6r1", ""):
            self.ask("/api/chances.view", {"roll": roll})

    def attacks(self):
        hit, odds, example = f"/api/hit/{self.game}", f"/api/odds/{self.game}", example_of(self.rule_set)
        for more in self.varied(self.base.fields):
            self.ask(f"{odds}.view", example | more)
        for name in example:
            self.ask(
                f"{hit}.view", {key: value for key, value in example.items() if key != name} | {"seed": 1}
            )
        geared = {name: spec for name, spec in self.base.fields.items() if spec.traits.gear}
        for seed in range(self.tries):
            who = {role: self.random.choice(self.people) for role in ("attacker", "target") if self.people}
            asked = (who if who and seed % 2 else example) | self.some(geared, 2) | self.switches()
            asked |= {name: value for name, value in ordinary(self.rule_set).items() if name not in who}
            self.ask(f"{odds}.json", asked)  # what the shell's names leave in a cache must not reach a page
            self.ask(f"{odds}.view", asked)
            boxes = self.ask(f"{hit}.view", asked | {"seed": seed}).get("dice", [])
            self.ask(f"{hit}.txt", asked | {"seed": seed})
            if boxes and seed % 3 == 0:
                typed = {f"dice.{box['name']}": self.random.choice("123") for box in boxes}
                self.ask(f"{hit}.view", asked | typed | {"seed": seed})
        self.ask(f"{odds}.svg", example)
        self.ask(f"{odds}.view", example | {"attacks": 2})
        self.ask(
            f"/api/rules/{self.game}.view", {f"rule.{name}": "banana" for name in specs(self.base.switches)}
        )

    def studies(self):
        compare, duel = f"/api/compare/{self.game}", f"/api/duel/{self.game}"
        for study in starters(self.rule_set).values():
            self.ask(f"{compare}.view", study)
            self.ask(f"{compare}.svg", study)
        axes = {
            **self.base.fields,
            **{f"rule.{name}": each for name, each in specs(self.base.switches).items()},
        }
        for name in self.random.sample(list(axes), min(len(axes), self.tries)):
            values = {str(self.value(axes[name])) for _ in range(3)}
            self.ask(
                f"{compare}.view", example_of(self.rule_set) | {"vary": f"{name}={','.join(sorted(values))}"}
            )
        number = next(name for name, spec in self.base.fields.items() if spec.kind == "int")
        for vary in ([], [number], [f"{number}=5..1"], [f"{number}=x"], [f"{number}=1,2"] * 2):
            self.ask(f"{compare}.view", example_of(self.rule_set) | {"vary": vary})
        pair = ordinary_duel(self.rule_set) | {"turns": 1}
        self.ask(f"{duel}.view", pair)
        self.ask(f"{duel}.svg", pair)
        self.ask(f"{duel}.view", {"turns": 1})
        self.ask(f"{duel}.view", pair | {"vary": f"a.{number}=3,4"})
        self.ask(f"{duel}.view", pair | {f"b.{number}": "banana"})

    def workshop(self):
        for name, tool in self.base.tools.items():
            self.ask(f"/workshop/{self.game}/{name}")
            path, opening = (
                f"/api/workshop/{self.game}/{name}",
                ordinary_work(self.rule_set, name) | {"seed": 1},
            )
            # A search takes seconds.
            known = {key: spec for key, spec in specs(tool.fields).items() if key != "against"}
            asked = list(self.varied(known))
            for more in [{}, *self.random.sample(asked, min(len(asked), self.tries // 2))]:
                self.ask(f"{path}.view", opening | more)
            self.ask(f"{path}.view")
            self.ask(f"{path}.md", opening)

    def library(self):
        panel, api = f"/library/{self.game}/panel", f"/api/library/{self.game}"
        for kind, entries in {**self.rule_set.gear.entries, "character": self.people}.items():
            self.ask(f"{panel}/entry", {"kind": kind})
            known = specs(self.base.gear[kind]) if kind in self.base.gear else block_fields(self.base)
            for name in self.random.sample(list(entries), min(len(entries), 2)):
                self.ask(f"{panel}/entry", {"kind": kind, "name": name})
                self.ask(f"{api}/copy.view", body={"kind": kind, "name": name, "new_name": "Mine"})
                for values in (self.some(known, 2), dict.fromkeys(self.some(known, 9), "banana")):
                    self.ask(f"{api}/edit.view", body={"kind": kind, "name": "Mine", "values": values})
                changes = self.some(known, 4) | {"name": "Mine"}
                sheet = "\n".join("\t".join(map(str, row)) for row in (changes, changes.values()))
                self.ask(f"{api}/import.view", {"kind": kind}, sheet.encode())
                self.ask(f"{api}/revert.view", body={})
                self.ask(f"{api}/remove.view", body={"kind": kind, "name": "Mine"})
                self.ask(f"{api}/remove.view", body={"kind": kind, "name": name})
            self.ask(f"{api}/add.view", body={"kind": kind, "name": "Bare", "values": {}})
            rows = (
                "\t".join(["name", *map(wording_of(self.base).label, list(known)[-3:]), "Colour"])
                + "\nOne\t1\t2\t3\tred\nTwo\tx\ty\tz\tblue\n"
            )
            self.ask(f"{api}/preview.view", {"kind": kind}, rows.encode())
        self.ask(f"{api}/preview.view", body=b"name\tcolour\nOne\tred\n")
        self.ask(f"{panel}/import")
        self.ask(f"/library/{self.game}/list")

    def fight(self, names=("Ada", "Bo", "Cy", "Di")):
        name = self.ask("/api/fights.view", body={"game": self.game, "name": "Bout", "seed": 1})["name"]
        api, page, pick = f"/api/fights/{name}", f"/fight/{name}", self.random.choice
        fields, moment = block_fields(self.base), wording_of(self.base).situation
        situation = {key: value for key, value in ordinary(self.rule_set).items() if key in moment}
        for number, who in enumerate(names):
            block = {"like": pick(self.people)} if self.people else example_of(self.rule_set)
            self.ask(f"{api}/add.view", body=block | {"name": who, "side": ("Red", "Blue")[number % 2]})
        self.ask(f"{api}/use.view", body={})
        for _ in range(self.tries):
            attacker, target = self.random.sample(names, 2)
            attack = {"attacker": attacker, "target": target} | situation | self.some(fields, 1)
            self.ask(f"{api}/odds.view", attack)
            self.ask(f"{api}/attack.view", body=attack)
            self.ask(f"{api}/set.view", body={"who": target} | self.some(fields, 1))
            self.ask(f"{api}/{pick(['done', 'next', 'undo', 'initiative'])}.view", body={})
        pair = {"attacker": names[0], "target": names[1]}
        self.ask(f"{api}/attack/rolls.view", pair | situation)
        self.ask(f"{api}/attack.view", body=pair | situation | {"target": list(names[1:])})
        self.ask(f"{api}/rank.view", pair | situation)
        self.ask(f"{api}/forecast.view", situation | {"runs": 100, "turns": 2})
        self.ask(
            f"{api}/forecast.view", situation | {"runs": 100, "turns": 1, "vary": f"{names[0]}.count=1,2"}
        )
        cares = {**self.base.care, **({"harm": self.base.combat.harm} if self.base.combat.harm else {})}
        for action, care in cares.items():
            self.ask(
                f"{page}/panel/{'harm' if action == 'harm' else 'care'}", {"who": names[1], "action": action}
            )
            known = specs(care.fields)
            for values in ({}, self.some(known, 2), {key: self.value(spec) for key, spec in known.items()}):
                self.ask(f"{api}/{action}/rolls.view", body={"who": pick(names)} | values)
                self.ask(f"{api}/{action}.view", body={"who": pick(names)} | values)
        for command, values in (
            ("clear", {"who": names[0], "text": "blinded"}),
            ("condition", {"who": names[0], "text": "blinded", "lasts": "2 turns"}),
            ("set", {"who": names[0]}),
            ("rule", {}),
            ("rule", self.switches()),
            ("wait", {"time": "2 turns"}),
            ("wait", {"time": "soon"}),
            ("save", {"who": names[0]}),
            ("add", {"name": "Bare"}),
        ):
            self.ask(f"{api}/{command}.view", body=values)
        for panel in (*PANELS, "rules", "screen", "aim"):
            self.ask(f"{page}/panel/{panel}", {"who": names[1]} | pair)
        for path in (
            page,
            f"{page}/board",
            "/watch",
            "/api/watch.view",
            f"{api}/log.md",
            f"/table/{self.game}",
        ):
            self.ask(path)
