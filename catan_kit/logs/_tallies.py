"""End-of-game tallies: how often each total came, with the order lost."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from catan_kit.logs import _columns, _words
from catan_kit.logs._cells import Table, count_numbers, split_label, text_of
from catan_kit.logs._columns import Column, having
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS
from catan_kit.logs._order import AS_IT_IS, NO_COINCIDENCE
from catan_kit.logs._rolls import SHORTEST_GAME, Cell, NewGame, NoRolls, Roll, checked
from catan_lib.checks import quoted
from catan_lib.rules import OUTCOMES, PIPS, TOTALS

_PIPS = np.array([PIPS[total] for total in TOTALS])
_TOTAL = attrgetter("total")

_Found = list[Roll | NewGame]
_Counts = NDArray[np.int64]


class _Label(NamedTuple):
    """Whose tally a row or a column is."""

    name: str  # its own label or heading
    game: str = ""  # from a column that is known to name games, or players
    player: str = ""
    place: int = 0  # which tells apart two of one name


_Entry = tuple[_Label, int, Cell, Cell]  # with its line, total and count


def eleven(role: str, cells: Sequence[Cell], lines: Sequence[int], notes: Notes) -> _Found:
    """Eleven bare numbers as a tally, or nothing if they are rolls. Something must say which."""
    layout = notes.options.layout
    if layout == "tally" or (role == "count" and not layout):
        return _games(
            zip([_Label("count")] * len(TOTALS), lines, TOTALS, cells, strict=True), notes
        )
    if not layout and list(cells) == list(TOTALS):
        return _no_counts(lines[0])
    if not layout and role != "total":
        raise ValueError(
            f"line {lines[0]}: eleven numbers could be eleven rolls, or the counts of 2 to 12. "
            'Say which with layout="list" or layout="tally"'
        )
    return []


def is_across(body: Table) -> bool:
    """Whether the first row is 2 to 12, perhaps between other headings."""
    numbers = [cell for cell in body.rows[0][:99] if isinstance(cell, int)]
    return numbers == list(TOTALS) and len(body) > 1


def across(body: Table, notes: Notes) -> _Found:
    """2 to 12 along the top, and rows of counts under them."""
    top = body.rows[0]
    roles = [_words.role_of(str(name)) for name in top[: top.index(2)]]
    if {"turn", "round"} & set(roles) and len(body) > 2 and not notes.options.one_game:
        raise ValueError(
            f"line {body.lines[1]}: each row may count one turn's rolls, or all of them so far. Add the "
            f'rows with game_column="none", or keep the last with '
            f"{notes.options.to_skip(body.lines[1], body.lines[-2])}"
        )
    entries: list[_Entry] = []
    for line, row in islice(body, 1, None):
        name, counts = text_of(row[: len(roles)]), row[len(roles) :][: len(TOTALS)]
        if body.typed:
            name, counts = split_label(row)
        is_a_sum = len(entries) > 11 and _words.is_summary(name) and _words.role_of(name) != "count"
        if _words.role_of(name) == "other" or is_a_sum or row == top or not _are_whole(counts):
            notes.leave_out_lines([line], "a row that is not counts")
            continue
        if body.typed and len(counts) < len(TOTALS):
            raise ValueError(f"line {line}: give a count for each of 2 to 12, even if it is 0")
        told = {role: str(cell) for role, cell in zip(roles, row, strict=False)}
        label = _Label(name, told.get("game", told.get("date", "")), told.get("player", ""), line)
        entries += [(label, line, *pair) for pair in zip(TOTALS, counts, strict=False)]
    return _games(entries, notes) if entries else _no_counts(body.lines[1])


def down(columns: list[Column], lines: Sequence[int], notes: Notes) -> _Found:
    """A column of totals beside columns of counts. Nothing, if the table is not that."""
    options = notes.options
    if len(columns) == 1 and len(lines) == len(TOTALS):
        return eleven(columns[0].role, columns[0].cells, lines, notes)
    totals = _totals(columns, is_told=options.layout == "tally")
    if not totals:
        return []
    games = _columns.chosen(columns, options.game_column) or having(columns, "game", "date")
    players = _columns.chosen(columns, options.player_column) or having(columns, "player")
    free = [c for c in columns if c not in [totals, *games, *players] and _are_whole(c.cells)]
    wanted = [c for c in _columns.chosen(columns, options.roll_column) if c is not totals]
    counts = wanted or [
        c for c in columns if c.role == "count" or (c in free and c.role != "other")
    ]
    notes.took("rolls", _columns.titles(counts))
    notes.took("games", _columns.titles(games[:1]))
    _columns.note_unused(columns, [totals, *counts, *games[:1], *players[:1]], notes)
    entries: list[_Entry] = []
    for column in counts:
        game = ""
        for row, line in enumerate(lines):
            game = (str(games[0].cells[row]) or game) if games else ""
            player = str(players[0].cells[row]) if players else ""
            label = _Label(column.name, game, player, column.place)
            if totals.cells[row] != "" or column.cells[row] != "":
                entries.append((label, line, totals.cells[row], column.cells[row]))
    return _games(entries, notes) if entries else _no_counts(lines[0])


def _no_counts(line: int) -> _Found:
    raise NoRolls(
        f"line {line}: this lists the totals, but has no counts; pips and percentages will not do. "
        'If a column does have counts, name it with roll_column="…"'
    )


def _are_whole(cells: Sequence[Cell]) -> bool:
    """Whether there are whole numbers, and no fractions or percentages."""
    has_fractions = any(isinstance(cell, str) and cell[:1].isdecimal() for cell in cells)
    return count_numbers(tuple(cells)) > 0 and not has_fractions


def _totals(columns: list[Column], is_told: bool) -> Column | None:
    """The column that lists the totals: each once, or once for each game, or beside "count"."""
    counts = [column for column in having(columns, "count") if not _columns.counts(column.numbers)]
    numeric = [c for c in columns if c.numbers and c.role in ("", "total", "roll", "die", "turn")]
    for column in numeric if len(columns) > 1 else []:
        totals = column.numbers
        each_once = len(set(totals)) == len(totals) and min(totals) >= 2 and max(totals) <= 13
        is_most = len(totals) > 5 and totals in (sorted(totals), sorted(totals, reverse=True))
        is_all = sorted(totals[: len(TOTALS)]) == list(TOTALS) and (each_once or totals[11] == 2)
        is_beside_counts = counts and (each_once or len(totals) <= 13)
        if is_beside_counts or (
            _words.role_of(column.name) != "turn"
            and (is_all or (each_once and len(numeric) > 1 and (is_most or is_told)))
        ):
            return column
    is_by_game = counts and having(columns, "game", "player", "date")
    return next(iter(having(numeric, "total", "roll")), None) if is_by_game else None


def _games(entries: Iterable[_Entry], notes: Notes) -> _Found:
    """The tallies' rolls. Those of one game's players are added together."""
    notes.read_as(LAYOUTS["tally"])
    rolls: dict[_Label, dict[Cell, Roll]] = defaultdict(dict)
    for label, line, total, count in entries:
        times = 0 if count in ("", "-") else count
        if isinstance(times, str) or times < 0:
            raise ValueError(f"line {line}: a count is a whole number, not {quoted(count)}")
        if total in rolls[label]:
            raise ValueError(f"line {line}: the tally gives a count for {total} twice")
        rolls[label][total] = Roll(line, total, times=times)
        checked(rolls[label][total], notes.options)
    counts = {
        label: np.array([tally[total].times if total in tally else 0 for total in TOTALS])
        for label, tally in rolls.items()
        if any(roll.times for roll in tally.values())
    }
    line = min(roll.line for roll in next(iter(rolls.values())).values())
    if not (notes.options.roll_column or notes.options.as_written):
        _leave_out_what_is_derived(counts, line, notes)

    for label in counts:
        if 7 not in rolls[label] and counts[label].sum() >= SHORTEST_GAME:
            notes.lacks_rolls(f"line {line}: the tally has no place for the 7s")

    found: _Found = []
    for game, group in groupby(counts, lambda label: label.game):
        parts = {label: counts[label] for label in group}
        if _are_players(parts, line, notes):
            together = [roll for label in parts for roll in rolls[label].values()]
            found += [NewGame(game), *sorted(together, key=_TOTAL)]
        else:
            for label in parts:
                found += [NewGame(game or label.name), *sorted(rolls[label].values(), key=_TOTAL)]
    return found or _no_counts(line)


def _leave_out_what_is_derived(counts: dict[_Label, _Counts], line: int, notes: Notes) -> None:
    # A table puts what it works out after what it counted, so go backwards.
    for label in reversed([one for one in counts if not one.game and not one.player][-100:]):
        others = [numbers for other, numbers in counts.items() if other != label]
        if others and (why := _derivation(counts[label], others)):
            notes.leave_out(f"{quoted(label.name or 'a tally')}, which is {why}")
            del counts[label]
    named = [label.name for label in counts if _words.role_of(label.name) == "count"]
    if 0 < len(named) < len(counts):
        raise ValueError(
            f"line {line}: others than {quoted(named[0])} could be counts too. Name those that are, "
            f'as in roll_column="{next(one.place + 1 for one in counts if one.name == named[0])}". '
            f"{AS_IT_IS}"
        )
    for label, numbers in counts.items() if len(counts) == 1 else []:
        if np.count_nonzero(numbers) > 5 and not (numbers % np.array(TOTALS)).any():
            doubt = "are multiples of their totals, as in a pivot table of sums"
        elif _words.role_of(label.name) == "count":
            continue
        elif _is_the_odds(numbers):
            doubt = "are just what the odds give, as pips are"
        elif abs(numbers.sum() - 100) < 3 and not _words.is_an_occasion(label.name):
            doubt = "add up to about 100, as percentages do"
        else:
            continue
        raise ValueError(f"line {line}: these may not be counts, since they {doubt}. {AS_IT_IS}")


def _derivation(counts: _Counts, others: list[_Counts]) -> str | None:
    """How these numbers were worked out from the others, if they were."""
    if _is_the_odds(counts) and not all(map(_is_the_odds, others)):
        return "pips or expected counts"
    if len(others) > 1 and np.array_equal(counts, sum(others)):
        return "the sum of the others"
    for source in [*others, np.sum(others, axis=0)]:
        if source.sum() < NO_COINCIDENCE or np.array_equal(counts, source):
            continue
        if np.abs(counts - 100 * source / source.sum()).max() <= 0.5 + 1e-9:
            return "percentages"
        if np.array_equal(counts, source.cumsum()):
            return "a running total"
    return None


def _is_the_odds(counts: _Counts) -> bool:
    """Whether the counts are pips, or what fair dice give on average, rounded."""
    if np.array_equal(counts, np.where(_PIPS == 6, 0, _PIPS)):  # no token has a 7
        return True
    rolls = int(counts.sum())
    lengths = range(rolls - 5, rolls + 6) if rolls >= OUTCOMES else ()  # rounding moves the sum
    return any(np.abs(counts - length * _PIPS / OUTCOMES).max() <= 0.5 + 1e-9 for length in lengths)


def _are_players(parts: dict[_Label, _Counts], line: int, notes: Notes) -> bool:
    """Whether several tallies are one game's players. If they are all the same, they are copies."""
    if len({tuple(counts) for counts in parts.values()}) == 1:
        return False
    if all(label.player for label in parts) or notes.options.one_game:
        return True
    names, rolls = [label.name for label in parts], [sum(counts) for counts in parts.values()]
    kind = "games" if notes.options.layout else _words.players_or_games(names, rolls)
    if not kind:
        raise ValueError(
            f"line {line}: the tallies could be of one game's players, or of a game each. "
            'Add them together with game_column="none", or keep them apart with layout="tally"'
        )
    return kind != "games"
