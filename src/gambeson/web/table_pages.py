"""The pages of the fights and the gear."""

from gambeson.errors import GambesonError
from gambeson.inputs.gear_files import SUFFIXES
from gambeson.table.reports import Status
from gambeson.web.commands import Opening
from gambeson.web.forms import Form
from gambeson.web.frame import page
from gambeson.web.imports import design_field
from gambeson.web.reading import picked, query_values
from gambeson.web.routes import HTML, Reply, Request, Routes
from gambeson.web.site import Site
from gambeson.web.templating import filled

MOST_LISTED = 50

routes = Routes()


@routes.at("/gear/{game}")
def gear(site: Site, request: Request, game: str) -> Reply:
    rule_set, values = site.rule_set(game), query_values(request)
    kinds = {kind: len(items) for kind, items in rule_set.gear.entries.items()}
    return page(
        site,
        "gear",
        "gear",
        rule_set.base,
        form=Form(rule_set, values),
        kinds=kinds,
        suffixes=SUFFIXES,
        design=design_field(rule_set.base),
    )


def _glance(site: Site, name: str) -> Status | str:
    try:
        return site.fight(name).status()
    except GambesonError as fault:
        return fault.cause


@routes.at("/table/{game}")
def shelf(site: Site, request: Request, game: str) -> Reply:
    rule_set, _ = site.rule_set(game), query_values(request)
    form = Form(rule_set, {})
    # Only the latest are opened for a summary.
    fights = {name: _glance(site, name) if n < MOST_LISTED else "" for n, name in enumerate(site.fights())}
    naming = form.controls(picked(Opening, "name"))
    return page(
        site, "shelf", "table", rule_set.base, form=form, naming=naming, fights=fights, showing=site.showing()
    )


@routes.at("/fight/{fight}")
def fight(site: Site, request: Request, fight: str) -> Reply:
    return page(site, "fight", "table", site.fight(fight).rule_set.base, name=fight)


@routes.at("/watch")
def watch(site: Site, request: Request) -> Reply:
    return Reply(filled("watch.html", site=site).encode(), HTML)
