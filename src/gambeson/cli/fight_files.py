"""The commands of gambeson fight that work on whole fights: start, list, use, rename, copy, delete, restore."""

import json
from pathlib import Path

from gambeson.cli.output import Output, say
from gambeson.cli.parser import Given
from gambeson.model.answers import plain
from gambeson.plugins.registry import game_ids
from gambeson.table.fight import Fight
from gambeson.table.storage import saved_fights
from gambeson.views.text import inert


def file_command(command: str, file: str | None, given: Given, output: Output) -> None:
    if command == "list":
        listing = Fight.list(**given)
        by_name = {each.name: plain(each) for each in listing.entries}
        return say(json.dumps(by_name, indent=2)) if output.form == "json" else output.show(listing)
    if command in ("start", "use"):
        opened = Fight(given["fight"]) if command == "use" else _start(file, given)
        saved_fights.make_current(opened.file)
        return output.show(opened.status())
    if command == "restore":
        path, did = saved_fights.restore(given.get("fight")), "Restored"
    else:
        old = saved_fights.find(named) if (named := given.get("fight", file)) else saved_fights.current()
        if command == "delete":
            path, did = saved_fights.delete(old), "Deleted, until you run fight restore"
        elif command == "rename":
            path, did = saved_fights.rename(old, given["new"]), f"Renamed {old.stem}"
        else:
            path, did = saved_fights.copy(old, given["new"]), f"Copied {old.stem}"
    told = {"name": path.stem, "file": str(path)}
    return say(json.dumps(told, indent=2) if output.form == "json" else inert(f"{did}: {path.stem}"))


def _start(file: str | None, given: Given) -> Fight:
    rosters = given.pop("roster", [])
    if rosters and rosters[0].lower() in game_ids() and not Path(rosters[0]).is_file():
        given["game"] = rosters.pop(0)
    return Fight.start(rosters, file=file, from_fight=given.pop("from", None), **given)
