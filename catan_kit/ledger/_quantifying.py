"""wanshunwong's article on quantifying Catan."""

from catan_kit.ledger._values import Assumed, Either, Values
from catan_lib import boards, dev_cards, dice, robber, rules, trade, victories
from catan_lib.boards.geometry import NAMES, NEIGHBOURS
from catan_lib.robber import Hex


def computed() -> Values:
    return _knights() | _largest_army() | _routes() | _pips_and_harbors()


def _knights() -> Values:
    price = rules.PRICES["dev_card"]
    example = robber.knight_value(onto=Hex(6, rivals=3), off=Hex(8, rivals=2, mine=1))
    among_cities = robber.knight_value(onto=Hex(6, rivals=4), off=Hex(8, mine=2))
    return {
        "seven_every": 1 / dice.Fair().forecast()[7],
        "stay": robber.stay().mean(),
        "swing": example - 1,  # without the stolen card
        "knight_value": example,
        "below_price": example < price,
        "placement": robber.blocked(5, buildings=4) > robber.blocked(6, buildings=3),
        "late_game": among_cities > price,
    }


def _largest_army() -> Values:
    hands = dev_cards.outcomes("knight 3")
    points_on_the_way = hands.victory_point @ hands.chance
    return {
        "knight_share": dev_cards.draws_for(knight=1)[1],
        "army_cards": hands.draws @ hands.chance,
        "point_share": dev_cards.draws_for(victory_point=1)[1],
        "point_on_the_way": points_on_the_way,
        "building_points": rules.WINNING_POINTS - rules.AWARD_POINTS - points_on_the_way,
        "six_cards": dev_cards.draws_for(knight=3, victory_point=1).mean(),
    }


def _routes() -> Values:
    routes = victories.routes()
    has_road = routes.index.str.endswith("LR")
    no_cards = routes.query("cards == 0")
    dearest_with_road, others = routes.total[has_road].max(), routes.total[~has_road]
    with_six_roads = others.copy()
    with_six_roads["4C 2S"] += rules.PRICES["road"] * (6 - routes.roads["4C 2S"])
    return {
        "plain_routes": len(no_cards) - has_road.sum(),
        "road_routes": has_road.sum(),
        "six_buildings": _shortest_road_through(buildings=6),
        "route_roads": Assumed(routes.roads["2C 4S LR"] + rules.OPENING_SETTLEMENTS),
        "little_wool": (no_cards[list(rules.RESOURCES)].idxmin(axis=1) == "wool").all(),
        "road_cheapest": Either(
            dearest_with_road < others.min(), assumed=dearest_with_road < with_six_roads.min()
        ),
    }


def _shortest_road_through(buildings: int) -> int:
    """Try every road from a building in the middle of the island, one segment longer at a time."""
    middle = len(NAMES) // 2
    roads = [([middle], {middle})]  # the spots that a road passes, and those that are built on
    while all(len(built) < buildings for _, built in roads):
        longer = []
        for spots, built in roads:
            for spot in set(NEIGHBOURS[spots[-1]]) - set(spots):
                longer.append(([*spots, spot], built))
                if built.isdisjoint(NEIGHBOURS[spot]):  # the distance rule
                    longer.append(([*spots, spot], built | {spot}))
        roads = longer
    spots, _ = roads[0]
    return len(spots) - 1


def _pips_and_harbors() -> Values:
    board = boards.beginner()
    pips = board.pips()  # by resource
    tokens = sum(1 for number in board.numbers if number)
    break_even = [trade.break_even(2, extra_pips) for extra_pips in (2, 3)]
    at_harbor = trade.effective_pips(12, ratio=3)
    inland = trade.effective_pips(12, extra_pips=2)
    return {
        "tokens": tokens,
        "pips": pips.sum(),
        "marks": 10 < pips.mean() < 13,
        "harbor_2": break_even[0],
        "harbor_3": break_even[1],
        "harbor_settlements": Either(
            [needed / (pips.sum() / tokens) for needed in break_even],
            assumed=[needed / 4 for needed in break_even],
        ),
        "generic_harbor": at_harbor < inland,
    }
