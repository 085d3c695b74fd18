"""The pages. Each is a form filled from its address; its script then asks the API."""

from typing import Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gambeson.errors import GambesonError
from gambeson.inputs.gear_files import SUFFIXES
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.plugins.registry import find_game, game_ids
from gambeson.questions.compare import Study
from gambeson.questions.duel import Terms
from gambeson.questions.odds import Series
from gambeson.questions.reference import rules
from gambeson.questions.sweep import SERIES_MEASURES
from gambeson.questions.workshop import find_tool
from gambeson.table.reports import Status
from gambeson.views.page import Title
from gambeson.views.render import page_of
from gambeson.web.commands import Opening, Words
from gambeson.web.forms import Form, block_fields
from gambeson.web.imports import design_field
from gambeson.web.reading import Values, picked, query_values
from gambeson.web.site import Site, known_game, site_of
from gambeson.web.starters import example_of, starters, telling_seed
from gambeson.web.templating import filled

PRICE_TOOL, MOST_LISTED = "price", 50

router = APIRouter()


def page(name: str, tab: str, game: Game, /, **values: Any) -> Response:
    games = [find_game(each) for each in game_ids()]
    return HTMLResponse(filled(f"{name}.html", tab=tab, game=game, games=games, price=PRICE_TOOL, **values))


def _opened(request: Request) -> tuple[Game, RuleSet, Values]:
    game = known_game(request.path_params["game"])
    return game, site_of(request).armoury.rule_set(game.id), query_values(request)


def _sides(form: Form, game: Game) -> dict[str, Any]:
    return {"attack": form.group(specs(game.attack)), "target": form.group(specs(game.target))}


@router.get("/")
@router.get("/table")
def front_door(request: Request) -> Response:
    site = site_of(request)
    if (site.file or request.url.path == "/table") and (name := site.showing()):
        return RedirectResponse(f"/fight/{quote(name, safe='')}", 303)
    return RedirectResponse(f"/{request.url.path[1:] or 'attack'}/{game_ids()[0]}", 303)


@router.get("/attack/{game}")
def attack(request: Request) -> Response:
    game, rule_set, values = _opened(request)
    form = Form(rule_set, values or example_of(rule_set) | {"seed": telling_seed(rule_set)})
    series = form.controls(picked(Series, "attacks per_turn"))
    return page("attack", "attack", game, form=form, series=series, **_sides(form, game))


@router.get("/lab/{game}")
def lab(request: Request) -> Response:
    game, rule_set, values = _opened(request)
    studies = starters(rule_set)
    form = Form(rule_set, values or next(iter(studies.values()), example_of(rule_set)))
    switches = [f"rule.{name}" for name in specs(game.switches)]
    axes = {
        "The attack": list(specs(game.attack)),
        "The target": list(specs(game.target)),
        "Others": ["attacks", *switches, *(f"roll.{name}" for name in game.rolls)],
    }
    return page(
        "lab",
        "lab",
        game,
        form=form,
        starters={title: urlencode(study, True, quote_via=quote) for title, study in studies.items()},
        vary=[each.partition("=")[::2] for each in form.take("vary", [""])],
        axes=axes,
        measures=[*game.all_measures, *SERIES_MEASURES],
        limits=form.controls(picked(Study, "attacks per_turn max_cost max_availability")),
        **_sides(form, game),
    )


@router.get("/lab/{game}/duel")
def duel(request: Request) -> Response:
    game, rule_set, values = _opened(request)
    example = {f"{side}.{name}": value for side in "ab" for name, value in example_of(rule_set).items()}
    form = Form(rule_set, values or {"a.name": "Red", "b.name": "Blue", **example})
    known = picked(Words, "name") | block_fields(game)
    blocks = {side: form.group(known, f"{side}.") for side in "ab"}
    return page(
        "duel", "lab", game, form=form, blocks=blocks, terms=form.controls(picked(Terms, "first turns"))
    )


@router.get(f"/lab/{{game}}/{PRICE_TOOL}")
@router.get("/workshop/{game}")
@router.get("/workshop/{game}/{tool}")
def workshop(request: Request) -> Response:
    game, rule_set, values = _opened(request)
    tab = request.url.path.split("/")[1]
    if tab == "workshop" and not game.tools:
        return RedirectResponse(f"/gear/{game.id}", 303)
    usual = PRICE_TOOL if tab == "lab" else next(iter(game.tools))
    name, tool = find_tool(game, request.path_params.get("tool", usual))
    known = specs(tool.fields)
    example = {
        key: spec.traits.example or example_of(rule_set).get(key, "")
        for key, spec in known.items()
        if spec.required or spec.traits.common
    }
    form = Form(rule_set, values or example)
    return page("workshop", tab, game, form=form, name=name, tool=tool, fields=form.group(known))


@router.get("/gear/{game}")
def gear(request: Request) -> Response:
    game, rule_set, values = _opened(request)
    kinds = {kind: len(items) for kind, items in rule_set.gear.entries.items()}
    return page(
        "gear",
        "gear",
        game,
        form=Form(rule_set, values),
        kinds=kinds,
        suffixes=SUFFIXES,
        design=design_field(game),
    )


@router.get("/rules/{game}")
def rule_book(request: Request) -> Response:
    game, rule_set, values = _opened(request)
    book = page_of(rules(rule_set))
    # The switches are the form itself.
    return page(
        "rules", "rules", game, form=Form(rule_set, values), book=book[book.index(Title("Measures")) :]
    )


def _glance(site: Site, name: str) -> Status | str:
    try:
        return site.fight(name).status()
    except GambesonError as fault:
        return fault.cause


@router.get("/table/{game}")
def shelf(request: Request) -> Response:
    game, rule_set, _ = _opened(request)
    site, form = site_of(request), Form(rule_set, {})
    # Only the latest are opened for a summary.
    fights = {name: _glance(site, name) if n < MOST_LISTED else "" for n, name in enumerate(site.fights())}
    naming = form.controls(picked(Opening, "name"))
    return page("shelf", "table", game, form=form, naming=naming, fights=fights, showing=site.showing())


@router.get("/fight/{fight}")
def fight(request: Request) -> Response:
    name = request.path_params["fight"]
    return page("fight", "table", site_of(request).fight(name).rule_set.base, name=name)


@router.get("/watch")
def watch() -> Response:
    return HTMLResponse(filled("watch.html"))
