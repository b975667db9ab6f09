"""What the readers note as they go, so that the reading can be told before any verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_LINES_SHOWN = 5


@dataclass
class Notes:
    forms: list[str] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)  # for rolls, games and players
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    doubted_lines: set[int] = field(default_factory=set)

    def read_as(self, form: str) -> None:
        _add(self.forms, form)

    def took(self, what: str, columns: Sequence[str]) -> None:
        """These columns gave the "rolls", the "games" or the "players"."""
        for column in columns:
            _add(self.columns.setdefault(what, []), column)

    def leave_out(self, what: str) -> None:
        """Something is clearly not rolls."""
        _add(self.left_out, what)

    def leave_out_lines(self, lines: Sequence[int], what: str) -> None:
        if lines:
            self.leave_out(f"{what} ({_name(lines)})")

    def warn(self, message: str) -> None:
        """The reading may be wrong. The message says how to settle it."""
        _add(self.warnings, message)

    def warn_of(self, lines: Sequence[int], what: str) -> None:
        """One warning for all the lines that have the same thing wrong."""
        if lines:
            self.warn(f"{_name(lines)}: {what}")
            self.doubted_lines.update(lines)

    def include(self, other: "Notes", where: str) -> None:
        """Add the notes on one sheet of a workbook."""
        for form in other.forms:
            self.read_as(form)
        for what, columns in other.columns.items():
            self.took(what, columns)
        self.left_out += [where + note for note in other.left_out]
        self.warnings += [where + note for note in other.warnings]
        self.doubted_lines |= other.doubted_lines


def _add(notes: list[str], note: str) -> None:
    if note not in notes[-100:]:  # a log of many games repeats itself
        notes.append(note)


def _name(lines: Sequence[int]) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    shown = ", ".join(map(str, lines[:_LINES_SHOWN]))
    more = len(lines) - _LINES_SHOWN
    return f"lines {shown} and {more:,} more" if more > 0 else f"lines {shown}"
