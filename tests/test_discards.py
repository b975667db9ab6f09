from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catan_lib import discards, game
from catan_lib.boards import beginner


def test_a_hand_that_collects_nothing_is_at_risk_only_over_the_limit():
    assert discards.cards_lost(7)[0] == pytest.approx(1)
    assert discards.cards_lost(9, players=4)[4] == pytest.approx(1 - (5 / 6) ** 4)
    assert discards.cards_lost(9, players=4, discard_limit=9)[0] == pytest.approx(1)


def test_a_large_hand_can_be_halved_twice():
    assert discards.cards_lost(20, players=2)[15] == pytest.approx(1 / 36)


@pytest.mark.parametrize("hand_size", [5, 7, 8])
def test_it_agrees_with_the_rules_of_the_whole_game(hand_size):
    """Both rolls of a round of two are played out, with the robber kept off Red's hexes."""
    state = game.read(
        f"{beginner()}\nto move: Blue, before rolling\n"
        f"Red: settlements F3; cities D9; roads D9-D8 F3-F4; hand wool {hand_size}\n"
        "Blue: settlements C2 E6; roads C2-C3 E6-E7\n"
    ).end
    mean = 0
    for totals in product(range(2, 13), repeat=2):
        played = state
        for total, hex_ in zip(totals, ("A4", "A6"), strict=True):
            played = played.after(f"roll {total}")
            while played.phase == "discard":
                played = played.after(played.moves()[0])
            played = played.after(f"robber {hex_}, then end" if total == 7 else "end")
        mean += played.accounts.discarded[0] * np.prod([(6 - abs(t - 7)) / 36 for t in totals])
    production = beginner().production("F3", cities="D9")
    assert discards.cards_lost(hand_size, production, players=2).mean() == pytest.approx(mean)


@given(st.integers(0, 30), st.integers(1, 6))
def test_more_players_never_make_a_hand_safer(hand_size, players):
    fewer, more = (
        discards.cards_lost(hand_size, "ore 6 6; wool 9", players=n) for n in (players, players + 1)
    )
    assert more.sum() == pytest.approx(1)
    assert more[0] <= fewer[0] + 1e-12
