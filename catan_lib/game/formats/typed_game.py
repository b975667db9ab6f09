"""Read a typed position, and the moves from it. docs/positions.md describes the format."""

import re
from dataclasses import replace

from catan_lib.boards.text import from_lines
from catan_lib.checks import at_most, quoted, whole
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.table import NOBODY, Phase
from catan_lib.game.formats import typed_cards, typed_pieces, typed_turn
from catan_lib.game.formats.typed_lines import Line, Sections, refuse_unread_lines, sections_of
from catan_lib.game.formats.typed_players import Clauses, read_clauses, read_players
from catan_lib.game.formats.typed_settings import read_dice, read_rules
from catan_lib.game.state.names import squeezed
from catan_lib.game.state.notation import Move, move_of
from catan_lib.game.state.record import MAX_MOVES, ONLY_ROLLS, Record
from catan_lib.game.state.state import State, start
from catan_lib.game.state.typed_moves import read_move, read_seat
from catan_lib.typed import items

FORMAT = 1  # the version that is written, and the newest that is read
_ABOUT_ROLLS = re.compile(r"\A[\d\W]*\d\W*\Z|\b(?:roll|dice|die|total)", re.IGNORECASE)


def read_typed(text: str, source: str, seed: int) -> Record:
    sections = sections_of(text, source)
    with sections.setting("format", str(FORMAT)) as version:
        if whole("the format", version, 1) > FORMAT:
            raise ValueError(f"format {version} is from a later release; this one reads {FORMAT}")
    _check_has_players(sections, text)
    refuse_unread_lines(sections)
    state = _position(sections, seed)
    return Record(state, _moves(sections.moves, state))


def _check_has_players(sections: Sections, text: str) -> None:
    if "players" in sections.settings or any(line.text for line in sections.players):
        return
    has_a_board = any("desert" in line.lower() for _, line in sections.board)
    if not has_a_board and _ABOUT_ROLLS.search(text[:10_000]):
        raise ValueError(f"{sections.source}: {ONLY_ROLLS}")
    raise ValueError(
        f"{sections.source}: no players are named. Below the board, add a line such as "
        "`players: Red, Blue`, or one for each player, such as `Red: settlements F3 D9; roads ...`"
    )


def _position(sections: Sections, seed: int) -> State:
    board = from_lines(sections.board, sections.source)
    names, colours = read_players(sections)
    clauses = read_clauses(sections, names, colours)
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
    typed_turn.read_turn(state, sections)
    typed_pieces.check_connected(table, clauses, names)
    typed_cards.give_resources(table, clauses, names, colours)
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


def _moves(lines: list[Line], state: State) -> tuple[Move, ...]:
    typed = [(line, part) for line in lines for part in line.text.split(";") if part.strip()]
    if typed:
        at_most(f"{lines[0].source}: the number of moves", len(typed), MAX_MOVES)
    moves = []
    for line, text in typed:
        with line.named_in_errors():
            state, move = state._step(_move(text, state), by_chance=False)
        moves.append(move)
    return tuple(moves)


def _move(text: str, state: State) -> Move:
    """A move may follow its number in a list, and its player's name with a colon."""
    names, colours = state.names, state._colours
    label, colon, rest = text.partition(":")
    if not colon or squeezed(label) not in [*map(squeezed, names), *colours]:
        text = re.sub(r"^\s*\d+[.)]\s", "", text)
        label, colon, rest = text.partition(":")
    if not colon or squeezed(label) not in [*map(squeezed, names), *colours]:
        return read_move(text, names, colours)

    seat, move = read_seat(label, names, colours), read_move(rest, names, colours)
    if move._action.kind == Kind.RESIGN and move._action.other == NOBODY:
        return move_of(Kind.RESIGN, other=seat)
    if seat != state.to_move and state.phase != "over":
        raise ValueError(f"it is {names[state.to_move]}'s move, and not that of {quoted(label)}")
    return move
