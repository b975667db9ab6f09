"""What the dice did: the games' lengths and histograms, and how well balanced dice were foreseen."""

import numpy as np
import pandas as pd

from catan_kit.real.games import Games
from catan_lib import dice, simulation
from catan_lib.dice.model import BY_TOTAL, FAIR
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array, Estimate

BAND_STARTS = (50, 60, 70, 80)  # rolls; shorter games make one more band
FORECAST_TOPS = (0, 0.05, 0.10, 0.15, 0.20, 0.25, 0.30, 1)
CONVINCING = np.log2(20)  # bits, for odds of 20 to 1
LONGEST_AUDIT = 100  # rolls


def averages(games: Games) -> dict[str, tuple[Estimate, int]]:
    """Each average, with its number of games."""
    if games.tallies.empty:
        return {}
    counts = games.tallies.to_numpy()
    rolls = counts.sum(axis=1)
    found = {
        "rolls": simulation.mean(rolls),
        "sevens": simulation.ratio(games.tallies[7], rolls),
        "missing_a_total": simulation.share((counts == 0).any(axis=1)),
        "out_of_place": simulation.mean(np.abs(counts - np.outer(rolls, FAIR)).sum(axis=1) / 2),
    }
    if games.rolled:
        streaks = [dice.longest_streak(record.end.rolls) >= 3 for record in games.rolled]
        found["three_in_a_row"] = simulation.share(streaks)
        repeats = [(np.diff(record.end.rolls) == 0).sum() for record in games.rolled]
        found["repeats"] = simulation.ratio(repeats, [len(r.end.rolls) - 1 for r in games.rolled])
    if balanced := _balanced(games):
        # An impossible roll would make the average −∞. `forecasts` counts any such roll.
        scores = [bits[np.isfinite(bits)] for bits in (dice.bits(*one) for one in balanced)]
        found["edge"] = simulation.ratio([bits.sum() for bits in scores], list(map(len, scores)))
    return {name: (estimate, len(counts)) for name, estimate in found.items()}


def lengths(games: Games) -> pd.DataFrame | None:
    """How many games had each number of rolls."""
    if games.tallies.empty:
        return None
    counted = games.tallies.sum(axis=1).value_counts().sort_index()
    return counted.rename_axis("rolls").to_frame("games").assign(dice=games.dice)


def surprises(games: Games) -> pd.DataFrame | None:
    """The games with a missing total, or a bar outside its usual range, in each band of lengths."""
    if games.tallies.empty:
        return None
    tallies = games.tallies
    rolls = tallies.sum(axis=1)
    usual = {length: dice.count_band(rolls=length) for length in set(rolls)}
    low, high = (np.array([usual[length][end] for length in rolls]) for end in ("low", "high"))
    missing = tallies == 0
    happened = pd.DataFrame(
        {
            "games": 1,
            "some_total_missing": missing.any(axis=1),
            "no_2_or_no_12": missing[2] | missing[12],
            "no_3_or_no_11": missing[3] | missing[11],
            "no_4_or_no_10": missing[4] | missing[10],
            "stray_bar": ((tallies < low) | (tallies > high)).any(axis=1),
        }
    )
    band = np.digitize(rolls, BAND_STARTS)
    ends = pd.DataFrame(
        {"shortest": rolls.groupby(band).min(), "longest": rolls.groupby(band).max()}
    )
    return ends.join(happened.groupby(band).sum()).set_index("shortest")


def totals(games: Games) -> pd.DataFrame | None:
    """Each total's count in all, and the mean square of its gap from the count expected in a game."""
    if games.tallies.empty:
        return None
    counts = games.tallies.to_numpy()
    gaps = counts - np.outer(counts.sum(axis=1), FAIR)
    variances = [simulation.mean(column) for column in (gaps**2).T]
    columns = {
        "rolled": counts.sum(axis=0),
        "games_without": (counts == 0).sum(axis=0),
        "variance": [variance.value for variance in variances],
        "stderr": [variance.stderr for variance in variances],
    }
    return pd.DataFrame(columns, BY_TOTAL)


def _balanced(games: Games) -> list[tuple[dice.Balanced, Array]]:
    """Each game of balanced dice: the controller as it was published, and the totals in order."""
    if games.dice != "balanced":
        return []
    return [
        (dice.Balanced(players=record.start.players), np.array(record.end.rolls, np.int16))
        for record in games.rolled
    ]


def forecasts(games: Games) -> pd.DataFrame | None:
    """The controller's forecasts in bands by size: how many should have come true, and did.

    `stderr` is that of `came_true` less `expected`, with a game as one trial.
    """
    by_game = []
    for model, rolled in _balanced(games):
        weights = model.all_weights(rolled[None])[0]  # it goes on after an impossible roll
        said = (weights / weights.sum(axis=1, keepdims=True)).ravel()
        came = (rolled[:, None] == np.array(TOTALS)).ravel()
        band = np.searchsorted(FORECAST_TOPS, said.round(9))
        by_game.append([np.bincount(band, one, len(FORECAST_TOPS)) for one in (None, said, came)])
    if not by_game:
        return None
    made, expected, came_true = np.swapaxes(by_game, 0, 1)
    columns = {
        "forecasts": made.sum(axis=0).astype(int),
        "expected": expected.sum(axis=0),
        "came_true": came_true.sum(axis=0).astype(int),
        "stderr": [len(miss) * simulation.mean(miss).stderr for miss in (came_true - expected).T],
    }
    return pd.DataFrame(columns, pd.Index(FORECAST_TOPS, name="up_to")).query("forecasts > 0")


def evidence(games: Games) -> pd.DataFrame | None:
    """Of the games that lasted so many rolls, those whose odds on balanced dice had reached 20 to 1."""
    running = [dice.bits(*one).cumsum() for one in _balanced(games)]
    rows = {}
    for rolls in range(1, LONGEST_AUDIT + 1):
        if best := [bits[:rolls].max() for bits in running if len(bits) >= rolls]:
            rows[rolls] = {
                "games": len(best),
                "convinced": sum(bits >= CONVINCING for bits in best),
            }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("rolls") if rows else None
