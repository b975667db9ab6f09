"""A share of wins, on the scale that chess uses."""

import math

from catan_lib.simulation import Estimate


def rating(wins: Estimate) -> Estimate:
    """The gap in Elo rating points that a share of wins stands for.

    >>> round(rating(Estimate(0.64, 0.01)).value)
    100
    """
    share = min(max(wins.value, 1e-6), 1 - 1e-6)  # a clean sweep would be an infinite gap
    log_odds = Estimate(math.log(share / (1 - share)), wins.stderr / (share * (1 - share)))
    return log_odds * (400 / math.log(10))
