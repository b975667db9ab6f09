"""What the robber blocks, and what a knight is worth. A settlement counts 1 and a city 2.

``_formulas.py`` has the exact answers for fair dice, and ``_simulation.py`` measures them on any
dice.
"""

from catan_lib.robber._formulas import MOST_BUILDINGS as MOST_BUILDINGS
from catan_lib.robber._formulas import Hex, blocked, knight_value, stay
from catan_lib.robber._simulation import simulate

__all__ = ["Hex", "blocked", "knight_value", "simulate", "stay"]
