"""What each question that needs no fight may hold."""

from functools import lru_cache

from gambeson.errors import InputError
from gambeson.inputs.blocks import read_block, tidy_block
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import USING, written
from gambeson.model.fields import Fields, field, specs
from gambeson.model.game import Game
from gambeson.model.wording import advice
from gambeson.questions.compare import Study
from gambeson.questions.duellists import Terms
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import Series
from gambeson.web.reading import BLOCKS, DICE, LIKE, Shape, Values, keywords


class Armed(Fields):
    using: str | None = field(None, "Which of the attacker's named weapons it uses; its first unless told.")


class Drawing(Fields):
    measure: str | None = field(None, "The measure that a chart or a table shows. JSON holds them all.")


class Looking(Fields):
    kind: str | None = field(None, "Only this kind of gear.")
    name: str | None = field(None, "Only the item of this name.")
    search: str | None = field(None, "Only gear whose name, figures or note hold every word.")


class Rolling(Fields):
    roll: str = field(..., "Any roll, in players' notation. In an address, write + as %2B.", example="4d6kh3")


CHANCES = Shape("The exact odds of any roll.", options=specs(Rolling))


@lru_cache(256)
def shape_of(game: Game, kind: str, tool: str = "") -> Shape:
    if kind == "workshop":
        help, model, _ = game.tools[tool]
        return Shape(help, specs(model), specs(Seeded), ("rules", *DICE))
    tables, fields = ("rules", *DICE, "attacker", "target"), game.fields | specs(Armed)
    return {
        "hit": Shape("Resolve one attack and explain it.", fields, specs(Seeded), tables),
        "odds": Shape(
            "The odds of an attack, or of several.", fields, specs(Series) | specs(Drawing), tables
        ),
        "compare": Shape(
            "Rank, map or contrast fields and switches.",
            fields,
            specs(Study),
            (*tables, "versus", "vary"),
        ),
        "duel": Shape(
            "Two stat blocks shoot at each other.", game.fields, specs(Terms), ("rules", "a", "b", "vary")
        ),
        "gear": Shape("List or search gear.", options=specs(Looking)),
        "rules": Shape("Switches, measures, rolls and errata.", tables=("rules",)),
    }[kind]


def question_keywords(rule_set: RuleSet, kind: str, tool: str, values: Values) -> Values:
    given = keywords(shape_of(rule_set.base, kind, tool), values, tool or rule_set.base.called)
    for role in BLOCKS:
        if isinstance(given.get(role), dict) and LIKE in given[role]:
            given[role] = _named_block(rule_set, role, dict(given[role]))
    if kind == "duel" and (missing := {"a", "b"} - given.keys()):
        side = min(missing)
        raise InputError(
            side, f"is needed: name one from the library, or give figures{advice(f' as {side}.FIELD=VALUE')}."
        )
    return {name: str(value) for name, value in given.items()} if kind == "gear" else given


def _named_block(rule_set: RuleSet, role: str, changes: Values) -> str | Values:
    name = str(changes.pop(LIKE))
    if not changes:
        return name
    found = read_block(rule_set, name, role)
    label, using = changes.pop("name", found.name), changes.pop(USING, None)
    block = tidy_block(rule_set, found.block | ({USING: using} if using else {}))
    return written(rule_set.base, block, tidy_block(rule_set, changes)) | {"name": label}
