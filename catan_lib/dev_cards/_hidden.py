"""The points among a rival's face-down cards, by Bayes' rule.

A point card is never played. Any other card survives each idle turn, on which its owner could
have played it and played nothing, with the same chance `kept`.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from empiricaldist import Pmf

from catan_lib import checks, typed
from catan_lib.dev_cards._reading import read_deck
from catan_lib.rules import DECK
from catan_lib.typed import Amounts

_POINT_CARD = list(DECK).index("victory_point")


def hidden_points(
    idle_turns: Iterable[int] | str | int,
    *,
    gone: Amounts = None,
    kept: float = 0.5,
    at_most: int = DECK["victory_point"],
) -> Pmf:
    """The distribution of the number of point cards among a rival's face-down cards.

    `idle_turns` has a number for each card: 0 for one just bought. `gone` are the cards that you
    have seen, played by anyone or in your own hand. A player who has not won can hold `at_most`
    so many points. Other rivals' face-down cards are taken to tell us nothing.

    >>> [round(float(hidden_points([turns])[1]), 3) for turns in (0, 1, 2)]
    [0.2, 0.333, 0.5]
    """
    ages = [checks.whole("idle turns", turns, 0, 1000) for turns in typed.items(idle_turns)]
    kept, at_most = checks.number("kept", kept, 0, 1), checks.whole("at_most", at_most)
    unseen = read_deck(None, gone)
    points, others = unseen[_POINT_CARD], unseen.sum() - unseen[_POINT_CARD]
    if len(ages) > unseen.sum():
        raise ValueError(f"there are {len(ages)} face-down cards, but {unseen.sum()} are unseen")

    # weights[k]: the chance that k of the cards so far are points, and that none was played.
    weights = np.zeros(len(ages) + 1)
    weights[0] = 1
    so_far = np.arange(len(weights))
    for drawn, age in enumerate(ages):
        left = unseen.sum() - drawn
        is_point = weights * np.maximum(points - so_far, 0) / left
        is_other = weights * np.maximum(others - (drawn - so_far), 0) / left
        weights = np.append(0, is_point[:-1]) + is_other * kept**age

    weights[at_most + 1 :] = 0
    if weights.sum() == 0:
        raise ValueError(
            "no such cards could still be face down; check `gone`, `kept` and `at_most`"
        )
    return Pmf(weights / weights.sum(), pd.Index(so_far, name="hidden points"), name="chance")
