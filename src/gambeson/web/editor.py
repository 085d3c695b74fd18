"""The rule editor's page. It holds only text: the static site runs the code, in a sandbox in the browser."""

from gambeson.web.frame import page
from gambeson.web.routes import Refusal, Reply, Request, Routes
from gambeson.web.site import Site, known_game

routes = Routes()


@routes.at("/write/{game}")
def write(site: Site, request: Request, game: str) -> Reply:
    if site.examples is None:
        cause = "the rule editor is part of the static site, since a server runs no code from a page."
        raise Refusal(None, f"{cause} Here, put the rule in a file and start with --plugin FILE.")
    codes = {file.stem: file.read_text("utf-8") for file in sorted(site.examples.glob("*.py"))}
    house_rules = {name: code for name, code in codes.items() if "@house_rule" in code}
    games = {name: code for name, code in codes.items() if name not in house_rules}
    return page(
        site, "write", "write", known_game(game), groups={"House rules": house_rules, "Whole games": games}
    )
