"""A second way to find a certain win: try every listed move, and remember where we have been."""

from collections.abc import Iterator

import numpy as np

from catan_lib import game
from catan_lib.compiled import kernel
from catan_lib.game.engine.actions import ROW, Kind, action_in
from catan_lib.game.engine.effects import apply, resume_turn
from catan_lib.game.engine.listing import MOST_ACTIONS, list_actions
from catan_lib.game.engine.table import Phase, Table, points
from catan_lib.game.state.setup import copies
from catan_lib.rules import RESOURCES
from catan_lib.simulation import Array

_CARDS = ("knight", "road_building", "year_of_plenty", "monopoly")
_LONGEST_LINE = 60


def can_win(state: game.State) -> bool:
    """For a game that was watched from the start, in which a Monopoly's haul is known."""
    return _search(copies(state._table, _LONGEST_LINE))


@kernel
def _search(tables: Array) -> bool:
    """`list_actions` is what `State.moves` lists. The robber stays put, and steals nothing."""
    moves = np.empty((len(tables), MOST_ACTIONS, ROW), np.int64)
    untried = np.zeros(len(tables), np.int64)
    untried[0], depth, known = list_actions(tables[0], moves[0]), 0, {_key(tables[0])}
    while depth >= 0:
        if untried[depth] == 0:
            depth -= 1
            continue
        untried[depth] -= 1
        move = action_in(moves[depth, untried[depth]])
        if move.kind in (Kind.ROLL.value, Kind.END.value, Kind.OFFER.value, Kind.BUY.value):
            continue
        tables[depth + 1] = tables[depth]
        after = tables[depth + 1]
        apply(after, move)
        if after.phase == Phase.OVER:
            return True
        if after.phase == Phase.ROBBER:
            resume_turn(after)
        if _key(after) not in known:
            known.add(_key(after))
            depth += 1
            untried[depth] = list_actions(after, moves[depth])
    return False


@kernel
def _key(table: Table) -> int:
    """A hash of all that a turn can change."""
    key, seat = table.free_roads, table.to_move
    for part in (table.hand[seat], table.dev_cards[seat], table.bank[:]):
        for count in part:
            key = 1_000_003 * key + count
    for building in table.building:
        key = 1_000_003 * key + building
    for owner in table.road_owner:
        key = 1_000_003 * key + owner
    return key


def wins_by(state: game.State, line: list[game.Move]) -> bool:
    seat = state.to_move
    for move in line:
        state = state.after(move)
    return state.winner == seat


def late_positions(games: int, seed: int) -> Iterator[game.State]:
    """Moments just after a roll, within three points of a win. Half come with a gift of cards."""
    rng = np.random.default_rng(seed)
    for players, rules in ((4, game.Rules()), (2, game.RANKED)):
        for record in game.records(["standard"] * players, games=games, rules=rules, seed=seed):
            rolled = 0
            for state in record.states():
                if state.phase != "after_roll" or len(state.rolls) == rolled:
                    continue
                rolled = len(state.rolls)
                if points(state._table, state.to_move) >= rules.points - 3:
                    yield _with_a_gift(state, rng) if rng.random() < 0.5 else state


def _with_a_gift(state: game.State, rng: np.random.Generator) -> game.State:
    hand, card = {str(rng.choice(RESOURCES)): 2}, {str(rng.choice(_CARDS)): 1}
    try:
        return game.given(state, state.to_move, hand=hand, dev_cards=card)
    except ValueError:  # the bank or the deck has none left
        return state


def finished_by(player: str, state: game.State) -> game.State:
    """The state once the player has won or ended its turn, if every offer is declined."""
    seat = state.to_move
    while state.phase != "over" and state.turn == seat:
        state = state.after(game.choose(state, player) if state.to_move == seat else "decline")
    return state


def checked(state: game.State) -> dict[str, bool]:
    """What each way of looking finds. The plain search buys no card, so it misses a last point."""
    line = game.winning_line(state)
    buys = line is not None and any(move.kind == "buy" for move in line)
    return {
        "line": line is not None,
        "differs": (line is not None) != can_win(state) and not buys,
        "line fails": line is not None and not wins_by(state, line),
        "standard misses": line is not None and finished_by("standard", state).winner is None,
    }
