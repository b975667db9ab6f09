"""Resource cards, as five counts in the order of `rules.RESOURCES`.

They are tuples, so a player can imagine any hand without changing the real one.
"""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.simulation import Array

Cards = tuple[int, int, int, int, int]

RESOURCES = len(rules.RESOURCES)
BRICK, LUMBER, WOOL, GRAIN, ORE = range(RESOURCES)
NO_CARDS: Cards = (0, 0, 0, 0, 0)
ONE_OF_EACH: Cards = (1, 1, 1, 1, 1)


def _cost(item: str) -> Cards:
    brick, lumber, wool, grain, ore = (rules.COSTS[item].get(name, 0) for name in rules.RESOURCES)
    return brick, lumber, wool, grain, ore


ROAD_COST = _cost("road")
SETTLEMENT_COST = _cost("settlement")
CITY_COST = _cost("city")
DEV_CARD_COST = _cost("dev_card")


@inner
def cards_in(row: Array) -> Cards:
    return row[BRICK], row[LUMBER], row[WOOL], row[GRAIN], row[ORE]


@inner
def some(resource: int, count: int) -> Cards:
    """`count` cards of one resource."""
    return (
        count if resource == BRICK else 0,
        count if resource == LUMBER else 0,
        count if resource == WOOL else 0,
        count if resource == GRAIN else 0,
        count if resource == ORE else 0,
    )


@inner
def plus(a: Cards, b: Cards) -> Cards:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4]


@inner
def minus(a: Cards, b: Cards) -> Cards:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3], a[4] - b[4]


@inner
def times(cards: Cards, count: int) -> Cards:
    return cards[0] * count, cards[1] * count, cards[2] * count, cards[3] * count, cards[4] * count


@inner
def beyond(a: Cards, b: Cards) -> Cards:
    """The cards of `a` that `b` does not match."""
    more = minus(a, b)
    return max(more[0], 0), max(more[1], 0), max(more[2], 0), max(more[3], 0), max(more[4], 0)


@inner
def size(cards: Cards) -> int:
    return cards[0] + cards[1] + cards[2] + cards[3] + cards[4]


@inner
def covers(hand: Cards, cost: Cards) -> bool:
    return min(minus(hand, cost)) >= 0


@inner
def overlap(a: Cards, b: Cards) -> bool:
    """Whether some resource is in both."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4] > 0


@inner
def commonest(cards: Cards) -> int:
    """The resource of which there is most."""
    found = 0
    for resource in range(RESOURCES):
        if cards[resource] > cards[found]:
            found = resource
    return found


@inner
def handfuls(cards: Cards) -> int:
    """The ways to take any number of these cards, or none. `handful` gives each by its number."""
    ways = 1
    for count in cards:
        ways *= count + 1
    return ways


@inner
def handful(cards: Cards, number: int) -> Cards:
    taken = NO_CARDS
    for resource in range(RESOURCES):
        number, count = divmod(number, cards[resource] + 1)
        taken = plus(taken, some(resource, count))
    return taken
