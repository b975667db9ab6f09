"""Rolls until you can buy something, trading with the bank when that completes the purchase.

Each item is timed on its own from the same hand. There is no robber, no discard, no trade between
players, and no wait for your turn.

The model is stated in ``_model.py``, once exactly and once as a replay of given rolls. The
functions in ``_exact.py`` and ``_simulation.py`` get the same answers from its compiled twins,
``_fast_chain.py`` and ``_fast_replay.py``. ``_reading.py`` only reads the arguments.
"""

from catan_lib.building._exact import exact, expected
from catan_lib.building._exact import mean_rolls as mean_rolls
from catan_lib.building._simulation import simulate, summary

__all__ = ["exact", "expected", "simulate", "summary"]
