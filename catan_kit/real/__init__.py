"""Summary numbers of real games: `catan summarise` makes them, and the essays read them.

`games` opens a reader's files, with `_sheets` for the two forms of CSV. `summarising` lists the
tables and writes them; `_endings`, `_rolls`, `_cards` and `_chances` compute them. data/README.md
has their columns. Reading a summary needs none of those modules.
"""

from pathlib import Path

import pandas as pd

from catan_kit.places import data_file
from catan_lib import simulation
from catan_lib.simulation import Estimate

__all__ = ["figures", "has", "share", "table"]

RECORD = "catan-summary.json"


def has(summary: str, name: str) -> bool:
    """Whether a summary has this table. It has only those that its games could give.

    >>> has("real/duels", "seats"), has("real/four", "seats")
    (True, False)
    """
    return (_folder(summary) / f"{name}.csv").is_file()


def table(summary: str, name: str) -> pd.DataFrame:
    """A table of a summary, by its first column. `summary` is a folder of yours, or one in `data/`.

    >>> int(table("real/four", "lengths").games.sum())
    934
    """
    if not has(summary, name):
        raise ValueError(f"the games summarised in {summary!r} could give no table of {name}")
    return pd.read_csv(_folder(summary) / f"{name}.csv", index_col=0)


def figures(summary: str) -> pd.Series:
    """A summary's averages, each an Estimate, by name.

    >>> print(f"{figures('real/four')['rolls']:.1f}")
    65.8 ± 0.8
    """
    rows = table(summary, "figures")
    return pd.Series(map(Estimate, rows["value"], rows["stderr"]), rows.index, object)


def share(count: int, games: int) -> Estimate:
    """The share of games that a table's count makes, with its error.

    >>> print(f"{share(325, 934):.0%}")
    35% ± 3%
    """
    return simulation.share([True] * count + [False] * (games - count))


def _folder(summary: str) -> Path:
    try:
        return data_file(str(Path(summary, RECORD))).parent
    except ValueError:
        raise ValueError(f"{summary!r} is not a folder that `catan summarise` wrote") from None
