"""One attack, resolved and explained."""

from collections.abc import Mapping
from typing import Any

from gambeson.dice.roller import Roller
from gambeson.dice.typed import Called, Typed
from gambeson.engine.answers import Hit, Record
from gambeson.engine.attack import resolve
from gambeson.engine.blocks import BlockSource
from gambeson.engine.fields import Fields, checked, field
from gambeson.engine.files import Source
from gambeson.engine.house import GearFiles, House, open_house
from gambeson.engine.scene import Scene, gather, read_scene
from gambeson.engine.volley import REROLL, Volley


class Seeded(Fields):
    seed: int | None = field(None, "Makes the dice repeatable.", 0, 2**53)


def read_seed(seed: object) -> int | None:
    return None if seed is None else checked(Seeded, {"seed": seed}).seed


def hit(
    game: str | House,
    weapon: Any = None,
    *,
    rules: Mapping[str, Any] | None = None,
    rolls: Called | None = None,
    faces: Called | None = None,
    seed: int | str | None = None,
    attacker: BlockSource | None = None,
    target: BlockSource | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    **fields: Any,
) -> Hit:
    """Resolve one attack. Rolls that are not typed in `rolls` or `faces` are rolled from `seed`."""
    house = open_house(game, rules, profile, gear)
    if weapon is not None:
        fields["weapon"] = weapon
    scene = read_scene(house, gather(house, fields, attacker, target))
    return explain(scene, Roller(read_seed(seed), Typed(rolls, faces, house.game.rolls)))


def played(scene: Scene, dice: Roller) -> tuple[Record, Any, Any]:
    """The result of an attack, and the attacker and the target afterwards."""
    game = scene.house.game
    scene.heard_by(dice)
    plan = game.plan(scene.attack.start, scene.target.start, scene.house.rules, dice)
    if isinstance(plan, Volley):
        dice.typed.split_rerolls(REROLL)
    effect, attacker, target = resolve(game, plan, scene.attack.start, scene.target.start, dice)
    result = Record(outcome=effect.outcome, damage=effect.damage)
    result.update(game.report(plan, effect))
    return result, attacker, target


def explain(scene: Scene, dice: Roller) -> Hit:
    game = scene.house.game
    result, attacker, target = played(scene, dice)
    dice.finish()
    return Hit(
        game.id,
        *scene.understood(),
        *dice.said(),
        result=result,
        target=_filled(scene.target.typed() | game.target_fields(target)),
        attacker=_filled(scene.attack.typed() | game.attacker_fields(attacker)),
        down=game.down(target),
        steps=dice.steps,
        rolls=dice.rolls,
        faces=dice.faces,
        seed=dice.seed,
    )


def _filled(fields: dict[str, Any]) -> Record:
    return Record({name: value for name, value in fields.items() if value is not None})
