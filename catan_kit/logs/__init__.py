"""Read a log of rolls in any of the forms that players keep. docs/formats.md shows them.

One rule holds: a log is read only when everything in it is accounted for. Otherwise it is refused,
with the line, the doubt and the option that settles it.

`_forms` tells what kind of file it is. `_messages` accounts for each line of a log in words, and
`_tables` for each row and column of any other. `_rolls` checks each roll, `_order` each game, and
`_games` the games beside each other. All along, `_notes` keeps the account.
"""

import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from catan_kit.logs import _forms, _games, _rolls
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS as LAYOUTS
from catan_kit.logs._options import Options
from catan_kit.logs._options import as_flags as as_flags
from catan_lib.files import contents

__all__ = ["LogWarning", "Reading", "examine", "read"]


class LogWarning(UserWarning):
    """The log was read, but repeats in it were counted once, or `as_written` passed over a hole."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A log's `rolls`, as `read` gives them, and how they were read.

    `form` says how the log is laid out, and `sheets` which sheets of a workbook had rolls. `columns`
    has the headings that gave the "rolls", "games" and "players". `left_out` lists what was not
    counted, and `warnings` has the text of each `LogWarning`.
    """

    file: str
    form: str
    sheets: list[str]
    columns: dict[str, list[str]]
    left_out: list[str]
    warnings: list[str]
    rolls: pd.DataFrame = field(repr=False)


def read(
    path: str | Path,
    *,
    sheet: str | int | None = None,
    roll_column: str | int | None = None,
    game_column: str | int | None = None,
    player_column: str | int | None = None,
    layout: str | None = None,
    skip_lines: str | int | None = None,
    game_starts: str | int | None = None,
    as_written: bool = False,
) -> pd.DataFrame:
    """A row per roll, with columns game, roll, player, die1, die2, total and line.

    What the log does not say is <NA>, so an end-of-game tally has no `roll`. A log that is wrong
    or ambiguous raises ValueError, with the line and the option that settles the doubt.

    A sheet goes by its name or number, and a column by its heading, letter or number, counting
    from 1. `sheet` and `roll_column` may list several, with commas.
    `game_column="none"` reads one game, and `player_column="none"` passes over the names.
    `layout` is one of list, roll-per-row, round-per-row, player-per-row, game-per-row,
    game-per-column, tally and messages. `skip_lines="3,7-9"` leaves out lines, and
    `game_starts="61"` begins a game at one. `as_written` skips the checks on what a game can be.

    >>> from catan_kit.essay import data_file
    >>> read(data_file("games/ranked-1v1.csv")).total.head(3).tolist()
    [7, 4, 8]
    """
    reading = examine(
        path,
        sheet=sheet,
        roll_column=roll_column,
        game_column=game_column,
        player_column=player_column,
        layout=layout,
        skip_lines=skip_lines,
        game_starts=game_starts,
        as_written=as_written,
    )
    for warning in reading.warnings:
        warnings.warn(warning, LogWarning, stacklevel=2)
    return reading.rolls


def examine(
    path: str | Path,
    *,
    sheet: str | int | None = None,
    roll_column: str | int | None = None,
    game_column: str | int | None = None,
    player_column: str | int | None = None,
    layout: str | None = None,
    skip_lines: str | int | None = None,
    game_starts: str | int | None = None,
    as_written: bool = False,
) -> Reading:
    """A log's rolls, with an account of how they were read. The options are those of `read`.

    >>> from catan_kit.essay import data_file
    >>> reading = examine(data_file("games/ranked-1v1.csv"))
    >>> reading.form, reading.columns["rolls"], len(reading.rolls)
    ('a row for each roll', ['die1', 'die2', 'total'], 72)
    """
    options = Options(
        sheet=_text(sheet),
        roll_column=_text(roll_column),
        game_column=_text(game_column),
        player_column=_text(player_column),
        layout=re.sub(r"[\s_]+", "-", _text(layout).lower()),
        skip_lines=_text(skip_lines),
        game_starts=_text(game_starts),
        as_written=as_written,
    )
    raw, notes = contents(path, _rolls.MAX_BYTES), Notes(options)
    try:
        games = _games_in(raw, notes)
    except ValueError as error:
        raise ValueError(f"{Path(path).name}: {error}") from None
    return Reading(
        file=Path(path).name,
        form=" and ".join(notes.forms),
        sheets=list(dict.fromkeys(game.sheet for game in games if game.sheet)),
        columns=notes.columns,
        left_out=notes.left_out,
        warnings=notes.warnings,
        rolls=_rolls.frame(games),
    )


def _text(option: object) -> str:
    if isinstance(option, list | tuple):
        return ",".join(map(str, option))
    return "" if option is None else str(option).strip()


def _games_in(raw: bytes, notes: Notes) -> list[_rolls.Game]:
    options = notes.options
    if options.skip_lines:
        notes.leave_out(f"the lines to skip ({options.skip_lines})")
    games = _forms.games(raw, notes)
    if not games:
        raise ValueError(
            "found no rolls; write totals (7 4 8), dice (3+4) or a tally (total,count)"
        )
    _rolls.refuse_past_limit(sum(map(len, games)))
    _games.name(games)
    if len(games) > 1 and not options.as_written:
        games = _games.real(games, notes)
        if len(games) == 1:
            games[0].name = "1"
    return [_games.as_one(games)] if options.one_game else games
