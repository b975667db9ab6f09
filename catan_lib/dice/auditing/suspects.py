"""The other kinds of dice that might have made a game, and what it takes to be convinced of one."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import logsumexp, softmax

from catan_lib.dice.balanced import Balanced
from catan_lib.dice.fair import Fair
from catan_lib.dice.model import DiceModel
from catan_lib.dice.names import named
from catan_lib.dice.scoring import bits, edge
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array, Estimate

CONVINCING = math.log2(20)  # bits; fair dice ever reach it in at most one game in 20
USUAL_TABLES = (2, 3, 4)  # the numbers of players to weigh when a log does not say

MISTYPED = "one mistyped roll"
LEFT_OUT = "one roll left out"
LATE_START = "a log that starts mid-game"

_EXPLAINED_ROLLS = 400  # how much of a long log a fault has to explain
_BEYOND_DOUBT = 2000  # dice that fit this many rolls have met a slip, not a refutation
_UNSEEN_STARTS = 40  # simulated beginnings for a log that starts mid-game


class Weighed(NamedTuple):
    """The evidence for one kind of dice over fair ones."""

    bits: float  # -inf if they cannot have made the game
    ruled_out_at: int | None  # the first roll that they cannot give, counting from 1


def rivals(*, players: int = 2) -> dict[str, Balanced]:
    """The kinds of dice that an audit weighs against fair ones, by name.

    >>> list(rivals())
    ['balanced', 'older balanced', 'deck', 'short deck']
    """
    return {
        "balanced": Balanced(players=players),
        "older balanced": Balanced(penalty=0.3, sevens="off"),
        "deck": Balanced(penalty=0, sevens="off", reshuffle_below=1),
        "short deck": Balanced(penalty=0, sevens="off"),
    }


def versions(tables: Iterable[int]) -> dict[str, list[Balanced]]:
    """Each rival as it would be for each number of players. Most are the same for any number."""
    by_table = [rivals(players=players) for players in tables]
    return {kind: list(dict.fromkeys(table[kind] for table in by_table)) for kind in rivals()}


def weigh(model: Balanced, totals: Array) -> Weighed:
    """The evidence that one game gives for one model."""
    gains = bits(model, totals)
    impossible = np.flatnonzero(gains == -np.inf)
    return Weighed(float(gains.sum()), int(impossible[0]) + 1 if len(impossible) else None)


def any_of(alternatives: Sequence[Weighed]) -> Weighed:
    """The evidence that one of several models, equally likely beforehand, made the game.

    Their odds are averaged, so trying many earns no credit. It takes the last to fall to rule them out.

    >>> any_of([Weighed(3.0, None), Weighed(-math.inf, 20)])
    Weighed(bits=2.0, ruled_out_at=None)
    """
    fallen = [one.ruled_out_at for one in alternatives if one.ruled_out_at]
    ruled_out_at = max(fallen) if len(fallen) == len(alternatives) else None
    return Weighed(_average_odds([one.bits for one in alternatives]), ruled_out_at)


def _average_odds(bits_of_each: Sequence[float]) -> float:
    return float(np.logaddexp2.reduce(bits_of_each)) - math.log2(len(bits_of_each))


def excuses(models: Sequence[Balanced], totals: Array) -> list[str]:
    """The faults in a log that would make one of these models convincing, though it rules them out."""
    ruled_out_at = {model: weigh(model, totals).ruled_out_at or 0 for model in models}
    needed = max(at + model.cycle for model, at in ruled_out_at.items())
    log = totals[: max(_EXPLAINED_ROLLS, needed)]
    if len(log) > _BEYOND_DOUBT:
        return [MISTYPED]
    by_model = [bits_given_a_fault(model, log, at) for model, at in ruled_out_at.items()]
    return [
        fault
        for fault in by_model[0]
        if _average_odds([bits_given[fault] for bits_given in by_model]) >= CONVINCING
    ]


def bits_given_a_fault(model: Balanced, log: Array, ruled_out_at: int) -> dict[str, float]:
    """The model's evidence over fair dice if the log has one fault, for each kind of fault.

    Each is averaged over every way that it could happen. Only a slip shortly before the impossible
    roll can undo it, so slips elsewhere count as ways but need no computing.
    """
    slips = _slips(model, log, ruled_out_at)
    wrong_totals = len(TOTALS) - 1

    starts = model.roll(games=_UNSEEN_STARTS, rolls=2 * model.cycle)
    copies = np.tile(log, (_UNSEEN_STARTS, 1))
    late = [
        _log_chance(model, np.hstack([starts[:, :unseen], copies]), unseen)
        for unseen in range(1, 2 * model.cycle)
    ]

    log_chances = {
        MISTYPED: logsumexp(slips[MISTYPED]) - math.log(wrong_totals * len(log)),
        LEFT_OUT: logsumexp(slips[LEFT_OUT]) - math.log(len(log)),
        LATE_START: logsumexp(late) - math.log(np.size(late)),
    }
    fair = Fair().log2_likelihood(log)
    return {fault: float(ln / math.log(2) - fair) for fault, ln in log_chances.items()}


def slip_chances(model: Balanced, log: Array, ruled_out_at: int, fault: str) -> pd.DataFrame:
    """Given that one roll was MISTYPED or LEFT_OUT, the chance of each place and true total.

    Rows are rolls, counting from 1, and columns are totals.

    >>> slip_chances(Balanced(), np.array([2, 2]), 2, MISTYPED).sum(axis=1).round(1).tolist()
    [0.5, 0.5]
    """
    slips = _slips(model, log, ruled_out_at)[fault]
    return pd.DataFrame(softmax(slips), slips.index, slips.columns)


def _slips(model: Balanced, log: Array, ruled_out_at: int) -> dict[str, pd.DataFrame]:
    """The log chance of the game with one slip put right, by its roll (from 1) and true total."""
    places = range(max(0, ruled_out_at - 3 * model.cycle), ruled_out_at)
    slips = [(place, total) for place in places for total in TOTALS]
    games = {
        MISTYPED: [np.concatenate([log[:at], [total], log[at + 1 :]]) for at, total in slips],
        LEFT_OUT: [np.concatenate([log[:at], [total], log[at:]]) for at, total in slips],
    }
    rolls = [place + 1 for place in places]
    return {
        fault: pd.DataFrame(_log_chance(model, put_right).reshape(len(rolls), -1), rolls, TOTALS)
        for fault, put_right in games.items()
    }


def _log_chance(model: Balanced, games: Array | list[Array], unseen: int = 0) -> Array:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(model.chances(np.array(games))[:, unseen:]).sum(axis=1))


def rolls_to_tell(dice_model: DiceModel, *, games: int = 2000, seed: int = 0) -> Estimate:
    """The number of rolls by which four games in five have shown odds of 20 to 1 against fair dice.

    This is the best case: the watcher knows exactly which other dice to suspect.

    >>> 20 < rolls_to_tell("balanced").value < 30
    True
    """
    model = named(dice_model)
    bits_per_roll = edge(model, games=2000, seed=seed).edge
    if bits_per_roll < 3e-4:
        raise ValueError(f"{model} is too close to fair dice to tell in 20,000 rolls")
    horizon = int(100 + 15 / bits_per_roll)  # far more than four games in five need

    def first_convincing(totals: Array) -> Array:
        convinced = bits(model, totals).cumsum(axis=1) >= CONVINCING
        return np.where(convinced.any(axis=1), convinced.argmax(axis=1) + 1, horizon)

    waits = np.concatenate(list(model.blocks(first_convincing, games, horizon, seed)))
    # The share of games is known to within two standard errors, so the quantiles at each end of
    # that range lie four standard errors apart.
    share = 0.8
    slack = 2 * math.sqrt(share * (1 - share) / len(waits))
    low, middle, high = np.quantile(waits, [share - slack, share, min(1, share + slack)])
    return Estimate(float(middle), max(float(high - low), 1) / 4)
