"""Play a position forward to victory, alone or against one rival. Nobody trades with a player.

docs/methods.md says what the race has and what it leaves out.
"""

from catan_lib.race._positions import Position, duels, starts
from catan_lib.race._results import play, times
from catan_lib.race._terms import ORDERS, RANKED, STANDARD, Plan, Rules

__all__ = [
    "ORDERS",
    "RANKED",
    "STANDARD",
    "Plan",
    "Position",
    "Rules",
    "duels",
    "play",
    "starts",
    "times",
]
