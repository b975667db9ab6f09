"""Play a position to its end many times, dealing the unknown cards afresh each time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.checks import at_most, quoted, whole
from catan_lib.dice.fair import Fair
from catan_lib.dice.rolling import Rolls
from catan_lib.game.engine.actions import ROW, Kind
from catan_lib.game.engine.legal import Rule, broken_rule
from catan_lib.game.engine.table import NOBODY
from catan_lib.game.players.player import Player, built_in, minds_of
from catan_lib.game.playing.batches import BLOCK, batch, play_on, with_forecasts
from catan_lib.game.playing.offers import Dealer
from catan_lib.game.state import unknown
from catan_lib.game.state.notation import Move, moves_in, row_of
from catan_lib.game.state.setup import copies, copy_of
from catan_lib.game.state.state import SEEDS, State
from catan_lib.game.state.typed_moves import read_moves
from catan_lib.simulation import Array, Estimate

Seats = str | Player | Sequence[str | Player]  # one player for each seat, or the same for all
Line = str | Move | Sequence[Move]  # a move, or several in a row: "play knight, then robber B4"

GAMES = 9600  # enough for a margin of one point on any chance
MOST_GAMES = 100_000_000
_MORE_ROLLS = 500  # a game that is still going after these has no winner


def choose(state: State, player: str | Player = "standard", *, seed: int = 0) -> Move:
    """The move that a built-in player makes, on what the seat to move knows.

    >>> from catan_lib import boards, game
    >>> choose(game.start(boards.beginner())).kind
    'settlement'
    """
    require_a_choice(state)
    players = [built_in(player)] * state.players
    rng = np.random.default_rng(whole("seed", seed))
    luck = rng.integers(SEEDS)
    any_roll = Rolls(Fair(), rng, games=1, most=1, history=state.rolls)  # its total is not kept
    # A typed position hides the bank from the seat. If it then asks for cards that the bank lacks,
    # it may look at the bank, as it could at a table.
    for table in (state.view(state.to_move)._table, state._table):
        tables = copies(table, 1)
        tables["seed"] = luck
        games = batch(tables, minds_of(players), log=1)
        play_on(with_forecasts(games, players, any_roll), any_roll)
        (move,) = moves_in(games.logs[0, :, :ROW])
        move = move.without_outcome()
        if broken_rule(state._table, move._action) == Rule.NONE:
            break
    return move


def require_a_choice(state: State) -> None:
    if not isinstance(state, State):
        raise ValueError(f"this needs a State, such as a record's `end`, not {quoted(state)}")
    if state.phase == "over":
        raise ValueError("the game is over, so there is no move to make")
    table, seat = state._table, state.to_move
    if table.unknown_cards[seat] or table.unknown_dev_cards[seat]:
        raise ValueError(
            f"{state.names[seat]} is to move, so name their cards, as in `hand ore 3, grain 2` "
            "and `cards knight`, in place of a count"
        )


def play_out(
    states: Sequence[State],
    *,
    first: Sequence[Line] | None = None,
    seats: Seats = "standard",
    games: int = 100,
    seed: int = 0,
) -> Array:
    """The winning seat of each game from each state, as states × games; -1 if it did not finish.

    `first` gives each state a move, or several, to begin with. The luck of a game depends on the
    seed and on its place in the array, so two calls can be compared game by game. Pass
    `state.view(seat)` to play from what one seat knows.

    >>> from catan_lib import game
    >>> play_out(game.positions(games=3), games=10).shape
    (3, 10)
    """
    games = whole("games", games, 1, MOST_GAMES)
    if not isinstance(states, Sequence) or not all(isinstance(state, State) for state in states):
        raise ValueError(f"states must be a list of State, not {quoted(states)}")
    if first is not None and len(first) != len(states):
        raise ValueError(f"there are {len(states)} states, but {len(first)} first moves")
    at_most("states × games", len(states) * games, MOST_GAMES)
    lines = [()] * len(states) if first is None else first
    starts = [Start(state, line, seats) for state, line in zip(states, lines, strict=True)]

    def block(rng: np.random.Generator, part: range) -> Array:
        indexes, counts = np.unique(np.array(part) // games, return_counts=True)
        shares = zip(indexes, rng.spawn(len(indexes)), counts, strict=True)
        return np.concatenate([starts[index].winners(own, count) for index, own, count in shares])

    blocks = simulation.blocks(block, len(states) * games, BLOCK, seed) if states else ()
    return np.concatenate([np.empty(0, np.int8), *blocks]).reshape(len(states), games)


class Start:
    """A position with its players and its first moves, ready to be played out."""

    def __init__(self, state: State, line: Line, seats: Seats, rolls: int = _MORE_ROLLS) -> None:
        moves = checked_line(state, line)
        self.players, self.most_rolls = players_in(seats, state), rolls
        self.minds = minds_of(self.players)
        self.first = np.array([row_of(move) for move in moves], np.int64).reshape(-1, ROW)
        if moves and unknown.has_unknown_cards(state._table):  # a deal shows a partner's cards
            state = replace(state, _table=copy_of(state._table))
            unknown.name_what_is_used(state._table, moves[0]._action)
        self.state, self.dealer = state, Dealer(state)

    def winners(self, rng: np.random.Generator, count: int) -> Array:
        return self.results(rng, count)[:, 0]

    def results(self, rng: np.random.Generator, count: int) -> Array:
        """Games × 2: the winner, and the same seat again if it won in the first turn that it had."""
        state, tables = self.state, self.dealer.tables(rng, count)
        rolls = Rolls(state.dice_model, rng, count, self.most_rolls, state.rolls)
        games = batch(tables, self.minds)._replace(first=self.first)
        play_on(with_forecasts(games, self.players, rolls), rolls)

        winners = tables["winner"]
        turn = 0 if state.phase.startswith("draft") else state.turn
        after_this_roll = state._table.rolls + (not state._table.has_rolled)
        at_once = tables["rolls"] <= after_this_roll + (winners - turn) % state.players
        return np.column_stack([winners, np.where(at_once, winners, NOBODY)]).astype(np.int8)


def players_in(seats: Seats, state: State) -> list[Player]:
    chosen = [seats] * state.players if isinstance(seats, str | Player) else list(seats)
    if len(chosen) != state.players:
        raise ValueError(f"the table has {state.players} players, not {len(chosen)}")
    return [built_in(player) for player in chosen]


def checked_line(state: State, line: Line) -> list[Move]:
    """The moves of a line, provided that they are legal. Its last may be an offer of any size."""
    if isinstance(line, str):
        moves = read_moves(line, state.names, state.colours, state.board)
    else:
        moves = [line] if isinstance(line, Move) else list(line)
    for index, move in enumerate(moves):
        if index > 0 and state.phase == "over":  # the luck that checks the line has won the game
            break
        is_offer = move._action.kind == Kind.OFFER
        if not (is_offer and broken_rule(state._table, move._action) == Rule.OFFER_SIZE):
            state = state.after(move)
    return moves


def chances(
    state: State,
    seat: int | str | None = None,
    *,
    seats: Seats = "standard",
    games: int = GAMES,
    seed: int = 0,
) -> "pd.Series":
    """Each seat's chance of winning, as estimates, if simulated players finish the game.

    It goes by what `seat` knows, or by all that the state holds.

    >>> from catan_lib import game
    >>> state = game.positions(games=1)[0]
    >>> round(sum(chance.value for chance in chances(state, games=100)), 6)
    1.0
    """
    if not isinstance(state, State):
        raise ValueError(f"this needs a State, such as a record's `end`, not {quoted(state)}")
    if state.phase == "over":
        found = [Estimate(float(state.winner == other), 0.0) for other in range(state.players)]
    else:
        known = state if seat is None else state.view(seat)
        (winners,) = play_out([known], seats=seats, games=games, seed=seed)
        found = [simulation.share(winners == other) for other in range(state.players)]
    return pd.Series(found, pd.RangeIndex(state.players, name="seat"), name="wins", dtype=object)
