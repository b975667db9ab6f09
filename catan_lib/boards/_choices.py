"""Rank a player's choices on a board. A `wait` is the mean of the four exact building times."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from catan_lib import building, income, robber, simulation, trade
from catan_lib.boards import geometry
from catan_lib.boards._board import Board
from catan_lib.boards.geometry import CORNERS, NAMES, Spots
from catan_lib.checks import whole
from catan_lib.rules import COSTS, RESOURCES

NEW_RESOURCE_PIPS = 2  # what a drafting or expanding player allows for a resource that they lack


def _timed(board: Board, choices: dict[str, list[int]]) -> pd.DataFrame:
    """A row for each named set of settlements, in which a city stands twice. Shortest wait first."""
    empty = np.zeros(len(RESOURCES), dtype=np.int64)

    def row(held: list[int]) -> list[object]:
        cards, pips = board._cards[held].sum(axis=0), board._pips[held].sum(axis=0)
        harbors = " ".join(board._harbors(held))
        means = building.mean_rolls(cards, empty, trade.ratio_row(harbors))
        return [income.as_text(cards), harbors, pips.sum(), np.count_nonzero(pips), *means]

    with ThreadPoolExecutor(simulation.threads()) as pool:
        rows = list(pool.map(row, choices.values()))
    timed = pd.DataFrame(
        rows, list(choices), ["production", "harbors", "pips", "resources", *COSTS]
    )
    timed["wait"] = timed[list(COSTS)].mean(axis=1)
    return timed.sort_values("wait", key=lambda wait: wait.astype(float).round(9), kind="stable")


def spots(board: Board, *, taken: Spots = ()) -> pd.DataFrame:
    """Each open intersection's pips and building times on its own, quickest first.

    >>> from catan_lib.boards import beginner
    >>> len(spots(beginner()))
    54
    """
    free = geometry.open_spots(*geometry.spots(taken))
    return _timed(board, {NAMES[at]: [at] for at in free}).rename_axis("intersection")


def openings(board: Board, *, taken: Spots = ()) -> pd.DataFrame:
    """The same for every legal pair of settlements."""
    pairs = {f"{a} {b}": [NAMES.index(a), NAMES.index(b)] for a, b in board.pairs(taken=taken)}
    return _timed(board, pairs).rename_axis("opening")


def next_buildings(
    board: Board, settlements: Spots, *, cities: Spots = (), taken: Spots = ()
) -> pd.DataFrame:
    """Each settlement or city that you could add, by the rolls of wait that it `saves`.

    `roads` is its distance from your nearest building, around the `taken` ones.

    >>> from catan_lib.boards import beginner
    >>> int(next_buildings(beginner(), "C9 E4").roads["city C9"])
    0
    """
    small, large, theirs = geometry.spots(settlements, cities, taken)
    mine, free = small + 2 * large, geometry.open_spots(small + large + theirs)
    options = {f"city {NAMES[at]}": at for at in small}
    options |= {f"settlement {NAMES[at]}": at for at in free}
    timed = _timed(board, {name: [*mine, at] for name, at in options.items()})
    roads, frontier = dict.fromkeys(mine, 0), list(mine)
    for at in frontier:
        for near in geometry.NEIGHBOURS[at]:
            if near not in roads and near not in theirs:
                roads[near] = roads[at] + 1
                frontier.append(near)
    timed["adds"] = [board.production(NAMES[options[name]]) for name in timed.index]
    timed["roads"] = pd.array([roads.get(options[name]) for name in timed.index], dtype="Int64")
    timed["saves"] = _timed(board, {"now": mine}).wait["now"] - timed.wait
    return timed.rename_axis("building")


def robber_targets(
    board: Board,
    settlements: Spots = (),
    *,
    cities: Spots = (),
    rivals: Spots = (),
    rival_cities: Spots = (),
) -> pd.DataFrame:
    """The hexes by the robber's `harm`: the cards that it blocks for rivals, less your own.

    >>> from catan_lib.boards import beginner
    >>> round(float(robber_targets(beginner(), rival_cities="C5").harm.iloc[0]), 3)
    1.667
    """
    small, large, theirs, their_large = geometry.spots(settlements, cities, rivals, rival_cities)
    hexes = board.hexes().drop(columns="intersections")
    hexes["corners"] = [f"{NAMES[corners[0]]}–{NAMES[corners[3]]}" for corners in CORNERS]
    for name, held in (("rivals", theirs + 2 * their_large), ("mine", small + 2 * large)):
        hexes[name] = [sum(at in corners for at in held) for corners in CORNERS]
    hexes["harm"] = (hexes.rivals - hexes.mine) * list(map(robber.blocked, board.numbers))
    return hexes.sort_values("harm", key=lambda harm: -harm.round(9), kind="stable")


def draft(board: Board, *, players: int = 4) -> list[tuple[str, str]]:
    """Good openings, by seat: in order and then back, each takes the most pips and new resources.

    >>> from catan_lib.boards import beginner
    >>> len(draft(beginner(), players=3))
    3
    """
    seats = range(whole("players", players, 1, 6))
    picks: list[list[int]] = [[] for _ in seats]
    for seat in (*seats, *reversed(seats)):
        free = geometry.open_spots(at for held in picks for at in held)
        new = (board._pips[free] > 0) & (board._pips[picks[seat]].sum(axis=0) == 0)
        worth = (board._pips[free] + NEW_RESOURCE_PIPS * new).sum(axis=1)
        picks[seat].append(free[worth.argmax()])
    return [(NAMES[first], NAMES[second]) for first, second in picks]
