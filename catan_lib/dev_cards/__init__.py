"""Exact odds and costs of drawing development cards until a target is met.

A target is a number of points, or cards such as ``{"knight": 3}`` or "knight 3". It includes
the cards in `hand`. Cards that opponents are known to have are `gone`. Three knights always
count as Largest Army. A `deck` such as "knight 20, monopoly 3" changes the cards that the game
began with, and a kind that it does not name keeps its usual count.

The model is in ``_stops.py``: the chance of every set of cards that drawing can stop on.
``_draws.py`` and ``_cost.py`` sum over those sets, and ``_army.py`` adds the wait to play knights.
``_hidden.py`` looks the other way, at what a rival has drawn. ``_reading.py`` only reads hands and
targets.
"""

from catan_lib.dev_cards._army import army_turns
from catan_lib.dev_cards._cost import VALUES as VALUES
from catan_lib.dev_cards._cost import Outlook as Outlook
from catan_lib.dev_cards._cost import net_cost
from catan_lib.dev_cards._cost import outlook as outlook
from catan_lib.dev_cards._draws import draws_for, draws_for_points, outcomes, reachable, remaining
from catan_lib.dev_cards._hidden import hidden_points
from catan_lib.dev_cards._reading import Target as Target

__all__ = [
    "army_turns",
    "draws_for",
    "draws_for_points",
    "hidden_points",
    "net_cost",
    "outcomes",
    "reachable",
    "remaining",
]
