"""What the form of one kind of library entry calls its fields, and which of them come first."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from gambeson.inputs.wording_file import read_form_words
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.names import spaced
from gambeson.web.forms import Control, Group
from gambeson.web.wording import Wording, wording_of


@lru_cache(256)  # bounded, since a request names the kind
def words_for(game: Game, kind: str = "") -> Wording:
    """A round's `level` is not a study's, and a weapon's `damage` is not the damage that an attack does."""
    words, own = wording_of(game), read_form_words(game, kind)
    known = specs(game.gear[kind]) if kind in game.gear else {}
    measures = game.all_measures.keys() - game.fields.keys()
    shared = {name: label for name, label in words.labels.items() if name not in measures}
    return replace(
        words,
        labels={name: spaced(name) for name in known} | shared | dict(own.labels),
        help={**words.help, **{name: spec.help for name, spec in known.items()}, **own.help},
    )


def led_by(controls: list[Control], first: Sequence[str], also: Collection[str]) -> Group:
    """Those named `first`, in that order, then the required ones and those named `also`. The rest are folded."""
    by_name = {each.spec.name: each for each in controls}
    shown = [name for name, each in by_name.items() if each.spec.required or name in also]
    leading = [by_name.pop(name) for name in dict.fromkeys([*first, *shown]) if name in by_name]
    return Group(leading, list(by_name.values()))
