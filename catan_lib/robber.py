"""What the robber blocks, and what a knight is worth. A settlement counts 1 and a city 2."""

from dataclasses import KW_ONLY, dataclass

import numpy as np
import pandas as pd
from empiricaldist import Pmf

from catan_lib import checks, dice
from catan_lib.compiled import kernel
from catan_lib.dice.model import DiceModel
from catan_lib.rules import NUMBERS, OUTCOMES, PIPS
from catan_lib.simulation import Array

__all__ = ["Hex", "blocked", "knight_value", "simulate", "stay"]

_SEVEN = PIPS[7] / OUTCOMES
_FOLLOW_ROLLS = 200  # a fair stay outlasts this once in 10^15
MOST_BUILDINGS = 6  # three cities


@dataclass(frozen=True)
class Hex:
    """A hex's number (None for the desert), and the buildings on it."""

    number: int | None
    _: KW_ONLY
    rivals: int = 0
    mine: int = 0

    def __post_init__(self) -> None:
        checks.settle(
            self,
            number=None if self.number is None else checks.token(self.number),
            rivals=checks.whole("rivals", self.rivals, 0, MOST_BUILDINGS),
            mine=checks.whole("mine", self.mine, 0, MOST_BUILDINGS),
        )
        if self.rivals + self.mine > MOST_BUILDINGS:
            raise ValueError(
                f"a hex has room for three cities, so rivals + mine is at most {MOST_BUILDINGS}, "
                f"not {self.rivals} + {self.mine}"
            )


def _survival(knight_rate: float) -> float:
    """The chance that the robber sees one more paying roll, which is any but a 7."""
    return (1 - checks.number("knight_rate", knight_rate, 0, 1)) * (1 - _SEVEN)


def stay(*, knight_rate: float = 0) -> Pmf:
    """The distribution of paying rolls that the robber sits through, with fair dice.

    `knight_rate` is the chance that someone plays a knight before any one roll.

    >>> round(float(stay().mean()), 6)
    5.0
    """
    survival = _survival(knight_rate)
    paying = pd.RangeIndex(_FOLLOW_ROLLS, name="paying rolls")
    chances = (1 - survival) * survival ** paying.to_numpy()
    return Pmf(chances, index=paying, name="chance")


def blocked(number: int | None, *, buildings: int = 1, knight_rate: float = 0) -> float:
    """Expected cards that one stay on this number denies its buildings, with fair dice.

    >>> round(blocked(6, buildings=3), 6)
    2.5
    """
    spot, survival = Hex(number, rivals=buildings), _survival(knight_rate)
    share = 0 if spot.number is None else PIPS[spot.number] / (OUTCOMES - PIPS[7])
    return spot.rivals * share * survival / (1 - survival)


def knight_value(*, onto: Hex, off: Hex | None = None, knight_rate: float = 0) -> float:
    """The swing in cards from moving the robber: cards blocked, cards freed, and one stolen.

    >>> round(knight_value(onto=Hex(6, rivals=3), off=Hex(8, rivals=2, mine=1)), 3)
    2.667
    """

    def harm(spot: Hex) -> float:
        if not isinstance(spot, Hex):
            raise ValueError(f"onto and off must each be a robber.Hex, not {checks.quoted(spot)}")
        return (spot.rivals - spot.mine) * blocked(spot.number, knight_rate=knight_rate)

    return harm(onto) - harm(Hex(None) if off is None else off) + (onto.rivals > 0)


def simulate(
    *,
    dice_model: DiceModel = "fair",
    placed_by: str = "seven",
    knight_rate: float = 0,
    games: int = 20_000,
    rolls: int = 70,
    seed: int = 0,
) -> "pd.Series":
    """Estimates of the cards blocked per settlement on each number, and of the whole "stay".

    The robber is placed after each seven of the first `rolls`, or by a "knight" before each of
    them, and every stay is followed to its end. Rivals' knights are averaged over exactly.

    >>> round(simulate()["stay"].value)
    5
    """
    by_seven = checks.choice("placement", placed_by, ("seven", "knight")) == "seven"
    unmoved = 1 - checks.number("knight_rate", knight_rate, 0, 1)
    rolls = checks.whole("rolls", rolls, 1, 100_000)

    def measure(totals: Array) -> tuple[Array, Array]:
        if not (totals[:, rolls:] == 7).any(axis=1).all():
            raise ValueError(f"{dice_model} went {_FOLLOW_ROLLS} rolls without a 7")
        counts, placements = _follow(totals, rolls, by_seven, unmoved)
        return np.column_stack([counts[:, NUMBERS], counts.sum(axis=1)]), placements

    found = dice.average(dice_model, measure, games=games, rolls=rolls + _FOLLOW_ROLLS, seed=seed)
    if found.hasnans:
        raise ValueError(f"no 7 came up in {games} games of {rolls} rolls; simulate more")
    return found.set_axis(pd.Index([*NUMBERS, "stay"], name="number"))


@kernel
def _follow(totals: Array, rolls: int, by_seven: bool, unmoved: float) -> tuple[Array, Array]:
    """For each game, the rolls of each total summed over all stays, and the number of stays."""
    counts, placements = np.zeros((len(totals), 13)), np.zeros(len(totals))
    for game in range(len(totals)):
        staying = 0.0
        for roll, total in enumerate(totals[game]):
            if roll < rolls and not by_seven:
                staying += 1
                placements[game] += 1
            staying *= unmoved
            if total != 7:
                counts[game, total] += staying
            elif roll >= rolls:
                break
            else:
                staying = 1.0 if by_seven else 0.0
                placements[game] += by_seven
    return counts, placements
