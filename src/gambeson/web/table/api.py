"""Every question and action of one fight."""

from collections.abc import Callable
from functools import partial

from gambeson.errors import GambesonError, InputError
from gambeson.inputs.entries import nested
from gambeson.model.answers import Shown, plain
from gambeson.names import quoted, suggestion
from gambeson.table.fight import Fight
from gambeson.table.previews import Preview
from gambeson.table.ranking import Ranking
from gambeson.table.reports import Action
from gambeson.table.roster import Exported
from gambeson.table.storage import saved_fights
from gambeson.web.block_forms import block_faults
from gambeson.web.dice_boxes import dice_boxes
from gambeson.web.faults import all_faults, faults_reply
from gambeson.web.reading import DICE, LIKE, Values, values_of
from gambeson.web.replies import as_json, reply
from gambeson.web.routes import MEDIA, VIEW, Refusal, Reply, Request, Routes, Work
from gambeson.web.site import Site
from gambeson.web.table.board import outcome
from gambeson.web.table.commands import KEEPING, ROLLING, actions, command_keywords, queries
from gambeson.web.table.rosters import take_rosters, with_attached
from gambeson.web.templating import filled
from gambeson.web.wording import wording_of

_QUERIES: dict[str, Work] = {
    **dict.fromkeys(("status", "order", "log", "export"), "page"),
    "odds": "question",
    "rank": "study",
    "forecast": "study",
}

routes = Routes()


@routes.at("/api/fights/{fight}")
def query(site: Site, request: Request, fight: str, command: str = "status") -> Reply:
    found, values = site.fight(fight), values_of(request)
    game = found.rule_set.base

    def ask(values: Values) -> Shown | Exported:
        given = command_keywords(command, queries(game)[command], values)
        method: Callable[..., Shown | Exported] = getattr(found, command)
        return method(**given, **({"progress": request.progress} if command == "forecast" else {}))

    try:
        answer = ask(values)
    except GambesonError as fault:
        if request.form != VIEW:
            raise
        return faults_reply(wording_of(game), all_faults(ask, values) if command == "odds" else [fault])
    if isinstance(answer, Exported):
        if request.form not in ("json", "toml", "txt"):
            raise InputError(None, f"a roster does not come as .{request.form}.")
        return (
            as_json(answer.as_dict())
            if request.form == "json"
            else Reply(answer.encode(), MEDIA[request.form])
        )
    if isinstance(answer, Ranking) and request.form == VIEW:
        return as_json({"html": filled("table/ranking.html", ranking=answer, words=wording_of(game))})
    return reply(answer, request.form)


for _command, _work in _QUERIES.items():
    routes.at(f"/api/fights/{{fight}}/{_command}", "GET POST", _work)(partial(query, command=_command))


def _arguments(fight: Fight, command: str, values: Values) -> Values:
    """A request as the keywords of the fight's own method."""
    game, values = fight.rule_set.base, dict(values)
    rosters, attached = take_rosters(values) if command == "add" else ([], {})
    given = command_keywords(command, (KEEPING | actions(game))[command], values)
    if command != "add":
        return ({"rules": {}} if command == "rule" else {}) | given
    if rosters[1:] or (rosters and given.keys() & {"name", LIKE}):
        raise InputError("roster", "is added one at a time, and has its own names.")
    like = given.pop(LIKE, None)
    name = with_attached(game, rosters[0], attached) if rosters else given.pop("name", like)
    if name is None:
        raise InputError("name", "is needed, unless you pick someone from the library.")
    dice = {way: given.pop(way) for way in DICE if way in given}
    return nested(given) | dice | {"name": name, "block": like}


def _rolls(fight: Fight, command: str, values: Values) -> dict[str, str]:
    return fight.possible_rolls(command, **_arguments(fight, command, values))


@routes.at("/api/fights/{fight}/{command}/rolls", "GET POST", "question")
def rolls(site: Site, request: Request, fight: str, command: str) -> Reply:
    found = site.fight(fight)
    game = found.rule_set.base
    if command not in actions(game) or command not in (*ROLLING, *game.care):
        raise Refusal("command", f"{quoted(command)} rolls no dice in this fight.")
    if request.form != VIEW:
        return as_json({"rolls": _rolls(found, command, values_of(request))})
    played = found.rehearsal(command, **_arguments(found, command, values_of(request)))
    return as_json({"dice": dice_boxes(wording_of(game), played)})


@routes.at("/fight/{fight}/previews", "POST", "question")
def previews(site: Site, request: Request, fight: str) -> Reply:
    found, values = site.fight(fight), values_of(request)
    words = wording_of(found.rule_set.base)

    def weighed(values: Values) -> list[Preview]:
        return found.previews(**_arguments(found, "attack", values))

    try:
        return as_json({"html": filled("table/previews.html", previews=weighed(values), words=words)})
    except GambesonError:
        return faults_reply(words, all_faults(weighed, values))


@routes.at("/api/fights/{fight}/{command}", "GET POST", "change")
def act(site: Site, request: Request, fight: str, command: str) -> Reply:
    found, values = site.fight(fight), values_of(request)
    game = found.rule_set.base
    if command not in (changes := [*actions(game), *KEEPING]):
        near = suggestion(command, [*changes, *_QUERIES])
        raise Refusal("command", f"{quoted(command)} is not a command of this fight.{near}")
    if request.method != "POST":
        raise Refusal(None, f"{command} changes the fight, so it needs a POST.", 405)
    if request.form not in ("json", "txt", "md", VIEW) or (
        command == "save" and request.form in ("txt", "md")
    ):
        raise InputError(None, f"{command} does not come as .{request.form}.")  # before anything is changed
    try:
        given = _arguments(found, command, values)
        if command not in actions(game):
            return _beside_the_fight(site, found, command, given, request.form)
        action = _acted(site, found, command, given)
    except GambesonError as fault:
        if request.form != VIEW:
            raise
        return faults_reply(wording_of(game), _faults(found, command, values, fault))
    if request.form != VIEW:
        return reply(action, request.form)
    targets = given.get("target", ())
    return as_json(outcome(found, action, [targets] if isinstance(targets, str) else targets))


def _acted(site: Site, fight: Fight, command: str, given: Values) -> Action:
    if command in fight.rule_set.base.care:
        return fight.care(command, **given)
    if command == "gear":
        return fight.gear(site.gear_files(fight.game), **given)
    method: Callable[..., Action] = getattr(fight, command)
    return method(**given)


def _beside_the_fight(site: Site, fight: Fight, command: str, given: Values, form: str) -> Reply:
    given.pop("key", None)  # each of these does the same when it is sent again
    if command == "save":
        saved, words = fight.save(**given), wording_of(fight.rule_set.base)
        if form == VIEW:
            return as_json({"html": filled("table/saved.html", saved=saved, words=words)})
        return as_json({"saved": plain(saved)})
    if command == "use":
        site.show(fight.file)
    else:
        saved_fights.point(saved_fights.SHOWN, None)
    return as_json({}) if form == VIEW else reply(fight.status(), form)


def _faults(fight: Fight, command: str, values: Values, first: GambesonError) -> list[GambesonError]:
    """The fault that stopped an action, and any others in its form."""
    rule_set = fight.rule_set
    if command in ("add", "set"):
        known = command == "set" and isinstance(values.get("who"), str) and fight.knows(values["who"])
        block = fight.status(values["who"]).combatants[0].fields if known else {}
        return block_faults(rule_set, block, values, first)
    if command not in (*ROLLING, *rule_set.base.care):
        return [first]
    others = all_faults(partial(_rolls, fight, command), values)
    return [first, *(each for each in others if each.field != first.field and each.field in values)]
