"""Tables of rolls in order. Every column of numbers gets a role, or the table is refused."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, zip_longest

from catan_kit.logs import _columns, _lines, _rolls, _words
from catan_kit.logs._cells import Table
from catan_kit.logs._columns import Column, having, titles, to_choose
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS
from catan_kit.logs._order import only_rises
from catan_kit.logs._rolls import (
    MOST_SEATS,
    UNKNOWN,
    Found,
    NewGame,
    NoRolls,
    Roll,
    same_player,
    total_of,
)
from catan_lib.checks import quoted
from catan_lib.rules import TOTALS

_SIDE_BY_SIDE = ("round-per-row", "game-per-column")


def rolls(columns: list[Column], body: Table, notes: Notes) -> Found:
    options, line = notes.options, body.lines[0]
    players = _columns.chosen(columns, options.player_column)[:1]
    games = _columns.chosen(columns, options.game_column)[:1]
    wanted = _columns.chosen(columns, options.roll_column)
    free = [column for column in columns if column not in players + games + wanted]
    players = players or having(free, "player")[:1] or list(filter(_takes_turns, free))[:1]
    totals, dice = _totals_and_dice(wanted or free, players, line, notes)
    free = [column for column in free if column not in totals + dice + players]
    games = games or having(free, "game")[:1] or _naming_games(free, line, notes)
    turns, dates = _turns(free), having(free, "date")

    layout = "roll-per-row"
    if len(totals) > 1:
        layout = _side_by_side(totals, players, games, turns, body, notes)
        players = []
    notes.read_as(LAYOUTS[layout])
    notes.took("rolls", titles(dice + totals))
    notes.took("games", titles([] if options.one_game else games))
    notes.took("players", titles([] if options.no_players else players))
    _columns.note_unused(columns, totals + dice + games + players + turns + dates, notes)

    def rolls_in(total: list[Column]) -> Iterator[Roll]:
        for row, roll in enumerate(_places(body.lines, games, turns, dates, notes)):
            faces = (dice[0].cells[row], dice[1].cells[row]) if dice else ()
            cell = total[0].cells[row] if total and row < total[0].length else ""
            if faces == ("", "") and (cell == 0 or str(cell).startswith("=")):
                cell = ""  # a formula that adds two empty cells
            player = players[0].cells[row] if players else ""
            yield Roll(roll.line, cell, faces, roll.game, player, roll.turn, roll.date, roll.clock)

    if layout == "roll-per-row":
        return rolls_in(totals)
    arrange = in_turn if layout == "round-per-row" else as_games
    return arrange([column.name for column in totals], [rolls_in([column]) for column in totals])


def as_games(names: Sequence[str], series: Sequence[Found]) -> Found:
    named = zip(names, series, strict=True)
    return chain.from_iterable(chain([NewGame(name)], rolls) for name, rolls in named)


def in_turn(names: Sequence[str], series: Sequence[Found]) -> Iterator[Roll]:
    """Each player's rolls, a round at a time. An empty cell is left for the order of play to show."""
    if "" in names or len(set(names)) < len(names):
        names = [f"player {seat}" for seat in range(1, len(names) + 1)]
    for one_round in zip_longest(*series):
        seated = zip(names, one_round, strict=True)
        rolls = [roll._replace(player=name) for name, roll in seated if isinstance(roll, Roll)]
        yield from [roll for roll in rolls if not roll.is_blank] or rolls[:1]


def _totals_and_dice(
    columns: list[Column], players: list[Column], line: int, notes: Notes
) -> tuple[list[Column], list[Column]]:
    """The columns that could hold the rolls. If there are dice, the only total is their sum."""
    is_told = bool(notes.options.roll_column)
    numeric = [c for c in having(columns, "total", "roll", "die", "") if c.numeric or c.role]
    numeric = columns if is_told else sorted(numeric, key=lambda column: column.place)
    dice = sorted(having(numeric, "die"), key=lambda die: "2" in die.name)
    if not dice and notes.options.layout not in _SIDE_BY_SIDE:
        dice = [column for column in numeric if _could_be_a_die(column)]
    dice = dice if len(dice) > 1 else []
    others = [column for column in numeric if column not in dice]
    sums = [c for c in others if _is_sum_of(c, dice[:2] or [o for o in others if o is not c])]
    totals = [c for c in others if c not in sums and (is_told or _could_be_rolls(c, players))]
    if dice and not sums and totals and not having(dice, "die"):
        dice = []  # small numbers beside the rolls
    if len(dice) > 2 or (dice and totals):
        raise _which_column([dice[:2], *([column] for column in totals)], line)
    is_bare = dice and not (sums or dice[0].role or is_told or notes.options.layout)
    if is_bare and len(dice[0].cells) < 8 and 1 not in dice[0].cells + dice[1].cells:
        raise ValueError(
            f"line {line}: the two columns could be two dice, or two games. "
            'Say which with layout="roll-per-row" or layout="game-per-column"'
        )
    if not numeric:
        raise NoRolls(f'line {line}: found no column of rolls; name it with roll_column="…"')
    if dice:
        return sums[:1], dice
    if len(totals) == 2 and all(column.role for column in totals):
        first, second = (list(map(total_of, column.cells)) for column in totals)
        if first == second:  # the same rolls twice, perhaps once as 3+4
            return [min(totals, key=lambda column: len(column.numbers))], []
    return totals or having(others, "total", "roll")[:1] or others, []


def _could_be_rolls(column: Column, players: list[Column]) -> bool:
    """It cannot if it is often not 2 to 12, if it only rises, or if it is mostly gaps."""
    cells = column.cells[: column.length]
    numbers = [cell for cell in cells if isinstance(cell, int)]
    if not column.numeric or sum(n not in TOTALS for n in numbers) > max(2, len(numbers) / 4):
        return False
    whose = players[0].cells if players and len(numbers) == len(cells) else None
    is_a_score = len(numbers) > 9 and only_rises(numbers, whose)
    return not is_a_score and (bool(column.role) or 2 * cells.count("") < len(cells))


def _could_be_a_die(column: Column) -> bool:
    """Whether it has 1 to 6, give or take a slip."""
    faces = sum(1 <= number <= 6 for number in column.numbers)
    is_a_game = _words.is_an_occasion(column.name)
    return faces >= 0.85 * column.filled and not (is_a_game or _seldom_changes(column))


def _seldom_changes(column: Column) -> bool:
    repeats = sum(before == now for before, now in pairwise(column.numbers))
    return len(column.numbers) > 11 and repeats > 0.6 * len(column.numbers)


def _is_sum_of(column: Column, parts: list[Column]) -> bool:
    """Whether it is in most rows. Where two dice do not add up, that is then reported."""
    rows = zip(column.cells[:200], *(part.cells for part in parts[:99]), strict=False)
    adds_up = [
        str(total).startswith("=") or total == sum(c for c in cells if isinstance(c, int))
        for total, *cells in rows
        if total != "" and cells.count("") < len(cells) - 1
    ]
    return len(parts) > 1 and 2 * sum(adds_up) >= max(1, len(adds_up))


def _which_column(choices: list[list[Column]], line: int) -> ValueError:
    return ValueError(
        f"line {line}: more than one column could hold the rolls. Say which, as in "
        f"{' or '.join(map(to_choose, choices[:9]))}"
    )


def _side_by_side(
    totals: list[Column],
    players: list[Column],
    games: list[Column],
    turns: list[Column],
    body: Table,
    notes: Notes,
) -> str:
    """Whether several columns of totals are the players of a game, or a game each."""
    line, options = body.lines[0], notes.options
    if options.layout in _SIDE_BY_SIDE:
        return options.layout
    if players or options.layout == "roll-per-row" or having(totals, "total", "roll"):
        raise _which_column([[column] for column in totals], line)
    odd = [column for column in totals if _seldom_changes(column)]
    if any(_words.is_an_occasion(column.name) for column in totals):
        odd += [column for column in totals if not _words.is_an_occasion(column.name)]
    others = [column for column in totals if column not in odd]
    if odd and others and not options.roll_column:
        raise ValueError(
            f"line {line}: {quoted(odd[0].title)} is unlike the other columns, and may not be rolls. "
            f"Use {to_choose(others)} to leave it out, or {to_choose(totals)}"
        )

    names = [column.name for column in totals]
    lengths = [column.length - column.cells[: column.length].count("") for column in totals]
    kind = _words.players_or_games(names, lengths, by_round=bool(games or having(turns, "round")))
    # Where only spaces part the columns, the one that ends early cannot be told.
    if kind == "games" and not (body.typed and len(set(lengths)) > 1):
        return "game-per-column"
    if kind == "players" or (kind == "even" and turns):
        return "round-per-row"
    for column in totals:  # no layout would mend a slip, so it is reported first
        for place, cell in zip(body.lines, column.cells[: column.length], strict=False):
            if cell != "":
                _rolls.checked(Roll(place, cell), options)
    raise ValueError(
        f"line {line}: the columns could be games, or each line a round, or a player. Say which "
        'with layout="game-per-column", layout="round-per-row" or layout="player-per-row". One game '
        'may run along the lines (layout="list"), or down each column in turn (add game_column="none" '
        f"to the first). For one column alone, use {to_choose(totals[-1:])} or the like"
    )


def _takes_turns(column: Column) -> bool:
    """Under any heading, a few words that keep coming round are the players."""
    names = [same_player(cell) for cell in column.cells[:200]]
    if column.role or column.numeric or "" in names:
        return False
    for seats in range(2, MOST_SEATS + 1):
        rounds = [names[at : at + seats + 1] for at in range(len(names) - seats)]
        if sum(one[0] == one[-1] and len(set(one)) == seats for one in rounds) > len(rounds) / 3:
            return True
    return False


def _naming_games(columns: list[Column], line: int, notes: Notes) -> list[Column]:
    """Under any heading, a label that seldom changes may name the games."""
    for column in having(columns, ""):
        labels = list(dict.fromkeys(str(cell) for cell in column.cells if cell != ""))
        counts_games = labels == [str(number + 1) for number in range(len(labels))]
        if not column.has_long_runs or (column.numeric and not counts_games):
            continue
        if all(map(_words.is_an_occasion, labels)) or (counts_games and not column.name):
            return [column]
        if "" not in column.cells and not notes.options.one_game:
            raise ValueError(
                f"line {line}: {quoted(column.title)} may name the games. Say so with "
                f'game_column="{column.key}", or use game_column="none"'
            )
    return []


def _turns(columns: list[Column]) -> list[Column]:
    """The column that says most about the order: not the seats, and one that starts again."""

    def worth(column: Column) -> tuple[bool, int, int]:
        falls = sum(now < before for before, now in pairwise(column.numbers))
        return max(column.numbers) > MOST_SEATS, falls, len(set(column.numbers))

    return sorted((c for c in having(columns, "round", "turn") if c.numbers), key=worth)[-1:]


def _places(
    lines: Sequence[int],
    games: list[Column],
    turns: list[Column],
    dates: list[Column],
    notes: Notes,
) -> Iterator[Roll]:
    """For each row, its game, turn and time. A label may be written only on its first row."""
    game, turn, date = "", UNKNOWN, ""
    for row, line in enumerate(lines):
        game = (str(games[0].cells[row]) or game) if games else ""
        number = turns[0].cells[row] if turns else turn
        if isinstance(number, int):
            turn = number
        elif not number.startswith("=") and (number or turns[0].filled > 0.9 * len(lines)):
            raise ValueError(
                f"line {line}: this row has {quoted(number)} for its number, so it may not be rolls. "
                f"Number it, or use {notes.options.to_skip(line)}"
            )
        clock = UNKNOWN
        for column in dates:
            cell = str(column.cells[row])[:99]
            stamp = _lines.clean(cell)
            if re.match(r"\d{10}", cell):  # seconds since 1970
                stamp = _lines.Line("", clock=int(cell[1:10]))
            date = stamp.date or re.sub(r"^[\d.,]+$", "", stamp.text) or date
            clock = max(clock, stamp.clock)
        yield Roll(line, game=game, turn=turn, date=date, clock=clock)
