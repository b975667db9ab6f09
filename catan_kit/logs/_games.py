"""A log's games beside each other: copies, summaries and scraps are not games."""

from collections import Counter

import numpy as np

from catan_kit.logs._notes import Notes
from catan_kit.logs._order import AS_IT_IS, NO_COINCIDENCE
from catan_kit.logs._rolls import MOST_SEATS, Game
from catan_lib.checks import quoted
from catan_lib.rules import OUTCOMES, PIPS, TOTALS


def name(games: list[Game]) -> None:
    """Give each game a name of its own: the log's, or else its number."""
    used: Counter[str] = Counter()
    for number, game in enumerate(games, 1):
        wanted = game.name or str(number)
        used[wanted] += 1
        game.name = wanted if used[wanted] == 1 else f"{wanted} ({used[wanted]})"


def real(games: list[Game], notes: Notes) -> list[Game]:
    """The games that were played."""
    games = _without_summaries(_without_copies(games, notes), notes)
    longest = max(games, key=len)
    in_order = [game for game in games if game.in_order]
    for game in games:
        if len(game) <= MOST_SEATS and len(longest) > len(game) + 10:
            doubt = f"beside whole games, one of {len(game)} rolls may be scores or other numbers"
        elif in_order and not game.in_order:
            doubt = "this tally does not match the rolls that are given in order"
        else:
            continue
        raise ValueError(
            f"line {game.lines[0]}: {doubt}. To leave out {quoted(game.name)}, "
            f"{_how_to_leave_out(game, games, notes)}. {AS_IT_IS}"
        )
    return games


def _how_to_leave_out(game: Game, games: list[Game], notes: Notes) -> str:
    first, last = game.lines
    others = [other for other in games if other is not game]
    beside = [other for other in others if other.sheet == game.sheet]
    if not beside:
        return f'use sheet="{",".join(dict.fromkeys(other.sheet for other in others))}"'
    if any(other.lines[0] <= last and first <= other.lines[1] for other in beside):
        return 'name the other columns with roll_column="…"'
    on_sheet = f' with sheet="{game.sheet}"' if len(beside) < len(others) else ""
    return f"use {notes.options.to_skip(first, last)}{on_sheet}"


def _without_copies(games: list[Game], notes: Notes) -> list[Game]:
    first_with: dict[bytes | tuple[int, ...], Game] = {}
    kept, copies = [], []
    for game in games:
        content = game.rows["total"].tobytes() if game.in_order else game.tally()
        first = first_with.setdefault(content, game)
        if first is game or len(game) < NO_COINCIDENCE or _is_whole_decks(game):
            kept.append(game)
        else:
            copies.append(f"{quoted(game.name)} is the same as {quoted(first.name)}")
            notes.leave_out(f"{quoted(game.name)}, a copy of {quoted(first.name)}")
    if copies:
        among = f", and {len(copies) - 1:,} more repeat others" if len(copies) > 1 else ""
        notes.warn(f"game {copies[0]}{among}. Identical games are counted once. {AS_IT_IS}")
    return kept


def _is_whole_decks(game: Game) -> bool:
    """A deck of 36 really does give the same tally every time."""
    fair = tuple(len(game) * PIPS[total] / OUTCOMES for total in TOTALS)
    return not game.in_order and game.tally() == fair


def _without_summaries(games: list[Game], notes: Notes) -> list[Game]:
    in_order = {game.tally() for game in games if game.in_order}
    kept = []
    for game in games:
        if not game.in_order and game.tally() in in_order:
            notes.leave_out(f"{quoted(game.name)}, a tally of rolls that are given in order")
        else:
            kept.append(game)

    everything = np.sum([game.tally() for game in kept], axis=0)
    for game in kept if len(kept) > 2 else []:
        is_half = np.array_equal(np.multiply(2, game.tally()), everything)
        if is_half and len(game) >= NO_COINCIDENCE and not _is_whole_decks(game):
            notes.leave_out(f"{quoted(game.name)}, the sum of the other games")
            return [other for other in kept if other is not game]
    return kept


def as_one(games: list[Game]) -> Game:
    """The games joined end to end."""
    return Game("1", np.concatenate([game.rows for game in games]), games[0].sheet)
