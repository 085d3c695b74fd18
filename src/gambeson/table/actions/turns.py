"""The order of play in a tracked fight: rolling it, and moving along it."""

from collections.abc import Collection, Sequence

from gambeson.errors import InputError
from gambeson.inputs.fighters import action_begins, action_ends, enters, refreshed
from gambeson.model.order import Initiative, Order, phases
from gambeson.model.wording import advice
from gambeson.names import meant
from gambeson.table.choosing import Names, everyone
from gambeson.table.play import Play
from gambeson.table.state import Combatant, Slot


def open_turn(play: Play) -> None:
    """Roll what the game rolls for a new turn, and begin its first action."""
    state, order = play.state, play.game.order
    for who in state.combatants:
        who.forget_attacks()
        who.untold = {}
    if order is None:
        return
    ranked = [who.name for who in state.combatants if who.initiative]
    due = [who for who in state.combatants if order.each_turn or not who.initiative]
    _roll(play, order, due)
    _enter(play, [who for who in due if who.name not in ranked])
    state.order, state.acting = _arranged(play, order, due), 0
    _begin(play)


def admit(play: Play, newcomers: Sequence[Combatant]) -> None:
    """Fit combatants into the turn that is under way."""
    state, order = play.state, play.game.order
    if order is None:
        return
    mates = {who.side: who.initiative for who in state.combatants if order.by_side and who.initiative}
    for who in newcomers:
        who.initiative = mates.get(who.side)
    due = [who for who in newcomers if not who.initiative]
    _roll(play, order, due)
    _enter(play, newcomers)
    _rearrange(play, order, due)


def roll_again(play: Play, names: Names | None) -> str:
    """For those named, or else for those whose roll is typed, or else for everyone."""
    state, order = play.state, play.game.order
    if order is None:
        raise InputError(None, f"{play.game.title} has no order of play.")
    is_side = isinstance(names, str) and not state.named(names) and meant(names, state.sides)
    named = state.on_side(names) if is_side else everyone(play, "who", names) if names else []
    owners = {_owner(order, who) for who in named}
    due = [who for who in state.combatants if _owner(order, who) in owners] or [
        who for who in state.combatants if play.dice.is_typed(f"{_owner(order, who)}.initiative")
    ]
    due = due if state.order and due else state.combatants
    newcomers = [who for who in due if not who.initiative]
    _roll(play, order, due)
    _enter(play, newcomers)
    _rearrange(play, order, due)
    if not state.order:
        raise no_order(play)
    play.told = "Initiative is rolled"
    return f"Initiative is rolled: {acts(play)}"


def leave(play: Play, who: Combatant) -> None:
    """Take a combatant out of the order."""
    state = play.state
    was_acting = any(slot.name == who.name for slot in state.now[:1])
    state.acting -= sum(slot.name == who.name for slot in state.order[: state.acting])
    state.order = [slot for slot in state.order if slot.name != who.name]
    who.initiative = None
    if not any(each.initiative for each in state.combatants):
        state.order, state.acting = [], 0
    if was_acting:
        _begin(play)


def clear_turn_state(play: Play) -> None:
    """Clear what holds only for the present turn, such as recoil, pools and guns that have fired."""
    order, fought = play.game.order, any(who.targets for who in play.state.combatants)
    for who in play.state.combatants:
        if who.initiative:
            play.change(who, lambda fighter: action_begins(play.game, fighter, play.dice))
        if fought or (order and order.recover_at_action):
            play.change(who, lambda fighter: refreshed(play.game, fighter))
            play.refresh_stowed(who)


def no_order(play: Play) -> InputError:
    return InputError(
        None,
        "nobody here has rolled initiative, so there is no order. "
        + advice("Use next to end the turn.", "End the turn instead."),
    )


def acts(play: Play) -> str:
    """`kat acts`, or `kat and brick act`."""
    names = [slot.name for slot in play.state.now]
    return f"{' and '.join(names)} {'acts' if len(names) == 1 else 'act'}" if names else "nobody acts"


def end_action(play: Play) -> None:
    """End the present action, and begin the next. Those who are out of the fight are passed over."""
    if play.state.now:
        _end(play)
        _begin(play)


def claim_action(play: Play, who: Combatant) -> bool:
    """Whether it is this combatant's action. A side that alternates may send any who has not yet acted."""
    state, order = play.state, play.game.order
    if not state.order or order is None or state.is_acting(who):
        return True
    if not (order.by_side and state.now):
        return False
    due = state.find("who", state.now[0].name)
    if due.side != who.side or due.targets:
        return False
    waiting = any(slot.name == who.name for slot in state.order[state.acting :])
    return waiting if play.hidden else _swap_in(play, who)  # the players see the order


def _owner(order: Order, who: Combatant) -> str:
    return (who.side or "") if order.by_side else who.name


def _roll(play: Play, order: Order, due: Sequence[Combatant]) -> None:
    rolled: dict[str, Initiative | None] = {"": None}
    for who in due:
        fighter, owner = play.bystander(who), _owner(order, who)
        if order.each_turn and play.game.down(fighter.target):
            who.initiative = None
            continue
        if owner not in rolled:
            with play.dice.owned(owner):
                rolled[owner] = order.roll(fighter, play.rule_set.rules, play.dice)
        who.initiative = rolled[owner]


def _enter(play: Play, newcomers: Sequence[Combatant]) -> None:
    for who in newcomers:
        if who.initiative:
            with play.dice.owned(who.name):
                play.change(who, lambda fighter: enters(play.game, fighter, play.dice))


def _arranged(play: Play, order: Order, rolled_now: Collection[Combatant]) -> list[Slot]:
    """The turn's slots. A tie that was already settled stays as it fell."""
    state = play.state
    if not any(who.initiative for who in state.combatants):
        return []
    playing = [who for who in state.combatants if who.initiative or (who.side and not play.down(who))]
    settled = {slot.name: -place for place, slot in reversed(list(enumerate(state.order)))}
    for who in rolled_now:
        settled.pop(who.name, None)

    def ranked(who: Combatant) -> Initiative | None:
        if who.initiative and who.name in settled and (order.roll_off or order.by_side):
            return who.initiative._replace(tie=(*who.initiative.tie, settled[who.name]))
        return who.initiative

    sides = [who.side if who.initiative else who.name for who in playing]
    turn = phases(order, [ranked(who) for who in playing], sides, play.dice)
    return [
        Slot(playing[actor].name, phase.initiative, number)
        for number, phase in enumerate(turn)
        for actor in phase.actors
    ]


def _rearrange(play: Play, order: Order, rolled_now: Collection[Combatant]) -> None:
    """Before anyone has acted, the turn starts afresh. Later, what is over stays over."""
    state, before = play.state, play.state.now[:1]
    slots = _arranged(play, order, rolled_now)
    if not state.acting and not (before and state.find("who", before[0].name).targets):
        if before and slots and before[0].name != slots[0].name and state.turn == 1:
            _enter(play, [state.find("who", before[0].name)])  # its first action is yet to come after all
        state.order = slots
    elif order.by_side:
        begun = state.order[: state.acting + 1]
        waiting = [slot for slot in slots if slot.name not in [each.name for each in begun]]
        state.order = [slot._replace(phase=number) for number, slot in enumerate(begun + waiting)]
    else:
        keys = [slot[:2] for slot in slots]
        left = [keys.index(slot[:2]) for slot in state.order[state.acting :] if slot[:2] in keys]
        state.order, state.acting = slots, left[0] if left else len(slots)
    if [slot.name for slot in state.now[:1]] != [slot.name for slot in before]:
        _begin(play)


def _swap_in(play: Play, who: Combatant) -> bool:
    """Give the present slot to one whose own comes later."""
    slots, now = play.state.order, play.state.acting
    for later in range(now + 1, len(slots)):
        if slots[later].name == who.name:
            slots[later] = slots[later]._replace(name=slots[now].name)
            slots[now] = slots[now]._replace(name=who.name)
            return True
    return False


def _begin(play: Play) -> None:
    state, order = play.state, play.game.order
    while order and state.now:
        who = state.find("who", state.now[0].name)
        # One who fell to a shot in this same phase still fires.
        together = state.acting and state.order[state.acting - 1].phase == state.now[0].phase
        out = play.down(who) and not (together and who.name not in state.fallen)
        if not together:
            for each in state.combatants:
                each.untold = {}
            state.fallen = [slot.name for slot in state.now if play.down(state.find("who", slot.name))]
        if out and order.by_side:
            mates = [each for each in state.combatants if each.side == who.side and not play.down(each)]
            if any(_swap_in(play, mate) for mate in mates):
                continue
        if who.initiative:
            if not order.by_side:
                who.forget_attacks()
            with play.dice.owned(who.name):
                play.change(who, lambda fighter: action_begins(play.game, fighter, play.dice))
            if order.recover_at_action:
                play.refresh_stowed(who)
        if not out:
            return
        _end(play)


def _end(play: Play) -> None:
    who = play.state.find("who", play.state.now[0].name)
    if who.initiative:
        with play.dice.owned(who.name):
            play.change(who, lambda fighter: action_ends(play.game, fighter, play.dice))
    play.state.acting += 1
