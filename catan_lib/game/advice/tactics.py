"""What is certain in a position, found by search and not by simulation."""

import numpy as np

from catan_lib.compiled import kernel
from catan_lib.game.engine.actions import ROW, Kind, append
from catan_lib.game.engine.effects import resume_turn
from catan_lib.game.engine.table import Phase, Table
from catan_lib.game.players.sight import imagine
from catan_lib.game.players.wins import MOST_PURCHASES, Search, first_move, new_search, play
from catan_lib.game.playing.play_out import require_a_choice
from catan_lib.game.state.notation import Move, moves_in
from catan_lib.game.state.state import State
from catan_lib.simulation import Array

_LONGEST_LINE = 6 * MOST_PURCHASES  # a city may take five trades


def winning_line(state: State) -> list[Move] | None:
    """The moves that win this turn for certain, on what the seat to move knows; or None.

    It tries every mix of purchases, trades with the bank and one development card, and returns one
    with the fewest purchases. It counts on no roll, no stolen card and no offer being accepted. The
    bank is taken to have the cards that are not known to be elsewhere.

    >>> from catan_lib import boards, game
    >>> state = game.start(boards.beginner(), players=2, rules=game.Rules(points=3))
    >>> state = game.after_picks(state, "D3, C9, E5, B4").after("roll 12")
    >>> winning_line(game.given(state, 0, hand="grain 2, ore 3"))
    [Move('city B4')]
    """
    require_a_choice(state)
    if state.to_move != state.turn:
        return None
    if state.phase in ("discard", "choose_partner"):
        for move in state.moves():
            if line := winning_line(state.after(move)):
                return [move, *line]
    if state.phase not in ("before_roll", "robber", "after_roll", "free_road"):
        return None

    rows = np.empty((_LONGEST_LINE, ROW), dtype=np.int64)
    line = moves_in(rows[: _write_line(state.view(state.to_move)._table, new_search(), rows)])
    if not line:
        return None
    if state.phase == "robber":
        return [_any_robbery(state), *line]
    if line[0]._action.kind == Kind.KNIGHT and len(line) > 1:
        line.insert(1, _any_robbery(state.after(line[0])))
    return line


def _any_robbery(state: State) -> Move:
    """One that steals nothing if there is one, so that the whole line is free of chance."""
    return min(state.moves(), key=lambda move: move._action.other)


@kernel
def _write_line(view: Table, search: Search, rows: Array) -> int:
    imagine(view, search.tables)
    table, count = search.tables[0], 0
    if table.phase == Phase.ROBBER:
        resume_turn(table)
    while table.phase != Phase.OVER:
        move = first_move(search, MOST_PURCHASES)
        if move.kind == Kind.END:
            return 0
        count = append(rows, count, move)
        play(table, move)
    return count
