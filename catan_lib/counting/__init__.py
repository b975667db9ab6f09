"""What counting balanced dice is worth, in a game of two.

A *memory* is a function from totals (games × rolls) to small whole numbers (games × rolls × 11):
what a player remembers about each total before each roll. `learn` makes the best forecaster that
such a memory allows, and `duel` sets it against a player who assumes fair dice.
The duel is played in `race`, a quick, simple model of a game with Longest Road as a count.

Read ``_memories.py``, ``_forecasters.py`` and ``_duels.py``, in that order.
"""

from catan_lib.counting._duels import duel, rating
from catan_lib.counting._forecasters import FAIR, Forecaster, by_rule, learn
from catan_lib.counting._memories import LADDER, miscounting

__all__ = ["FAIR", "LADDER", "Forecaster", "by_rule", "duel", "learn", "miscounting", "rating"]
