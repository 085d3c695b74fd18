"""From any answer to any form."""

from importlib import import_module

from gambeson.views.page import Line, Part
from gambeson.views.text import WIDTH, as_text

# By name, so that showing a hit does not import the lab or the table.
_PAGES = {
    "Hit": ("attacks", "hit_page"),
    "Odds": ("attacks", "odds_page"),
    "Chances": ("chances", "chances_page"),
    "Comparison": ("studies", "comparison_page"),
    "Duel": ("duels", "duel_page"),
    "GearList": ("reference", "gear_page"),
    "Listing": ("library", "listing_page"),
    "LibraryEntry": ("library", "entry_page"),
    "Changed": ("library", "changed_page"),
    "History": ("library", "history_page"),
    "Reverted": ("library", "reverted_page"),
    "Imported": ("library", "imported_page"),
    "RuleBook": ("reference", "rules_page"),
    "Worked": ("reference", "worked_page"),
    "Status": ("fights", "status_page"),
    "Action": ("fights", "action_page"),
    "Log": ("fights", "log_page"),
    "TurnOrder": ("fights", "order_page"),
    "Ranking": ("fights", "ranking_page"),
    "FightList": ("fights", "fight_list_page"),
    "Forecast": ("duels", "forecast_page"),
    "FightStudy": ("duels", "fight_study_page"),
}


def verdict_of(answer: object) -> list[Part]:
    """The sentence that an answer begins with, if it has one."""
    verdict = getattr(answer, "verdict", "")
    return [Line(verdict, "verdict")] if verdict else []


def page_of(answer: object, **options: object) -> list[Part]:
    """All of an answer that follows its verdict."""
    module, function = _PAGES[type(answer).__name__]
    page: list[Part] = getattr(import_module(f"gambeson.views.{module}"), function)(answer, **options)
    return page


def rendered(answer: object, form: str, width: int = WIDTH, **options: object) -> str:
    """`form` is text, markdown, html or csv. `options` go to the answer's page."""
    if form == "text":
        return as_text(verdict_of(answer) + page_of(answer, **options), width)
    if form == "csv":
        from gambeson.views.sheets import as_csv, rows_of

        return as_csv(rows_of(answer))
    from gambeson.views.markup import as_html, as_markdown

    return (as_html if form == "html" else as_markdown)(verdict_of(answer) + page_of(answer, **options))
