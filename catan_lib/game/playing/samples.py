"""Simulated games and positions, to study, and positions changed to see what something is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from catan_lib import simulation
from catan_lib.boards import Board, geometry
from catan_lib.boards.places import spots
from catan_lib.checks import choice, whole
from catan_lib.dice.model import DiceModel
from catan_lib.game.engine import kernels
from catan_lib.game.engine.actions import ROW, Kind
from catan_lib.game.engine.effects import see_if_won
from catan_lib.game.engine.pieces import give_harbor, place_city, place_settlement
from catan_lib.game.engine.table import CITY, NOBODY, Phase, Table, deck_size, dev_cards_held
from catan_lib.game.players.player import Player, built_in, seated
from catan_lib.game.playing.batches import play_on
from catan_lib.game.playing.offers import Dealer
from catan_lib.game.playing.play import FOUR_STANDARD, Match
from catan_lib.game.state.notation import DEV_CARDS, moves_in
from catan_lib.game.state.record import Record
from catan_lib.game.state.setup import USUAL, Rules, copy_of
from catan_lib.game.state.state import State
from catan_lib.game.state.typed_moves import read_seat
from catan_lib.rules import PIECES, RESOURCES
from catan_lib.simulation import Array
from catan_lib.typed import Amounts, counts

MOST_SAMPLES = 100_000
_LOGGED_MOVES = 20_000  # a longer game is cut off there
_BLOCK = 24
_PHASES = [phase.name.lower() for phase in Phase if phase != Phase.OVER]


def records(
    seats: Sequence[str | Player] = FOUR_STANDARD,
    *,
    games: int = 1,
    rules: Rules = USUAL,
    dice_model: DiceModel = "fair",
    board: Board | None = None,
    seed: int = 0,
) -> list[Record]:
    """Simulated games, each with all its moves.

    >>> records(["standard"] * 2)[0].end.phase
    'over'
    """
    played = _logged_games(seats, games, rules, dice_model, board, seed)
    return [Record(start, tuple(moves_in(log[:, :ROW]))) for start, log, _ in played]


def positions(
    seats: Sequence[str | Player] = FOUR_STANDARD,
    *,
    games: int = 100,
    phase: str = "after_roll",
    rolls: tuple[int, int] | None = None,
    rules: Rules = USUAL,
    dice_model: DiceModel = "fair",
    board: Board | None = None,
    seed: int = 0,
) -> list[State]:
    """One random moment of each simulated game, at which a `phase` has just begun.

    `rolls` gives the fewest and the most rolls that may have been made by then: (0, 0) with
    "before_roll" is the end of the draft. A game with no such moment is left out.

    >>> {state.phase for state in positions(games=5, phase="robber")}
    {'robber'}
    """
    wanted = Phase[choice("phase", phase, _PHASES).upper()]
    fewest, most = (whole("rolls", count) for count in rolls or (0, _LOGGED_MOVES))
    found = []
    for start, log, luck in _logged_games(seats, games, rules, dice_model, board, seed):
        kinds, phases = log[:, 0], log[:, ROW]
        rolled = np.cumsum(kinds == Kind.ROLL) - (kinds == Kind.ROLL)
        moments = np.flatnonzero((phases == wanted) & (fewest <= rolled) & (rolled <= most))
        if wanted != Phase.DRAFT_SETTLEMENT:  # the first after each roll, and not a return to it
            moments = moments[np.diff(rolled[moments], prepend=-1) > 0]
        if len(moments):
            moment = moments[int(luck * len(moments))]
            found.append(start._after_rows(np.ascontiguousarray(log[:moment, :ROW])))
    return found


def _logged_games(
    seats: Sequence[str | Player],
    games: int,
    rules: Rules,
    dice_model: DiceModel,
    board: Board | None,
    seed: int,
) -> Iterator[tuple[State, Array, float]]:
    """Each game's start and log, and a random number to go with it."""
    match = Match([built_in(seat) for seat in seated(seats)], rules, dice_model, board)

    def block(rng: np.random.Generator, part: range) -> list[tuple[State, Array, float]]:
        dealt, rolls = match.deal(rng, len(part), log=_LOGGED_MOVES)
        starts = [match.start_of(dealt, game) for game in range(len(part))]
        play_on(dealt, rolls)
        logs = [log[:moves].copy() for log, moves in zip(dealt.logs, dealt.logged, strict=True)]
        return list(zip(starts, logs, rng.random(len(part)).tolist(), strict=True))

    for played in simulation.blocks(block, whole("games", games, 1, MOST_SAMPLES), _BLOCK, seed):
        yield from played


def deal(state: State, *, seed: int = 0) -> State:
    """One way that a state's unknown cards could lie, drawn as `chances` and `advise` draw them.

    >>> state = positions(games=1)[0]
    >>> deal(state.view(0)).hand_sizes.equals(state.hand_sizes)
    True
    """
    (table,) = Dealer(state).tables(np.random.default_rng(whole("seed", seed)), 1)
    kernels.deal(table)
    return replace(state, _table=table)


def given(
    state: State,
    seat: int | str,
    *,
    hand: Amounts = None,
    dev_cards: Amounts = None,
    harbor: str = "",
    settlement: geometry.Spots = "",
    city: geometry.Spots = "",
) -> State:
    """The state after a seat is given cards, the use of a harbor, or buildings.

    Cards come from the bank or the deck. A `settlement` goes on an open intersection such as "D9",
    and needs no road. A `city` goes there too, or replaces one of the seat's settlements.

    Play both states out with one seed, and the difference is what the gift is worth.

    >>> from catan_lib import boards, game
    >>> given(game.start(boards.beginner()), 0, hand="ore 2").hand_sizes.tolist()
    [2, 0, 0, 0]
    """
    table, seat = copy_of(state._table), read_seat(seat, state.names, state.colours)
    cards = np.array(counts("resource", hand, RESOURCES))
    drawn = np.array(counts("development card", dev_cards, DEV_CARDS))
    if (cards > table.bank).any():
        raise ValueError("the bank does not have those cards")
    if (drawn > table.deck).any() or drawn.sum() > deck_size(table):
        raise ValueError("the deck does not have those cards")
    table.bank -= cards
    table.hand[seat] += cards
    table.seen[: table.players, seat] += cards
    table.idle_turns[seat, dev_cards_held(table, seat) :] = 0
    table.deck -= drawn
    table.dev_cards[seat] += drawn
    if harbor:
        kinds = (*RESOURCES, "3:1")
        give_harbor(table, seat, kinds.index(choice("harbor", harbor, kinds)))
    settlements, cities = spots(state.board.numbers, settlement, city)
    if settlements or cities:
        _give_buildings(table, seat, state.names[seat], settlements, cities)
    see_if_won(table)
    return replace(state, _table=table)


def _give_buildings(
    table: Table, seat: int, name: str, settlements: list[int], cities: list[int]
) -> None:
    if table.phase in (Phase.DRAFT_SETTLEMENT, Phase.DRAFT_ROAD, Phase.OVER):
        raise ValueError("a building can be given only after the draft, and before the game ends")
    for corner in cities:
        if table.building_owner[corner] != seat or table.building[corner] == CITY:
            _settle(table, seat, corner)
        place_city(table, seat, corner)
    for corner in settlements:
        _settle(table, seat, corner)
    for piece, count in (("settlement", table.settlements[seat]), ("city", table.cities[seat])):
        if count > PIECES[piece]:
            raise ValueError(f"{name} has no {piece} left to place; the limit is {PIECES[piece]}")


def _settle(table: Table, seat: int, corner: int) -> None:
    place = geometry.NAMES[corner]
    if table.building_owner[corner] != NOBODY:
        raise ValueError(f"{place} is already occupied")
    if table.crowded[corner]:
        raise ValueError(f"{place} is one road from a building, which breaks the distance rule")
    place_settlement(table, seat, corner)
