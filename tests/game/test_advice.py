"""What a seat knows, the dealing of the rest, and the chances and advice that follow."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare, hypergeom

from catan_lib import boards, dev_cards, game, simulation
from catan_lib.game.state.setup import KEPT_FILE

BOARD = str(boards.beginner())
RED = "Red: settlements F3; cities D9; roads D9-D8 F3-F4"
BLUE = "Blue: settlements C2 E6; roads C2-C3 E6-E7"
WHITE = "White: settlements B4 D5; roads B4-B5 D5-D6"


def position(*lines, turn="Red, after rolling"):
    return game.read("\n".join([BOARD, f"to move: {turn}", *lines])).end


def test_two_players_who_watch_the_whole_game_know_each_others_hands():
    for state in game.positions(["standard"] * 2, games=24):
        assert state.view(0).hands.equals(state.hands)


def test_a_steal_is_known_only_to_the_two_who_take_part():
    state = position(f"{RED}; cards knight", f"{BLUE}; seen ore 2, wool 1", WHITE)
    state = state.after("play knight, then robber B2 from Blue takes ore")
    assert state.view("Red").hands.loc[1].tolist() == [0, 0, 1, 0, 1]
    onlooker = state.view("White")
    assert onlooker.hands.loc[[0, 1]].isna().all(axis=None)
    deals = [game.deal(onlooker, seed=seed) for seed in range(30)]
    assert all(deal.hands.ore[1] >= 1 for deal in deals)
    assert {tuple(deal.hand_sizes) for deal in deals} == {(1, 2, 0)}


def test_a_deal_keeps_all_that_the_seat_knows():
    for index, state in enumerate(game.positions(games=48, rolls=(30, 90))):
        seat = state.to_move
        deal = game.deal(state.view(seat), seed=index)
        assert deal.bank.equals(state.bank)
        assert deal.hand_sizes.equals(state.hand_sizes)
        assert deal.dev_cards_held.equals(state.dev_cards_held)
        assert deal.hands.loc[seat].equals(state.hands.loc[seat])
        assert deal.dev_cards.loc[seat].equals(state.dev_cards.loc[seat])
        assert deal.points.max() < state.rules.points


def points_dealt(state, deals=400):
    return np.array([game.deal(state, seed=seed).points[1] - 2 for seed in range(deals)])


def test_cards_just_bought_are_dealt_as_from_a_shuffled_deck():
    state = position(RED, f"{BLUE}; hand wool 3, grain 3, ore 3", turn="Blue, after rolling")
    view = state.after("buy, then buy, then buy").view("Red")
    mean = simulation.mean(points_dealt(view))
    assert abs(mean.value - hypergeom(25, 5, 3).mean()) < 4 * mean.stderr


def test_no_seat_is_dealt_the_scarce_points_first():
    cards = "cards 3; idle 6 6 6"
    state = position(f"{RED}; cards victory_point 2", f"{BLUE}; {cards}", f"{WHITE}; {cards}")
    points = [game.deal(state, seed=seed).points for seed in range(300)]
    blues_lead = simulation.mean([dealt[1] - dealt[2] for dealt in points])
    assert abs(blues_lead.value) < 4 * blues_lead.stderr


def test_a_card_that_goes_unplayed_is_likelier_to_be_a_point():
    state = position(RED, f"{BLUE}; hand wool, grain, ore", turn="Blue, after rolling")
    state = state.after("buy victory_point, then end")
    fresh = points_dealt(state.view("Red"), 200).mean()
    for _ in range(10):
        state = state.after("roll 2, then end")
    assert points_dealt(state.view("Red"), 200).mean() > fresh + 0.15


def test_hidden_points_are_dealt_with_the_exact_models_odds():
    """With only knights and points in the deck, one rate of keeping cards serves both."""
    others = "road_building 0, year_of_plenty 0, monopoly 0"
    deck = f"rules: 10 points, deck {others}"
    kept = pd.read_csv(KEPT_FILE, index_col="card").at_first["knight"]
    state = position(deck, RED, f"{BLUE}; cards 3; idle 1 1 0", f"{WHITE}; cards 2; idle 1 1")
    exact = dev_cards.hidden_points([1, 1, 0], elsewhere=[1, 1], deck=others, kept=kept)
    dealt = np.bincount(points_dealt(state, 500), minlength=4)
    assert chisquare(dealt, 500 * exact.to_numpy()).pvalue > 0.001


def test_a_sure_win_and_a_finished_game():
    state = position("rules: 4 points", f"{RED}; hand ore 3, grain 2", f"{BLUE}; hand 4")
    assert game.chances(state, games=50).map(float).tolist() == [1, 0]
    over = state.after("city F3")
    assert game.chances(over).tolist() == [simulation.Estimate(1, 0), simulation.Estimate(0, 0)]
    with pytest.raises(ValueError, match="over"):
        game.advise(over)


def test_the_chances_before_a_roll_are_the_average_of_those_after_it():
    (state,) = game.positions(["standard"] * 2, games=1, phase="before_roll", rolls=(40, 40))
    ways = [total for total in range(2, 13) for _ in range(6 - abs(total - 7))]
    after = game.play_out([state.after(f"roll {total}") for total in ways], games=50) == 0
    before = game.play_out([state], first=["roll"], games=1800, seed=1) == 0
    difference = simulation.share(before.ravel()) - simulation.share(after.ravel())
    assert abs(difference.value) < 4 * difference.stderr


def test_two_calls_meet_the_same_luck():
    states = game.positions(games=5)
    gifts = [game.given(state, 0, hand="wool") for state in states]
    plain = game.play_out(states, games=60)
    assert (game.play_out(states, games=60) == plain).all()
    same_luck = np.mean(game.play_out(gifts, games=60) == plain)
    assert same_luck > np.mean(game.play_out(gifts, games=60, seed=1) == plain) + 0.1


def test_a_purchase_that_needs_trades_first_is_found_and_can_be_played():
    state = position(
        f"{RED}; hand wool 4, brick 4, ore 1, grain 2",
        "Blue: settlements C2; cities E6; roads C2-C3 E6-E7; seen ore 3, grain 2",
    )
    line = "trade brick 4 for ore 1, then trade wool 4 for ore 1, then city F3"
    assert line in game.advise(state, games=20).index
    assert state.after(line).cities[0] == ["D9", "F3"]


def test_a_typed_offer_or_deal_is_measured_in_full():
    state = position(f"{RED}; hand wool 3, ore 1, grain 2", f"{BLUE}; hand 5", f"{WHITE}; hand 4")
    typed = ["offer wool 3 for ore 2", "trade wool 1 for ore 2 with 1"]
    advice = game.advise(state, also=["offer 3 sheep for 2 ore", typed[1]], games=300)
    assert advice.games[typed].tolist() == [300, 300]
    assert advice.wins[typed[1]].value > advice.wins["end"].value
    with pytest.raises(ValueError, match="does not have those cards"):
        game.advise(state, also="offer brick 1 for ore 1")


def test_advice_ignores_what_the_seat_cannot_know():
    mine = f"{RED}; hand ore 3, grain 2, wool 1"
    one = position(mine, f"{BLUE}; hand ore 4; cards victory_point")
    other = position(mine, f"{BLUE}; hand wool 4; cards knight")
    assert game.advise(one, games=60).equals(game.advise(other, games=60))
    assert game.chances(one, 0, games=60).equals(game.chances(other, 0, games=60))
    assert not game.chances(one, games=400).equals(game.chances(other, games=400))


def test_advice_needs_the_players_own_cards():
    with pytest.raises(ValueError, match="name their cards"):
        game.advise(position(f"{RED}; hand 5", BLUE))


@pytest.mark.parametrize("phase", ["draft_settlement", "robber", "discard", "answer_offer"])
def test_the_advised_move_is_legal_in_every_phase(phase):
    state = game.positions(games=6, phase=phase)[0]
    advice = game.advise(state, games=40)
    assert advice.index[0] in map(str, state.moves())
    assert advice.standard.sum() == 1


def test_a_gift_can_win_and_a_given_harbor_is_not_lost_in_writing():
    state = position("rules: 4 points", RED, BLUE)
    assert game.given(state, "Red", dev_cards="victory_point").winner == 0
    with pytest.raises(ValueError, match="given a harbor"):
        game.text(game.given(state, "Red", harbor="ore"))


def test_a_line_may_go_on_past_a_card_that_could_win():
    text = "\n".join([BOARD, "rules: 4 points", "to move: Red, after rolling"])
    text += f"\n{RED}; hand ore, wool, grain\n{BLUE}"
    states = [game.read(text, seed=seed).end for seed in range(20)]
    assert any(state.after("buy").winner == 0 for state in states)
    assert game.play_out(states, first=["buy, then end"] * 20, games=1).shape == (20, 1)
