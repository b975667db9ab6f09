"""`catan summarise`: the tables of a summary, and the folder that they go in."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from catan_kit.real import RECORD, _cards, _chances, _endings, _rolls
from catan_kit.real.games import Games
from catan_kit.run.output import Destination, recorded_files

MARK = "catan_summary"


def figures(games: Games) -> pd.DataFrame:
    """Averages over the games, each with its standard error."""
    averages = _rolls.averages(games) | _endings.averages(games)
    rows = {
        name: {"value": estimate.value, "stderr": estimate.stderr, "games": count}
        for name, (estimate, count) in averages.items()
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("figure")


# Each gives a table with a named index, or None if the games cannot tell. None has a row per game.
TABLES: dict[str, Callable[[Games], pd.DataFrame | None]] = {
    "figures": figures,
    "lengths": _rolls.lengths,
    "surprises": _rolls.surprises,
    "totals": _rolls.totals,
    "forecasts": _rolls.forecasts,
    "evidence": _rolls.evidence,
    "victories": _endings.by_victory,
    "cards_bought": _endings.by_cards_bought,
    "seats": _endings.by_seat,
    "lone_cards": _cards.lone_cards,
    "held_cards": _cards.held_cards,
}


def write(games: Games, out: Path, *, play_outs: int = 0) -> Path | None:
    """Write every table that the games can give. Return where an earlier summary went, if it did.

    With `play_outs`, simulated players finish each duel so many times from each of a few moments.
    """
    names = [*TABLES, *(_chances.NAMES if play_outs else ())]
    destination = Destination(out, "summarise", recorded_files(out / RECORD, MARK))
    destination.check(out / name for name in (RECORD, *(f"{name}.csv" for name in names)))
    tables = {name: make(games) for name, make in TABLES.items()}
    if play_outs:
        tables.update(_chances.tables(games, play_outs))
    with destination.staged() as scratch:
        for name, table in tables.items():
            if table is not None:
                table.to_csv(scratch / f"{name}.csv", float_format="%.6g", lineterminator="\n")
        facts = {
            MARK: 1,
            "games_with_results": games.results.index.nunique(),
            "games_with_rolls": len(games.tallies),
            "games_with_moves": len(games.records),
            "dice": games.dice,
            **({"play_outs": play_outs} if play_outs else {}),
            "export": {"formats": ["csv"]},
        }
        return destination.finish(scratch, RECORD, facts)
