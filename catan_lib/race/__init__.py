"""Play a position forward to victory, alone or against one rival. Nobody trades with a player.

docs/methods.md says what the race has and what it leaves out.
"""

from catan_lib.race._running import duels, play, starts, times
from catan_lib.race._terms import ORDERS, RANKED, STANDARD, Plan, Position, Rules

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
