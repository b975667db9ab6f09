"""A target for development cards, read as players say it and said back as it was understood."""

import re
from collections import Counter

from catan_kit.essay.words import listing, plural
from catan_lib.checks import at_most, quoted, whole
from catan_lib.rules import AWARD_POINTS, DECK, LARGEST_ARMY
from catan_lib.typed import counts

Target = int | dict[str, int]  # points from any cards, or so many cards of each kind

MOST_CHARACTERS = 200
CARD_NAMES = {
    "knight": "knight",
    "victory_point": "victory point card",
    "road_building": "Road Building card",
    "year_of_plenty": "Year of Plenty card",
    "monopoly": "Monopoly card",
}
_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
)
_DIGITS = {word: str(n) for n, word in enumerate(_NUMBER_WORDS.split())} | {"a": "1", "an": "1"}
_POINTS = r"(?:victory[ _-]?points?|v\.?p\.?s?|points?|pts?)"
_ARMY = r"\b(?:1 )?(?:(?:largest|biggest)[ _-]?army|army|la)\b"
_EXAMPLES = "try “3 points”, “largest army” or “2 knights and 1 monopoly”"


def read_target(text: str, army: int = LARGEST_ARMY) -> Target:
    """Points, if the text names nothing else, and otherwise cards by kind.

    It takes `army` knights to win Largest Army.

    >>> read_target("3 VP"), read_target("3 VP cards")
    (3, {'victory_point': 3})
    >>> read_target("two knights and a monopoly")
    {'knight': 2, 'monopoly': 1}
    """
    at_most("the target's length", len(text), MOST_CHARACTERS)
    said = _tidied(text)
    if not said:
        raise ValueError(f"there is no target; {_EXAMPLES}")
    if re.search(r"\bor\b|/|\|", said):
        raise ValueError(f"{quoted(text)} is a choice of targets; enter them one at a time")
    for form in (rf"([-−\d.]+) ?{_POINTS}?", rf"{_POINTS}[ :=]*([-−\d.]+)"):
        if points := re.fullmatch(form, said):
            return whole("the target's points", points[1], 0, 99)

    said, armies = re.subn(_ARMY, ";", said)
    said = re.sub(rf"(?<![a-z]){_POINTS}(?![a-z])", "victory_point", said)
    said = re.sub(r"\bcards?\b", "", said)
    said = re.sub(r"\bmonos?\b", "monopoly", said)
    said = re.sub(r"\b(?:and|plus|with)\b|[,&+]", ";", said)
    try:
        wanted = Counter(dict(zip(DECK, counts("card", said, DECK), strict=True)))
    except ValueError:
        raise ValueError(f"cannot read the target {quoted(text)}; {_EXAMPLES}") from None
    if armies:
        wanted["knight"] = max(wanted["knight"], army)
    if not wanted.total():
        raise ValueError(f"the target {quoted(text)} asks for no card; {_EXAMPLES}")
    return {card: count for card, count in wanted.items() if count}


def _tidied(text: str) -> str:
    """In lower case, with digits for numbers and without the words that add nothing."""
    said = re.sub(r"[a-z]+", lambda word: _DIGITS.get(word[0], word[0]), text.lower())
    said = re.sub(r"\b(?:i want|i need|at least|the|my)\b", " ", said)
    said = re.sub(r"×|(?<![a-z])x(?![a-z])", " ", said)  # as in "3x knight"
    return " ".join(said.split()).rstrip(".!")


def in_words(target: Target, army: int, knights: int) -> str:
    """What the target was taken to mean, when `army` knights are needed and `knights` can be had.

    >>> in_words({"knight": 2, "monopoly": 1}, army=3, knights=14)
    'Target: hold <b>2 knights and 1 Monopoly card</b>.'
    """
    if isinstance(target, int):
        said = f"Target: <b>{plural(target, 'point')}</b> from victory point cards"
        if knights < army:
            return f"{said}. {_army(army, knights)}"
        return (
            f"{said} and Largest Army, which is {AWARD_POINTS} points for {army} knights. "
            f"For the cards alone, type <i>{plural(target, 'VP card')}</i>."
        )
    cards = listing(plural(count, CARD_NAMES[card]) for card, count in target.items())
    said = f"Target: hold <b>{cards}</b>."
    if target.get("knight", 0) >= LARGEST_ARMY:
        said += f" {_army(army, knights)}"
    return said


def _army(army: int, knights: int) -> str:
    if knights < army:
        return f"<b>Largest Army cannot be won</b>: it takes {army} knights, and you can reach {knights}."
    return f"Largest Army takes {army} knights, unless a rival gets more."
