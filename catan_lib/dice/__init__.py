"""Fair and balanced dice: their odds, their forecasts, and how to score one against the other."""

from catan_lib.dice._ahead import ahead, far_ahead, p_seven
from catan_lib.dice._audit import Audit, audit, rivals, rolls_to_tell, together
from catan_lib.dice._balanced import Balanced, named
from catan_lib.dice._fair import Fair, Loaded, count_band, p_counts_within, p_missing, p_streak
from catan_lib.dice._games import average, longest_streak, tally
from catan_lib.dice._model import Dice
from catan_lib.dice._scoring import Edge, bits, divergence, edge, evidence
from catan_lib.dice._surprises import p_values
from catan_lib.dice._tracking import Tracking, track

__all__ = [
    "Audit",
    "Balanced",
    "Dice",
    "Edge",
    "Fair",
    "Loaded",
    "Tracking",
    "ahead",
    "audit",
    "average",
    "bits",
    "count_band",
    "divergence",
    "edge",
    "evidence",
    "far_ahead",
    "longest_streak",
    "named",
    "p_counts_within",
    "p_missing",
    "p_seven",
    "p_streak",
    "p_values",
    "rivals",
    "rolls_to_tell",
    "tally",
    "together",
    "track",
]
