"""Set up a batch of games for the compiled loop, and keep it supplied with rolls."""

from collections.abc import Sequence

import numpy as np

from catan_lib import progress
from catan_lib.boards import Board
from catan_lib.dice.model import FAIR, Dice
from catan_lib.dice.rolling import Rolls
from catan_lib.game.engine.actions import ROW
from catan_lib.game.engine.listing import MOST_ACTIONS
from catan_lib.game.engine.table import Phase
from catan_lib.game.players.player import Function, Player
from catan_lib.game.players.wins import new_search
from catan_lib.game.playing.loop import LOG_ROW, Games, play_games
from catan_lib.game.state.setup import (
    Rules,
    copies,
    dice_for,
    lay_board,
    lay_random_boards,
    new_tables,
)
from catan_lib.game.state.state import SEEDS
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

BLOCK = 240  # games that share a seed and a thread; each size of table divides it
MAX_ROLLS = 1000  # by default; four standard players need about 65, and random ones 320
_FORECAST_ROLLS = 200  # later rolls are taken to be fair, which saves most of the work


def new_games(
    rng: np.random.Generator,
    count: int,
    players: int,
    rules: Rules,
    board: Board | None,
    dice: Dice,
    rolls: int,
) -> tuple[Array, Rolls]:
    """Tables before the draft, and the totals that each will roll."""
    tables = new_tables(count, players, rules)
    tables["seed"] = rng.integers(SEEDS, size=count)
    if board is None:
        lay_random_boards(tables, rng)
    else:
        lay_board(tables, board)
    return tables, Rolls(dice, rng, count, rolls)


def batch(tables: Array, minds: Array, totals: Array | None = None, *, log: int = 0) -> Games:
    """Games with these minds (the same seats in each, or games × seats), and room to log moves.

    Leave out `totals` for games that `play_on` will play.
    """
    count, players = len(tables), minds.shape[-1]
    if totals is None:
        totals = np.empty((count, 0))
    return Games(
        tables=tables,
        minds=copies(minds, count) if minds.ndim == 1 else minds,
        totals=np.ascontiguousarray(totals, dtype=np.int64),
        forecasts=np.empty((count, players, 0, len(TOTALS))),
        logs=np.empty((count, log, LOG_ROW), dtype=np.int64),
        logged=np.zeros(count, dtype=np.int64),
        first=np.empty((0, ROW), dtype=np.int64),
        scratch=np.empty((MOST_ACTIONS, ROW), dtype=np.int64),
        search=new_search(),
    )


def with_forecasts(games: Games, players: Sequence[Player | Function], rolls: Rolls) -> Games:
    """Give each seat that counts the dice its odds for each roll, from the rolls before that one."""
    counters = {
        seat: dice_for(player.forecast, len(players))
        for seat, player in enumerate(players)
        if isinstance(player, Player) and player.forecast is not None
    }
    if not counters:
        return games
    history, coming = rolls.history, rolls.up_to(_FORECAST_ROLLS, range(len(games.tables)))
    totals = np.hstack([np.tile(np.array(history, np.int16), (len(coming), 1)), coming])
    forecasts = np.zeros((len(coming), len(players), coming.shape[1], len(TOTALS)))
    for seat, forecaster in counters.items():
        weights = forecaster.all_weights(totals)[:, len(history) :]
        forecasts[:, seat] = weights / np.maximum(weights.sum(axis=-1, keepdims=True), 1e-12)
    # A player keeps to its last forecast, so that one is made fair.
    forecasts[:, :, _FORECAST_ROLLS - 1 :] = FAIR
    return games._replace(forecasts=forecasts)


def play_on(games: Games, rolls: Rolls) -> None:
    """Play until each game is over or has had all its rolls. A log keeps the moves that fit it.

    A reader's dice are slow, so they roll a stretch at a time, for the games that are still going.
    """
    progress.count_games(len(games.tables))
    # The loop counts first actions and forecasts from its own start, so one call must cover them.
    stop = rolls.next_stop(max(len(games.first), games.forecasts.shape[2]))
    play_games(_with_totals(games, rolls.up_to(stop, range(len(games.tables)))))

    later = batch(games.tables, games.minds, log=games.logs.shape[1])
    while stop < rolls.most and (going := np.flatnonzero(games.tables["phase"] != Phase.OVER)).size:
        start, stop = stop, rolls.next_stop(stop)
        play_games(_with_totals(later, rolls.up_to(stop, going.tolist())[:, start:]))
        if games.logs.size:
            _add_to_logs(games, later)


def _with_totals(games: Games, totals: Array) -> Games:
    return games._replace(totals=np.ascontiguousarray(totals, dtype=np.int64))


def _add_to_logs(games: Games, later: Games) -> None:
    for game, log in enumerate(games.logs):
        room = log[games.logged[game] :][: later.logged[game]]
        room[:] = later.logs[game, : len(room)]
        games.logged[game] += len(room)
