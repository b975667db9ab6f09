"""Amounts as people type them, wherever a hand, a trade or a gift is given."""

import pytest

from catan_lib.rules import RESOURCES
from catan_lib.typed import amounts


@pytest.mark.parametrize(
    "text",
    [
        *("wool, 2 ore", "wool + 2 ore", "sheep and 2 stone", "wool & 2 ore", "wool / 2 ore"),
        *(
            "2 ore, wool",
            "ore 2, wool",
            "ore 2, 1 wool",
            "wool ore 2",
            "2 ore wool",
            "ore wool ore",
        ),
        *(
            "wool 1 ore 2",
            "ore 2 wool",
            "wool,1,ore,2",
            "wool (1), ore (2)",
            "{'wool': 1, 'ore': 2}",
        ),
        *("3 (ore, wool, ore)", "3 cards: wool, 2 ore", "2 (ore); wool", "wool = 1, ore = 2"),
    ],
)
def test_each_number_goes_with_its_own_name(text):
    assert amounts("resource", text, RESOURCES) == {"wool": 1, "ore": 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wool - 2 ore", "reads two ways"),
        ("wool, 2, ore", "reads two ways"),
        ("wool, grain, ore (3)", "reads two ways"),
        ("4 (wool, ore)", "lists 2, and not 4"),
        ("ore 2, 3", "one amount"),
        ("2 ore 3", "cannot tell"),
    ],
)
def test_a_number_that_could_go_with_either_name_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        amounts("resource", text, RESOURCES)
