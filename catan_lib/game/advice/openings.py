"""Experiments on the draft: rules of your own place the settlements, and whole games judge them."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import rules as facts
from catan_lib import simulation
from catan_lib.boards import Board, geometry
from catan_lib.checks import quoted, whole
from catan_lib.game.engine import kernels
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.island import CORNERS, ENDS, TOUCHES
from catan_lib.game.engine.table import ANY_RESOURCE
from catan_lib.game.players.player import Player, built_in, seated
from catan_lib.game.playing.batches import BLOCK, batch, play_on
from catan_lib.game.playing.loop import Games, play_games
from catan_lib.game.playing.play import MOST_KEPT, Match, results_of
from catan_lib.game.state.notation import move_of, row_of
from catan_lib.game.state.setup import USUAL, Rules
from catan_lib.simulation import Array

Picker = Callable[[pd.DataFrame, np.random.Generator], ArrayLike]

_SETTLE_AT = np.array([[row_of(move_of(Kind.SETTLEMENT, place=at))] for at in range(CORNERS)])
_ONE_ROAD = np.zeros((CORNERS, CORNERS), dtype=int)
_ONE_ROAD[ENDS[:, 0], ENDS[:, 1]] = _ONE_ROAD[ENDS[:, 1], ENDS[:, 0]] = 1
_TWO_ROADS = _ONE_ROAD @ _ONE_ROAD > 0
_FAR_ENOUGH = (_ONE_ROAD == 0) & ~np.eye(CORNERS, dtype=bool)
_NUMBERS = np.unique(facts.TOKENS)
_ROOMY_PIPS = 5  # a poorer site is not counted as room


def try_openings(
    pickers: Sequence[Picker | None],
    *,
    player: str | Player = "standard",
    games: int = 1000,
    rules: Rules = USUAL,
    board: Board | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Whole games in which each seat's picker places its two settlements: a row per game and seat.

    A picker is a `function(openings, rng)`. It gets a row for each opening that its next settlement
    could make, in many games at once, and returns a mark for each. In each game the highest mark is
    taken. `player` does all the rest, and picks too for a seat whose picker is None.

    The result has `game`, `seat`, `won`, final `points`, the two `settlements`, and the columns
    that a picker sees:

    :brick, lumber, wool, grain, ore: the pips of each, and `pips` their sum
    :resources, numbers: how many different ones the opening collects
    :generic_harbor: 1 if it has a 3:1 harbor
    :special_harbors: how many 2:1 harbors it has
    :harbor_pips: its most pips of a resource for which it has the 2:1 harbor
    :room: the open sites of five pips or more that are two roads away; in the result, they are
        counted once the draft is over

    >>> most_pips = lambda openings, rng: openings.pips
    >>> played = try_openings([most_pips, None], games=5)
    >>> len(played), int(played.won.sum())
    (10, 5)
    """
    if not isinstance(pickers, Sequence) or not all(p is None or callable(p) for p in pickers):
        raise ValueError(f"give each seat a function or None, in a list, not {quoted(pickers)}")
    seats = range(len(pickers))
    match = Match(seated([built_in(player) for _ in seats]), rules, "fair", board)

    def block(rng: np.random.Generator, part: range) -> pd.DataFrame:
        dealt, rolls = match.deal(rng, len(part))
        sites = _Sites(dealt.tables)
        for seat in (*seats, *reversed(seats)):
            if picker := pickers[seat]:
                _settle(dealt, sites.picked(seat, picker, rng))
            else:
                _make_one_move(dealt)
            _make_one_move(dealt)  # the road
        openings = [sites.opening_of(seat) for seat in seats]

        play_on(dealt, rolls)
        results = results_of(dealt.tables)
        return pd.concat(
            pd.DataFrame(
                {
                    "game": part,
                    "seat": seat,
                    "won": results["won"][:, seat],
                    "points": results["points"][:, seat],
                    **openings[seat],
                }
            )
            for seat in seats
        )

    blocks = simulation.blocks(block, whole("games", games, 1, MOST_KEPT), BLOCK, seed)
    return pd.concat(blocks).sort_values(["game", "seat"], ignore_index=True)


def _settle(games: Games, corners: Array) -> None:
    for table, corner in zip(games.tables, corners, strict=True):
        kernels.apply_rows(table, _SETTLE_AT[corner])


def _make_one_move(games: Games) -> None:
    """The loop stops when its log is full."""
    play_games(batch(games.tables, games.minds, games.totals, log=1))


class _Sites:
    """What each corner offers, in a batch of games. Arrays are games × corners × kinds."""

    def __init__(self, tables: Array) -> None:
        self.tables = tables
        self.pips = np.array(tables["corner_pips"])
        has_number = tables["hex_number"][..., None] == _NUMBERS
        self.numbers = TOUCHES @ has_number.astype(float) > 0
        self.harbors = tables["harbor"][..., None] == np.arange(ANY_RESOURCE + 1)
        self.is_roomy = self.pips.sum(axis=-1) >= _ROOMY_PIPS

    def picked(self, seat: int, picker: Picker, rng: np.random.Generator) -> Array:
        """In each game, the open corner that the picker marks highest."""
        is_open = self.tables["crowded"] == 0
        game, corner = np.nonzero(is_open)
        openings = pd.DataFrame(self._with_corner(seat, game, corner))
        given = np.asarray(picker(openings, rng), dtype=float)
        if given.shape != game.shape or not np.isfinite(given).all():
            raise ValueError("a picker must return one finite number for each row of its table")
        marks = np.full(is_open.shape, -np.inf)
        marks[game, corner] = given
        return np.asarray(marks.argmax(axis=1))

    def opening_of(self, seat: int) -> dict[str, ArrayLike]:
        """The columns for a seat's two settlements."""
        game, corner = np.nonzero(self.tables["building_owner"] == seat)
        pairs = corner.reshape(-1, facts.OPENING_SETTLEMENTS)
        names = [f"{geometry.NAMES[a]} {geometry.NAMES[b]}" for a, b in pairs.tolist()]
        return {
            "settlements": names,
            **self._with_corner(seat, game[::2], pairs[:, 1], pairs[:, 0]),
        }

    def _with_corner(
        self, seat: int, game: Array, corner: Array, partner: Array | None = None
    ) -> dict[str, Array]:
        """The columns for a corner and its partner, which by default is the seat's settlement."""
        if partner is None:
            is_mine = self.tables["building_owner"] == seat
            partner = is_mine.argmax(axis=1)[game] if is_mine.any() else corner
        is_pair = (partner != corner)[:, None]
        pips = self.pips[game, corner] + is_pair * self.pips[game, partner]
        numbers = self.numbers[game, corner] | self.numbers[game, partner]
        harbors = self.harbors[game, corner] | self.harbors[game, partner]
        special = harbors[:, :ANY_RESOURCE]
        is_room = self.is_roomy & (self.tables["crowded"] == 0)
        in_reach = (_TWO_ROADS[corner] | _TWO_ROADS[partner]) & _FAR_ENOUGH[corner]
        return {
            **dict(zip(facts.RESOURCES, pips.T, strict=True)),
            "pips": pips.sum(axis=1),
            "resources": np.count_nonzero(pips, axis=1),
            "numbers": numbers.sum(axis=1),
            "generic_harbor": harbors[:, ANY_RESOURCE].astype(int),
            "special_harbors": special.sum(axis=1),
            "harbor_pips": (special * pips).max(axis=1),
            "room": (is_room[game] & in_reach).sum(axis=1),
        }
