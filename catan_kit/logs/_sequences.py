"""Tables with a row for each roll, or a column for each game."""

import re
from itertools import groupby

from catan_kit.logs._columns import Column, having, role_of
from catan_kit.logs._rolls import GAME, Roll, warn_of
from catan_lib.checks import quoted

_OCCASION = re.compile(r"(?i)\d|day\b|^(mon|tue|wed|thu|fri|sat|sun)\w?$|game|night")


def sequences(columns: list[Column], lines: list[int]) -> list[Roll]:
    least = 2 if having(columns, "total", "die") else 4
    unnamed_counters = [c for c in having(columns, "maybe", "", "count") if c.counts_turns(least)]
    counters = having(columns, "counter") + unnamed_counters
    numeric = [c for c in having(columns, "total", "maybe", "die", "") if c.numeric]
    numeric = [c for c in numeric if c not in counters]
    dice = sorted(having(columns, "die"), key=lambda die: "2" in die.name) or _unnamed_dice(numeric)
    unnamed = [] if having(columns, "die") else [c for c in numeric if c not in dice]
    totals = having(columns, "total") or having(numeric, "maybe") or unnamed
    if len(dice) not in (0, 2):
        raise ValueError(f"a roll has two dice, but the table has {len(dice)} columns for them")
    if not totals and not dice:
        raise ValueError(f"line {lines[0]}: found no column of rolls; head one with “total”")
    if len(totals) > 1 and not dice:
        return _side_by_side(totals, counters, lines)

    blank = [""] * len(lines)
    player, game = _player_and_game(columns, counters)
    faces = zip(*(die.cells for die in dice), strict=True) if dice else [()] * len(lines)
    games, players = _games(game, counters, len(lines)), player[0].cells if player else blank
    found = list(map(Roll, lines, totals[0].cells if totals else blank, faces, games, players))
    empty = {roll.line for roll in found if {roll.total, *roll.dice} == {""}}
    warn_of(sorted(empty), "no roll is given")
    return [roll for roll in found if roll.line not in empty]


def _side_by_side(totals: list[Column], counters: list[Column], lines: list[int]) -> list[Roll]:
    """Columns of totals are players under the heading "round", and otherwise games."""
    names = [column.name for column in totals]
    if all(names) and any("round" in counter.name.lower() for counter in counters):
        turns = (Roll(n, c.cells[i], player=c.name) for i, n in enumerate(lines) for c in totals)
        return [roll for roll in turns if roll.total != ""]
    if not any(names) and len(lines) < 12:
        raise ValueError(
            f"line {lines[0]}: the columns could be games, or each line a round. Head them "
            "“game 1, game 2” and so on, or “round” and the players' names"
        )
    found = []
    for n, (name, column) in enumerate(zip(names, totals, strict=True), 1):
        game = name if name and names.count(name) == 1 else f"{name} {n}".strip()
        rolls = [
            Roll(line, cell, game=game) for line, cell in zip(lines, column.cells, strict=True)
        ]
        found += [roll for roll in rolls if roll.total != ""]
        gaps = [roll.line for roll in rolls if roll.total == "" and roll.line < found[-1].line]
        warn_of(gaps, f"no roll is given for {quoted(game)}")
    # Players who take turns fill their columns evenly, as games seldom do.
    if (
        all(names)
        and not _OCCASION.search(names[0])
        and all(c.filled >= len(lines) - 1 for c in totals)
    ):
        warn_of(lines[:1], "each column is read as a game; for players, add a first column “round”")
    return found


def _player_and_game(
    columns: list[Column], counters: list[Column]
) -> tuple[list[Column], list[Column]]:
    """Without headings, a few names that take turns are players, and long runs are games."""
    names = [c for c in having(columns, "") if not c.numeric and "" not in c.cells]
    labels = names + having(counters, "") + having(columns, "date")
    runs = [c for c in labels if 9 * len(list(groupby(c.cells))) < len(c.cells)]
    few = [c for c in names if len(set(c.cells)) <= 8 and not role_of(c.cells[0])]
    turns = [c for c in few if c not in runs]
    return having(columns, "player") or turns, having(columns, "game") or runs


def _unnamed_dice(numeric: list[Column]) -> list[Column]:
    unnamed = [c for c in having(numeric, "") if not GAME.fullmatch(c.name)]
    small = [c for c in unnamed if sum(1 <= n <= 6 for n in c.numbers) >= 0.85 * len(c.cells)]
    if len(small) < 2 or len(numeric) > 3:
        return []
    if len(numeric) == 2 and len(small[0].cells) < 8 and 1 not in small[0].cells + small[1].cells:
        raise ValueError(
            "the two columns could be two dice, or two games. Head them “die1, die2” or “game 1, game 2”"
        )
    return small[:2]


def _games(named: list[Column], counters: list[Column], rows: int) -> list[str]:
    """Each row's game: as named (once, or on every row), or wherever the turns start again."""
    games = [""] * rows
    for i in range(rows):
        if named:
            games[i] = str(named[0].cells[i]) or games[i - 1] * (i > 0)
        elif counters and i:
            before, now = counters[0].cells[i - 1 : i + 1]
            again = isinstance(before, int) and now in (0, 1) and before > 9
            games[i] = str(int(games[i - 1] or 1) + 1) if again else games[i - 1]
    return games
