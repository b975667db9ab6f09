"""Read a log of rolls in any of the forms that players keep. docs/formats.md shows them.

A log goes through four steps. `_forms` tells what kind of file it is. A reader of that kind finds
the rolls as they are written, with `_lines` taking off whatever surrounds them. `_rolls` checks each
roll, and `_plausible` checks each game. All along, `_notes` keeps what was read and left out.
"""

import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from catan_kit.logs import _forms, _plausible, _rolls
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS as LAYOUTS
from catan_kit.logs._options import Options
from catan_kit.logs._options import as_flags as as_flags
from catan_lib.files import contents

__all__ = ["LogWarning", "Reading", "examine", "read"]


class LogWarning(UserWarning):
    """The log was read, but something in it deserves a look."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A log's `rolls`, as `read` gives them, and how they were read.

    `form` says how the log is laid out, and `sheets` which sheets of a workbook had rolls. `columns`
    has the headings that gave the "rolls", "games" and "players". `left_out` lists what was not
    counted, and `warnings` what may have been misread.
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
    as_written: bool = False,
) -> pd.DataFrame:
    """A row per roll, with columns game, roll, player, die1, die2, total and line.

    What the log does not say is <NA>, so an end-of-game tally has no `roll`. A log that is wrong
    or ambiguous raises ValueError with the line; one that is merely suspect gives a `LogWarning`.

    The options settle what would otherwise be guessed. A sheet goes by its name or number, and a
    column by its heading, letter or number, counting from 1. `roll_column` may list several, with
    commas. `game_column="none"` reads one game, and `player_column="none"` passes over the names.
    `layout` is one of list, roll-per-row, round-per-row, player-per-row, game-per-row,
    game-per-column, tally and messages. `as_written` skips the checks on what a game can be.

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
        as_written=as_written,
    )
    raw, notes = contents(path, _rolls.MAX_BYTES), Notes()
    try:
        games = _settled(_forms.games(raw, options, notes), options, notes)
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


def _text(option: str | int | None) -> str:
    return "" if option is None else str(option).strip()


def _settled(games: list[_rolls.Game], options: Options, notes: Notes) -> list[_rolls.Game]:
    """The games as the options would have them, and checked."""
    if not games:
        raise ValueError(
            "found no rolls; write totals (7 4 8), dice (3+4) or a tally (total,count)"
        )
    _rolls.refuse_past_limit(sum(len(game.totals) for game in games))
    for game in games:
        if options.no_players:
            game.forget_players()
        if options.layout == "tally":
            game.in_order = False
    if not options.as_written:
        found = len(games)
        games = _plausible.checked(games, notes)
        if len(games) == 1 < found:
            games[0].name = "1"
    return [_rolls.as_one(games)] if options.one_game else games
