"""The API of the questions that need no fight."""

from collections.abc import Callable
from functools import partial

import gambeson
from gambeson.errors import GambesonError, InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.answers import Odds, Shown, Worked
from gambeson.model.fields import Fields, field, validate
from gambeson.model.game import Game
from gambeson.model.wording import value_text
from gambeson.names import choose, naming
from gambeson.questions.workshop import find_tool
from gambeson.web.checking import question_boxes, question_faults, try_switches
from gambeson.web.faults import faults_reply
from gambeson.web.pieces import DESIGN, piece
from gambeson.web.reading import BOX, Values, keywords, values_of
from gambeson.web.replies import as_json, reply
from gambeson.web.routes import VIEW, Refusal, Reply, Request, Routes, Work
from gambeson.web.shapes import CHANCES, question_keywords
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


routes = Routes()


class Keeping(Fields):
    name: str = field(..., "What to call it.")


def _answer(site: Site, request: Request, kind: str, game: Game, tool: str = "") -> Reply:
    rule_set, values = site.rule_set(game.id), values_of(request)
    if kind == "duel" and naming().for_people:
        values = _duellists_names(values) | values
    if request.form != VIEW:
        answer, _, drawing = _asked(request, rule_set, kind, tool, values)
        return reply(answer, request.form, **drawing)
    folded = values.pop("folded up", None) is not None
    faults: dict[str, GambesonError] = {}  # by the box of the roll that is at fault
    while True:
        try:
            return as_json(_viewed(request, rule_set, kind, tool, values, list(faults), folded))
        except GambesonError as fault:
            # Dice can suit the attack as it fell but not another ending, such as a critical with its extra dice.
            box = f"{BOX}.{(fault.field or '').removeprefix('roll.')}"
            if kind != "odds" or box not in values or box in faults:
                first = next(iter(faults.values()), fault)
                found = question_faults(rule_set, kind, tool, values, first)
                return faults_reply(wording_of(game).at(tool), found)
            faults[box] = fault


def _viewed(
    request: Request,
    rule_set: RuleSet,
    kind: str,
    tool: str,
    values: Values,
    unfixed: list[str],
    folded: bool,
) -> Values:
    """An answer for a page, without the typed dice that are `unfixed`. If `folded`, odds have no tables."""
    words = wording_of(rule_set.base).at(tool)
    asked = {name: value for name, value in values.items() if name not in unfixed}
    answer, given, drawing = _asked(request, rule_set, kind, tool, asked)
    if kind == "rules":
        try_switches(rule_set, given.get("rules"))
    if isinstance(answer, Odds):
        why = "as typed, does not fit every way that the attack can go, so these odds roll it."
        answer.warnings[:0] = [f"{words.label(name)}, {why}" for name in unfixed]
    rolled = kind == "hit" or (isinstance(answer, Worked) and answer.seed is not None)
    boxes = question_boxes(rule_set, tool, given) if rolled else []
    return {"html": piece(answer, folded, **drawing), "dice": boxes, "unfixed": unfixed}


def _asked(
    request: Request, rule_set: RuleSet, kind: str, tool: str, values: Values
) -> tuple[Shown, Values, dict[str, str]]:
    """The answer, the keywords that it was asked with, and how to draw it."""
    given = question_keywords(rule_set, kind, tool, values)
    drawing = {"measure": str(given.pop("measure"))} if kind == "odds" and "measure" in given else {}
    hearing = {"progress": request.progress} if KINDS.get(kind, "study") == "study" else {}
    ask: Callable[..., Shown] = getattr(gambeson, kind)
    return ask(rule_set, *([tool] if tool else []), **given, **hearing), given, drawing


def _duellists_names(values: Values) -> Values:
    """On a page, a duellist with no name of its own is not just a or b, and a stock design goes by its title."""
    if any(isinstance(values.get(role), dict) for role in "ab"):
        return {}
    twins = values.get("a") == values.get("b")
    colours = {"a": "Red", "b": "Blue"}
    titles = {role: value_text(values.get(role) or "") for role in colours}
    return {
        f"{role}.name": f"{colours[role]} {title}".strip() if twins or not title else title
        for role, title in titles.items()
        if twins or title != values.get(role)
    }


@routes.at("/api/chances", "GET POST", "question")
def chances(site: Site, request: Request) -> Reply:
    given = keywords(CHANCES, values_of(request), "chances")
    return reply(gambeson.chances(given.get("roll", "")), request.form)


@routes.at("/api/workshop/{game}/{tool}", "GET POST", "study")
def workshop(site: Site, request: Request, game: str, tool: str) -> Reply:
    found = known_game(game)
    return _answer(site, request, "workshop", found, find_tool(found, tool)[0])


@routes.at("/api/workshop/{game}/{tool}/save", "POST", "change")
def save(site: Site, request: Request, game: str, tool: str) -> Reply:
    """Keep a tool's `design` in the library, under a `name`."""
    found, values = known_game(game), values_of(request)
    kind, design = find_tool(found, tool)[1].fields.makes, values.pop(DESIGN, None)
    if kind is None:
        raise Refusal("tool", "makes nothing to keep.")
    if not isinstance(design, dict):
        raise InputError(DESIGN, "is needed: send the one in the tool's result.")
    name = validate(Keeping, values).name
    return as_json(gambeson.Library(found.id).add(kind, name, design | {"name": name}).as_dict())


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
