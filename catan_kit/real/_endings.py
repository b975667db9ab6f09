"""How the games ended: their averages, the winners' victories, and wins by seat."""

import pandas as pd

from catan_kit.real.games import Games
from catan_lib import simulation, victories
from catan_lib.rules import AWARD_POINTS
from catan_lib.simulation import Estimate

FEW = 5  # games; the length of fewer is no summary


def averages(games: Games) -> dict[str, tuple[Estimate, int]]:
    """Each average, with its number of games. A game is one trial, whatever its players."""
    if games.results.empty:
        return {}
    results = games.results
    winners, losers = results[results.won], results[~results.won]
    by_game = {
        "players": results.groupby("game").size(),
        "winners_points": winners.points,
        "losers_points": losers.points.groupby("game").mean(),
        "winners_settlements": winners.settlements,
        "winners_cities": winners.cities,
        "winners_point_cards": winners.point_cards,
    }
    for name in ("cards_bought", "deals"):
        if name in results:
            by_game[name] = results[name].dropna().groupby("game").sum()
    if "cards_bought" in results:
        by_game["winners_cards_bought"] = winners.cards_bought.dropna()
    found = {name: (simulation.mean(one), len(one)) for name, one in by_game.items() if len(one)}
    for award in ("longest_road", "largest_army"):
        found[f"winners_with_{award}"] = simulation.share(winners[award]), len(winners)
    if "stole" in results and len(known := results.dropna(subset=["stole", "rolls"])):
        paying = (known.rolls - known.sevens).groupby("game").first()
        steals = known.stole.groupby("game").sum()
        found["paying_rolls_per_steal"] = simulation.ratio(paying, steals), len(steals)
    return found


def _card_points(results: pd.DataFrame) -> "pd.Series[int]":
    return results.point_cards + AWARD_POINTS * results.largest_army


def by_victory(games: Games) -> pd.DataFrame | None:
    """The winners who ended with each victory, commonest first. A resignation is no victory."""
    if games.results.empty or not games.results.reached_target.any():
        return None
    winners = games.results[games.results.reached_target]
    winners = winners.assign(card_points=_card_points(winners))
    parts = ["cities", "settlements", "card_points", "longest_road"]
    alike = winners.groupby(parts)
    counts = alike.agg(winners=("won", "size"), with_largest_army=("largest_army", "sum"))
    lengths = alike.rolls.agg(mean_rolls="mean", sd_rolls="std")[alike.rolls.count() >= FEW]
    counts = counts.join(lengths).reset_index()
    labels = [victories.name(*row) for row in counts[parts].itertuples(index=False)]
    counts.index = pd.Index(labels, name="victory")
    return counts.sort_values("winners", ascending=False, kind="stable")


def by_cards_bought(games: Games) -> pd.DataFrame | None:
    """The players who bought each number of development cards, and their points from them."""
    if "cards_bought" not in games.results or games.results.cards_bought.isna().all():
        return None
    results = games.results.dropna(subset="cards_bought").astype({"cards_bought": int})
    rows = {}
    for bought, players in results.groupby("cards_bought"):
        by_game = _card_points(players).groupby("game")
        points = simulation.ratio(by_game.sum(), by_game.size())
        rows[bought] = {
            "players": len(players),
            "winners": players.won.sum(),
            "with_largest_army": players.largest_army.sum(),
            "card_points": points.value,
            "stderr": points.stderr,
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("cards_bought")


def by_seat(games: Games) -> pd.DataFrame | None:
    """Each seat's wins. Seat 0 places first and rolls first."""
    if not games.records:
        return None
    seated = games.results.dropna(subset="seat").astype({"seat": int})
    return seated.groupby("seat").agg(games=("won", "size"), wins=("won", "sum"))
