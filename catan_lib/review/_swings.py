"""Each player's chance through a game, and what moved it.

The game is cut into steps, each with one cause. A step's swing is the chance after it less the
chance before it, so the swings add up to the change from start to finish.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from catan_lib import game, simulation
from catan_lib.review._measuring import REPORTED, Advance, is_clear, seeds, wins
from catan_lib.review._moments import Moment
from catan_lib.simulation import Array, Estimate

_LUCK = ("dice", "cards", "steals")
PARTS = ("draft", *_LUCK, "decisions", "unattributed")
_MEASURED_AGAIN = 5  # of the turns with the largest swings
TURNING_POINT = [
    *("turn", "move", "player", "part", "what"),
    *("gainer", "before", "after", "swing", "moves"),
]


@dataclass(frozen=True)
class Step:
    """Moves with one cause, which leave the game at `state`, with the move `first` chosen."""

    part: str
    moments: tuple[Moment, ...]
    state: game.State
    first: tuple[game.Move, ...] = ()

    @property
    def turn(self) -> int:
        return self.moments[-1].turn if self.moments else 0


def steps_of(moments: list[Moment]) -> list[Step]:
    """The start, and then each step.

    Choices that the standard player would have made too need no step: the chance before them
    already counts on them. A move made with unnamed cards, or one that reaches for some, is both a
    choice and news of those cards. The two cannot be told apart, so its swing is unattributed.
    """
    steps = [Step("start", (), moments[0].before)]
    draft = [moment for moment in moments if moment.turn == 0]
    if draft:
        steps.append(Step("draft", tuple(draft), draft[-1].after))

    choices: list[Moment] = []  # since the last step; all are blind, or none is

    def close_choices(state: game.State, *first: game.Move) -> None:
        if not all(moment.is_usual for moment in choices):
            steps.append(Step(_part_of(choices), tuple(choices), state, first))
        choices.clear()

    for moment in moments[len(draft) :]:
        if moment.move.kind == "show" or moment.is_excused:  # neither can be played out
            close_choices(moment.before)
            part = "unattributed" if moment.is_excused else moment.luck
            steps.append(Step(part, (moment,), moment.after))
            continue
        if _is_a_choice(moment):
            if choices and choices[0].is_blind != moment.is_blind:
                close_choices(moment.before)
            choices.append(moment)
        if moment.luck or (moment.touches_unnamed_cards and not moment.is_blind):
            close_choices(moment.before, moment.choice)
            steps.append(Step(moment.luck or "unattributed", (moment,), moment.after))
        elif moment.move.kind == "end" and moment is not moments[-1]:
            close_choices(moment.after)
    if choices:
        steps.append(Step(_part_of(choices), tuple(choices), moments[-1].after))
    return steps


def _is_a_choice(moment: Moment) -> bool:
    """A roll is none, unless the player had a card to play first, or may have had."""
    before = moment.before
    if moment.move.kind != "roll" or before.dev_cards.iloc[moment.seat].isna().any():
        return True
    return len(before.moves()) > 1


def _part_of(choices: list[Moment]) -> str:
    return "unattributed" if choices[0].is_blind else "decisions"


def play_steps(steps: list[Step], games: int, seed: int, advance: Advance, share: float) -> Array:
    """Steps × games × seats: who wins from the end of each step, all on the same luck."""
    won = []
    for step in steps:
        if step.part == "start" and is_empty(step.state):
            # Before the seats are drawn, all are equal. The draft answers for the seat as well.
            won.append(np.full((games, step.state.players), 1 / step.state.players))
        else:
            won.append(wins(step.state, step.first, games, seed))
        advance(share / len(steps))
    return np.array(won, dtype=float)


def is_empty(state: game.State) -> bool:
    return not any(state.settlements.values()) and state.phase == "draft_settlement"


def _chances(step: Step, won: Array) -> list[Estimate]:
    """Each seat's chance after a step. It is exact before the draft and once the game is won."""
    if step.state.phase == "over" or is_empty(step.state):
        return [Estimate(float(chance), 0.0) for chance in won[0]]
    return [simulation.share(column) for column in won.T]


def _last_steps(steps: list[Step]) -> dict[int, int]:
    """The place of each turn's last step."""
    return {step.turn: place for place, step in enumerate(steps)}


def chances_by_turn(steps: list[Step], won: Array) -> pd.DataFrame:
    """Each player's chance as each turn ends."""
    rows = {turn: _chances(steps[place], won[place]) for turn, place in _last_steps(steps).items()}
    names = list(steps[0].state.names)
    return pd.DataFrame(list(rows.values()), pd.Index(rows, name="turn"), names)


def parts(steps: list[Step], won: Array) -> pd.DataFrame:
    """The chance at the start, the sum of each part's swings, and the chance at the finish.

    Neighbouring swings share their play-outs, so their errors are not independent. But the first
    play-out of every step makes one whole review, the second another, and so on, and those are.
    """
    swings = np.diff(won, axis=0)
    causes = np.array([step.part for step in steps[1:]])
    rows = {"start": _chances(steps[0], won[0])}
    for part in PARTS:
        in_each_review = swings[causes == part].sum(axis=0)
        rows[part] = [simulation.mean(column) for column in in_each_review.T]
    rows["finish"] = _chances(steps[-1], won[-1])
    names = list(steps[0].state.names)
    return pd.DataFrame(list(rows.values()), pd.Index(rows, name="part"), names)


def luck_in_all(steps: list[Step], won: Array) -> "pd.Series[Any]":
    """The dice, the cards and the steals together. Their errors overlap, so this has its own."""
    is_luck = [step.part in _LUCK for step in steps[1:]]
    in_each_review = np.diff(won, axis=0)[is_luck].sum(axis=0)
    sums = [simulation.mean(column) for column in in_each_review.T]
    return pd.Series(sums, list(steps[0].state.names), name="luck", dtype=object)


def turning_points(
    steps: list[Step], won: Array, seed: int, advance: Advance, share: float
) -> pd.DataFrame:
    """The turns that changed the chances most, each with its largest step, in the order of play.

    The largest of many noisy numbers is too large, so these are measured again on fresh games.
    """
    games, names, chances = 2 * won.shape[1], steps[0].state.names, won.mean(axis=1)
    # A turn runs from the last step of the turn before it to its own last step.
    turns = list(pairwise(_last_steps(steps).values()))
    turns.sort(key=lambda turn: -(chances[turn[1]] - chances[turn[0]]).max())
    largest = turns[:_MEASURED_AGAIN]
    rows: list[dict[str, Any]] = []
    for (start, end), luck in zip(largest, seeds(seed, len(largest)), strict=True):
        gainer = int((chances[end] - chances[start]).argmax())
        step = steps[start + 1 + int(np.diff(chances[start : end + 1, gainer]).argmax())]
        before = wins(steps[start].state, steps[start].first, games, luck)
        after = wins(steps[end].state, steps[end].first, games, luck)
        swing = simulation.mean(after[:, gainer] - before[:, gainer])
        advance(share / len(largest))
        if is_clear(swing, len(largest)):
            rows.append(
                {
                    "turn": step.turn,
                    "move": step.moments[-1].number,
                    "player": names[step.moments[-1].seat],
                    "part": step.part,
                    "what": _what_happened(step),
                    "gainer": names[gainer],
                    "before": _chances(steps[start], before)[gainer],
                    "after": _chances(steps[end], after)[gainer],
                    "swing": swing,
                    "moves": _main_moves(step),
                }
            )
    kept = sorted(rows, key=lambda row: -row["swing"].value)[:REPORTED]
    return pd.DataFrame(kept, columns=TURNING_POINT).sort_values("move", ignore_index=True)


def _what_happened(step: Step) -> str:
    """A step's moves. Those of players other than the last to move have their names beside them."""
    names, last = step.state.names, step.moments[-1]
    if step.part in _LUCK:
        return last.move.text(names)
    return ", then ".join(
        moment.choice.text(names) + f" ({names[moment.seat]})" * (moment.seat != last.seat)
        for moment in step.moments
    )


def _main_moves(step: Step) -> list[int]:
    """The places in the record of a step's moves, for the first player who made an unusual one."""
    first = next((moment for moment in step.moments if not moment.is_usual), step.moments[0])
    return [moment.number for moment in step.moments if moment.seat == first.seat]
