"""End-of-game tallies: how often each total came, with the order lost."""

from catan_lib._checks import quoted
from catan_lib.logs._cells import Cell, Row
from catan_lib.logs._columns import Column, counts_turns, first_roll, role_of
from catan_lib.logs._rolls import Roll, checked, refuse_past_limit
from catan_lib.rules import TOTALS


def eleven(role: str, cells: list[Cell], lines: list[int]) -> list[Roll]:
    """Eleven bare numbers are a tally if they say so, and otherwise could be either."""
    if role == "count":
        return _counted(list(TOTALS), cells, lines, [""] * len(cells))
    if cells == list(TOTALS):
        raise ValueError(f"line {lines[0]}: this lists the totals 2 to 12, but gives no counts")
    if role != "total":
        raise ValueError(
            "eleven numbers could be eleven rolls, or the counts of 2 to 12. "
            "Put “total” on a line above them for rolls, or “count” for a tally"
        )
    return []


def _counted(
    totals: list[Cell], counts: list[Cell], lines: list[int], games: list[str]
) -> list[Roll]:
    found: list[Roll] = []
    seen = set()
    for total, count, line, game in zip(totals, counts, lines, games, strict=True):
        roll = Roll(line, checked(line, total)[0], game, in_order=False)
        if count != "" and (isinstance(count, str) or count < 0):
            raise ValueError(f"line {line}: a count is a whole number, not {quoted(count)}")
        if (game, total) in seen:
            raise ValueError(f"line {line}: the tally gives a count for {total} twice")
        seen.add((game, total))
        refuse_past_limit(len(found) + int(count or 0))
        found += [roll] * int(count or 0)
    return found


def tallies_across(body: list[Row]) -> list[Roll]:
    """2 to 12 along the top, and a row of counts for each game."""
    top, found = body[0].cells, []
    start = top.index(2) if 2 in top else 0
    if len(body) > 1 and top[start : start + len(TOTALS)] == list(TOTALS):
        for n, row in enumerate(body[1:], 1):
            first = first_roll(row) if row.typed else start
            counts = [*row.cells[first:], *[""] * len(TOTALS)][: len(TOTALS)]
            game = " ".join(map(str, row.cells[:first])) or str(n)
            if role_of(game) != "other":
                found += _counted(
                    list(TOTALS), counts, [row.line] * 11, [game * (len(body) > 2)] * 11
                )
                refuse_past_limit(len(found))
    return found


def tallies(columns: list[Column], lines: list[int]) -> list[Roll]:
    """A column of totals, each once, beside a column of counts or one for each game."""
    numeric = [
        c for c in columns if c.numeric and c.role not in ("game", "player", "counter", "date")
    ]
    if len(numeric) == 1 and len(lines) == len(TOTALS) and len(columns) == 1:
        return eleven(numeric[0].role, numeric[0].cells, lines)
    named = [c for c in numeric if c.role == "count" and not counts_turns(c, 12)]
    for column in (c for c in numeric if c not in named):
        others = [c for c in numeric if c is not column and c.role != "count"]
        if named and (column.role or len(numeric) == 2 or _lists_totals(column, [])):
            counts = named[:1]
        elif _lists_totals(column, others):
            counts = [c for c in others if c.role != "die" and not counts_turns(c, 5)]
        else:
            continue
        given = next((c.cells for c in columns if c.role == "game"), [""] * len(lines))
        found = []
        for n, count in enumerate(counts, 1):
            games = [str(game) or (count.name or str(n)) * (len(counts) > 1) for game in given]
            found += _counted(column.cells, count.cells, lines, games)
        if counts:
            return found
    return []


def _lists_totals(column: Column, others: list[Column]) -> bool:
    """All eleven totals once each; or most of them in order, if no other column claims to be totals."""
    totals = column.numbers
    in_order = totals in (sorted(set(totals)), sorted(set(totals), reverse=True))
    most = in_order and len(totals) > 5 and 2 <= min(totals) <= max(totals) <= 13
    return sorted(totals) == list(TOTALS) or (most and all(c.role != "total" for c in others))
