"""Tables of rolls in order: a row for each roll, a row for each round, or a column for each game."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, repeat

from catan_kit.logs import _columns, _lines
from catan_kit.logs._cells import Table
from catan_kit.logs._columns import Column, has_long_runs, having, titles
from catan_kit.logs._headings import role_of
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS, Options
from catan_kit.logs._rolls import Cell, NoRolls, Roll
from catan_lib.checks import quoted

MOST_SEATS = 8
_A_GAME = range(36, 161)  # the rolls that a whole game may have
_OCCASION = re.compile(r"(?i)\d|day\b|^(mon|tue|wed|thu|fri|sat|sun)\w?$|game|night")
_SEAT = re.compile(r"(?i)(player|seat|spieler|p) ?#?\d|red|blue|white|orange|green|brown")


def rolls(columns: list[Column], body: Table, options: Options, notes: Notes) -> Iterable[Roll]:
    players = _columns.chosen(columns, options.player_column)
    games = _columns.chosen(columns, options.game_column)
    wanted = _columns.chosen(columns, options.roll_column)
    free = [column for column in columns if column not in players + games + wanted]
    counters = _counters(free, rolls_are_known=bool(wanted))
    if wanted:
        dice = _unnamed_dice(wanted, sure=True) if options.layout in ("", "roll-per-row") else []
        totals = [column for column in wanted if column not in dice]
    else:
        totals, dice = _totals_and_dice([c for c in free if c not in counters], options, notes)
    if not totals and not dice:
        raise NoRolls(
            f'line {body.lines[0]}: found no column of rolls; name it with roll_column="…"'
        )

    labels = [column for column in free if column not in totals + dice]
    players = players or _players(labels)
    game_of_row, games = _games(games, labels, counters, len(body))
    layout = options.layout if options.layout in LAYOUTS and options.layout != "tally" else ""
    if not layout and (dice or len(totals) == 1):
        layout = "roll-per-row"
    layout = layout or _side_by_side(totals, players, counters, game_of_row, body, notes)
    if layout == "roll-per-row" and len(totals) > 1 and not dice:
        raise _which_column(totals)

    if layout != "roll-per-row" or options.no_players:
        players = []
    if layout == "game-per-column" or options.one_game:
        games = []
    notes.read_as(LAYOUTS[layout])
    notes.took("rolls", titles(dice + totals))
    notes.took("games", titles(games))
    notes.took("players", titles(players[:1]))
    _columns.note_unused(columns, totals + dice + games + players[:1] + counters, notes)
    if layout == "game-per-column":
        return _game_per_column(totals, body, notes)
    if layout == "round-per-row":
        return _round_per_row(totals, game_of_row, body)
    return _roll_per_row(totals[:1], dice, players[:1], game_of_row, body, notes)


# Which column is which


def _counters(columns: list[Column], rolls_are_known: bool) -> list[Column]:
    least = 2 if rolls_are_known or having(columns, "total", "die") else 4
    unnamed = [c for c in having(columns, "maybe", "", "count") if c.counts_turns(least)]
    return having(columns, "counter") + unnamed


def _totals_and_dice(
    columns: list[Column], options: Options, notes: Notes
) -> tuple[list[Column], list[Column]]:
    numeric = [c for c in having(columns, "total", "maybe", "die", "") if c.numeric]
    dice = sorted(having(columns, "die"), key=lambda die: "2" in die.name)
    if len(dice) not in (0, 2):
        raise ValueError(
            f"a roll has two dice, but the table has {len(dice)} columns for them. "
            'Name the two, or the column of totals, with roll_column="…"'
        )
    named = having(columns, "total") + having(numeric, "maybe")
    unnamed = [] if dice else having(numeric, "")
    if not dice and options.layout in ("", "tally", "roll-per-row") and len(numeric) <= 3:
        dice = _unnamed_dice(unnamed, sure=options.layout == "roll-per-row")
    if dice:
        return (named or [column for column in unnamed if column not in dice])[:1], dice

    named = [column for column in named if not _is_sum_of(column, unnamed)]
    if not named:
        return _without_scores(unnamed), []
    likely = [column for column in named if column.could_be_rolls] or named
    totals = having(likely, "total") or likely
    for other in likely:
        if other not in totals and other.could_be_rolls and other.cells != totals[0].cells:
            notes.warn(
                f"the rolls are taken from {quoted(totals[0].title)}, but {quoted(other.title)} could "
                f'be rolls too. Say which with roll_column="{other.title}" or the like'
            )
    return totals, []


def _unnamed_dice(columns: list[Column], sure: bool) -> list[Column]:
    """Two columns of 1 to 6, give or take a slip."""
    small = [
        column
        for column in columns
        if sum(1 <= number <= 6 for number in column.numbers) >= 0.85 * column.filled
        and column.filled == columns[0].filled
        and not _lines.GAME.fullmatch(column.name)
    ][:2]
    if len(small) < 2:
        return []
    cells = small[0].cells[:8] + small[1].cells[:8]
    if not sure and len(columns) == 2 and len(cells) < 16 and 1 not in cells:
        raise ValueError(
            "the two columns could be two dice, or two games. "
            'Say which with layout="roll-per-row" or layout="game-per-column"'
        )
    return small


def _is_sum_of(column: Column, parts: list[Column]) -> bool:
    rows = zip(column.cells, *(part.cells for part in parts), strict=True)
    return len(parts) > 1 and all(
        (total or 0) == sum(cell for cell in cells if isinstance(cell, int))
        for total, *cells in rows
    )


def _without_scores(columns: list[Column]) -> list[Column]:
    """Beside a column of rolls, one that only rises or is seldom 2 to 12 is something else."""
    likely = [column for column in columns if column.could_be_rolls or len(column.numbers) < 10]
    return likely or columns


def _which_column(totals: list[Column]) -> ValueError:
    return ValueError(
        f"the rolls could be in any of {', '.join(map(quoted, titles(totals[:9])))}. Name one, as in "
        f'roll_column="{totals[0].title}", or use layout="round-per-row" or layout="game-per-column"'
    )


def _names(columns: list[Column]) -> list[Column]:
    """The columns without a known heading that have a word in every row."""
    return [c for c in having(columns, "") if not c.numeric and "" not in c.cells]


def _players(columns: list[Column]) -> list[Column]:
    """Without a heading, a few names that keep changing are the players."""
    taking_turns = [
        column
        for column in _names(columns)
        if len(set(column.cells)) <= MOST_SEATS
        and not role_of(column.cells[0])
        and not has_long_runs(column.cells)
    ]
    asking_who = [c for c in _names(columns) if re.search(r"(?i)\bwho|player", c.name)]
    return having(columns, "player") or asking_who or taking_turns


# Where one game ends and the next begins


def _games(
    chosen: list[Column], columns: list[Column], counters: list[Column], rows: int
) -> tuple[list[str], list[Column]]:
    """Each row's game, and the columns that tell."""
    named = chosen or having(columns, "game")[:1]
    dates = [] if chosen else [c for c in having(columns, "date") if has_long_runs(_labels(c))][:1]
    if named:
        labels = _joined(named)
        if dates and _numbers_begin_again(labels, _labels(dates[0])):
            return _joined(dates + named), dates + named
        return (_each_run(labels, None) if has_long_runs(labels) else labels), named

    unnamed = [c for c in _names(columns) + having(counters, "") if has_long_runs(c.cells)]
    telling = (unnamed + dates)[:1]
    labels = _labels(telling[0]) if telling else [""] * rows
    turns = next((column for column in counters if column not in telling), None)
    return _each_run(labels, turns), telling


def _labels(column: Column) -> list[str]:
    """A column's text, filled down where it is written only once. A timestamp gives its evening."""
    labels = []
    label, evenings = "", _lines.Evenings()
    for cell, run in groupby(column.cells):
        stamp = _lines.clean(str(cell)[:99]) if column.role == "date" else None
        if stamp and stamp.date:
            label = evenings.of(stamp)
        elif cell != "" and not (stamp and re.match(r"\d+:\d\d", str(cell))):
            label = str(cell)
        labels += [label for _ in run]
    return labels


def _joined(columns: list[Column]) -> list[str]:
    if len(columns) == 1:
        return _labels(columns[0])
    names: list[str] = []
    for parts, run in groupby(zip(*map(_labels, columns), strict=True)):
        name = " ".join(parts).strip()
        names += [name for _ in run]
    return names


def _numbers_begin_again(games: list[str], dates: list[str]) -> bool:
    """Whether a later date has the first game's name again."""
    return len({date for game, date in zip(games, dates, strict=True) if game == games[0]}) > 1


def _each_run(labels: list[str], turns: Column | None) -> list[str]:
    """A game for each run of one label, and a new one wherever the turns start again."""
    names = _lines.GameNames()
    games = [names.new(labels[0])]
    for row in range(1, len(labels)):
        again = turns and _lines.starts_again(turns.cells[row - 1], turns.cells[row])
        is_new = again or labels[row] != labels[row - 1]
        games.append(names.new(labels[row]) if is_new else games[-1])
    return games if games[0] != games[-1] or labels[0] else [""] * len(labels)


# The layouts


def _side_by_side(
    totals: list[Column],
    players: list[Column],
    counters: list[Column],
    game_of_row: list[str],
    body: Table,
    notes: Notes,
) -> str:
    """Whether several columns of totals are the players of a game, or a game each."""
    if players and len(set(players[0].cells)) < len(body):
        raise _which_column(totals)
    names = [column.name for column in totals]
    counted = " ".join(counter.name.lower() for counter in counters)
    games = len(set(game_of_row))
    if all(_SEAT.fullmatch(name) for name in names):
        return "round-per-row"
    if any(_lines.GAME.fullmatch(name) for name in names) or len(totals) > MOST_SEATS:
        return "game-per-column"
    if re.search(r"round|runde", counted) or games > 1:
        return "round-per-row"

    # Players who take turns fill their columns evenly, as games seldom do.
    are_even = all(column.filled >= len(body) - 1 for column in totals)
    rolls = sum(column.filled for column in totals)
    could_be_rounds = are_even and rolls <= max(_A_GAME) and not _OCCASION.search(names[0])
    if could_be_rounds and ("turn" in counted or (body.typed and counted == "#")):
        return "round-per-row"
    if not any(names) and (
        len(body) < 12 or (could_be_rounds and (body.typed or rolls in _A_GAME))
    ):
        raise ValueError(
            f"line {body.lines[0]}: the columns could be games, or each line a round, or a player. "
            'Say which with layout="game-per-column", layout="round-per-row" or layout="player-per-row"'
        )
    if are_even and all(names) and not _OCCASION.search(names[0]):
        notes.warn_of(
            body.lines[:1],
            'each column is read as a game; for players, use layout="round-per-row", '
            'and for games, layout="game-per-column"',
        )
    return "game-per-column"


def _game_per_column(totals: list[Column], body: Table, notes: Notes) -> Iterator[Roll]:
    names = [column.name for column in totals]
    for place, column in enumerate(totals, 1):
        is_distinct = column.name and names.count(column.name) == 1
        game = column.name if is_distinct else f"{column.name} {place}".strip()
        blanks: list[int] = []
        gaps: list[int] = []
        for line, cell in zip(body.lines, column.cells, strict=True):
            if cell == "":
                blanks.append(line)
            else:
                gaps += blanks  # blanks at the foot of a column are only the end of its game
                blanks.clear()
                yield Roll(line, cell, game=game)
        notes.warn_of(gaps, f"no roll is given for {quoted(game)}")


def _round_per_row(totals: list[Column], game_of_row: list[str], body: Table) -> Iterator[Roll]:
    players = [column.name or f"player {seat}" for seat, column in enumerate(totals, 1)]
    if len(set(players)) < len(players):
        players = [f"player {seat}" for seat in range(1, len(totals) + 1)]
    for row, (line, game) in enumerate(zip(body.lines, game_of_row, strict=True)):
        for player, column in zip(players, totals, strict=True):
            if column.cells[row] != "":
                yield Roll(line, column.cells[row], game=game, player=player)


def _roll_per_row(
    totals: list[Column],
    dice: list[Column],
    players: list[Column],
    game_of_row: list[str],
    body: Table,
    notes: Notes,
) -> Iterator[Roll]:
    def cells(column: list[Column]) -> Iterable[Cell]:
        return column[0].cells if column else repeat("")

    faces = zip(*(die.cells for die in dice), strict=True) if dice else repeat(())
    blanks: list[Roll] = []
    gaps: list[int] = []
    unused: list[int] = []
    for roll in map(Roll, body.lines, cells(totals), faces, game_of_row, cells(players)):
        # A formula that adds two empty cells shows 0.
        if roll.dice in ((), ("", "")) and (roll.total == "" or (roll.total == 0 and dice)):
            blanks.append(roll)
            continue
        for blank in blanks:
            (gaps if blank.game == roll.game else unused).append(blank.line)
        blanks.clear()
        yield roll
    notes.warn_of(gaps, "no roll is given")
    notes.leave_out_lines(unused + [blank.line for blank in blanks], "rows with no roll")
