"""A weapon and its load, from a name or a code."""

from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.games.sr2.ammo import Ammo, gun_classes
from gambeson.games.sr2.codes import LETTERS, Code, read_damage
from gambeson.games.sr2.guns import GUNS, gun_called
from gambeson.games.sr2.weapons import Weapon
from gambeson.inputs.rule_set import Reading
from gambeson.model.wording import control
from gambeson.names import with_article


class Arm(NamedTuple):
    """A weapon, however it was given."""

    code: Code
    adds_to: str | None  # the field that the code's Power is added to, as in (STR+3)M
    gun: str | None
    item: Weapon | None

    def wielded(self, strength: int | None, force: int | None, field: str = "strength") -> Code:
        """The damage code in these hands. `field` names the Strength."""
        if self.adds_to is None:
            return self.code
        base, field = (strength, field) if self.adds_to == "strength" else (force, "force")
        if base is None:
            whose = f"{self.item.label} does {self.item.damage}" if self.item else "it sets the Power"
            raise InputError(field, f"is needed: {whose}.")
        return self.code._replace(power=max(1, base + self.code.power))


def read_weapon(text: str, gun: str | None, reading: Reading, field: str = "weapon") -> Arm:
    named = text[:1].isdigit() and len(text) > 3 and reading.rule_set.gear.get("weapon", text)
    if not named and (damage := read_damage(field, text)):
        return Arm(*damage, gun, None)
    item: Weapon = reading.find("weapon", text, field, "a damage code like 9M")
    # Any grenade can be thrown either way, or launched.
    if gun and item.gun and gun != item.gun and not (GUNS[gun].scatter and GUNS[item.gun].scatter):
        raise InputError("gun", f"{item.label} is of the class {gun_called(item.gun)}. Leave it out.")
    return Arm(*item.code, gun or item.gun, item)


def read_firearm(text: str, gun: str | None, reading: Reading) -> Arm:
    arm = read_weapon(text, gun, reading)
    if arm.adds_to:
        raise InputError("weapon", f"{arm.item.label if arm.item else text} is not a firearm.")
    return arm


def usual_blow(code: Code) -> str:
    return "blunt-melee" if code.stun else "sharp-melee"


def usual_ammo(arm: Arm) -> str:
    if own := (arm.item and arm.item.ammo) or (arm.gun and GUNS[arm.gun].fires):
        return own
    if arm.adds_to == "force":
        return "combat-spell"
    if arm.adds_to == "strength" or (arm.item and arm.item.reach and not arm.gun):
        return usual_blow(arm.code)
    if arm.code.flechette:
        return "shot" if arm.gun == "shotgun" else "flechette"
    return "regular"


def read_ammo(text: str | None, arm: Arm, reading: Reading) -> Ammo:
    if text is None:
        text = reading.defaults["ammo"] = usual_ammo(arm)
    if "+" not in text or reading.rule_set.gear.get("ammo", text):
        return reading.find("ammo", text, "ammo")  # type: ignore[no-any-return]
    parts: list[Ammo] = [reading.find("ammo", part.strip(), "ammo") for part in text.split("+")]
    dense = [part for part in parts if part.dense]
    if len(parts) != 2 or len(dense) != 1:
        raise InputError("ammo", "a gun loads one kind of round. Add a mixed one to your library.")
    if special := [part.label for part in parts if part.special]:
        raise InputError("ammo", f"{special[0]} is a special round, so it cannot be double dense.")
    if own := [part.label for part in parts if not (part.dense or part.regular)]:
        raise InputError("ammo", f"{own[0]} has effects of its own. Add its dense form to your library.")
    return dense[0]


def check_kind(ammo: Ammo, arm: Arm, reading: Reading) -> None:
    """A blade, a bow or a thrown weapon may change its effects, but not how it arrives."""
    usual = reading.rule_set.gear.get("ammo", usual_ammo(arm))
    by_hand = usual and (usual.delivery == "melee" or (arm.gun and GUNS[arm.gun].by_strength))
    if by_hand and usual.delivery != ammo.delivery:
        raise InputError("ammo", f"{ammo.label} does not suit a weapon whose attack is {usual.noun}.")


def check_fit(ammo: Ammo, gun: str | None) -> None:
    """Refuse what cannot be loaded. A weapon of no stated class takes anything."""
    if gun is None:
        return
    fits = gun_classes("fits", ammo.fits)
    if fits and gun not in fits:
        raise InputError(
            "ammo",
            f"{ammo.label} cannot be loaded: it fits only the class {' or '.join(map(gun_called, fits))}.",
        )
    bullet = ammo.delivery == "bullet"
    if not fits and bullet != GUNS[gun].bullets and not (gun == "taser" and bullet and not ammo.special):
        raise InputError("ammo", f"{ammo.label} cannot be loaded in the class {gun_called(gun)}.")


def trust_fit(ammo: Ammo, code: Code, reading: Reading) -> None:
    """A bare code loads anything. Say so where the calibre table gives that code to a gun that could not."""
    fits = gun_classes("fits", ammo.fits)
    written = f"{code.power}{LETTERS[code.level]}"
    guns = [
        each.get("gun")
        for each in reading.rule_set.base.stock.entries["weapon"].values()
        if each["damage"] == written and "calibre" in each
    ]
    tip = f"Give {control('gun')} to be sure"
    if fits and not set(fits) & set(guns):
        only = with_article(" or ".join(map(gun_called, fits)))
        reading.assume(f"{ammo.label} fits only {only}, so this {written} is one. {tip}")
    elif small := next(filter(ammo.bursts, guns), None):
        weak = with_article(gun_called(small))
        reading.assume(f"this {written} is not {weak}, which {ammo.noun} would burst. {tip}")
