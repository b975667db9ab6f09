"""A counter against a player who assumes fair dice, with the seats swapped on the same rolls."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from catan_lib import race
from catan_lib.checks import choice
from catan_lib.counting._forecasters import FAIR, Forecaster, states_of
from catan_lib.dice.model import DiceModel
from catan_lib.race import deals
from catan_lib.race.forecasts import KNIGHT_STAY, NEXT_ROLL, ROBBER_STAY, TWO_ROLLS
from catan_lib.race.state import DECISIONS
from catan_lib.simulation import Array, Estimate
from catan_lib.typed import items

_HORIZONS_BY_DECISION = {
    "robber": [ROBBER_STAY],
    "discard": [TWO_ROLLS],
    "knight": [KNIGHT_STAY, NEXT_ROLL],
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

    The games are those of `race`: a quick, simple model, with Longest Road as a count of roads.

    The counter uses its forecasts for `decisions`, and fair odds for the rest. `wins` is its share
    of the games, an `unfinished` one counting half, and `first_seat` that seat's. `blocked`,
    `stolen`, `discarded` and `dumped` (lost in trades made to get under the limit) are the cards
    by which it lost *fewer* than its rival, and `cards` is their sum. The last three columns count
    its chances to decide.

    >>> float(duel(FAIR, race.duels(boards=2)).wins.mean())
    0.5
    """
    positions = deals.position_list(positions)
    if not all(deals.has_rival(position) for position in positions):
        raise ValueError("a duel needs positions with a rival, such as race.duels() gives")
    counter_expects = _expected_for(decisions, forecaster)
    counter_first = np.stack([counter_expects, FAIR._expected])
    counter_second = np.stack([FAIR._expected, counter_expects])
    counters_plan = plan or race.Plan()
    rivals_plan = rival_plan or counters_plan

    def from_both_seats(dealt: deals.Deal) -> dict[str, Array]:
        memories = states_of(forecaster.memory, dealt.totals)
        one_way = dealt.run([counters_plan, rivals_plan], counter_first, memories)
        other_way = dealt.run([rivals_plan, counters_plan], counter_second, memories)
        first = _outcome(one_way.racers, counters_seat=0)
        second = _outcome(other_way.racers, counters_seat=1)
        return {name: (first[name] + second[name]) / 2 for name in first}

    return deals.means(
        from_both_seats,
        positions,
        games=games,
        max_rolls=max_rolls,
        rules=rules,
        dice_model=dice_model,
        seed=seed,
    )


def _expected_for(decisions: str | Iterable[str], forecaster: Forecaster) -> Array:
    """The forecaster's expectations where these decisions draw on them, and elsewhere fair ones."""
    expected = FAIR._expected.copy()
    for decision in items(decisions):
        horizons = _HORIZONS_BY_DECISION[choice("decision", decision, _HORIZONS_BY_DECISION)]
        expected[..., horizons] = forecaster._expected[..., horizons]
    return expected


def _outcome(racers: Array, counters_seat: int) -> dict[str, Array]:
    """The columns of `duel`, for each game."""
    counter, rival = racers[:, counters_seat], racers[:, 1 - counters_seat]
    won = racers["rolls"] > 0
    unfinished = 1.0 - won.any(axis=1)
    saved = {loss: rival[loss] - counter[loss] for loss in _LOSSES}
    return {
        "wins": won[:, counters_seat] + unfinished / 2,
        "first_seat": won[:, 0] + unfinished / 2,
        "unfinished": unfinished,
        **saved,
        "cards": np.sum(list(saved.values()), axis=0),
        **{name: counter[name] for name in DECISIONS},
    }


def rating(wins: Estimate) -> Estimate:
    """The gap in Elo rating points that a share of wins stands for.

    >>> round(rating(Estimate(0.64, 0.01)).value)
    100
    """
    share = min(max(wins.value, 1e-6), 1 - 1e-6)  # a clean sweep would be an infinite gap
    log_odds = Estimate(math.log(share / (1 - share)), wins.stderr / (share * (1 - share)))
    return log_odds * (400 / math.log(10))
