"""What must hold at every moment of any game."""

import random
from collections import defaultdict
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.bridge import counted
from benchmarks.referees.in_step import longest_by_brute_force
from benchmarks.timing import threads
from catan_lib import boards, game
from catan_lib.boards import geometry
from catan_lib.game.state.typed_moves import read_move

RESOURCES = ("brick", "lumber", "wool", "grain", "ore")
RULES = st.builds(
    game.Rules,
    points=st.integers(5, 12),
    discard_limit=st.sampled_from([0, 7, 9, 1000]),
    friendly_robber=st.booleans(),
    trading=st.booleans(),
    offers=st.integers(0, 2),
)
GAMES = {"seed": st.integers(0, 10**6), "players": st.integers(2, 4), "rules": RULES}
QUICK = settings(max_examples=6, deadline=None, derandomize=True, database=None)


def moments(seed, players, rules, *, every):
    """Some of the states of a random game, and its last."""
    rng = random.Random(seed)
    state = game.start(boards.random(seed=seed), players=players, rules=rules, seed=seed)
    while state.phase != "over" and len(state.rolls) < 150:
        if rng.random() < 1 / every:
            yield state
        by_kind = defaultdict(list)
        for move in state.moves():
            by_kind[move._action.kind].append(move)
        state = state.after(rng.choice(rng.choice(list(by_kind.values()))))
    yield state


def every_move(players):
    """All that can be typed without an outcome, with a few cards. Whole deals are left out."""

    def handfuls(*sizes):
        return [cards for n in sizes for cards in combinations_with_replacement(RESOURCES, n)]

    names = geometry.NAMES
    texts = ["roll", "end", "buy", "accept", "decline", "play knight", "play road_building"]
    texts += [f"{kind} {name}" for kind in ("settlement", "city") for name in names]
    texts += [f"road {names[a]} {names[b]}" for a, b in geometry.EDGES]
    victims = ["", *(f" from {seat}" for seat in range(players))]
    texts += [f"robber {names[ring[0]]}{who}" for ring in geometry.CORNERS for who in victims]
    texts += [f"play monopoly {name}" for name in RESOURCES]
    texts += [f"play year_of_plenty {' '.join(cards)}" for cards in handfuls(1, 2)]
    texts += [f"discard {counted(cards)}" for cards in handfuls(1, 2, 3, 4, 5)]
    for give, take in product(handfuls(1, 2), RESOURCES):
        texts.append(f"offer {counted(give)} for {take} 1")
    for give, count, take in product(RESOURCES, (1, 2, 3, 4), RESOURCES):
        texts.append(f"trade {give} {count} for {take} 1")
    return [read_move(text, ("a", "b", "c", "d")) for text in texts]


@QUICK
@given(**GAMES)
def test_cards_and_pieces_are_conserved(seed, players, rules):
    for state in moments(seed, players, rules, every=15):
        hands, cards, played = state.hands, state.dev_cards, state.played
        assert (hands.sum() + state.bank).tolist() == [19] * 5
        assert (cards.sum() + played.sum() + state._table.deck).tolist() == [14, 5, 2, 2, 2]
        assert min(hands.min().min(), state.bank.min(), cards.min().min()) >= 0
        assert state._table.deck.min() >= 0
        buildings = [*state.settlements.values(), *state.cities.values()]
        geometry.spots(*filter(None, buildings))  # which checks the distance rule
        for seat in range(players):
            settlements, cities = len(state.settlements[seat]), len(state.cities[seat])
            assert settlements <= 5
            assert cities <= 4
            assert len(state.roads[seat]) <= 15
            awards = [state.longest_road, state.largest_army].count(seat)
            hidden = cards.victory_point[seat]
            assert state.points[seat] == settlements + 2 * cities + 2 * awards + hidden
            assert state.road_lengths[seat] == longest_by_brute_force(state, seat)


def is_legal_but_senseless(state, move, listed):
    """A listed trade at a worse ratio, or a listed hex's rival who has no cards."""
    seat, rival = state.to_move, move.partner
    if move.kind == "trade" and state.phase == "after_roll":
        ((resource, count),) = move.give.items()
        harbors = state.board.harbors_at(state.settlements[seat] + state.cities[seat])
        is_open = count == 4 or (count == 3 and "3:1" in harbors)
        trades = [one for one in listed if one.kind == "trade" and one.take == move.take]
        is_listed = any(resource in one.give for one in trades)
        return is_open and is_listed and state.hands[resource][seat] >= count
    if move.kind == "robber" and state.phase == "robber" and rival not in (None, seat):
        ring = next(ring for ring in geometry.CORNERS if geometry.NAMES[ring[0]] == move.place)
        buildings = map(geometry.spot, state.settlements[rival] + state.cities[rival])
        is_listed = any(one.place == move.place for one in listed)
        return is_listed and set(ring) & set(buildings) and state.hand_sizes[rival] == 0
    return False


@QUICK
@given(**GAMES)
def test_a_move_applies_if_and_only_if_it_is_listed_or_only_senseless(seed, players, rules):
    candidates = every_move(players)
    for state in moments(seed, players, rules, every=40):
        listed, table = state.moves(), state._table.tobytes()
        assert len(set(listed)) == len(listed)
        assert bool(listed) == (state.phase != "over")
        for move in listed[:200]:  # a hoard can be discarded in thousands of ways
            assert state.after(move) == state.after(str(move)) != state
        for move in set(candidates) - set(listed):
            if is_legal_but_senseless(state, move, listed):
                assert state.after(move) != state
                continue
            with pytest.raises(ValueError, match="is not allowed"):
                state.after(move)
        assert state._table.tobytes() == table


def test_ten_thousand_random_games_keep_their_accounts():
    rows = game.play(["random"] * 4, games=10_000)
    assert len(rows) == 40_000
    assert rows.finished.mean() > 0.99
    by_game = rows.groupby("game")
    assert (by_game.won.sum() == by_game.finished.first()).all()
    winners = rows[rows.won]
    # From nine points, a settlement that cuts a road can bring Longest Road with it.
    assert winners.points.between(10, 11 + winners.longest_road).all()

    gained = rows[["collected", "stole", "monopolised", "from_plenty", "from_players", "from_bank"]]
    lost = rows[["robbed", "lost_to_monopoly", "discarded", "to_players", "to_bank", "spent"]]
    assert (gained.sum(axis=1) - lost.sum(axis=1) == rows.in_hand).all()
    bought = 2 * (rows.roads - 2) + 4 * (rows.settlements + rows.cities - 2) + 5 * rows.cities
    free_roads = (bought + 3 * rows.cards_bought - rows.spent) / 2
    assert free_roads.groupby(rows.game).sum().isin(range(5)).all()

    assert (rows[["settlements", "cities", "roads"]].max() == [5, 4, 15]).all()
    assert by_game.cards_bought.sum().max() == 25
    for award, count, least in (("longest_road", "road_length", 5), ("largest_army", "knights", 3)):
        most = np.maximum(by_game[count].transform("max"), least)
        assert (rows[count] == most)[rows[award]].all()
        is_alone_ahead = (rows[count] == most) & (
            (rows[count] == most).groupby(rows.game).transform("sum") == 1
        )
        assert rows[award][is_alone_ahead].all()


def test_threads_do_not_change_results():
    results = []
    for count in (1, 3):
        with threads(count):
            results.append(game.play(["standard", "casual", "random"], games=800, seed=1))
    assert results[0].equals(results[1])
    assert not results[0].equals(game.play(["standard", "casual", "random"], games=800, seed=2))


def test_a_game_that_runs_out_of_rolls_is_unfinished():
    rows = game.play(["random"] * 4, games=20, max_rolls=10)
    assert not rows.finished.any()
    assert not rows.won.any()
    assert (rows.rolls == 10).all()


def test_a_game_that_cannot_be_won_is_unfinished():
    def passer(view, moves, rng):
        return moves[0]  # which is to roll or to end the turn, whenever it may

    rows = game.play([passer, passer], games=1, max_rolls=40)
    assert rows[["finished", "won", "points"]].to_numpy().tolist() == [[False, False, 2]] * 2
