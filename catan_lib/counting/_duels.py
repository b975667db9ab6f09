"""A counter against a player who assumes fair dice, with the seats swapped on the same rolls."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from catan_lib import race
from catan_lib.checks import choice
from catan_lib.counting._forecasters import FAIR, Forecaster
from catan_lib.dice.model import DiceModel
from catan_lib.race import _deals, _state
from catan_lib.simulation import Array, Estimate
from catan_lib.typed import items

# The forecasts that each decision draws on.
_VIEWS = {
    "robber": [_state.ROBBER_STAY],
    "discard": [_state.TWO_ROLLS],
    "knight": [_state.KNIGHT_STAY, _state.NEXT_ROLL],
}
_LOSSES = ("blocked", "stolen", "discarded", "dumped")


def duel(
    forecaster: Forecaster,
    positions: Sequence[race.Position],
    *,
    decisions: str | Iterable[str] = ("robber", "discard", "knight"),
    games: int = 10,
    max_rolls: int = 160,
    plan: race.Plan | None = None,
    rival_plan: race.Plan | None = None,
    rules: race.Rules = race.STANDARD,
    dice_model: DiceModel = "balanced",
    seed: int = 0,
) -> pd.DataFrame:
    """A row for each position, of means over its `games`, each played once from either seat.

    The counter uses its forecasts for `decisions`, and fair odds for the rest. `wins` is its share
    of the games, an `unfinished` one counting half, and `first_seat` that seat's. `blocked`,
    `stolen`, `discarded` and `dumped` (lost in trades made to get under the limit) are the cards
    by which it lost *fewer* than its rival, and `cards` is their sum. The last three columns count
    its chances to decide.

    >>> float(duel(FAIR, race.duels(boards=2)).wins.mean())
    0.5
    """
    if not all(position._racers == 2 for position in positions):
        raise ValueError("a duel needs positions with a rival, such as race.duels() gives")
    views = [view for name in items(decisions) for view in _VIEWS[choice("decision", name, _VIEWS)]]
    sight = np.where(np.isin(range(4), views), forecaster._sight, FAIR._sight)
    seatings = np.stack([sight, FAIR._sight]), np.stack([FAIR._sight, sight])
    plans = [plan or race.Plan(), rival_plan or plan or race.Plan()]

    def measure(dealt: _deals.Deal) -> dict[str, Array]:
        memory = forecaster._states(dealt.totals)
        first = _outcome(dealt.run(plans, seatings[0], memory)[1], seat=0)
        second = _outcome(dealt.run(plans[::-1], seatings[1], memory)[1], seat=1)
        return {name: (first[name] + second[name]) / 2 for name in first}

    return _deals.means(measure, positions, games, max_rolls, rules, dice_model, seed)


def _outcome(racers: Array, seat: int) -> dict[str, Array]:
    counter, rival, won = racers[:, seat], racers[:, 1 - seat], racers["rolls"] > 0
    unfinished = 1.0 - won.any(axis=1)
    saved = {loss: rival[loss] - counter[loss] for loss in _LOSSES}
    return {
        "wins": won[:, seat] + unfinished / 2,
        "first_seat": won[:, 0] + unfinished / 2,
        "unfinished": unfinished,
        **saved,
        "cards": np.sum(list(saved.values()), axis=0),
        **{name: counter[name] for name in _state.DECISIONS},
    }


def rating(wins: Estimate) -> Estimate:
    """The gap in Elo rating points that a share of wins stands for.

    >>> round(rating(Estimate(0.64, 0.01)).value)
    100
    """
    share = min(max(wins.value, 1e-6), 1 - 1e-6)
    log_odds = Estimate(math.log(share / (1 - share)), wins.stderr / (share * (1 - share)))
    return log_odds * (400 / math.log(10))
