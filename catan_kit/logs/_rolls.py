"""Every reader finds rolls as they are written. Here each is checked, and they become games."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from catan_kit.logs._notes import Notes
from catan_kit.logs._options import Options
from catan_lib.checks import quoted
from catan_lib.rules import TOTALS

MAX_BYTES = 50_000_000
MAX_ROLLS = 2_000_000
MOST_SEATS = 8
SHORTEST_GAME = 30  # rolls
UNKNOWN = -1

Cell = int | str  # a whole number, or else the text as written
Rows = NDArray[Any]  # of `_ROW`, which takes a few bytes for each roll

_ROW = np.dtype(
    [(name, np.int32) for name in ("line", "turn", "clock", "part")]
    + [(name, np.int8) for name in ("die1", "die2", "total", "in_order")]
    + [(name, object) for name in ("game", "player", "date")]
)
_DICE = re.compile(r"[=(\[]?(\d)(?: ?[-+/&] ?| and | |, ?(?=\d[)\]]))(\d)[)\]]?(?: ?= ?(\d\d?))?")


class Roll(NamedTuple):
    """A total, two dice, or both. In a tally, it stands for `times` rolls in no order."""

    line: int
    total: Cell = ""
    dice: tuple[Cell, ...] = ()
    game: str = ""
    player: Cell = ""
    turn: int = UNKNOWN  # or the round, or the line's own number
    date: str = ""
    clock: int = UNKNOWN
    times: int | None = None

    @property
    def is_blank(self) -> bool:
        return self.total == "" and self.dice in ((), ("", ""))


class NewGame(NamedTuple):
    """Among the rolls, this says that the next one begins a game."""

    name: str = ""


Found = Iterable[Roll | NewGame]


class NoRolls(ValueError):
    """A table is about something else."""


@dataclass(eq=False)
class Game:
    name: str
    rows: Rows
    sheet: str = ""

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def in_order(self) -> bool:
        return bool(self.rows["in_order"].all())

    @property
    def lines(self) -> tuple[int, int]:
        """The first and the last."""
        return int(self.rows["line"].min()), int(self.rows["line"].max())

    def tally(self) -> tuple[int, ...]:
        return tuple(np.bincount(self.rows["total"], minlength=13)[2:].tolist())


def is_roll(cell: Cell) -> bool:
    """Whether a cell is written as a roll would be, be it a possible one or not."""
    return isinstance(cell, int) or bool(_DICE.fullmatch(cell))


def total_of(cell: Cell) -> Cell:
    """The sum of two dice, such as 3+4. Any other cell stays as it is."""
    dice = _DICE.fullmatch(str(cell))
    return int(dice[1]) + int(dice[2]) if dice else cell


def refuse_past_limit(rolls: float) -> None:
    if rolls > MAX_ROLLS:
        raise ValueError(f"the log is longer than the limit of {MAX_ROLLS:,} rolls")


def split(rows: Rows, before: NDArray[np.bool_]) -> list[Rows]:
    """The rows, cut wherever `before`, which has an entry for each but the first, is true."""
    return np.split(rows, np.flatnonzero(before) + 1)


def changes(values: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray(values[1:] != values[:-1])


def collect(found: Found, notes: Notes) -> list[Game]:
    """The games that the log itself marks, with a heading or a name beside each roll."""
    headings = [""]
    rows = np.fromiter(_rows(_without_blanks(found, notes), headings, notes.options), _ROW)
    parts = split(rows, changes(rows["part"])) if len(rows) else []
    games = []
    for part in parts:
        if 9 * changes(part["game"]).sum() > len(part):  # the games' rows are mixed together
            part = part[np.argsort(pd.factorize(part["game"])[0], kind="stable")]
        heading = headings[part["part"][0]] if len(parts) > 1 else ""
        for game in split(part, changes(part["game"])):
            games.append(Game(f"{heading} {game['game'][0]}".strip(), game))
    return games


def _without_blanks(found: Found, notes: Notes) -> Found:
    """A place for a roll may be empty only after its game's last roll."""
    blanks: list[Roll] = []
    last_player: Cell = ""
    for roll in found:
        if isinstance(roll, Roll) and roll.is_blank:
            # Another row for the player who has just rolled tells the rest of their turn.
            if not (roll.player == last_player != "" or notes.options.skips(roll.line)):
                blanks.append(roll)
            continue
        if isinstance(roll, Roll):
            last_player = roll.player
            if blanks and blanks[-1].game == roll.game and blanks[-1].turn <= roll.turn:
                skip = notes.options.to_skip(blanks[0].line, blanks[-1].line)
                why = f"line {blanks[0].line}: no roll is given"
                notes.lacks_rolls(why, f"If none was made, use {skip}")
        blanks.clear()
        yield roll
    notes.leave_out_lines([b.line for b in blanks if b.player or b.dice], "rows with no roll")


def _rows(found: Found, headings: list[str], options: Options) -> Iterator[tuple[Any, ...]]:
    spellings: dict[str, str] = {}
    so_far, is_begun = 0, False
    for roll in found:
        if isinstance(roll, NewGame):
            headings.append(roll.name or ("" if is_begun else headings[-1]))
            is_begun = False
        elif not options.skips(roll.line):
            times = 1 if roll.times is None else roll.times
            so_far, is_begun = so_far + times, True
            refuse_past_limit(so_far)
            name = "" if options.no_players else roll.player
            player = spellings.setdefault(same_player(name), str(name))
            in_order = roll.times is None and options.layout != "tally"
            place = roll.line, roll.turn, roll.clock, len(headings) - 1
            row = (*place, *checked(roll, options), in_order, roll.game, player, roll.date)
            yield from repeat(row, times)


def checked(roll: Roll, options: Options) -> tuple[int, int, int]:
    """A roll's two dice, which are 0 if unknown, and its total."""
    try:
        return _dice_and_total(roll.total, roll.dice)
    except ValueError as error:
        advice = ""
        if str(roll.total).startswith("="):
            advice = ". That formula was never computed: open the workbook and save it again"
        elif roll.total != "" and not is_roll(roll.total):
            advice = (
                ". Correct it, or write a line such as “Game 2” if it begins a game. "
                f"If the line has no roll, use {options.to_skip(roll.line)}"
            )
        raise ValueError(f"line {roll.line}: {error}{advice}") from None


@lru_cache(4096)
def _dice_and_total(total: Cell, dice: tuple[Cell, ...]) -> tuple[int, int, int]:
    if isinstance(total, str) and (written := _DICE.fullmatch(total)):
        dice = int(written[1]), int(written[2])
        total = int(written[3]) if written[3] else ""
    if all(die == "" for die in dice):
        if total not in TOTALS:
            raise ValueError(f"two dice total 2 to 12, not {quoted(total)}")
        return 0, 0, int(total)
    if len(dice) != 2:
        raise ValueError(f"a roll shows two dice, not {len(dice)}")
    for die in dice:
        if die not in range(1, 7):
            raise ValueError(f"a die shows 1 to 6, not {quoted(die)}")
    first, second = map(int, dice)
    if total not in ("", first + second) and not str(total).startswith("="):
        raise ValueError(f"{first} and {second} do not add up to {quoted(total)}")
    return first, second, first + second


@lru_cache(4096)
def same_player(name: Cell) -> str:
    """RED and "Red." are one player."""
    return unicodedata.normalize("NFKC", str(name)).casefold().rstrip(".:")


def frame(games: list[Game]) -> pd.DataFrame:
    """The table that `logs.read` returns."""

    def column(name: str) -> NDArray[Any]:
        return np.concatenate([game.rows[name] for game in games])

    names = np.array([game.name for game in games], dtype=object)
    places = [np.arange(1, len(game) + 1) * game.in_order for game in games]
    players = column("player")
    columns = {
        "game": pd.array(names.repeat([len(game) for game in games]), dtype="string"),
        "roll": _or_missing(np.concatenate(places)),
        "player": pd.array(np.where(players == "", np.array(None), players), dtype="string"),
        "die1": _or_missing(column("die1")),
        "die2": _or_missing(column("die2")),
        "total": column("total").astype(np.int64),
        "line": _or_missing(column("line")),
    }
    return pd.DataFrame(columns, copy=False)


def _or_missing(numbers: NDArray[Any]) -> pd.arrays.IntegerArray:
    return pd.arrays.IntegerArray(numbers.astype(np.int64), mask=numbers == 0)
