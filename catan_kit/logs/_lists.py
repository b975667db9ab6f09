"""Totals as they are typed: along a line, or along several."""

import re
from itertools import chain, pairwise

from catan_kit.logs import _columns, _lines, _options, _sequences, _tallies, _words
from catan_kit.logs._cells import Table, count_numbers, filled, split_label
from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import MOST_SEATS, SHORTEST_GAME, Found, Roll, is_roll
from catan_lib.rules import TOTALS

LAYOUTS = ("list", "game-per-row", "player-per-row")
_ROUND = re.compile(r"(?i)(r|round|t|turn|roll) ?\d+")


def is_one(body: Table) -> bool:
    """Whether the rows are lines of totals, as opposed to the rows of columns."""
    top, names = body.rows[:1000], filled(body.heading)
    longest = max(map(count_numbers, top))
    if len(names) > 1 or longest == 1:
        return sum(bool(_ROUND.fullmatch(str(name))) for name in names) > MOST_SEATS
    if len(body) == 1 or (longest > MOST_SEATS + 1 and len(body) < SHORTEST_GAME):
        return True
    if _is_numbered(body) or _ROUND.fullmatch(str(top[0][0])):
        return False
    is_ragged = body.typed and any(count_numbers(a) < count_numbers(b) for a, b in pairwise(top))
    is_headed = any(_words.role_of(str(name)) in ("total", "roll") for name in names)
    return is_ragged or (longest > 3 and (is_headed or len(body) <= MOST_SEATS))


def _is_numbered(body: Table) -> bool:
    firsts = [row[0] for row in body.rows[:1000] if isinstance(row[0], int)]
    return _columns.counts(firsts) or firsts == [1, 2]


def rolls(body: Table, notes: Notes) -> Found:
    options = notes.options
    if options.names_a_column:
        raise ValueError(f'layout="{options.layout}" has no columns to choose from')
    first = int(_is_numbered(body))
    lines = [(line, *split_label(row[first:])) for line, row in body]
    over = " ".join(body.heading).strip()
    if len(lines) > 1 and _columns.counts([c for c in lines[0][2] if isinstance(c, int)]):
        over = lines.pop(0)[1]  # the turns' numbers, along the top
    line, label, cells = lines[0]
    if len(lines) == 1 and len(filled(cells)) == len(TOTALS):
        role = _words.role_of(over) or _words.role_of(label)
        if tally := _tallies.eleven(role, filled(cells), [line] * len(TOTALS), notes):
            return tally

    labels = [label for _, label, _ in lines]
    series = [[Roll(line, cell) for cell in cells] for line, _, cells in lines]
    layout = options.layout if options.layout in LAYOUTS else _layout(labels, series, over, notes)
    notes.read_as(_options.LAYOUTS[layout])
    if layout == "player-per-row":
        return _sequences.in_turn(labels, series)
    if layout == "list":
        return (roll for roll in chain(*series) if not roll.is_blank)
    starts = [at for at, label in enumerate(labels) if label or options.layout]
    games = [chain(*series[start:stop]) for start, stop in pairwise([*starts, len(series)])]
    return _sequences.as_games([labels[at] for at in starts], games)


def _is_a_name(label: str) -> bool:
    """Whether it says whose rolls they are, or of which day, as "Rolls" and "Round 3" do not."""
    line = _lines.clean(label)
    return bool(line.date or line.text) and not _words.role_of(label)


def _layout(labels: list[str], series: list[list[Roll]], over: str, notes: Notes) -> str:
    if len(series) == 1 or notes.options.layout == "tally":
        return "list"
    lengths = [sum(is_roll(roll.total) for roll in rolls) for rolls in series]
    names = [label for label in labels if _is_a_name(label)]
    by_round = bool(re.search(r"(?i)\b(r\d|round)", over))
    kind = _words.players_or_games(names, lengths, by_round=by_round)
    if kind == "games" and labels[0] in names and len(set(names)) == len(names) > 1:
        return "game-per-row"
    if kind == "players" and len(names) == len(labels):
        return "player-per-row"
    could_be_games = sorted(lengths)[1] >= SHORTEST_GAME - 5
    could_be_players = kind == "even" and _words.role_of(over) not in ("total", "roll")
    if names in ([], labels[:1]) and not (could_be_games or could_be_players):
        return "list"
    raise ValueError(
        f"line {series[0][0].line}: these lines could be a game each, or one game, or its players. "
        'Say which with layout="game-per-row", layout="list" or layout="player-per-row". '
        f"If the shortest is not rolls, use {notes.options.to_skip(min(series, key=len)[0].line)}"
    )
