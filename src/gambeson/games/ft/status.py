"""A ship in a few words and tracks, for the tracker."""

from gambeson.games.ft.notation import Counts, count_of, written
from gambeson.games.ft.ship import Ship, destroyed, screen_levels, thrust, working_count
from gambeson.games.ft.systems import DRIVE, FIRE_CONTROL, PARTY, PDS
from gambeson.model.game import Track
from gambeson.model.wording import advice, value_text, words
from gambeson.names import counted


def tracks(ship: Ship) -> list[Track]:
    build, boxes = ship.build, ship.boxes
    drawn = [Track("hull", boxes.hull, boxes.hull_damage)] if boxes.hull else []
    for layer, (had, left) in enumerate(zip(build.armour, boxes.armour, strict=True), 1):
        drawn.append(Track(f"armour {layer}" if build.armour[1:] else "armour", had, had - left))
    return drawn


def condition(ship: Ship) -> list[str]:
    if destroyed(ship):
        return ["destroyed"]
    build = ship.build
    said = [f"{ship.boxes.hull_damage} hull damage"] if ship.boxes.hull_damage and not build.rows else []
    for name, left, had in (
        (words("integral"), ship.integral, build.integral),
        ("screens", screen_levels(ship._replace(shrouded=False)), build.screens),
    ):
        if had:
            said.append(f"{name} {left}" if left == had else f"{name} {left} of {had}")
    if (threshold := sum(build.rows[: ship.checked + 1])) < sum(build.rows):
        left = threshold - ship.boxes.hull_damage
        said.append(advice(f"check at {threshold}", f"{left} hull to a check"))
    for name, left, had in (
        (words("pds"), ship.pds, build.numbers.get(PDS, 0)),
        ("fire controls", working_count(ship, FIRE_CONTROL), build.numbers.get(FIRE_CONTROL, 0)),
        ("thrust", thrust(ship), build.thrust or 0),
    ):
        if left < had:
            said.append(f"{name} {left} of {had}")
    said += [
        f"lost {value_text(written([each]))}" for each in ship.lost if each[0] not in (FIRE_CONTROL, DRIVE)
    ]
    said += [
        f"{value_text(label)}: {counted(number, 'fighter')} lost" for label, number in ship.fighters_lost
    ]
    said += [f"aboard {value_text(written(ship.aboard))}"] if ship.aboard else []
    said += [_used(ship.used)] if ship.used else []
    return [*said, "shroud up"] if ship.shrouded else said


def _used(used: Counts) -> str:
    parties = counted(count_of(used, PARTY), "repair party", "repair parties")
    named = [parties if each[0] == PARTY else value_text(written([each])) for each in used]
    return f"used {advice(written(used), ', '.join(named))}"
