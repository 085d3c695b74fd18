"""No page shows a slug, a field's name or the shell's advice, and none rewrites what the user named."""

import re

import pytest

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
    names = {
        each: words.choice(each)
        for model in models
        for spec in specs(model).values()
        for each in spec.choices
    }
    names = {name: label for name, label in names.items() if "-" in name or label.isupper()}
    names |= {
        name: gear_label(name, entry) for kind in base.stock.entries.values() for name, entry in kind.items()
    }
    slugs = [name for name, label in names.items() if name != label and ("-" in name or label.isupper())]
    slugs = [name for name in slugs if name not in ("he", "heat")]  # which are words too
    slugs += [*words.short, *([base.id] if base.id not in base.title else [])]
    return re.compile("|".join([*IN_ANY_GAME, rf"(?<![\w-])({'|'.join(map(re.escape, slugs))})(?![\w-])"]))


def faults(reader):
    pattern = unfit(reader.base)
    return [
        f"{found[0]!r} in {line!r}, from {where}"
        for line, where in reader.lines.items()
        if (found := pattern.search(re.sub(r"(?<!\w)'[^']*'", "", line)))  # less what it quotes of the user's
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
