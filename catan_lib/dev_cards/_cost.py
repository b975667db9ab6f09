"""What a target costs, once the side effects of the cards drawn on the way are paid back."""

import math
from dataclasses import dataclass, replace

import numpy as np
from empiricaldist import Pmf

from catan_lib import checks, typed
from catan_lib.dev_cards._reading import Target, read_chase
from catan_lib.dev_cards._stops import KINDS, ROAD_BUILDING, distribution, pooled_sets, stops
from catan_lib.rules import LARGEST_ARMY, LARGEST_DECK, PRICES
from catan_lib.simulation import Array
from catan_lib.typed import Amounts

# What each side effect is taken to be worth, in resources: Board Game Analysis's guesses.
VALUES = {"knight": 1.0, "road_building": 4.0, "year_of_plenty": 2.0, "monopoly": 4.0}


def net_cost(
    target: Target,
    *,
    road_cards: int = 1,
    extra_point: float = 0,
    values: Amounts = None,
    hand: Amounts = None,
    gone: Amounts = None,
    deck: Amounts = None,
) -> float:
    """Expected resources still to pay for the target, less the side effects of the cards drawn.

    Only `road_cards` Road Building cards are of use, counting any in `hand`. A point past the
    target is worth `extra_point` resources. `values` replaces any of the usual worths: knight 1,
    Year of Plenty 2, Road Building 4 and Monopoly 4.

    >>> round(net_cost(3), 2)
    10.99
    """
    read_chase(target, hand, gone, deck).require_reachable()
    ahead = outlook(
        target,
        road_cards=road_cards,
        extra_point=extra_point,
        values=values,
        hand=hand,
        gone=gone,
        deck=deck,
    )
    return ahead.net_cost


@dataclass(frozen=True)
class Outlook:
    """The chance that the deck can meet a target and, given that it can, what that will take."""

    p_reachable: float
    draws: Pmf | None  # the number of cards still to draw
    net_cost: float  # in resources
    p_overshoot: float  # the chance of ending with more points than the target


_OUT_OF_REACH = Outlook(p_reachable=0.0, draws=None, net_cost=math.inf, p_overshoot=0.0)


def outlook(
    target: Target,
    *,
    face_down: int = 0,
    army: int = LARGEST_ARMY,
    road_cards: int = 1,
    extra_point: float = 0,
    values: Amounts = None,
    hand: Amounts = None,
    gone: Amounts = None,
    deck: Amounts = None,
) -> Outlook:
    """The `Outlook` for a target, when opponents also hold `face_down` cards that you have not seen.

    It takes `army` knights to win Largest Army. The other options are those of `net_cost`.

    >>> round(outlook(7, face_down=1).p_reachable, 6)  # unless it is one of the five points
    0.8
    """
    worths = VALUES | typed.amounts("card with a side effect", values, VALUES)
    road_cards = checks.whole("road_cards", road_cards, 0, LARGEST_DECK)
    extra_point = checks.number("extra_point", extra_point, 0, 1000)
    chase = read_chase(target, hand, gone, deck)
    chase = replace(chase, army=checks.whole("army", army, LARGEST_ARMY))
    face_down = checks.whole("face_down", face_down, 0, chase.deck.sum())
    if not chase.is_reachable():
        return _OUT_OF_REACH

    ends = stops(chase)
    draws, chances = ends.draws, ends.chances
    # Unseen cards might as well lie at the bottom of the deck: they only cut the drawing short.
    in_time = draws <= chase.deck.sum() - face_down
    if not in_time.any():
        return _OUT_OF_REACH
    p_reachable = 1.0 if in_time.all() else float(chances[in_time].sum())
    chances = chances * in_time / p_reachable

    road_cards_wanted = max(0, road_cards - chase.hand[ROAD_BUILDING])
    sets, chance_of_set = pooled_sets(chase)
    worth_of_set = _side_effects(sets, worths, road_cards_wanted)
    mean_worth_by_size = np.bincount(sets.sum(axis=1), weights=chance_of_set * worth_of_set)
    paid_back = _side_effects(ends.counted, worths, road_cards_wanted)
    costs = PRICES["dev_card"] * draws - paid_back - mean_worth_by_size[ends.others]
    extra_points = chase.extra_points(ends.counted)
    if draws.any():  # a hand that is past the target already earns nothing new
        costs -= extra_point * extra_points
    return Outlook(
        p_reachable=p_reachable,
        draws=distribution(draws, chances, "cards drawn"),
        net_cost=float((chances * costs).sum()),
        p_overshoot=float(chances[extra_points > 0].sum()),
    )


def _side_effects(drawn: Array, worths: dict[str, float], road_cards_wanted: int) -> Array:
    """What playing each set of cards is worth, in resources."""
    played = drawn.copy()
    played[:, ROAD_BUILDING] = np.minimum(drawn[:, ROAD_BUILDING], road_cards_wanted)
    return np.asarray(played @ [worths.get(kind, 0.0) for kind in KINDS])
