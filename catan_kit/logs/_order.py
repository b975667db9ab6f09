"""Turns and times run one way, and players come in turn. This holds for every form of log."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, repeat, takewhile

import numpy as np

from catan_kit.logs._notes import Notes
from catan_kit.logs._options import Options
from catan_kit.logs._rolls import MOST_SEATS, SHORTEST_GAME, UNKNOWN, Game, Rows, changes, split
from catan_lib.checks import quoted

NO_COINCIDENCE = 20  # rolls; dice never repeat this many, or give them in rising order
AS_IT_IS = "To take the log as it is, use as_written=True"
_HOUR = 3600
_OVERLAP = 8  # fair dice repeat this many rolls straight away in two games of a million


def settled(marked: list[Game], notes: Notes, *, newest_first: bool = False) -> list[Game]:
    """The games with their rolls in the order of play, each one checked."""
    games = []
    for game in marked:
        if not game.in_order:
            games.append(game)
            continue
        parts = _games_in(_oldest_first(game.rows, newest_first, notes), notes.options)
        games += [Game(game.name or _date_of(rows, parts), rows) for rows in parts]
    if notes.options.as_written:
        return games

    for game in games:
        if game.in_order:
            game.rows = _each_roll_once(game.rows, notes)
            _check_turns(game.rows, notes.options)
            _check_times(game.rows, notes.options)
            _check_totals(game.rows, notes.options)
            _check_players(game.rows, notes.options)
    if len(games) == 1 and games[0].in_order and not games[0].name:
        _check_breaks(games[0].rows, notes)
    return games


def _date_of(rows: Rows, games: list[Rows]) -> str:
    return str(rows["date"][0]) if len(games) > 1 else ""


def _with(rows: Rows, field: str) -> Rows:
    """The rows that give their turn, or their clock."""
    known = rows[field] != UNKNOWN
    return rows if known.all() else rows[known]


def _oldest_first(rows: Rows, newest_first: bool, notes: Notes) -> Rows:
    turns = rows["turn"]
    if (
        turns.max() <= MOST_SEATS
        and min((np.diff(turns) < 0).sum(), (np.diff(turns) > 0).sum()) > 2
    ):
        turns[:] = UNKNOWN  # they count the seats, round after round
    for field in ("clock", "turn"):
        if trend := np.sign(np.diff(_with(rows, field)[field])).sum():
            newest_first = trend < 0
    if turns.min() != UNKNOWN and (np.diff(np.sort(turns)) == 1).all():
        order = np.argsort(turns)  # each turn is there once, however the rows were sorted
    elif newest_first:
        lines = rows["line"]  # the rolls on one line keep their order, unless that is all there is
        order = np.argsort(-lines if changes(lines).any() else -np.arange(len(rows)), kind="stable")
    else:
        return rows
    if not (np.diff(order) < 0).any():
        return rows
    notes.read_as("put in the order of play")
    return rows[order]


def _games_in(rows: Rows, options: Options) -> list[Rows]:
    """A game begins where the turns start again, on a new date, and where the options say."""
    before, now = rows[:-1], rows[1:]
    starts_again = (now["turn"] < before["turn"]) & np.isin(now["turn"], (0, 1))
    past_midnight = (before["clock"] >= 22 * _HOUR) & (now["clock"] < 2 * _HOUR)
    new_date = changes(rows["date"]) & ~past_midnight
    if 2 * new_date.sum() >= len(rows):  # a date that was dragged down a column
        new_date[:] = False
    told = changes(np.searchsorted(options.first_lines, rows["line"], side="right"))
    return split(rows, starts_again | new_date | told)


def _each_roll_once(rows: Rows, notes: Notes) -> Rows:
    """Some trackers write each roll twice, or once for each player."""
    runs = np.diff(np.flatnonzero(np.r_[True, changes(rows["total"]), True]))
    times = int(np.gcd.reduce(runs))
    if times == 1 or len(runs) < NO_COINCIDENCE / 2:
        return rows
    if rows["player"][0] != rows["player"][1]:
        rows["player"] = ""  # they are who saw the roll, not who made it
    if rows["turn"][0] != rows["turn"][1]:
        rows["turn"] = UNKNOWN
    notes.leave_out("the repeats of each roll")
    notes.warn(f"every roll is written {times} times, and counted once. {AS_IT_IS}")
    return rows[::times]


def _check_turns(rows: Rows, options: Options) -> None:
    rows = _with(rows, "turn")
    turns, lines = rows["turn"], rows["line"]
    steps = np.diff(turns)
    for at in np.flatnonzero(steps < 0)[:1] + 1:
        again = lines[at:][turns[at:] <= turns[at - 1]][: turns[at - 1] - turns[at] + 1]
        raise ValueError(
            f"line {lines[at]}: the count goes back from {turns[at - 1]} to {turns[at]}. If these "
            f"rolls were pasted twice, use {options.to_skip(lines[at], again[-1])}. If a game begins "
            f"here, use {options.to_start(lines[at])}. {AS_IT_IS}"
        )
    if not (steps == 1).any() or (steps == 1).sum() < 0.8 * (steps > 0).sum():
        return  # the numbers count something else, such as messages
    for at in np.flatnonzero(steps > np.maximum(1, abs(np.diff(lines))))[:1] + 1:
        raise ValueError(
            f"line {lines[at]}: the count jumps from {turns[at - 1]} to {turns[at]}, so rolls are "
            f"missing. {AS_IT_IS}"
        )
    _, firsts, rolls = np.unique(turns, return_index=True, return_counts=True)
    usual = max(Counter(rolls.tolist()).items(), key=lambda pair: pair[::-1])[0]
    for at in firsts[rolls > usual][:1] + usual:
        raise ValueError(
            f"line {lines[at]}: number {turns[at]} has more rolls than the others. If this one is a "
            f"repeat, use {options.to_skip(lines[at])}. {AS_IT_IS}"
        )


def _check_times(rows: Rows, options: Options) -> None:
    rows = _with(rows, "clock")
    before, now = rows["clock"][:-1], rows["clock"][1:]
    past_twelve = (before % (12 * _HOUR) >= 11 * _HOUR) | (before // _HOUR == 12)
    goes_round = past_twelve & ((now - before) % (12 * _HOUR) < 2 * _HOUR)
    for line in rows["line"][1:][(now < before) & ~goes_round & ~changes(rows["date"])][:1]:
        raise ValueError(
            f"line {line}: the time goes back. If a game begins here, use {options.to_start(line)}. "
            f"{AS_IT_IS}"
        )


def only_rises(numbers: Iterable[int], players: Iterable[object] | None = None) -> bool:
    """Whether no player's number ever falls, as with a score."""
    last: dict[object, int] = {}
    for number, player in zip(numbers, players or repeat(""), strict=False):
        if number < last.get(player, number):
            return False
        last[player] = number
    return True


def _check_totals(rows: Rows, options: Options) -> None:
    """Refuse what no dice give: numbers in rising order, and a long stretch that comes twice."""
    totals, lines = rows["total"][:5000].tolist(), rows["line"]
    players = rows["player"][:5000].tolist()
    if len(totals) < NO_COINCIDENCE or len(set(totals)) < 3:
        return
    is_a_score = 5 * len(set(players)) <= len(totals) and only_rises(totals, players)
    if is_a_score or only_rises(totals) or only_rises(totals[::-1]):
        raise ValueError(
            f"line {lines[0]}: these numbers only rise or only fall, like a score or like rolls that "
            'were sorted. Judge sorted rolls with layout="tally", or name another column with '
            f'roll_column="…". {AS_IT_IS}'
        )

    first_at: dict[bytes, int] = {}
    for start in range(len(totals) - _OVERLAP + 1):
        earlier = first_at.setdefault(bytes(totals[start : start + _OVERLAP]), start)
        pairs = zip(totals[earlier:start], totals[start:], strict=False) if earlier < start else ()
        repeated = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        if repeated >= 2 * _OVERLAP or _OVERLAP <= repeated == start - earlier:
            last = start + repeated - 1
            fill_lines = lines[start - 1] != lines[start] and lines[last] not in lines[last + 1 :]
            skip = options.to_skip(lines[start], lines[last])
            raise ValueError(
                f"line {lines[start]}: {repeated} rolls repeat those from line {lines[earlier]}. If "
                f"they were pasted twice, {f'use {skip}' if fill_lines else 'delete them'}. {AS_IT_IS}"
            )


def _check_players(rows: Rows, options: Options) -> None:
    players = rows["player"].tolist()
    named = set(players) - {""}
    if not named or (len(named) == 1 and len(rows) < MOST_SEATS):
        return
    to_pass_over = 'To pass over the names, use player_column="none"'
    if len(named) == 1:
        raise ValueError(
            f"line {rows['line'][0]}: only {quoted(named.pop())} rolls, so the others' rolls may be "
            f"missing. {to_pass_over}"
        )
    seats = min(_seats(players) or len(named), MOST_SEATS)
    in_seat: dict[int, str] = {}
    for at, player in enumerate(players):
        has_another_seat = at % seats not in in_seat and player in in_seat.values()
        if player and (has_another_seat or in_seat.setdefault(at % seats, player) != player):
            if players.count(players[0]) == 1 and len(players) > 3 * seats:
                at = 0  # it is the first roll that is a stranger's
            line = rows["line"][at]
            raise ValueError(
                f"line {line}: {quoted(players[at])} rolls out of turn, so a roll may be missing or "
                f"repeated. {to_pass_over}. If a game begins here, use {options.to_start(line)}. If "
                f"this is no roll, use {options.to_skip(line)}"
            )


def _seats(players: list[str]) -> int:
    """The commonest wait from a player's roll to their next, early on. It is 0 if none rolls twice."""
    last: dict[str, int] = {}
    waits: Counter[int] = Counter()
    for at, player in enumerate(players[:SHORTEST_GAME]):
        if player and player in last:
            waits[at - last[player]] += 1
        last[player] = at
    return max(2, waits.most_common(1)[0][0]) if waits else 0


def _check_breaks(rows: Rows, notes: Notes) -> None:
    """A blank line, a second heading or a long pause may part two games, if nothing else says."""
    options = notes.options
    is_told = options.one_game or options.game_starts or options.layout == "list"
    if is_told or len(rows) <= SHORTEST_GAME or (rows["turn"] != UNKNOWN).any():
        return
    lines = rows["line"] - np.searchsorted(sorted(notes.within_a_game), rows["line"])
    gaps = abs(np.diff(lines))
    breaks = gaps > (np.median(gaps[gaps > 0]) if gaps.any() else 0)
    if (rows["clock"] != UNKNOWN).all():
        pauses = np.diff(rows["clock"])
        breaks |= pauses > max(_HOUR / 2, 20 * np.median(pauses))
    stretches = split(rows["line"], breaks)
    if len(stretches) == 2 and len(last := stretches[1]) <= MOST_SEATS:
        raise ValueError(
            f"line {last[0]}: after a break in the log, these few numbers may be scores. If so, use "
            f'{options.to_skip(last[0], last[-1])}. If they are rolls, use game_column="none"'
        )
    starts = [
        int(after[0])
        for before, after in pairwise(stretches)
        if min(len(before), len(after)) >= SHORTEST_GAME
    ]
    if starts:
        raise ValueError(
            f"line {starts[0]}: after a break in the log, this may be a new game. If so, use "
            f'{options.to_start(*starts)}. If it is all one game, use game_column="none"'
        )
