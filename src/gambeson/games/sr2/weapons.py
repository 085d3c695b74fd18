"""A weapon or a spell as an item of gear, in the notation of the books' tables."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import field_validator

from gambeson.errors import InputError
from gambeson.games.sr2.codes import MOST_DICE, Damage, read_damage, read_drain
from gambeson.games.sr2.fields import Sight
from gambeson.games.sr2.gear import Gear
from gambeson.games.sr2.guns import GUNS, GunName, gun_called
from gambeson.games.sr2.modes import read_modes
from gambeson.model.fields import field
from gambeson.model.wording import value_text
from gambeson.names import choose, meant, quoted, squash

_CLIP = re.compile(r"(\d+)\s*(?:\([a-z/ .]+\)|[a-z]+)?.*|belt.*", re.IGNORECASE | re.ASCII)
_CLASSES = {
    "holdout": "hold-out pistol",
    "light-pistol": "light",
    "heavy-pistol": "heavy",
    "machine-pistol": "mp",
    "smg": "submachine gun",
    "sporting-rifle": "sport; sporting; sport rifle; hunting rifle",
    "sniper-rifle": "sniper",
    "assault-rifle": "assault; carbine",
    "lmg": "light machine gun",
    "mmg": "medium machine gun",
    "hmg": "heavy machine gun",
    "assault-cannon": "cannon",
    "grenade-launcher": "mini-grenade",
    "missile-launcher": "missile; rocket; rocket launcher",
    "thrown-knife": "throwing knife; thrown",
}
_SPELLINGS = {name: name for name in GUNS} | {
    spelling: name for name, spellings in _CLASSES.items() for spelling in spellings.split("; ")
}
_HAND_TO_HAND = ("melee", "edged", "blade", "club", "pole arm", "staff", "whip", "unarmed")
_SPELLS = {"mana": "mana-spell", "physical": "combat-spell", "manipulation": "manipulation"}
_OWN_ROUNDS = {"assault-cannon": "cannon", "taser": "taser-dart", "missile-launcher": "blast"}
_SIGHTS = {"smart": "smartlink", "laser": "laser"}


class Weapon(Gear):
    damage: str = field(..., "Its damage code, such as 9M, (STR+3)M or a spell's (F)S.", example="9M")
    gun: GunName | None = field(None, "Its class, which sets its ranges.")
    ammo: str | None = field(None, "What it fires unless told, or its kind of blow or spell.")
    modes: str | None = field(None, "Its fire modes.", example="SA/BF")
    automatic: bool | None = field(None, "Whether it can fire bursts, if its modes are not given.")
    clip: int | None = field(None, "How many rounds it holds.", 1, 1000)
    sight: Sight = field("none", "Its built-in sight.")
    recoil_comp: int = field(0, "Its built-in recoil compensation.", 0, 30)
    heavy_recoil: bool = field(False, "It has heavy recoil, though its class has not.")
    rate: int | None = field(None, "The rounds that it always fires, as a minigun does.", 2, 30)
    slow_burst: bool = field(False, "A burst from it is a Complex Action.")
    reach: int = field(0, "Its reach in melee.", 0, 5)
    strength_minimum: int | None = field(
        None, "The Strength that a bow or crossbow is made for.", 1, MOST_DICE
    )
    drain: str | None = field(None, "A spell's Drain code.", example="(F/2)S")
    area: bool = field(False, "A spell that strikes all within its radius.")
    calibre: str = field("", "Its calibre.")
    grams: int | None = field(None, "What ten of its regular rounds weigh.", 1, 100_000)

    headings: ClassVar = {
        **dict.fromkeys(("Type", "Class"), "class"),
        **dict.fromkeys(("Ammo", "Ammunition"), "ammo_or_clip"),
        **dict.fromkeys(("Dmg", "Damage Code"), "damage"),
        **dict.fromkeys(("Mode", "Fire Mode"), "modes"),
        **dict.fromkeys(("RC", "Recoil Compensation"), "recoil_comp"),
        **dict.fromkeys(("Accessories", "Built In"), "accessories"),
        **dict.fromkeys(("STR Min", "Str Minimum"), "strength_minimum"),
    }

    @field_validator("clip", mode="before")
    @classmethod
    def _without_feed(cls, value: object) -> object:
        """Books add how it is fed, as in `30(c)`. A belt has no set length."""
        found = _CLIP.fullmatch(value.strip()) if isinstance(value, str) and "." not in value else None
        return found[1] if found else value

    @classmethod
    def from_section(cls, title: str) -> Mapping[str, str]:
        kind = squash(title).removesuffix("s").removesuffix("weapon")
        return {"section": kind} if meant(kind, (*_SPELLINGS, *_HAND_TO_HAND)) else {}

    @classmethod
    def from_book(cls, row: dict[str, str]) -> Mapping[str, object]:
        if load := row.pop("ammo_or_clip", None):
            row["clip" if _CLIP.fullmatch(load) else "ammo"] = load
        if "drain" in row and re.fullmatch(r"[LMSD]( stun)?", row.get("damage", ""), re.IGNORECASE):
            row["damage"] = f"(F){row['damage']}"
        extras = row.get("accessories", "").lower()
        if sight := next((sight for word, sight in _SIGHTS.items() if word in extras), None):
            row.setdefault("sight", sight)
        # Only a melee table has a Reach. Any above 0, like a Strength, already marks the weapon as one.
        close = row.get("reach") == "0" and "str" not in row.get("damage", "").lower()
        implied = row.pop("section", "melee" if close and row.keys().isdisjoint(("modes", "clip")) else "")
        if kind := row.pop("class", "" if row.keys() & {"gun", "extends", "drain"} else implied).strip():
            if meant(kind, _HAND_TO_HAND) or meant(kind.removesuffix("s"), _HAND_TO_HAND):
                stuns = "stun" in row.get("damage", "").lower() or squash(kind).startswith(("club", "staff"))
                row.setdefault("ammo", "blunt-melee" if stuns else "sharp-melee")
            elif "drain" in row:
                kind = {"M": "mana", "P": "physical"}.get(kind.upper(), kind)
                row.setdefault("ammo", _SPELLS[choose("type", kind, _SPELLS, "a type of spell")])
            else:
                known = meant(kind.removesuffix("s"), _SPELLINGS)
                row["gun"] = _SPELLINGS[known or choose("type", kind, _SPELLINGS, "a class of weapon")]
                if row["gun"] in _OWN_ROUNDS:
                    row.setdefault("ammo", _OWN_ROUNDS[row["gun"]])
                elif GUNS[row["gun"]].scatter and "defensive" in row.get("name", "").lower():
                    row.setdefault("ammo", "defensive-blast")
        if re.fullmatch(r"0+", row.get("strength_minimum", "")):
            del row["strength_minimum"]
        return row

    @property
    def code(self) -> Damage:
        damage = read_damage("damage", self.damage)
        if damage is None:
            forms = "9M, 9S(f), (STR+3)M, 12M stun or (F)S"
            raise InputError("damage", f"{quoted(self.damage)} is not a damage code. Write it like {forms}.")
        return damage

    @property
    def bursts(self) -> bool | None:
        """Whether it is an automatic weapon, if that is known."""
        return self.automatic if self.modes is None else read_modes("modes", self.modes)[-1] in ("BF", "FA")

    def check(self) -> None:
        if self.code.adds_to != "force" and (self.drain or self.area):
            raise InputError("damage", "of a spell is written with its Force, like (F)S.")
        if self.drain:
            read_drain("drain", self.drain)
        if self.modes is not None:
            read_modes("modes", self.modes)

    def needs(self) -> Iterable[tuple[str, str]]:
        return [("ammo", part.strip()) for part in (self.ammo or "").split("+") if part]

    @property
    def compared(self) -> bool:
        return self.code.adds_to is None and not (self.ammo or "").endswith(("melee", "monofilament"))

    @property
    def summary(self) -> str:
        words: list[object] = [
            self.damage,
            gun_called(self.gun),
            self.ammo and f"{'fires ' if self.gun else ''}{value_text(self.ammo)}",
            self.modes or (self.automatic and "automatic"),
            self.rate and f"{self.rate} rounds at a time",
            self.clip and f"holds {self.clip}",
            self.sight != "none" and self.sight.replace("laser", "laser sight"),
            self.recoil_comp and f"recoil compensation {self.recoil_comp}",
            self.reach and f"reach {self.reach}",
            self.area and "area",
            self.drain and f"Drain {self.drain}",
            self.calibre,
            self.grams and f"{self.grams} g for 10",
        ]
        return ", ".join(str(word) for word in words if word)
