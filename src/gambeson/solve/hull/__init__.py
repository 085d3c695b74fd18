"""Volleys at a target whose hull damage only adds up, so that it need not be part of a state's identity."""
