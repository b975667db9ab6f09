"""Whose move it is in a typed position, and what they have to decide: read, and written."""

import re
from collections.abc import Iterator

import numpy as np

from catan_lib import rules
from catan_lib.checks import quoted, whole
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.cards import overlap, size
from catan_lib.game.engine.effects import see_if_won
from catan_lib.game.engine.legal import has_room_for_road
from catan_lib.game.engine.table import (
    KNIGHT,
    NOBODY,
    ROAD_BUILDING,
    Phase,
    Table,
    hand_size,
    next_seat,
)
from catan_lib.game.formats.typed_lines import Sections, parts_of
from catan_lib.game.formats.typed_players import Clauses
from catan_lib.game.state.names import squeezed
from catan_lib.game.state.notation import cards_text
from catan_lib.game.state.state import State
from catan_lib.game.state.typed_moves import read_move, read_seat
from catan_lib.simulation import Array

# What may follow the name on the line `to move`, with the ways to spell it.
_REMARKS = {
    "before rolling": r"before(the)?roll(ing)?|toroll",
    "after rolling": r"after(the)?roll(ing)?|(has)?rolled",
    "rolled a 7": r"(?:(?:has|just)?rolled|after(?:rolling)?)(?:an?)?\d+",
    "in the draft": r"(inthe)?draft",
    "discarding": r"discarding|todiscard",
    "moving the robber": r"(moving|tomove)(the)?robber",
    "free roads 2": r"freeroads?\d+|\d+freeroads?",
    "card played": r"cardplayed|(has)?playedacard",
    "offers made 2": r"offersmade\d+",
    "offers refused 1": r"offersrefused\d+",
}
_WHO_AND_REMARK = re.compile(
    r"(.+?) \(?((?:before|after)(?: the)? roll(?:ing)?|(?:has )?rolled(?: an?)?(?: \d+)?)\)?",
    re.IGNORECASE,
)


def read_turn(state: State, sections: Sections) -> None:
    """Set whose turn it is and how far it has gone. The pieces and hands must be there already."""
    table = state._table
    with sections.setting("to move") as text:
        who, *parts = parts_of(text) or [""]
        if not parts and (both := _WHO_AND_REMARK.fullmatch(who)):
            who, parts = both[1], [both[2]]
        remarks = dict(map(_remark, parts))
        table.turn = table.to_move = _seat(state, who) if who else 0
        too_few = (table.settlements + table.cities)[: table.players] < rules.OPENING_SETTLEMENTS
        too_few |= table.roads[: table.players] < rules.OPENING_SETTLEMENTS
        if too_few.any() and remarks.keys() - {"in the draft"}:
            raise ValueError(
                "after the draft each player has at least two buildings and two roads, "
                f"and {state.names[too_few.argmax()]} has fewer"
            )
        if too_few.any() or "in the draft" in remarks:
            _resume_the_draft(state, is_named=bool(who))
        else:
            if "rolled a" in remarks:
                remarks |= dict.fromkeys(_after_the_roll(state, remarks), 0)
            _resume_the_turn(table, remarks)
    with sections.setting("turn") as text:
        table.turn = _seat(state, text) if text else table.turn
        answers = table.phase == Phase.DISCARD or "offer" in sections.settings
        if table.turn != table.to_move and not answers:
            raise ValueError("a player moves out of turn only to discard or to answer an offer")


def _seat(state: State, text: str) -> int:
    return read_seat(text, state.names, state._colours)


def _remark(part: str) -> tuple[str, int]:
    """Which remark this is, and its number if it has one."""
    letters = re.sub(r"[_.=-]", "", squeezed(part))
    for remark, spellings in _REMARKS.items():
        if re.fullmatch(spellings, letters):
            number = re.sub(r"\D", "", letters) or 0
            return remark.rstrip(" 127"), whole(quoted(part), number, 0, 100)
    raise ValueError(f"cannot read {quoted(part)}; after the name, use {', '.join(_REMARKS)}")


def _resume_the_draft(state: State, *, is_named: bool) -> None:
    """The pieces show how far the draft has come."""
    table = state._table
    order = [*range(state.players), *reversed(range(state.players))]
    settlements, roads = int(table.settlements.sum()), int(table.roads.sum())
    in_order = all(
        table.settlements[seat] == order[:settlements].count(seat)
        and table.roads[seat] == order[:roads].count(seat)
        for seat in range(state.players)
    )
    if table.cities.any() or not in_order or settlements - roads not in (0, 1):
        raise ValueError(
            "these pieces fit no moment of the draft, in which a settlement and its road are "
            f"placed by {', '.join(state.names[seat] for seat in order)}; "
            "and after it each player has at least two buildings and two roads"
        )
    if roads == len(order):
        raise ValueError("the draft is over, since each player has two settlements and two roads")
    if is_named and table.to_move != order[roads]:
        raise ValueError(f"by the order of the draft, {state.names[order[roads]]} is to move")

    seat = table.turn = table.to_move = order[roads]
    if settlements > roads:
        table.phase = Phase.DRAFT_ROAD
        without_a_road = (table.building_owner == seat) & (table.reached[seat] == 0)
        table.last_settlement = without_a_road.argmax()


def _after_the_roll(state: State, remarks: dict[str, int]) -> list[str]:
    """What "rolled a 7", or another total, says in the other remarks. Hands are as they now are."""
    table, total = state._table, whole("a roll", remarks["rolled a"], 2, 12)
    if state.rolls and state.rolls[-1] != total:
        raise ValueError(f"the line `rolls` must then end with {total}")
    if total != 7 or remarks.keys() & {"discarding", "moving the robber", "free roads"}:
        return ["after rolling"]
    too_many = [s for s in range(state.players) if hand_size(table, s) > table.discard_limit]
    if too_many and table.to_move not in too_many:
        raise ValueError(
            f"after a 7, {state.names[too_many[0]]} must discard first; give the hands as they "
            "are after the discards, or add `moving the robber` if they are"
        )
    return ["after rolling", "discarding" if too_many else "moving the robber"]


def _resume_the_turn(table: Table, remarks: dict[str, int]) -> None:
    tasks = {
        "discarding": Phase.DISCARD,
        "moving the robber": Phase.ROBBER,
        "free roads": Phase.FREE_ROAD,
    }
    due = [phase for remark, phase in tasks.items() if remark in remarks]
    if len(due) > 1 or {"before rolling", "after rolling"} <= remarks.keys():
        raise ValueError("these cannot all be so at once")
    table.has_rolled = "after rolling" in remarks or (bool(due) and "before rolling" not in remarks)
    table.phase = Phase.AFTER_ROLL if table.has_rolled else Phase.BEFORE_ROLL
    table.phase = due[0] if due else table.phase
    after_a_knight = table.phase == Phase.ROBBER and not table.has_rolled
    table.has_played_card = "card played" in remarks or "free roads" in remarks or after_a_knight
    if "free roads" in remarks:
        table.free_roads = whole("free roads", remarks["free roads"], 1, rules.FREE_ROADS)
    table.offers_made = whole("offers made", remarks.get("offers made", 0), 0, table.offer_limit)
    refused = remarks.get("offers refused", 0)
    table.offers_refused = whole("offers refused", refused, 0, table.offers_made)
    if not table.has_rolled and (table.offers_made or table.phase == Phase.DISCARD):
        raise ValueError("discards and offers come after rolling")


def finish_turn(state: State, sections: Sections, clauses: Clauses) -> None:
    """What depends on the cards: discards, an open offer, and the end of the game."""
    table = state._table
    with sections.setting("to move"):
        _check_card_played(table)
        if table.phase == Phase.DISCARD:
            _call_for_discards(table)
    with sections.setting("offer") as text:
        if text:
            _open_offer(state, text)
    for clause in clauses["accepts"]:
        with clause.line.named_in_errors():
            if clause.text or clause.seat not in _have_answered(table):
                raise ValueError("`accepts` stands alone, for a player who has answered an `offer`")
            _check_can_give(state, clause.seat, table.offer_take)
            table.accepted[clause.seat] = True
    with sections.setting("offer"):
        if table.phase == Phase.CHOOSE_PARTNER and not table.accepted.any():
            raise ValueError("say who `accepts` the offer, or put the player to answer `to move`")
    with sections.setting("game over") as text:
        see_if_won(table)
        if "game over" in sections.settings:
            _end_the_game(state, text)


def _check_card_played(table: Table) -> None:
    played = table.played[table.turn]
    if table.phase == Phase.FREE_ROAD:
        if not played[ROAD_BUILDING]:
            raise ValueError("free roads come from a card; add `played road_building`")
        if not has_room_for_road(table, table.turn):
            raise ValueError("the player has no road left to place, or nowhere to place one")
    elif table.phase == Phase.ROBBER and not table.has_rolled and not played[KNIGHT]:
        raise ValueError("before rolling, only a knight moves the robber; add `played knight`")
    elif table.has_played_card and not played.any():
        raise ValueError("add the card that was played, as in `played knight`")


def _call_for_discards(table: Table) -> None:
    """Those between the roller and the player to move have discarded already."""
    if hand_size(table, table.to_move) <= max(table.discard_limit, 1):
        raise ValueError(f"only a hand of more than {table.discard_limit} cards is discarded from")
    seat = table.to_move
    while True:
        if hand_size(table, seat) > table.discard_limit:
            table.must_discard[seat] = hand_size(table, seat) // 2
        seat = next_seat(table, seat)
        if seat == table.turn:
            return


def _open_offer(state: State, text: str) -> None:
    table = state._table
    action = read_move(f"offer {text}", state.names)._action
    if table.phase != Phase.AFTER_ROLL or not table.trading or not table.offer_limit:
        raise ValueError("an offer is made `after rolling`, under rules that allow offers")
    fits = size(action.give) in (1, 2) and size(action.take) == 1
    if action.kind != Kind.OFFER or not fits or overlap(action.give, action.take):
        raise ValueError("an offer is of one or two cards for one of another resource")
    table.offer_give[:], table.offer_take[:] = action.give, action.take
    _check_can_give(state, table.turn, table.offer_give)
    table.offers_made = max(table.offers_made, 1)
    table.phase = Phase.CHOOSE_PARTNER if table.to_move == table.turn else Phase.ANSWER_OFFER


def _check_can_give(state: State, seat: int, cards: Array) -> None:
    table = state._table
    if np.maximum(cards - table.hand[seat], 0).sum() > table.unknown_cards[seat]:
        raise ValueError(f"{state.names[seat]} does not have {cards_text(cards.tolist())}")


def _have_answered(table: Table) -> Iterator[int]:
    seat = next_seat(table, table.turn)
    while table.offer_give.any() and seat != table.to_move:
        yield seat
        seat = next_seat(table, seat)


def _end_the_game(state: State, text: str) -> None:
    table = state._table
    won_by = re.fullmatch(r"won ?by (.+)", text, re.IGNORECASE)
    if not won_by and squeezed(text) != "nowinner":
        raise ValueError(f"write `won by` and a player, or `no winner`, not {quoted(text)}")
    winner = _seat(state, won_by[1]) if won_by else NOBODY

    has_the_points = table.winner != NOBODY
    by_resigning = not has_the_points and (winner != NOBODY or state.players > 2)
    if not (by_resigning or (has_the_points and winner == table.winner)):
        raise ValueError(
            f"a player wins with {table.target} points on their own turn, "
            "or when every rival resigns"
        )
    table.phase, table.winner = Phase.OVER, winner


def turn_lines(state: State) -> Iterator[str]:
    """The lines that `read_turn` and `finish_turn` read. A game may have ended in mid-turn."""
    table, names = state._table, state.names
    if table.roads.sum() < rules.OPENING_SETTLEMENTS * state.players:
        remarks = ["in the draft"]
    else:
        remarks = ["after rolling" if table.has_rolled else "before rolling"]
    optional = {
        "discarding": table.must_discard.any(),
        "moving the robber": table.phase == Phase.ROBBER,
        f"free roads {table.free_roads}": table.free_roads,
        "card played": table.has_played_card,
        f"offers made {table.offers_made}": table.offers_made,
        f"offers refused {table.offers_refused}": table.offers_refused,
    }
    remarks += [remark for remark, applies in optional.items() if applies]
    yield f"to move: {', '.join([names[state.to_move], *remarks])}"
    if state.turn != state.to_move:
        yield f"turn: {names[state.turn]}"
    if table.offer_give.any():
        yield f"offer: {cards_text(table.offer_give)} for {cards_text(table.offer_take)}"
    if table.phase == Phase.OVER:
        ending = "no winner" if state.winner is None else f"won by {names[state.winner]}"
        yield f"game over: {ending}"
