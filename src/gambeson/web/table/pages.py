"""The list of fights, a fight, and the players' screen."""

from datetime import datetime

from gambeson.table.fight import Fight
from gambeson.table.reports import Listed
from gambeson.web.forms import Form
from gambeson.web.frame import page
from gambeson.web.routes import HTML, Reply, Request, Routes
from gambeson.web.sides import who_picker
from gambeson.web.site import Site
from gambeson.web.table.board import players_see, titled
from gambeson.web.templating import filled
from gambeson.web.wording import spaced

routes = Routes()


def _day(moment: str) -> str:
    when = datetime.fromisoformat(moment)
    return f"{when.day} {when:%b %Y, %H:%M}"


def _sides(fight: Listed) -> dict[str | None, list[str]]:
    sides: dict[str | None, list[str]] = {}
    for who in fight.combatants:
        sides.setdefault(who.side, []).append(who.name)
    return sides


@routes.at("/table/{game}")
def fight_list(site: Site, request: Request, game: str) -> Reply:
    rule_set, fights, showing = site.rule_set(game), Fight.list().entries, site.showing()
    form = Form(rule_set, {})
    return page(
        site,
        "fight_list",
        "table",
        rule_set.base,
        form=form,
        picker=who_picker(form, "like"),
        fights=fights,
        outside=[name for name in site.fights() if name not in {each.name for each in fights}],
        deleted=Fight.list(deleted=True).entries,
        showing=showing,
        seen=players_see(site),
        titled=lambda fight: titled(fight.name, fight.title),
        spaced=spaced,
        day=_day,
        sides_of=_sides,
    )


@routes.at("/fight/{fight}")
def fight(site: Site, request: Request, fight: str) -> Reply:
    found, seen = site.fight(fight), players_see(site, fight)
    title = titled(fight, found.title)
    return page(site, "fight", "table", found.rule_set.base, name=fight, title=title, seen=seen)


@routes.at("/watch")
def watch(site: Site, request: Request) -> Reply:
    return Reply(filled("watch.html", site=site).encode(), HTML)
