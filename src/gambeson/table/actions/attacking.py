"""Playing attacks out: one or several attackers, against one or several targets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import chain

from gambeson.errors import InputError, LimitError
from gambeson.inputs.fighters import after_acting
from gambeson.inputs.weapons import USING, Block, own_name
from gambeson.model.answers import Record
from gambeson.model.combat import Earlier
from gambeson.model.fighter import Fighter
from gambeson.model.wording import advice, control, listed
from gambeson.questions.hit import played
from gambeson.table.actions import turns
from gambeson.table.attack import Attack, Obstacle, bands_of, no_barrier, read_once
from gambeson.table.choosing import Chosen, Names, chosen
from gambeson.table.play import GAME_MASTER, Play, Request, differences, target_of, use_set
from gambeson.table.state import Combatant

MOST_ATTACKS, _MOST_REMEMBERED = 400, 50

Make = Callable[[Play, Attack, bool], None]  # makes one attack, as `resolve` does


def attack(
    play: Play,
    attackers: Names,
    targets: Names,
    values: Mapping[str, object],
    make: Make | None = None,
    draws: bool = False,
) -> str:
    """Every attacker attacks every target. Where there are several, their rolls are named for them.

    With `draws`, the weapon that is used stays in hand.
    """
    shooters, struck = (
        [Chosen(who, read_once(play, own)) for who, own in chosen(play, field, names)]
        for field, names in (("attacker", attackers), ("target", targets))
    )
    if len(shooters) * len(struck) > MOST_ATTACKS:
        raise LimitError("target", f"one action makes at most {MOST_ATTACKS} attacks.")
    once, late = read_once(play, values), False
    distance = _within_band(play, shooters, once)
    for shooter, own in shooters:
        late |= not turns.claim_action(play, shooter)
        _attack_each(
            play,
            shooter,
            struck,
            once | distance | dict(own),
            shooter.name if len(shooters) > 1 else "",
            make or resolve,
        )
        if draws and (using := (once | dict(own)).get(USING)):
            shooter.take_in_hand(play.game, using)
    play.request = {
        "attackers": [(who.name, own) for who, own in shooters],
        "fields": once,
        "targets": [(who.name, own) for who, own in struck],
        "draws": draws,
    }
    remarks = [*_spoken(once), *(["out of order"] if late else [])]
    verb = "attacks" if len(shooters) == 1 else "attack"
    if play.private:
        play.told = f" {verb} ".join(", ".join(who.name for who, _ in party) for party in (shooters, struck))
    text = f"{_listed(shooters)} {verb} {_listed(struck)}"
    return text + (f" ({', '.join(remarks)})" if remarks else "")


def _within_band(play: Play, shooters: list[Chosen], once: Block) -> Block:
    """A range that was not measured is given as its band, such as `up to 12`. Any distance in that does alike."""
    if not play.game.combat.bands or not any(isinstance(value, str) for value in once.values()):
        return {}
    field, bands = bands_of(play, [who for who, _ in shooters], once.get(USING) or None) or ("", [])
    for band in bands:
        if band.label == once.get(field):
            play.dice.note(
                GAME_MASTER,
                "{} was not measured: it all plays as {}",
                listed({field: band.label}),
                f"{band.distance:g}",
            )
            return {field: band.distance}
    return {}


def retarget(play: Play, request: Request, targets: Names) -> str:
    """The attack of `request`, on other targets. Each takes the fields and dice of the one whose place it has."""
    new = chosen(play, "target", targets)
    renamed = {old: who.name for (old, _), (who, _) in zip(request["targets"], new, strict=False)}
    play.dice.rename(renamed if len(new) > 1 else {})
    inherited = [fields for _, fields in request["targets"]] + [{}] * len(new)
    struck = {who.name: own or fields for (who, own), fields in zip(new, inherited, strict=False)}
    text = attack(
        play, dict(request["attackers"]), struck, request["fields"], draws=request.get("draws", False)
    )
    if (len(new) > 1) != (len(request["targets"]) > 1) and (lost := play.dice.typed_but_unused()):
        cause = "was typed for another number of targets. Undo, and make the attack again."
        raise InputError(f"roll.{lost[0]}", cause)
    return text


def _spoken(fields: Mapping[str, object]) -> list[str]:
    return [listed({name: value}) for name, value in fields.items() if value != ""]


def _listed(party: list[Chosen]) -> str:
    return ", ".join(who.name + (f" ({', '.join(_spoken(own))})" if own else "") for who, own in party)


def _attack_each(
    play: Play, shooter: Combatant, struck: list[Chosen], once: Block, prefix: str, make: Make
) -> None:
    struck, several = sorted(struck, key=lambda each: each.who is shooter), len(struck) > 1

    def aimed(by: Combatant, at: Chosen, number: int = 0, earlier: Earlier | None = None) -> Attack:
        whole = Attack(play, by, at.who, once | dict(at.fields), several, earlier)
        play.private |= whole.overrides
        if number and (part := play.game.combat.nth_target(whole.question.attack.start, number)):
            return Attack(play, by, at.who, once | dict(at.fields) | dict(part), several)
        if number > 1 and (spent := [limit for limit in whole.limits if limit.lifted is not None]):
            tip = (
                "Share out its fire by giving each target its own fields, or attack again to overrule that"
                + advice(". In gambeson fight, write a target as NAME:FIELD=VALUE")
            )
            raise InputError(
                "target", f"{by.name} has nothing left for {at.who.name}: {spent[0].text}. {tip}."
            )
        return whole

    attacks: Iterable[Attack] = (aimed(shooter, each, number) for number, each in enumerate(struck[1:], 2))
    first = aimed(shooter, struck[0], int(several))
    if shared := several and play.game.combat.shared_rolls(first.question.attack.start):
        # An area is one attack: every target meets the shooter, and any wall, as they were before it.
        attacks = [aimed(replace(shooter), each, 0, first.earlier) for each in struck[1:]]
        if len({each.who.name for each in struck}) < len(struck):
            raise InputError("target", "this attack covers an area, so name each target once.")
    worn: set[str] = set()
    for each in chain([first], attacks):
        if shared:
            each.obstacles = [obstacle for obstacle in each.obstacles if obstacle.who.name not in worn]
            worn |= {obstacle.who.name for obstacle in each.obstacles}
        owner = ".".join(filter(None, [prefix, each.struck.name if several else ""]))
        with play.dice.owned(owner, shared or (), prefix, play.game.combat.said_once):
            make(play, each, bool(shared) and each is not first)


def resolve(play: Play, each: Attack, again: bool) -> None:
    """Roll one attack and keep what it changes. `again` is for the further targets of an area."""
    game, dice, shooter, struck = play.game, play.dice, each.shooter, each.struck
    for who in each.fallen:
        dice.warn(f"{who.name} was already out of the fight.")
    for limit in () if again else each.limits:
        dice.note(limit.rule, "the game master overrules: {}", limit.text)
        dice.warn(f"{shooter.name} goes past a limit: {limit.text}. Undo if that was not meant.")
    result, fired, harmed = played(each.question, dice)
    if again:  # what the attacker suffers is in the first target's result
        for name in [name for name in result if name != own_name(name)]:
            del result[name]
    play.results.append(Record(result, down=game.down(harmed), attacker=shooter.name, target=struck.name))
    spent = game.combat.spend(each.question.attack.start, fired)
    play.keep(shooter, each.mine, after_acting(game, each.mine, spent), each.using, each.unkept)
    before = struck.holding(game)
    play.keep(struck, each.theirs, Fighter(None, harmed), None, each.unkept)
    if struck.name != shooter.name and play.state.is_acting(shooter) and play.state.is_acting(struck):
        _hold_back(play, struck, before)
    shooter.targets = [*shooter.targets, struck.name][-_MOST_REMEMBERED:]
    shooter.wielded = [*shooter.wielded, str(each.using) if each.using else None][-_MOST_REMEMBERED:]
    for escort in each.escorts:
        play.keep(*escort)
    if each.obstacles:
        worn = differences(game.attacker_fields(each.mine.attacker), game.attacker_fields(fired))
        for obstacle in each.obstacles:
            _wear_obstacle(play, obstacle, worn)
    for who, using in ((shooter, each.using), (struck, None)) if each.once else ():
        try:
            (play.bystander if who is struck else play.fighter)(who, using)
        except InputError as fault:
            cause = f"what this attack does would not fit {control(fault.field or '')} in the stat block of {who.name}"
            raise InputError(", ".join(each.once), f"{cause}. {use_set()} for a lasting change.") from None
    shooter.forget_idle_spares()


def _hold_back(play: Play, struck: Combatant, before: Block) -> None:
    """Remember what a hit has changed, so that it does not tell on its victim's attacks in the same phase."""
    changed = differences(before, struck.holding(play.game))
    for name, own in play.game.shared_state:
        if own in changed:
            first, _ = struck.untold.get(name, [before.get(own), None])
            struck.untold = struck.untold | {name: [first, changed[own]]}


def _wear_obstacle(play: Play, obstacle: Obstacle, worn: Mapping[str, object]) -> None:
    third = obstacle.who
    if changes := {theirs: worn[ours] for ours, theirs in obstacle.fields.items() if ours in worn}:
        implied = play.game.target_fields(target_of(play.rule_set, third))
        unwritten = {name: value for name, value in implied.items() if value and name not in third.block}
        third.write(play.game, unwritten | changes)
        try:
            play.fighter(third)
        except InputError:
            raise no_barrier(obstacle.named_by, third) from None
