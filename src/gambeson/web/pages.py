"""The pages. Each is a form filled from its address; its script then asks the API."""

from typing import Any
from urllib.parse import quote, urlencode

from gambeson.errors import GambesonError
from gambeson.inputs.gear_files import SUFFIXES
from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.plugins.registry import find_game, working_games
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
from gambeson.web.reading import picked, query_values
from gambeson.web.routes import HTML, Reply, Request, Routes, redirect
from gambeson.web.site import Site
from gambeson.web.starters import example_of, starters, telling_seed
from gambeson.web.templating import filled

PRICE_TOOL, MOST_LISTED = "price", 50

routes = Routes()


def page(site: Site, name: str, tab: str, game: Game, /, **values: Any) -> Reply:
    games = [find_game(each) for each in working_games()]
    return Reply(
        filled(f"{name}.html", site=site, tab=tab, game=game, games=games, price=PRICE_TOOL, **values).encode(
            errors="replace"
        ),
        HTML,
    )


def _sides(form: Form, game: Game) -> dict[str, Any]:
    return {"attack": form.group(specs(game.attack)), "target": form.group(specs(game.target))}


@routes.at("/")
@routes.at("/table")
def front_door(site: Site, request: Request) -> Reply:
    if name := site.name_of(site.file) or (request.path == "/table" and site.current()):
        return redirect(f"fight/{quote(name, safe='')}")
    return redirect(f"{request.path[1:] or 'attack'}/{working_games()[0]}")


@routes.at("/attack/{game}")
def attack(site: Site, request: Request, game: str) -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    form = Form(rule_set, values or example_of(rule_set) | {"seed": telling_seed(rule_set)})
    series = form.controls(picked(Series, "attacks per_turn"))
    return page(
        site, "attack", "attack", rule_set.base, form=form, series=series, **_sides(form, rule_set.base)
    )


@routes.at("/lab/{game}")
def lab(site: Site, request: Request, game: str) -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    studies = starters(rule_set)
    form = Form(rule_set, values or next(iter(studies.values()), example_of(rule_set)))
    switches = [f"rule.{name}" for name in specs(rule_set.base.switches)]
    axes = {
        "The attack": list(specs(rule_set.base.attack)),
        "The target": list(specs(rule_set.base.target)),
        "Others": ["attacks", *switches, *(f"roll.{name}" for name in rule_set.base.rolls)],
    }
    return page(
        site,
        "lab",
        "lab",
        rule_set.base,
        form=form,
        starters={title: urlencode(study, True, quote_via=quote) for title, study in studies.items()},
        vary=[each.partition("=")[::2] for each in form.take("vary", [""])],
        axes=axes,
        measures=[*rule_set.base.all_measures, *SERIES_MEASURES],
        limits=form.controls(picked(Study, "attacks per_turn max_cost max_availability")),
        **_sides(form, rule_set.base),
    )


@routes.at("/lab/{game}/duel")
def duel(site: Site, request: Request, game: str) -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    example = {f"{side}.{name}": value for side in "ab" for name, value in example_of(rule_set).items()}
    form = Form(rule_set, values or {"a.name": "Red", "b.name": "Blue", **example})
    known = picked(Words, "name") | block_fields(rule_set.base)
    blocks = {side: form.group(known, f"{side}.") for side in "ab"}
    return page(
        site,
        "duel",
        "lab",
        rule_set.base,
        form=form,
        blocks=blocks,
        terms=form.controls(picked(Terms, "first turns")),
    )


@routes.at(f"/lab/{{game}}/{PRICE_TOOL}")
@routes.at("/workshop/{game}")
@routes.at("/workshop/{game}/{tool}")
def workshop(site: Site, request: Request, game: str, tool: str = "") -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    tab = request.path.split("/")[1]
    if tab == "workshop" and not rule_set.base.tools:
        return redirect(f"gear/{rule_set.base.id}")
    usual = PRICE_TOOL if tab == "lab" else next(iter(rule_set.base.tools))
    name, found = find_tool(rule_set.base, tool or usual)
    known = specs(found.fields)
    example = {
        key: spec.traits.example or example_of(rule_set).get(key, "")
        for key, spec in known.items()
        if spec.required or spec.traits.common
    }
    form = Form(rule_set, values or example)
    return page(
        site, "workshop", tab, rule_set.base, form=form, name=name, tool=found, fields=form.group(known)
    )


@routes.at("/gear/{game}")
def gear(site: Site, request: Request, game: str) -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    kinds = {kind: len(items) for kind, items in rule_set.gear.entries.items()}
    return page(
        site,
        "gear",
        "gear",
        rule_set.base,
        form=Form(rule_set, values),
        kinds=kinds,
        suffixes=SUFFIXES,
        design=design_field(rule_set.base),
    )


@routes.at("/rules/{game}")
def rule_book(site: Site, request: Request, game: str) -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    book = page_of(rules(rule_set))
    # The switches are the form itself.
    return page(
        site,
        "rules",
        "rules",
        rule_set.base,
        form=Form(rule_set, values),
        book=book[book.index(Title("Measures")) :],
    )


def _glance(site: Site, name: str) -> Status | str:
    try:
        return site.fight(name).status()
    except GambesonError as fault:
        return fault.cause


@routes.at("/table/{game}")
def shelf(site: Site, request: Request, game: str) -> Reply:
    rule_set, _ = site.rule_set(game), query_values(request)
    form = Form(rule_set, {})
    # Only the latest are opened for a summary.
    fights = {name: _glance(site, name) if n < MOST_LISTED else "" for n, name in enumerate(site.fights())}
    naming = form.controls(picked(Opening, "name"))
    return page(
        site, "shelf", "table", rule_set.base, form=form, naming=naming, fights=fights, showing=site.showing()
    )


@routes.at("/fight/{fight}")
def fight(site: Site, request: Request, fight: str) -> Reply:
    return page(site, "fight", "table", site.fight(fight).rule_set.base, name=fight)


@routes.at("/watch")
def watch(site: Site, request: Request) -> Reply:
    return Reply(filled("watch.html", site=site).encode(), HTML)
