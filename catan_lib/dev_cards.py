"""Exact odds and costs of drawing development cards until a target is met.

A target is a number of points, or cards such as ``{"knight": 3}`` or "knight 3". It includes
the cards in `hand`. Cards that opponents are known to have are `gone`. Three knights always
count as Largest Army.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from empiricaldist import Pmf

from catan_lib.checks import number, whole
from catan_lib.rules import AWARD_POINTS, DECK, LARGEST_ARMY, PRICES
from catan_lib.simulation import Array
from catan_lib.typed import Amounts, amounts, counts

__all__ = [
    "army_turns",
    "draws_for",
    "draws_for_points",
    "net_cost",
    "outcomes",
    "reachable",
    "remaining",
]

Target = int | str | Mapping[str, float]

# What each side effect is taken to be worth, in resources: Board Game Analysis's guesses.
VALUES = {"knight": 1.0, "road_building": 4.0, "year_of_plenty": 2.0, "monopoly": 4.0}


def remaining(*, hand: Amounts = None, gone: Amounts = None) -> "pd.Series[int]":
    """The cards still in the deck.

    >>> int(remaining(hand={"knight": 3})["knight"])
    11
    """
    return pd.Series(_left(hand, gone), pd.Index(DECK, name="card"), name="cards").astype(int)


def reachable(target: Target, *, hand: Amounts = None, gone: Amounts = None) -> bool:
    """Whether buying the whole of the remaining deck would meet the target.

    >>> reachable(7, gone={"victory_point": 1})
    False
    """
    return bool(_margin(target, _cards(hand) + _left(hand, gone)) >= 0)


def outcomes(target: Target, *, hand: Amounts = None, gone: Amounts = None) -> pd.DataFrame:
    """Every set of cards that drawing can stop on.

    A row has the cards drawn of each kind, their number (`draws`), the `extra_points` past a
    target of points, and its `chance`.

    >>> round(float(outcomes(1).query("extra_points > 0").chance.sum()), 4)
    0.3756
    """
    drawn, chance, margin = _stops(target, hand, gone)
    extra = margin if _is_points(target) else 0
    cards = dict(zip(DECK, drawn, strict=True))
    return pd.DataFrame({**cards, "draws": drawn.sum(0), "extra_points": extra, "chance": chance})


def draws_for(*, hand: Amounts = None, gone: Amounts = None, **wanted: int) -> Pmf:
    """The distribution of cards drawn until you hold the wanted cards.

    The kinds are knight, victory_point, road_building, year_of_plenty and monopoly.

    >>> round(float(draws_for(knight=3).mean()), 6)
    5.2
    """
    return _draws(wanted, hand, gone)


def draws_for_points(points: int, *, hand: Amounts = None, gone: Amounts = None) -> Pmf:
    """The distribution of cards drawn until your hand is worth at least `points`.

    >>> round(float(draws_for_points(3).mean()), 2)
    6.39
    """
    return _draws(whole("points", points), hand, gone)


def net_cost(
    target: Target,
    *,
    road_cards: int = 1,
    extra_point: float = 0,
    values: Amounts = None,
    hand: Amounts = None,
    gone: Amounts = None,
) -> float:
    """Expected resources still to pay for the target, less the side effects of the cards drawn.

    Only `road_cards` Road Building cards are of use, counting any in `hand`. A point past the
    target is worth `extra_point`. `values` replaces any of the usual worths: knight 1, Year
    of Plenty 2, Road Building 4 and Monopoly 4.

    >>> round(net_cost(3), 2)
    10.99
    """
    _require(target, hand, gone)
    worth: Any = {"road_cards": road_cards, "extra_point": extra_point, "values": values}
    return outlook(target, hand=hand, gone=gone, **worth).net_cost


@dataclass(frozen=True)
class Outlook:
    """The chance that the deck can meet a target and, given that it can, what that will take."""

    p_reachable: float
    draws: Pmf | None
    net_cost: float
    p_overshoot: float


def outlook(
    target: Target,
    *,
    face_down: int = 0,
    road_cards: int = 1,
    extra_point: float = 0,
    values: Amounts = None,
    hand: Amounts = None,
    gone: Amounts = None,
) -> Outlook:
    """As `net_cost`, when opponents also hold `face_down` cards that you have not seen.

    >>> round(outlook(7, face_down=1).p_reachable, 6)  # unless it is one of the five points
    0.8
    """
    worth = VALUES | amounts("card with a side effect", values, VALUES)
    useful = whole("road_cards", road_cards, 0, DECK["road_building"])
    extra_point = number("extra_point", extra_point, 0, 1000)
    unseen = _left(hand, gone).sum()
    in_deck = unseen - whole("face_down", face_down, 0, unseen)
    out_of_reach = Outlook(0.0, None, math.inf, 0.0)
    if not reachable(target, hand=hand, gone=gone):
        return out_of_reach
    drawn, chance, margin = _stops(target, hand, gone)
    # Unseen cards might as well lie at the bottom of the deck: they only cut the drawing short.
    in_time = drawn.sum(axis=0) <= in_deck
    if not in_time.any():
        return out_of_reach
    p_reachable = 1.0 if in_time.all() else float(chance[in_time].sum())
    chance, extra = chance * in_time / p_reachable, margin * _is_points(target)

    used = dict(zip(DECK, drawn, strict=True))
    useful -= dict(zip(DECK, _cards(hand), strict=True))["road_building"]
    used["road_building"] = np.minimum(used["road_building"], max(0, useful))
    cost = PRICES["dev_card"] * drawn.sum(axis=0) - sum(worth[card] * used[card] for card in worth)
    cost = cost - extra_point * extra * drawn.any()
    draws = _pmf(drawn.sum(axis=0), chance, "cards drawn")
    return Outlook(p_reachable, draws, float((chance * cost).sum()), float(chance[extra > 0].sum()))


def army_turns(
    *, knights: int = LARGEST_ARMY, cards_per_turn: int = 1, gone: Amounts = None
) -> Pmf:
    """The distribution of the turn on which you play your last knight, buying from turn 1.

    You play one card a turn, and none on the turn that you bought it.

    >>> round(float(army_turns().mean()), 6)
    6.2
    """
    knights = whole("knights", knights, 1)
    cards_per_turn = whole("cards_per_turn", cards_per_turn, 1, sum(DECK.values()))
    _require({"knight": knights}, None, gone)
    deck = _left(None, gone)
    # A state is (knights drawn, the turn on which the latest of them gets played).
    states = {(0, 0): 1.0}
    for position in range(deck.sum()):
        bought_on = position // cards_per_turn + 1
        following: dict[tuple[int, int], float] = {}
        for (found, turn), chance in states.items():
            knight = (deck[0] - found) / (deck.sum() - position) if found < knights else 0
            steps = ((found + 1, max(turn, bought_on) + 1), knight), ((found, turn), 1 - knight)
            for state, step in steps:
                if step > 0:
                    following[state] = following.get(state, 0) + chance * step
        states = following
    return _pmf(np.array([turn for _, turn in states]), np.array(list(states.values())), "turn")


def _cards(given: Amounts) -> Array:
    return np.array(counts("development card", given, DECK))


def _left(hand: Amounts, gone: Amounts) -> Array:
    taken = _cards(hand) + _cards(gone)
    for (card, printed), out in zip(DECK.items(), taken, strict=True):
        if out > printed:
            raise ValueError(f"hand and gone hold {out} {card} cards, but the deck has {printed}")
    left: Array = np.array(list(DECK.values())) - taken
    return left


def _is_points(target: Target) -> bool:
    return target.strip().isdecimal() if isinstance(target, str) else not hasattr(target, "items")


def _margin(target: Target, held: Array) -> Array:
    """How far each hand is past the target; negative while it is short. Kinds are on axis 0."""
    if isinstance(target, int) or _is_points(target):
        points = held[1] + AWARD_POINTS * (held[0] >= LARGEST_ARMY)
        return np.asarray(points - whole("points", target, 0, 1000))
    return np.asarray((held.T - _cards(target)).T.min(axis=0))


def _require(target: Target, hand: Amounts, gone: Amounts) -> None:
    if not reachable(target, hand=hand, gone=gone):
        goal = f"{target} points" if _is_points(target) else target
        deck = ", ".join(f"{n} {card}" for card, n in remaining(hand=hand, gone=gone).items())
        raise ValueError(f"the target of {goal} is out of reach: the deck has only {deck} left")


def _stops(target: Target, hand: Amounts, gone: Amounts) -> tuple[Array, Array, Array]:
    """The cards drawn (kinds × stops), and each stop's chance and margin."""
    _require(target, hand, gone)
    left = _left(hand, gone)
    drawn = np.indices(tuple(left + 1)).reshape(len(DECK), -1)
    margin = _margin(target, drawn + _cards(hand)[:, None])
    met = margin >= 0
    if met[0]:
        return drawn[:, :1], np.ones(1), margin[:1]
    # The chance that the top cards are this set, in any order (multivariate hypergeometric) ...
    chance = 1 / _choose(left.sum())[drawn.sum(axis=0)]
    last_cards = np.zeros(len(met))
    for kind, cards in enumerate(drawn):
        chance *= _choose(left[kind])[cards]
        # ... times the share of its cards that, drawn last, would be the one to meet the target.
        last_cards += cards * ~np.roll(met, math.prod(left[kind + 1 :] + 1))
    stops = met & (last_cards > 0)
    return drawn[:, stops], (chance * last_cards)[stops] / drawn.sum(axis=0)[stops], margin[stops]


def _choose(cards: int) -> Array:
    return np.array([math.comb(cards, taken) for taken in range(cards + 1)], dtype=float)


def _draws(target: Target, hand: Amounts, gone: Amounts) -> Pmf:
    drawn, chance, _ = _stops(target, hand, gone)
    return _pmf(drawn.sum(axis=0), chance, "cards drawn")


def _pmf(values: Array, chances: Array, name: str) -> Pmf:
    summed = np.bincount(values, chances)
    seen = np.flatnonzero(summed)
    return Pmf(summed[seen], index=pd.Index(seen, name=name), name="chance")
