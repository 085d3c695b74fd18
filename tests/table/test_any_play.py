"""Whatever the game master does, in any game."""

import random
from contextlib import suppress

import pytest

from gambeson import InputError
from tests.support import EXAMPLES

ROSTERS = sorted((EXAMPLES / "fights").glob("*.toml"))


def any_action(fight, pick):
    status = fight.status()
    who, other, third = (pick.choice(status.combatants) for _ in range(3))
    once = {"range": pick.choice((4, 11, 30))} if fight.game == "ft" else {}
    once |= {
        "using": pick.choice([each.name for each in who.weapons] or [None]),
        "hidden": pick.random() < 0.2,
    }
    return pick.choice(
        [
            lambda: fight.attack(who.name, other.name, **once),
            lambda: fight.attack(who.name, other.name, **once),
            lambda: fight.attack(who.name, [other.name, third.name], **once),
            lambda: fight.attack([who.name, third.name], other.name, **once | {"using": None}),
            lambda: fight.attack(
                who.name, other.name, weapon=third.fields.get("weapon"), **once | {"using": None}
            ),
            lambda: fight.care(pick.choice([*fight.rule_set.base.care]), who.name),
            lambda: fight.harm(who.name, "3"),
            fight.done,
            fight.done,
            fight.next,
            lambda: fight.wait(pick.choice(("1s", "3 turns", "2m"))),
            lambda: fight.initiative(pick.choice((None, who.name))),
            lambda: fight.add("extra", dict(who.fields), side=pick.choice((other.side, "third")), count=2),
            lambda: fight.remove(who.name) if len(status.combatants) > 3 else fight.next(),
            lambda: fight.set(who.name, name=f"n{pick.randrange(99)}", side=other.side),
            lambda: fight.condition(who.name, "dizzy", lasts="1 turn"),
        ]
    )


@pytest.mark.parametrize("roster", ROSTERS, ids=lambda path: path.stem)
def test_every_action_is_refused_whole_or_can_be_undone_and_leaves_a_sound_fight(
    roster, start, seed=1, actions=30
):
    fight, pick = start(roster, seed=seed), random.Random(seed)

    def shown():
        status = fight.status()
        return status.turn, status.combatants, status.order

    for _ in range(actions):
        before = shown()
        try:
            any_action(fight, pick)()
        except InputError:
            assert shown() == before
            continue
        after = shown()
        fight.undo()
        assert shown() == before
        fight.redo()
        assert shown() == after
        with suppress(InputError):
            fight.retarget(pick.choice(after[1]).name)
        status = fight.status()
        assert status.warnings == [] and len(fight.players_view().combatants) == len(status.combatants)
        assert {place.name for place in status.order} <= {who.name for who in status.combatants}
    later = start(fight.export()).status()
    assert [who.tracks for who in later.combatants] == [who.tracks for who in fight.status().combatants]
