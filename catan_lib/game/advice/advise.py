"""Advice for a position: try each candidate with the same luck, and keep the close contenders."""

import math
from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.checks import at_most, whole
from catan_lib.game.advice import threats
from catan_lib.game.advice.candidates import MOST_CANDIDATES, Candidate, candidates
from catan_lib.game.advice.outlook import Outlook, outlook
from catan_lib.game.advice.tactics import winning_line
from catan_lib.game.engine.actions import PURCHASES
from catan_lib.game.engine.table import NOBODY
from catan_lib.game.playing.batches import BLOCK
from catan_lib.game.playing.play_out import (
    GAMES,
    MOST_GAMES,
    Line,
    Seats,
    Start,
    checked_line,
    choose,
    players_in,
    require_a_choice,
)
from catan_lib.game.state.state import State
from catan_lib.progress import one_bar
from catan_lib.simulation import Array, Estimate

Results = dict[Candidate, Array]  # for each line, games × 2, as `Start.results` gives them
Count = Callable[[int], None]  # adds games to the progress bar

_CHOOSING_GAMES = 2.5  # the games spent on choosing, as a multiple of those that measure one move
# The standard player's own move starts half a point ahead, so that noise alone seldom displaces it.
_HEAD_START = 0.005
_COLUMNS = [
    *(
        "wins",
        "behind",
        "level",
        "games",
        "standard",
        "finalist",
        "steps",
        "all_wins",
        "all_behind",
    ),
    *("certain", "turn", "threats", "threats_before", "blocks", "helps"),
]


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

    A certain win is the first row, and then only the moves in `also` are simulated. Otherwise
    rounds of games narrow the candidates down to `top` different turns, and choose the best. These
    finalists, and the moves in `also` (such as a typed offer), are then measured on `games` fresh
    games each. The first row is displaced only by one that clearly beats it there. So it is seldom
    flattered by having been chosen, and a level move may measure a little higher. The columns are:

    :wins: the seat's chance of winning after the move, if simulated players finish the game
    :behind: how much less that is than the first row's, on the same luck
    :level: whether the move cannot be told to be worse than the first
    :games: the games behind the row; one with fewer was dropped early
    :standard: whether it is the standard player's own move
    :finalist: whether it was measured on the fresh games, or is a certain win
    :certain: whether it is that certain win
    :steps: the move as a tuple of `Move`, whose `text` can name the players
    :turn: the same, with the rest of the turn as it would go if nobody traded
    :all_wins: `wins` for every seat, as a tuple
    :all_behind: `behind` for every seat, so that a trade shows what it does to the partner
    :threats: every seat's chance of winning in the turn under way, or else in their next
    :threats_before: the same if the seat does nothing; None if there is a certain win
    :blocks: the seats whose threat the move stops, and `helps` those whose threat it raises
    """
    require_a_choice(state)
    games, top = whole("games", games, 2, MOST_GAMES // 100), whole("top", top, 1, 20)
    choosing, measuring = np.random.SeedSequence(whole("seed", seed)).generate_state(2).tolist()
    seat, view = state.to_move, state.view(state.to_move)
    win = tuple(winning_line(state) or ())
    own = win or (choose(state, seed=seed),)
    typed = [line for line in _typed_lines(view, also) if line != win]
    lines = list(dict.fromkeys([own, *typed, *([] if win else candidates(view, seed))]))
    player = players_in(seats, state)[seat]
    ahead = {line: outlook(view, line, player, seed) for line in lines}
    starts = {line: Start(view, line, seats) for line in lines if line != win}

    with one_bar("advising") as advance:
        # The bar counts games: those that choose the finalists, and those that measure them.
        effort = len(typed) if win else _CHOOSING_GAMES + min(top + len(typed), len(lines))

        def count(played: int) -> None:
            advance(played / games / effort)

        if win:
            tried: Results = {}
            best, before = win, None
            measured = {win: np.full((games, 2), seat)} | _play(starts, games, measuring, count)
        else:
            tried, leaders = _contest(starts, ahead, own, top, games, choosing, count)
            finalists = {line: starts[line] for line in leaders + typed}
            measured = _play(finalists, games, measuring, count)
            best = _confirmed(leaders[0], measured, seat)
            before = _threats_before(view, seats, games, measuring)

    results, rows = tried | measured, []
    for line in sorted(
        lines, key=lambda x: (x != best, x not in measured, -_won(results[x], seat))
    ):
        after_best = (measured if line in measured else tried)[best]
        rows.append(
            {
                "move": ", then ".join(map(str, line)),
                **_measures(view, results[line], after_best, before, is_certain=line == win),
                "standard": line == own,
                "finalist": line in measured,
                "steps": line,
                "turn": ahead[line].moves,
            }
        )
    return pd.DataFrame(rows).set_index("move")[_COLUMNS]


def _typed_lines(view: State, also: Sequence[Line] | str) -> list[Candidate]:
    """The moves that were asked about, provided that they are legal and leave chance to chance."""
    asked = [also] if isinstance(also, str) else also
    at_most("the number of moves to try", len(asked), MOST_CANDIDATES)
    lines = [tuple(checked_line(view, line)) for line in asked]
    for move in chain(*lines):
        if move.outcome is not None:
            raise ValueError(
                f"`{move.text(view.names)}` says how the luck falls; leave that out, "
                "as in `roll`, `buy` or `robber D3 from Blue`"
            )
    return lines


# Choosing


def _contest(
    starts: dict[Candidate, Start],
    ahead: dict[Candidate, Outlook],
    own: Candidate,
    top: int,
    games: int,
    seed: int,
    count: Count,
) -> tuple[Results, list[Candidate]]:
    """All the games that each line got, and the `top` lines, best first.

    Each round keeps one line for each different turn, and drops the worse half of those. The first
    rounds have few games, so some stay in to the end whatever their rank: the best turn with each
    kind of purchase, and the one that least often loses within a round of the table.
    """
    seat = ahead[own].seat
    rounds = math.ceil(math.log2(max(len(starts) / top, 1))) + 1
    tried = {line: np.empty((0, 2), np.int8) for line in starts}
    contenders = list(starts)
    for luck in np.random.SeedSequence(seed).generate_state(rounds).tolist():
        each = max(round(_CHOOSING_GAMES * games / rounds / len(contenders)), 2)
        for line, played in _play({x: starts[x] for x in contenders}, each, luck, count).items():
            tried[line] = np.vstack([tried[line], played])
        scores = {x: _won(tried[x], seat) + _HEAD_START * (x == own) for x in contenders}
        by_score = sorted(contenders, key=lambda x: (-scores[x], _lost_at_once(tried[x], seat)))
        ranked = _one_for_each_turn(by_score, ahead)
        better_half = ranked[: max(top, math.ceil(len(ranked) / 2))]
        safest = min(ranked, key=lambda x: _lost_at_once(tried[x], seat))
        kept = {*better_half, *_best_of_each_purchase(ranked, ahead), safest}
        contenders = [line for line in ranked if line in kept]
    return tried, contenders[:top]


def _one_for_each_turn(ranked: list[Candidate], ahead: dict[Candidate, Outlook]) -> list[Candidate]:
    first: dict[Hashable, Candidate] = {}
    for line in ranked:
        first.setdefault(ahead[line].effect, line)
    return list(first.values())


def _best_of_each_purchase(
    ranked: list[Candidate], ahead: dict[Candidate, Outlook]
) -> list[Candidate]:
    first: dict[int, Candidate] = {}
    for line in ranked:
        for move in ahead[line].moves:
            first.setdefault(move._action.kind, line)
    return [first[kind] for kind in PURCHASES if kind in first]


def _confirmed(chosen: Candidate, measured: Results, seat: int) -> Candidate:
    """The chosen line, unless another clearly beats it on the fresh games."""
    highest = max(measured, key=lambda line: _won(measured[line], seat))
    lead = _lead(measured[highest], measured[chosen], seat)
    return highest if lead.value > lead.margin else chosen


# Measuring


def _play(starts: dict[Candidate, Start], games: int, seed: int, count: Count) -> Results:
    """The results of so many games after each line. Every line meets the same luck."""
    if not starts:
        return {}

    def block(rng: np.random.Generator, part: range) -> Array:
        luck = rng.integers(2**63)
        return np.array(
            [x.results(np.random.default_rng(luck), len(part)) for x in starts.values()]
        )

    blocks = []
    for played in simulation.blocks(block, games, min(BLOCK // 2, math.ceil(games / 2)), seed):
        blocks.append(played)
        count(played[..., 0].size)
    return dict(zip(starts, np.concatenate(blocks, axis=1), strict=True))


def _threats_before(view: State, seats: Seats, games: int, seed: int) -> tuple[Estimate, ...]:
    """These games last only one round, so they take little time."""
    state, line = threats.left_alone(view)
    start = Start(state, line, seats, rolls=view.players)
    results = _play({line: start}, games, seed, lambda played: None)[line]
    return tuple(simulation.share(results[:, 1] == seat) for seat in range(view.players))


def _won(results: Array, seat: int) -> float:
    return float((results[:, 0] == seat).mean())


def _lost_at_once(results: Array, seat: int) -> float:
    return float(((results[:, 1] != NOBODY) & (results[:, 1] != seat)).mean())


def _lead(results: Array, others: Array, seat: int) -> Estimate:
    """How much more often a seat wins than in the other results, game by game."""
    shared = min(len(results), len(others))
    return simulation.mean((results[:shared, 0] == seat).astype(int) - (others[:shared, 0] == seat))


def _measures(
    view: State,
    results: Array,
    after_best: Array,
    before: tuple[Estimate, ...] | None,
    is_certain: bool,
) -> dict[str, Any]:
    """The columns that come from a line's games."""
    seat, seats = view.to_move, range(view.players)
    if is_certain:
        chances = soon = tuple(Estimate(float(other == seat), 0.0) for other in seats)
    else:
        chances = tuple(simulation.share(results[:, 0] == other) for other in seats)
        soon = tuple(simulation.share(results[:, 1] == other) for other in seats)
    behind = tuple(_lead(after_best, results, other) for other in seats)
    return {
        "wins": chances[seat],
        "behind": behind[seat],
        "level": bool(behind[seat].value <= behind[seat].margin),
        "games": 0 if is_certain else len(results),
        "certain": is_certain,
        "all_wins": chances,
        "all_behind": behind,
        "threats": soon,
        "threats_before": before,
        "blocks": threats.blocked(view, before, soon) if before else (),
        "helps": threats.helped(view, before, soon) if before else (),
    }
