"""Run races on given rolls or on simulated ones, and report them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib.checks import whole
from catan_lib.dice.model import DiceModel, as_totals
from catan_lib.race._positions import Position
from catan_lib.race._terms import STANDARD, Plan, Rules
from catan_lib.race.deals import Deal, deal, means, position_list
from catan_lib.race.state import POINT, TALLIES
from catan_lib.simulation import Array

_STANDING = ("rolls", "points", "cities", "settlements", "roads", "knights")


def play(
    position: Position,
    totals: ArrayLike,
    *,
    plan: Plan | None = None,
    rival_plan: Plan | None = None,
    rules: Rules = STANDARD,
    seed: int = 0,
) -> pd.DataFrame:
    """Race on these rolls (one game, or games × rolls). `seed` shuffles the deck and picks steals.

    There is a row for each game and seat. `rolls` is when that racer won, and <NA> if they did not.
    The rest is their final position, and where their cards came from and went.

    >>> from catan_lib import boards, dice
    >>> start = Position(boards.beginner(), "C9 E4")
    >>> int(play(start, dice.Fair().roll(games=1, rolls=400)).points.iloc[0]) >= 10
    True
    """
    if not isinstance(position, Position):
        raise ValueError(
            f"race.play takes one Position, not a {type(position).__name__}; "
            "pick one from a list of positions, or give the list to race.times"
        )
    games = np.atleast_2d(as_totals(totals))
    rng = np.random.default_rng(whole("seed", seed))
    plans = [plan or Plan(), rival_plan or plan or Plan()]
    tables, racers = deal([position] * len(games), games, rules, rng).run(plans)
    racers = racers[:, : position._racers]
    columns = {
        **{name: racers[name] for name in _STANDING},
        "point_cards": racers["cards"][..., POINT],
        "longest_road": tables["road_holder"][:, None] == racers["seat"],
        "largest_army": tables["army_holder"][:, None] == racers["seat"],
        **{name: racers[name] for name in TALLIES},
        "hand": racers["hand"].sum(axis=-1),
    }
    index = pd.MultiIndex.from_product(
        [range(len(games)), range(position._racers)], names=["game", "seat"]
    )
    report = pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index)
    report["rolls"] = report.rolls.astype("Int64").mask(report.rolls == 0)
    return report


def times(
    positions: Sequence[Position],
    plans: Mapping[str, Plan],
    *,
    games: int = 10,
    max_rolls: int = 1000,
    rules: Rules = STANDARD,
    dice_model: DiceModel = "fair",
    seed: int = 0,
) -> pd.DataFrame:
    """Mean rolls to win: a row for each position, indexed by its board, and a column for each plan.

    Every plan meets the same rolls and decks. A mean is NaN if any of its games is unfinished.
    The name "balanced" gives balanced dice for as many players as the table has.

    >>> from catan_lib.race import starts
    >>> times(starts(boards=2, players=3), {"mine": Plan()}).index.tolist()
    [0, 0, 0, 1, 1, 1]
    """
    if not hasattr(plans, "items"):
        raise ValueError('give each plan a name for its column: {"mine": race.Plan()}')

    def rolls_to_win(dealt: Deal) -> dict[str, Array]:
        by_plan = {}
        for name, plan in plans.items():
            rolls = dealt.run([plan, plan]).racers["rolls"].max(axis=1)  # 0 if neither seat won
            by_plan[name] = np.where(rolls > 0, rolls, np.nan)
        return by_plan

    return means(
        rolls_to_win,
        position_list(positions),
        games=games,
        max_rolls=max_rolls,
        rules=rules,
        dice_model=dice_model,
        seed=seed,
    )
