"""How combatants join a fight, and leave it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from gambeson.dice.notes import Rule
from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, read_block, tidy_block
from gambeson.inputs.characters import named_block
from gambeson.inputs.conditions import read_conditions
from gambeson.inputs.fighters import blamed_on, check_block, read_roles
from gambeson.inputs.files import Source, read_table, take
from gambeson.inputs.question import read_attack, size_dice
from gambeson.inputs.rule_set import same_game
from gambeson.inputs.weapons import CONDITIONS, USING, WEAPONS, Block, armed, own_name, written
from gambeson.model.fields import Fields, field, validate
from gambeson.model.gear import Entries
from gambeson.model.wording import advice, words
from gambeson.names import choose, meant, option_name, short_name
from gambeson.table.actions import turns
from gambeson.table.actions.caring import read_condition
from gambeson.table.actions.edits import edited
from gambeson.table.choosing import Names, everyone
from gambeson.table.play import Play
from gambeson.table.roster import (
    Exported,
    Joining,
    Roster,
    is_roster,
    read_roster,
    with_roster_gear,
)
from gambeson.table.state import Combatant, names_of
from gambeson.table.storage.setup import with_current_gear

JOINING = Rule("Joining")

Like = Source | Mapping[str, object] | None  # a stat block: a file, a name from the library, or its fields


class Hiding(Fields):
    hidden: bool = field(False, "Keep it off the players' screens until it is revealed.")


def checked_block(play: Play, name: str, block: Block, admitting: bool = True) -> Block:
    """Text from a command line is kept as the number or flag that it stands for."""
    rule_set, game = play.rule_set, play.game
    with blamed_on(name):
        block = tidy_block(rule_set, block)
        if dice := size_dice(game, block):
            block[game.size] = max(play.dice.ask(game.size, dice), int(game.fields[game.size].low or 1))
            play.dice.note(JOINING, "{} {} gives {}", words(game.size), dice, block[game.size])
    check_block(rule_set, name, block, admitting)
    for weapon in block.get(WEAPONS, ()):
        typed = read_attack(rule_set, as_attacker(game, block, weapon)).typed()
        block = written(game, block, {key: typed[key] for key in block[WEAPONS][weapon]}, weapon)
    in_hand = armed(block)
    for side in read_roles(rule_set, name, block).sides:
        for key, value in side.typed().items():
            block |= {
                own: value for own in (key, own_name(key)) if own in block and block[own] == in_hand[own]
            }
    return block


def join_block(
    play: Play, name: object, given: Mapping[str, object], folder: Path = Path()
) -> list[Combatant]:
    """Bring in the combatants that one stat block stands for. `like` names a block to start from."""
    if name is None:
        raise InputError("name", "is needed for each combatant.")
    rule_set, name, values = play.rule_set, short_name("name", name), dict(given)
    with blamed_on(name):
        side, number, like, noted, hidden = (
            take(values, option_name(play.game.fields, key))
            for key in ("side", "count", "like", CONDITIONS, "hidden")
        )
        if like is None and not values:  # a bare name stands for its entry in the library
            like = named_block(rule_set, name)
        if like is None:
            block = _own_block(play, name, values, folder)
        else:
            beside = isinstance(like, str) and rule_set.files and folder != Path() and _is_file(folder / like)
            _, block, its_side = read_block(rule_set, folder / like if beside else like, "target")
            block, side = edited(play, name, block, values, folder), its_side if side is None else side
        joining = validate(Joining, {"side": side, "count": number})
        hidden = play.hidden or validate(Hiding, {"hidden": hidden}).hidden
        carried = None if CONDITIONS in play.game.fields else block.pop(CONDITIONS, None)
        conditions = [
            read_condition(play, each.text, each.lasts, each.hidden)
            for each in read_conditions(carried if noted is None else noted)
        ]
    stem = f"{name} " if " " in name or name[-1].isdigit() else name  # guard1, but Security Guard 1
    numbered = (f"{stem}{number}" for number in count(1) if not play.state.named(f"{stem}{number}"))
    joined, checked = [], None
    for each in [name] if joining.count == 1 else list(islice(numbered, joining.count)):
        if checked is None or size_dice(play.game, block):
            with play.dice.owned(each):
                checked = checked_block(play, name, block)
        joined.append(
            Combatant(each, joining.side, dict(checked), conditions=list(conditions), hidden=hidden)
        )
        play.state.join(joined[-1])
    return joined


def _own_block(play: Play, name: str, values: Block, folder: Path) -> Block:
    """A block with fields is whole: nothing comes from a library entry that happens to share its name."""
    dotted = {key: values.pop(key) for key in list(values) if "." in str(key)}
    using = {USING: values.pop(USING)} if dotted and USING in values else {}
    block = tidy_block(play.rule_set, values, folder)
    return edited(play, name, block, dotted | using, folder) if dotted else block


def _is_file(path: Path) -> bool:
    try:
        return Path(str(path).partition("#")[0]).is_file()
    except (OSError, ValueError):
        return False


def join_rosters(play: Play, rosters: Iterable[Roster]) -> list[Combatant]:
    """Bring in everyone in these rosters."""
    return [
        who
        for roster in rosters
        for name, block in roster.named(play.game)
        for who in join_block(play, name, block, roster.folder)
    ]


def add(play: Play, name: Source | Mapping[str, object], like: Like, values: Mapping[str, object]) -> str:
    """`name` may itself be a roster or a stat block's file. With a roster as `like`, it picks one from there."""
    source: Like = name if like is None else like
    if source == "-" and play.rule_set.files:  # which can be read only once
        source = read_table("block", "-")
    roster = _roster_in(source, play.rule_set.files)
    if roster is None:
        if like is None and (isinstance(source, Mapping) or (play.rule_set.files and _names_a_file(source))):
            name = read_block(play.rule_set, source or {}, "target").name
        elif like is None:
            source = None
        if (
            source is None
            and values.keys() - {"side", "count", "hidden"}
            and meant(str(name), play.rule_set.gear.characters)
        ):
            play.dice.warn(
                f"This is not the {name} of your library. For that one, "
                + advice("name it again as the block.", "pick it from the list.")
            )
        joined = join_block(play, name, {option_name(play.game.fields, "like"): source, **values})
    else:
        blocks = {str(each): block for each, block in roster.named(play.game)}
        names = blocks if like is None else [choose("name", str(name), blocks, "in that roster")]
        _add_roster_gear(play, roster)
        joined = join_rosters(
            play, [roster._replace(blocks=[(each, blocks[each] | dict(values)) for each in names])]
        )
    if not joined:
        raise InputError("name", "this roster has nobody in it.")
    turns.admit(play, joined)
    seen = [who for who in joined if not who.hidden]
    play.told = _sentence(seen, "join") if seen else ""
    return _sentence(joined, "join")


def _sentence(combatants: list[Combatant], verb: str) -> str:
    return f"{names_of(combatants)} {verb}{'s' if len(combatants) == 1 else ''}"


def reveal(play: Play, names: Names) -> str:
    """Show the players these combatants as they really are."""
    # Looking them up would make this action as secret as they are.
    named = everyone(Play(play.rule_set, play.state, play.dice, hidden=True), "who", names)
    if not (secret := [who for who in named if who.hidden or who.known_as or who.seen]):
        raise InputError("who", f"the players already see {names_of(named)}.")
    for who in secret:
        who.hidden, who.known_as, who.seen = False, None, None
    return _sentence(secret, "appear")


def _names_a_file(source: object) -> bool:
    """In place of a name, only a path with one of these endings is taken for a file."""
    return Path(str(source).partition("#")[0]).suffix.lower() in (".toml", ".json")


def _roster_in(source: Like, files: bool) -> Roster | None:
    if isinstance(source, Exported):
        return read_roster(source.as_dict())
    if isinstance(source, Mapping):
        return read_roster(source) if is_roster(source) else None
    table = {}
    if files and source and _names_a_file(source):
        with suppress(InputError):  # reading it as a stat block will say what is wrong
            table = read_table("roster", source)
    return read_roster(table, Path(str(source)).parent) if is_roster(table) else None


def _add_roster_gear(play: Play, roster: Roster) -> None:
    """A roster's gear comes with it. The fight keeps its own switches, and its own items of the same name."""
    rule_set = play.rule_set
    same_game("game", rule_set.base, roster.game, "the roster")
    theirs = rule_set.switched(roster.rules).switches
    if differing := [name for name, value in theirs.items() if value != rule_set.switches[name]]:
        play.dice.warn(f"The fight keeps its own switches, not the roster's: {', '.join(differing)}.")
    new: Entries = {}
    for kind, items in roster.gear.items():
        for name, figures in items.items():
            if (known := rule_set.gear.proper(kind, name)) is None:
                new.setdefault(kind, {})[name] = figures
            elif rule_set.gear.entries[kind][known] != figures:
                play.dice.warn(f"The fight keeps its own figures for {known}, not the roster's.")
    if new:
        play.rule_set = with_current_gear(
            rule_set, with_roster_gear(rule_set, roster._replace(gear=new)).gear
        )


def remove(play: Play, leaving: list[Combatant]) -> str:
    """Take combatants out of the fight and its order."""
    for who in leaving:
        turns.leave(play, who)
        play.state.combatants.remove(who)
    return _sentence(leaving, "leave")
