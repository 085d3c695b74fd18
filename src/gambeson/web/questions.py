"""The questions that need no fight: what each may hold, and who answers it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

import gambeson
from gambeson.errors import InputError
from gambeson.model.fields import Fields, field, specs
from gambeson.model.game import Game
from gambeson.names import choose
from gambeson.questions.compare import Study
from gambeson.questions.duel import Terms
from gambeson.questions.hit import Seeded
from gambeson.questions.odds import Series
from gambeson.questions.workshop import find_tool
from gambeson.web.reading import DICE, Shape, Values, keywords, values_of
from gambeson.web.refusals import Refusal
from gambeson.web.replies import IMAGES, Reply, reply, split_form
from gambeson.web.site import Armoury, known_game, site_of

KINDS = ("hit", "odds", "compare", "duel", "gear", "rules")

router = APIRouter()


class Drawing(Fields):
    measure: str | None = field(None, "The measure that a chart or a table shows. JSON holds them all.")


class Looking(Fields):
    kind: str | None = field(None, "Only this kind of gear.")
    name: str | None = field(None, "Only the item of this name.")
    search: str | None = field(None, "Only gear whose name, figures or note hold every word.")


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


def answered(armoury: Armoury, kind: str, game: str, tool: str, given: Values, form: str) -> Reply:
    drawing = {"measure": given.pop("measure", None)} if kind == "odds" else {}
    if kind == "duel" and (missing := {"a", "b"} - given.keys()):
        side = min(missing)
        raise InputError(side, f"is needed: give its stat block as {side}.FIELD=VALUE.")
    if kind == "gear":
        given = {name: str(value) for name, value in given.items()}
    ask: Callable[..., Any] = getattr(gambeson, kind)
    answer = ask(armoury.rule_set(game), *([tool] if tool else []), **given)
    return reply(answer, form, **{name: str(value) for name, value in drawing.items() if value})


def is_long(given: Values, form: str) -> bool:
    return form in IMAGES or str(given.get("attacks", 1)) != "1"


async def _ask(request: Request, kind: str, game: Game, tool: str, form: str) -> Response:
    site = site_of(request)
    given = keywords(shape_of(game, kind, tool), await values_of(request), tool or game.id)
    job = partial(answered, site.armoury, kind, game.id, tool, given, form)
    if kind in ("compare", "duel", "workshop") or is_long(given, form):
        return (await site.workers.run(job, request.is_disconnected)).response()
    return (await run_in_threadpool(job)).response()


@router.api_route("/api/workshop/{game}/{tool}", methods=["GET", "POST"])
async def workshop(request: Request) -> Response:
    game, (tool, form) = known_game(request.path_params["game"]), split_form(request.path_params["tool"])
    return await _ask(request, "workshop", game, find_tool(game, tool)[0], form)


@router.api_route("/api/{kind}/{game}", methods=["GET", "POST"])
async def question(request: Request) -> Response:
    kind, (game, form) = request.path_params["kind"], split_form(request.path_params["game"])
    if kind == "workshop":
        tools = ", ".join(known_game(game).tools) or "none"
        raise Refusal("tool", f"add a tool to the address. The tools of {game} are: {tools}.")
    if kind not in KINDS:
        try:
            kind = choose(None, kind, KINDS, "a question")
        except InputError as fault:
            raise Refusal(None, fault.cause) from None
    return await _ask(request, kind, known_game(game), "", form)
