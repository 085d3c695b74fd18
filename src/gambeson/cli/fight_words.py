"""The commands of gambeson fight, with their words and options."""

from typing import Any

# Each command's positional arguments, and what it does.
COMMANDS = {
    "start": ("roster*", "Start a fight from TOML rosters, from another fight, or empty from a game's id."),
    "status": ("who?", "Everyone at a glance, or one combatant in full."),
    "order": ("", "Who acts now, and who follows."),
    "attack": ("attacker target+", "One or several attack one or several. Flags hold for this attack only."),
    "odds": (
        "attacker target",
        "The odds of that attack as things stand. --rank tries every weapon and round.",
    ),
    "retarget": ("target+", "Turn the last attack on the right target, with the same dice."),
    "harm": ("who amount*", "Harm with no attacker, such as a fall."),
    "condition": ("who text+", "Note a condition in your own words, for a time or until it is cleared."),
    "clear": ("who text+", "End a condition."),
    "done": ("", "Pass to the next in the order of play."),
    "next": ("", "End the turn, and run every clock."),
    "initiative": ("who?", "Roll initiative again, or type it with --roll NAME.initiative=N."),
    "wait": ("time+", "Let time pass: 5 turns, 10m, 2h 30m."),
    "add": ("name block?", "Add a roster, or a combatant from the library, a stat block file or flags."),
    "remove": ("who", "Take combatants out of the fight."),
    "reveal": ("who", "Put hidden combatants on the players' screens."),
    "set": ("who values*", "Override any field or the name, as NAME=VALUE or flags. NAME= removes one."),
    "rule": ("values*", "Change switches from here on, as NAME=VALUE."),
    "gear": ("files*", "Take in today's gear, and any gear files."),
    "undo": ("", "Take back the last action, dice and clocks included."),
    "redo": ("", "Bring back what was undone."),
    "log": ("", "What has happened. Add --markdown to export it."),
    "forecast": ("", "Simulate the rest of the fight."),
    "export": ("who?", "Print a roster, with all harm and wear, that start and add read."),
    "save": ("who?", "Put combatants in the library, as they stand or as new."),
    "play": ("", "A prompt for these commands, with name completion."),
    "list": ("", "The fights in your data folder."),
    "use": ("fight", "Make another fight the current one, by name or path."),
    "rename": ("fight? new", "Rename a fight: the current one, unless another is named first."),
    "copy": ("fight? new", "Copy a fight, with its history."),
    "delete": ("fight", "Delete a fight. Restore brings it back."),
    "restore": ("fight?", "Bring back a deleted fight: the last, unless one is named."),
}
FILE_COMMANDS = ("start", "list", "use", "rename", "copy", "delete", "restore")  # these need no open fight
ROLLING = ("start", "attack", "odds", "harm", "done", "next", "initiative", "wait", "add", "set")
WORDS = {
    "roster": "TOML files of stat blocks, or a game's id.",
    "time": "How long.",
    "amount": "How much, in the game's own terms.",
    "text": "The condition.",
    "name": "What to call it; or a roster, or a name from the library.",
    "block": "A TOML stat block, or a name from the library.",
    "values": "NAME=VALUE. NAME=+2 adds to a count, and weapons.NAME.FIELD reaches into a weapon.",
    "files": "Gear files.",
    "fight": "A name from the list, or a path.",
    "new": "The new name.",
}
SEVERAL = "A name; several, as in kat,brick or guard*; or one with fields, as in guard1:range=20."
_FLAG = {"action": "store_true"}
# Options that are no fields: the commands that take each, its help, and its form.
OPTIONS: dict[str, tuple[tuple[str, ...], str, dict[str, Any]]] = {
    "using": (("attack", "odds", "add", "set", "care"), "Which of its named weapons.", {"metavar": "NAME"}),
    "hidden": (
        ("attack", "harm", "condition", "add", "set", "care"),
        "Keep it off the players' screens.",
        _FLAG,
    ),
    "rank": (("odds",), "Rank each of the attacker's weapons, with each round that fits.", _FLAG),
    "lasts": (("condition",), "How long: 3 turns, 10m.", {"metavar": "TIME"}),
    "side": (("start", "export", "save"), "Only those of this side.", {"metavar": "NAME"}),
    "as_new": (("save",), "Without its harm and wear, and with full weapons.", _FLAG),
    "name": (("save", "set"), "A new name for it.", {"metavar": "NAME"}),
    "notes": (("add", "set"), "Any text of your own.", {"metavar": "TEXT"}),
    "deleted": (("list",), "List the deleted fights.", _FLAG),
    "roll": (("retarget",), "A roll to change.", {"action": "append", "metavar": "NAME=N"}),
    "faces": (
        ("retarget",),
        "A roll to change, die by die.",
        {"action": "append", "metavar": "NAME=6+3,5,2"},
    ),
}
