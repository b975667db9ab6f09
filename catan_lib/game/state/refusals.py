"""The sentence for each rule that a move can break."""

from catan_lib import rules
from catan_lib.game.engine.actions import PURCHASES, Action, cost_of
from catan_lib.game.engine.cards import (
    commonest,
)
from catan_lib.game.engine.legal import Rule
from catan_lib.game.engine.table import Phase, Table
from catan_lib.game.state.notation import cards_text

_WHAT_IS_DUE = {
    Phase.DRAFT_SETTLEMENT: "in the draft, {player} must now place a settlement",
    Phase.DRAFT_ROAD: "in the draft, {player} must now place a road",
    Phase.BEFORE_ROLL: "{player} must roll first, and before that may only play a development card",
    Phase.DISCARD: "after the 7, {player} must discard first",
    Phase.ROBBER: "{player} must move the robber first",
    Phase.AFTER_ROLL: "{player} has rolled, and may now build, trade, play a card or end the turn",
    Phase.FREE_ROAD: "{player} must first place a road from Road Building",
    Phase.ANSWER_OFFER: "{player} must first accept or decline the offer",
    Phase.CHOOSE_PARTNER: "{player} must first trade with a player who accepted, or decline",
    Phase.OVER: "the game is over",
}
_SENTENCES = {
    Rule.COST: "it costs {cost}, and {player} holds {hand}",
    Rule.OCCUPIED: "that place is already occupied",
    Rule.DISTANCE: "by the distance rule, no two buildings may be one edge apart",
    Rule.NEEDS_ROAD: "a settlement must touch one of its owner's roads",
    Rule.NEEDS_SETTLEMENT: "a city must replace one of its owner's settlements",
    Rule.CONNECTED: (
        "a road must connect to its owner's road or building, and not through a rival's building"
    ),
    Rule.DRAFT_ROAD: "in the draft, a road must touch the settlement just placed",
    Rule.PIECE_LIMIT: (
        "{player} has no such piece left; the limits are {road} roads, {settlement} settlements "
        "and {city} cities"
    ),
    Rule.DISCARD_HALF: "{player} must discard half their hand, rounded down: {must_discard} cards",
    Rule.NOT_HELD: "{player} does not have those cards, and holds {hand}",
    Rule.ROBBER_MOVES: "the robber must move to another hex",
    Rule.FRIENDLY_ROBBER: (
        "a friendly robber may not go beside a rival who shows {spared} points or fewer"
    ),
    Rule.MUST_STEAL: "the robber must steal from a rival on that hex; add `from` and the player",
    Rule.SPARES_MOVER: (
        "a friendly robber spares its mover too, and {player} shows {spared} points or fewer"
    ),
    Rule.VICTIM: "the robber steals only from a rival who has a building on that hex",
    Rule.NOT_HELD_BY_OTHER: "the other player does not have those cards",
    Rule.EMPTY_DECK: "the deck of development cards is empty",
    Rule.NOT_IN_DECK: "the deck has no such card left",
    Rule.ONE_CARD_A_TURN: "only one development card may be played in a turn",
    Rule.NO_SUCH_CARD: "{player} holds no such development card",
    Rule.NEW_CARD: "a development card may not be played on the turn that it was bought",
    Rule.PLENTY_TAKES_TWO: "Year of Plenty takes two cards, or all that the bank has",
    Rule.EMPTY_BANK: "the bank does not have those cards",
    Rule.RATIO: (
        "the bank and the harbors trade one card at a time, and {player}'s best ratio for "
        "{resource} is {ratio}:1"
    ),
    Rule.NO_TRADING: "these rules allow no trading between players",
    Rule.NO_GIFTS: "there are no gifts: each side of a trade gives at least one card",
    Rule.BOTH_SIDES: "no resource may be on both sides of a trade",
    Rule.OFFER_LIMIT: "the limit on offers in a turn is {offer_limit}",
    Rule.OFFER_SIZE: (
        "an offer is of one or two cards for one; write any other as a whole deal, "
        "such as `trade ore 2 for grain 2 with 1`"
    ),
    Rule.PARTNER: "a trade is between the player whose turn it is and another player",
    Rule.NOT_ACCEPTED: "the trade must be the one offered, with a player who accepted it",
}


def refusal(rule: Rule, table: Table, action: Action, player: str) -> str:
    """Why the player to move may not take this action."""
    sentence = _WHAT_IS_DUE[Phase(table.phase)] if rule == Rule.NOT_NOW else _SENTENCES[rule]
    seat, resource = table.to_move, commonest(action.give)
    hand = cards_text(table.hand[seat])
    if table.unknown_cards[seat]:
        hand += f" besides {table.unknown_cards[seat]} unknown"
    return sentence.format(
        player=player,
        hand=hand,
        cost=cards_text(cost_of(action.kind) if action.kind in PURCHASES else action.give),
        must_discard=table.must_discard[seat],
        resource=rules.RESOURCES[resource],
        ratio=table.ratio[seat, resource],
        offer_limit=table.offer_limit,
        spared=rules.SPARED_POINTS,
        **rules.PIECES,
    )
