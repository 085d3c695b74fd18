"""Volleys at a target whose hull damage only adds up, so that it need not be part of a state's identity."""

from gambeson.solve.hull.chain import HullChain
from gambeson.solve.hull.first import first_volley

__all__ = ["HullChain", "first_volley"]
