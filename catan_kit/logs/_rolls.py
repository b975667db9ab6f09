"""Every reader finds rolls as they are written. They are all checked here, in one place."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import pandas as pd

from catan_lib.checks import quoted
from catan_lib.rules import TOTALS

MAX_BYTES = 50_000_000
MAX_ROLLS = 2_000_000
GAME = re.compile(
    r"(?i)[#=*\s-]{0,9}((?:game|match|partie|partida|spiel) ?[#_-]?\d+)[:.=*\s-]{0,9}"
)


class LogWarning(UserWarning):
    """The log was read, but something in it deserves a look."""


Cell = int | str  # a whole number, or else the text as written


class Roll(NamedTuple):
    """A total, two dice, or both. In a tally, it stands for `times` rolls in no order."""

    line: int
    total: Cell = ""
    dice: tuple[Cell, ...] = ()
    game: str = ""
    player: Cell = ""
    times: Cell | None = None


def is_roll(cell: Cell) -> bool:
    return isinstance(cell, int) or (len(cell) < 6 and bool(re.fullmatch(r"\d ?\+ ?\d", cell)))


def warn(message: str) -> None:
    warnings.warn(message, LogWarning, stacklevel=2)


def warn_of(lines: list[int], what: str) -> None:
    """One warning for all the lines that have the same thing wrong."""
    if lines:
        more = f" and {len(lines) - 5:,} more" * (len(lines) > 5)
        warn(f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}: {what}")


def refuse_past_limit(rolls: float) -> None:
    if rolls > MAX_ROLLS:
        raise ValueError(f"the log is longer than the limit of {MAX_ROLLS:,} rolls")


def frame(rolls: list[Roll]) -> pd.DataFrame:
    if not rolls:
        raise ValueError(
            "found no rolls; write totals (7 4 8), dice (3+4) or a tally (total,count)"
        )
    refuse_past_limit(len(rolls))
    rows, counted = [], set()
    for line, total, dice, game, player, times in rolls:
        try:
            rows.append((game or "1", str(player), *_numbers(total, dice), line, _count(times)))
            if times is not None and (game, total) in counted:
                raise ValueError(f"the tally gives a count for {total} twice")
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
        counted.add((game, total))
    found = pd.DataFrame(rows, columns=["game", "player", "die1", "die2", "total", "line", "times"])
    if not found.times.sum():
        raise ValueError(f"line {rolls[0].line}: the tally gives no counts")
    refuse_past_limit(found.times.sum())
    in_order = pd.Series([roll.times is None for roll in rolls])
    found.insert(1, "roll", (found.groupby("game").cumcount() + 1).where(in_order))
    found["player"] = found.player.map(_one_spelling(found.player.unique()))
    found = found.loc[found.index.repeat(found.pop("times"))].reset_index(drop=True)
    kinds = {"game": "string", "player": "string", "total": "int64"}
    return found.astype(dict.fromkeys(found, "Int64") | kinds)


@lru_cache(4096)
def _numbers(total: Cell, dice: tuple[Cell, ...]) -> tuple[int | None, int | None, int]:
    """A roll's two dice and its total, given either or both."""
    if isinstance(total, str) and is_roll(total):
        total, dice = "", tuple(map(int, total.split("+")))
    if all(die == "" for die in dice):
        if total not in TOTALS:
            raise ValueError(f"two dice total 2 to 12, not {quoted(total)}")
        return None, None, int(total)
    if len(dice) != 2:
        raise ValueError(f"a roll shows two dice, not {len(dice)}")
    if wrong := [die for die in dice if die not in range(1, 7)]:
        raise ValueError(f"a die shows 1 to 6, not {quoted(wrong[0])}")
    first, second = map(int, dice)
    if total not in ("", first + second):
        raise ValueError(f"{first} and {second} do not add up to {quoted(total)}")
    return first, second, first + second


def _count(times: Cell | None) -> int:
    if times and (isinstance(times, str) or times < 0):
        raise ValueError(f"a count is a whole number, not {quoted(times)}")
    return 1 if times is None else int(times or 0)


def _one_spelling(names: Iterable[str]) -> dict[str, str]:
    """RED and "Red." are one player, under the first spelling seen."""
    first: dict[str, str] = {}
    keys = {
        name: unicodedata.normalize("NFKC", name).casefold().rstrip(".") for name in names if name
    }
    return {name: first.setdefault(key, name) for name, key in keys.items()}
