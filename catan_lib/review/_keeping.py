"""A review as one table of numbers and text, which can be kept and read back without a game."""

import json
from typing import Any

import pandas as pd

from catan_lib import game
from catan_lib.review._accounts import accounts, thefts
from catan_lib.review._mistakes import MISTAKE
from catan_lib.review._review import Review
from catan_lib.review._swings import TURNING_POINT
from catan_lib.simulation import Estimate

_FACTS = ("games", "seed", "judged", "unjudged", "has_unknown_cards")
_FINDINGS = {"turning_points": TURNING_POINT, "mistakes": MISTAKE}


def as_table(found: Review) -> "pd.Series[Any]":
    """All that a review simulated, by `table`, `row` and `player`, for an experiment to return.

    Turning points and mistakes are one cell of JSON each, since their number depends on the games.
    """
    cells: dict[tuple[str, str, str], Any] = {}
    tables = {"chances": found.chances, "parts": found.parts, "ranks": found.ranks}
    for name, table in (tables | {"luck": found.luck.to_frame("").T}).items():
        for row, by_player in table.iterrows():
            cells |= {(name, str(row), str(player)): cell for player, cell in by_player.items()}
    for name in _FINDINGS:
        cells[name, "", ""] = json.dumps(getattr(found, name).to_dict("records"), default=_plain)
    cells |= {(name, "", ""): getattr(found, name) for name in _FACTS}
    return pd.Series(cells, name="value", dtype=object).rename_axis(["table", "row", "player"])


def from_table(table: "pd.Series[Any]", record: game.Record) -> Review:
    """The Review of `record` that `as_table` was given.

    >>> from catan_lib.review import analyse
    >>> record = game.Record(game.positions(games=1)[0], ["end", "roll 8"])
    >>> found = analyse(record, games=20)
    >>> from_table(as_table(found), record).parts.equals(found.parts)
    True
    """
    cells: dict[str, dict[str, dict[str, Any]]] = {"ranks": {}}
    for (name, row, player), cell in zip(table.index, table, strict=True):
        cells.setdefault(name, {}).setdefault(row, {})[player] = cell
    if "luck" not in cells or tuple(cells["luck"][""]) != record.start.names:
        raise ValueError("this table is not what `as_table` gives for a review of this record")

    def frame(name: str) -> pd.DataFrame:
        return pd.DataFrame(list(cells[name].values()), list(cells[name]))

    def restored(fields: dict[str, Any]) -> Any:
        if "stderr" in fields:
            return Estimate(**fields)
        lines = fields.keys() & {"played_moves", "better_moves"}
        return fields | {line: game.Record(record.start, fields[line]).moves for line in lines}

    findings: dict[str, Any] = {
        name: pd.DataFrame(json.loads(cells[name][""][""], object_hook=restored), columns=columns)
        for name, columns in _FINDINGS.items()
    }
    return Review(
        record=record,
        chances=frame("chances").rename(int).rename_axis("turn"),
        parts=frame("parts").rename_axis("part"),
        luck=pd.Series(cells["luck"][""], name="luck", dtype=object),
        ranks=frame("ranks"),
        accounts=accounts(record),
        thefts=thefts(record),
        **findings,
        **{name: cells[name][""][""] for name in _FACTS},
    )


def _plain(thing: Estimate | game.Move) -> Any:
    return vars(thing) if isinstance(thing, Estimate) else str(thing)
