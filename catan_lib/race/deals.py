"""Deal all that chance decides before the race, so that different plans can meet the same luck."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.checks import at_most, whole
from catan_lib.dice import Balanced
from catan_lib.dice.model import DiceModel
from catan_lib.dice.names import named
from catan_lib.race import _play
from catan_lib.race._positions import Position
from catan_lib.race._terms import Plan, Rules
from catan_lib.race.forecasts import HORIZONS
from catan_lib.race.state import DECK, RACER, TABLE
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array
from catan_lib.typed import items

BLOCK_GAMES = 1000
MAX_RACES = 1_000_000_000
MAX_ROLLS = 10_000  # in one race


class Ending(NamedTuple):
    """Each game's TABLE and its two RACERs, as they stood when it ended."""

    tables: Array
    racers: Array


class Deal(NamedTuple):
    """For each game, its table with the deck shuffled, its rolls, and what decides its thefts."""

    tables: Array
    totals: Array  # games × rolls
    steal_draws: Array  # games × rolls × (AFTER_SEVEN, AFTER_KNIGHT), each from 0 to 1

    def run(
        self, plans: Sequence[Plan], forecasts: Array | None = None, memories: Array | None = None
    ) -> Ending:
        """Play the games with a plan for each seat. The deal itself stays as it is.

        Racers expect fair odds, unless given `memories` (games × rolls × totals), the state of
        mind before each roll, and `forecasts` (seats × totals × states × horizons).
        """
        games = len(self.totals)
        # Copying bytes is many times faster than copying records field by field.
        tables = self.tables.view(np.uint8).copy().view(TABLE)
        both = bytearray().join(plan._racer for plan in plans)
        racers = np.frombuffer(both * games, RACER).reshape(games, 2)
        racers["seat"] = 0, 1
        if forecasts is None or memories is None:
            # Empty arrays in place of None, for which numba would compile a second version.
            forecasts = np.zeros((2, len(TOTALS), 0, HORIZONS), np.float32)
            memories = np.zeros((games, 0, len(TOTALS)), np.int16)
        _play.races(tables, racers, self.totals, self.steal_draws, forecasts, memories)
        return Ending(tables, racers)


def position_list(positions: Position | Iterable[Position]) -> list[Position]:
    """The positions of a study, checked. A single one stands for a list of one."""
    listed = items(positions)
    if not listed:
        raise ValueError("there are no positions to race from")
    for position in listed:
        if not isinstance(position, Position):
            raise ValueError(
                f"each position must be a race.Position, not a {type(position).__name__}; "
                "race.starts() and race.duels() give lists of them"
            )
    return listed


def has_rival(position: Position) -> bool:
    return position._racers == 2


def _table_size(position: Position, rules: Rules) -> int:
    """Two racers have the table to themselves."""
    return 2 if has_rival(position) else rules.players


def deal(
    positions: Sequence[Position], totals: Array, rules: Rules, rng: np.random.Generator
) -> Deal:
    """A game from each position, on its row of the totals."""
    tables = np.frombuffer(bytearray().join(position._table for position in positions), TABLE)
    for name, value in asdict(rules).items():
        tables["with_robber" if name == "robber" else name] = value
    tables["players"] = [_table_size(position, rules) for position in positions]
    tables["deck"] = rng.permuted(np.tile(DECK, (len(totals), 1)), axis=1)
    return Deal(tables, totals, steal_draws=rng.random((*totals.shape, 2), np.float32))


def means(
    measure: Callable[[Deal], dict[str, Array]],
    positions: Sequence[Position],
    *,
    games: int,
    max_rolls: int,
    rules: Rules,
    dice_model: DiceModel,
    seed: int,
) -> pd.DataFrame:
    """For each position, the means over its games of what `measure` finds. The index numbers boards."""
    games = whole("games", games, 1)
    max_rolls = whole("max_rolls", max_rolls, 1, MAX_ROLLS)
    races = len(positions) * games
    at_most("positions × games", races, MAX_RACES)

    def measure_block(rng: np.random.Generator, part: range) -> tuple[Array, dict[str, Array]]:
        rows = np.array(part) // games  # each race's position; a position's games are consecutive
        starts = [positions[row] for row in rows]
        table_sizes = [_table_size(start, rules) for start in starts]
        totals = _rolled(dice_model, table_sizes, max_rolls, rng)
        return rows, measure(deal(starts, totals, rules, rng))

    sums: dict[str, Array] = defaultdict(lambda: np.zeros(len(positions)))
    for rows, measured in simulation.blocks(measure_block, races, BLOCK_GAMES, seed):
        for name, values in measured.items():
            np.add.at(sums[name], rows, values)
    return pd.DataFrame(sums, _board_numbers(positions)) / games


def _rolled(
    dice_model: DiceModel, table_sizes: list[int], rolls: int, rng: np.random.Generator
) -> Array:
    """A game of totals for each table. Dice named "balanced" share the 7s among its players."""
    totals = np.empty((len(table_sizes), rolls), np.int16)
    for players in sorted(set(table_sizes)):
        dice = named(dice_model)
        if isinstance(dice_model, str) and isinstance(dice, Balanced):
            dice = Balanced(players=max(players, 2))  # there are no balanced dice for one
        games = np.equal(table_sizes, players)
        totals[games] = dice.draw(rng, int(games.sum()), rolls)
    return totals


def _board_numbers(positions: Sequence[Position]) -> "pd.Index[int]":
    """Each position's board, counted from 0 in the order in which the boards first appear."""
    seen: dict[object, int] = {}
    numbers = [seen.setdefault(position.board, len(seen)) for position in positions]
    return pd.Index(numbers, name="board")
