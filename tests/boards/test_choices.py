import pytest

from catan_lib import boards, game

BOARD = boards.beginner()


def kinds(options):
    return {name.split()[0] for name in options.index}


def test_no_sixth_settlement_or_fifth_city_is_offered():
    five, four = "A1 A3 A5 A7 C1", "F1 F3 F5 F7"
    assert kinds(boards.next_buildings(BOARD, five)) == {"city"}
    assert kinds(boards.next_buildings(BOARD, "A1", cities=four)) == {"settlement"}
    assert boards.next_buildings(BOARD, five, cities=four).empty


def test_a_site_that_no_road_can_reach_is_not_offered():
    options = boards.next_buildings(BOARD, "A1", rival_roads="A1-A2 A1-B2")
    assert options.index.tolist() == ["city A1"]


def test_a_building_is_priced_with_the_roads_still_to_build():
    options = boards.next_buildings(BOARD, "C9", roads="c9 - c8-C7")
    assert options.cards[["city C9", "settlement C7", "settlement C11"]].tolist() == [5, 4, 8]
    assert options.saves_per_card["settlement C11"] == options.saves["settlement C11"] / 8


@pytest.mark.parametrize(
    ("roads", "cause"),
    [
        ("C9", "both its ends"),
        ("C9-C7", "not the two ends"),
        ("C9-C10", "both yours and a rival's"),
    ],
)
def test_impossible_roads_are_refused(roads, cause):
    with pytest.raises(ValueError, match=cause):
        boards.next_buildings(BOARD, "C9", roads=roads, rival_roads="C10-C9")


def test_what_needs_no_road_is_what_the_rules_allow():
    positions = [
        state for state in game.positions(games=12, rolls=(30, 90)) if state.bank.min() > 2
    ]
    assert len(positions) > 5
    for state in positions:
        me = state.to_move
        others = [seat for seat in range(4) if seat != me]
        options = boards.next_buildings(
            state.board,
            state.settlements[me],
            cities=state.cities[me],
            taken=[at for seat in others for at in state.settlements[seat] + state.cities[seat]],
            roads=state.roads[me],
            rival_roads=[road for seat in others for road in state.roads[seat]],
        )
        rich = game.given(state, me, hand="brick, lumber, wool, grain 2, ore 3")
        legal = {str(move) for move in rich.moves() if move.kind in ("settlement", "city")}
        assert set(options.index[options.roads == 0]) == legal
