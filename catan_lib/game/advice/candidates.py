"""The moves that are worth trying in a position."""

from collections.abc import Iterator

import numpy as np

from catan_lib.game.engine.actions import PURCHASES, Kind, cost_of
from catan_lib.game.engine.cards import Cards, commonest, minus
from catan_lib.game.engine.table import hand_of
from catan_lib.game.state.notation import Move
from catan_lib.game.state.state import State

Candidate = tuple[Move, ...]

MOST_CANDIDATES = 80


def candidates(state: State, seed: int = 0) -> list[Candidate]:
    """The listed moves but offers, and each purchase that trades with the bank would pay for.

    A trade on its own is a candidate only for a hand that a 7 would halve. Of the very many ways to
    discard from a large hand, a sample is tried.
    """
    at_risk = state.hand_sizes[state.to_move] > state.rules.discard_limit
    left_out = {Kind.OFFER} if at_risk else {Kind.OFFER, Kind.BANK_TRADE}
    lines: list[Candidate] = [
        (move,) for move in state.moves() if move._action.kind not in left_out
    ]
    if state.phase == "discard" and len(lines) > MOST_CANDIDATES:
        sample = np.random.default_rng(seed).permutation(len(lines))[:MOST_CANDIDATES]
        return [lines[index] for index in sample]
    if state.phase == "after_roll":
        for kind in PURCHASES:
            for trades, traded in _ways_to_pay(state, cost_of(kind)):
                lines += [(*trades, move) for move in _moves_of(traded, kind)]
    return list(dict.fromkeys(lines))


def _ways_to_pay(
    state: State, cost: Cards, first_source: int = 0
) -> Iterator[tuple[Candidate, State]]:
    """Each set of the rules' trades with the bank that completes a cost, and the state after it.

    Cards are given and taken in the order of the resources, so that no set comes twice.
    """
    spare = minus(hand_of(state._table, state.to_move), cost)
    wanted = next((resource for resource, count in enumerate(spare) if count < 0), None)
    if wanted is None:
        yield (), state
        return
    for trade in _moves_of(state, Kind.BANK_TRADE):
        give, take = trade._action.give, trade._action.take
        source = commonest(give)
        if take[wanted] and source >= first_source and give[source] <= spare[source]:
            for others, traded in _ways_to_pay(state.after(trade), cost, source):
                yield (trade, *others), traded


def _moves_of(state: State, kind: Kind) -> list[Move]:
    return [move for move in state.moves() if move._action.kind == kind]
