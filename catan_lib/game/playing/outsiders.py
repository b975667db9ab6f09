"""The Python loop, for a game in which a reader's own function has a seat."""

from collections.abc import Sequence

import numpy as np

from catan_lib import progress
from catan_lib.checks import quoted
from catan_lib.dice.rolling import Rolls
from catan_lib.game.engine.actions import ROW, Kind
from catan_lib.game.players.player import Function, Player
from catan_lib.game.playing.batches import batch
from catan_lib.game.playing.loop import Games, play_games
from catan_lib.game.state.notation import Move
from catan_lib.game.state.setup import copies
from catan_lib.game.state.state import State
from catan_lib.game.state.typed_moves import read_move
from catan_lib.simulation import Array

_MOVES_AT_A_TIME = 200


def play_with_functions(
    state: State, players: Sequence[Player | Function], dealt: Games, rolls: Rolls, game: int
) -> State:
    """The end of one dealt game. It meets the luck that it would have met in the compiled loop."""
    progress.count_games(1)
    # A generator shows its seed, so it must not be given the one that decides the cards.
    seeds = np.random.SeedSequence(int(state._table.seed)).generate_state(len(players))
    rngs = [np.random.default_rng(seed) for seed in seeds]
    while state.phase != "over":
        player, rolled = players[state.to_move], len(state.rolls)
        if state.phase == "before_roll" and rolled == rolls.most:
            break
        coming = rolls.up_to(rolls.next_stop(rolled), [game])[game, rolled:]
        if isinstance(player, Player):
            state = _built_in_moves(state, dealt, game, coming)
            continue
        move = _ask(player, state, rngs[state.to_move])
        is_roll = move._action.kind == Kind.ROLL
        state = state.after(move._with_outcome(coming[0]) if is_roll else move)
    return state


def _built_in_moves(state: State, dealt: Games, game: int, coming: Array) -> State:
    rolled, this = len(state.rolls), slice(game, game + 1)
    games = batch(copies(state._table, 1), dealt.minds[this], coming[None], log=_MOVES_AT_A_TIME)
    play_games(games._replace(forecasts=np.ascontiguousarray(dealt.forecasts[this, :, rolled:])))
    return state._after_rows(np.ascontiguousarray(games.logs[0, : games.logged[0], :ROW]))


def _ask(function: Function, state: State, rng: np.random.Generator) -> Move:
    """Only a listed move will do, or else a player could choose its own rolls and deals."""
    moves = state.moves()
    answer = function(state.view(state.to_move), list(moves), rng)
    move: object = answer
    if isinstance(answer, str):
        move = read_move(answer, state.names, state.colours, state.board)
    if not isinstance(move, Move):
        raise ValueError(f"seat {state.to_move} must return a move, not {quoted(answer)}")
    if move not in moves and (move.kind, move.partner) != ("resign", None):
        state.after(move)  # this names the rule, if the move breaks one
        raise ValueError(f"seat {state.to_move} returned `{move}`, which is not one of its moves")
    return move
