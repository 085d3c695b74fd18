"""One attack, resolved and explained."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from gambeson.dice.roller import Roller
from gambeson.dice.typed import Called, Typed
from gambeson.inputs.blocks import BlockSource
from gambeson.inputs.files import Source
from gambeson.inputs.question import Question, gather, read_question
from gambeson.inputs.rule_set import RuleSet
from gambeson.model.aliases import AnyAttacker, AnyTarget
from gambeson.model.answers import Hit, Record, Result
from gambeson.model.fields import Fields, checked, field
from gambeson.plugins.keywords import fields_first
from gambeson.questions.opening import GearFiles, open_rule_set
from gambeson.solve.kinds import kind_of, resolve


class Seeded(Fields):
    seed: int | None = field(None, "Makes the dice repeatable.", 0, 2**53)


def read_seed(seed: object) -> int | None:
    return None if seed is None else checked(Seeded, {"seed": seed}).seed


@fields_first
def hit(
    game: str | RuleSet,
    weapon: object = None,
    *,
    rules: Mapping[str, object] | None = None,
    rolls: Called | None = None,
    faces: Called | None = None,
    seed: int | str | None = None,
    attacker: BlockSource | None = None,
    target: BlockSource | None = None,
    profile: Source | None = None,
    gear: GearFiles = None,
    **fields: object,
) -> Hit:
    """Resolve one attack. Rolls that are not typed in `rolls` or `faces` are rolled from `seed`."""
    rule_set = open_rule_set(game, rules, profile, gear)
    if weapon is not None:
        fields["weapon"] = weapon
    question = read_question(rule_set, gather(rule_set, fields, attacker, target))
    return explain(question, Roller(read_seed(seed), Typed(rolls, faces, rule_set.game.rolls)))


def played(question: Question, dice: Roller) -> tuple[Result, AnyAttacker, AnyTarget]:
    """The result of an attack, and the attacker and the target afterwards."""
    game = question.rule_set.game
    question.copy_remarks_to(dice)
    plan = game.plan(question.attack.start, question.target.start, question.rule_set.rules, dice)
    kind_of(plan).prepare(dice.typed)
    effect, attacker, target = resolve(game, plan, question.attack.start, question.target.start, dice)
    result = game.result(outcome=effect.outcome, damage=effect.damage)
    result.update(game.report(plan, effect))
    return result, attacker, target


def explain(question: Question, dice: Roller) -> Hit:
    """Play a question that has been read, and write down every step."""
    game = question.rule_set.game
    result, attacker, target = played(question, dice)
    dice.finish(partial(played, question))
    return Hit(
        game.id,
        *question.understood(),
        *dice.said(),
        result=result,
        target=_filled(question.target.typed() | game.target_fields(target)),
        attacker=_filled(question.attack.typed() | game.attacker_fields(attacker)),
        down=game.down(target),
        steps=dice.steps,
        rolls=dice.rolls,
        faces=dice.faces,
        seed=dice.seed,
    )


def _filled(fields: dict[str, Any]) -> Record:
    return Record({name: value for name, value in fields.items() if value is not None})
