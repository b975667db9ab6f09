"""What a reader may say about a log, where guessing would not do."""

import re
from dataclasses import dataclass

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
    """The options of `logs.read`. Empty text leaves the choice to us."""

    sheet: str = ""
    roll_column: str = ""
    game_column: str = ""
    player_column: str = ""
    layout: str = ""
    as_written: bool = False

    def __post_init__(self) -> None:
        if self.layout and self.layout not in LAYOUTS:
            raise ValueError(
                f"unknown layout {quoted(self.layout)}; use one of {', '.join(LAYOUTS)}"
            )
        if not isinstance(self.as_written, bool):
            raise ValueError(f"as_written must be True or False, not {quoted(self.as_written)}")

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


def as_flags(message: str) -> str:
    """A message with its options as they are written on the command line.

    >>> print(as_flags('use layout="tally", roll_column="Die 1" or as_written=True'))
    use --layout tally, --roll-column "Die 1" or --as-written
    """

    def flag(option: re.Match[str]) -> str:
        name, value = option[1].replace("_", "-"), option[2]
        return f"--{name} {value}" if re.fullmatch(r"[\w-]+", value) else f'--{name} "{value}"'

    message = message.replace("as_written=True", "--as-written")
    return re.sub(r'\b(sheet|layout|(?:roll|game|player)_column)="([^"]*)"', flag, message)
