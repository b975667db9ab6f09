"""The opening score against pips, in real games.

`python -m benchmarks.real_openings games.csv` rewrites data/published/real_openings.csv. The file
has a row for each player of each game, with the columns `game`, final `points`, the opening's
`production` ("ore 6 9; wool 5") and its `harbors`. Ours was made from Lumin's "My Settlers of Catan
Games" on Kaggle, whose licence (CC BY-NC-SA) keeps the games themselves out of this project.
"""

import argparse
from pathlib import Path

import pandas as pd

from catan_lib import boards, income, simulation

SUMMARY = Path(__file__).parents[1] / "data/published/real_openings.csv"
COLUMNS = ["game", "points", "production", "harbors"]


def summarise(players: pd.DataFrame) -> pd.DataFrame:
    """Each measure's correlation with final points within a game. Errors resample whole games."""
    if missing := [column for column in COLUMNS if column not in players]:
        raise ValueError(f"the games need these columns too: {', '.join(missing)}")
    openings = zip(players.production, players.harbors.fillna(""), strict=True)
    measured = players.assign(
        pips=[income.pips(production).sum() for production in players.production],
        score=[boards.opening_score(production, harbors=owned) for production, owned in openings],
    ).set_index("game")[["pips", "score", "points"]]
    above_table = measured - measured.groupby("game").transform("mean")

    def of_pips(rows: pd.DataFrame) -> float:
        return float(rows.corr().points["pips"])

    def of_score(rows: pd.DataFrame) -> float:
        return float(rows.corr().points["score"])

    found = {
        "pips": simulation.bootstrap(of_pips, above_table),
        "score": simulation.bootstrap(of_score, above_table),
        "score less pips": simulation.bootstrap(lambda r: of_score(r) - of_pips(r), above_table),
    }
    rows = [(name, e.value, e.stderr, players.game.nunique()) for name, e in found.items()]
    return pd.DataFrame(rows, columns=["measure", "correlation", "stderr", "games"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Test the opening score against pips.")
    parser.add_argument("games", type=Path, help=f"a CSV with the columns {', '.join(COLUMNS)}")
    path = parser.parse_args().games
    try:
        summary = summarise(pd.read_csv(path)).round(4)
    except (OSError, ValueError) as error:
        parser.error(f"{path}: {error}")
    summary.to_csv(SUMMARY, index=False, lineterminator="\n")
    print(summary.to_string(index=False))


if __name__ == "__main__":
    main()
