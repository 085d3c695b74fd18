"""What a ranking says beside each place: the gear's price, and why it stands there."""

from collections import Counter

from gambeson.dice.roller import Roller
from gambeson.questions.axes import Axis
from gambeson.questions.findings import Ranked
from gambeson.questions.sweep import Sweep

MOST_EXPLAINED = 500


def explained(sweep: Sweep, axis: Axis, ranking: list[Ranked]) -> list[Ranked]:
    reasons = _reasons(sweep, ranking) if len(ranking) <= MOST_EXPLAINED else {}
    for number, each in enumerate(ranking):
        each.reason = each.reason or reasons.get(number, "")
        if item := axis.item(sweep.rule_set, each.at[axis.name]):
            each.cost, each.availability = item.cost, item.availability
    return ranking


def _reasons(sweep: Sweep, ranking: list[Ranked]) -> dict[int, str]:
    """The game's gist of each plan, or else the last of its steps that the others do not all share."""
    places = {repr(value): place for place, value in enumerate(sweep.axes[0].values)}
    gists: dict[int, str] = {}
    told: dict[int, list[str]] = {}
    for number, each in enumerate(ranking):
        if each.value is not None:
            rule_set, attack, target = sweep.question((places[repr(each.at[sweep.axes[0].name])],))
            dice = Roller(0)
            plan = rule_set.game.plan(attack.start, target.start, rule_set.rules, dice)
            told[number] = [step.text for step in dice.steps]
            if rule_set.game.gist:
                gists[number] = rule_set.game.gist(plan)
    times = Counter(text for texts in told.values() for text in set(texts))
    return {
        number: "; ".join([text for text in texts if times[text] < len(told)][-2:])
        for number, texts in told.items()
    } | gists
