"""Every fact of the game, once."""

__all__ = ["COSTS", "DECK", "HEXES", "PIPS", "PRICES", "RESOURCES", "TOTALS"]

RESOURCES = ("brick", "lumber", "wool", "grain", "ore")

# Names from other editions and from table talk, and the terrain that yields each resource.
OTHER_NAMES = {
    "brick": ("clay", "hill"),
    "lumber": ("wood", "timber", "forest"),
    "wool": ("sheep", "pasture"),
    "grain": ("wheat", "field"),
    "ore": ("stone", "rock", "mountain"),
    "dev_card": ("development_card", "dev", "card"),
    "city": ("cities",),
    "knight": ("soldier",),
    "victory_point": ("vp", "point", "victory"),
    "road_building": ("road_builder",),
    "year_of_plenty": ("years_of_plenty", "yop", "plenty", "invention"),
    "monopoly": ("monopolies",),
}

TOTALS = tuple(range(2, 13))  # of two dice
# A total's pips are the ways to roll it: the dots on its token.
PIPS = {total: 6 - abs(total - 7) for total in TOTALS}
OUTCOMES = sum(PIPS.values())  # the 36 ways that two dice can fall
NUMBERS = tuple(total for total in TOTALS if total != 7)  # those that a hex can have

COSTS = {
    "road": {"brick": 1, "lumber": 1},
    "settlement": {"brick": 1, "lumber": 1, "wool": 1, "grain": 1},
    "city": {"grain": 2, "ore": 3},
    "dev_card": {"wool": 1, "grain": 1, "ore": 1},
}
PRICES = {item: sum(cost.values()) for item, cost in COSTS.items()}  # in cards of any kind
PIECES = {"road": 15, "settlement": 5, "city": 4}  # of each player
OPENING_SETTLEMENTS = 2
MOST_PLAYERS = 4
BANK = 19  # cards of each resource

DECK = {"knight": 14, "victory_point": 5, "road_building": 2, "year_of_plenty": 2, "monopoly": 2}
LARGEST_DECK = 100  # the most cards that a deck of the reader's may have
FREE_ROADS = 2  # from one Road Building card
PLENTY_CARDS = 2  # from one Year of Plenty

WINNING_POINTS = 10
DISCARD_LIMIT = 7  # the largest hand that is safe when a 7 is rolled
RANKED_POINTS = 15  # Colonist's ranked games of two
RANKED_DISCARD_LIMIT = 9
AWARD_POINTS = 2  # for Longest Road, and for Largest Army
LARGEST_ARMY = 3  # the fewest knights that win it
LONGEST_ROAD = 5
SPARED_POINTS = 2  # a friendly robber spares a player who shows no more

# Cards of one resource that buy one card of any other.
BANK_RATIO = 4
GENERIC_HARBOR_RATIO = 3
RESOURCE_HARBOR_RATIO = 2

HEXES = {"brick": 3, "lumber": 4, "wool": 4, "grain": 4, "ore": 3, "desert": 1}
# The numbers in the order of the letters on their backs.
TOKENS = (5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11)
ROW_LENGTHS = (3, 4, 5, 4, 3)  # hexes, from the top
# Anticlockwise from the top left, as on the beginners' board.
HARBORS = ("3:1", "lumber", "brick", "3:1", "3:1", "wool", "3:1", "ore", "grain")
BEGINNER_BOARD = """
        ore 10   wool 2   lumber 9
   grain 12  brick 6   wool 4   brick 10
grain 9  lumber 11  desert 0  lumber 3  ore 8
   lumber 8   ore 3   grain 4   wool 5
        brick 5   grain 6   wool 11
"""
