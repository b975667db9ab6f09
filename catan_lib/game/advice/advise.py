"""Advice for a position: try each candidate with the same luck, and keep the close contenders."""

import math
from collections.abc import Callable, Sequence
from itertools import chain, combinations_with_replacement

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.checks import at_most, whole
from catan_lib.game.engine.actions import PURCHASES, Kind, cost_of
from catan_lib.game.engine.cards import RESOURCES, Cards, covers, minus, some
from catan_lib.game.engine.table import NOTHING, hand_of
from catan_lib.game.playing.batches import BLOCK
from catan_lib.game.playing.play_out import (
    GAMES,
    MOST_GAMES,
    Line,
    Seats,
    Start,
    checked_line,
    choose,
    require_a_choice,
)
from catan_lib.game.state.notation import Move, move_of
from catan_lib.game.state.state import State
from catan_lib.progress import one_bar
from catan_lib.simulation import Array

Candidate = tuple[Move, ...]

_MOST_CANDIDATES = 80
_CHOOSING_GAMES = 2.5  # the games spent on choosing, as a multiple of those that measure one move
# The standard player's own move starts half a point ahead, so that noise alone seldom displaces it.
_HEAD_START = 0.005


def advise(
    state: State,
    *,
    also: Sequence[Line] | str = (),
    top: int = 3,
    seats: Seats = "standard",
    games: int = GAMES,
    seed: int = 0,
) -> pd.DataFrame:
    """The moves of the seat to move, best first, judged on what it knows.

    Rounds of games drop the worse half of the candidates until `top` are left, and choose the
    best. These finalists, and the moves in `also` (such as a typed offer), are then measured on
    `games` fresh games each. So the first row is not flattered by having been chosen, and a level
    move may measure a little higher. The columns are:

    :wins: the seat's chance of winning after the move, if simulated players finish the game
    :behind: how much less that is than the first row's, on the same luck
    :level: whether the move cannot be told to be worse than the first
    :games: the games behind the row; one with fewer was dropped early
    :standard: whether it is the standard player's own move
    :finalist: whether it was measured on the fresh games
    :steps: the move as a tuple of `Move`, whose `text` can name the players
    :all_wins: `wins` for every seat, as a tuple
    :all_behind: `behind` for every seat, so that a trade shows what it does to the partner

    >>> from catan_lib import game
    >>> advice = advise(game.positions(games=1)[0], games=100)
    >>> bool(advice.level.iloc[0])
    True
    """
    require_a_choice(state)
    games, top = whole("games", games, 2, MOST_GAMES // 100), whole("top", top, 1, 20)
    seat, view = state.to_move, state.view(state.to_move)
    own: Candidate = (choose(state, seed=seed),)
    typed = _typed_lines(view, also)
    lines = list(dict.fromkeys([own, *typed, *candidates(view, seed)]))
    starts = {line: Start(view, line, seats) for line in lines}
    rounds = math.ceil(math.log2(max(len(lines) / top, 1))) + 1
    seeds = np.random.SeedSequence(whole("seed", seed)).generate_state(rounds + 1).tolist()

    with one_bar("advising") as advance:
        # The bar counts games: those that choose the finalists, and those that measure them.
        all_games = games * (_CHOOSING_GAMES + min(top + len(typed), len(lines)))

        def count(played: int) -> None:
            advance(played / all_games)

        tried = {line: np.empty(0, np.int8) for line in lines}
        contenders = lines
        for luck in seeds[:rounds]:
            each = max(round(_CHOOSING_GAMES * games / rounds / len(contenders)), 2)
            for line, winners in _winners(starts, contenders, each, luck, count).items():
                tried[line] = np.append(tried[line], winners)
            scores = {x: (tried[x] == seat).mean() + _HEAD_START * (x == own) for x in contenders}
            ranked = sorted(contenders, key=lambda x: -scores[x])
            contenders = ranked[: max(top, math.ceil(len(ranked) / 2))]
        best = contenders[0]
        finalists = list(dict.fromkeys(contenders + typed))
        measured = _winners(starts, finalists, games, seeds[-1], count)

    results = tried | measured
    rows = []
    for line in sorted(
        lines, key=lambda x: (x != best, x not in measured, -(results[x] == seat).mean())
    ):
        winners = results[line]
        after_best = (measured if line in measured else tried)[best][: len(winners)]
        chances = tuple(simulation.share(winners == other) for other in range(state.players))
        shortfalls = tuple(
            simulation.mean((after_best == other).astype(int) - (winners == other))
            for other in range(state.players)
        )
        behind = shortfalls[seat]
        rows.append(
            {
                "move": ", then ".join(map(str, line)),
                "wins": chances[seat],
                "behind": behind,
                "level": bool(behind.value <= behind.margin),
                "games": len(winners),
                "standard": line == own,
                "finalist": line in measured,
                "steps": line,
                "all_wins": chances,
                "all_behind": shortfalls,
            }
        )
    return pd.DataFrame(rows).set_index("move")


def _typed_lines(view: State, also: Sequence[Line] | str) -> list[Candidate]:
    """The moves that were asked about, provided that they are legal and leave chance to chance."""
    asked = [also] if isinstance(also, str) else also
    at_most("the number of moves to try", len(asked), _MOST_CANDIDATES)
    lines = [tuple(checked_line(view, line)) for line in asked]
    for move in chain(*lines):
        if move._action.outcome != NOTHING or move._taken is not None:
            raise ValueError(
                f"`{move.text(view.names)}` says how the luck falls; leave that out, "
                "as in `roll`, `buy` or `robber D3 from Blue`"
            )
    return lines


def _winners(
    starts: dict[Candidate, Start],
    lines: list[Candidate],
    games: int,
    seed: int,
    count: Callable[[int], None],
) -> dict[Candidate, Array]:
    """The winner of each game after each line. Every line meets the same luck."""

    def block(rng: np.random.Generator, part: range) -> Array:
        luck = rng.integers(2**63)
        played = [starts[line].winners(np.random.default_rng(luck), len(part)) for line in lines]
        return np.array(played)

    blocks = []
    for played in simulation.blocks(block, games, min(BLOCK // 2, math.ceil(games / 2)), seed):
        blocks.append(played)
        count(played.size)
    return dict(zip(lines, np.hstack(blocks), strict=True))


def candidates(state: State, seed: int = 0) -> list[Candidate]:
    """The listed moves but offers, and each purchase that trades with the bank would pay for.

    A trade on its own is a candidate only for a hand that a 7 would halve. Of the very many ways to
    discard from a large hand, a sample is tried.
    """
    at_risk = state.hand_sizes[state.to_move] > state.rules.discard_limit
    left_out = {Kind.OFFER} if at_risk else {Kind.OFFER, Kind.BANK_TRADE}
    lines: list[Candidate] = [
        (move,) for move in state.moves() if move._action.kind not in left_out
    ]
    if state.phase == "discard" and len(lines) > _MOST_CANDIDATES:
        sample = np.random.default_rng(seed).permutation(len(lines))[:_MOST_CANDIDATES]
        return [lines[index] for index in sample]
    if state.phase == "after_roll":
        for kind in PURCHASES:
            for trades in _ways_to_pay(state, cost_of(kind)):
                traded = state
                for trade in trades:
                    traded = traded.after(trade)
                lines += [(*trades, move) for move in traded.moves() if move._action.kind == kind]
    return lines


def _ways_to_pay(state: State, cost: Cards) -> list[Candidate]:
    """Each set of trades with the bank that would complete a cost which the hand does not cover."""
    table, seat = state._table, state.to_move
    spare = minus(hand_of(table, seat), cost)
    missing = [resource for resource in range(RESOURCES) for _ in range(-spare[resource])]
    if not missing or any(missing.count(resource) > table.bank[resource] for resource in missing):
        return []
    ways = []
    for sources in combinations_with_replacement(range(RESOURCES), len(missing)):
        gives = [some(source, int(table.ratio[seat, source])) for source in sources]
        if covers(tuple(np.maximum(spare, 0)), tuple(np.sum(gives, axis=0))):
            pairs = zip(gives, missing, strict=True)
            ways.append(
                tuple(move_of(Kind.BANK_TRADE, give=give, take=some(to, 1)) for give, to in pairs)
            )
    return ways
