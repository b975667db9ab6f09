"""Tables with a row for each roll, or a column for each game."""

from itertools import groupby

from catan_lib._checks import quoted
from catan_lib.logs._cells import Cell
from catan_lib.logs._columns import Column, counts_turns, is_roll, role_of
from catan_lib.logs._rolls import GAME, Roll, checked, warn_of


def sequences(columns: list[Column], lines: list[int]) -> list[Roll]:
    headed = bool(_having(columns, "total", "die"))
    unsure = _having(columns, "maybe", "", "count")
    counters = _having(columns, "counter") + [
        c for c in unsure if counts_turns(c, 2 if headed else 4)
    ]
    numeric = [
        c for c in _having(columns, "total", "maybe", "die", "") if c.numeric and c not in counters
    ]
    dice = _having(columns, "die") or _unnamed_dice(_having(numeric, ""), numeric)
    unnamed = [] if _having(columns, "die") else [c for c in numeric if c not in dice]
    totals = _having(columns, "total") or _having(numeric, "maybe") or unnamed
    if len(dice) not in (0, 2):
        raise ValueError(f"a roll has two dice, but the table has {len(dice)} columns for them")
    if len(totals) > 1 and not dice:
        if all(c.name for c in totals) and any("round" in c.name.lower() for c in counters):
            rounds = ((line, c.name, c.cells[i]) for i, line in enumerate(lines) for c in totals)
            return [one_roll(line, cell, player=name) for line, name, cell in rounds if cell != ""]
        if not any(c.name for c in totals) and len(lines) < 12:
            raise ValueError(
                f"line {lines[0]}: the columns could be games, or each line a round. Head them "
                "“game 1, game 2” and so on, or “round” and the players' names"
            )
        return _game_columns(totals, lines)
    if not totals and not dice:
        raise ValueError(f"line {lines[0]}: found no column of rolls; head one with “total”")

    player, game = _player_and_game(columns, counters)
    games = _games(game, counters, len(lines))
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


def _having(columns: list[Column], *roles: str) -> list[Column]:
    return [column for role in roles for column in columns if column.role == role]


def _player_and_game(
    columns: list[Column], counters: list[Column]
) -> tuple[list[Column], list[Column]]:
    """Without headings, a few names that take turns are players, and long runs are games."""
    names = [c for c in _having(columns, "") if not c.numeric and "" not in c.cells]
    labels = names + _having(counters, "") + _having(columns, "date")
    runs = [c for c in labels if 9 * len(list(groupby(c.cells))) < len(c.cells)]
    turns = [
        c for c in names if c not in runs and len(set(c.cells)) <= 8 and not role_of(c.cells[0])
    ]
    return _having(columns, "player") or turns, _having(columns, "game") or runs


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
        unique = column.name and names.count(column.name) == 1
        name = column.name if unique else f"{column.name} {n}".strip()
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
