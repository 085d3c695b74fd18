"""No page shows a slug, a field's name or the shell's advice, and none rewrites what the user named."""

import os
import re

import pytest

from gambeson import Fight, Library
from gambeson.model.fields import specs
from gambeson.model.gear import gear_label
from gambeson.plugins import registry
from gambeson.web.wording import wording_of
from tests.support import GAMES, ROOT
from tests.web.reader import Reader

PARTS = ("pages", "attacks", "studies", "workshop", "library", "fight")
IN_ANY_GAME = (
    r"[a-z]_[a-z]",  # a field's name
    r"[A-Za-z]=",
    r"(?<!serve )--[a-z]|\bgambeson (?!serve)[a-z]|`",  # but sharing is asked for when the server starts
    r"\b(rule|versus|roll|dice|faces|weapons|a|b)\.[a-z]{2}",
    r"\w#\d|\w@[A-Z]",  # one of several weapons, and its arcs
    r"\ba (?!one|u[ns]i|use|usu)[aeiou]\w",
    r"\b[Uu]se (set|next|reveal|export|treat)\b",
)


def unfit(base):
    """A pattern for all that has a people's name."""
    words = wording_of(base)
    models = [base.attack, base.target, base.switches, *base.gear.values()]
    models += [each.fields for each in (*base.tools.values(), *base.care.values())]
    choices = {each for model in models for spec in specs(model).values() for each in spec.choices}
    labels = {each: words.choice(each) for each in choices if words.choice(each).lower() != each}
    labels |= {each: words.choice(each) for each in choices if words.choice(each).isupper()}
    labels |= {
        name: gear_label(name, entry) for kind in base.stock.entries.values() for name, entry in kind.items()
    }
    slugs = [name for name, label in labels.items() if name != label and ("-" in name or label.isupper())]
    slugs = [name for name in slugs if name not in ("he", "heat")]  # which are words too
    slugs += [*words.short, *([base.id] if base.id not in base.title else [])]
    return re.compile("|".join([*IN_ANY_GAME, rf"(?<![\w-])({'|'.join(map(re.escape, slugs))})(?![\w-])"]))


def faults(reader):
    pattern, stock = unfit(reader.base), reader.base.stock.entries.values()
    # Besides what a line quotes of the user's, and labels that hold another's slug, such as Heavy beam-1.
    labels = [gear_label(name, entry) for kind in stock for name, entry in kind.items()]
    fine = [os.environ["GAMBESON_HOME"], *(each for each in labels if " " in each and "-" in each)]
    fine = re.compile("|".join([r"(?<!\w)'[^']*'", *map(re.escape, fine)]))
    return [
        f"{found[0]!r} in {line!r}, from {where}"
        for line, where in reader.lines.items()
        if (found := pattern.search(fine.sub("", line)))
    ]


@pytest.fixture
def plugin(monkeypatch):
    monkeypatch.setattr(registry, "_games", dict(registry._games))
    monkeypatch.setattr(registry, "plugin_files", [])
    registry.load_plugin(ROOT / "examples" / "plugins" / "chrome.py")


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("game", [*GAMES, "chrome"])
def test_all_that_is_shown_is_in_peoples_names(home, plugin, game, part):
    reader = Reader(game)
    getattr(reader, part)()
    assert len(reader.lines) > 10 or (part == "workshop" and not reader.base.tools)
    assert not faults(reader)


def shown(reader, path, values=None, body=None):
    reader.lines.clear()
    reader.ask(path, values, body)
    return "\n".join(reader.lines)


def test_an_attack_is_told_in_the_games_words():
    # 9M less armour 2 is 7M. Four net successes take Moderate to Deadly, which is 10 boxes.
    asked = {
        "weapon": "heavy-pistol",
        "ammo": "apds",
        "skill": 6,
        "armour": 4,
        "body": 4,
        "dodge": 2,
        "clip": 15,
    }
    dice = {"rule.wear": "none", "combat_pool": 5, "roll.attack": 4, "roll.resist": 0, "roll.dodge": 0}
    lines = shown(Reader("sr2"), "/api/hit/sr2.view", asked | dice).splitlines()
    assert lines[:2] == [
        "Deadly wound; out of the fight",
        "7M to resist, with 6 dice, 10 Physical boxes, knocked down",
    ]
    assert "9M with APDS rounds" in lines
    assert "10 Physical boxes, 2 dice of Combat Pool spent" in lines
    assert "14 rounds in the gun, 1 round fired in this action" in lines
    assert {"Combat Pool", "Pool dice to resist (2 dice at TN 7)"} <= {*lines}  # a step, and its box


def test_programs_keep_the_names_that_they_read():
    reply = Reader("sr2").ask("/api/hit/sr2.json", {"weapon": "9M", "pool_spent": 1})
    assert reply["error"] == {
        "field": "pool_spent",
        "cause": "needs combat_pool, the size of the whole pool.",
    }


OWN = {
    "tn": {
        "side": "recoil_comp",
        "weapon": "my-gun",
        "skill": 6,
        "body": 4,
        "notes": "Has apds and a lined-coat.",
    },
    "heavy-pistol": {
        "side": "apds",
        "weapon": "heavy-pistol",
        "skill": 1,
        "body": 9,
        "armour": "plated-vest",
    },
}


@pytest.mark.parametrize("played_on", ["a page", "the command line"])
def test_what_the_user_named_is_never_rewritten(home, played_on):
    Library("sr2").add("weapon", "my-gun", {"damage": "9M"})
    reader, form = Reader("sr2"), ".view" if played_on == "a page" else ".json"
    api = "/api/fights/" + reader.ask("/api/fights", body={"game": "sr2", "roster": OWN, "seed": 1})["name"]
    reader.ask(
        f"{api}/attack{form}", body={"attacker": "tn", "target": "heavy-pistol", "ammo": "apds", "tn": 5}
    )
    reader.ask(f"{api}/set{form}", body={"who": "heavy-pistol", "armour": "lined-coat"})
    reader.ask(f"{api}/condition{form}", body={"who": "tn", "text": "under full-heavy fire"})
    log = shown(reader, f"{api}/log.md")
    assert "| tn | recoil_comp | my-gun |" in log
    assert "| heavy-pistol | apds | Heavy pistol | Plated vest 4/3 |" in log
    assert "tn attacks heavy-pistol (" in log and "9M with APDS rounds" in log
    assert "Plated vest becomes Lined coat" in log and "tn: under full-heavy fire" in log
    page = api.replace("/api/fights", "/fight")
    assert {"tn", "heavy-pistol", "my-gun", "under full-heavy fire"} <= {
        *shown(reader, f"{page}/board").splitlines()
    }
    assert OWN["tn"]["notes"] in shown(reader, f"{page}/panel/sheet", {"who": "tn"})


def test_a_log_that_the_command_line_wrote_is_shown_in_peoples_names(home):
    fight = Fight.start({"Ada": {"weapon": "2x beam-2", "hull": 9}, "Bo": {"hull": 40}}, game="ft", seed=1)
    fight.attack("Ada", "Bo", range=6, rolls={"beam-2#1": [1, 1], "beam-2#2": [1, 1]})
    reader = Reader("ft")
    assert "Beam-2 no. 2: " in shown(reader, f"/api/fights/{fight.file.stem}/log.md")
    assert not faults(reader)


def test_the_players_get_no_line_of_someone_hidden_whose_name_is_a_slug(home):
    reader, guard = Reader("sr2"), {"like": "Ganger", "side": "gang"}
    api = "/api/fights/" + reader.ask("/api/fights", body={"game": "sr2", "seed": 1})["name"]
    reader.ask(f"{api}/add.view", body=guard | {"name": "seen"})
    reader.ask(f"{api}/add.view", body=guard | {"name": "light-pistol", "hidden": True})
    reader.ask(f"{api}/use.view", body={})
    assert "light-pistol: " in shown(reader, f"{api}/next.view", body={})
    watched = shown(reader, "/api/watch.view")
    assert "seen joins" in watched and "pistol" not in watched.lower()


def test_the_users_own_character_and_gear_keep_their_names_in_every_answer(home):
    library = Library("sr2")
    library.add("armour", "lined-coat", {"rating": "3/3"})
    library.add("character", "walking-rough", {"weapon": "9M", "skill": 3, "body": 3, "armour": "lined-coat"})
    reader = Reader("sr2")
    duel = shown(reader, "/api/duel/sr2.view", {"a": "walking-rough", "b": "Ganger", "turns": 1})
    ranking = shown(
        reader, "/api/compare/sr2.view", {"weapon": "9M", "skill": 3, "body": 3, "vary": "armour"}
    )
    assert "walking-rough wins" in duel
    assert "lined-coat" in ranking and "Lined coat" not in ranking and "Plated vest" in ranking


@pytest.mark.parametrize("form", ["view", "svg"])
def test_a_chart_of_wounds_names_their_levels(form):
    lines = shown(Reader("sr2"), f"/api/odds/sr2.{form}", {"weapon": "9M", "skill": 4, "body": 4})
    assert {"Wound level", "Light", "Deadly"} <= {*lines.splitlines()}


@pytest.mark.parametrize("form", ["view", "svg", "txt"])
def test_a_duellist_keeps_the_name_that_was_typed(form):
    asked = {"a": "Ganger", "a.name": "heavy-pistol", "b": "Guard Dog", "turns": 1}
    assert "heavy-pistol wins" in (text := shown(Reader("sr2"), f"/api/duel/sr2.{form}", asked))
    assert "Heavy pistol wins" not in text
