"""A ship's standing orders for point defence: which of its systems fire, and which of an escort's."""

from gambeson.errors import InputError
from gambeson.games.ft.battery import Battery, mounts_named
from gambeson.games.ft.designs import MOST_SYSTEMS
from gambeson.games.ft.fields import Target
from gambeson.games.ft.notation import read_list
from gambeson.games.ft.ship import Guard
from gambeson.games.ft.systems import PDS, System
from gambeson.inputs.rule_set import Reading
from gambeson.model.fields import refuse
from gambeson.model.wording import value_text, words
from gambeson.names import squash


def read_guards(
    fields: Target, systems: tuple[System, ...], battery: Battery, reading: Reading
) -> tuple[Guard, ...]:
    """Beams, K-guns and pulsers defend only when told to, since they then cannot fire at ships."""
    if not reading.rules.point_defence:
        refuse(
            fields, ("defend_with", "allocate", "area_defence"), f"the rule {words('point_defence')} is off"
        )
        return ()
    if fields.defend_with is None:
        own = [Guard(each, each.number) for each in systems if each.label == PDS]
        own += [Guard(each, None) for each in systems if each.defends_as == "scattergun"]
    else:
        own = _named_guards(fields.defend_with, systems, battery, reading)
    return (*own, *(_read_escort(fields.area_defence, reading) if fields.area_defence else ()))


def _named_guards(text: str, systems: tuple[System, ...], battery: Battery, reading: Reading) -> list[Guard]:
    spare, guards = {each: each.number for each in systems}, []
    for listed in read_list("defend_with", text):
        labels = [PDS]
        if squash(listed.name) != PDS:
            labels = [mount.label for mount in mounts_named("defend_with", listed, battery, reading)]
        named = [each for each in systems if each.label in labels]
        left = listed.number or sum(each.number for each in named)
        if not named or left > sum(spare[each] for each in named):
            raise InputError("defend_with", f"lists more of {value_text(listed.name)} than this ship has.")
        for each in named:
            if not each.defends_as:
                raise InputError("defend_with", f"{value_text(each.name)} cannot fire as point defence.")
            guards.append(Guard(each, number := min(left, spare[each])))
            spare[each], left = spare[each] - number, left - number
    return guards


def _read_escort(text: str, reading: Reading) -> list[Guard]:
    guards = []
    for name, number, *_ in read_list("area_defence", text):
        if name.isascii() and name.isdigit():
            name, number = PDS, int(name[:9])
        weapon = None if squash(name) == PDS else reading.rule_set.gear.find("weapon", name, "area_defence")
        if weapon and weapon.defends_as not in ("pds", "scattergun"):
            raise InputError("area_defence", f"{value_text(weapon.name)} cannot defend another ship.")
        count = 1 if number is None else number
        system = System(
            weapon.name if weapon else PDS, count, "other", weapon.defends_as if weapon else "pds"
        )
        guards.append(Guard(system, count, escort=True))
    if sum(guard.system.number for guard in guards) > MOST_SYSTEMS:
        raise InputError("area_defence", f"lists more than {MOST_SYSTEMS} systems.")
    return guards
