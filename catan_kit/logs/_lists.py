"""Totals as they are typed: along a line, or along several."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from catan_kit.logs import _lines, _options, _tallies
from catan_kit.logs._cells import Row, Table, filled, split_label
from catan_kit.logs._headings import role_of
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import Options
from catan_kit.logs._rolls import Roll, is_roll
from catan_lib.checks import quoted
from catan_lib.rules import TOTALS

LAYOUTS = ("list", "game-per-row", "player-per-row")
_SHORTEST_GAME = 25  # rolls


class _Listed(NamedTuple):
    line: int
    label: str
    totals: Row


def rolls(heading: Row, body: Table, options: Options, notes: Notes) -> Iterable[Roll]:
    if options.names_a_column:
        raise ValueError(f'layout="{options.layout}" has no columns to choose from')
    lines = list(_listed(body))
    role = role_of(" ".join(map(str, heading))) or role_of(lines[0].label)
    if len(lines) == 1 and len(lines[0].totals) == len(TOTALS):
        on_one_line = [lines[0].line] * len(TOTALS)
        if tally := _tallies.eleven(role, lines[0].totals, on_one_line, options, notes):
            return tally

    layout = options.layout if options.layout in LAYOUTS else _guess(lines, role, notes)
    notes.read_as(_options.LAYOUTS[layout])
    if layout == "player-per-row":
        return _taking_turns(lines)
    if layout == "game-per-row":
        names = _lines.GameNames()
        games = [(names.new(listed.label), listed) for listed in lines]
        return (Roll(one.line, total, game=name) for name, one in games for total in one.totals)
    return (Roll(listed.line, total) for listed in lines for total in listed.totals)


def _listed(body: Table) -> Iterator[_Listed]:
    for line, row in body:
        label, totals = split_label(row)
        yield _Listed(line, label, filled(totals))


def _guess(lines: list[_Listed], role: str, notes: Notes) -> str:
    """The layout of several lines of totals."""
    if len(lines) == 1:
        return "list"
    top = [lines[0].line]
    are_long = min(len(listed.totals) for listed in lines[:-1]) >= _SHORTEST_GAME
    labels = {listed.label for listed in lines}
    are_numbered = all(_lines.clean(label).number is not None for label in labels)
    if len(labels) == len(lines) and "" not in labels and not are_numbered:
        notes.warn_of(
            top,
            'each named line is read as a game of its own; say so with layout="game-per-row", '
            'or use layout="player-per-row" if the names are the players of one game',
        )
        return "game-per-row"
    if not are_numbered:
        _refuse_words(lines)
    if role in ("total", "maybe"):
        return "list"
    if are_long:
        raise ValueError(
            "these long lines could be a game each, or one game. "
            'Say which with layout="game-per-row" or layout="list"'
        )
    notes.warn_of(
        top,
        'read as one game, line by line; say so with layout="list", '
        'or use layout="game-per-column" if each column is a game',
    )
    return "list"


def _refuse_words(lines: list[_Listed]) -> None:
    for line, label, totals in lines:
        is_foreign = role_of(label) not in ("total", "maybe") if label else False
        if is_foreign or not any(map(is_roll, totals)):
            raise ValueError(
                f"line {line}: {quoted(label or totals[0])} is not a roll. Give only totals, with a "
                'line such as “Game 2” between games, or use layout="list" to pass over labels'
            )


def _taking_turns(lines: list[_Listed]) -> Iterator[Roll]:
    for in_one_round in zip_longest(*(listed.totals for listed in lines)):
        for seat, (listed, total) in enumerate(zip(lines, in_one_round, strict=True), 1):
            if total is not None:
                yield Roll(listed.line, total, player=listed.label or f"player {seat}")
