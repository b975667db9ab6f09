"""Write a position or a game as the text that `read` takes."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from catan_lib import rules
from catan_lib.checks import at_most, quoted
from catan_lib.game.engine.pieces import give_harbor
from catan_lib.game.engine.table import Table
from catan_lib.game.formats.typed_cards import USUAL_IDLE_TURNS, playable_cards
from catan_lib.game.formats.typed_game import FORMAT
from catan_lib.game.formats.typed_players import AND
from catan_lib.game.formats.typed_settings import dice_text, rules_text
from catan_lib.game.formats.typed_turn import turn_lines
from catan_lib.game.state.notation import DEV_CARDS, cards_text
from catan_lib.game.state.record import MAX_MOVES, Record
from catan_lib.game.state.setup import copy_of
from catan_lib.game.state.state import State
from catan_lib.simulation import Array


def text(game: Record | State) -> str:
    """A record or a state as text, which `read` reads back equal.

    >>> from catan_lib import boards
    >>> from catan_lib.game import start
    >>> state = start(boards.beginner(), players=2).after("settlement D3").after("road D3 D4")
    >>> print(text(state).splitlines()[-1])
    Red: settlements D3; roads D3-D4
    """
    if not isinstance(game, Record | State):
        raise ValueError(f"only a game's Record or State can be written, not {quoted(game)}")
    record = game if isinstance(game, Record) else Record(game)
    at_most("the number of moves", len(record.moves), MAX_MOVES)
    state = record.start
    _refuse_a_given_harbor(state)
    _refuse_a_building_without_a_road(state)
    paragraphs = [
        [f"format: {FORMAT}"],
        [str(state.board)],
        list(_settings(state)),
        list(_players(state)),
        list(_moves(record)),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"


def write(game: Record | State, path: str | Path) -> Path:
    """Save a record or a state as text, and return the file's path. It is never half-written.

    >>> from catan_lib import boards
    >>> from catan_lib.game import read, start
    >>> state = start(boards.beginner()).after("settlement D3")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     read(write(state, Path(folder, "game.txt"))).end == state
    True
    """
    content = text(game).encode()
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"path must name a file, not {quoted(path)}")
    target = Path(path).expanduser().resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".writing-") as folder:
            whole_file = Path(folder, "game.txt")
            whole_file.write_bytes(content)
            if target.is_file():
                whole_file.chmod(target.stat().st_mode)
            elif target.exists():
                raise ValueError(f"cannot write {path}: it is not an ordinary file")
            whole_file.replace(target)
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None
    return Path(path).expanduser()


def _refuse_a_given_harbor(state: State) -> None:
    """In a file, harbors go with buildings. One that came from `given` would be lost."""
    table = copy_of(state._table)
    table.ratio[:] = rules.BANK_RATIO
    for corner in np.flatnonzero(table.building):
        give_harbor(table, table.building_owner[corner], table.harbor[corner])
    if (table.ratio != state._table.ratio).any():
        raise ValueError("a player was given a harbor without a building, which no file can hold")


def _refuse_a_building_without_a_road(state: State) -> None:
    """`given` can place one, but in a file it would be taken for a slip."""
    table, corners = state._table, np.flatnonzero(state._table.building)
    corners = corners[corners != table.last_settlement]  # in the draft, its road is still to come
    if not table.reached[table.building_owner[corners], corners].all():
        raise ValueError("a player was given a building without a road, which no file can hold")


def _settings(state: State) -> Iterator[str]:
    table = state._table
    colours = state._colours or [""] * state.players
    players = [
        f"{name} ({colour})" if colour else name
        for name, colour in zip(state.names, colours, strict=True)
    ]
    yield f"players: {', '.join(players)}"
    yield f"rules: {rules_text(state.rules)}"
    yield f"dice: {dice_text(state.dice_model, state.players)}"
    if state.rolls:
        yield f"rolls: {' '.join(map(str, state.rolls))}"
    if state.robber:
        yield f"robber: {state.robber}"
    yield from turn_lines(state)
    if bool(table.watched) == table.building.any():  # the usual value is the opposite
        yield f"watched: {'yes' if table.watched else 'no'}"
    if table.unseen.any():
        yield f"unseen: {cards_text(table.unseen)}"


def _players(state: State) -> Iterator[str]:
    for seat, name in enumerate(state.names):
        clauses = [*_pieces(state, seat), *_cards(state._table, seat), *_seen(state, seat)]
        if state._table.accepted[seat]:
            clauses.append("accepts")
        if clauses or AND.search(name):  # a line of its own shows that "Tom and Jo" is one player
            yield f"{name}: {'; '.join(clauses)}".rstrip()
    if state.longest_road is None and state.road_lengths.max() >= rules.LONGEST_ROAD:
        yield "nobody holds longest road"


def _pieces(state: State, seat: int) -> Iterator[str]:
    roads = [road.replace(" ", "-") for road in state.roads[seat]]
    pieces = {"settlements": state.settlements[seat], "cities": state.cities[seat], "roads": roads}
    for kind, places in pieces.items():
        if places:
            yield f"{kind} {' '.join(places)}"
    if state.longest_road == seat:
        yield "holds longest road"
    if state.largest_army == seat:
        yield "holds largest army"


def _cards(table: Table, seat: int) -> Iterator[str]:
    hand = _counted(rules.RESOURCES, table.hand[seat], table.unknown_cards[seat])
    if hand or table.settlements[seat] + table.cities[seat] > 1:
        yield f"hand {_listed(hand)}"

    has_the_turn = seat == table.turn
    new, new_unknown = (
        table.new_dev_cards * has_the_turn,
        table.new_unknown_dev_cards * has_the_turn,
    )
    cards = _counted(
        DEV_CARDS, table.dev_cards[seat] - new, table.unknown_dev_cards[seat] - new_unknown
    )
    cards += [f"new {card}" for card in _counted(DEV_CARDS, new, new_unknown)]
    if cards:
        yield f"cards {_listed(cards)}"
    idle = table.idle_turns[seat, : playable_cards(table, seat)]
    if (idle != USUAL_IDLE_TURNS).any():
        yield f"idle {' '.join(map(str, idle))}"
    if table.played[seat].any():
        yield f"played {_listed(_counted(DEV_CARDS, table.played[seat]))}"


def _counted(kinds: Sequence[str], counts: Sequence[int] | Array, unknown: int = 0) -> list[str]:
    pairs = zip([*kinds, "unknown"], [*counts, unknown], strict=True)
    return [f"{kind} {count}" for kind, count in pairs if count]


def _listed(cards: list[str]) -> str:
    """Cards that are all unknown are just a count."""
    return cards[0].removeprefix("unknown ") if len(cards) == 1 else ", ".join(cards) or "0"


def _seen(state: State, seat: int) -> Iterator[str]:
    """What all the rivals are sure that a seat holds, and then any rival who knows more."""
    rivals = [rival for rival in range(state.players) if rival != seat]
    seen = state._table.seen[:, seat]
    by_all = np.min(seen[rivals], axis=0)
    if by_all.any():
        yield f"seen {cards_text(by_all)}"
    for rival in rivals:
        if (seen[rival] > by_all).any():
            yield f"seen by {state.names[rival]}: {cards_text(seen[rival])}"


def _moves(record: Record) -> Iterator[str]:
    """The moves, with a remark wherever the turn passes. An illegal one raises ValueError."""
    if record.moves:
        yield "moves:"
    turn = None
    # The states come first in the zip, so that the last move is checked too.
    for state, move in zip(record.states(), record.moves, strict=False):
        if state.turn != turn:
            turn = state.turn
            yield f"# {state.names[turn]}"
        yield move.text(state.names)
