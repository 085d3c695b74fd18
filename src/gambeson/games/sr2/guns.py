"""Classes of weapon: their ranges, their recoil, and how hard they are to build."""

from typing import Literal, NamedTuple

GunName = Literal[
    "holdout",
    "light-pistol",
    "machine-pistol",
    "heavy-pistol",
    "smg",
    "taser",
    "shotgun",
    "sporting-rifle",
    "sniper-rifle",
    "assault-rifle",
    "lmg",
    "mmg",
    "hmg",
    "assault-cannon",
    "grenade-launcher",
    "missile-launcher",
    "grenade",
    "aerodynamic-grenade",
    "bow",
    "light-crossbow",
    "medium-crossbow",
    "heavy-crossbow",
    "thrown-knife",
    "shuriken",
]

BANDS = ("short", "medium", "long", "extreme")
BAND_TNS = (4, 5, 6, 9)
LONG, EXTREME = 2, 3


def gun_called(gun: str | None) -> str:
    """A class in the middle of a sentence."""
    if gun in ("smg", "lmg", "mmg", "hmg"):
        return gun.upper()
    return "hold-out pistol" if gun == "holdout" else (gun or "").replace("-", " ")


class Scatter(NamedTuple):
    dice: int  # D6 metres
    per_success: int  # metres less


class Gun(NamedTuple):
    ranges: tuple[int, int, int, int]  # the far edge of each band, in metres
    frame: Literal["pistol", "rifle", ""] = ""  # the custom weapon rules know only these two
    heavy_recoil: bool = False
    nearest: int = 0
    bullets: bool = True
    guess: str = ""
    modes: str = "SS/SA/BF/FA"  # all that any weapon of the class can fire in
    by_strength: bool = False  # its ranges are multiplied by Strength
    scatter: Scatter | None = None
    fires: str | None = None  # the kind of attack, if it is not a regular round


def _muscle_powered(ranges: tuple[int, int, int, int], fires: str, scatter: Scatter | None = None) -> Gun:
    return Gun(ranges, bullets=False, modes="SS", by_strength=True, scatter=scatter, fires=fires)


GUNS: dict[str, Gun] = {
    "holdout": Gun((5, 15, 30, 50), "pistol", modes="SS/SA"),
    "light-pistol": Gun((5, 15, 30, 50), "pistol", modes="SS/SA/BF"),
    "machine-pistol": Gun(
        (5, 15, 30, 50), "pistol", guess="a machine pistol has a light pistol's ranges", modes="SA/BF"
    ),
    "heavy-pistol": Gun((5, 20, 40, 60), "pistol", modes="SS/SA/BF"),
    "smg": Gun((10, 40, 80, 150), "pistol"),
    "taser": Gun((5, 10, 12, 15), bullets=False, modes="SS/SA"),
    "shotgun": Gun((10, 20, 50, 100), "rifle", heavy_recoil=True, modes="SS/SA/BF"),
    "sporting-rifle": Gun((30, 60, 150, 300), "rifle", modes="SS/SA/BF"),
    "sniper-rifle": Gun((40, 80, 200, 400), "rifle", modes="SS/SA"),
    "assault-rifle": Gun((15, 40, 100, 250), "rifle"),
    "lmg": Gun((20, 40, 80, 150)),
    "mmg": Gun((40, 150, 300, 500), heavy_recoil=True),
    "hmg": Gun((40, 150, 400, 800), heavy_recoil=True),
    "assault-cannon": Gun((50, 150, 450, 1300), modes="SS"),
    "grenade-launcher": Gun(
        (50, 100, 150, 300), nearest=5, bullets=False, modes="SS/SA", scatter=Scatter(3, 4), fires="blast"
    ),
    "missile-launcher": Gun((70, 150, 450, 1500), nearest=20, bullets=False, modes="SS"),
    "grenade": _muscle_powered((3, 5, 10, 20), "blast", Scatter(1, 2)),
    "aerodynamic-grenade": _muscle_powered((3, 5, 20, 30), "blast", Scatter(2, 4)),
    "bow": _muscle_powered((1, 10, 30, 60), "projectile"),
    "light-crossbow": _muscle_powered((2, 8, 20, 40), "projectile"),
    "medium-crossbow": _muscle_powered((3, 12, 30, 50), "projectile"),
    "heavy-crossbow": _muscle_powered((5, 15, 40, 60), "projectile"),
    "thrown-knife": _muscle_powered((1, 2, 3, 5), "projectile"),
    "shuriken": _muscle_powered((1, 2, 5, 7), "projectile"),
}
