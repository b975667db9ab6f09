"""A verdict on real rolls: how unusual they are for fair dice, and which dice made them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import chdtrc, logsumexp

from catan_lib.dice._balanced import MAX_PLAYERS, Balanced, named
from catan_lib.dice._games import tally
from catan_lib.dice._model import Dice, as_totals
from catan_lib.dice._scoring import bits, edge
from catan_lib.dice._surprises import (
    IN_A_TALLY,
    PARTS,
    calibration_games,
    in_turn,
    judge,
    surprises,
)
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array, Estimate

CONVINCING = math.log2(20)  # bits; fair dice ever reach it in at most one game in 20
_EXPLAINED_ROLLS = 400


def rivals(*, players: int = 2) -> dict[str, Balanced]:
    """The kinds of dice that an audit weighs against fair ones.

    >>> list(rivals())
    ['balanced', 'older balanced', 'deck', 'short deck']
    """
    return {
        "balanced": Balanced(players=players),
        "older balanced": Balanced(penalty=0.3, sevens="off"),
        "deck": Balanced(penalty=0, sevens="off", reshuffle_below=1),
        "short deck": Balanced(penalty=0, sevens="off"),
    }


@dataclass(frozen=True, eq=False)
class Audit:
    """One game's verdict. For a tally, which has lost the order, `bits` is empty.

    `p_value` is the share of fair games with anything as striking, and `stderr` its simulation
    error. `parts` has what was `seen`, and the share of fair games as striking in that one way
    (`alone`) or in any (`allowing for all`). `bits` is each rival's evidence over fair dice, and
    is -inf for those that `ruled_out` names with the roll that does it.
    """

    rolls: int
    players: int
    p_value: float
    stderr: float
    parts: pd.DataFrame = field(repr=False)
    bits: "pd.Series[float]" = field(repr=False)
    ruled_out: dict[str, int]
    totals: Array = field(repr=False)

    @cached_property
    def excuses(self) -> dict[str, list[str]]:
        """For each rival that is ruled out, the faults in the log that would make it convincing."""
        models = rivals(players=self.players)
        return {
            name: _excuses(models[name], self.totals, at) for name, at in self.ruled_out.items()
        }


def audit(totals: ArrayLike | pd.DataFrame, *, players: int | None = None, seed: int = 0) -> Audit:
    """Judge one game: its totals in order, or its rows from `logs.read`.

    Unless given, `players` is the number that the log names, or else 2.

    >>> audit([8] * 20).ruled_out["balanced"]
    4
    """
    log = totals if isinstance(totals, pd.DataFrame) else None
    if log is not None and ("total" not in log or ("game" in log and log.game.nunique() > 1)):
        raise ValueError(
            'audit takes one game with a `total` column; loop over log.groupby("game")'
        )
    history = as_totals(totals if log is None else log.total.to_numpy(), one_game=True)
    in_order = log is None or "roll" not in log or bool(log.roll.notna().all())
    who = pd.factorize(log.player)[0] if log is not None and "player" in log else np.array([-1])
    known = 1 <= who.max(initial=0) < MAX_PLAYERS and who.min() >= 0
    players = (who.max() + 1 if known else 2) if players is None else players
    seats = in_turn(len(history), players)
    if known:
        seats = np.array(who, dtype=np.uint8)

    scores, (details,) = surprises(history[None], seats)
    parts = len(PARTS) if in_order else IN_A_TALLY
    (p_value,), (alone,), (allowing,) = judge(scores[:, :parts], seats, seed)
    seen = _in_words(history, details, np.bincount(seats, history == 7))[:parts]
    gains = {name: bits(m, history) for name, m in rivals(players=players).items() if in_order}
    return Audit(
        rolls=len(history),
        players=int(players),
        p_value=float(p_value),
        stderr=math.sqrt(p_value * (1 - p_value) / calibration_games(len(history))),
        parts=pd.DataFrame(
            {"seen": seen, "alone": alone, "allowing for all": allowing}, PARTS[:parts]
        ),
        bits=pd.Series(
            {name: gain.sum() for name, gain in gains.items()}, dtype=float, name="bits"
        ),
        ruled_out={name: int(g.argmin()) + 1 for name, g in gains.items() if g.min() == -np.inf},
        totals=history,
    )


def _in_words(history: Array, details: Array, sevens: Array) -> list[str]:
    counts = tally(history)
    missing = [str(total) for total, count in zip(TOTALS, counts, strict=True) if not count]
    expected = len(history) * named("fair").chances(np.array(TOTALS))
    odd = int(((counts - expected) ** 2 / expected).round(9).argmax())
    return [
        f"{TOTALS[odd]} came {counts[odd]}× for {expected[odd]:.1f} expected",
        f"{np.abs(counts - expected).sum() / 2:.1f} rolls out of place",
        f"no {', '.join(missing)}" if missing else "none",
        f"{details[0]} came {details[1]}× running" if details[1] else "no repeats",
        f"no {details[2]} for {details[3]} roll{'s' * int(details[3] != 1)}",
        f"{' to '.join(f'{count:.0f}' for count in sevens)} by player",
    ]


def together(audits: Sequence[Audit], *, seed: int = 0) -> float:
    """One p-value for several games: are they odd one by one, or is their joint tally odd?

    It is twice the smaller of Fisher's combination and the p-value of the pooled tally.

    >>> together([audit([8] * 20), audit([6] * 20)]) < 0.001
    True
    """
    fisher = chdtrc(2 * len(audits), -2 * sum(math.log(game.p_value) for game in audits))
    pooled = pd.DataFrame({"total": np.concatenate([game.totals for game in audits]), "roll": None})
    return min(1.0, 2 * min(float(fisher), audit(pooled, seed=seed).p_value))


def _excuses(model: Balanced, totals: Array, ruled_out_at: int) -> list[str]:
    """Each fault is averaged over every way it could happen, so trying many earns no credit."""
    log = totals[: max(_EXPLAINED_ROLLS, ruled_out_at + model.cycle)]
    if len(log) > 5 * _EXPLAINED_ROLLS:
        return ["one mistyped roll"]  # it has fitted for thousands of rolls
    places = range(max(0, ruled_out_at - 3 * model.cycle), ruled_out_at)
    edits = [(place, total) for place in places for total in TOTALS]

    def chance(games: Array | list[Array], skip: int = 0) -> Array:
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(model.chances(np.array(games))[:, skip:]).sum(axis=1))

    starts = model.roll(games=40, rolls=2 * model.cycle)
    late = [
        chance(np.c_[starts[:, :n], np.tile(log, (40, 1))], n) for n in range(1, 2 * model.cycle)
    ]
    mistyped = chance([np.r_[log[:at], total, log[at + 1 :]] for at, total in edits])
    left_out = chance([np.r_[log[:at], total, log[at:]] for at, total in edits])
    log_chances = {
        "one mistyped roll": logsumexp(mistyped) - math.log(10 * len(log)),
        "one roll left out": logsumexp(left_out) - math.log(len(log)),
        "a log that starts mid-game": logsumexp(late) - math.log(np.size(late)),
    }
    fair = named("fair").log2_likelihood(log)
    return [fault for fault, ln in log_chances.items() if ln / math.log(2) - fair >= CONVINCING]


def rolls_to_tell(dice_model: str | Dice, *, games: int = 2000, seed: int = 0) -> Estimate:
    """The rolls after which four games in five have shown odds of 20 to 1 against fair dice.

    This is the best case: the watcher knows exactly which other dice to suspect.

    >>> 20 < rolls_to_tell("balanced").value < 30
    True
    """
    model = named(dice_model)
    gain = edge(model, games=2000, seed=seed).edge
    if gain < 3e-4:
        raise ValueError(
            f"{model} is too close to fair dice: it would take over 20,000 rolls to tell"
        )
    horizon = int(100 + 15 / gain)

    def first_convincing(totals: Array) -> Array:
        convinced = bits(model, totals).cumsum(axis=1) >= CONVINCING
        return np.where(convinced.any(axis=1), convinced.argmax(axis=1) + 1, horizon)

    waits = np.concatenate(list(model._blocks(first_convincing, games, horizon, seed)))
    # A quantile's error is the spread of the quantiles within the error of its share.
    slack = 2 * math.sqrt(0.8 * 0.2 / len(waits))
    low, middle, high = np.quantile(waits, [0.8 - slack, 0.8, min(1, 0.8 + slack)])
    return Estimate(float(middle), max(float(high - low), 1) / 4)
