"""Read a typed position, and the moves from it. docs/positions.md describes the format."""

import re
from dataclasses import replace

from catan_lib.boards import Board
from catan_lib.boards.text import from_lines, marks_in
from catan_lib.checks import at_most, quoted, whole
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.table import Phase
from catan_lib.game.formats import typed_cards, typed_pieces, typed_titles, typed_turn
from catan_lib.game.formats.typed_lines import (
    Line,
    Sections,
    refuse_unread_lines,
    sections_of,
    without_bullet,
)
from catan_lib.game.formats.typed_players import Clauses, read_clauses, read_players
from catan_lib.game.formats.typed_settings import read_dice, read_rules
from catan_lib.game.state.names import is_a_player
from catan_lib.game.state.notation import Move, move_of
from catan_lib.game.state.record import MAX_MOVES, ONLY_ROLLS, Record
from catan_lib.game.state.state import State, start
from catan_lib.game.state.typed_moves import MAX_LENGTH, THEN, begins_a_move, read_move, read_seat
from catan_lib.typed import items

FORMAT = 1  # the version that is written, and the newest that is read
_ABOUT_ROLLS = re.compile(r"\A[\d\W]*\d\W*\Z|\b(?:roll|dice|die|total)", re.IGNORECASE)


def read_typed(text: str, source: str, seed: int) -> Record:
    sections = sections_of(text, source)
    with sections.setting("format", str(FORMAT)) as version:
        if whole("the format", version, 1) > FORMAT:
            raise ValueError(f"format {version} is from a later release; this one reads {FORMAT}")
    _check_has_players(sections, text)
    try:
        names, colours = read_players(sections)
    except ValueError:
        refuse_unread_lines(sections)  # one of them may be the missing player's
        raise
    typed_titles.take_settings(sections, names, colours)
    refuse_unread_lines(sections)
    clauses = read_clauses(sections, names, colours)
    state = _position(sections, clauses, names, colours, seed)
    typed_titles.check_titles(sections, state)
    moves = _moves(sections.moves, state)
    return Record(state, moves, hands_left_out=_hands_left_out(state, clauses))


def _check_has_players(sections: Sections, text: str) -> None:
    if "players" in sections.settings or any(line.text for line in sections.players):
        return
    has_a_board = any("desert" in line.text.lower() for line in sections.board)
    if not has_a_board and _ABOUT_ROLLS.search(text[:10_000]):
        raise ValueError(f"{sections.source}: {ONLY_ROLLS}")
    raise ValueError(
        f"{sections.source}: no players are named. Below the board, add a line such as "
        "`players: Red, Blue`, or one for each player, such as `Red: settlements F3 D9; roads ...`"
    )


def _board(sections: Sections) -> Board:
    lines = [(line.number, line.text) for line in sections.board]
    if "robber" not in sections.settings and (marks := marks_in(lines)):
        number, mark = marks[0]
        raise ValueError(
            f"{sections.source}, line {number}: cannot tell what {mark!r} marks. If it is the "
            "robber, say so on a line of its own, such as `robber: ore 8`"
        )
    try:
        return from_lines(lines, sections.source)
    except ValueError:
        # What looked like a title may be a misspelt row, and the error then names its word.
        titles = [(line.number, line.text) for line in sections.titles]
        from_lines(titles + lines, sections.source)
        raise


def _position(
    sections: Sections,
    clauses: Clauses,
    names: tuple[str, ...],
    colours: tuple[str, ...],
    seed: int,
) -> State:
    board = _board(sections)
    with sections.setting("rules") as text:
        rules = read_rules(text)
    with sections.setting("dice") as text:
        dice = read_dice(text, len(names))
    with sections.setting("rolls") as text:
        rolls = tuple(whole("a roll", total, 2, 12) for total in items(text))
    blank = start(board, players=len(names), rules=rules, dice_model=dice, seed=seed)
    state = replace(blank, names=names, rolls=rolls, _colours=colours)

    # Nobody else has this state yet, so its table may be filled in.
    table = state._table
    table.rolls = len(rolls)
    with sections.setting("robber") as text:
        table.robber = typed_pieces.read_robber(text, board) if text else table.robber
    typed_pieces.place_pieces(table, clauses, names)
    typed_cards.give_resources(table, clauses, names, colours)
    typed_turn.read_turn(state, sections)
    typed_pieces.check_connected(table, clauses, names)
    typed_cards.give_dev_cards(table, clauses)
    if table.phase in (Phase.DRAFT_SETTLEMENT, Phase.DRAFT_ROAD):
        _check_cards_in_the_draft(state, clauses)
        typed_cards.give_opening_cards(table, clauses)
    typed_cards.read_what_was_watched(table, sections)
    typed_pieces.give_awards(table, clauses, names)
    typed_turn.finish_turn(state, sections, clauses)
    return state


def _check_cards_in_the_draft(state: State, clauses: Clauses) -> None:
    for kind in ("hand", "seen", "cards", "played"):
        for clause in clauses[kind]:
            seat = clause.seat
            most = 3 if len(state.settlements[seat]) > 1 else 0
            has_bought = state.dev_cards_held[seat] or state.played.loc[seat].any()
            with clause.line.named_in_errors():
                if has_bought or state.hand_sizes[seat] > most:
                    raise ValueError("in the draft, the only cards are a second settlement's")


def _hands_left_out(state: State, clauses: Clauses) -> tuple[int, ...]:
    if state.phase.startswith("draft"):  # the settlements show the hands
        return ()
    given = {clause.seat for clause in clauses["hand"] + clauses["seen"]}
    return tuple(seat for seat in range(state.players) if seat not in given)


def _moves(lines: list[Line], state: State) -> tuple[Move, ...]:
    typed = [
        (line, text)
        for line in lines
        for part in without_bullet(line.text).split(";")
        for text in THEN.split(part)
        if text.strip()
    ]
    if typed:
        at_most(f"{lines[0].source}: the number of moves", len(typed), MAX_MOVES)
    moves = []
    for line, text in typed:
        with line.named_in_errors():
            for meant in _moves_meant(text, state):
                state, move = state._step(meant, by_chance=False)
                moves.append(move)
    return tuple(moves)


def _moves_meant(text: str, state: State) -> list[Move]:
    """A move, after the `end` that was left out if the next player is said to begin their turn."""
    label, rest = _player_and_move(text, state)
    move = read_move(rest, state.names, state._colours, state.board)
    if not label:
        return [move]
    seat = read_seat(label, state.names, state._colours)
    if move.kind == "resign" and move.partner in (None, seat) and move.outcome is None:
        return [move_of(Kind.RESIGN, other=seat)]
    if seat == state.to_move or state.phase == "over":
        return [move]
    is_next = state.phase == "after_roll" and seat == (state.turn + 1) % state.players
    if is_next and move.kind in ("roll", "play"):
        return [move_of(Kind.END), move]
    raise ValueError(f"it is {state.names[state.to_move]}'s move, and not that of {quoted(label)}")


def _player_and_move(text: str, state: State) -> tuple[str, str]:
    """A move may follow its number in a list, and its player's name."""
    at_most("the length of a move", len(text), MAX_LENGTH)
    unnumbered = re.sub(r"^\s*\d+[.)]\s", "", text)
    for typed in (text, unnumbered):
        label, colon, rest = typed.partition(":")
        if colon and is_a_player(label, state.names, state._colours):
            return label, rest
    words = unnumbered.split()
    first = next((at for at, word in enumerate(words) if begins_a_move(word)), 0)
    if is_a_player(" ".join(words[:first]), state.names, state._colours):
        return " ".join(words[:first]), " ".join(words[first:])
    return "", unnumbered
