"""Score forecasts in bits: what a player gains by knowing how the dice work."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib.dice.fair import Fair
from catan_lib.dice.games import average
from catan_lib.dice.model import FAIR, DiceModel, as_totals
from catan_lib.dice.names import named
from catan_lib.simulation import Array


@dataclass(frozen=True)
class Edge:
    """Mean log scores in bits per roll, and the edge's standard error.

    A log score is log2 of the chance that a player gave to the roll that came. The `naive` player
    assumes fair dice, the `informed` one knows the model, and `edge` is the difference. `estimates`
    has all three, each with its error.

    >>> round(edge("balanced", games=2000).edge, 2)
    0.26
    """

    naive: float
    informed: float
    edge: float
    stderr: float
    estimates: pd.Series = field(compare=False)

    def __repr__(self) -> str:
        scores = ", ".join(f"{name} {score}" for name, score in self.estimates.items())
        return f"Edge({scores} bits per roll; 95% intervals)"


def edge(dice_model: DiceModel, *, games: int = 100_000, rolls: int = 70, seed: int = 0) -> Edge:
    """How many bits a roll a player gains by knowing the model, over one who assumes fair dice.

    >>> edge(Fair(), games=10).edge
    0.0
    """
    model = named(dice_model)

    def scores(totals: Array) -> Array:
        naive = np.log2(Fair()._chances(totals)).mean(axis=1)
        informed = np.log2(model._chances(totals)).mean(axis=1)
        return np.column_stack([naive, informed, informed - naive])

    found = average(model, scores, games=games, rolls=rolls, seed=seed)
    found.index = pd.Index(["naive", "informed", "edge"])
    naive, informed, gain = found
    return Edge(naive.value, informed.value, gain.value, gain.stderr, found)


def bits(dice_model: DiceModel, totals: ArrayLike) -> Array:
    """For each roll, log2 of its chance under the model over its chance under fair dice.

    >>> bits("balanced", [2, 2]).tolist()
    [0.0, -inf]
    """
    with np.errstate(divide="ignore"):
        return np.asarray(np.log2(named(dice_model).chances(totals) / Fair().chances(totals)))


def divergence(forecasts: ArrayLike) -> Array:
    """The KL divergence in bits from fair dice of each forecast (a last axis for 2..12).

    >>> round(float(divergence([0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0])), 3)  # certain of a 7
    2.585
    """
    chances = np.asarray(forecasts, dtype=float)
    if chances.shape[-1:] != FAIR.shape or not np.allclose(np.abs(chances).sum(axis=-1), 1):
        raise ValueError("a forecast is eleven chances, for 2..12, that sum to 1")
    gain = np.log2(chances / FAIR, where=chances > 0, out=np.zeros_like(chances))
    return np.asarray((chances * gain).sum(axis=-1))


def evidence(totals: ArrayLike, models: Mapping[str, DiceModel]) -> pd.DataFrame:
    """Each model's running total of bits over fair dice; -inf once a roll rules it out."""
    history = as_totals(totals, one_game=True)
    running = {name: bits(model, history).cumsum() for name, model in models.items()}
    return pd.DataFrame(running, index=pd.RangeIndex(1, len(history) + 1, name="roll"))
