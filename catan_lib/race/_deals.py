"""Deal all that chance decides before the race, so that different plans can meet the same luck."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.checks import whole
from catan_lib.dice.model import DiceModel
from catan_lib.dice.names import named
from catan_lib.race import _play
from catan_lib.race._positions import Position
from catan_lib.race._state import DECK, RACER, TABLE
from catan_lib.race._terms import Plan, Rules
from catan_lib.simulation import Array

BLOCK_GAMES = 1000
MAX_RACES = 1_000_000_000


class Deal(NamedTuple):
    """For each game, its table with the deck shuffled, its rolls, and the luck of its steals."""

    tables: Array
    totals: Array
    luck: Array

    def run(
        self, plans: Sequence[Plan], sights: Array | None = None, memory: Array | None = None
    ) -> tuple[Array, Array]:
        """The final tables and racers. `sights[seat, total, memory]` is what a racer expects."""
        games = len(self.totals)
        # Copying bytes is many times faster than copying records field by field.
        tables = self.tables.view(np.uint8).copy().view(TABLE)
        both = bytearray().join(plan._racer for plan in plans)
        racers = np.frombuffer(both * games, RACER).reshape(games, 2)
        racers["seat"] = 0, 1
        if sights is None or memory is None:
            sights, memory = np.zeros((2, 11, 1, 4), "f4"), np.zeros((games, 0, 11), np.int16)
        _play.races(tables, racers, self.totals, self.luck, sights, memory)
        return tables, racers


def deal(
    positions: Sequence[Position], totals: Array, rules: Rules, rng: np.random.Generator
) -> Deal:
    """A game from each position, on its row of the totals."""
    tables = np.frombuffer(bytearray().join(position._table for position in positions), TABLE)
    for name, value in asdict(rules).items():
        tables["with_robber" if name == "robber" else name] = value
    tables["players"][tables["racers"] == 2] = 2
    tables["deck"] = rng.permuted(np.tile(DECK, (len(totals), 1)), axis=1)
    return Deal(tables, totals, rng.random((*totals.shape, 2), "f4"))


def means(
    measure: Callable[[Deal], dict[str, Array]],
    positions: Sequence[Position],
    games: int,
    max_rolls: int,
    rules: Rules,
    dice_model: DiceModel,
    seed: int,
) -> pd.DataFrame:
    """For each position, the means over its games of what `measure` finds. The index numbers boards."""
    games, max_rolls = whole("games", games, 1), whole("max_rolls", max_rolls, 1, 10_000)
    races = whole("positions × games", len(positions) * games, 1, MAX_RACES)

    def block(rng: np.random.Generator, part: range) -> tuple[Array, dict[str, Array]]:
        starts, totals = np.array(part) // games, named(dice_model).draw(rng, len(part), max_rolls)
        return starts, measure(deal([positions[i] for i in starts], totals, rules, rng))

    sums: dict[str, Array] = defaultdict(lambda: np.zeros(len(positions)))
    for starts, found in simulation.blocks(block, races, BLOCK_GAMES, seed):
        for name, values in found.items():
            np.add.at(sums[name], starts, values)
    boards: dict[object, int] = {}
    numbers = [boards.setdefault(position.board, len(boards)) for position in positions]
    return pd.DataFrame(sums, pd.Index(numbers, name="board")) / games
