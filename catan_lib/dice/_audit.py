"""A verdict on real rolls: how unusual they are for fair dice, and which dice made them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import chdtrc

from catan_lib.checks import whole
from catan_lib.dice import _surprises
from catan_lib.dice._rivals import excuses, rivals
from catan_lib.dice.balanced import MAX_PLAYERS
from catan_lib.dice.games import tally
from catan_lib.dice.model import FAIR, as_totals
from catan_lib.dice.scoring import bits
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array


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
        return {kind: excuses(models[kind], self.totals, at) for kind, at in self.ruled_out.items()}


def audit(totals: ArrayLike | pd.DataFrame, *, players: int | None = None, seed: int = 0) -> Audit:
    """Judge one game: its totals in order, or its rows from `logs.read`.

    Unless given, `players` is the number that the log names, or else 2.

    >>> audit([8] * 20).ruled_out["balanced"]
    4
    """
    history, who, in_order = _game(totals)
    players = (2 if who is None else int(who.max()) + 1) if players is None else players
    seats = _in_turn(len(history), players)
    seats = seats if who is None else who

    names = _surprises.PARTS if in_order else _surprises.IN_A_TALLY
    scores, (details,) = _surprises.surprises(history[None], seats)
    (p_value,), (alone,), (allowing,) = _surprises.judge(scores[:, : len(names)], seats, seed)
    seen = _in_words(history, details, np.bincount(seats, history == 7))[: len(names)]
    gains = {kind: bits(m, history) for kind, m in rivals(players=players).items() if in_order}
    return Audit(
        rolls=len(history),
        players=int(players),
        p_value=float(p_value),
        stderr=math.sqrt(p_value * (1 - p_value) / _surprises.calibration_games(len(history))),
        parts=pd.DataFrame({"seen": seen, "alone": alone, "allowing for all": allowing}, names),
        bits=pd.Series({kind: g.sum() for kind, g in gains.items()}, dtype=float, name="bits"),
        ruled_out={kind: int(g.argmin()) + 1 for kind, g in gains.items() if g.min() == -np.inf},
        totals=history,
    )


def p_values(totals: ArrayLike, *, players: int = 2, seed: int = 0) -> Array:
    """The audit's headline p-value for each of many games of one length (games × rolls).

    >>> bool(p_values([[8] * 20])[0] < 0.001)
    True
    """
    games = np.atleast_2d(as_totals(totals))
    seats = _in_turn(games.shape[1], players)
    return _surprises.judge(_surprises.surprises(games, seats)[0], seats, seed)[0]


def _game(log: ArrayLike | pd.DataFrame) -> tuple[Array, Array | None, bool]:
    """The totals, the seat that rolled each if the log names them all, and whether they are in order."""
    if not isinstance(log, pd.DataFrame):
        return as_totals(log, one_game=True), None, True
    if "total" not in log or ("game" in log and log.game.nunique() > 1):
        raise ValueError('audit takes one game with a `total` column; use log.groupby("game")')
    who = pd.factorize(log.player)[0] if "player" in log else np.array([-1])
    named = 1 <= who.max(initial=0) < MAX_PLAYERS and who.min() >= 0
    in_order = "roll" not in log or bool(log.roll.notna().all())
    return as_totals(log.total.to_numpy()), who.astype(np.uint8) if named else None, in_order


def _in_turn(rolls: int, players: int) -> Array:
    whole("the number of rolls", rolls, 1)
    return (np.arange(rolls) % whole("players", players, 2, MAX_PLAYERS)).astype(np.uint8)


def _in_words(history: Array, details: Array, sevens: Array) -> list[str]:
    counts = tally(history)
    missing = [str(total) for total, count in zip(TOTALS, counts, strict=True) if not count]
    expected = len(history) * FAIR
    odd = int(((counts - expected) ** 2 / expected).round(9).argmax())
    return [
        f"{TOTALS[odd]} came {counts[odd]}×, not the {expected[odd]:.1f} expected",
        f"{np.abs(counts - expected).sum() / 2:.1f} rolls out of place",
        f"no {', '.join(missing)}" if missing else "none",
        f"{details[0]} came {details[1]}× running" if details[1] else "no repeats",
        f"no {details[2]} for {details[3]} roll{'s' * int(details[3] != 1)}",
        f"{' to '.join(f'{count:.0f}' for count in sevens)} by player",
    ]


def together(audits: Sequence[Audit], *, seed: int = 0) -> tuple[float, "pd.Series[float]"]:
    """One p-value for several games, and each rival's bits over all those in order.

    The games may be odd one by one (Fisher's combination), or their joint tally may be. The p-value
    is twice the smaller of those two.
    """
    summed = pd.DataFrame([game.bits for game in audits]).sum().astype(float)
    if len(audits) == 1:
        return audits[0].p_value, summed
    fisher = chdtrc(2 * len(audits), -2 * sum(math.log(game.p_value) for game in audits))
    pooled = pd.DataFrame({"total": np.concatenate([game.totals for game in audits]), "roll": None})
    return min(1.0, 2 * min(float(fisher), audit(pooled, seed=seed).p_value)), summed
