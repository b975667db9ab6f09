"""A verdict on real rolls: how unusual they are for fair dice, and which dice made them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import chdtrc

from catan_lib.checks import whole
from catan_lib.dice.auditing import calibration, surprises, suspects
from catan_lib.dice.balanced import MAX_PLAYERS, Balanced
from catan_lib.dice.model import as_totals
from catan_lib.simulation import Array


@dataclass(frozen=True, eq=False)
class Audit:
    """One game's verdict.

    Against fair dice, `p_value` is the share of fair games with anything as striking, and `stderr`
    is its simulation error. `parts` has what was `seen`, and the share of fair games as striking in
    that one way (`alone`) or in any way (`allowing for all`).

    `bits` is each rival's evidence over fair dice. It is -inf for those in `ruled_out`, which gives
    the roll that does it. For a tally, which has lost the order, `bits` is empty.

    Where nobody said how many played, `bits_by_players` has the evidence for balanced dice at a
    table of two, of three and of four, and `players` is the best fit. Otherwise it is empty.

    >>> list(audit([6, 8, 7, 5]).bits_by_players)
    [2, 3, 4]
    """

    rolls: int
    players: int
    p_value: float
    stderr: float
    parts: pd.DataFrame = field(repr=False)
    bits: "pd.Series[float]" = field(repr=False)
    ruled_out: dict[str, int]
    totals: Array = field(repr=False)
    bits_by_players: dict[int, float] = field(default_factory=dict, repr=False)

    @cached_property
    def excuses(self) -> dict[str, list[str]]:
        """For each rival that is ruled out, the faults in the log that would make it convincing."""
        versions = suspects.versions(self.bits_by_players or [self.players])
        return {kind: suspects.excuses(versions[kind], self.totals) for kind in self.ruled_out}


class _Game(NamedTuple):
    totals: Array
    seats: Array | None  # who made each roll, if the log says so for all of them
    in_order: bool


def audit(totals: ArrayLike | pd.DataFrame, *, players: int | None = None, seed: int = 0) -> Audit:
    """The verdict on one game, from its totals in order or its rows from `logs.read`.

    Unless given, `players` is the number that the log names. If it names nobody, balanced dice are
    weighed for two, three and four players, as equally likely. The sevens are then compared between
    alternate rolls, which is a true test of fair dice at any table.

    >>> audit([8] * 20).ruled_out["balanced"]  # the fourth 8 in a row is impossible
    4
    """
    game = _as_game(totals)
    rolls = len(game.totals)
    if players is None and game.seats is not None:
        players = int(game.seats.max()) + 1
    in_turn = _in_turn(rolls, 2 if players is None else players)
    seats = in_turn if game.seats is None else game.seats

    names = surprises.PARTS if game.in_order else surprises.IN_A_TALLY
    shares = calibration.judge(game.totals[None], seats, parts=len(names), seed=seed)
    p_value = float(shares.headline[0])
    seen = dict(zip(surprises.PARTS, surprises.in_words(game.totals, seats), strict=True))
    if players is None:
        seen["sevens"] += ", if two played"
    parts = {
        "seen": [seen[name] for name in names],
        "alone": shares.alone[0],
        "allowing for all": shares.allowing_for_all[0],
    }

    tables = suspects.USUAL_TABLES if players is None else [players]
    weighed = _weigh_rivals(game.totals, tables) if game.in_order else {}
    bits_by_players = {}
    if players is None:
        bits_by_players = _balanced_by_players(game.totals) if game.in_order else {}
        players = max(bits_by_players, key=bits_by_players.__getitem__, default=2)

    return Audit(
        rolls=rolls,
        players=whole("players", players),
        p_value=p_value,
        stderr=math.sqrt(p_value * (1 - p_value) / calibration.calibration_games(rolls)),
        parts=pd.DataFrame(parts, index=names),
        bits=pd.Series({kind: one.bits for kind, one in weighed.items()}, dtype=float, name="bits"),
        ruled_out={kind: one.ruled_out_at for kind, one in weighed.items() if one.ruled_out_at},
        totals=game.totals,
        bits_by_players=bits_by_players,
    )


def p_values(totals: ArrayLike, *, players: int = 2, seed: int = 0) -> Array:
    """The audit's headline p-value for each of many games of one length (games × rolls).

    >>> bool(p_values([[8] * 20])[0] < 0.001)
    True
    """
    games = np.atleast_2d(as_totals(totals))
    seats = _in_turn(games.shape[1], players)
    return calibration.judge(games, seats, parts=len(surprises.PARTS), seed=seed).headline


def together(audits: Sequence[Audit], *, seed: int = 0) -> tuple[float, "pd.Series[float]"]:
    """One p-value for several games, and each rival's bits summed over the games that are in order.

    The games may be odd one by one (Fisher's combination), or their joint tally may be. The p-value
    is twice the smaller of those two.

    >>> p_value, bits = together([audit([8] * 10), audit([6] * 10)])
    >>> p_value < 0.001, float(bits["balanced"])
    (True, -inf)
    """
    bits = pd.DataFrame([game.bits for game in audits]).sum().astype(float)
    if len(audits) == 1:
        return audits[0].p_value, bits
    chi_square = -2 * sum(math.log(game.p_value) for game in audits)
    one_by_one = float(chdtrc(2 * len(audits), chi_square))
    tally = pd.DataFrame({"total": np.concatenate([game.totals for game in audits]), "roll": None})
    return min(1.0, 2 * min(one_by_one, audit(tally, seed=seed).p_value)), bits


def _as_game(log: ArrayLike | pd.DataFrame) -> _Game:
    if not isinstance(log, pd.DataFrame):
        return _Game(as_totals(log, one_game=True), seats=None, in_order=True)
    if "total" not in log or ("game" in log and log.game.nunique() > 1):
        raise ValueError('audit takes one game with a `total` column; use log.groupby("game")')
    seats = None
    if "player" in log and log.player.notna().all() and 2 <= log.player.nunique() <= MAX_PLAYERS:
        seats = pd.factorize(log.player)[0].astype(np.uint8)
    in_order = "roll" not in log or bool(log.roll.notna().all())
    return _Game(as_totals(log.total.to_numpy()), seats, in_order)


def _in_turn(rolls: int, players: int) -> Array:
    """The seat that makes each roll, when players take turns."""
    if rolls == 0:
        raise ValueError("the number of rolls is 0; an audit needs at least one")
    players = whole("players", players, 2, MAX_PLAYERS)
    return (np.arange(rolls) % players).astype(np.uint8)


def _weigh_rivals(totals: Array, tables: Sequence[int]) -> dict[str, suspects.Weighed]:
    return {
        kind: suspects.any_of([suspects.weigh(model, totals) for model in models])
        for kind, models in suspects.versions(tables).items()
    }


def _balanced_by_players(totals: Array) -> dict[int, float]:
    return {
        players: suspects.weigh(Balanced(players=players), totals).bits
        for players in suspects.USUAL_TABLES
    }
