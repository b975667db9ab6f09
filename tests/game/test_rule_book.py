"""The rules that engines get wrong, each in a small scene worked by hand."""

import pytest
from scenes import BLUE, RED, WHITE, hand, listed, scene

from catan_lib import boards, game

# The draft


@pytest.mark.parametrize(
    "order", [[0, 1, 1, 0], [0, 1, 2, 2, 1, 0], [0, 1, 2, 3, 3, 2, 1, 0]], ids=len
)
def test_the_draft_goes_round_and_back(order):
    state = game.start(boards.beginner(), players=len(order) // 2)
    for seat in order:
        for phase in ("draft_settlement", "draft_road"):
            assert (state.to_move, state.phase) == (seat, phase)
            state = state.after(state.moves()[0])
    assert (state.to_move, listed(state)) == (0, {"roll"})


def test_only_the_second_settlement_collects_and_the_desert_gives_nothing():
    state = game.start(boards.beginner(), players=2)
    for move in ("settlement B3", "road B3 B4", "settlement E4", "road E4 E5"):
        state = state.after(move)
    assert state.hand_sizes.tolist() == [0, 0]
    state = state.after("settlement C7, then road C7 C8, then settlement D3")
    assert hand(state, 0) == {"lumber": 2, "grain": 1}
    assert hand(state, 1) == {"lumber": 1, "wool": 1}
    assert listed(state) == {"road C3 D3", "road D2 D3", "road D3 D4"}


# The roll


def before_a_ten(blue_pieces, ore_in_bank, settings=""):
    """Red's city is on ore 10, and Red's settlement on brick 10. White holds the missing ore."""
    return scene(
        "cities A1; settlements B9; roads A1-A2 B9-B8",
        blue_pieces,
        f"{WHITE}; hand ore {19 - ore_in_bank}",
        turn="Red, before rolling",
        settings=settings,
    )


ALSO_ON_ORE = "settlements B4 F7; roads B4-B5 F7-F6"


@pytest.mark.parametrize(
    ("blue", "in_bank", "paid"),
    [
        pytest.param(ALSO_ON_ORE, 3, [2, 1], id="just enough"),
        pytest.param(ALSO_ON_ORE, 2, [0, 0], id="two are owed, so nobody is paid"),
        pytest.param(BLUE, 1, [1, 0], id="one is owed, and takes what is left"),
        pytest.param(BLUE, 0, [0, 0], id="nothing is left"),
    ],
)
def test_a_short_bank(blue, in_bank, paid):
    state = before_a_ten(blue, in_bank).after("roll 10")
    assert state.hands.ore.tolist()[:2] == paid
    assert state.bank.ore == in_bank - sum(paid)
    assert state.hands.brick[0] == 1  # other resources are paid as usual


def test_a_shortage_counts_both_hexes_of_a_number():
    board = boards.beginner()
    numbers = [10 if place == 11 else number for place, number in enumerate(board.numbers)]
    state = game.start(boards.Board(board.resources, tuple(numbers)), players=2)
    for move in ("A1", "C11", "F1", "F7"):  # Red is on one ore 10, and Blue on the other
        state = state.after(f"settlement {move}")
        state = state.after(state.moves()[0])
    state = state.after(", then ".join(["roll 10, then end"] * 10))
    assert (state.hands.ore.tolist(), state.bank.ore) == ([9, 9], 1)


def test_the_robber_blocks_one_hex_and_not_its_number():
    state = before_a_ten(ALSO_ON_ORE, 10, "robber: A2").after("roll 10")
    assert (hand(state, 0), hand(state, 1)) == ({"brick": 1}, {})


# A seven


def test_hands_over_the_limit_lose_half_in_turn_order_from_the_roller():
    state = scene(
        f"{RED}; hand ore 9",
        f"{BLUE}; hand wool 7; cards knight 2",
        f"{WHITE}; hand brick 7, grain 1",
        turn="Blue, before rolling",
    ).after("roll 7")
    assert (state.to_move, state.turn) == (2, 1)
    assert listed(state) == {"discard brick 4", "discard brick 3, grain 1"}
    state = state.after("discard brick 4")
    assert (state.to_move, listed(state)) == (0, {"discard ore 4"})
    state = state.after("discard ore 4")
    assert (state.to_move, state.phase, state.hand_sizes.tolist()) == (1, "robber", [5, 7, 4])


def test_a_large_hand_discards_only_once():
    state = scene(f"{RED}; hand ore 19", turn="Red, before rolling")
    assert state.after("roll 7, then discard ore 9").phase == "robber"


@pytest.mark.parametrize(("cards", "phase"), [(9, "robber"), (10, "discard")])
def test_another_discard_limit(cards, phase):
    state = scene(f"{RED}; hand ore {cards}", turn="Red", settings="rules: discard limit 9")
    assert state.after("roll 7").phase == phase


def test_a_knight_makes_nobody_discard_and_the_roll_is_still_to_come():
    state = scene(f"{RED}; cards knight", f"{BLUE}; hand ore 9", turn="Red, before rolling")
    state = state.after("play knight, then robber E3 from 1")
    assert (hand(state, 0), hand(state, 1), listed(state)) == ({"ore": 1}, {"ore": 8}, {"roll"})


def test_the_robber_steals_from_a_building_whose_owner_has_cards():
    state = scene(
        f"{RED}; hand wool 1",
        "settlements A3 F7; roads A3-B4-B5 F7-F6; hand ore 1",
        "settlements B3 C11; roads B3-C4 C11-D11",
        turn="Red, moving the robber",
    )
    assert listed(state, "robber A2") == {"robber A2 from 1"}  # not from Red, nor empty White
    assert listed(state, "robber B6") == {"robber B6"}  # Blue has only a road there
    assert listed(state, "robber C6") == set()  # where it stands


def test_a_friendly_robber_goes_by_the_points_that_show():
    state = scene(
        RED,
        f"{BLUE}; cards victory_point 2",
        "settlements C1; cities C11; roads C1-D1 C11-D11",
        turn="Red, moving the robber",
        settings="rules: friendly robber",
    )
    hexes = {move.place for move in state.moves()}
    assert len(hexes) == 14
    assert hexes.isdisjoint({"A2", "A6", "E3", "E7", "C6"})  # Red's, Blue's and the desert
    assert hexes >= {"C2", "C10"}  # White's


def test_a_saved_game_is_excused_a_friendly_robber_beside_its_mover_and_nothing_else():
    state = scene(turn="Red, moving the robber", settings="rules: friendly robber")
    saved = game.text(state) + "moves: robber "
    assert game.read(saved + "A2").end.robber == "A2"
    with pytest.raises(ValueError, match="beside a rival"):
        game.read(saved + "E3")
    with pytest.raises(ValueError, match="a building on that hex"):
        game.read(saved + "A2 from Blue")


@pytest.mark.parametrize("move", ["robber A2 from White", "robber A2 from White takes nothing"])
def test_the_robber_may_name_an_empty_hand_and_gets_nothing(move):
    blue = "settlements A3 F7; roads A3-B4-B5 F7-F6; hand 2"
    state = scene(
        RED, blue, "settlements B3 C11; roads B3-C4 C11-D11", turn="Red, moving the robber"
    )
    for end in (state.after(move), game.Record(state, [move]).end):
        assert (end.robber, end.phase, end.hand_sizes.tolist()) == ("A2", "after_roll", [0, 2, 0])
        assert not end.accounts[["stole", "robbed"]].any(axis=None)


def test_a_monopoly_that_names_nothing_is_spent_and_takes_nothing():
    state = scene(f"{RED}; cards monopoly", f"{BLUE}; hand brick 2, unknown 1")
    end = state.after("play monopoly nothing")
    assert (end.hand_sizes.tolist(), end.played.monopoly[0]) == ([0, 3], 1)


@pytest.mark.parametrize(("robber", "choices"), [("A2", 1), ("C6", 18)])
def test_a_friendly_robber_with_nowhere_to_go_may_go_anywhere(robber, choices):
    state = scene(
        RED,  # the rivals' six settlements touch every hex but the desert
        "settlements B3 B6; roads B3-B4 B6-B7",
        "settlements C9 E7; roads C9-C8 E7-E6",
        "settlements E4 D3; roads E4-E5 D3-D4",
        turn="Red, moving the robber",
        settings=f"rules: friendly robber\nrobber: {robber}",
    )
    assert len(listed(state)) == choices
    assert ("robber C6" in listed(state)) == (choices == 1)


# Building


def test_a_city_gives_its_settlement_back():
    state = scene(
        "settlements C1 C3 C5 C7 C9; roads C1-C2-C3-C4-C5-C6-C7-C8-C9-C10-C11; "
        "hand brick 1, lumber 1, wool 1, grain 3, ore 3"
    )
    assert listed(state, "settlement") == set()
    state = state.after("city C1")
    assert listed(state, "settlement") == {"settlement C11"}
    assert hand(state.after("settlement C11"), 0) == {}


def test_the_best_harbor_sets_the_ratio_from_the_moment_it_is_built():
    state = scene(
        "settlements A1 B6; roads A1-A2 B6-B7-B8; hand brick 1, lumber 1, wool 4, grain 1, ore 3"
    )
    assert "trade ore 3 for brick 1" in listed(state)
    state = state.after("settlement B8")
    assert {
        cards for move in state.moves() if move.kind == "trade" for cards in move.give.items()
    } == {("ore", 2), ("wool", 3)}


@pytest.mark.parametrize("ratio", [2, 3, 4])
def test_a_harbors_owner_may_trade_at_any_ratio_that_is_open_to_them(ratio):
    state = scene("settlements A1 B8; roads A1-A2 B8-B7; hand ore 4")
    assert state.after(f"trade ore {ratio} for wool 1").hands.ore[0] == 4 - ratio


def test_a_2_to_1_harbor_does_not_open_3_to_1():
    state = scene("settlements C5 B8; roads C5-C6 B8-B7; hand ore 4")
    with pytest.raises(ValueError, match="best ratio for ore is 2:1"):
        state.after("trade ore 3 for wool 1")


def test_the_robber_does_not_close_a_harbor():
    state = scene(f"{RED}; hand ore 3", settings="robber: A2")
    assert hand(state.after("trade ore 3 for wool 1"), 0) == {"wool": 1}


# Development cards

CARD_COST = "hand wool 1, grain 1, ore 1"


def test_an_old_card_may_be_played_beside_a_new_one_of_its_kind():
    assert "play knight" in listed(scene(f"{RED}; {CARD_COST}; cards knight").after("buy knight"))


def test_a_new_card_waits_for_the_next_turn_and_may_then_come_before_the_roll():
    state = scene(f"{RED}; {CARD_COST}").after("buy monopoly")
    assert listed(state, "play") == set()
    assert len(listed(state.after("end, then roll 2, then end"), "play monopoly")) == 5


def test_a_card_before_the_roll_is_the_turns_one_card():
    state = scene(f"{RED}; cards knight 2", turn="Red, before rolling")
    state = state.after("play knight, then robber B4, then roll 2")
    assert listed(state, "play") == set()
    assert listed(state.after("end, then roll 2, then end"), "play") == {"play knight"}


def test_a_point_card_wins_at_once_even_after_another_card():
    red = f"{RED}; {CARD_COST}; played knight"
    state = scene(red, turn="Red, after rolling, card played", settings="rules: 3 points")
    state = state.after("buy victory_point")
    assert (state.winner, state.points_shown[0], state.moves()) == (0, 2, [])


@pytest.mark.parametrize(
    ("red", "blue", "holder"), [(1, 1, None), (2, 2, 0), (2, 3, 1), (3, 4, 1), (3, 3, 0)]
)
def test_largest_army_needs_three_knights_and_more_than_the_holder(red, blue, holder):
    holds = "; holds largest army" if blue >= 3 else ""
    state = scene(
        f"{RED}; cards knight 3; played knight {red}", f"{BLUE}; played knight {blue}{holds}"
    )
    assert state.after("play knight").largest_army == holder


def test_a_knight_can_win_before_the_roll_and_before_the_robber_moves():
    red = f"{RED}; cards knight; played knight 2"
    state = scene(red, turn="Red, before rolling", settings="rules: 4 points")
    assert state.after("play knight").winner == 0


def test_monopoly_takes_from_every_rival_and_not_from_the_bank():
    state = scene(
        f"{RED}; hand ore 1; cards monopoly", f"{BLUE}; hand ore 3, wool 2", f"{WHITE}; hand ore 2"
    ).after("play monopoly ore")
    assert [hand(state, seat) for seat in range(3)] == [{"ore": 6}, {"wool": 2}, {}]
    assert state.bank.ore == 13


@pytest.mark.parametrize(
    ("grain", "ore", "choices"),
    [(1, 2, {"grain ore", "ore ore"}), (0, 1, {"ore"}), (0, 0, {""})],
)
def test_year_of_plenty_takes_only_what_the_bank_has(grain, ore, choices):
    hoard = f"hand brick 19, lumber 19, wool 19, grain {19 - grain}, ore {19 - ore}"
    state = scene(f"{RED}; cards year_of_plenty", f"{BLUE}; {hoard}")
    assert listed(state, "play") == {f"play year_of_plenty {cards}".strip() for cards in choices}
    for move in listed(state, "play"):
        assert state.after(move).hand_sizes[0] == min(2, grain + ore)


def test_road_building_is_free_and_its_second_road_may_follow_the_first():
    state = scene(f"{RED}; hand brick 1; cards road_building", turn="Red, before rolling")
    state = state.after("play road_building, then road A2 A3, then road A3 A4")
    assert (hand(state, 0), listed(state)) == ({"brick": 1}, {"roll"})


FENCE = "settlements B4 B7; roads A1-B2-B3-B4-A3-A4-A5-A6 A5-B6-B7-B8-A7"
FOURTEEN = "settlements C1 A1; roads A1-A2-A3-A4-A5 C1-C2-C3-C4-C5-C6-C7-C8-C9-C10-C11"


@pytest.mark.parametrize(
    ("red", "blue", "roads"),
    [
        pytest.param(RED, FENCE, ["road A2 A3"], id="room for one"),
        pytest.param(RED, f"{FENCE} A3-A2", [], id="no room"),
        pytest.param(FOURTEEN, BLUE, ["road A5 A6"], id="one piece left"),
        pytest.param(f"{FOURTEEN}-D11", BLUE, [], id="no piece left"),
    ],
)
def test_road_building_places_as_many_as_are_legal(red, blue, roads):
    state = scene(f"{red}; cards road_building", blue).after("play road_building")
    for road in roads:
        assert state.phase == "free_road"
        state = state.after(road)
    assert (state.phase, state.played.road_building[0]) == ("after_roll", 1)


def test_the_first_free_road_can_end_the_game():
    red = "settlements C1 A1; roads A1-A2 C1-C2-C3-C4-C5; cards road_building"
    state = scene(red, settings="rules: 4 points").after("play road_building, then road C5 C6")
    assert (state.winner, state.moves()) == (0, [])


# Trade between players


def an_offer():
    hands = (f"{RED}; hand wool 1", f"{BLUE}; hand ore 2", f"{WHITE}; hand wool 1")
    return scene(*hands, turn="Blue, after rolling").after("offer ore 2 for wool 1")


def test_everyone_answers_and_the_maker_chooses():
    state = an_offer()
    assert (state.to_move, state.after("accept").to_move) == (2, 0)
    state = state.after("accept, then accept")
    deals = {f"trade ore 2 for wool 1 with {seat}" for seat in (0, 2)}
    assert (state.to_move, listed(state)) == (1, deals | {"decline"})
    state = state.after("trade ore 2 for wool 1 with 0")
    assert [hand(state, seat) for seat in range(3)] == [{"ore": 2}, {"wool": 1}, {"wool": 1}]


@pytest.mark.parametrize("answers", ["decline, then decline", "accept, then accept, then decline"])
def test_an_offer_that_is_refused_or_withdrawn_moves_no_card(answers):
    state = an_offer().after(answers)
    assert (state.to_move, state.phase) == (1, "after_roll")
    assert state.hands.equals(an_offer().hands)


def test_the_cap_on_offers_starts_again_each_turn():
    state = scene(f"{RED}; hand ore 1", settings="rules: offers 1")
    state = state.after("offer ore 1 for wool 1, then decline")
    assert listed(state, "offer") == set()
    assert len(listed(state.after("end, then roll 2, then end, then roll 2"), "offer")) == 4


def test_a_whole_deal_may_be_of_any_size():
    state = scene(f"{RED}; hand ore 3, brick 1", f"{BLUE}; hand wool 2, grain 1")
    state = state.after("trade ore 3, brick 1 for wool 2, grain 1 with 1")
    assert (hand(state, 0), hand(state, 1)) == ({"wool": 2, "grain": 1}, {"brick": 1, "ore": 3})


@pytest.mark.parametrize(("others", "winner"), [((), 1), ((WHITE,), None)])
def test_resigning_gives_the_game_to_an_only_rival(others, winner):
    state = scene(RED, BLUE, *others).after("resign")
    assert (state.phase, state.winner) == ("over", winner)
