import contextlib
import re
import warnings
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catan_kit.essay import data_file
from catan_lib import boards
from catan_lib.boards import geometry
from catan_lib.boards.text import from_lines

PICTURE = data_file("boards/beginner.txt").read_text()
ROWS = [row.strip() for row in PICTURE.splitlines()[:5]]
HEXES = re.findall(r"[a-z]+(?: \d+)?", " ".join(ROWS))
KINDS = ["ore", "3:1", "3:1", "wool", "brick", "3:1", "grain", "lumber", "3:1"]
COAST = [
    (geometry.NAMES[a], geometry.NAMES[b])
    for a, b in geometry.EDGES
    if sum(a in corners and b in corners for corners in geometry.CORNERS) == 1
]


def labelled(labels, lines=ROWS):
    return "\n".join(f"{label} {line}" for label, line in zip(labels, lines, strict=True))


def with_harbors(text):
    return "\n".join([*ROWS, text])


@pytest.mark.parametrize(
    "text",
    [
        labelled(f"Row {row}:" for row in range(1, 6)),
        labelled(f"Row {row}\n" for row in range(1, 6)),
        labelled(f"{row}." for row in range(1, 6)),
        labelled("12345"),
        labelled("ABCDE"),
        labelled(["top:", "second row:", "middle:", "4th:", "bottom:"]),
        labelled((f"{place})" for place in range(1, 20)), HEXES),
        labelled((f"hex {place}:" for place in range(1, 20)), HEXES),
        "\n".join(HEXES),
        "\n".join(" ".join(reversed(one.split())) for one in HEXES),
        " ".join(HEXES),
        ", ".join(HEXES) + " harbors: 3:1 lumber brick 3:1 3:1 wool 3:1 ore grain",
        " / ".join(ROWS),
        PICTURE.replace(ROWS[2], "grain\t9 / lumber\t11 / desert / lumber\t3 / ore\t8"),
        PICTURE.replace("desert", "desert (robber)"),
        PICTURE.replace("desert", "desert 7 (robber)"),
        PICTURE.replace(ROWS[2], "grain lumber desert lumber ore 9 11 3 8"),
        PICTURE.replace(ROWS[2], "grain 9, lumber 11, desert, 3 lumber, 8 ore"),
        PICTURE.replace(ROWS[0], "10 ore wool 2 9 lumber"),
        "harbors:\n3:1 lumber brick 3:1 3:1\nwool 3:1 ore grain\n" + "\n".join(HEXES),
    ],
)
def test_the_ways_to_type_hexes(text):
    assert boards.read(text) == boards.beginner()


@pytest.mark.parametrize(
    "text",
    [
        "Harbors:\n" + "\n".join(KINDS),
        "Ports\n" + labelled((f"{place}." for place in range(1, 10)), KINDS),
        "harbours:\n- ore 2:1, ?, any\n- 2:1 sheep, clay, 3 to 1\n- wheat, wood, generic",
        " ".join(KINDS),
    ],
)
def test_the_ways_to_list_harbors(text):
    assert [kind for kind, _, _ in boards.read(with_harbors(text)).harbors] == KINDS


@pytest.mark.parametrize(
    "text",
    [
        "2:1 ore port at A1 A2\n3:1 port between F4 and F5",
        "harbors:\nore A1-A2\nF4 F5 any",
        "harbors: ore A1 A2, 3:1 F4 F5",
        "harbor 1: ore A1 A2\nharbor 2: 3:1 F4 F5",
    ],
)
def test_the_ways_to_place_harbors(text):
    assert boards.read(with_harbors(text)).harbors == (("ore", "A1", "A2"), ("3:1", "F4", "F5"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PICTURE.replace(ROWS[2], "grain 9 lumber 11 desert 8 lumber 3 ore"), "desert has the"),
        (PICTURE.replace(ROWS[2], "grain 9, lumber 11, desert 8, lumber 3, ore"), "desert has the"),
        (PICTURE.replace(ROWS[0], "desert 10 wool 2 lumber"), "desert has the number 10"),
        (PICTURE.replace(ROWS[0], "ore wool 2 10 lumber 9"), "'ore' has no number"),
        (labelled("12345").replace("brick 10", "brick"), "line 2.*every hex"),
        (labelled("52341"), "line 1"),
        (labelled("EBCDA"), "labelled as row or hex 5"),
        ("Spiel 2\nErz 10 Wolle 2 Holz 9\nKorn 12 Lehm 6 Wolle 4 Lehm 10", "line 2.*'erz'"),
        (re.sub(r"([a-z])[a-z]+ ?", r"\1", "\n".join(ROWS)), "line 1: unknown resource 'o'"),
        ("\n".join(HEXES).replace("ore 3", "oar 3"), "line 14: unknown resource 'oar'"),
        ("\n".join(HEXES[1:]), "19 hexes, not 18"),
        (PICTURE.replace("ore 3", "ore 3 (robber)"), "robber on the desert"),
        ("\n".join("ore 5 " * n for n in (3, 4, 5, 6, 5, 4, 3)), "five and six players"),
        (with_harbors("ore 6"), "only five rows"),
        (with_harbors("harbors:"), "0 harbors are listed"),
        (with_harbors("2:1 port at A1 A2"), "needs its resource"),
        (with_harbors("harbor 4:1 ore A1 A2"), "unknown harbor '4:1'"),
        (with_harbors("2:1 ore port near A1 A2"), "unknown harbor 'near'"),
        (with_harbors("harbors clockwise: " + " ".join(KINDS)), "'clockwise'"),
        (with_harbors("harbor ore A1 A2\nharbr wool F4 F5"), "line 7: cannot read the harbors"),
        (with_harbors("the dock for wool is at F4 F5"), "line 6: cannot read the harbors"),
        (with_harbors("we play with no ports"), "`harbors: none`"),
        pytest.param("ore 5\n" * 20_000, "the limit is 100,000", id="long"),
    ],
)
def test_a_doubt_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        boards.read(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("My ore board, 12 March\n" + PICTURE, "line 1: left out 'my ore board"),
        ("Desert\n" + PICTURE, "line 1: left out 'desert'"),
        (PICTURE + "Red: ore A1 C3", "line 8: left out"),
        (PICTURE + "Ann took the ore", "line 8: left out 'ann took the ore'"),
        (with_harbors("harbor ore A1 A2\nharbor wool A2 A3"), "two harbors are on A2"),
        (with_harbors("harbors:" + " ore" * 9), r"9 of ore \(usually 1\)"),
        (PICTURE.replace("ore 8", "ore 8*"), r"line 3: left out the mark '\*'"),
        (with_harbors("harbor ore A1 A2 6"), "left out '6'"),
    ],
)
def test_nothing_is_passed_over_in_silence(text, message):
    with pytest.warns(UserWarning, match=message):
        assert boards.read(text).numbers == boards.beginner().numbers


@pytest.mark.parametrize("text", ["harbors: none", "no harbors", "Without ports."])
def test_a_board_may_have_no_harbors(text):
    assert boards.read(with_harbors(text)).harbors == ()


def test_errors_use_the_callers_line_numbers():
    with pytest.raises(ValueError, match=r"game.txt, line 41 \(row 2\)"):
        from_lines([(40, ROWS[0]), (41, ROWS[0])], "game.txt")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.integers(0, 1000),
    st.none() | st.lists(st.tuples(st.sampled_from(KINDS), st.sampled_from(COAST)), max_size=10),
)
@pytest.mark.filterwarnings("ignore:.*harbors")
def test_any_board_reads_back_equal(seed, harbors):
    board = boards.random(seed=seed)
    if harbors is not None:
        board = replace(board, harbors=tuple((kind, *ends) for kind, ends in harbors))
    assert boards.read(str(board)) == board


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, 1000), st.integers(0, 100), st.sampled_from(["", "zzz", "5", "ore"]))
def test_no_word_can_be_added_or_lost_unnoticed(seed, place, added):
    words = re.findall(r"\S+|\n", str(boards.random(seed=seed)))
    place %= len(words)
    if added:
        words.insert(place, added)
    elif words.pop(place) in ("\n", "harbors:"):
        return
    with (
        warnings.catch_warnings(record=True, action="always") as warned,
        contextlib.suppress(ValueError),
    ):
        boards.read(" ".join(words))
        assert warned or added == "5"  # the fifth harbor may be numbered
