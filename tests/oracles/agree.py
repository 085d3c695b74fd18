"""Compares an answer with an icepool die."""

import pytest


def assert_same(measure, die):
    found = {value: chance for value, chance in measure.distribution.items() if chance > 1e-11}
    chances = {value: count / die.denominator() for value, count in die.items()}
    assert found == pytest.approx({value: p for value, p in chances.items() if p > 1e-11}, abs=1e-9)
