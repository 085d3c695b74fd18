"""A round is a set of named effects. No rule asks what a round is called."""

from functools import cache
from typing import Literal

from gambeson.caches import cached
from gambeson.dice.notes import Origin, Rule
from gambeson.errors import InputError
from gambeson.games.sr2.codes import read_code, read_scale
from gambeson.games.sr2.gear import Gear
from gambeson.games.sr2.guns import GUNS, gun_called
from gambeson.model.fields import defaults_of, field
from gambeson.names import choose

Delivery = Literal["bullet", "rocket", "blast", "projectile", "melee", "manipulation", "combat-spell"]
Meets = Literal["ballistic", "half-ballistic", "impact", "half-impact", "higher", "flechette"]


class Ammo(Gear):
    """A kind of round, or any other row of the penetration table."""

    delivery: Delivery = field("bullet", "How the attack arrives.")
    power: int = field(0, "Added to the Power.", -20, 20)
    level: int = field(0, "Added to the Damage Level.", -3, 3)
    stun: bool = field(False, "Does Stun damage.")
    harmless: bool = field(False, "Does no damage at all.")
    meets: Meets = field("ballistic", "The rating of worn armour that it meets.")
    bare_level: int = field(0, "Levels added against a target with no armour.", -3, 3)
    soft_level: int = field(0, "Levels added against Ballistic 3 or less.", -3, 3)
    hard_halves: bool = field(False, "Ballistic 4 or more halves its Power.")
    spreads: bool = field(False, "Spreads with distance, as shot does.")
    tracer: bool = field(False, "Every third round of a burst adds no Power.")
    falloff: int = field(0, "Power that a blast loses with each metre.", 0, 20)

    band_falloff: int = field(0, "Power lost with each range band past the first, as by a laser.", 0, 20)
    mana: bool = field(False, "A combat spell that meets Willpower and harms only the living.")
    objects_only: bool = field(False, "A combat spell that does nothing to the living.")
    ignites: bool = field(False, "A manipulation that sets its target on fire, and does no harm at once.")

    penetration: str = field("x1", "Multiplies hardened armour or a barrier that it has to pass.")
    breaking: str | None = field(None, "Multiplies a barrier or armour that it wears down; x2 if not known.")
    stopped_by: int | None = field(None, "Never passes a hard rating of this or more.", 1, 200)
    piercing: bool = field(False, "Only half of a vehicle's Body counts as armour.")
    ignores_body: bool = field(False, "None of a vehicle's Body counts as armour.")
    keeps_level: bool = field(False, "Keeps its Damage Level against vehicles.")
    strips_armour: bool = field(False, "Bad wounds and spare successes cost worn armour, as with APDS.")

    knockback: str = field("x1", "Multiplies the Power for knockdown.")
    knockback_per_round: int = field(0, "Power added for knockdown by each round that hits.", 0, 10)
    range_percent: int = field(100, "Its ranges, as a percentage of the weapon's.", 10, 400)
    heavy_recoil: bool = field(False, "Bursts use the heavy weapon recoil rule.")
    recoilless: bool = field(False, "Has no recoil.")

    heat: str | None = field(None, "Damage code of the heat after a Moderate wound.")
    burn: str | None = field(None, "Damage code of each turn that it burns in the target.")
    burn_turns: int = field(5, "How many turns it burns.", 1, 10)
    blast: str | None = field(None, "Damage code of its timed explosion.")
    fuse: Literal["short", "long"] = field("short", "The explosion's delay: 0.1 or 0.2 seconds.")
    mercury_hours: int | None = field(None, "An untreated wound kills in these hours plus 2D6.", 0, 1000)
    barbed: bool = field(False, "Is dangerous to take out, as a talon is.")
    toxic: bool = field(False, "Carries a toxin.")

    fits: str = field("", "The only weapon classes that load it, separated by semicolons.")
    bursts_guns: str = field("", "Weapon classes that explode when they fire it, separated by semicolons.")
    misfires: bool = field(False, "Goes off in the gun when every die shows 1.")
    dense: bool = field(False, "Is double dense, which no special round can be.")
    explosive: bool = field(False, "Handloading it involves explosives.")
    electronic: bool = field(False, "Handloading it involves microelectronics.")
    multi_part: bool = field(False, "Is handloaded in several parts or steps.")

    weight_percent: int | None = field(None, "Its weight, as a percentage of a regular round's.", 1, 1000)
    extra_grams: int = field(0, "Weight added to each ten rounds.", 0, 10_000)
    shot_cost_times: int | None = field(None, "Its cost as a multiple of plain shot's.", 1, 100)
    street_index: float | None = field(None, "Multiplies its cost on the street.", 0, 100)
    legality: str = field("", "What the law makes of it.")
    table_only: bool = field(False, "Only its row of the penetration table is known.")
    guess: str = field("", "What is taken on trust when it meets worn armour.")

    def check(self) -> None:
        for name in ("penetration", "breaking", "knockback"):
            if (text := getattr(self, name)) is not None:
                read_scale(name, text)
        for name in ("heat", "burn", "blast"):
            if (text := getattr(self, name)) is not None and read_code(name, text)[2:] != (False, False):
                raise InputError(name, "takes a plain Physical code, such as 5M.")
        for name in ("fits", "bursts_guns"):
            gun_classes(name, getattr(self, name))
        if self.dense and self.special:
            raise InputError(
                "dense", "special rounds, such as APDS, explosive or shot, cannot be double dense."
            )

    @property
    def compared(self) -> bool:
        return (
            self.delivery == "bullet"
            and not self.table_only
            and self.fits != "assault-cannon"
            and self.meets != "half-impact"
        )

    @property
    def uses_gun(self) -> bool:
        """Whether it is fired or thrown, and so comes out of a clip."""
        return self.delivery in ("bullet", "rocket", "blast", "projectile")

    @property
    def spell(self) -> bool:
        return self.delivery in ("manipulation", "combat-spell")

    def bursts(self, gun: str | None) -> bool:
        """Whether a weapon of this class explodes when it fires the round."""
        return gun in gun_classes("bursts_guns", self.bursts_guns)

    def vehicle_level(self, level: int) -> int:
        """The Damage Level that a vehicle or hardened critter resists."""
        return level if self.keeps_level else level - 1

    @property
    def called(self) -> str:
        """`APDS rounds`, but `sharp melee`."""
        return f"{self.noun} rounds" if self.delivery == "bullet" else self.noun

    @property
    def regular(self) -> bool:
        """Whether it has no effects at all."""
        return not self._effects()

    @property
    def special(self) -> bool:
        """Whether it is more than a solid slug of some weight."""
        return self.explosive or self.multi_part or not _PLAIN.issuperset(self._effects())

    @property
    def summary(self) -> str:
        """Its effects in a few words each."""
        shown = self.__dict__ | {"meets": _MEETS[self.meets], "fuse": _FUSES[self.fuse]}
        shown["delivery"] = self.delivery.replace("-", " ")
        for name in ("fits", "bursts_guns"):
            shown[name] = " or ".join(map(gun_called, gun_classes(name, shown[name])))
        words = [_WORDS[name].format_map(shown) for name in self._effects()]
        return ", ".join(words) or "the weapon's own code against Ballistic"

    def _effects(self) -> list[str]:
        usual = defaults_of(Ammo) | {
            "breaking": self.breaking and "x2",
            "piercing": self.piercing and self.ignores_body,
        }
        return [name for name in _WORDS if getattr(self, name) != usual.get(name)]


@cache
def _rule(name: str, origin: Origin, section: str) -> Rule:
    """The ammunition article gives each round a section under its name."""
    # A guessed figure is reported once, by the round's own `guess`, and not by each rule that reads it.
    return Rule(
        name, "ruling" if origin == "assumed" else origin, section=section if origin == "article" else None
    )


def damage_rule(ammo: Ammo) -> Rule:
    """The rule behind a round's damage code: that of the figures which change it."""
    figures = ("power", "level", "soft_level", "bare_level", "harmless")
    changed = next((figure for figure in figures if getattr(ammo, figure)), None)
    return _rule("Damage", ammo.origin_of(changed) if changed else "base", ammo.label)


def armour_rule(ammo: Ammo) -> Rule:
    """The rule that says which rating the round meets."""
    return _rule("Armour", ammo.origin_of("meets"), ammo.label)


@cached(256)
def gun_classes(field: str, text: str) -> tuple[str, ...]:
    names = filter(str.strip, text.replace(",", ";").split(";"))
    return tuple(choose(field, name, GUNS, "a class of weapon", gun_called) for name in names)


# What a plain slug may differ in. Any other effect makes a round special.
_PLAIN = {"power", "range_percent", "heavy_recoil", "knockback", "breaking", "fits"}
_FUSES = {"short": "0.1 s", "long": "0.2 s"}
_MEETS = {
    "ballistic": "Ballistic",
    "half-ballistic": "half Ballistic",
    "impact": "Impact",
    "half-impact": "half Impact",
    "higher": "the higher rating",
    "flechette": "doubled armour",
}
_WORDS = {
    "delivery": "{delivery}",
    "harmless": "no damage",
    "power": "Power {power:+}",
    "level": "level {level:+}",
    "stun": "Stun",
    "meets": "meets {meets}",
    "bare_level": "level {bare_level:+} if unarmoured",
    "soft_level": "level {soft_level:+} if soft",
    "hard_halves": "half Power if hard",
    "spreads": "spreads",
    "tracer": "every third round adds no Power",
    "falloff": "Power -{falloff} a metre",
    "band_falloff": "Power -{band_falloff} a range band",
    "ignites": "sets on fire",
    "mana": "meets Willpower",
    "objects_only": "spares the living",
    "penetration": "hard armour {penetration}",
    "stopped_by": "stopped by {stopped_by}",
    "breaking": "{breaking} to break",
    "piercing": "halves a vehicle's Body",
    "ignores_body": "ignores a vehicle's Body",
    "keeps_level": "full level against vehicles",
    "strips_armour": "strips armour",
    "knockback": "knockback {knockback}",
    "knockback_per_round": "knockback +{knockback_per_round} a round",
    "range_percent": "{range_percent}% range",
    "heavy_recoil": "heavy recoil",
    "recoilless": "no recoil",
    "heat": "{heat} heat",
    "burn": "burns {burn} for {burn_turns} turns",
    "blast": "{blast} blast after {fuse}",
    "mercury_hours": "kills in {mercury_hours} + 2D6 hours",
    "barbed": "risky to treat",
    "toxic": "carries a toxin",
    "misfires": "can misfire",
    "fits": "{fits} only",
    "bursts_guns": "bursts a {bursts_guns}",
    "table_only": "no other rules known",
}
