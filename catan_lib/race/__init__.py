"""A quick, simple model of a game: a position played forward, alone or against one rival.

It is not the whole game. Longest Road is a count of roads in any shape, nobody trades with a
player, and the bank never runs out. docs/methods.md lists what it has and what it leaves out.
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
