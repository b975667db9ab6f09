import re
from itertools import combinations

import pytest

from catan_kit.essay import data_file
from catan_lib import boards, building, income

PICTURE = data_file("boards/beginner.txt").read_text()
TOKEN_PIPS = [1, 1] + [2, 3, 4, 5] * 4


def test_the_beginners_board():
    assert boards.beginner().pips().to_dict() == {
        "brick": 12,
        "lumber": 13,
        "wool": 10,
        "grain": 13,
        "ore": 10,
    }


@pytest.mark.parametrize(("resource", "hexes"), [("ore", 3), ("wool", 4)])
def test_pip_odds_match_every_handful_of_tokens(resource, hexes):
    handfuls = [sum(tokens) for tokens in combinations(TOKEN_PIPS, hexes)]
    for pips, chance in boards.pip_odds().groupby(resource).chance.sum().items():
        assert chance == pytest.approx(handfuls.count(pips) / len(handfuls))


def test_a_random_board_uses_the_pieces_in_the_box():
    board, beginner = boards.random(seed=3), boards.beginner()
    assert sorted(board.resources) == sorted(beginner.resources)
    assert sorted(filter(None, board.numbers)) == sorted(filter(None, beginner.numbers))
    assert board.numbers[board.resources.index("desert")] is None


def test_the_island_has_the_right_shape():
    board = boards.beginner()
    spots = board.intersections()
    assert (len(board.hexes()), len(spots), len(board.edges()), len(board.pairs())) == (
        19,
        54,
        72,
        54 * 53 // 2 - 72,
    )
    assert spots.pips.sum() == 348
    assert (spots.harbor != "").sum() == 18
    # The ore harbor is on the north-east edge of the brick 10, and the wool one south-east of the wool 5.
    assert spots.query("harbor == 'ore'").production.tolist() == ["brick 10; lumber 9", "brick 10"]
    assert set(spots.query("harbor == 'wool'").production) == {"wool 5", "wool 5 11"}


@pytest.mark.parametrize("apart", [True, False])
def test_sixes_and_eights_touch_only_when_allowed(apart):
    spots = (boards.random(seed=seed, reds_apart=apart)._cards for seed in range(30))
    assert any(cards[:, [6, 8]].sum(axis=(1, 2)).max() > 1 for cards in spots) != apart


@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        lambda text: "# My ore board, 12 March\r\n\r\n" + text.replace("\n", "\r\n"),
        lambda text: (
            text.replace("lumber", "Wood").replace("grain", "wheat").replace("wool ", "sheep ")
        ),
        lambda text: re.sub(r"([a-z]+) (\d+)(?!:)", r"\2 \1,", text.partition("harbors")[0]),
        lambda text: re.sub(r" (\d+)(?![:\d])", r"\1;", text).replace("desert", "desert 7"),
    ],
)
def test_a_typed_board_is_forgiving(tmp_path, change):
    (tmp_path / "board").write_bytes(change(PICTURE).encode("utf-16"))
    assert boards.read(tmp_path / "board") == boards.beginner()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("brick 6", "", r"row 2\): this row has 3 hexes"),
        ("ore 3", "ore 7", r"row 4\): no hex has the number 7"),
        ("ore 3", "ore", r"row 4\): every hex"),
        ("ore 3", "oar 3", r"row 4\): unknown resource 'oar'"),
        ("brick 5   grain 6   wool 11", "", "five rows"),
        ("harbors: 3:1", "harbors:", "all nine"),
        ("harbors:", "harbor ore C5 C6 #", "coast"),
    ],
)
def test_a_wrong_board_names_its_row(tmp_path, old, new, message):
    (tmp_path / "board").write_text(PICTURE.replace(old, new))
    with pytest.raises(ValueError, match=message):
        boards.read(tmp_path / "board")


def test_an_unusual_board_is_used_as_typed(tmp_path):
    (tmp_path / "board").write_text(
        PICTURE.replace("wool 2", "ore 2").replace("harbors:", "harbor ore a1 a2 #")
    )
    with pytest.warns(UserWarning, match=r"4 of ore \(usually 3\)"):
        board = boards.read(tmp_path / "board")
    assert (board.pips()["ore"], board.harbors_at("A1")) == (11, ["ore"])


def test_rankings_are_the_building_times_of_their_productions():
    board, taken = boards.beginner(), "C4 D5 E3 B1"
    for name, row in boards.openings(board, taken=taken).iloc[::40].iterrows():
        assert row.wait == pytest.approx(
            building.expected(board.production(name), harbors=board.harbors_at(name)).mean()
        )
    now, after = (
        building.expected(board.production(s, cities=c)).mean()
        for s, c in (("C9 E7", ""), ("C9", "E7"))
    )
    ranked = boards.next_buildings(board, "c9, e 7", taken=taken)
    assert ranked.saves["city E7"] == pytest.approx(now - after)
    assert ranked.saves.round(9).is_monotonic_decreasing
    assert "settlement C8" not in ranked.index
    assert ranked.roads["settlement C7"] == 2


def test_the_robber_blocks_a_hex_and_not_a_number():
    ranked = boards.robber_targets(
        boards.beginner(), rivals="B3", rival_cities="F4", settlements="C5"
    )
    assert ranked.query("number == 6").set_index("resource").harm.to_dict() == pytest.approx(
        {"grain": 10 / 6, "brick": 0}
    )


def test_the_pips_of_settlements_are_those_of_their_production():
    board = boards.beginner()
    assert board.pips("C9 E4").equals(income.pips(board.production("C9 E4")))
    assert not board.pips("").any()
