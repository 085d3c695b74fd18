"""What gets through the armour? Explained attacks, exact odds, balance studies and a fight tracker."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gambeson.caches import clear_caches
from gambeson.errors import FightError, GambesonError, InputError, LimitError, RuleError

if TYPE_CHECKING:
    from gambeson.dice.dice import Dice
    from gambeson.dice.notes import Notes, Rule
    from gambeson.games.typed import hit
    from gambeson.model.answers import Effect, Hit, Odds, Result
    from gambeson.model.combat import Combat, Harm, Limit
    from gambeson.model.fields import Fields, Notation, field, switch
    from gambeson.model.game import Game, Measure, Track
    from gambeson.model.gear import Item
    from gambeson.model.order import Initiative, Order
    from gambeson.model.shortcuts import Shortcuts, Stage
    from gambeson.model.volley import Blow, Shot, Volley
    from gambeson.model.wording import control, value_text
    from gambeson.plugins.registry import house_rule, load_plugin, register
    from gambeson.questions.chances import chances
    from gambeson.questions.compare import compare
    from gambeson.questions.duel import duel
    from gambeson.questions.library import Library
    from gambeson.questions.odds import odds
    from gambeson.questions.reference import gear, rules
    from gambeson.questions.workshop import workshop
    from gambeson.table.fight import Fight
    from gambeson.views.plots import plot

# Each name is imported when first used, so that a command loads only what it runs.
_HOMES = {
    "dice.dice": ["Dice"],
    "dice.notes": ["Notes", "Rule"],
    "model.answers": ["Effect", "Hit", "Odds", "Result"],
    "model.shortcuts": ["Shortcuts", "Stage"],
    "model.volley": ["Blow", "Shot", "Volley"],
    "model.fields": ["Fields", "Notation", "field", "switch"],
    "model.game": ["Game", "Measure", "Track"],
    "model.combat": ["Combat", "Harm", "Limit"],
    "model.order": ["Initiative", "Order"],
    "model.gear": ["Item"],
    "model.wording": ["control", "value_text"],
    "questions.chances": ["chances"],
    "questions.hit": ["hit"],
    "questions.library": ["Library"],
    "questions.odds": ["odds"],
    "questions.reference": ["gear", "rules"],
    "plugins.registry": ["house_rule", "load_plugin", "register"],
    "questions.workshop": ["workshop"],
    "questions.compare": ["compare"],
    "questions.duel": ["duel"],
    "table.fight": ["Fight"],
    "views.plots": ["plot"],
}

__all__ = [
    "Blow",
    "Combat",
    "Dice",
    "Effect",
    "Fields",
    "Fight",
    "FightError",
    "GambesonError",
    "Game",
    "Harm",
    "Hit",
    "Initiative",
    "InputError",
    "Item",
    "Library",
    "Limit",
    "LimitError",
    "Measure",
    "Notation",
    "Notes",
    "Odds",
    "Order",
    "Result",
    "Rule",
    "RuleError",
    "Shortcuts",
    "Shot",
    "Stage",
    "Track",
    "Volley",
    "chances",
    "clear_caches",
    "compare",
    "control",
    "duel",
    "field",
    "gear",
    "hit",
    "house_rule",
    "load_plugin",
    "odds",
    "plot",
    "register",
    "rules",
    "switch",
    "value_text",
    "workshop",
]


if not TYPE_CHECKING:  # so that a type checker catches a misspelt name

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"gambeson.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'gambeson' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def render(answer: object, form: str) -> str:
    """An answer as `text`, `markdown`, `csv` or `html`. Answers print themselves through this."""
    from gambeson.views.render import rendered

    return rendered(answer, form)
