"""Moves on a table where some cards are only counts: a move shows what they must have been."""

from catan_lib.game.engine import kernels
from catan_lib.game.engine.actions import PURCHASES, Action, Kind, cost_of
from catan_lib.game.engine.cards import (
    cards_in,
    commonest,
    some,
)
from catan_lib.game.engine.knowledge import name_cards, name_dev_card
from catan_lib.game.engine.legal import can_play, card_played_by
from catan_lib.game.engine.table import NOBODY, NOTHING, POINT_CARD, Phase, Table
from catan_lib.game.state.notation import Move, row_of
from catan_lib.game.state.setup import copy_of


def has_unknown_cards(table: Table) -> bool:
    return bool(table["unknown_cards"].any() or table["unknown_dev_cards"].any())


def name_what_is_used(table: Table, action: Action) -> None:
    """Name the unknown cards that an action pays, hands over or plays."""
    seat, kind = table.to_move, action.kind
    name_cards(table, seat, action.give)
    if kind in PURCHASES and table.phase == Phase.AFTER_ROLL:
        name_cards(table, seat, cost_of(kind))
    elif kind == Kind.ACCEPT:
        name_cards(table, seat, cards_in(table.offer_take))
    elif kind == Kind.DEAL:
        name_cards(table, action.other, action.take)
    elif kind == Kind.ROBBER and action.other != NOBODY:
        name_cards(table, action.other, some(action.outcome, 1))

    card = card_played_by(kind)
    if card != NOTHING and not can_play(table, seat, card):
        _name_dev_card(table, seat, card)


def _name_dev_card(table: Table, seat: int, card: int) -> None:
    """Take the oldest unknown card to be of this kind, if it can be."""
    if table.unknown_dev_cards[seat] and table.deck[card]:
        all_new = seat == table.turn and (
            table.unknown_dev_cards[seat] == table.new_unknown_dev_cards
        )
        name_dev_card(table, seat, card, all_new)


def name_points_shown(table: Table, count: int) -> None:
    """The player whose turn it is turns over so many point cards."""
    if table.to_move != table.turn:
        raise ValueError("point cards are shown by the player whose turn it is, on their own move")
    for _ in range(count - table.dev_cards[table.turn, POINT_CARD]):
        _name_dev_card(table, table.turn, POINT_CARD)
    if table.dev_cards[table.turn, POINT_CARD] < count:
        raise ValueError("the player cannot hold that many point cards")


def name_what_a_monopoly_took(table: Table, move: Move) -> None:
    resource = commonest(move._action.take)
    for seat, count in enumerate(move._taken or ()):
        if seat != table.to_move:
            name_cards(table, seat, some(resource, count))
        if count != (0 if seat == table.to_move else table.hand[seat, resource]):
            raise ValueError("a Monopoly takes exactly what each rival holds of its resource")
    if table.unseen[resource]:  # the rivals have none left, so these can only be the player's own
        held = table.hand[table.to_move, resource]
        name_cards(table, table.to_move, some(resource, held + table.unseen[resource]))
    if table.unseen[resource]:
        raise ValueError("the rivals were seen to collect more of that resource")


def needs_a_guess(table: Table, move: Move) -> bool:
    """Whether a steal or a Monopoly reaches into a hand that has unknown cards."""
    action = move._action
    if action.kind == Kind.ROBBER and action.other != NOBODY and action.outcome == NOTHING:
        return bool(table.unknown_cards[action.other])
    if action.kind == Kind.MONOPOLY and any(action.take) and move._taken is None:
        return bool(table.unknown_cards.sum() > table.unknown_cards[table.to_move])
    return False


def guessed(table: Table, move: Move) -> Move:
    """A steal or a Monopoly with its outcome, from one deal of the unknown cards."""
    dealt = copy_of(table)
    kernels.deal(dealt)
    if move._action.kind == Kind.ROBBER:
        return move._with_outcome(kernels.outcome_of(dealt, row_of(move)))
    taken = dealt.hand[: table.players, commonest(move._action.take)]
    taken[table.to_move] = 0
    return Move(move._action, tuple(taken.tolist()))
