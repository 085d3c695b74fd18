"""The questions that need no fight: what each may hold, and who answers it."""

from collections.abc import Callable
from functools import lru_cache, partial

import gambeson
from gambeson.dice.roller import Roller
from gambeson.dice.typed import Typed
from gambeson.errors import GambesonError, InputError
from gambeson.inputs.blocks import read_block, tidy_block
from gambeson.inputs.fighters import must_end, read_roles
from gambeson.inputs.question import Question, gather, read_question
from gambeson.inputs.rule_set import Bench, RuleSet
from gambeson.inputs.weapons import USING, own_name, written
from gambeson.model.answers import Shown, Worked
from gambeson.model.fields import Fields, checked, field, specs
from gambeson.model.game import Game
from gambeson.names import choose
from gambeson.questions.compare import Study
from gambeson.questions.duel import Terms
from gambeson.questions.hit import Seeded, played
from gambeson.questions.odds import Series
from gambeson.questions.workshop import find_tool
from gambeson.web.dice_boxes import dice_boxes
from gambeson.web.faults import all_faults, faults_reply
from gambeson.web.pieces import piece
from gambeson.web.reading import BLOCKS, DICE, LIKE, Shape, Values, keywords, values_of
from gambeson.web.replies import as_json, reply
from gambeson.web.routes import VIEW, Refusal, Reply, Request, Routes, Work
from gambeson.web.site import Site, known_game
from gambeson.web.wording import wording_of

KINDS: dict[str, Work] = {
    "hit": "question",
    "odds": "question",
    "compare": "study",
    "duel": "study",
    "gear": "question",
    "rules": "question",
}

_OPTIONS: dict[str, type[Fields]] = {"hit": Seeded, "odds": Series, "compare": Study, "duel": Terms}

routes = Routes()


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
        "duel": Shape("Two stat blocks shoot at each other.", game.fields, specs(Terms), ("rules", "a", "b")),
        "gear": Shape("List or search gear.", options=specs(Looking)),
        "rules": Shape("Switches, measures, rolls and errata.", tables=("rules",)),
    }[kind]


def _keywords(rule_set: RuleSet, kind: str, tool: str, values: Values) -> Values:
    given = keywords(shape_of(rule_set.base, kind, tool), values, tool or rule_set.base.id)
    for role in BLOCKS:
        if isinstance(given.get(role), dict) and LIKE in given[role]:
            given[role] = _named_block(rule_set, role, dict(given[role]))
    if kind == "duel" and (missing := {"a", "b"} - given.keys()):
        side = min(missing)
        raise InputError(
            side, f"is needed: name one from the library, or give figures as {side}.FIELD=VALUE."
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


def _question(rule_set: RuleSet, given: Values) -> Question:
    rule_set = rule_set.switched(given.get("rules"))
    fields = {name: value for name, value in given.items() if name in rule_set.base.fields or name == USING}
    return read_question(rule_set, gather(rule_set, fields, given.get("attacker"), given.get("target")))


def _check(rule_set: RuleSet, kind: str, tool: str, values: Values) -> None:
    """Read a question as its answer would, without the work of answering it."""
    given, game = _keywords(rule_set, kind, tool, values), rule_set.base
    switched = rule_set.switched(given.get("rules"))
    model = game.tools[tool].fields if tool else _OPTIONS.get(kind, Fields)
    checked(model, {name: given[name] for name in specs(model) if name in given})
    Typed(*map(given.get, DICE))
    if kind == "duel":
        shared = {name: value for name, value in given.items() if name in game.fields}
        for role in "ab":
            try:
                name, block, _ = read_block(switched, given[role], role)
                must_end(game, read_roles(switched, name, block | shared).target.start, name)
            except InputError as fault:
                whose = (
                    "" if fault.field in (None, role, *shared, *wording_of(game).situation) else f"{role}."
                )
                raise InputError(fault.field and whose + own_name(fault.field), fault.cause) from None
    elif kind in ("hit", "odds", "compare"):
        _question(rule_set, given)


def _faults(
    rule_set: RuleSet, kind: str, tool: str, values: Values, first: GambesonError
) -> list[GambesonError]:
    known = shape_of(rule_set.base, kind, tool).fields
    needed = {
        name: rule_set.base.example.get(name, spec.traits.example)
        for name, spec in known.items()
        if spec.required
    }
    spare = {prefix + name: value for name, value in needed.items() for prefix in ("", "a.", "b.")}
    found = all_faults(partial(_check, rule_set, kind, tool), values, spare)
    if kind == "compare":  # a field that is varied is not missing
        found = [each for each in found if each.field in values]
    same = any(first.field == each.field or kind == "duel" for each in found)
    return found if same else [first, *found]


def _boxes(rule_set: RuleSet, tool: str, given: Values) -> object:
    """A box for each roll that an attack or a tool makes."""

    def work(dice: Roller) -> None:
        model, run = rule_set.base.tools[tool][1:3]
        fields = checked(model, {name: given[name] for name in specs(model) if name in given})
        run(fields, Bench(rule_set.switched(given.get("rules")), dice))

    play = work if tool else partial(played, _question(rule_set, given))
    return dice_boxes(wording_of(rule_set.base), play)


def _answer(site: Site, request: Request, kind: str, game: Game, tool: str = "") -> Reply:
    rule_set, values = site.rule_set(game.id), values_of(request)
    try:
        given = _keywords(rule_set, kind, tool, values)
        drawing = {"measure": str(given.pop("measure"))} if kind == "odds" and "measure" in given else {}
        hearing = {"progress": request.progress} if KINDS.get(kind, "study") == "study" else {}
        ask: Callable[..., Shown] = getattr(gambeson, kind)
        answer = ask(rule_set, *([tool] if tool else []), **given, **hearing)
        if request.form != VIEW:
            return reply(answer, request.form, **drawing)
        if kind == "rules" and game.example:  # some switches are read only when an attack is made
            gambeson.hit(rule_set, rules=given.get("rules"), **game.example)
        rolled = kind == "hit" or (isinstance(answer, Worked) and answer.seed is not None)
        return as_json(
            {"html": piece(answer, **drawing), "dice": _boxes(rule_set, tool, given) if rolled else []}
        )
    except GambesonError as fault:
        if request.form != VIEW:
            raise
        return faults_reply(wording_of(game), _faults(rule_set, kind, tool, values, fault))


@routes.at("/api/chances", "GET POST", "question")
def chances(site: Site, request: Request) -> Reply:
    given = keywords(CHANCES, values_of(request), "chances")
    return reply(gambeson.chances(given.get("roll", "")), request.form)


@routes.at("/api/workshop/{game}/{tool}", "GET POST", "study")
def workshop(site: Site, request: Request, game: str, tool: str) -> Reply:
    found = known_game(game)
    return _answer(site, request, "workshop", found, find_tool(found, tool)[0])


def question(site: Site, request: Request, game: str, kind: str) -> Reply:
    return _answer(site, request, kind, known_game(game))


for _kind, _work in KINDS.items():
    routes.at(f"/api/{_kind}/{{game}}", "GET POST", _work)(partial(question, kind=_kind))


@routes.at("/api/{kind}/{game}", "GET POST", "study")
def misspelt(site: Site, request: Request, kind: str, game: str) -> Reply:
    if kind == "workshop":
        tools = ", ".join(known_game(game).tools) or "none"
        raise Refusal("tool", f"add a tool to the address. The tools of {game} are: {tools}.")
    try:
        kind = choose(None, kind, KINDS, "a question")
    except InputError as fault:
        raise Refusal(None, fault.cause) from None
    return question(site, request, game, kind)
