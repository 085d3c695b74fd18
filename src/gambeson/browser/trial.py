"""The rule editor's side of the sandbox: running a visitor's code, and finding the line of a fault."""

import json
import re
from traceback import format_exception_only, walk_tb

import gambeson
from gambeson.browser.adapter import APP, Adapter
from gambeson.errors import GambesonError, RuleError
from gambeson.model.fields import specs
from gambeson.plugins.registry import find_game, load_plugin, working_games

FILE = APP / "examples" / "rule.py"  # beside the examples' gear


def _switches() -> dict[str, list[str]]:
    """Those of each game that are on or off."""
    return {
        game: [
            name for name, spec in specs(find_game(game).switches).items() if isinstance(spec.default, bool)
        ]
        for game in working_games()
    }


def try_out(adapter: Adapter, code: str) -> str:
    """JSON: the `game` that the code adds or changes and the `switches` that it adds; or else its `fault`."""
    before = _switches()
    FILE.write_text(code, "utf-8")
    try:
        load_plugin(FILE)
        after = _switches()
        game = next((game for game in reversed(after) if after[game] != before.get(game)), None)
        if game is None:
            raise RuleError(
                None, "This adds nothing. Call register(Game(...)), or use @house_rule(game, step)."
            )
        added = [name for name in after[game] if name not in before.get(game, ())]
        on = [rule.name for rule in find_game(game).house_rules if rule.name in added]
        rule_set = adapter.site.rule_set(game)
        if rule_set.base.example:
            gambeson.odds(rule_set, rules=dict.fromkeys(on, True), **rule_set.base.example)
    except BaseException as fault:
        return json.dumps({"fault": located(fault)})
    return json.dumps({"game": game, "switches": added, "on": on})


def located(fault: BaseException) -> dict[str, object]:
    """The fault's `text`, and its `line` in the visitor's code if one is to blame."""
    while isinstance(fault, RuleError) and fault.__cause__:
        fault = fault.__cause__
    if isinstance(fault, SyntaxError) and fault.filename == str(FILE):
        return {"line": fault.lineno, "text": f"{type(fault).__name__}: {fault.msg}"}
    lines = [line for frame, line in walk_tb(fault.__traceback__) if frame.f_code.co_filename == str(FILE)]
    if not isinstance(fault, GambesonError):
        return {"line": lines[-1] if lines else None, "text": "".join(format_exception_only(fault)).strip()}
    return {"line": lines[-1] if lines else _defined_at(fault.field or ""), "text": str(fault)}


def _defined_at(field: str) -> int | None:
    """The engine names a step that broke its contract, which by then has returned."""
    code = FILE.read_text("utf-8")
    found = re.search(rf"\bdef {re.escape(field.rpartition('.')[2])}\(", code)
    return code.count("\n", 0, found.start()) + 1 if found else None
