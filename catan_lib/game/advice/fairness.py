"""How evenly a board treats the seats, and the search for one that treats them alike."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.boards import Board, flaws, random
from catan_lib.checks import quoted, whole
from catan_lib.dice import Fair
from catan_lib.dice.rolling import Rolls
from catan_lib.game.engine.table import NOBODY, SEATS
from catan_lib.game.players.player import Player, built_in, minds_of
from catan_lib.game.playing.batches import BLOCK, MAX_ROLLS, batch, play_on
from catan_lib.game.playing.play import MOST_KEPT
from catan_lib.game.state.setup import USUAL, Rules, lay_board, new_tables
from catan_lib.game.state.state import SEEDS
from catan_lib.simulation import Array

_CANDIDATES = (64, 32, 16, 8, 4)  # in each round of the search
_LEVELS = ("standard", "casual")


def wins_by_seat(
    boards: Sequence[Board],
    *,
    player: str | Player = "standard",
    players: int = 4,
    games: int = 1000,
    rules: Rules = USUAL,
    seed: int = 0,
) -> pd.DataFrame:
    """Each seat's share of so many `games` on each board, between copies of one player.

    There is a row for each board and a column for each seat. Every game has a draft of its own,
    and one that nobody finishes is shared equally.
    """
    if not isinstance(boards, Sequence) or not boards:
        raise ValueError(f"boards must be a list of one board or more, not {quoted(boards)}")
    players, games = whole("players", players, 2, SEATS), whole("games", games, 1, MOST_KEPT)
    minds = minds_of([built_in(player)] * players)

    def block(rng: np.random.Generator, part: range) -> tuple[Array, Array]:
        tables = new_tables(len(part), players, rules)
        tables["seed"] = rng.integers(SEEDS, size=len(part))
        which = np.array(part) // games
        for index in range(which[0], which[-1] + 1):
            first, last = np.searchsorted(which, [index, index + 1])
            lay_board(tables[first:last], boards[index])
        play_on(batch(tables, minds), Rolls(Fair(), rng, len(part), MAX_ROLLS))
        winner = tables["winner"][:, None]
        return which, (winner == np.arange(players)) + (winner == NOBODY) / players

    wins = np.zeros((len(boards), players))
    for which, won in simulation.blocks(block, len(boards) * games, BLOCK, seed):
        np.add.at(wins, which, won)
    return pd.DataFrame(wins / games).rename_axis(index="board", columns="seat")


def fair_board(
    players: int = 4, *, games: int = 24_000, rules: Rules = USUAL, seed: int = 0
) -> Board:
    """A board on which every seat has about the same chance, found by playing so many `games`.

    The candidates are spiral boards with none of `boards.flaws`. Standard players and casual ones
    try them all, the less even half is dropped, and the rest are played again.
    """
    games = whole("games", games, 1, MOST_KEPT)
    rng = np.random.default_rng(whole("seed", seed))
    left = list(islice(_flawless_boards(rng), _CANDIDATES[0]))
    wins = np.zeros((len(left), len(_LEVELS), whole("players", players, 2, SEATS)))
    for kept in (*_CANDIDATES[1:], 1):
        each = max(games // (len(_CANDIDATES) * len(_LEVELS) * len(left)), 1)
        for place, level in enumerate(_LEVELS):
            luck = int(rng.integers(SEEDS))
            shares = wins_by_seat(
                left, player=level, players=players, games=each, rules=rules, seed=luck
            )
            wins[:, place] += each * shares.to_numpy()
        unevenness = wins.var(axis=2).sum(axis=1).round(6)  # rounded, so that a tie stays one
        best = np.argsort(unevenness, kind="stable")[:kept]
        left, wins = [left[index] for index in best], wins[best]
    return left[0]


def _flawless_boards(rng: np.random.Generator) -> Iterator[Board]:
    while True:
        board = random(spiral=True, seed=int(rng.integers(SEEDS)))
        if not flaws(board):
            yield board
