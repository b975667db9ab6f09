"""What a built-in player has in mind: its weights, its aims, and its plan for this position.

Everything is priced in victory points. `make tune` starts from the values given here.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from catan_lib.game.engine.cards import RESOURCES
from catan_lib.game.engine.island import CORNERS
from catan_lib.game.engine.table import SEATS

Mind = Any  # one record of MIND


class Style(IntEnum):
    PLANNING = 0  # the standard and the casual player, who differ only in their weights
    RANDOM = 1
    OUTSIDE = 2  # a reader's function, for which the compiled loop stops


class Weight(NamedTuple):
    start: float
    meaning: str
    is_share: bool = False  # it lies between 0 and 1; the others are any positive number


WEIGHTS = {
    # Income
    "pip": Weight(0.12, "points that a pip is worth with a whole game to come"),
    "brick": Weight(0.9, "a pip of brick, against the average"),
    "lumber": Weight(0.9, "a pip of lumber"),
    "wool": Weight(0.8, "a pip of wool"),
    "grain": Weight(1.1, "a pip of grain"),
    "ore": Weight(1.1, "a pip of ore"),
    "late_roads": Weight(0.6, "what is left of brick's and lumber's worth at the end", True),
    "variety": Weight(2.5, "extra pips for the first few of each resource"),
    "road_pair": Weight(0.2, "extra for each pip of brick that a pip of lumber matches"),
    "city_pair": Weight(0.3, "extra for each pip of ore that a pip of grain matches"),
    "harbor": Weight(0.8, "how much a harbor's better ratio adds to the pips that it serves"),
    # The draft
    "second_pick": Weight(0.7, "how much the likely second settlement counts in the first", True),
    "room": Weight(0.15, "share of the best site two roads away that counts in the draft"),
    "opening_road": Weight(0.4, "pips for each brick or lumber in the opening hand"),
    # Building
    "settlement": Weight(1.0, "a settlement, before its income"),
    "city": Weight(1.0, "a city, before its income"),
    "last_piece": Weight(0.3, "extra for a city that frees the last settlement piece"),
    "block": Weight(0.3, "extra for a site that a rival could also take"),
    "cut": Weight(0.4, "extra for a site that cuts the Longest Road"),
    "road": Weight(0.4, "share of a site's worth that the road which reaches it earns", True),
    "far_site": Weight(0.5, "what is left of that for each further road needed", True),
    "spare_site": Weight(0.3, "what is left of that for each site already in reach", True),
    "contested": Weight(0.6, "what is left of that if a rival's road is there first", True),
    # The awards
    "longest_road": Weight(1.0, "the road that takes Longest Road"),
    "road_behind": Weight(0.6, "what is left of that for each road still to go", True),
    "road_ahead": Weight(0.5, "what is left of that for each road of lead", True),
    "road_early": Weight(0.4, "what is left of that at the start of the game", True),
    "road_dash": Weight(0.8, "extra if the hand can pay for all the roads needed now"),
    "take_award": Weight(0.5, "extra share for taking it from a rival who is about to win"),
    "largest_army": Weight(0.5, "extra for a card when one more knight takes Largest Army"),
    "army_behind": Weight(0.7, "what is left of that for each knight still to go", True),
    "army_ahead": Weight(0.4, "what is left of that for each knight of lead", True),
    # Development cards
    "dev_card": Weight(0.45, "a development card at the start, before the army"),
    "late_dev_card": Weight(0.45, "the same at the end"),
    "gamble": Weight(0.5, "how much its chance of being the winning point counts", True),
    "unblock": Weight(0.03, "extra for a card, for each own pip that the robber blocks"),
    "hold_knight": Weight(2.0, "blocked pips that it takes to play a knight"),
    "army_hurry": Weight(3.0, "the same pips, for a knight that the army needs"),
    "hold_monopoly": Weight(1.0, "gain that it takes to play a Monopoly early in the game"),
    "hold_plenty": Weight(0.4, "gain that it takes to play Year of Plenty"),
    "hold_roads": Weight(0.3, "worth of the first road that it takes to play Road Building"),
    # The hand
    "card": Weight(0.14, "a resource card in hand"),
    "scarce_card": Weight(0.6, "extra share for a card that one does not produce"),
    "saving": Weight(0.8, "share of a purchase's profit that counts while it is put off", True),
    "impatience": Weight(0.06, "how fast that fades with each roll of waiting"),
    "second_goal": Weight(0.2, "how much the next best purchase counts too", True),
    "caution": Weight(1.3, "how much a card that a 7 would take counts"),
    # Rivals
    "rival_pips": Weight(0.15, "points that each of a rival's pips counts for, early"),
    "rival_cards": Weight(0.5, "points that each of a rival's hidden cards counts for"),
    "rob_leader": Weight(0.35, "how fast the wish to rob a rival grows with their lead"),
    "own_hex": Weight(2.0, "an own pip blocked, against a rival's"),
    "only_source": Weight(0.5, "extra for blocking all of a rival's pips of a resource"),
    "steal": Weight(3.0, "a stolen card, in blocked pips"),
    "full_hand": Weight(0.15, "the same, for each card in the victim's hand"),
    "offer_margin": Weight(0.05, "gain that it takes to make an offer"),
    "accept_margin": Weight(0.04, "gain that it takes to accept one"),
    "feed_leader": Weight(0.04, "more gain for each point that the offer's maker is ahead"),
    "embargo": Weight(2.0, "no trade with a rival who may be this few points from winning"),
}
# Not tuned, since they are for variations: see `Player`.
SETTINGS = {
    "carelessness": 0.0,  # how far it misjudges each site, as a share of its worth
    "trust_forecast": 0.5,  # how far a forecast of the next roll holds for the robber's whole stay
}

ITEMS = 4
ROAD, SETTLEMENT_ITEM, CITY_ITEM, DEV_CARD = range(ITEMS)

_AIMS: list[tuple[Any, ...]] = [
    ("style", np.int64),
    ("trades", np.int64),
    ("uses_forecast", np.int64),
    ("most_cities", np.int64),  # more than these are worth little to a player with a set victory
    ("most_buildings", np.int64),
    ("most_card_points", np.int64),
    ("outlook", np.float64, 13),  # the pips that it expects of each total on the next roll
]
_PLAN: list[tuple[Any, ...]] = [
    ("planned_at", np.int64),  # `_plan.stamp` of the position that the rest is for
    ("future", np.float64),  # how much of a 10-point game is to come: about 1 at its start
    ("pip_worth", np.float64, RESOURCES),
    ("card_worth", np.float64, RESOURCES),
    ("rolls_per_card", np.float64, RESOURCES),
    ("trade_worth", np.float64, RESOURCES),  # one over the ratio
    ("income", np.float64),
    ("worth", np.float64, ITEMS),  # of the best road, settlement, city and card; 0 if none
    ("profit", np.float64, ITEMS),  # the same, less the worth of the cards that it costs
    ("place", np.int64, ITEMS),
    ("roads_to_award", np.int64),
    ("site_worth", np.float64, CORNERS),  # negative until it has been worked out
    ("gone", np.int64, CORNERS),  # in the draft, what it expects to be closed by then
    ("threat", np.float64, SEATS),
]
_NUMBERS = [(name, np.float64) for name in (*WEIGHTS, *SETTINGS)]
MIND = np.dtype((np.record, _NUMBERS + _AIMS + _PLAN), align=True)
