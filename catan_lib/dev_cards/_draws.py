"""How many cards a target takes."""

import pandas as pd
from empiricaldist import Pmf

from catan_lib import checks
from catan_lib.dev_cards._reading import Target, read_chase, read_deck
from catan_lib.dev_cards._stops import KINDS, Chase, distribution, pooled_sets, stops
from catan_lib.typed import Amounts


def remaining(
    *, hand: Amounts = None, gone: Amounts = None, deck: Amounts = None
) -> "pd.Series[int]":
    """The number of cards of each kind still in the deck.

    >>> int(remaining(hand={"knight": 3})["knight"])
    11
    >>> int(remaining(deck="knight 20").sum())
    31
    """
    left = read_deck(hand, gone, deck)
    return pd.Series(left, index=pd.Index(KINDS, name="card"), name="cards").astype(int)


def reachable(
    target: Target, *, hand: Amounts = None, gone: Amounts = None, deck: Amounts = None
) -> bool:
    """Whether buying the whole of the remaining deck would meet the target.

    >>> reachable(7, gone={"victory_point": 1})
    False
    """
    return read_chase(target, hand, gone, deck).is_reachable()


def outcomes(
    target: Target, *, hand: Amounts = None, gone: Amounts = None, deck: Amounts = None
) -> pd.DataFrame:
    """A table of every set of cards that drawing can stop on.

    A row has the cards drawn of each kind, their number (`draws`), the `extra_points` past a
    target of points, and its `chance`.

    >>> round(float(outcomes(1).query("extra_points > 0").chance.sum()), 4)
    0.3756
    """
    chase = read_chase(target, hand, gone, deck)
    ends = stops(chase)
    sets, chance_of_set = pooled_sets(chase)

    # Pair each way to stop with each set from the pool that has as many cards as it drew from there.
    by_stop = pd.DataFrame({"stop": range(len(ends.others)), "others": ends.others})
    by_set = pd.DataFrame({"pooled": range(len(sets)), "others": sets.sum(axis=1)})
    stop, pooled = by_stop.merge(by_set)[["stop", "pooled"]].to_numpy().T
    drawn = ends.counted[stop] + sets[pooled]
    found = pd.DataFrame(drawn, columns=KINDS).assign(
        draws=drawn.sum(axis=1),
        extra_points=chase.extra_points(drawn),
        chance=ends.chances[stop] * chance_of_set[pooled],
    )
    return found.sort_values(KINDS, ignore_index=True)


def draws_for(
    *, hand: Amounts = None, gone: Amounts = None, deck: Amounts = None, **wanted: int
) -> Pmf:
    """The distribution of the number of cards drawn until you hold the wanted cards.

    The kinds are knight, victory_point, road_building, year_of_plenty and monopoly.

    >>> round(float(draws_for(knight=3).mean()), 6)
    5.2
    """
    return _cards_drawn(read_chase(wanted, hand, gone, deck))


def draws_for_points(
    points: int, *, hand: Amounts = None, gone: Amounts = None, deck: Amounts = None
) -> Pmf:
    """The distribution of the number of cards drawn until your hand is worth at least `points`.

    >>> round(float(draws_for_points(3).mean()), 2)
    6.39
    """
    return _cards_drawn(read_chase(checks.whole("points", points), hand, gone, deck))


def _cards_drawn(chase: Chase) -> Pmf:
    ends = stops(chase)
    return distribution(ends.draws, ends.chances, "cards drawn")
