"""A board as arrays by intersection, for compiled code."""

import numpy as np

from catan_lib import trade
from catan_lib.boards._board import Board
from catan_lib.boards.geometry import NAMES
from catan_lib.rules import BANK_RATIO, HARBORS, RESOURCES
from catan_lib.simulation import Array

_HARBOR_RATIOS = {kind: trade.ratio_row(kind) for kind in HARBORS}


def pips(board: Board) -> Array:
    """A settlement's pips, by intersection and resource."""
    return board._pips.copy()


def ratios(board: Board) -> Array:
    """The cards that buy one card, by the intersection of a building and the resource given."""
    by_spot = np.full((len(NAMES), len(RESOURCES)), BANK_RATIO)
    for spot, kind in board._harbor_at.items():
        by_spot[spot] = _HARBOR_RATIOS[kind]
    return by_spot
