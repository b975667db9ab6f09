"""Rank a player's choices on a board. A `wait` is the mean of the four exact building times."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from catan_lib import building, income, robber, simulation, trade
from catan_lib.boards import geometry
from catan_lib.boards._board import Board, with_cities_twice
from catan_lib.boards.geometry import CORNERS, NAMES, Spots
from catan_lib.rules import COSTS, RESOURCES


def _timed(board: Board, choices: dict[str, list[int]]) -> pd.DataFrame:
    """A row for each named set of settlements, in which a city stands twice. Shortest wait first."""
    empty_hand = np.zeros(len(RESOURCES), dtype=np.int64)

    def row(buildings: list[int]) -> list[object]:
        cards = board._cards[buildings].sum(axis=0)
        pips = board._pips[buildings].sum(axis=0)
        harbors = " ".join(board._harbors(buildings))
        mean_rolls = building.mean_rolls(cards, empty_hand, trade.ratio_row(harbors))
        return [income.as_text(cards), harbors, pips.sum(), np.count_nonzero(pips), *mean_rolls]

    with ThreadPoolExecutor(simulation.threads()) as pool:
        rows = list(pool.map(row, choices.values()))
    columns = ["production", "harbors", "pips", "resources", *COSTS]
    timed = pd.DataFrame(rows, index=list(choices), columns=columns)
    timed["wait"] = timed[list(COSTS)].mean(axis=1)
    # Rounding keeps equal waits in the board's order, whatever their last digits.
    return timed.sort_values("wait", key=lambda wait: wait.astype(float).round(9), kind="stable")


def spots(board: Board, *, taken: Spots = ()) -> pd.DataFrame:
    """Each open intersection's pips and building times (mean rolls) on its own, quickest first.

    >>> from catan_lib.boards import beginner
    >>> len(spots(beginner()))
    54
    """
    free = geometry.open_spots(*geometry.spots(taken))
    return _timed(board, {NAMES[at]: [at] for at in free}).rename_axis("intersection")


def openings(board: Board, *, taken: Spots = ()) -> pd.DataFrame:
    """Each legal pair of settlements, with its pips and building times (mean rolls), quickest first.

    >>> from catan_lib.boards import beginner
    >>> openings(beginner(), taken="A2 A6 B5 C2 C4 C8 C10 D6 E2 E4 E6 E8").index[0]
    'D3 D9'
    """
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
    my_settlements, my_cities, theirs = geometry.spots(settlements, cities, taken)
    mine = with_cities_twice(my_settlements, my_cities)
    free = geometry.open_spots(mine + theirs)
    options = {f"city {NAMES[at]}": at for at in my_settlements}
    options |= {f"settlement {NAMES[at]}": at for at in free}

    timed = _timed(board, {name: [*mine, at] for name, at in options.items()})
    places = [options[name] for name in timed.index]
    roads = _roads_from(mine, blocked=theirs)
    timed["adds"] = [board.production(NAMES[at]) for at in places]
    timed["roads"] = pd.array([roads.get(at) for at in places], dtype="Int64")
    timed["saves"] = _timed(board, {"now": mine}).wait["now"] - timed.wait
    return timed.rename_axis("building")


def _roads_from(starts: list[int], blocked: list[int]) -> dict[int, int]:
    """The fewest roads to each intersection that can be reached."""
    roads = dict.fromkeys(starts, 0)
    queue = deque(starts)
    while queue:
        at = queue.popleft()
        for near in geometry.NEIGHBOURS[at]:
            if near not in roads and near not in blocked:
                roads[near] = roads[at] + 1
                queue.append(near)
    return roads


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
    groups = geometry.spots(settlements, cities, rivals, rival_cities)
    my_settlements, my_cities, their_settlements, their_cities = groups
    mine = with_cities_twice(my_settlements, my_cities)
    theirs = with_cities_twice(their_settlements, their_cities)

    hexes = board.hexes().drop(columns="intersections")
    hexes["corners"] = [f"{NAMES[top]}–{NAMES[bottom]}" for top, _, _, bottom, _, _ in CORNERS]
    hexes["rivals"] = [sum(at in corners for at in theirs) for corners in CORNERS]
    hexes["mine"] = [sum(at in corners for at in mine) for corners in CORNERS]
    blocked_per_settlement = [robber.blocked(number) for number in board.numbers]
    hexes["harm"] = (hexes.rivals - hexes.mine) * blocked_per_settlement
    return hexes.sort_values("harm", key=lambda harm: -harm.round(9), kind="stable")
