"""Compares an answer with an icepool die."""

import pytest


def assert_same(measure, die):
    found = {value: chance for value, chance in measure.distribution.items() if chance > 1e-11}
    chances = {value: count / die.denominator() for value, count in die.items()}
    expected = {value: chance for value, chance in chances.items() if chance > 1e-11}
    assert found == pytest.approx(expected, abs=1e-9), (found, expected)
