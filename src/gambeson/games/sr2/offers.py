"""The rounds that a form offers for a weapon. The rules take more, such as a laser in a pistol."""

from collections.abc import Mapping

from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo, gun_classes
from gambeson.games.sr2.loading import read_weapon, usual_ammo
from gambeson.inputs.rule_set import Reading


def offers(field: str, values: Mapping[str, object], reading: Reading) -> list[str] | None:
    """`rounds` is the workshop's list of them."""
    if field not in ("ammo", "rounds") or not values.get("weapon"):
        return None
    try:
        arm = read_weapon(str(values["weapon"]), None, reading)
        usual: Ammo = reading.find("ammo", usual_ammo(arm), "ammo")
    except InputError:
        return None
    if arm.item is None:  # a bare code may be any kind of attack
        return None

    def suits(ammo: Ammo) -> bool:
        if arm.gun and ammo.fits:
            return arm.gun in gun_classes("fits", ammo.fits)
        return _family(ammo) == _family(usual)

    rounds = [each for each in reading.rule_set.gear.items("ammo") if isinstance(each, Ammo) and suits(each)]
    return [each.name for each in sorted(rounds, key=lambda each: each.label.casefold())]


def _family(ammo: Ammo) -> str:
    if ammo.delivery == "rocket":
        return "blast"
    return "spell" if ammo.spell else "laser" if ammo.band_falloff else ammo.delivery
