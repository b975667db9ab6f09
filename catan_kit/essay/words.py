"""Numbers and lists as a sentence would put them."""

from collections.abc import Iterable

from catan_lib.simulation import Estimate


def plural(count: float, noun: str, nouns: str = "") -> str:
    """A count with its noun.

    >>> plural(1, "roll"), plural(2000, "city", "cities")
    ('1 roll', '2,000 cities')
    """
    nouns = nouns or f"{noun}s"
    return f"{count:,.10g} {noun if count == 1 else nouns}"


def listing(things: Iterable[object], last: str = "and") -> str:
    """Things as a phrase.

    >>> listing([2, 3, 12]), listing([])
    ('2, 3 and 12', 'none')
    """
    *most, final = [str(thing) for thing in things] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def once_in(chance: float) -> str:
    """A chance as a number of games.

    >>> once_in(0.005535), once_in(0.43), once_in(0)
    ('1 game in 181', '1 game in 2.3', 'no game')
    """
    if chance < 1e-9:
        return "under 1 game in a billion" if chance else "no game"
    if chance > 0.94:
        return "every game" if chance >= 1 else "nearly every game"
    if chance > 0.55:
        return f"{10 * chance:.0f} games in 10"
    decimals = 1 if chance > 0.1 else 0
    return f"1 game in {1 / chance:,.{decimals}f}"


def percent(chance: float) -> str:
    """A chance that does not round to certainty.

    >>> percent(0.516), percent(0.001), percent(0.999), percent(1)
    ('52%', 'under 1%', 'over 99%', '100%')
    """
    if 1e-15 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 < chance < 1 else f"{chance:.0%}"


def chance(share: float | Estimate, digits: str = ".1%") -> str:
    """A simulated share with its ±, or with its interval's ends if ± would reach past 0% or 100%.

    >>> chance(Estimate(0.432, 0.005)), chance(Estimate(0.001, 0.002))
    ('43.2% ± 1.0%', '0.1% (0.0% to 0.5%)')
    >>> chance(Estimate(0.998, 0.001), ".0%")
    '100% (99% to 100%)'
    """
    shown = format(share, digits)
    if not isinstance(share, Estimate) or not 0 <= share.value <= 1:
        return shown
    # The rounded numbers are what a reader adds up, so they decide.
    whole = 100 if digits.endswith("%") else 1
    value, margin = (
        float(part.rstrip("%").replace(",", "")) / whole for part in shown.split(" ± ")
    )
    if not margin > min(value, 1 - value) + 1e-12:
        return shown
    low, high = max(value - margin, 0), min(value + margin, 1)
    return f"{share.value:{digits}} ({low:{digits}} to {high:{digits}})"


def by_sign(difference: float | Estimate, below: str, level: str, above: str) -> str:
    """The words that fit a difference.

    A simulated one is `level` if its 95% interval, which is the ± that a reader sees, holds zero.

    >>> [by_sign(d, "lower", "too close", "higher") for d in (-0.5, Estimate(1, 1), Estimate(3, 1))]
    ['lower', 'too close', 'higher']
    """
    doubt = 1e-9 + (difference.margin if isinstance(difference, Estimate) else 0)
    if float(difference) < -doubt:
        return below
    return above if float(difference) > doubt else level
