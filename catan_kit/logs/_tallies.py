"""End-of-game tallies: how often each total came, with the order lost."""

from catan_kit.logs._cells import Row
from catan_kit.logs._columns import Column, having, role_of
from catan_kit.logs._rolls import Cell, Roll
from catan_lib.rules import TOTALS


def eleven(role: str, cells: list[Cell], lines: list[int]) -> list[Roll]:
    """Eleven bare numbers are a tally if they say so, and otherwise could be either."""
    if role == "count":
        return [Roll(n, total, times=c) for n, total, c in zip(lines, TOTALS, cells, strict=True)]
    if cells == list(TOTALS):
        raise ValueError(f"line {lines[0]}: this lists the totals 2 to 12, but gives no counts")
    if role != "total":
        raise ValueError(
            "eleven numbers could be eleven rolls, or the counts of 2 to 12. "
            "Put “total” on a line above them for rolls, or “count” for a tally"
        )
    return []


def across(body: list[Row]) -> list[Roll]:
    """2 to 12 along the top, and a row of counts for each game."""
    top, found = body[0].cells, []
    start = top.index(2) if 2 in top else 0
    for n, row in enumerate(body[1:] if top[start : start + 11] == list(TOTALS) else (), 1):
        label = row.label if row.typed else row.cells[:start]
        game = " ".join(map(str, label)) or str(n)
        counts = zip(TOTALS, row.cells[len(label) :], strict=False)
        if role_of(game) != "other":
            found += [Roll(row.line, t, game=game * (len(body) > 2), times=c) for t, c in counts]
    return found


def down(columns: list[Column], lines: list[int]) -> list[Roll]:
    """A column of totals, each once, beside a column of counts or one for each game."""
    numeric = [c for c in columns if c.numeric and c.role in ("", "total", "maybe", "die", "count")]
    if len(numeric) == len(columns) == 1 and len(lines) == len(TOTALS):
        return eleven(numeric[0].role, numeric[0].cells, lines)
    named = [c for c in having(numeric, "count") if not c.counts_turns(12)]
    games = next((c.cells for c in having(columns, "game")), [""] * len(lines))
    for totals in (c for c in numeric if c not in named):
        others = [c for c in numeric if c is not totals and c.role != "count"]
        if named and (totals.role or len(numeric) == 2 or _lists_totals(totals, [])):
            counts = named[:1]
        else:
            counts = [c for c in others if c.role != "die" and not c.counts_turns(5)]
            if not counts or not _lists_totals(totals, others):
                continue
        return [
            Roll(
                line,
                total,
                game=str(game) or (count.name or str(n)) * (len(counts) > 1),
                times=times,
            )
            for n, count in enumerate(counts, 1)
            for line, total, times, game in zip(
                lines, totals.cells, count.cells, games, strict=True
            )
        ]
    return []


def _lists_totals(column: Column, others: list[Column]) -> bool:
    """All eleven totals once each; or most of them in order, if no other column claims to be totals."""
    totals = column.numbers
    in_order = totals in (sorted(set(totals)), sorted(set(totals), reverse=True))
    most = in_order and len(totals) > 5 and 2 <= min(totals) <= max(totals) <= 13
    return sorted(totals) == list(TOTALS) or (most and all(c.role != "total" for c in others))
