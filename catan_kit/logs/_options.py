"""What a reader may say about a log, to settle a doubt."""

import re
from dataclasses import dataclass
from functools import cached_property

from catan_lib.checks import quoted

LAYOUTS = {
    "list": "a list of totals",
    "roll-per-row": "a row for each roll",
    "round-per-row": "a row for each round",
    "player-per-row": "a row for each player",
    "game-per-row": "a row for each game",
    "game-per-column": "a column for each game",
    "tally": "a tally",
    "messages": "a message on each line",
}
NONE = "none"  # as the column of games or players: the log has one game, or names nobody


@dataclass(frozen=True)
class Options:
    """The options of `logs.read`. Empty text leaves it to the log."""

    sheet: str = ""
    roll_column: str = ""
    game_column: str = ""
    player_column: str = ""
    layout: str = ""
    skip_lines: str = ""
    game_starts: str = ""
    as_written: bool = False

    def __post_init__(self) -> None:
        if self.layout and self.layout not in LAYOUTS:
            raise ValueError(
                f"unknown layout {quoted(self.layout)}; use one of {', '.join(LAYOUTS)}"
            )
        if not isinstance(self.as_written, bool):
            raise ValueError(f"as_written must be True or False, not {quoted(self.as_written)}")
        if not re.fullmatch(r"(\d{1,9}( ?- ?\d{1,9})?([, ]+|$))*", self.skip_lines):
            raise ValueError(f"skip_lines takes lines such as 3,7-9, not {quoted(self.skip_lines)}")
        if not re.fullmatch(r"(\d{1,9}([, ]+|$))*", self.game_starts):
            raise ValueError(
                f"game_starts takes lines such as 61,130, not {quoted(self.game_starts)}"
            )

    @property
    def one_game(self) -> bool:
        return self.game_column.lower() == NONE

    @property
    def no_players(self) -> bool:
        return self.player_column.lower() == NONE

    @property
    def names_a_column(self) -> bool:
        columns = self.roll_column, self.game_column, self.player_column
        return any(column.lower() not in ("", NONE) for column in columns)

    @property
    def needs_a_table(self) -> bool:
        return self.names_a_column or self.layout not in ("", "messages", "tally")

    @property
    def first_lines(self) -> list[int]:
        return sorted(map(int, re.findall(r"\d+", self.game_starts)))

    @cached_property
    def skipped(self) -> list[list[int]]:
        """The first and last line of each stretch to skip."""
        stretches = re.findall(r"(\d+)(?: ?- ?(\d+))?", self.skip_lines)
        return [sorted([int(first), int(last or first)]) for first, last in stretches]

    def skips(self, line: int) -> bool:
        return bool(self.skipped) and any(first <= line <= last for first, last in self.skipped)

    def to_skip(self, first: int, last: int | None = None) -> str:
        """The option that leaves out these lines, besides those that are left out already."""
        low, high = sorted([first, last or first])
        stretch = f"{low}-{high}" if low < high else str(low)
        return f'skip_lines="{",".join(filter(None, [self.skip_lines, stretch]))}"'

    def to_start(self, *lines: int) -> str:
        """The option that begins games at these lines too."""
        return f'game_starts="{",".join(map(str, sorted([*self.first_lines, *lines])))}"'


def as_flags(message: str) -> str:
    """A message with its options as they are written on the command line.

    >>> print(as_flags('use layout="tally", roll_column="Die 1" or as_written=True'))
    use --layout tally, --roll-column "Die 1" or --as-written
    """

    def flag(option: re.Match[str]) -> str:
        name, value = option[1].replace("_", "-"), option[2]
        return f"--{name} {value}" if re.fullmatch(r"[\w,-]+", value) else f'--{name} "{value}"'

    message = message.replace("as_written=True", "--as-written")
    return re.sub(r'\b(sheet|layout|\w+_column|skip_lines|game_starts)="([^"]*)"', flag, message)
