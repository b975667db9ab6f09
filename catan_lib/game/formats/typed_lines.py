"""Sort the lines of a typed file into its board, its settings, its players and its moves."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from catan_lib.boards.text import is_part_of_a_board
from catan_lib.checks import at_most, quoted
from catan_lib.game.state.names import REMARK, squeezed

MAX_LINE = 20_000  # characters
MAX_POSITION_LINES = 1000

SETTINGS = (
    *("format", "players", "rules", "dice", "rolls", "robber", "to move", "turn", "offer"),
    *("game over", "watched", "unseen"),
)
# The word that begins each clause about a player.
CLAUSE = (
    r"(?:settlements?|city|cities|roads?(?![ _-]*build)|hand|played|holds|seen|idle|accepts"
    r"|(?:dev[ _-]*|development[ _-]*)?cards?)(?![a-z_])"
)
_STARTS_A_CLAUSE = re.compile(rf"(?:^|;)\s*{CLAUSE}", re.IGNORECASE)
_HOLDS = re.compile(r"([^:;]+?) (holds [^:]*)", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """What a line says. Its `label` is what stood before its colon."""

    source: str
    number: int
    text: str
    label: str = ""

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.source}, line {self.number}: {error}") from None


@dataclass
class Sections:
    source: str
    board: list[tuple[int, str]] = field(default_factory=list)
    board_has_begun: bool = False
    settings: dict[str, Line] = field(default_factory=dict)
    players: list[Line] = field(default_factory=list)
    moves: list[Line] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)  # lines that are none of these

    @contextmanager
    def setting(self, name: str, usual: str = "") -> Iterator[str]:
        """A setting's text. An error inside the block names its line."""
        if name in self.settings:
            with self.settings[name].named_in_errors():
                yield self.settings[name].text
            return
        try:
            yield usual
        except ValueError as error:
            raise ValueError(f"{self.source}: {error}") from None


def sections_of(text: str, source: str) -> Sections:
    sections = Sections(source)
    lines = _lines_that_say_something(text, source)
    for line in lines:
        label, _, rest = line.text.partition(":")
        if squeezed(label) == "moves":
            sections.moves = [Line(source, line.number, rest), *lines]
        elif len(sections.unread) + len(sections.board) > MAX_POSITION_LINES:
            sections.unread.append(line)
            break  # this is some other kind of file
        else:
            with line.named_in_errors():
                at_most("the length of the line", len(line.text), MAX_LINE)
                at_most("the number of players' lines", len(sections.players), MAX_POSITION_LINES)
                _sort(line, sections)
    return sections


def _lines_that_say_something(text: str, source: str) -> Iterator[Line]:
    for number, typed in enumerate(text.split("\n"), 1):
        said = " ".join(REMARK.split(typed, maxsplit=1)[0].split())
        if re.search(r"[\w?:]", said):
            yield Line(source, number, unicodedata.normalize("NFKC", said))


def _sort(line: Line, sections: Sections) -> None:
    label, colon, rest = (part.strip() for part in line.text.partition(":"))
    labelled = Line(line.source, line.number, rest, label)
    if colon and (setting := _setting_called(label)):
        if setting in sections.settings:
            first = sections.settings[setting].number
            raise ValueError(f"`{setting}` was already given on line {first}")
        sections.settings[setting] = labelled
    elif colon and _STARTS_A_CLAUSE.match(rest):
        sections.players.append(labelled)
    elif sections.players and _STARTS_A_CLAUSE.match(line.text) and (rest or not colon):
        # A player's clauses may run on below their name.
        owner = sections.players[-1].label
        sections.players.append(Line(line.source, line.number, line.text, owner))
    elif holds := _HOLDS.fullmatch(line.text):
        sections.players.append(Line(line.source, line.number, holds[2], holds[1]))
    elif colon and _STARTS_A_CLAUSE.search(rest):  # its first clause is misspelt
        sections.players.append(labelled)
    elif is_part_of_a_board(line.text) and not _is_a_player(label, sections):
        sections.board.append((line.number, line.text))
        sections.board_has_begun = True
    elif not sections.board_has_begun and not sections.players:
        sections.board.append((line.number, line.text))  # a title, of which the board will warn
    elif colon and (not rest or _is_a_player(label, sections)):
        sections.players.append(labelled)
    else:
        sections.unread.append(line)


def _setting_called(label: str) -> str | None:
    typed = re.sub(r"[_-]", "", squeezed(label))
    return next((name for name in SETTINGS if squeezed(name) == typed), None)


def _is_a_player(label: str, sections: Sections) -> bool:
    return any(squeezed(label) == squeezed(line.label) for line in sections.players)


def refuse_unread_lines(sections: Sections) -> None:
    for line in sections.unread:
        with line.named_in_errors():
            raise ValueError(
                f"cannot read {quoted(line.text)}. A line begins with a colon after a player, as "
                f"in `Red: settlements F3`, or after one of {', '.join(SETTINGS)}, moves. "
                "Put # before a remark"
            )


def parts_of(text: str) -> list[str]:
    """The items of a list with commas or semicolons."""
    return [part.strip() for part in re.split(r"[,;]", text) if part.strip()]
