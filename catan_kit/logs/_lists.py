"""Totals as they are typed: along a line, or along several."""

from catan_kit.logs._cells import Row
from catan_kit.logs._columns import role_of
from catan_kit.logs._rolls import Cell, Roll, is_roll, refuse_past_limit, warn_of
from catan_kit.logs._tallies import eleven
from catan_lib.checks import quoted


def rolls(heading: list[Cell], body: list[Row]) -> list[Roll]:
    labels = [" ".join(map(str, row.label)).strip() for row in body]
    cells = [[cell for cell in row.cells[len(row.label) :] if cell != ""] for row in body]
    refuse_past_limit(sum(map(len, cells)))
    role, top = role_of(" ".join(map(str, heading))) or role_of(labels[0]), [body[0].line]
    if len(body) == 1 and len(cells[0]) == 11 and role != "total":
        return eleven(role, cells[0], top * 11)
    if by_label := len(body) > 1 and all(labels) and len(set(labels)) == len(labels):
        warn_of(top, "each named line is read as a game of its own")
    elif len(body) > 1:
        _refuse_words(body, labels)
        if role not in ("total", "maybe"):
            if min(map(len, cells[:-1])) >= 25:
                raise ValueError(
                    "these long lines could be a game each, or one game. Begin each with “Game 1:”, "
                    "“Game 2:” and so on, or put “total” on a line above them for one game"
                )
            warn_of(top, "read as one game, line by line; for a game in each column, add headings")
    lines = zip(body, labels, cells, strict=True)
    return [Roll(row.line, c, game=label * by_label) for row, label, line in lines for c in line]


def _refuse_words(body: list[Row], labels: list[str]) -> None:
    for row, label in zip(body, labels, strict=True):
        if role_of(label) not in ("total", "maybe") if label else not any(map(is_roll, row.cells)):
            raise ValueError(
                f"line {row.line}: {quoted(label or row.cells[0])} is not a roll. Give only totals, "
                "with a line such as “Game 2” between games"
            )
