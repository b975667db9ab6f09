"""Tables with a row for each roll, or a column for each game."""

from itertools import groupby

from catan_lib._checks import quoted
from catan_lib.logs._cells import Cell
from catan_lib.logs._columns import Column, counts_turns, is_roll
from catan_lib.logs._rolls import GAME, Roll, checked, warn_of


def sequences(columns: list[Column], lines: list[int]) -> list[Roll]:
    def having(*roles: str) -> list[Column]:
        return [column for role in roles for column in columns if column.role == role]

    headed = bool(having("total", "die"))
    counters = having("counter") + [
        c for c in having("maybe", "", "count") if counts_turns(c, 2 if headed else 4)
    ]
    numeric = [c for c in having("total", "maybe", "die", "") if c.numeric and c not in counters]
    dice = having("die") or _unnamed_dice([c for c in numeric if not c.role], numeric)
    totals = (
        having("total")
        or [c for c in numeric if c.role == "maybe"]
        or [c for c in numeric if c not in dice]
    )
    if len(dice) not in (0, 2):
        raise ValueError(f"a roll has two dice, but the table has {len(dice)} columns for them")
    if having("die") and not having("total", "maybe"):
        totals = []
    if len(totals) > 1 and not dice:
        return _game_columns(totals, lines)
    if not totals and not dice:
        raise ValueError(f"line {lines[0]}: found no column of rolls; head one with “total”")

    # Unheaded names that take turns are players; those that come in long runs are games.
    labels = [
        c
        for c in having("")
        if not c.numeric and len(set(c.cells)) <= max(8, len(lines) / 9) and "" not in c.cells
    ]
    runs = [
        c
        for c in labels + counters
        if c.role == "" and 9 * len(list(groupby(c.cells))) < len(lines)
    ]
    player = [*having("player"), *(c for c in labels if c not in runs and len(set(c.cells)) < 9)][
        :1
    ]
    games = _games([*having("game"), *runs][:1], counters, len(lines))
    found, empty = [], []
    for i, line in enumerate(lines):
        total, faces = totals[0].cells[i] if totals else "", tuple(die.cells[i] for die in dice)
        if total == "" and all(face == "" for face in faces):
            empty.append(line)
        else:
            found.append(
                one_roll(line, total, faces, games[i], player[0].cells[i] if player else "")
            )
    warn_of(empty, "no roll is given")
    return found


def _unnamed_dice(unnamed: list[Column], numeric: list[Column]) -> list[Column]:
    unnamed = [c for c in unnamed if not GAME.fullmatch(c.name)]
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


def _game_columns(columns: list[Column], lines: list[int]) -> list[Roll]:
    found = []
    names = [column.name for column in columns]
    for n, column in enumerate(columns, 1):
        name = (
            column.name
            if column.name and names.count(column.name) == 1
            else f"{column.name} {n}".strip()
        )
        cells = list(zip(lines, column.cells, strict=True))
        found += [one_roll(line, cell, game=name) for line, cell in cells if cell != ""]
        warn_of(
            [line for line, cell in cells if cell == "" and line < found[-1].line],
            f"no roll is given for {quoted(name)}",
        )
    return found


def one_roll(
    line: int, total: Cell, dice: tuple[Cell, ...] = (), game: str = "", player: Cell = ""
) -> Roll:
    if isinstance(total, str) and is_roll(total):
        total, dice = "", tuple(map(int, total.split("+")))
    found, die1, die2 = checked(line, total, dice if any(die != "" for die in dice) else ())
    return Roll(line, found, game, str(player) or None, die1, die2)
