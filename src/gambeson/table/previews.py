"""The odds of each attack in an action that has several attackers or targets."""

from collections.abc import Mapping
from typing import NamedTuple

from gambeson.model.answers import Odds
from gambeson.model.fighter import Fighter
from gambeson.questions.odds import Series, odds_of
from gambeson.table.actions.attacking import attack, resolve
from gambeson.table.attack import Attack
from gambeson.table.choosing import Names
from gambeson.table.play import Play, target_of


class Preview(NamedTuple):
    attacker: str
    target: str
    odds: Odds


def previews(play: Play, attackers: Names, targets: Names, values: Mapping[str, object]) -> list[Preview]:
    """Each attack meets its target as that stands now, with the rounds, recoil and pool that earlier ones leave."""
    found, refill = [], play.game.refill

    def weigh(play: Play, each: Attack, again: bool) -> None:
        odds = odds_of(each.question, Series(), None)
        odds.warnings += each.cautions
        found.append(Preview(each.shooter.name, each.struck.name, odds))
        others = [each.struck, *(obstacle.who for obstacle in each.obstacles)]
        before = [(who, who.block, who.untold) for who in others]
        resolve(play, each, again)
        # What the attack uses up stays used, but no harm does: that came from this rehearsal's dice.
        for who, block, untold in before:
            who.block, who.untold = block, untold
        hurt = target_of(play.rule_set, each.shooter)
        play.keep(each.shooter, Fighter(None, refill(hurt)), Fighter(None, refill(each.mine.target)))

    attack(play, attackers, targets, values, weigh)
    return found
