"""The account of a log: how it was read, and what was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from catan_kit.logs._options import Options
from catan_lib.checks import quoted

_LINES_SHOWN = 5


@dataclass
class Notes:
    options: Options = field(default_factory=Options)
    where: str = ""  # the sheet that is being read, if there are several
    forms: list[str] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)  # for rolls, games and players
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    within_a_game: list[int] = field(default_factory=list)  # lines that cannot part two games

    def read_as(self, form: str) -> None:
        _add(self.forms, form)

    def took(self, what: str, columns: Sequence[str]) -> None:
        """These columns gave the "rolls", the "games" or the "players"."""
        for column in columns:
            _add(self.columns.setdefault(what, []), column)

    def leave_out(self, what: str) -> None:
        """Something is clearly not rolls."""
        _add(self.left_out, self.where + what)

    def leave_out_lines(self, lines: Sequence[int], what: str) -> None:
        if lines:
            self.leave_out(f"{what} ({_name(lines)})")

    def warn(self, message: str) -> None:
        """Something is worth knowing, though the reading is not in doubt."""
        _add(self.warnings, self.where + message)

    def cannot_tell(self, line: int, text: str, to_count: str = "") -> ValueError:
        return ValueError(
            f"line {line}: cannot tell whether {quoted(text)} reports a roll. If so, "
            f"{to_count or 'write it like the others'}. If not, use {self.options.to_skip(line)}"
        )

    def doubt_remark(self, line: int, remark: str) -> None:
        """Refuse a remark such as "cocked" or "missed a few"."""
        if not self.options.as_written:
            raise ValueError(
                f"line {line}: {quoted(remark)} casts doubt on the rolls. To leave out the line, use "
                f"{self.options.to_skip(line)}. To take the log as it is, use as_written=True"
            )

    def lacks_rolls(self, why: str, advice: str = "") -> None:
        """Refuse a log with a hole in it, unless the reader wants it as written."""
        if not self.options.as_written:
            raise ValueError(
                f"{why}. To judge the rest anyway, use as_written=True. {advice}".strip()
            )
        self.warn(why)


def _add(notes: list[str], note: str) -> None:
    if note not in notes[-100:]:  # a log of many games repeats itself
        notes.append(note)


def _name(lines: Sequence[int]) -> str:
    if len(lines) == 1:
        return f"line {lines[0]}"
    shown = ", ".join(map(str, lines[:_LINES_SHOWN]))
    more = len(lines) - _LINES_SHOWN
    return f"lines {shown} and {more:,} more" if more > 0 else f"lines {shown}"
