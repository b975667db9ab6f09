"""The one compiled loop, which plays every built-in player."""

from typing import NamedTuple

from catan_lib.compiled import inner, kernel
from catan_lib.game.engine.actions import (
    ROW,
    Action,
    Kind,
    action_in,
    append,
    exchange,
    with_outcome,
)
from catan_lib.game.engine.cards import NO_CARDS, RESOURCES, minus, some
from catan_lib.game.engine.knowledge import apply_in_sight, deal_unknown
from catan_lib.game.engine.legal import Rule, broken_rule
from catan_lib.game.engine.listing import list_actions
from catan_lib.game.engine.luck import Occasion, decided, draw, pick
from catan_lib.game.engine.table import NOTHING, Phase, Table, hand_of
from catan_lib.game.players.mind import Mind, Style
from catan_lib.game.players.turn import planned_action
from catan_lib.game.players.wins import Search
from catan_lib.rules import BANK, OUTCOMES
from catan_lib.simulation import Array

_ALL_CARDS = BANK * RESOURCES
LOG_ROW = ROW + 1  # an action, and then the phase in which it was taken


class Games(NamedTuple):
    """Games to play. Each array but the last three has a row for each."""

    tables: Array
    minds: Array  # games × seats
    totals: Array  # games × rolls to come
    forecasts: Array  # games × seats × rolls × 11; it may cover only the first rolls
    logs: Array  # games × moves × LOG_ROW; with no room for moves, nothing is recorded
    logged: Array
    first: Array  # the actions that every game begins with
    scratch: Array
    search: Search


@kernel
def play_games(games: Games) -> None:
    """Play each table on, in place, after dealing its unknown cards.

    A game stops when it is over, when it has used its totals, when its log is full, or when a
    reader's function must move.
    """
    for game in range(len(games.tables)):
        table, log = games.tables[game], games.logs[game]
        minds, totals = games.minds[game], games.totals[game]
        deal_unknown(table)
        roll = move = 0
        while table.phase != Phase.OVER:
            me = minds[table.to_move]
            if me.style == Style.OUTSIDE or 0 < len(log) == move:
                break
            if me.uses_forecast:
                _look_ahead(me, games.forecasts[game, table.to_move], roll)

            if move < len(games.first) and _can_take(table, action_in(games.first[move])):
                action = action_in(games.first[move])
            elif me.style == Style.RANDOM:
                action = _random_action(table, games.scratch)
            else:
                action = planned_action(table, me, games.search)

            if action.kind == Kind.ROLL and roll == len(totals):
                break
            if action.outcome == NOTHING and action.kind == Kind.ROLL:
                action = with_outcome(action, totals[roll])
            elif action.outcome == NOTHING:
                action = decided(table, action)
            if len(log):
                append(log, move, action)
                log[move, ROW] = table.phase
            apply_in_sight(table, action)
            move += 1
            roll += action.kind == Kind.ROLL
        games.logged[game] = move


@inner
def _can_take(table: Table, action: Action) -> bool:
    """A move that was legal may not be so once unknown cards are dealt. An offer may be any size."""
    broken = broken_rule(table, action)
    return broken == Rule.NONE or broken == Rule.OFFER_SIZE


@inner
def _look_ahead(me: Mind, forecasts: Array, roll: int) -> None:
    if roll < len(forecasts):
        for total in range(2, 13):
            me.notes.outlook[total] = OUTCOMES * forecasts[roll, total - 2]


@inner
def _random_action(table: Table, scratch: Array) -> Action:
    """Any listed action, each as likely. Discards are drawn from the hand one card at a time."""
    if table.phase == Phase.DISCARD:
        hand = kept = hand_of(table, table.to_move)
        for card in range(table.must_discard[table.to_move]):
            kept = minus(kept, some(pick(kept, _luck(table, card)), 1))
        return exchange(Kind.DISCARD, minus(hand, kept), NO_CARDS)
    return action_in(scratch[int(_luck(table, 0) * list_actions(table, scratch))])


@inner
def _luck(table: Table, number: int) -> float:
    return draw(table.seed, Occasion.RANDOM_MOVE, _ALL_CARDS * table.moves + number)
