"""Nick Parlante's "Dice Odds for Settlers of Catan"."""

from collections import Counter
from itertools import product

from catan_kit.ledger._values import Values
from catan_lib import dice, rules

ROLLS = 50  # in the article's game


def computed() -> Values:
    return _one_roll() | _rain_and_oversleeping() | _missing_numbers()


def _one_roll() -> Values:
    ways = Counter(red + yellow for red, yellow in product(range(1, 7), repeat=2))
    return {
        **{f"odds_{total}": ways[total] / ways.total() for total in range(2, 8)},
        "outcomes": ways.total(),
        "ways_4": ways[4],
        "dots": (rules.PIPS[2], rules.PIPS[3]),
        "not_3": dice.p_missing(3, rolls=1),
    }


def _rain_and_oversleeping() -> Values:
    """The article's example, as a hundred days of which ten have both."""
    rainy, overslept = set(range(20)), set(range(10, 40))
    return {"rain": len(rainy | overslept) / 100, "oversleep": len(overslept) / 100}


def _missing_numbers() -> Values:
    either = {f"no_{n}_or_{14 - n}": dice.p_missing([n, 14 - n], rolls=ROLLS) for n in range(2, 7)}
    no_3, no_7, no_11 = (dice.p_missing(total, rolls=ROLLS) for total in (3, 7, 11))
    return {
        **either,
        **{f"{name}_percent": either[name] for name in ("no_2_or_12", "no_5_or_9")},
        **{f"{name}_games": 1 / either[name] for name in ("no_3_or_11", "no_5_or_9", "no_6_or_8")},
        "no_3": no_3,
        "no_3_per_1000": 1000 * no_3,
        "tempting": no_3 + no_11,
        "tempting_games": 1 / (no_3 + no_11),
        "no_3_and_11": no_3 + no_11 - either["no_3_or_11"],
        "no_7": no_7,
        "no_7_games": 1 / no_7,
    }
