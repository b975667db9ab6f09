"""What every reader produces, and the checks that they share."""

import re
import unicodedata
import warnings
from typing import NamedTuple

import pandas as pd

from catan_lib._checks import quoted

MAX_BYTES = 50_000_000
MAX_ROLLS = 2_000_000
GAME = re.compile(
    r"(?i)[#=*\s-]{0,9}((?:game|match|partie|partida|spiel) ?[#_-]?\d+)[:.=*\s-]{0,9}"
)


class LogWarning(UserWarning):
    """The log was read, but something in it deserves a look."""


class Roll(NamedTuple):
    line: int
    total: int
    game: str = ""
    player: str | None = None
    die1: int | None = None
    die2: int | None = None
    in_order: bool = True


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


def checked(
    line: int, total: object, dice: tuple[object, ...] = ()
) -> tuple[int, int | None, int | None]:
    """A roll's total and dice, given either or both."""
    faces = [die for die in dice if isinstance(die, int) and 1 <= die <= 6]
    for die in dice:
        if die not in faces:
            raise ValueError(f"line {line}: a die shows 1 to 6, not {quoted(die)}")
    if faces and total not in ("", sum(faces)):
        raise ValueError(f"line {line}: {faces[0]} and {faces[1]} do not add up to {quoted(total)}")
    if faces:
        return sum(faces), faces[0], faces[1]
    if not (isinstance(total, int) and 2 <= total <= 12):
        raise ValueError(f"line {line}: two dice total 2 to 12, not {quoted(total)}")
    return total, None, None


def frame(rolls: list[Roll]) -> pd.DataFrame:
    if not rolls:
        raise ValueError(
            "found no rolls; write totals (7 4 8), dice (3+4) or a tally headed “total,count”"
        )
    refuse_past_limit(len(rolls))
    found = pd.DataFrame(rolls)
    found["game"] = found.game.replace("", "1")
    spellings: dict[str, str] = {}  # "RED" and "Red." are one player, under the first spelling seen
    same = {
        name: spellings.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        for name in found.player.dropna().unique()
    }
    found["player"] = found.player.map(same)
    found["roll"] = (found.groupby("game").cumcount() + 1).where(found.in_order)
    kinds = dict.fromkeys(("game", "roll", "player", "die1", "die2", "total", "line"), "Int64")
    return found[list(kinds)].astype(
        kinds | {"game": "string", "player": "string", "total": "int64"}
    )
