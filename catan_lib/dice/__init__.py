"""Fair and balanced dice: their odds, their forecasts, and how to score one against the other."""

from catan_lib.dice._balanced import Balanced, named
from catan_lib.dice._fair import Fair, count_band, p_counts_within, p_missing, p_streak
from catan_lib.dice._games import average, longest_streak, tally
from catan_lib.dice._model import Dice
from catan_lib.dice._scoring import Edge, bits, divergence, edge, evidence

__all__ = [
    "Balanced",
    "Dice",
    "Edge",
    "Fair",
    "average",
    "bits",
    "count_band",
    "divergence",
    "edge",
    "evidence",
    "longest_streak",
    "named",
    "p_counts_within",
    "p_missing",
    "p_streak",
    "tally",
]
