"""What a person can foresee of balanced dice, by what they remember.

A *memory* is a function from totals (games × rolls) to small whole numbers (games × rolls × 11):
what a player remembers about each total before each roll. `learn` makes the best forecaster that
such a memory allows. `game.Player(forecast=...)` takes one into whole games.

Read ``_memories.py``, and then ``_forecasters.py``.
"""

from catan_lib.counting._forecasters import FAIR, Forecaster, by_rule, learn
from catan_lib.counting._memories import LADDER, miscounting
from catan_lib.counting._rating import rating

__all__ = ["FAIR", "LADDER", "Forecaster", "by_rule", "learn", "miscounting", "rating"]
