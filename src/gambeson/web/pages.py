"""The question pages. Each is a form filled from its address; its script then asks the API."""

from collections.abc import Mapping
from typing import TypedDict
from urllib.parse import quote, urlencode

from gambeson.model.fields import specs
from gambeson.model.game import Game
from gambeson.plugins.registry import working_games
from gambeson.questions.compare import Study
from gambeson.questions.duellists import Terms
from gambeson.questions.odds import Series
from gambeson.questions.sweep import SERIES_MEASURES
from gambeson.questions.workshop import find_tool
from gambeson.views.page import Table
from gambeson.web.axis_rows import AxisRow, attack_axes, axis_rows, duel_axes
from gambeson.web.forms import Form, Group, grouped
from gambeson.web.frame import PRICE_TOOL, page
from gambeson.web.naming import PageNaming
from gambeson.web.reading import Values, picked, query_values
from gambeson.web.routes import Reply, Request, Routes, redirect
from gambeson.web.sides import Side, figures_of_designs, side, situation
from gambeson.web.site import Site
from gambeson.web.starters import ordinary, ordinary_duel, ordinary_work, starters

routes = Routes()


@routes.at("/")
@routes.at("/table")
def front_door(site: Site, request: Request) -> Reply:
    if name := site.name_of(site.file) or (request.path == "/table" and site.current()):
        return redirect(f"fight/{quote(name, safe='')}")
    return redirect(f"{request.path[1:] or 'attack'}/{working_games()[0]}")


def _link(question: Mapping[str, object]) -> str:
    return urlencode(question, True, safe="/,=", quote_via=quote)


class Shot(TypedDict):
    form: Form
    attacker: Side
    target: Side
    situation: Group


def _shot(form: Form) -> Shot:
    attacker, target = (side(form, role, role) for role in ("attacker", "target"))
    return Shot(form=form, attacker=attacker, target=target, situation=situation(form, attacker, target))


@routes.at("/attack/{game}")
def attack(site: Site, request: Request, game: str) -> Reply:
    rule_set = site.rule_set(game)
    form = Form(rule_set, _filled_in(request) or ordinary(rule_set) | query_values(request))
    return page(
        site,
        "attack",
        "attack",
        rule_set.base,
        series=form.options(picked(Series, "attacks per_turn")),
        compared=_comparable(rule_set.base),
        naming=PageNaming(form.words),
        examples={title: _link(question) for title, question in form.words.examples.items()},
        **_shot(form),
    )


def _comparable(game: Game) -> dict[str, list[str]]:
    """The common kinds of gear, each with the fields that hold only for the item in hand."""
    return {
        name: [name, *(key for key, other in game.fields.items() if other.traits.tied == name)]
        for name, spec in game.fields.items()
        if spec.traits.gear and spec.traits.common and not spec.traits.file
    }


def _filled_in(request: Request) -> Values:
    """A link's question. One that only sets switches has none, and opens on the ordinary one."""
    values = query_values(request)
    return values if any(not name.startswith("rule.") for name in values) else {}


@routes.at("/lab/{game}", work="question")
def lab(site: Site, request: Request, game: str) -> Reply:
    rule_set = site.rule_set(game)
    base, studies = rule_set.base, starters(rule_set)
    usual = next(iter(studies.values()), ordinary(rule_set))
    form = Form(rule_set, _filled_in(request) or usual | query_values(request))
    vary, typed = form.take(form.words.option("vary"), []), dict(form.left)
    shot = _shot(form)
    axes = attack_axes(base, shot["attacker"])
    rows = axis_rows(form, vary, axes, shot["attacker"].own | shot["target"].own | typed)
    options = {name: spec for name, spec in specs(Study).items() if name not in ("seed", "measure")}
    return page(
        site,
        "lab",
        "lab",
        base,
        starters={title: _link(study) for title, study in studies.items()},
        axes=axes,
        rows=rows or [AxisRow()],
        blank=AxisRow(),
        measures=[*base.all_measures, *SERIES_MEASURES],
        limits=form.options(options),
        **shot,
    )


@routes.at("/lab/{game}/duel")
def duel(site: Site, request: Request, game: str) -> Reply:
    rule_set = site.rule_set(game)
    form = Form(rule_set, _filled_in(request) or ordinary_duel(rule_set) | query_values(request))
    base, typed = rule_set.base, dict(form.left)
    sides = {name: side(form, name) for name in "ab"}
    figures = {f"{who}.{name}": value for who in sides for name, value in sides[who].own.items()}
    axes = duel_axes(base, sides)
    return page(
        site,
        "duel",
        "lab",
        base,
        form=form,
        axes=axes,
        rows=axis_rows(form, form.take(form.words.option("vary"), []), axes, figures | typed),
        blank=AxisRow(),
        sides=sides,
        situation=situation(form),
        terms=form.options(picked(Terms, "first turns")),
        varied=form.options(picked(Terms, "measure level")),
    )


@routes.at("/lab/{game}/chances")
def chances(site: Site, request: Request, game: str) -> Reply:
    rule_set = site.rule_set(game)
    return page(
        site,
        "chances",
        "lab",
        rule_set.base,
        form=Form(rule_set, query_values(request) or {"roll": "4d6kh3"}),
    )


@routes.at(f"/lab/{{game}}/{PRICE_TOOL}")
@routes.at("/workshop/{game}")
@routes.at("/workshop/{game}/{tool}")
def workshop(site: Site, request: Request, game: str, tool: str = "") -> Reply:
    rule_set, tab = site.rule_set(game), request.parts[0][0]
    base = rule_set.base
    if tab == "workshop" and not base.tools:
        return redirect(f"attack/{base.id}")
    name, found = find_tool(base, tool or (PRICE_TOOL if tab == "lab" else next(iter(base.tools))))
    form = Form(rule_set, _filled_in(request) or ordinary_work(rule_set, name) | query_values(request))
    form.words = form.words.at(name)
    # Whom it is about comes before their figures.
    known = dict(sorted(specs(found.fields).items(), key=lambda each: not each[1].traits.file))
    figures = {key: spec for key, spec in known.items() if key in specs(base.target)}
    designs = {key: form.left.get(key) for key, spec in figures.items() if spec.traits.file}
    fields = grouped(form.controls(known, inherited=figures_of_designs(rule_set, figures, designs)))
    return page(site, "workshop", tab, base, form=form, name=name, tool=found, fields=fields)


@routes.at("/rules/{game}")
def rule_book(site: Site, request: Request, game: str) -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    form, base = Form(rule_set, values), rule_set.base
    measures = [[form.words.label(name), each.help] for name, each in base.all_measures.items()]
    return page(site, "rules", "rules", base, form=form, measures=[Table((), measures)])
