"""An entry in one line, for the list and for an import's preview."""

from itertools import islice, starmap

from gambeson.inputs.entries import CHARACTER, Values
from gambeson.inputs.weapons import WEAPONS
from gambeson.inputs.wording_file import read_form_words
from gambeson.web.form_words import words_for
from gambeson.web.forms import Form
from gambeson.web.naming import PageNaming
from gambeson.web.sides import shown_value
from gambeson.web.wording import sentence

_MOST_FIGURES = 6
_UNLISTED = ("note", "notes", "aliases", "title", "origin", "sources", "side", "using", WEAPONS)


def brief_of(form: Form, kind: str, values: Values, summary: str = "") -> str:
    """Its weapons and other gear by their names, then its figures in the order of its form."""
    game = form.rule_set.base
    words = words_for(game, kind)
    order = [*read_form_words(game, kind).first, *(game.fields if kind == CHARACTER else ())]
    figures = {
        name: values[name]
        for name in (*order, *values)
        if name in values and name not in _UNLISTED and not isinstance(values[name], dict)
    }
    weapons = values.get(WEAPONS)
    gear = [
        shown_value(form, "weapon", each.get("weapon", name) if isinstance(each, dict) else each)
        for name, each in (weapons.items() if isinstance(weapons, dict) else ())
    ]
    lists = [name for name, spec in game.fields.items() if spec.traits.commas]  # such as a ship's weapons
    named = [
        name
        for name, value in figures.items()
        if name in game.gear and (name in lists or (kind == CHARACTER and str(value)[:1].isalpha()))
    ]
    gear += [shown_value(form, name, figures.pop(name)) for name in named]
    brief = summary or sentence(
        ", ".join(starmap(PageNaming(words).pair, islice(figures.items(), _MOST_FIGURES)))
    )
    return " · ".join(filter(None, [", ".join(gear), brief]))
