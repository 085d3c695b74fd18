"""The addresses' side of links.py: making a link's `own=`, and opening one."""

from gambeson.errors import InputError
from gambeson.web import links
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.site import Site

routes = Routes()


@routes.at("/api/link/{game}")
def link(site: Site, request: Request, game: str) -> Reply:
    own = links.packed(links.carried_by(site.rule_set(game), request.query))
    if len(own) > links.LONGEST:
        raise InputError(
            None, "this uses more of your own gear than a link can carry. Send your library's file with it."
        )
    return as_json({"own": own})


def opened(site: Site, request: Request, game: str) -> tuple[Site, Request]:
    """A link that says only what the visitor's library says is their own, and opens on all of their library."""
    query, own = links.taken_out(request.query)
    if own and links.unpacked(own) != links.carried_by(site.rule_set(game), query):
        site = site._replace(carried=own)
    return site, request._replace(query=query)
