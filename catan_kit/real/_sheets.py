"""The two forms of CSV that hold many games: how each one ended, and each one's tally of rolls."""

import csv
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from catan_lib.checks import quoted, whole
from catan_lib.files import decoded
from catan_lib.rules import AWARD_POINTS, TOTALS

MAX_BYTES = 50_000_000
TOP = 20  # lines in which to look for the heading, since a title may come first
MAX_COUNT = 1000  # in any cell
TALLY = tuple(map(str, TOTALS))
AWARDS = ("longest_road", "largest_army")
RESULT = ("rank", "points", "settlements", "cities", "point_cards", *AWARDS)
OPTIONAL = ("cards_bought", "deals", "stole")


def read(file: Path) -> pd.DataFrame:
    """Whole numbers by game: the columns 2 to 12 of a tally, or else those of the results."""
    lines = decoded(file, MAX_BYTES).split("\n")
    separator = max(",;\t", key="".join(lines[:TOP]).count)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        numbered = [(reader.line_num, row) for row in reader]
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: {error}") from None
    rows = {line: row for line, row in numbered if "".join(row).strip()}
    for line in list(rows)[:TOP]:
        heading = ["_".join(cell.lower().split()) for cell in rows.pop(line)]
        if {"game", *TALLY} <= set(heading):
            return _checked_tallies(_numbers(heading, rows, TALLY))
        if {"game", *RESULT} <= set(heading):
            given = [name for name in OPTIONAL if name in heading]
            return _checked_results(_numbers(heading, rows, [*RESULT, *given]))
    raise ValueError(
        f"a heading must name the columns game, 2, 3 … 12, or else game, {', '.join(RESULT)}. "
        "For a log of single rolls, use `catan audit`"
    )


def _numbers(heading: list[str], rows: dict[int, list[str]], names: Sequence[str]) -> pd.DataFrame:
    if not rows:
        raise ValueError("there are no games under the heading")
    for name in ("game", *names):
        if heading.count(name) > 1:
            raise ValueError(f"two columns are called {name}")
    games, numbers = [], []
    for line, row in rows.items():
        if "".join(row[len(heading) :]).strip():
            raise ValueError(f"line {line} has more cells than the heading")
        cells = dict(zip(heading, row, strict=False))
        games.append(cells.get("game", "").strip())
        if not games[-1]:
            raise ValueError(f"line {line} names no game")
        if games[-1].lower().rstrip("s:") in ("total", "sum", "all", "mean", "average"):
            raise ValueError(f"line {line} sums up the others; delete it")
        where = f"line {line}: column"
        numbers.append([whole(f"{where} {n}", cells.get(n, ""), 0, MAX_COUNT) for n in names])
    return pd.DataFrame(numbers, pd.Index(games, name="game"), list(names))


def _checked_tallies(tallies: pd.DataFrame) -> pd.DataFrame:
    _refuse(tallies.index.to_series().duplicated(), "has two rows")
    _refuse(tallies.sum(axis=1) == 0, "has no rolls")
    return tallies.set_axis(list(TOTALS), axis=1)


def _checked_results(results: pd.DataFrame) -> pd.DataFrame:
    awards = results[list(AWARDS)]
    parts = results.settlements + 2 * results.cities + results.point_cards
    won = results["rank"] == 1
    _refuse(won.groupby("game").sum() != 1, "needs exactly one player of rank 1")
    _refuse(won.groupby("game").size() < 2, "needs a row for each player")
    _refuse(awards.groupby("game").sum().max(axis=1) > 1, "gives out an award more than once")
    _refuse(
        parts + AWARD_POINTS * awards.sum(axis=1) != results.points,
        "has a player whose points are not those of their buildings, cards and awards",
    )
    return results.drop(columns="rank").assign(won=won, reached_target=won)


def _refuse(is_wrong: "pd.Series[bool]", fault: str) -> None:
    if is_wrong.any():
        raise ValueError(f"game {quoted(is_wrong.idxmax())} {fault}")
