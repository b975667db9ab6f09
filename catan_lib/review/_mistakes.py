"""The decisions that cost most, judged on what their players knew.

Two rounds of screening compare each decision with the standard player's. The worst few then meet
every other move on fresh games, and only a loss that is clear there is called a mistake.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from catan_lib import game, simulation
from catan_lib.review._measuring import REPORTED, Advance, is_clear, seeds, wins
from catan_lib.review._moments import Moment, in_a_row, knows_own_cards
from catan_lib.simulation import Array

# The games for a decision at each stage, as multiples of the review's `games`.
_FIRST_SCREEN, _SECOND_SCREEN, _FINAL = 0.2, 0.6, 2.5
_FINALISTS = 4
MISTAKE = ["turn", "move", "player", "played", "better", "cost", "played_moves", "better_moves"]
NO_TRADE = "decline"


@dataclass(frozen=True)
class Decision:
    """Moves that a seat makes in a row, learning nothing between them: a trade and then a city.

    A deal that a record gives whole is also a decision of the partner, who could have declined.
    """

    seat: int
    moments: tuple[Moment, ...]

    @cached_property
    def view(self) -> game.State:
        return self.moments[0].before.view(self.seat)

    @property
    def line(self) -> tuple[game.Move, ...]:
        return tuple(moment.choice for moment in self.moments)

    @property
    def is_partners(self) -> bool:
        return self.seat != self.moments[0].seat

    @property
    def can_be_judged(self) -> bool:
        return knows_own_cards(self.moments[0].before, self.seat)

    def losses(self, games: int, seed: int) -> Array:
        """In each game, the seat's result if the standard player takes over, less that of `line`."""
        usual, played = (wins(self.view, first, games, seed) for first in ((), self.line))
        return np.asarray(usual[:, self.seat] - played[:, self.seat])


def decisions_of(moments: list[Moment]) -> list[Decision]:
    """Every decision in a game that can be played again. A roll with no card to play first is none."""
    decisions = []
    for run in _runs(moments):
        if run[0].move.kind == "show" or (len(run) == 1 and _is_forced(run[0])):
            continue
        if any(moment.is_excused for moment in run):
            continue
        decisions.append(Decision(run[0].seat, tuple(run)))
        if (partner := _partner(run[0])) is not None:
            decisions.append(Decision(partner, (run[0],)))
    return decisions


def _runs(moments: list[Moment]) -> Iterator[list[Moment]]:
    run: list[Moment] = []
    for moment in moments:
        # A deal shows the partner's cards, so it is judged from there.
        if run and (_partner(moment) is not None or moment.move.kind == "show"):
            yield run
            run = []
        run.append(moment)
        if _ends_a_decision(moment):
            yield run
            run = []
    if run:
        yield run


def _ends_a_decision(moment: Moment) -> bool:
    """Whether the player learns something after this move, or hands the game to another."""
    return (
        moment.is_steal
        or moment.move.kind in ("roll", "buy", "show")
        or moment.move.card == "monopoly"
        or moment.before.phase in ("draft_road", "discard", "choose_partner")
        or moment.after.phase == "over"
        or moment.after.to_move != moment.seat
    )


def _is_forced(moment: Moment) -> bool:
    if moment.is_blind:
        return moment.move.kind == "roll"
    return moment.before.moves() == [moment.choice]


def _partner(moment: Moment) -> int | None:
    """The other seat in a deal that was made with no offer on record."""
    return moment.move.partner if moment.is_deal and moment.before.phase == "after_roll" else None


def mistakes(
    decisions: list[Decision], games: int, seed: int, advance: Advance, share: float
) -> pd.DataFrame:
    """Up to three decisions that clearly cost their players, the dearest first."""
    screening, measuring = seeds(seed, 2)
    unusual = [
        decision
        for decision in decisions
        if decision.is_partners or not all(moment.is_usual for moment in decision.moments)
    ]
    finalists = _screened(unusual, games, screening, advance, share / 2)
    rows = []
    for decision, luck in zip(finalists, seeds(measuring, len(finalists)), strict=True):
        row = _measured(decision, math.ceil(_FINAL * games), luck)
        advance(share / 2 / len(finalists))
        if is_clear(row["cost"], len(finalists)):
            rows.append(row)
    kept = sorted(rows, key=lambda row: -row["cost"].value)[:REPORTED]
    return pd.DataFrame(kept, columns=MISTAKE)


def _screened(
    decisions: list[Decision], games: int, seed: int, advance: Advance, share: float
) -> list[Decision]:
    """The decisions that look worst: a few games for each, and more for the worst quarter."""
    losses: list[list[int]] = [[] for _ in decisions]
    suspects = list(range(len(decisions)))
    rounds = (_FIRST_SCREEN, max(len(decisions) // 4, _FINALISTS)), (_SECOND_SCREEN, _FINALISTS)
    for (effort, kept), luck in zip(rounds, seeds(seed, len(rounds)), strict=True):
        for place in suspects:
            losses[place].extend(decisions[place].losses(math.ceil(effort * games), luck).tolist())
            advance(share / len(rounds) / len(suspects))
        suspects = sorted(suspects, key=lambda place: -np.mean(losses[place]))[:kept]
    return [decisions[place] for place in suspects]


def _measured(decision: Decision, games: int, seed: int) -> dict[str, Any]:
    """The best turn in a decision's place, and how much better it does on fresh games."""
    first, names = decision.moments[0], decision.view.names
    if decision.is_partners:
        played = f"accept {names[first.seat]}'s {first.move.text(names)}"
        played = played.removesuffix(f" with {names[decision.seat]}")
        better, cost = (), simulation.mean(decision.losses(games, seed))
    else:
        played = in_a_row(decision.line, names)
        advice = game.advise(first.before, also=[decision.line], top=1, games=games, seed=seed)
        better = advice.turn.iloc[0]
        cost = advice.behind.iloc[advice.steps.tolist().index(decision.line)]
    return {
        "turn": first.turn,
        "move": first.number,
        "player": names[decision.seat],
        "played": played,
        "better": in_a_row(better, names) or NO_TRADE,
        "cost": cost,
        "played_moves": decision.line,
        "better_moves": better,
    }
