import random

import icepool
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from plain import CARDS, DECK, card_points, card_tree

from catan_lib import dev_cards


@st.composite
def positions(draw):
    hand = [draw(st.integers(0, min(n, 3))) for n in DECK]
    gone = [draw(st.integers(0, n - held)) for n, held in zip(DECK, hand, strict=True)]
    return hand, gone, [n - h - g for n, h, g in zip(DECK, hand, gone, strict=True)]


def named(counts):
    return dict(zip(CARDS, counts, strict=True))


@pytest.mark.parametrize(
    ("points", "cards", "cost", "with_extra"),
    [(1, 2.9497, 5.0130, 3.5104), (3, 6.3871, 10.9879, 10.2366), (7, 21.6698, 39.5287, 39.5287)],
)
def test_points_cost_what_was_computed_elsewhere(points, cards, cost, with_extra):
    assert dev_cards.draws_for_points(points).mean() == pytest.approx(cards, abs=5e-5)
    assert dev_cards.net_cost(points) == pytest.approx(cost, abs=5e-5)
    assert dev_cards.net_cost(points, extra_point=4) == pytest.approx(with_extra, abs=5e-5)


@pytest.mark.parametrize("drawn", [4, 5, 6, 12])
def test_draws_match_icepool(drawn):
    deal = icepool.Deck(named(DECK)).deal(drawn)
    enough = (deal >= ["knight"] * 3 + ["victory_point"]).probability(True)
    ours = dev_cards.draws_for(knight=3, victory_point=1).loc[:drawn].sum()
    assert ours == pytest.approx(float(enough), abs=1e-13)


@given(positions(), st.integers(0, 7), st.integers(0, 2))
def test_points_match_the_tree_of_draws_from_any_position(position, points, road_cards):
    hand, gone, left = position
    state = {"hand": named(hand), "gone": named(gone)}
    if card_points(np.add(hand, left)) < points:
        assert not dev_cards.reachable(points, **state)
        with pytest.raises(ValueError, match="out of reach"):
            dev_cards.draws_for_points(points, **state)
        return

    def cost(held):
        new = np.subtract(held, hand)
        roads = min(held[2], road_cards) - min(hand[2], road_cards)
        extra = (card_points(held) - points) * new.any()
        return int(3 * new.sum() - new[0] - 4 * roads - 2 * new[3] - 6 * new[4] - 5 * extra)

    def mean(value):
        return pytest.approx(card_tree(lambda held: card_points(held) >= points, value, hand, left))

    draws = dev_cards.draws_for_points(points, **state)
    assert draws.sum() == pytest.approx(1)
    assert draws.mean() == mean(lambda held: sum(held) - sum(hand))
    worth = {"road_cards": road_cards, "extra_point": 5, "values": "monopoly 6"}
    assert dev_cards.net_cost(points, **worth, **state) == mean(cost)


@given(positions(), st.tuples(*(st.integers(0, min(n, 3)) for n in DECK)))
def test_any_mix_matches_the_tree_of_draws(position, wanted):
    hand, _, _ = position
    assume(any(wanted))
    left = np.subtract(DECK, hand).tolist()
    squares = card_tree(
        lambda held: all(np.greater_equal(held, wanted)),
        lambda h: (sum(h) - sum(hand)) ** 2,
        hand,
        left,
    )
    draws = dev_cards.draws_for(**named(wanted), hand=named(hand))
    assert draws.qs**2 @ draws.ps == pytest.approx(squares)


def test_cards_with_equal_counts_are_interchangeable():
    assert dev_cards.draws_for(monopoly=2).ps == pytest.approx(
        dev_cards.draws_for(road_building=2).ps
    )


@pytest.mark.parametrize(("knights", "per_turn", "gone"), [(3, 1, 0), (3, 3, 0), (5, 2, 4)])
def test_army_turns_match_playing_it_out(knights, per_turn, gone):
    rng, turns = random.Random(0), []
    for _ in range(4000):
        deck = rng.sample([1] * (14 - gone) + [0] * 11, 25 - gone)
        turn = held = played = 0
        while played < knights:
            turn += 1
            played += held > played
            held += sum(deck[per_turn * (turn - 1) : per_turn * turn])
        turns.append(turn)
    exact = dev_cards.army_turns(knights=knights, cards_per_turn=per_turn, gone={"knight": gone})
    assert exact.mean() == pytest.approx(np.mean(turns), abs=4 * exact.std() / np.sqrt(4000))


@pytest.mark.parametrize(
    "typed", ["3 Knights, 1 VP", "knight=3; Victory Point: 1", "knight 3 point"]
)
def test_cards_may_be_typed(typed):
    assert dev_cards.net_cost(typed) == dev_cards.net_cost({"knight": 3, "victory_point": 1})


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"knight": -1}, "not -1"),
        ({"wizard": 1}, "'wizard'; use one of knight"),
        ({"knight": 15}, "out of reach"),
        ({"hand": {"monopoly": 2}, "gone": "monopoly"}, "3 monopoly cards, but the deck has 2"),
    ],
)
def test_bad_input_is_named(options, names):
    with pytest.raises(ValueError, match=names):
        dev_cards.draws_for(**options)


def test_face_down_cards_match_dealing_them_first():
    rng, draws = random.Random(0), []
    for _ in range(20_000):
        deck = rng.sample([kind for kind, n in enumerate(DECK) for _ in range(n)], 25)[9:]
        worth = (card_points((deck[:n].count(0), deck[:n].count(1))) for n in range(17))
        draws.append(next((n for n, points in enumerate(worth) if points >= 5), np.nan))
    ahead = dev_cards.outlook(5, face_down=9)
    assert ahead.p_reachable == pytest.approx(np.isfinite(draws).mean(), abs=4 * 0.003)
    assert ahead.draws.mean() == pytest.approx(np.nanmean(draws), abs=4 * 0.025)


OTHER_DECKS = [(20, 5, 3, 3, 3), (3, 1, 0, 0, 0), (4, 7, 0, 2, 1), (20, 20, 20, 20, 20)]


@pytest.mark.parametrize("counts", OTHER_DECKS)
@pytest.mark.parametrize("drawn", [4, 7])
def test_other_decks_match_icepool(counts, drawn):
    deck = named(counts)
    deal = icepool.Deck(deck).deal(min(drawn, sum(counts)))
    has_mix = deal >= ["knight"] * 3 + ["victory_point"]
    points = deal.expand().map(lambda *held: card_points([held.count(c) for c in CARDS]), star=True)
    ours = dev_cards.draws_for(knight=3, victory_point=1, deck=deck)
    assert ours.loc[:drawn].sum() == pytest.approx(float(has_mix.probability(True)), abs=1e-13)
    ours = dev_cards.draws_for_points(3, deck=deck)
    assert ours.loc[:drawn].sum() == pytest.approx(float(points.probability(">=", 3)), abs=1e-13)


@given(st.tuples(*[st.integers(0, 4)] * 5), st.integers(0, 6), st.integers(0, 2))
def test_costs_and_outcomes_in_any_deck_match_the_tree_of_draws(counts, points, road_cards):
    assume(card_points(counts) >= points)

    def mean(value):
        return pytest.approx(
            card_tree(lambda held: card_points(held) >= points, value, deck=counts)
        )

    def cost(held):
        return 3 * sum(held) - held[0] - 4 * min(held[2], road_cards) - 2 * held[3] - 4 * held[4]

    assert dev_cards.net_cost(points, road_cards=road_cards, deck=named(counts)) == mean(cost)
    hands = dev_cards.outcomes(points, deck=named(counts))
    mixed = hands.knight * hands.monopoly * hands.road_building**2
    assert mixed @ hands.chance == mean(lambda held: held[0] * held[4] * held[2] ** 2)


def test_a_deck_is_typed_like_a_hand_and_keeps_the_kinds_that_it_does_not_name():
    left = dev_cards.remaining(deck="20 Knights; monopoly 0", gone="knight 15")
    assert left.tolist() == [5, 5, 2, 2, 0]


def test_a_larger_deck_changes_the_army_and_the_hidden_points():
    # The 20 knights cut the other 11 cards into 21 gaps, and the last knight is played a turn later.
    assert dev_cards.army_turns(deck="knight 20").mean() == pytest.approx(3 + 3 * 11 / 21 + 1)
    assert dev_cards.hidden_points([0] * 30, deck="victory_point 10")[10] == pytest.approx(1)


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ("knight 90", "deck is 101; the limit is 100"),
        ("knight -1", "knight must be .* not '-1'"),
        ("knight 2.5", "deck's count of knight must be a whole number"),
        ("wizard 3", "unknown development card 'wizard'"),
        ("none", "reads two ways"),
        ("knight 2", "out of reach: the deck has only 2 knight"),
    ],
)
def test_an_impossible_deck_is_named(deck, message):
    with pytest.raises(ValueError, match=message):
        dev_cards.draws_for(knight=3, deck=deck)
