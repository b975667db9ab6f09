"""A quick, simple model of a game: a position played forward, alone or against one rival.

It is not the whole game. Longest Road is a count of roads in any shape, nobody trades with a
player, and the bank never runs out. docs/methods.md lists what it has and what it leaves out.

Read ``_terms.py`` for the rules and plans, ``state.py`` for what is on the table, and ``_play.py``
for a race from turn to turn. That calls ``_building.py`` and ``_scoring.py`` for the rules, and
``_policy.py`` for every choice. ``deals.py`` settles the luck beforehand, and ``_results.py``
reports the races.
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
