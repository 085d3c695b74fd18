"""The page for the odds of a roll."""

from gambeson.questions.chances import Chances
from gambeson.views.attacks import spread_table
from gambeson.views.page import Line, Part, Title, mean

MOST_TOTALS = 100  # that are shown one by one


def chances_page(answer: Chances) -> list[Part]:
    cut = f" Explosions too rare to follow come to {answer.omitted:.0e}." if answer.omitted else ""
    title = Title(f"{answer.roll}: mean {mean(answer.mean)}")
    return [title, spread_table("total", answer, MOST_TOTALS), Line(f"Exact.{cut}", "quiet")]
