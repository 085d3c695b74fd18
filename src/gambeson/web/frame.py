"""What stands around every page."""

from typing import Any

from gambeson.model.game import Game
from gambeson.plugins.registry import find_game, working_games
from gambeson.web.routes import HTML, Reply
from gambeson.web.site import Site
from gambeson.web.templating import filled
from gambeson.web.wording import wording_of

PRICE_TOOL = "price"  # a tool of this name is offered in the Lab too


def page(site: Site, name: str, tab: str, game: Game, /, **values: Any) -> Reply:
    games = [find_game(each) for each in working_games()]
    return Reply(
        filled(
            f"{name}.html",
            site=site,
            tab=tab,
            game=game,
            games=games,
            price=PRICE_TOOL,
            words=wording_of(game),
            **values,
        ).encode(errors="replace"),
        HTML,
    )
