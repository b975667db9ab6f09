"""How many turns Largest Army takes, since knights must be played as well as drawn."""

from collections import defaultdict

import numpy as np
from empiricaldist import Pmf

from catan_lib import checks
from catan_lib.dev_cards._reading import read_chase
from catan_lib.dev_cards._stops import KNIGHT, distribution
from catan_lib.rules import LARGEST_ARMY, LARGEST_DECK
from catan_lib.typed import Amounts


def army_turns(
    *,
    knights: int = LARGEST_ARMY,
    cards_per_turn: int = 1,
    gone: Amounts = None,
    deck: Amounts = None,
) -> Pmf:
    """The distribution of the turn on which you play your last knight, buying from turn 1.

    You play one card a turn, and none on the turn that you bought it.

    >>> round(float(army_turns().mean()), 6)
    6.2
    """
    knights = checks.whole("knights", knights, 1)
    cards_per_turn = checks.whole("cards_per_turn", cards_per_turn, 1, LARGEST_DECK)
    chase = read_chase({"knight": knights}, hand=None, gone=gone, deck=deck)
    chase.require_reachable()
    deck_size, deck_knights = chase.deck.sum(), chase.deck[KNIGHT]

    # Go down the deck a card at a time, keeping the chance of each state. A state is the number of
    # knights found, and the turn on which the latest of them gets played.
    states = {(0, 0): 1.0}
    for cards_drawn in range(deck_size):
        bought_on = cards_drawn // cards_per_turn + 1
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (found, played_on), chance in states.items():
            if found == knights:
                following[found, played_on] += chance
                continue
            p_knight = (deck_knights - found) / (deck_size - cards_drawn)
            next_played_on = max(played_on, bought_on) + 1
            following[found + 1, next_played_on] += chance * p_knight
            if p_knight < 1:
                following[found, played_on] += chance * (1 - p_knight)
        states = following

    turns = np.array([played_on for _, played_on in states])
    return distribution(turns, np.array(list(states.values())), "turn")
