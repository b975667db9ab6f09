"""A score for an opening that can be done in one's head. Essay 13 fits and tests it."""

from catan_lib import income, trade
from catan_lib.income import Production
from catan_lib.rules import RESOURCE_HARBOR_RATIO
from catan_lib.trade import Harbors

# These were fixed before they met any real game. data/published/real_openings.csv is their one
# test, and says nothing of other values.
_PIP_WORTH = {"brick": 1.0, "lumber": 0.75, "wool": 0.75, "grain": 1.25, "ore": 1.25}
_FOR_A_RESOURCE = 2
_FOR_A_HARBOR = 2
_PIPS_TO_FEED_A_HARBOR = 5


def opening_score(production: Production, *, harbors: Harbors = ()) -> float:
    """What an opening is worth at a table of four, in pips.

    A pip of ore or grain counts 1¼, one of brick 1, and one of lumber or wool ¾. Each different
    resource adds 2, and so does having a 2:1 harbor with five pips of its resource.

    >>> opening_score("ore 6 3; brick 9; wool 5")  # 7 × 1¼ + 4 + 4 × ¾, and three resources
    21.75
    >>> opening_score("ore 6 3; brick 9; wool 5", harbors="ore")
    23.75
    """
    pips, ratios = income.pips(production), trade.ratios(harbors)
    weighed_pips = sum(pips[resource] * worth for resource, worth in _PIP_WORTH.items())
    feeds_a_harbor = any(
        ratio == RESOURCE_HARBOR_RATIO and pips[resource] >= _PIPS_TO_FEED_A_HARBOR
        for resource, ratio in ratios.items()
    )
    return float(weighed_pips + _FOR_A_RESOURCE * (pips > 0).sum() + _FOR_A_HARBOR * feeds_a_harbor)
