"""Every question and action of one fight."""

from collections.abc import Callable
from functools import partial

from gambeson.dice.typed import Typed
from gambeson.errors import GambesonError, InputError
from gambeson.model.answers import Shown, plain
from gambeson.names import quoted, suggestion
from gambeson.table.fight import Fight
from gambeson.table.ranking import Ranking
from gambeson.table.reports import Action
from gambeson.table.roster import Exported
from gambeson.table.storage import saved_fights
from gambeson.web.dice_boxes import dice_boxes
from gambeson.web.faults import all_faults, faults_reply
from gambeson.web.reading import DICE, Values, values_of
from gambeson.web.replies import as_json, reply
from gambeson.web.routes import MEDIA, VIEW, Refusal, Reply, Request, Routes, Work
from gambeson.web.site import Site
from gambeson.web.table.arguments import arguments, form_faults
from gambeson.web.table.board import outcome
from gambeson.web.table.commands import KEEPING, ROLLING, actions, command_keywords, queries
from gambeson.web.templating import filled
from gambeson.web.wording import wording_of

_QUERIES: dict[str, Work] = {
    **dict.fromkeys(("status", "order", "log", "export"), "page"),
    "odds": "question",
    "rank": "study",
    "forecast": "study",
}
_CLOCK_PLAYINGS = 12  # the end of a turn plays everyone, and each has few rolls to find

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


@routes.at("/api/fights/{fight}/{command}/rolls", "GET POST", "question")
def rolls(site: Site, request: Request, fight: str, command: str) -> Reply:
    found = site.fight(fight)
    game = found.rule_set.base
    if command not in actions(game) or command not in (*ROLLING, *game.care):
        raise Refusal("command", f"{quoted(command)} rolls no dice in this fight.")
    given = arguments(found, command, values_of(request))
    if request.form != VIEW:
        return as_json({"rolls": found.possible_rolls(command, **given)})
    playings = _CLOCK_PLAYINGS if command in ("next", "done", "initiative") else None
    typed = partial(Typed, given.get("rolls"), given.get("faces"))
    return as_json({"dice": dice_boxes(wording_of(game), found.rehearsal(command, **given), typed, playings)})


@routes.at("/fight/{fight}/previews", "POST", "question")
def previews(site: Site, request: Request, fight: str) -> Reply:
    found, values = site.fight(fight), values_of(request)
    words = wording_of(found.rule_set.base)
    try:
        given = arguments(found, "attack", values)
        weighed = found.previews(**{name: value for name, value in given.items() if name not in DICE})
        found.try_out("attack", **given)  # for any fault in the typed dice
    except GambesonError as fault:
        return faults_reply(words, form_faults(found, "attack", values, fault))
    return as_json({"html": filled("table/previews.html", previews=weighed, words=words)})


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
        given = arguments(found, command, values)
        if command not in actions(game):
            return _beside_the_fight(site, found, command, given, request.form)
        on_page = command == "attack" and request.form == VIEW
        action = found.draw_and_attack(**given) if on_page else _acted(site, found, command, given)
    except GambesonError as fault:
        if request.form != VIEW:
            raise
        return faults_reply(wording_of(game), form_faults(found, command, values, fault))
    if request.form != VIEW:
        return reply(action, request.form)
    targets = given.get("target", ())
    return as_json(
        outcome(found, action, [targets] if isinstance(targets, str) else targets, given.get("using"))
    )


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
