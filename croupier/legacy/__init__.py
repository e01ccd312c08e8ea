"""Keeps released names working after they have moved, been renamed or lost their last caller.

`names.py` is the table of them, and `finder.py` answers imports from it. The other modules hold
what today's code has no use for. Nothing but the table refers to those.
"""

from croupier.legacy.finder import install, look_up

__all__ = ["install", "look_up"]
