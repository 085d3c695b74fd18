"""The figures in a hit's `result`."""

from gambeson.model.answers import Result


class SlaResult(Result):
    lethal: int
    blunt: int
    wounds: int
    location: str | None
    rounds_hit: int | None  # of a burst
