import io

import pandas as pd
import pytest

from catan_lib import income

CLEAN = "lumber 9; ore 6 6 10"
SHEET = "resource,6,7,9,10\nOre,2,,,1\n,,,,\nwood,,0,1.0,\n"


@pytest.mark.parametrize(
    "typed",
    [
        "Wood 9, STONE 6 6 10",
        "lumber: 9\n\nore: 6,6,10;",
        "9 wood, 6 ore, 6 ore, 10 ore",
        "ore 6; lumber 9; ore 10 6; wool",
        "{'ore': [6, 6, 10], 'lumber': [9]}",
        "{'wool': [], 'ore': [6, 6, 10], 'lumber': [9], 'grain': []}",
        "brick: , lumber: 9, wool: ore: 6 6 10",
        {"ore": [6, 6, 10], "lumber": 9},
        {"ore": {6: 2, "10": 1}, "wood": "9"},
        income.table(CLEAN),
        income.table(CLEAN).T,
        pd.read_csv(io.StringIO(SHEET)),
    ],
)
def test_a_production_reads_the_same_however_it_is_given(typed):
    assert income.text(typed) == CLEAN


def test_a_doubled_number_counts_twice():
    assert income.rolls_per_card(CLEAN).tolist() == [
        float("inf"),
        9,
        float("inf"),
        float("inf"),
        36 / 13,
    ]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("ore 7", "number 7"),
        ("ore 13", "not '13'"),
        ("ore -6", "not '-6'"),
        ("gold 6", "'gold'"),
        ({"gold": []}, "'gold'"),
        ("6 8", "which resource"),
        ("ore grain 8", "ore has no number"),
        ("ore 6, wool, grain 8", "wool has no number"),
        ("8 ore grain", "grain has no number"),
        ("ore 6 wool", "wool has no number"),
        ("ore 6*2", r"cannot read '\*'"),
        ({"ore": {6: -1}}, "not -1"),
        (42, "not 42"),
    ],
)
def test_a_bad_production_is_named(typed, names):
    with pytest.raises(ValueError, match=names):
        income.table(typed)


@pytest.mark.parametrize(
    ("line", "harbors"),
    [
        ("lumber 9; ore 6 6 10; harbors 3:1, ore", ["3:1", "ore"]),
        ("ore 6 6 10, lumber 9, a 3:1 harbor", ["3:1"]),
        ("Ore: 6, 6, 10, wood 9 and a 2 to 1 sheep port.", ["wool"]),
        ("a 3-1 port, ore 6/6/10, the ore harbour, lumber 9", ["3:1", "ore"]),
        ("9 wood, 6 6 10 ore, 2:1 harbor for ore", ["ore"]),
        ("harbors ore, 9 wood, 6 6 10 ore", ["ore"]),
        ("lumber 9 ore 6 6 10 harbors ore 3:1", ["3:1", "ore"]),
        ("lumber 9\r\nore 6 6 10\r\nPorts: wool & brick", ["brick", "wool"]),
        ("lumber 9, ore 6 6 10, no harbors", []),
        ("lumber 9; ore 6 6 10; harbors:", []),
        ({"ore": [6, 6, 10], "lumber": 9}, []),
    ],
)
def test_a_line_may_name_its_harbors_anywhere(line, harbors):
    assert income.with_harbors(line) == (CLEAN, harbors)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("ore grain 8, a 3:1 harbor", "ore has no number"),
        ("ore 6, a harbor", "which harbor"),
        ("ore 6, 2:1", "which resource"),
        ("ore 6, no ore harbor", "'no'"),
        ("ore 6, 5:1 harbor", "5:1"),
    ],
)
def test_no_word_of_a_line_with_harbors_is_dropped(line, names):
    with pytest.raises(ValueError, match=names):
        income.with_harbors(line)
