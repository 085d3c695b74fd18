"""The questions that need no fight: what each may hold, and who answers it."""

from collections.abc import Callable
from functools import lru_cache, partial

import gambeson
from gambeson.errors import InputError
from gambeson.model.answers import Shown
from gambeson.model.fields import Fields, field, specs
from gambeson.model.game import Game
from gambeson.names import choose
from gambeson.questions.compare import Study
from gambeson.questions.duel import Terms
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import Series
from gambeson.questions.workshop import find_tool
from gambeson.web.reading import DICE, Shape, keywords, values_of
from gambeson.web.replies import reply
from gambeson.web.routes import Refusal, Reply, Request, Routes, Work
from gambeson.web.site import Site, known_game

KINDS: dict[str, Work] = {
    "hit": "question",
    "odds": "question",
    "compare": "study",
    "duel": "study",
    "gear": "question",
    "rules": "question",
}

routes = Routes()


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
    tables = ("rules", *DICE, "attacker", "target")
    return {
        "hit": Shape("Resolve one attack and explain it.", game.fields, specs(Seeded), tables),
        "odds": Shape(
            "The odds of an attack, or of several.", game.fields, specs(Series) | specs(Drawing), tables
        ),
        "compare": Shape(
            "Rank, map or contrast fields and switches.",
            game.fields,
            specs(Study),
            (*tables, "versus", "vary"),
        ),
        "duel": Shape("Two stat blocks shoot at each other.", game.fields, specs(Terms), ("rules", "a", "b")),
        "gear": Shape("List or search gear.", options=specs(Looking)),
        "rules": Shape("Switches, measures, rolls and errata.", tables=("rules",)),
    }[kind]


def _answer(site: Site, request: Request, kind: str, game: Game, tool: str = "") -> Reply:
    given = keywords(shape_of(game, kind, tool), values_of(request), tool or game.id)
    drawing = {"measure": given.pop("measure", None)} if kind == "odds" else {}
    if kind == "duel" and (missing := {"a", "b"} - given.keys()):
        side = min(missing)
        raise InputError(side, f"is needed: give its stat block as {side}.FIELD=VALUE.")
    if kind == "gear":
        given = {name: str(value) for name, value in given.items()}
    if kind == "compare" and request.progress:
        given["progress"] = request.progress
    ask: Callable[..., Shown] = getattr(gambeson, kind)
    answer = ask(site.rule_set(game.id), *([tool] if tool else []), **given)
    return reply(answer, request.form, **{name: str(value) for name, value in drawing.items() if value})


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
