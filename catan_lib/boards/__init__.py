"""Boards, and where to build or put the robber on one.

Intersections are named by their zigzag row and their place in it: A1 at the top left to F7.

Read ``geometry.py`` for the island's shape and ``_board.py`` for a board. ``_choices.py`` ranks
places by their building times, ``drafting.py`` picks openings by their pips, and ``_odds.py``
counts the ways that a random board can fall, as ``_flaws.py`` does for the rules of balance.
``layouts.py`` and ``arrays.py`` serve simulations, and ``text.py`` and ``places.py`` only read
what players type.
"""

from catan_lib.boards._board import Board, beginner, random
from catan_lib.boards._choices import names, next_buildings, openings, robber_targets, spots
from catan_lib.boards._flaws import flaw_odds, flaws
from catan_lib.boards._odds import pip_odds
from catan_lib.boards._score import opening_score
from catan_lib.boards.drafting import draft
from catan_lib.boards.text import read

__all__ = [
    "Board",
    "beginner",
    "draft",
    "flaw_odds",
    "flaws",
    "names",
    "next_buildings",
    "opening_score",
    "openings",
    "pip_odds",
    "random",
    "read",
    "robber_targets",
    "spots",
]
