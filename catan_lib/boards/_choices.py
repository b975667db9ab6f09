"""Rank a player's choices on a board. A `wait` is the mean of the four exact building times."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from catan_lib import building, income, robber, simulation, trade
from catan_lib.boards import geometry
from catan_lib.boards._board import Board, with_cities_twice
from catan_lib.boards.geometry import CORNERS, NAMES, Spots
from catan_lib.boards.places import Road, roads_in
from catan_lib.boards.places import spots as spots_on
from catan_lib.rules import COSTS, PIECES, PRICES, RESOURCES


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


def names(typed: Spots, *, board: Board | None = None) -> list[str]:
    """The intersections that a player typed, by their proper names. They keep the distance rule.

    On a `board`, one may also be typed by its numbers.

    >>> from catan_lib.boards import beginner
    >>> names("c9, e 4"), names("6-4-3", board=beginner())
    (['C9', 'E4'], ['E5'])
    """
    (places,) = spots_on(board.numbers, typed) if board else geometry.spots(typed)
    return [NAMES[at] for at in places]


def spots(board: Board, *, taken: Spots = ()) -> pd.DataFrame:
    """Each open intersection's pips and building times (mean rolls) on its own, quickest first."""
    free = geometry.open_spots(*spots_on(board.numbers, taken))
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
    board: Board,
    settlements: Spots,
    *,
    cities: Spots = (),
    taken: Spots = (),
    roads: Spots = (),
    rival_roads: Spots = (),
) -> pd.DataFrame:
    """Each settlement or city that you could add, by the rolls of wait that it `saves`.

    A building is listed only if you have its piece left, and a site only if your roads can get
    there, around the `taken` buildings and the `rival_roads`. Roads are typed as "C9-C10 E4-E5".
    The column `roads` counts those still to build, and `cards` is the price with them. The last
    column is `saves_per_card`.

    >>> from catan_lib.boards import beginner
    >>> options = next_buildings(beginner(), "C9 E4", roads="C9-C8")
    >>> options.loc["settlement C7", ["roads", "cards"]].tolist()
    [1, 6]
    """
    my_settlements, my_cities, theirs = spots_on(board.numbers, settlements, cities, taken)
    mine = with_cities_twice(my_settlements, my_cities)
    my_roads = set(roads_in(roads, board.numbers))
    their_roads = set(roads_in(rival_roads, board.numbers))
    if shared := my_roads & their_roads:
        a, b = min(shared)
        raise ValueError(f"the road {NAMES[a]}-{NAMES[b]} is given as both yours and a rival's")
    starts = mine + [at for road in my_roads for at in road]
    roads_to = _roads_from(starts, theirs, their_roads)
    roads_left = PIECES["road"] - len(my_roads)

    options: dict[str, int] = {}
    if len(my_cities) < PIECES["city"]:
        options |= {f"city {NAMES[at]}": at for at in my_settlements}
    if len(my_settlements) < PIECES["settlement"]:
        sites = geometry.open_spots(mine + theirs)
        if mine:  # a first settlement needs no road
            sites = [at for at in sites if at in roads_to and roads_to[at] <= roads_left]
        options |= {f"settlement {NAMES[at]}": at for at in sites}

    timed = _timed(board, {name: [*mine, at] for name, at in options.items()})
    places = [options[name] for name in timed.index]
    prices = [PRICES[name.split()[0]] for name in timed.index]
    timed["adds"] = [board.production(NAMES[at]) for at in places]
    timed["roads"] = pd.array([roads_to.get(at) for at in places], dtype="Int64")
    timed["saves"] = _timed(board, {"now": mine}).wait["now"] - timed.wait
    timed["cards"] = PRICES["road"] * timed.roads.fillna(0).astype(int) + np.array(prices, int)
    timed["saves_per_card"] = timed.saves / timed.cards
    return timed.rename_axis("building")


def _roads_from(
    starts: list[int], rival_buildings: list[int], rival_roads: set[Road]
) -> dict[int, int]:
    """The fewest new roads to each intersection that can be reached."""
    roads = {at: 0 for at in starts if at not in rival_buildings}
    queue = deque(roads)
    while queue:
        at = queue.popleft()
        for near in geometry.NEIGHBOURS[at]:
            is_blocked = near in rival_buildings or (min(at, near), max(at, near)) in rival_roads
            if near not in roads and not is_blocked:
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
    groups = spots_on(board.numbers, settlements, cities, rivals, rival_cities)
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
