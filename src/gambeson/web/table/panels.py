"""The forms of the Table page, each made for the fight as it stands."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, count

from gambeson.inputs.blocks import read_block
from gambeson.inputs.conditions import Lasting
from gambeson.inputs.weapons import NOTES, armed, weapon_in_use
from gambeson.model.fields import specs
from gambeson.names import choose
from gambeson.table.actions.caring import care_title
from gambeson.table.fight import Fight
from gambeson.table.forecast import Outlook
from gambeson.table.reports import Standing
from gambeson.table.roster import Joining, many
from gambeson.web.block_forms import block_form
from gambeson.web.forms import Control, Form, Group
from gambeson.web.reading import LIKE, Values, picked, values_of
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.sides import who_picker
from gambeson.web.site import Site
from gambeson.web.table.aiming import aim, named, weapon_options
from gambeson.web.table.board import players_see
from gambeson.web.table.cards import card, drawing
from gambeson.web.table.commands import Words
from gambeson.web.templating import filled
from gambeson.web.wording import wording_of

Shown = dict[str, object]  # what a panel's template is given

routes = Routes()


def _sides(fight: Fight) -> list[str]:
    return list(dict.fromkeys(who.side for who in fight.status().combatants if who.side))


def _sheet(fight: Fight, asked: Values) -> Shown:
    rule_set, (who, *_) = fight.rule_set, named(fight, asked.get("who"))
    return {
        "who": who,
        "card": card(rule_set, who),
        "drawing": None if who.fault else drawing(rule_set, who.fields),
        "care": {action: care_title(rule_set.base, action) for action in rule_set.base.care},
        "notes": who.fields.get(NOTES, ""),
    }


def _care(fight: Fight, asked: Values) -> Shown:
    rule_set, (who, *_) = fight.rule_set, named(fight, asked.get("who"))
    game = rule_set.base
    action = choose("action", str(asked.get("action")), game.care, "an action here")
    form = Form(rule_set, {})
    form.about, form.words = armed(who.fields), form.words.at(action)
    controls = form.controls(specs(game.care[action].fields))
    return {
        "who": who,
        "action": action,
        "helpers": [
            ("", "Nobody in this fight"),
            *((each.name, each.name) for each in fight.status().combatants),
        ],
        "title": care_title(game, action),
        "fields": controls,
        "weapons": weapon_options(fight, who) if game.care[action].of_weapon else [],
    }


def _harm(fight: Fight, asked: Values) -> Shown:
    harm = fight.rule_set.base.combat.harm
    return {"fields": Form(fight.rule_set, {}).controls(specs(harm.fields) if harm else {})}


def _condition(fight: Fight, asked: Values) -> Shown:
    text, lasts = Form(fight.rule_set, {}).controls(picked(Lasting, "text lasts"))
    return {"fields": [text._replace(label="Condition"), lasts]}


def _name_and_side(fight: Fight, usual: Values) -> list[Control]:
    name, side = Form(fight.rule_set, {}).controls(
        picked(Words, "name") | picked(Joining, "side"), usual=usual
    )
    return [
        name._replace(help=""),
        side._replace(offers=_sides(fight), hint="none: scenery", help="Whom it fights for."),
    ]


def _edit(fight: Fight, asked: Values) -> Shown:
    who, *_ = named(fight, asked.get("who"))
    return {
        "who": who,
        "naming": _name_and_side(fight, {"name": who.name, "side": who.side}),
        "weapons": [each for each in weapon_options(fight, who) if each[0] in who.fields.get("weapons", ())],
        "in_hand": weapon_in_use(who.fields),
        "block": block_form(fight.rule_set, who.fields),
    }


def _add(fight: Fight, asked: Values) -> Shown:
    rule_set = fight.rule_set
    form = Form(rule_set, {LIKE: asked.get(LIKE, "")})
    picker = who_picker(form, LIKE)
    name, side = _name_and_side(fight, {})
    label = next(
        (label for group in picker.groups.values() for each, label in group if each == picker.chosen), ""
    )
    numbered = (f"{label} {number}" for number in count(2))
    label = label and next(each for each in chain([label], numbered) if not fight.knows(each))
    _, block, its_side = read_block(rule_set, picker.chosen or {}, LIKE)
    return {
        "picker": picker,
        "naming": [
            name._replace(value=label),
            side._replace(value=str(its_side or "")),
            form.control(specs(Joining)["count"])._replace(label="How many"),
        ],
        "figures": {name: value for name, value in armed(block).items() if not isinstance(value, dict)},
        "block": block_form(rule_set, {}, spare_weapon=True) if not picker.chosen else None,
    }


def _forecast(fight: Fight, asked: Values) -> Shown:
    rule_set, sides = fight.rule_set, _sides(fight)
    form, game = Form(rule_set, {}), rule_set.base
    groups: dict[str, Standing] = {}
    for who in fight.status().combatants:
        if who.side and not who.down:
            groups.setdefault(who.name.rstrip("0123456789").strip() or who.name, who)
    numbers = {name for name, spec in game.fields.items() if spec.kind == "int" and not spec.traits.state}
    axes = {
        group: [
            (f"{group}.count", "How many"),
            *((f"{group}.{name}", form.words.label(name)) for name in armed(who.fields) if name in numbers),
        ]
        for group, who in groups.items()
    }
    side = replace(
        specs(Outlook)["side"], kind="choice", choices=tuple(sides), default=next(iter(sides), None)
    )
    varied = form.controls({"side": side} | picked(Outlook, "measure"))
    moment = form.controls({name: game.fields[name] for name in form.words.situation})
    return {
        "axes": axes,
        "varied": [each._replace(help="") for each in varied],
        "outlook": form.controls(picked(Outlook, "runs pick turns order")),
        "fields": Group(
            [each for each in moment if each.spec.traits.common],
            [each for each in moment if not each.spec.traits.common],
        ),
    }


_PANELS: dict[str, Callable[[Fight, Values], Shown]] = {
    "aim": aim,
    "sheet": _sheet,
    "care": _care,
    "harm": _harm,
    "condition": _condition,
    "edit": _edit,
    "add": _add,
    "forecast": _forecast,
    "keep": lambda fight, asked: {"sides": _sides(fight)},
    "roster": lambda fight, asked: {},
    "initiative": lambda fight, asked: {},
    "turn": lambda fight, asked: {},
    "wait": lambda fight, asked: {"fields": Form(fight.rule_set, {}).controls(picked(Words, "time"))},
    "rules": lambda fight, asked: {"switches": Form(fight.rule_set, {}).switches()},
}


def _screen(site: Site, name: str) -> Shown:
    code = ""
    if site.players_link:
        import segno

        code = segno.make(site.players_link).svg_data_uri(scale=5, border=3, light="#fff")
    showing = site.showing()
    return {"link": site.players_link, "code": code, "showing": showing, "seen": players_see(site, name)}


@routes.at("/fight/{fight}/panel/{panel}", "GET POST")
def panel(site: Site, request: Request, fight: str, panel: str) -> Reply:
    found, asked = site.fight(fight), values_of(request)
    kind, game = choose("panel", panel, [*_PANELS, "screen"], "a panel"), found.rule_set.base
    shown = _screen(site, fight) if kind == "screen" else _PANELS[kind](found, asked)
    common = {
        "site": site,
        "game": game,
        "words": wording_of(game),
        "name": fight,
        "chosen": [str(each) for each in many(asked.get("who") or [])],
        "names": [who.name for who in found.status().combatants],
    }
    return as_json({"html": filled(f"panels/{kind}.html", **common, **shown)})
