"""The points among a rival's face-down cards, by Bayes' rule.

A point card is never played. Any other card survives each idle turn, on which its owner could
have played it and played nothing, with the same chance `kept`.
"""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd
from empiricaldist import Pmf

from catan_lib import checks, typed
from catan_lib.dev_cards._reading import read_deck
from catan_lib.dev_cards._stops import VICTORY_POINT
from catan_lib.simulation import Array
from catan_lib.typed import Amounts

IdleTurns = Iterable[int] | str | int


def hidden_points(
    idle_turns: IdleTurns,
    *,
    elsewhere: IdleTurns = (),
    gone: Amounts = None,
    kept: float = 0.5,
    at_most: int | None = None,
    deck: Amounts = None,
) -> Pmf:
    """The distribution of the number of point cards among a rival's face-down cards.

    `idle_turns` has a number for each card: 0 for one just bought. `elsewhere` has the same for the
    other rivals' cards. `gone` are the cards that you have seen, played by anyone or in your own
    hand. A player who has not won can hold `at_most` so many points.

    >>> [round(float(hidden_points([turns])[1]), 3) for turns in (0, 1, 2)]
    [0.2, 0.333, 0.5]
    """
    theirs = _read_turns(idle_turns)
    others = _read_turns(elsewhere)
    kept = checks.number("kept", kept, 0, 1)
    at_most = len(theirs) if at_most is None else checks.whole("at_most", at_most)
    unseen = read_deck(None, gone, deck)
    points = int(unseen[VICTORY_POINT])
    playable = int(unseen.sum()) - points
    face_down = len(theirs) + len(others)
    if face_down > points + playable:
        raise ValueError(f"there are {face_down} face-down cards, but {unseen.sum()} are unseen")

    # Each way that the face-down cards could be has a weight: the chance of drawing them, which
    # depends only on how many are points, times the chance that the playable ones were kept.
    weights = np.zeros(len(theirs) + 1)
    for held, kept_here in enumerate(_kept_by_points(theirs, kept)):
        for held_elsewhere, kept_elsewhere in enumerate(_kept_by_points(others, kept)):
            drawn = held + held_elsewhere
            ways_to_draw = math.perm(points, drawn) * math.perm(playable, face_down - drawn)
            weights[held] += float(ways_to_draw) * kept_here * kept_elsewhere

    weights[at_most + 1 :] = 0
    if weights.sum() == 0:
        raise ValueError(
            "no such cards could still be face down; check `gone`, `kept` and `at_most`"
        )
    index = pd.RangeIndex(len(weights), name="hidden points")
    return Pmf(weights / weights.sum(), index, name="chance")


def _kept_by_points(idle_turns: list[int], kept: float) -> Array:
    """For 0, 1, 2, ... points among the cards, the chance that the other cards were all kept.

    It is summed over the ways to choose which of the cards are the points.
    """
    sums = np.ones(1)
    for turns in idle_turns:
        # One more card is playable and was kept so long, or it is a point and was sure to be.
        sums = np.convolve(sums, [kept**turns, 1])
    return sums


def _read_turns(idle_turns: IdleTurns) -> list[int]:
    return [checks.whole("idle turns", turns, 0, 1000) for turns in typed.items(idle_turns)]
