"""Full Thrust: volleys, sweeps over range and defences, point defence, and ships worn down through their thresholds."""

from itertools import product

import gambeson
from benchmarks.case import Case
from tests.oracles import ft as oracle
from tests.oracles import ft_defence


def weapons(**numbers):
    """`beam_2=6` is six class-2 beams."""
    volley = ()
    for name, number in numbers.items():
        kind, _, size = name.replace("_", "-").rpartition("-")
        volley += ((kind, int(size)) if size.isdigit() else (name.replace("_", "-"), 0),) * number
    return volley


def typed(volley):
    return ", ".join(f"{volley.count(each)}x {oracle.typed([each])}" for each in dict.fromkeys(volley))


def attack(title, volley, integral):
    return damage(
        title, typed(volley), lambda: oracle.volley_damage(volley, 10, integral, 0), integral=integral
    )


def damage(title, text, model, **fields):
    shown = range(150)

    def ours():
        chances = gambeson.odds("ft", text, range=10, **fields).measures["damage"].distribution
        return [chances.get(damage, 0.0) for damage in shown]

    def theirs():
        die = model()
        whole = die.denominator()
        return [die.quantity(damage) / whole for damage in shown]

    return Case("attack", title, ours, theirs)


def sweep(volleys, ranges):
    axes = {
        "weapon": [typed(each) for each in volleys],
        "range": ranges,
        "integral": range(4),
        "screens": range(4),
    }
    cells = list(product(volleys, ranges, range(4), range(4)))

    def ours():
        vary = {name: list(values) for name, values in axes.items()}
        return [cell.value for cell in gambeson.compare("ft", vary=vary, measure="damage").cells]

    def theirs():
        return [float(oracle.volley_damage(*cell).mean()) for cell in cells]

    return Case("sweep", f"{len(cells):,} cells: volley, range, Integral Armor, screens", ours, theirs)


def fight(title, volley, integral, screens, hull, attacks, layers=()):
    fields = {"range": 10, "integral": integral, "screens": screens, "hull": hull, "attacks": attacks}
    text, armour = typed(volley), "/".join(map(str, layers)) or None

    def ours():
        return list(gambeson.odds("ft", text, armour=armour, **fields).down_by.values())

    def theirs():
        if layers:
            return oracle.down_by(volley, 10, integral, screens, layers, hull, attacks)
        return oracle.bare_down_by(volley, 10, integral, screens, hull, attacks)

    return Case("fight", title, ours, theirs)


def salvoes(title, pds, integral, hull, attacks):
    fields = {"range": 10, "pds": pds, "integral": integral, "hull": hull, "attacks": attacks}

    def ours():
        return list(gambeson.odds("ft", "salvo-launcher", **fields).down_by.values())

    return Case("fight", title, ours, lambda: ft_defence.salvoes_down_by(pds, integral, hull, attacks))


FRIGATE = weapons(beam_2=2, pulse_torpedo=1)
CRUISER = weapons(beam_2=6, k_gun_4=1)
FLEET = weapons(beam_3=20, graser_2=5, k_gun_4=10, pulse_torpedo=10, mkp=4, plasma_bolt_3=2)
SHIPS = [FRIGATE, CRUISER, weapons(beam_3=4, salvo_launcher=2), weapons(beam_3=2, k_gun_3=4, mkp=2)]

CASES = [
    attack("a frigate's 5 dice", FRIGATE, 1),
    attack("a cruiser's 13 dice", CRUISER, 2),
    attack("a mixed volley of 100 dice", FLEET, 2),
    damage(
        "a salvo through 3 PDS", "salvo-launcher", lambda: ft_defence.salvo(["pds"] * 3, 1), pds=3, integral=1
    ),
    damage(
        "a fighter group through 4 PDS",
        "fighter-group",
        lambda: ft_defence.fighters("standard", ["pds"] * 4, 0, 1),
        pds=4,
        integral=1,
    ),
    sweep(SHIPS, range(2, 34, 2)),
    sweep([*SHIPS, weapons(beam_4=6, plasma_bolt_3=2), weapons(beam_3=8, pulse_torpedo=4)], range(1, 25)),
    fight("20 volleys at a cruiser, Integral Armor 2", FRIGATE, 2, 0, 24, 20),
    fight("40 volleys at a dreadnought, Integral Armor 3 and screens", FRIGATE, 3, 1, 60, 40),
    fight("60 cruiser volleys at a starbase of 300 boxes", CRUISER, 3, 0, 300, 60),
    fight(
        "20 K-gun and torpedo volleys at a 4/3 shell",
        weapons(k_gun_3=2, pulse_torpedo=2),
        2,
        0,
        30,
        20,
        (4, 3),
    ),
    salvoes("20 salvoes through 4 PDS at a battleship", 4, 2, 48, 20),
]
