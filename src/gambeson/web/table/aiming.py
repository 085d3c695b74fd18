"""The form of an attack at the table."""

from contextlib import suppress

from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, as_target, can_attack
from gambeson.inputs.question import read_attack, split
from gambeson.inputs.weapons import USING, WEAPONS, own_name
from gambeson.model.fields import Spec, specs
from gambeson.table.fight import Fight
from gambeson.table.reports import Standing
from gambeson.table.roster import many
from gambeson.web.forms import Control, Form, Option
from gambeson.web.reading import Values
from gambeson.web.sides import figures_of_designs, with_fitting_offers
from gambeson.web.table.cards import card

_SHARED = "as for all"


def named(fight: Fight, names: object) -> list[Standing]:
    return [fight.status(str(name)).combatants[0] for name in many(names or "")]


def weapon_options(fight: Fight, who: Standing) -> list[Option]:
    """Its named weapons, the one in hand first."""
    arms = [each for each in card(fight.rule_set, who).weapons if each.using]
    return [(each.using, f"{each.label} ({each.rounds})" if each.rounds else each.label) for each in arms]


def _own(form: Form, moment: dict[str, Spec], target: str) -> list[Control]:
    """One target's own range, cover and the like."""
    controls = form.controls(moment, f"own.{target}.", inherited=dict.fromkeys(moment, _SHARED))
    return [
        each._replace(
            options=[("", _SHARED), *each.options[1:]], rows=each.rows and each.rows._replace(held="")
        )
        for each in controls
    ]


def _in_place_of_list(control: Control) -> Control:
    """Weapons given for one attack are others, with no losses and none spent, so its own are no starting point."""
    if control.name != "weapon" or not control.rows:
        return control
    return control._replace(
        rows=control.rows._replace(held=""), help="Others, fired in place of all its own."
    )


def aim(fight: Fight, asked: Values) -> dict[str, object]:
    """The stat blocks' figures are only hinted at, so that nothing is sent but what is typed."""
    rule_set, everyone = fight.rule_set, fight.status().combatants
    (shooter, *allies), (struck, *others) = (named(fight, asked.get(role)) for role in ("attacker", "target"))
    game, form = rule_set.base, Form(rule_set, {}, [who.name for who in everyone if who.side is None])
    weapons = [] if allies else weapon_options(fight, shooter)
    using = next((name for name, _ in weapons if name == asked.get(USING)), None)
    held = {} if others else as_target(game, struck.fields)
    if not allies:
        held |= as_attacker(game, shooter.fields, using if using in shooter.fields.get(WEAPONS, ()) else None)
    for role in (game.attack, game.target):
        held |= figures_of_designs(rule_set, specs(role), held)
    if not allies and can_attack(game, held):
        with suppress(InputError):  # which the odds report
            held = read_attack(rule_set, split(rule_set, held)[0]).reading.defaults | held
    form.about = held
    free = {
        name: spec
        for name, spec in game.fields.items()
        if (spec.traits.borrows or not spec.traits.state) and not spec.traits.file and name == own_name(name)
    }
    controls = with_fitting_offers(rule_set, form.controls(free, inherited=held), held)
    moment = {name: free[name] for name in form.words.situation if name in free}

    def left_open(control: Control) -> bool:
        """Such as the range, which changes from one attack to the next."""
        spec = control.spec
        wanted = spec.traits.common and spec.name in specs(game.attack) and spec.name not in held
        figure = spec.kind in ("int", "number") and not spec.traits.tied and not allies
        return wanted and (spec.name in moment or figure)

    targets, rest = [struck, *others], [each for each in controls if not left_open(each)]
    escorts = [who for who in everyone if who.side == struck.side and who not in targets and not who.down]
    attackers, first = [who.name for who in (shooter, *allies)], [*filter(left_open, controls)]
    bands = fight.bands(attackers, using)
    return {
        "attackers": attackers,
        "bands": bands if bands and bands.bands and bands.field in (each.name for each in first) else None,
        "targets": [who.name for who in targets],
        "weapons": weapons,
        "using": using,
        "first": first,
        "moment": [each for each in rest if each.name in moment],
        "once": [_in_place_of_list(each) for each in rest if each.name not in moment],
        "own": {who.name: _own(form, moment, who.name) for who in (targets if others and moment else ())},
        "escorts": [who.name for who in escorts] if game.combat.escort and struck.side else [],
    }
