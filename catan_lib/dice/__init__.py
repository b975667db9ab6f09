"""Fair and balanced dice: their odds, their forecasts, and how to score one against the other.

Read `model` for what all dice can do, then `fair` and `balanced` for the two that people play with,
and `smooth` for our own. `odds` has exact odds for whole games of fair dice. `games`, `scoring`,
`lookahead` and `tracking` measure games and forecasts. `names` finds dice by name or in a reader's
file, and `rolling` draws them for whole games. The audit of real rolls is in `auditing`, and no
model depends on it.
"""

from catan_lib.dice.auditing.suspects import rivals, rolls_to_tell
from catan_lib.dice.auditing.verdicts import Audit, audit, p_values
from catan_lib.dice.balanced import Balanced
from catan_lib.dice.fair import Fair, Loaded
from catan_lib.dice.games import average, dealt, longest_streak, recent, smoothness, tally
from catan_lib.dice.lookahead import ahead, p_seven
from catan_lib.dice.model import Dice
from catan_lib.dice.names import load
from catan_lib.dice.odds import count_band, p_counts_within, p_missing, p_streak
from catan_lib.dice.scoring import Edge, bits, divergence, edge, evidence
from catan_lib.dice.smooth import Smooth

__all__ = [
    "Audit",
    "Balanced",
    "Dice",
    "Edge",
    "Fair",
    "Loaded",
    "Smooth",
    "ahead",
    "audit",
    "average",
    "bits",
    "count_band",
    "dealt",
    "divergence",
    "edge",
    "evidence",
    "load",
    "longest_streak",
    "p_counts_within",
    "p_missing",
    "p_seven",
    "p_streak",
    "p_values",
    "recent",
    "rivals",
    "rolls_to_tell",
    "smoothness",
    "tally",
]
