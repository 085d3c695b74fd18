"""The odds of a roll."""

from collections.abc import Sequence

import gambeson
from gambeson.cli.output import Output, output_options
from gambeson.cli.parser import Given, Parser, Run

EXAMPLES = """examples (the single quotes keep ! > and { from the shell):
  gambeson chances 4d6kh3
  gambeson chances '{1d8!!, 1d6!!}kh1' --plot trait.png
  gambeson chances '20d6ro1>=3'"""


def chances(parser: Parser, words: Sequence[str]) -> Run:
    parser.word("roll", "Any roll, in players' notation.", nargs="+")
    output_options(parser, plot=True)
    parser.usage, parser.epilog = f"{parser.prog} ROLL [options]", EXAMPLES

    def run(given: Given) -> None:
        Output(given).show(gambeson.chances(" ".join(given["roll"])))

    return run
