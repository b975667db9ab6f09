"""Advice for a position: try each candidate with the same luck, and keep the close contenders."""

import math
from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.checks import whole
from catan_lib.game._actions import Kind
from catan_lib.game._batches import BLOCK
from catan_lib.game._cards import RESOURCES, Cards, covers, minus, some
from catan_lib.game._hand import cost_of
from catan_lib.game._mind import CITY_ITEM, DEV_CARD, ROAD, SETTLEMENT_ITEM
from catan_lib.game._notation import Move, move_of
from catan_lib.game._play_out import (
    GAMES,
    MOST_GAMES,
    Line,
    Seats,
    Start,
    checked_line,
    choose,
    require_a_choice,
)
from catan_lib.game._state import State
from catan_lib.game._table import hand_of
from catan_lib.simulation import Array

Candidate = tuple[Move, ...]

_PURCHASES = {ROAD: "road", SETTLEMENT_ITEM: "settlement", CITY_ITEM: "city", DEV_CARD: "buy"}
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

    >>> from catan_lib import game
    >>> advice = advise(game.positions(games=1)[0], games=100)
    >>> bool(advice.level.iloc[0])
    True
    """
    require_a_choice(state)
    games, top = whole("games", games, 2, MOST_GAMES // 100), whole("top", top, 1, 20)
    seat, view = state.to_move, state.view(state.to_move)
    own: Candidate = (choose(state, seed=seed),)
    typed = [
        tuple(checked_line(view, line)) for line in ([also] if isinstance(also, str) else also)
    ]
    lines = list(dict.fromkeys([own, *typed, *candidates(view, seed)]))
    starts = {line: Start(view, line, seats) for line in lines}
    rounds = math.ceil(math.log2(max(len(lines) / top, 1))) + 1
    seeds = np.random.SeedSequence(whole("seed", seed)).generate_state(rounds + 1).tolist()

    tried = {line: np.empty(0, bool) for line in lines}
    contenders = lines
    for luck in seeds[:rounds]:
        each = max(round(_CHOOSING_GAMES * games / rounds / len(contenders)), 2)
        for line, won in _wins(starts, contenders, seat, each, luck).items():
            tried[line] = np.append(tried[line], won)
        ranked = sorted(contenders, key=lambda x: -tried[x].mean() - _HEAD_START * (x == own))
        contenders = ranked[: max(top, math.ceil(len(ranked) / 2))]
    best = contenders[0]

    measured = _wins(starts, list(dict.fromkeys(contenders + typed)), seat, games, seeds[-1])
    results = tried | measured
    rows = []
    for line in sorted(lines, key=lambda x: (x != best, x not in measured, -results[x].mean())):
        won = results[line]
        best_won = (measured if line in measured else tried)[best][: len(won)]
        behind = simulation.mean(best_won.astype(int) - won)
        rows.append(
            {
                "move": ", then ".join(map(str, line)),
                "wins": simulation.share(won),
                "behind": behind,
                "level": bool(behind.value <= behind.margin),
                "games": len(won),
                "standard": line == own,
            }
        )
    return pd.DataFrame(rows).set_index("move")


def _wins(
    starts: dict[Candidate, Start], lines: list[Candidate], seat: int, games: int, seed: int
) -> dict[Candidate, Array]:
    """Whether the seat wins each game after each line. Every line meets the same luck."""

    def block(rng: np.random.Generator, part: range) -> Array:
        luck = rng.integers(2**63)
        played = [starts[line].winners(np.random.default_rng(luck), len(part)) for line in lines]
        return np.asarray(np.array(played) == seat)

    size = min(BLOCK // 2, math.ceil(games / 2))
    won = np.hstack(list(simulation.blocks(block, games, size, seed)))
    return dict(zip(lines, won, strict=True))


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
        for item, kind in _PURCHASES.items():
            for trades in _ways_to_pay(state, cost_of(item)):
                traded = state
                for trade in trades:
                    traded = traded.after(trade)
                lines += [(*trades, move) for move in traded.moves() if move.kind == kind]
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
