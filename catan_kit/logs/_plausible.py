"""Check a reading against what a game can be, whatever form the log had.

What is clearly worked out from the rest is left out. Anything else gives a warning or an error.
"""

import math
from collections import Counter
from itertools import groupby, pairwise

import numpy as np

from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import Game
from catan_kit.logs._sequences import MOST_SEATS
from catan_lib.checks import quoted
from catan_lib.rules import OUTCOMES, PIPS, TOTALS

_NO_COINCIDENCE = 20  # rolls; dice never repeat this many, or give them in rising order
_FAIR = np.array([PIPS[total] / OUTCOMES for total in TOTALS])
_PIPS_ON_TOKENS = tuple(0 if total == 7 else PIPS[total] for total in TOTALS)
_TO_KEEP = "To take the log as it is, use as_written=True"


def checked(games: list[Game], notes: Notes) -> list[Game]:
    """The games that are real ones."""
    games = _without_copies(games, notes)
    games = _without_what_is_derived(games, notes)
    if len({game.in_order for game in games}) > 1:
        tally = next(game for game in games if not game.in_order)
        notes.warn(
            f"the tally {quoted(tally.name)} is read as a game of its own. If it sums up other "
            'games, delete it, or choose the rolls with sheet="…"'
        )
    _warn_of_scraps(games, notes)
    for game in games:
        where = f"in game {quoted(game.name)}, " if len(games) > 1 else ""
        if game.in_order:
            _refuse_if_it_only_rises(game)
            _undo_repeated_lines(game, where, notes)
            _warn_of_a_repeated_stretch(game, notes)
            _check_players(game, where, notes)
    return games


# Games that are copies of others, or worked out from them


def _without_copies(games: list[Game], notes: Notes) -> list[Game]:
    first_with: dict[bytes | tuple[int, ...], Game] = {}
    kept, copies = [], []
    for game in games:
        content = bytes(game.totals) if game.in_order else game.tally()
        first = first_with.setdefault(content, game)
        # A deck of 36 really does give the same tally every time.
        if first is game or len(game.totals) < _NO_COINCIDENCE or _is_whole_decks(game):
            kept.append(game)
        else:
            copies.append(f"{quoted(game.name)} is the same as {quoted(first.name)}")
            notes.leave_out(f"{quoted(game.name)}, a copy of {quoted(first.name)}")
    if copies:
        among = f", and {len(copies) - 1:,} more repeat others" if len(copies) > 1 else ""
        notes.warn(f"game {copies[0]}{among}. Identical games are counted once. {_TO_KEEP}")
    return kept


def _is_whole_decks(game: Game) -> bool:
    return not game.in_order and np.allclose(game.tally(), len(game.totals) * _FAIR)


def _without_what_is_derived(games: list[Game], notes: Notes) -> list[Game]:
    tallies = {game: np.array(game.tally()) for game in games}
    in_order = {tuple(tallies[game]) for game in games if game.in_order}
    kept = dict.fromkeys(games)

    def leave_out(game: Game, why: str) -> None:
        del kept[game]
        notes.leave_out(f"{quoted(game.name)}, {why}")

    for game in games:
        if not game.in_order and tuple(tallies[game]) in in_order:
            leave_out(game, "a tally of rolls that are given in order")

    # A table puts what it works out after what it counted, so go backwards.
    if len(kept) <= 100:
        for game in reversed([game for game in kept if not game.in_order]):
            others = [tallies[other] for other in kept if other is not game]
            if others and (why := _derivation(tallies[game], others)):
                leave_out(game, why)

    everything = np.sum([tallies[game] for game in kept], axis=0)
    for game in list(kept):
        is_half = np.array_equal(2 * tallies[game], everything)
        if len(kept) > 2 and len(game.totals) >= _NO_COINCIDENCE and is_half:
            leave_out(game, "the sum of the other games")
            break

    for game in kept:
        if not game.in_order and _is_the_odds(tallies[game]):
            notes.warn(
                f"the tally {quoted(game.name)} is just what the odds give, so it may be pips or "
                f"expected counts, and not rolls. {_TO_KEEP}"
            )
    return list(kept)


def _derivation(tally: np.ndarray, others: list[np.ndarray]) -> str | None:
    """How a tally was worked out from the others, if it was."""
    if _is_the_odds(tally) and not all(map(_is_the_odds, others)):
        return "which is pips or expected counts"
    for source in [*others, np.sum(others, axis=0)]:
        if source.sum() < _NO_COINCIDENCE or np.array_equal(tally, source):
            continue
        if np.abs(tally - 100 * source / source.sum()).max() <= 0.5 + 1e-9:
            return "which is percentages"
        if np.array_equal(tally, source.cumsum()):
            return "which is a running total"
    return None


def _is_the_odds(tally: np.ndarray) -> bool:
    """Whether the counts are pips, or what fair dice give on average, rounded."""
    if tuple(tally) == _PIPS_ON_TOKENS:
        return True
    rolls = int(tally.sum())
    lengths = range(rolls - 5, rolls + 6) if rolls >= OUTCOMES else ()  # rounding moves the sum
    return any(np.abs(tally - length * _FAIR).max() <= 0.5 + 1e-9 for length in lengths)


def _warn_of_scraps(games: list[Game], notes: Notes) -> None:
    """Beside whole games, a handful of numbers is more likely final scores or the like."""
    shortest = min(games, key=lambda game: len(game.totals))
    longest = max(len(game.totals) for game in games)
    if len(shortest.totals) <= MOST_SEATS and longest > len(shortest.totals) + 10:
        notes.warn(
            f"game {quoted(shortest.name)} has only {len(shortest.totals)} of the rolls, so they may "
            'be some other numbers. To leave them out, use sheet="…" or roll_column="…"'
        )


# One game's rolls in order


def _refuse_if_it_only_rises(game: Game) -> None:
    """A running score rises for each player, and sorted rolls rise or fall all the way."""
    if len(game.totals) < _NO_COINCIDENCE or len(set(game.totals)) < 3:
        return
    if len(set(game.players)) <= min(MOST_SEATS, len(game.totals) / 5):
        rises = _never_falls(game.totals, game.players)
    else:
        rises = all(before <= now for before, now in pairwise(game.totals))
    if rises or all(before >= now for before, now in pairwise(game.totals)):
        raise ValueError(
            f"line {game.lines[0]}: these numbers only {'rise' if rises else 'fall'}, as a score "
            'does, or rolls that were sorted. Name the column of rolls with roll_column="…", '
            f'or judge sorted rolls with layout="tally". {_TO_KEEP}'
        )


def _never_falls(totals: bytearray, players: list[str]) -> bool:
    last: dict[str, int] = {}
    for total, player in zip(totals, players, strict=True):
        if total < last.get(player, 0):
            return False
        last[player] = total
    return True


def _undo_repeated_lines(game: Game, where: str, notes: Notes) -> None:
    """Some trackers write each roll twice, or once for each player."""
    times, runs = 0, 0
    for _, run in groupby(game.totals):
        times, runs = math.gcd(times, len(list(run))), runs + 1
        if times == 1:
            return
    if runs >= _NO_COINCIDENCE / 2:
        if game.players[0] != game.players[1]:
            game.forget_players()  # they are who saw the roll, not who made it
        game.keep_every(times)
        notes.leave_out(f"{where}the repeats of each roll")
        notes.warn(f"{where}every roll is written {times} times, and counted once. {_TO_KEEP}")


def _warn_of_a_repeated_stretch(game: Game, notes: Notes) -> None:
    """Pasting a log in pieces often repeats a part of it."""
    length, totals = 16, bytes(game.totals[:5000])
    first_at: dict[bytes, int] = {}
    for start in range(len(totals) - length + 1):
        stretch = totals[start : start + length]
        earlier = first_at.setdefault(stretch, start)
        if start - earlier >= length:
            notes.warn_of(
                [game.lines[start]],
                f"the {length} or more rolls from here repeat those from line {game.lines[earlier]}, "
                f"as if pasted twice. They are counted twice. {_TO_KEEP}",
            )
            return


def _check_players(game: Game, where: str, notes: Notes) -> None:
    turns = Counter(filter(None, game.players))
    to_settle = 'Name their column with player_column="…", or use player_column="none"'
    if len(turns) > MOST_SEATS:
        notes.warn(
            f"{where}there are {len(turns):,} players, more than a table seats, among them "
            f'{quoted(list(turns)[-1])}. The log may hold several games (game_column="…"), '
            f"or these may not be names. {to_settle}"
        )
    elif len(turns) > 1 and len(game.totals) >= 8 and "" not in game.players:
        notes.warn_of(
            _out_of_turn(game, turns, notes.doubted_lines),
            "a player rolls out of turn, so a roll may be missing, repeated or misplaced, or a new "
            'game may begin. To pass over the names, use player_column="none"',
        )


def _out_of_turn(game: Game, turns: Counter[str], doubted_lines: set[int]) -> list[int]:
    """The lines at which the order of play breaks, unless another warning explains that.

    Each player should roll once a round. A newcomer who takes over a seat breaks nothing.
    """
    last_roll: dict[str, int] = {}
    waits = []  # rolls since the same player's last, or 0 for their first
    for roll, player in enumerate(game.players):
        waits.append(roll - last_roll.get(player, roll))
        last_roll[player] = roll
    seats = max(
        2, Counter(wait for wait in waits if wait).most_common(1)[0][0] if any(waits) else 0
    )

    lines = []
    last_break = -2 * seats
    for roll, wait in enumerate(waits):
        is_a_stranger = turns[game.players[roll]] == 1 and len(waits) > 5 * seats
        if wait not in (0, seats) or is_a_stranger:
            start = game.lines[max(0, roll - seats)]
            explained = any(start <= line <= game.lines[roll] for line in doubted_lines)
            if roll - last_break > seats and not explained:  # one slip upsets a whole round
                lines.append(game.lines[roll])
            last_break = roll
    return lines
