"""Whether simulated chances, and simple formulas, foretell the winners of real duels."""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_kit.real.games import Games
from catan_lib import game, simulation

NAMES = ("losses", "calibration", "formulas")
MOMENTS = (0, 15, 30, 45, 60)  # rolls made so far
BANDS = (0.6, 0.7, 0.8, 0.9, 1.0)  # of the favourite's chance, by their upper ends
# The leads that double the odds. Every pair is scored, so that one chosen elsewhere can be looked up.
POINTS_TO_DOUBLE = tuple(halves / 2 for halves in range(1, 13))
PIPS_TO_DOUBLE = tuple(range(2, 21))


def tables(games: Games, play_outs: int) -> dict[str, pd.DataFrame]:
    """The three tables, from so many simulated endings of each moment, with all cards known."""
    if not games.records or games.records[0].start.players != 2:
        raise ValueError("--play-outs needs games of two players with all their moves")
    moments = _moments(games.records, play_outs)
    return dict(zip(NAMES, (losses(moments), calibration(moments), formulas(moments)), strict=True))


def _moments(records: list[game.Record], play_outs: int) -> pd.DataFrame:
    """A row for each moment of each duel, with the real winner's chance and leads."""
    states: list[game.State] = []
    rows = []
    for duel, record in enumerate(records):
        first: dict[int, game.State] = {}
        for state in record.states():
            if state.phase == "before_roll" and len(state.rolls) in MOMENTS:
                first.setdefault(len(state.rolls), state)
        states += first.values()
        winner = int(record.end.winner == 1)
        for rolls, state in first.items():
            points, pips = state.points, [_pips(state, seat) for seat in (0, 1)]
            leads = points[winner] - points[1 - winner], pips[winner] - pips[1 - winner]
            rows.append((duel, rolls, winner, *leads))
    moments = pd.DataFrame(rows, columns=["duel", "rolls", "winner", "points", "pips"])
    wins = (game.play_out(states, games=play_outs) == moments[["winner"]].to_numpy()).sum(axis=1)
    return moments.assign(chance=(wins + 0.5) / (play_outs + 1))  # so that none is quite 0


def _pips(state: game.State, seat: int) -> int:
    settlements, cities = (state.board.pips(own[seat]) for own in (state.settlements, state.cities))
    return int(settlements.sum() + 2 * cities.sum())


def losses(moments: pd.DataFrame) -> pd.DataFrame:
    """The log loss of the simulated chances at each moment, and at all of them."""
    rows = {}
    for rolls, some in [*moments.groupby("rolls"), ("all", moments)]:
        loss = _by_duel(some, -np.log(some["chance"]))
        rows[rolls] = {
            "cases": len(some),
            "games": some["duel"].nunique(),
            "loss": loss.value,
            "stderr": loss.stderr,
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("rolls")


def calibration(moments: pd.DataFrame) -> pd.DataFrame:
    """The chance that the favourite was given, and how often it won. A toss-up is half a win."""
    given = np.maximum(moments["chance"], 1 - moments["chance"])
    cases = moments.assign(given=given, won=(np.sign(moments["chance"] - 0.5) + 1) / 2)
    rows = {}
    for band, some in cases.groupby(np.searchsorted(BANDS, given)):
        won = _by_duel(some, some["won"])
        rows[BANDS[int(str(band))]] = {
            "cases": len(some),
            "given": some["given"].mean(),
            "won": won.value,
            # If all went one way, their spread would claim that there is no doubt.
            "stderr": won.stderr or simulation.share(some.groupby("duel")["won"].mean()).stderr,
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("up_to")


def formulas(moments: pd.DataFrame) -> pd.DataFrame:
    """The log loss of each formula, and its excess over that of the simulated chances."""
    rows = []
    for points, pips in product(POINTS_TO_DOUBLE, PIPS_TO_DOUBLE):
        odds = 2 ** (moments["points"] / points + moments["pips"] / pips)
        lost = np.log1p(1 / odds)
        loss, excess = _by_duel(moments, lost), _by_duel(moments, lost + np.log(moments["chance"]))
        rows.append((points, pips, loss.value, loss.stderr, excess.value, excess.stderr))
    columns = ["points_to_double", "pips_to_double", "loss", "stderr", "excess", "excess_stderr"]
    return pd.DataFrame(rows, columns=columns).set_index("points_to_double")


def _by_duel(moments: pd.DataFrame, values: ArrayLike) -> simulation.Estimate:
    """The mean over moments, with each duel as one trial."""
    grouped = pd.Series(np.asarray(values), moments.index).groupby(moments["duel"])
    return simulation.ratio(grouped.sum(), grouped.size())
