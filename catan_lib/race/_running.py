"""Run races on given rolls or simulated ones, and report them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import boards, dice, simulation
from catan_lib._checks import whole
from catan_lib.dice._model import FAIR, as_totals
from catan_lib.race import _play
from catan_lib.race._state import DECISIONS, DECK, RACER, TALLIES
from catan_lib.race._terms import ORDERS, STANDARD, Plan, Position, Rules
from catan_lib.rules import BANK_RATIO
from catan_lib.simulation import Array

# With fair dice: a total's count before the next 7 (twice), in two rolls, and on the next roll.
FAIR_SIGHT = np.column_stack([FAIR / FAIR[5], FAIR / FAIR[5], 1 - (1 - FAIR) ** 2, FAIR]).astype(
    "f4"
)
BLOCK_GAMES = 1000
MAX_RACES = 1_000_000_000


class Games(NamedTuple):
    """All that chance decides, so that different plans can meet the very same luck."""

    tables: Array
    last_settlements: Array
    totals: Array
    luck: Array


def deal(
    positions: Sequence[Position], totals: Array, rules: Rules, rng: np.random.Generator
) -> Games:
    """The positions share the games equally, in order."""
    each = len(totals) // len(positions)
    tables = np.repeat(
        np.frombuffer(b"".join(p._table.tobytes() for p in positions), positions[0]._table.dtype),
        each,
    )
    for name, value in asdict(rules).items():
        tables["with_robber" if name == "robber" else name] = value
    tables["players"][tables["racers"] == 2] = 2
    tables["deck"] = rng.permuted(np.tile(DECK, (len(totals), 1)), axis=1)
    last = [[[-1, *p._spots[group]][-1] for group in (0, 2)] for p in positions]
    return Games(
        tables, np.repeat(last, each, axis=0), totals, rng.random((*totals.shape, 2), "f4")
    )


def run(
    games: Games, plans: Sequence[Plan], sights: Array | None = None, memory: Array | None = None
) -> tuple[Array, Array, Array]:
    """The final tables, racers and points. `sights[seat, total, memory]` is what a racer expects."""
    start = np.zeros(2, RACER)
    start["seat"], start["ratio"], start["sight"][:, :, 2:] = (0, 1), BANK_RATIO, FAIR_SIGHT.T
    for racer, plan in zip(start, plans, strict=True):
        wants = ("want_cities", "want_buildings", "want_card_points", "want_road")
        habits = {name: getattr(plan, name) for name in ("caution", "waste", "hold")}
        for name, value in (dict(zip(wants, plan._wants(), strict=True)) | habits).items():
            racer[name] = value
        racer["by_parts"], racer["patience"] = bool(plan.victory), ORDERS[plan.order]
    count = len(games.totals)
    # Copying bytes is many times faster than copying records field by field.
    tables = games.tables.view(np.uint8).copy().view(games.tables.dtype)
    racers = np.tile(start.view(np.uint8), (count, 1)).view(RACER)
    racers["last_settlement"], points = games.last_settlements, np.zeros((count, 2), np.int64)
    if sights is None or memory is None:
        sights, memory = np.zeros((2, 11, 1, 4), "f4"), np.zeros((count, 0, 11), np.int16)
    _play.races(tables, racers, games.totals, games.luck, sights, memory, points)
    return tables, racers, points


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

    >>> start = Position(boards.beginner(), "C9 E4")
    >>> int(play(start, dice.Fair().roll(games=1, rolls=400)).points.iloc[0]) >= 10
    True
    """
    rng = np.random.default_rng(whole("seed", seed))
    games = deal([position], np.atleast_2d(as_totals(totals)), rules, rng)
    tables, racers, points = run(games, [plan or Plan(), rival_plan or plan or Plan()])
    seats = int(position._table["racers"])
    racers = racers[:, :seats]
    columns = {
        "rolls": racers["rolls"],
        "points": points[:, :seats],
        **{name: racers[name] for name in ("cities", "settlements", "roads", "knights")},
        "point_cards": racers["cards"][..., 1],
        "longest_road": tables["road_holder"][:, None] == racers["seat"],
        "largest_army": tables["army_holder"][:, None] == racers["seat"],
        "hand": racers["hand"].sum(axis=-1),
        **{name: racers[name] for name in TALLIES + DECISIONS},
    }
    index = pd.MultiIndex.from_product([range(len(racers)), range(seats)], names=["game", "seat"])
    found = pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index)
    return found.assign(rolls=found.rolls.astype("Int64").mask(found.rolls == 0))


def over_positions(
    measure: Callable[[Games], Array],
    positions: Sequence[Position],
    *,
    games: int,
    rolls: int,
    rules: Rules,
    dice_model: str | dice.Dice,
    seed: int,
) -> Array:
    """For each position, the mean over its games of what `measure` gives for each game."""
    games, rolls, model = (
        whole("games", games, 1),
        whole("max_rolls", rolls, 1, 10_000),
        dice.named(dice_model),
    )
    whole("positions × games", len(positions) * games, 1, MAX_RACES)
    # Many games of one position are dealt in equal helpings, so that memory stays flat.
    helpings = -(-games // BLOCK_GAMES)
    each = -(-games // helpings)

    def block(rng: np.random.Generator, part: range) -> Array:
        dealt = deal(
            [positions[i // helpings] for i in part],
            model._draw(rng, len(part) * each, rolls),
            rules,
            rng,
        )
        return np.asarray(measure(dealt).reshape(len(part), each, -1).mean(axis=1))

    means = np.vstack(
        list(simulation.blocks(block, len(positions) * helpings, BLOCK_GAMES // each, seed))
    )
    return np.asarray(means.reshape(len(positions), helpings, -1).mean(axis=1))


def times(
    positions: Sequence[Position],
    plans: Mapping[str, Plan],
    *,
    games: int = 10,
    max_rolls: int = 1000,
    rules: Rules = STANDARD,
    dice_model: str | dice.Dice = "fair",
    seed: int = 0,
) -> pd.DataFrame:
    """Mean rolls to win, with a row for each position and a column for each plan.

    Every plan meets the same rolls and decks. A mean is NaN if any of its games is unfinished.

    >>> times(starts(boards=2), {"mine": Plan()}).shape
    (8, 1)
    """

    def measure(dealt: Games) -> Array:
        rolls = np.column_stack(
            [run(dealt, [p, p])[1]["rolls"].max(axis=1) for p in plans.values()]
        )
        return np.where(rolls > 0, rolls, np.nan)

    means = over_positions(
        measure,
        positions,
        games=games,
        rolls=max_rolls,
        rules=rules,
        dice_model=dice_model,
        seed=seed,
    )
    return pd.DataFrame(means, columns=list(plans)).rename_axis("position")


def starts(*, boards: int = 100, players: int = 4, seed: int = 0) -> list[Position]:
    """Each seat's drafted opening on so many random boards, with the other seats' as `taken`.

    >>> len(starts(boards=3, players=2))
    6
    """
    found = []
    for board, picks in _drafts(boards, players, seed):
        found += [
            Position(board, mine, taken=[s for p in picks if p != mine for s in p])
            for mine in picks
        ]
    return found


def duels(*, boards: int = 100, seed: int = 0) -> list[Position]:
    """Two drafted openings against each other on each of so many random boards.

    >>> len(duels(boards=3))
    3
    """
    return [
        Position(board, first, rival=second) for board, (first, second) in _drafts(boards, 2, seed)
    ]


def _drafts(
    count: int, players: int, seed: int
) -> list[tuple[boards.Board, Sequence[tuple[str, str]]]]:
    seeds = np.random.default_rng(whole("seed", seed)).integers(
        2**62, size=whole("boards", count, 1, 100_000)
    )
    laid = (boards.random(seed=int(each)) for each in seeds)
    return [(board, boards.draft(board, players=players)) for board in laid]
