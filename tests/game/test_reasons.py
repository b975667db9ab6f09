"""Advice with reasons: certain wins, threats and blocks, whole turns, and offers as evidence."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import chisquare

from catan_kit import places
from catan_lib import boards, game, simulation, trade
from catan_lib.game.advice.candidates import candidates
from catan_lib.game.advice.outlook import outlook
from catan_lib.game.playing import offers, play_out
from catan_lib.rules import RESOURCES

CASES = Path(__file__).parents[1] / "cases/advice"
BOARD = str(boards.beginner())
RED = "Red: settlements F3; cities D9; roads D9-D8 F3-F4"
BLUE = "Blue: settlements C2 E6; roads C2-C3 E6-E7"
WHITE = "White: settlements B4 D5; roads B4-B5 D5-D6"


def case(name):
    return game.read(CASES / f"{name}.txt").end


def position(*lines, turn="Red, after rolling"):
    return game.read("\n".join([BOARD, f"to move: {turn}", *lines])).end


def turn_after(state, line):
    view = state.view(state.to_move)
    return outlook(view, play_out.checked_line(view, line), "standard", seed=0)


# Certain wins


@pytest.mark.parametrize("skill", ["standard", "casual"])
@pytest.mark.parametrize("name", ["join-two-roads", "plenty-trades-and-roads", "winning-monopoly"])
def test_a_certain_win_is_given_whole_and_takes_no_simulation(name, skill, monkeypatch):
    monkeypatch.delattr(play_out.Start, "results")
    state = case(name)
    (win,) = game.advise(state, seats=skill).itertuples()
    assert (win.certain, win.games, win.wins) == (True, 0, simulation.Estimate(1, 0))
    assert state.after(win.Index).winner == 0


def test_a_move_that_is_asked_about_is_measured_against_a_certain_win():
    advice = game.advise(case("join-two-roads"), also="end", games=100)
    assert advice.certain.tolist() == [True, False]
    assert advice.behind["end"].value == pytest.approx(1 - advice.wins["end"].value)
    assert not advice.level["end"]


def test_advice_finds_every_win_that_a_game_went_on_to_make_without_luck():
    checked = 0
    for record in game.records(games=24):
        moves, states = record.moves, list(record.states())
        lucky = ("roll", "buy", "robber", "accept", "decline", "end")
        start = 1 + max(
            place
            for place, move in enumerate(moves)
            if move.kind in lucky or move.card == "monopoly"
        )
        if start < len(moves):
            checked += 1
            assert game.advise(states[start], games=2).certain.iloc[0]
    assert checked > 10


# Threats


def test_the_edge_that_a_rival_needs_is_taken_and_named_a_block():
    advice = game.advise(case("must-block"), games=200)
    best = advice.iloc[0]
    assert "road D4 E3" in map(str, best.turn)
    assert best.blocks == (1,)
    assert best.threats_before[1].value > 0.95
    assert best.threats[1].value < 0.4
    assert advice.blocks["end"] == ()


def test_a_threat_is_the_chance_of_the_rolls_that_bring_the_winning_card():
    """Blue lacks one ore for a city, and collects it only on a 3. A 7 robs Red of nothing."""
    blue = "Blue: settlements C2 E3; roads C2-C3 E3-E2; seen ore 2, grain 2"
    state = position("rules: 3 points, no trading", RED.replace("; cities", ""), blue)
    row = game.advise(state, games=1500).loc["end"]
    for threat in (row.threats_before[1], row.threats[1]):
        assert abs(threat.value - 2 / 36) < 3 * threat.stderr


def test_a_chance_of_winning_first_is_no_block():
    """All the cards that are left but one are points, so buying one mostly ends the game."""
    others = "knight 1, road_building 0, year_of_plenty 0, monopoly 0"
    deck = f"rules: 4 points, no trading, deck {others}"
    blue = "Blue: settlements C2; cities E6; roads C2-C3 E6-E7; seen ore 3, grain 2"
    state = position(deck, f"{RED}; hand ore, wool, grain", blue)
    buy = game.advise(state, games=300).loc["buy"]
    assert buy.threats[1].value < 0.3 < 0.9 < buy.threats_before[1].value
    assert buy.blocks == ()


# Whole turns


def test_the_best_three_are_different_turns():
    state = position(f"{RED}; hand ore 3, grain 2, brick, lumber; cards knight", f"{BLUE}; hand 3")
    for seed in range(3):
        advice = game.advise(state, games=40, seed=seed)
        turns = [Counter(turn) for turn in advice.turn[advice.finalist]]
        assert [turns.count(turn) for turn in turns] == [1, 1, 1]


def test_a_turn_goes_on_through_a_monopoly_only_when_its_haul_is_known():
    red = f"{RED}; hand grain 2; cards monopoly"
    seen = turn_after(position(red, f"{BLUE}; seen ore 3"), "play monopoly ore")
    assert list(map(str, seen.moves)) == ["play monopoly ore", "city F3", "end"]
    unseen = turn_after(position(red, f"{BLUE}; hand 3"), "play monopoly ore")
    assert (len(unseen.moves), unseen.hand, unseen.risk) == (1, {"grain": 2}, None)


def test_a_haul_is_known_to_one_who_has_counted_the_bank():
    rivals = f"{BLUE}; hand 2", f"{WHITE}; hand 2", "unseen: ore 3, wool 1"
    state = position(f"{RED}; hand grain 2; cards monopoly", *rivals)
    ahead = turn_after(state, "play monopoly ore")
    assert (ahead.chosen[0].haul, ahead.points) == (3, 4)


def test_a_turn_goes_on_past_a_steal_without_counting_on_the_card():
    state = position(f"{RED}; hand ore 3, grain 2; cards knight", f"{BLUE}; hand 3")
    ahead = turn_after(state, "play knight, then robber B2 from Blue")
    assert (ahead.points, ahead.hand, ahead.stolen) == (4, {}, 1)


def test_few_games_drop_no_kind_of_purchase_before_the_last_round():
    state = game.read(places.HOME / "data/positions/four-players.txt").end
    for seed in range(4):
        advice = game.advise(state, games=100, top=1, seed=seed)
        longest_tried = advice[advice.games == advice.games[~advice.finalist].max()]
        kinds = {move.kind for turn in (advice.turn.iloc[0], *longest_tried.turn) for move in turn}
        assert kinds >= {"road", "settlement", "city", "buy"}


def test_a_purchase_is_a_candidate_just_when_the_exact_models_say_that_it_can_be_paid_for():
    rng, empty = np.random.default_rng(0), position(RED, BLUE)
    for harbor in ("3:1", "wool", "ore"):
        state = game.given(empty, 0, harbor=harbor)
        ratios = trade.ratio_row([harbor, *state.board.harbors_at("F3")])
        for hand in rng.integers(5, size=(15, 5)).tolist():
            lines = candidates(game.given(state, 0, hand=dict(zip(RESOURCES, hand, strict=True))))
            kinds = {line[-1].kind for line in lines}
            for kind, item in (("road", "road"), ("city", "city"), ("buy", "dev_card")):
                assert (kind in kinds) == trade.can_pay(hand, trade.cost_of(item), ratios)


def test_the_simulated_player_names_a_monopoly_no_better_than_the_best_guess():
    view = case("monopoly-sees-too-much").view(0)
    guesses = [f"road D7 D8, then play monopoly {resource}" for resource in RESOURCES]
    own, *named = (
        game.play_out([view], first=[line], games=2000)[0] == 0 for line in ["road D7 D8", *guesses]
    )
    lead = simulation.mean(own.astype(int) - max(named, key=np.mean))
    assert lead.value <= 3 * lead.stderr


# Offers


def test_an_offer_from_nine_points_may_win_its_maker_the_game():
    accept = game.advise(case("offer-from-nine-points"), games=600).loc["accept"]
    assert accept.helps == (1,)
    assert accept.threats[1].value > accept.threats_before[1].value + 0.1


def test_the_maker_is_dealt_the_cards_offered_and_a_use_for_the_card_asked_for():
    view = case("offer-from-nine-points").view(0)
    for seed in range(40):
        dealt = game.deal(view, seed=seed)
        assert dealt.hands.lumber[1] >= 2
        assert dealt.hand_sizes.equals(view.hand_sizes)
        assert (dealt.hands.sum() + dealt.bank == 19).all()
        hand = dealt.hands.loc[1].to_numpy() + np.array([0, -2, 0, 0, 1])
        costs = map(trade.cost_of, ("city", "dev_card"))
        assert any(trade.can_pay(hand, cost, trade.ratio_row(None)) for cost in costs)


@pytest.mark.parametrize("unseen", ["", "unseen: ore 2, wool 1, grain 2"])
def test_the_listed_hands_have_the_chances_of_the_usual_deal(unseen):
    state = position(RED, f"{BLUE}; hand 2", f"{WHITE}; hand 3", unseen)
    hands, chances = offers.possible_cards(state._table, 2)
    dealt = Counter(tuple(game.deal(state, seed=seed)._table.hand[2]) for seed in range(2000))
    counts = np.array([dealt[tuple(hand)] for hand in hands])
    assert counts[chances == 0].sum() == 0
    assert chisquare(counts[chances > 0], 2000 * chances[chances > 0]).pvalue > 0.001


def test_an_offer_that_no_hand_explains_is_still_answered():
    offer = "turn: Blue", "offer: wool 1 for ore 1"
    state = position(*offer, f"{RED}; hand ore", f"{BLUE}; hand 2")
    assert not offers.Dealer(state.view(0)).fits_the_offer
    assert set(game.advise(state, games=20).index) == {"accept", "decline"}
