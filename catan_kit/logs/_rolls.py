"""Every reader finds rolls as they are written. Here each is checked, and they become games."""

import re
import unicodedata
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from catan_lib.checks import quoted
from catan_lib.rules import TOTALS

MAX_BYTES = 50_000_000
MAX_ROLLS = 2_000_000

Cell = int | str  # a whole number, or else the text as written

_SUM = re.compile(r"(\d) ?\+ ?(\d)(?: ?= ?(\d\d?))?")
_UNKNOWN = 0  # a die that the log does not give


class Roll(NamedTuple):
    """A total, two dice, or both. In a tally, it stands for `times` rolls in no order."""

    line: int
    total: Cell = ""
    dice: tuple[Cell, ...] = ()
    game: str = ""
    player: Cell = ""
    times: Cell | None = None


class NotARoll(ValueError):
    """What stands where a roll should be cannot be one."""


class NoRolls(ValueError):
    """A table is about something else."""


@dataclass(eq=False)
class Game:
    """One game's rolls, a column at a time, which takes a few bytes for each."""

    name: str
    in_order: bool = True
    sheet: str = ""
    totals: bytearray = field(default_factory=bytearray)
    die1: bytearray = field(default_factory=bytearray)
    die2: bytearray = field(default_factory=bytearray)
    players: list[str] = field(default_factory=list)  # "" where the log names nobody
    lines: "array[int]" = field(default_factory=lambda: array("i"))

    def add(self, line: int, die1: int, die2: int, total: int, player: str) -> None:
        self.totals.append(total)
        self.die1.append(die1)
        self.die2.append(die2)
        self.players.append(player)
        self.lines.append(line)

    def keep_every(self, step: int) -> None:
        self.totals, self.lines = self.totals[::step], self.lines[::step]
        self.die1, self.die2, self.players = (
            self.die1[::step],
            self.die2[::step],
            self.players[::step],
        )

    def forget_players(self) -> None:
        self.players = [""] * len(self.totals)

    def tally(self) -> tuple[int, ...]:
        return tuple(self.totals.count(total) for total in TOTALS)


def is_roll(cell: Cell) -> bool:
    """Whether a cell is written as a roll would be, be it a possible one or not."""
    return isinstance(cell, int) or ("+" in cell and bool(_SUM.fullmatch(cell)))


def refuse_past_limit(rolls: float) -> None:
    if rolls > MAX_ROLLS:
        raise ValueError(f"the log is longer than the limit of {MAX_ROLLS:,} rolls")


def collect(rolls: Iterable[Roll]) -> list[Game]:
    """The games that these rolls make up, in the order that they begin."""
    games: dict[str, Game] = {}
    spellings: dict[str, str] = {}
    tallied: set[tuple[str, int]] = set()
    so_far, last_line = 0, 0
    for roll in rolls:
        name, last_line = roll.game or "1", roll.line
        try:
            die1, die2, total = _dice_and_total(roll.total, roll.dice)
            times = _count(roll.times)
        except ValueError as error:
            raise NotARoll(f"line {roll.line}: {error}") from None
        so_far += times
        refuse_past_limit(so_far)
        if name not in games:
            games[name] = Game(name)
        if roll.times is not None:
            if (name, total) in tallied:
                raise NotARoll(f"line {roll.line}: the tally gives a count for {total} twice")
            tallied.add((name, total))
            games[name].in_order = False
        player = spellings.setdefault(_same_player(roll.player), str(roll.player))
        for _ in range(times):
            games[name].add(roll.line, die1, die2, total, player)
    if tallied and not so_far:
        raise NotARoll(f"line {last_line}: the tally gives no counts")
    return [game for game in games.values() if game.totals]


@lru_cache(4096)
def _dice_and_total(total: Cell, dice: tuple[Cell, ...]) -> tuple[int, int, int]:
    """A roll's two dice and its total, given either or both."""
    if isinstance(total, str) and (written := _SUM.fullmatch(total)):
        dice = int(written[1]), int(written[2])
        total = int(written[3]) if written[3] else ""
    if all(die == "" for die in dice):
        if total not in TOTALS:
            raise ValueError(f"two dice total 2 to 12, not {quoted(total)}")
        return _UNKNOWN, _UNKNOWN, int(total)
    if len(dice) != 2:
        raise ValueError(f"a roll shows two dice, not {len(dice)}")
    for die in dice:
        if die not in range(1, 7):
            raise ValueError(f"a die shows 1 to 6, not {quoted(die)}")
    first, second = map(int, dice)
    if total not in ("", first + second):
        raise ValueError(f"{first} and {second} do not add up to {quoted(total)}")
    return first, second, first + second


def _count(times: Cell | None) -> int:
    if times is None:
        return 1
    if times and (isinstance(times, str) or times < 0):
        raise ValueError(f"a count is a whole number, not {quoted(times)}")
    return int(times or 0)


@lru_cache(4096)
def _same_player(name: Cell) -> str:
    """RED and "Red." are one player."""
    return unicodedata.normalize("NFKC", str(name)).casefold().rstrip(".")


def as_one(games: list[Game]) -> Game:
    """The games joined end to end."""
    whole = Game("1", all(game.in_order for game in games), games[0].sheet)
    for game in games:
        for roll in zip(game.lines, game.die1, game.die2, game.totals, game.players, strict=True):
            whole.add(*roll)
    return whole


def frame(games: list[Game]) -> pd.DataFrame:
    """The table that `logs.read` returns."""
    lengths = [len(game.totals) for game in games]
    names = np.array([game.name for game in games], dtype=object)
    places = (np.arange(1, len(game.totals) + 1) * game.in_order for game in games)
    players = [name or None for name in chain.from_iterable(game.players for game in games)]
    columns = {
        "game": pd.array(names.repeat(lengths), dtype="string"),
        "roll": _numbers(places),
        "player": pd.array(players, dtype="string"),
        "die1": _numbers(game.die1 for game in games),
        "die2": _numbers(game.die2 for game in games),
        "total": np.concatenate([game.totals for game in games], dtype=np.int64),
        "line": _numbers(game.lines for game in games),
    }
    return pd.DataFrame(columns, copy=False)


def _numbers(parts: Iterable[Any]) -> pd.arrays.IntegerArray:
    """One column from each game's part of it, with <NA> for 0."""
    numbers = np.concatenate(list(parts), dtype=np.int64)
    return pd.arrays.IntegerArray(numbers, mask=numbers == 0)
