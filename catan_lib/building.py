"""Rolls until you can buy something, trading with the bank when that completes the purchase.

Each item is timed on its own from the same hand. There is no robber, no discard, no trade between
players, and no wait for your turn.
"""

import numpy as np
import pandas as pd
from empiricaldist import Pmf
from numpy.typing import ArrayLike

from catan_lib import income, simulation, trade
from catan_lib.checks import choice, whole
from catan_lib.compiled import kernel
from catan_lib.dice.model import DiceModel, as_totals
from catan_lib.dice.names import named
from catan_lib.income import Production
from catan_lib.rules import COSTS, OUTCOMES, PIPS, RESOURCES
from catan_lib.simulation import Array
from catan_lib.trade import Harbors, shortfall
from catan_lib.typed import Amounts, counts

__all__ = ["exact", "expected", "simulate", "summary"]

TAIL = 1e-13
MAX_RUNS = 20_000_000
_NEVER = 2**62
_CHANCES = np.array([PIPS.get(total, 0) / OUTCOMES for total in range(13)])
_ITEMS = pd.Index(COSTS, name="item")


def exact(production: Production, item: str, *, harbors: Harbors = (), hand: Amounts = None) -> Pmf:
    """The distribution of rolls until the item is affordable, with fair dice.

    >>> round(float(exact("wool 2", "road").mean()), 6)
    288.0
    """
    cards, held, ratio = _position(production, harbors, hand)
    cost = trade.cost_of(item)
    if not cards.any() and shortfall(held, cost, ratio) > 0:
        raise ValueError(
            f"a {choice('item', item, COSTS)} can never be bought: "
            "the production is empty and the hand cannot pay for it"
        )
    chances = _finishing(*_chain(cards, held, cost, ratio))
    first = np.flatnonzero(chances)[0]
    rolls = pd.Index(np.arange(first, len(chances)), name="rolls")
    return Pmf(chances[first:], index=rolls, name="chance")


def expected(
    production: Production, *, harbors: Harbors = (), hand: Amounts = None
) -> "pd.Series[float]":
    """Exact mean rolls for each item, with fair dice; infinite if it can never be bought.

    >>> round(float(expected("wool 2")["city"]))
    720
    """
    return pd.Series(mean_rolls(*_position(production, harbors, hand)), _ITEMS, name="mean rolls")


def mean_rolls(cards: Array, held: Array, ratio: Array) -> list[float]:
    """`expected` for callers that have checked arrays and many of them."""
    return [_mean(*_chain(cards, held, cost, ratio)) for cost in trade.COST_TABLE]


def simulate(
    production: Production,
    *,
    runs: int = 1000,
    max_rolls: int = 120,
    seed: int = 0,
    harbors: Harbors = (),
    hand: Amounts = None,
    dice_model: DiceModel = "fair",
    totals: ArrayLike | None = None,
) -> pd.DataFrame:
    """Rolls needed, with a row per run and a column per item; <NA> past `max_rolls`.

    With `totals` (one game, or games × rolls) it replays those in place of rolling.

    >>> simulate("brick 6; lumber 8", totals=[6, 7, 8]).loc[0].tolist()
    [3, <NA>, <NA>, <NA>]
    """
    cards, held, ratio = _position(production, harbors, hand)
    runs, max_rolls = whole("runs", runs, 1, MAX_RUNS), whole("max_rolls", max_rolls, 1)

    def timed(block: Array) -> Array:
        return _replay(block, cards, held, trade.COST_TABLE, ratio)

    if totals is None:
        times = np.hstack(list(named(dice_model).blocks(timed, runs, max_rolls, seed)))
    else:
        times = timed(np.atleast_2d(as_totals(totals))[:, :max_rolls].copy())
    columns = [pd.arrays.IntegerArray(column, column < 0) for column in times]
    found = pd.DataFrame(dict(zip(COSTS, columns, strict=True)), copy=False)
    return found.rename_axis(index="run", columns="item")


def summary(times: pd.DataFrame) -> pd.DataFrame:
    """Unfinished runs and mean rolls for each item of a simulation.

    The mean is <NA> if any run is unfinished, since a mean of the others would be too low.

    >>> summary(simulate("wool 2", runs=10)).loc["city"].tolist()
    [10, <NA>]
    """
    means = [pd.NA if rolls.hasnans else simulation.mean(rolls) for _, rolls in times.items()]
    columns = {"unfinished runs": times.isna().sum(), "mean rolls": pd.Series(means, times.columns)}
    return pd.DataFrame(columns).astype(object)


def _position(
    production: Production, harbors: Harbors, hand: Amounts
) -> tuple[Array, Array, Array]:
    held = np.array(counts("resource", hand, RESOURCES))
    return income.by_total(production), held, trade.ratio_row(harbors)


@kernel
def _replay(totals: Array, cards: Array, held: Array, costs: Array, ratio: Array) -> Array:
    """Rolls until each item, or -1.

    A new card cuts a shortfall by one at most, so an item is looked at again only once enough cards
    have come. `due` is that number of cards.
    """
    times = np.full((len(costs), len(totals)), -1, dtype=np.int64)
    hand, gains, rolls = held.copy(), cards.sum(axis=1), totals.shape[1]
    at_first = np.array([shortfall(held, cost, ratio) for cost in costs])
    due = at_first.copy()
    for run in range(len(totals)):
        for resource in range(5):
            hand[resource] = held[resource]
        for item in range(4):
            due[item] = at_first[item]
        collected = roll = 0
        while True:
            soonest = _NEVER
            for item in range(4):
                if due[item] <= collected:
                    missing = shortfall(hand, costs[item], ratio)
                    due[item] = collected + missing if missing > 0 else _NEVER
                    times[item, run] = -1 if missing > 0 else roll
                soonest = min(soonest, due[item])
            if soonest == _NEVER or roll == rolls:
                break
            while collected < soonest and roll < rolls:
                total = np.uint16(totals[run, roll])  # unsigned, it indexes faster
                for resource in range(5):
                    hand[resource] += cards[total, resource]
                collected, roll = collected + gains[total], roll + 1
    return times


@kernel
def _chain(cards: Array, held: Array, cost: Array, ratio: Array) -> tuple[Array, Array]:
    """The hands short of `cost` as a Markov chain, numbered so that a roll never leads back.

    Returns each hand's successor on each paying total, and those totals' chances. One past the
    last hand stands for "bought". A full trade's worth of spare cards is only ever good for one
    card of any kind, so it is folded into a count of `trades`, which keeps the hands few.
    """
    paying = np.flatnonzero(cards.sum(axis=1))
    sizes = cost + ratio
    bought = sizes.prod() * cost.sum()
    hand = held.copy()

    def code(hand: Array, trades: int) -> int:
        if shortfall(hand, cost, ratio) <= trades:
            return int(bought)
        digits, place = 0, 1
        for resource in range(len(hand)):
            kept = hand[resource]
            while kept >= sizes[resource]:
                kept -= ratio[resource]
                trades += 1
            digits += kept * place
            place *= sizes[resource]
        return digits + trades * place

    reached = np.zeros(bought + 1, dtype=np.bool_)
    reached[code(hand, 0)] = True
    successors, before = np.empty((bought, len(paying)), dtype=np.int32), hand.copy()
    numbering, hands = np.empty(bought + 1, dtype=np.int32), 0
    for state in range(bought):
        if reached[state]:
            trades = state
            for resource in range(len(hand)):
                trades, before[resource] = divmod(trades, sizes[resource])
            for column, total in enumerate(paying):
                for resource in range(len(hand)):
                    hand[resource] = before[resource] + cards[total, resource]
                successors[hands, column] = code(hand, trades)
                reached[successors[hands, column]] = True
            numbering[state] = hands
            hands += 1
    numbering[bought] = hands
    return numbering[successors[:hands].ravel()].reshape(hands, len(paying)), _CHANCES[paying]


@kernel
def _mean(successors: Array, chances: Array) -> float:
    rolls, moving = np.zeros(len(successors) + 1), chances.sum()
    for hand in range(len(successors) - 1, -1, -1):
        ahead = 1.0
        for column in range(len(chances)):
            ahead += chances[column] * rolls[successors[hand, column]]
        rolls[hand] = ahead / moving
    return float(rolls[0])


@kernel
def _finishing(successors: Array, chances: Array) -> Array:
    """The chance of finishing on each roll.

    Which cards arrive is independent of when they do. So follow the hands over paying rolls
    alone, of which there are few, and then spread those out among the idle rolls.
    """
    hands, moving = len(successors), chances.sum()
    mass, by_payouts = np.zeros(hands + 1), [0.0 if hands else 1.0]
    mass[0] = 1
    while mass[:hands].any():
        mass[hands] = 0
        for hand in range(hands - 1, -1, -1):
            if mass[hand]:
                for column in range(len(chances)):
                    mass[successors[hand, column]] += mass[hand] * chances[column] / moving
                mass[hand] = 0
        by_payouts.append(mass[hands])

    to_go = np.array(by_payouts)  # the chance of each number of paying rolls still needed
    by_rolls = [to_go[0]]
    while to_go[1:].sum() > TAIL:
        to_go[0] = 0
        for payouts in range(1, len(to_go)):
            to_go[payouts - 1] += to_go[payouts] * moving
            to_go[payouts] *= 1 - moving
        by_rolls.append(to_go[0])
    return np.array(by_rolls)
