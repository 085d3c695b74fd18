"""The forms of the Table page, each made for the fight as it stands."""

from collections.abc import Callable
from typing import Any

from gambeson.inputs.blocks import as_attacker, as_target
from gambeson.inputs.question import read_question
from gambeson.model.fields import specs
from gambeson.names import choose
from gambeson.questions.hit import played
from gambeson.table.fight import Fight
from gambeson.table.forecast import Outlook
from gambeson.table.roster import Joining
from gambeson.web.commands import Words
from gambeson.web.dice_boxes import dice_boxes
from gambeson.web.forms import Form, Group, block_fields
from gambeson.web.reading import Values, picked, query_values
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.site import Site
from gambeson.web.templating import filled
from gambeson.web.wording import wording_of

routes = Routes()


def _aim(fight: Fight, asked: Values) -> dict[str, Any]:
    rule_set, status = fight.rule_set, fight.status()
    game = rule_set.base
    shooter, struck = (fight.status(str(asked.get(role))).combatants[0] for role in ("attacker", "target"))
    usual = as_attacker(game, shooter.fields) | as_target(game, struck.fields)
    scenery = [who.name for who in status.combatants if who.side is None]
    free = {name: spec for name, spec in game.fields.items() if not spec.traits.state or spec.traits.borrows}
    controls = Form(rule_set, {}, scenery).controls(free, usual=usual)
    # What a stat block leaves open, such as the range, is what changes from one attack to the next.
    first = [
        each
        for each in controls
        if each.spec.traits.common
        and each.name in specs(game.attack)
        and not each.usual
        and each.spec.kind in ("int", "number")
        and not each.spec.traits.tied
    ]
    guesses = {each.name: game.example[each.name] for each in first if each.name in game.example}
    return {
        "attacker": shooter.name,
        "target": struck.name,
        "fields": Group(first, [each for each in controls if each not in first]),
        "boxes": dice_boxes(
            wording_of(game), lambda dice: played(read_question(rule_set, usual | guesses), dice)
        ),
    }


def _sheet(fight: Fight, asked: Values) -> dict[str, Any]:
    rule_set, (who,) = fight.rule_set, fight.status(str(asked.get("who"))).combatants
    form = Form(rule_set, {})
    known = picked(Joining, "side") | block_fields(rule_set.base)
    controls = form.controls(known, usual={**who.fields, "side": who.side})
    first = [each for each in controls if each.name in who.fields or each.name == "side"]
    return {
        "who": who,
        "names": [each.name for each in fight.status().combatants],
        "care": {
            name: (each.help, form.group(specs(each.fields))) for name, each in rule_set.base.care.items()
        },
        "fields": Group(first, [each for each in controls if each not in first]),
    }


def _add(fight: Fight, asked: Values) -> dict[str, Any]:
    rule_set = fight.rule_set
    form = Form(rule_set, {})
    return {"fields": form.group(picked(Words, "name") | specs(Joining) | block_fields(rule_set.base))}


def _wait(fight: Fight, asked: Values) -> dict[str, Any]:
    return {"fields": Form(fight.rule_set, {}).group(picked(Words, "time"))}


def _forecast(fight: Fight, asked: Values) -> dict[str, Any]:
    rule_set = fight.rule_set
    form = Form(rule_set, {})
    return {
        "outlook": form.controls(specs(Outlook)),
        "fields": Group([], form.controls(specs(rule_set.base.attack))),
    }


def _rules(fight: Fight, asked: Values) -> dict[str, Any]:
    return {"switches": Form(fight.rule_set, {}).switches()}


_PANELS: dict[str, Callable[[Fight, Values], dict[str, Any]]] = {
    "aim": _aim,
    "sheet": _sheet,
    "add": _add,
    "wait": _wait,
    "forecast": _forecast,
    "rules": _rules,
}


@routes.at("/fight/{fight}/panel/{panel}")
def panel(site: Site, request: Request, fight: str, panel: str) -> Reply:
    name, found, kind = fight, site.fight(fight), choose("panel", panel, [*_PANELS, "screen"], "a panel")
    if kind == "screen":
        import segno

        link = site.players_link
        code = link and segno.make(link).svg_data_uri(scale=5, border=3, light="#fff")
        values = {"link": link, "code": code, "showing": site.showing() == name}
    else:
        values = _PANELS[kind](found, query_values(request))
    return as_json({"html": filled(f"panels/{kind}.html", game=found.rule_set.base, **values)})
