import numpy as np
import pytest

from catan_lib import counting, dice, game, simulation

MEMORIES = {
    **counting.LADDER,
    "miscounting": counting.miscounting(counting.LADDER["everything"], slips=0.2),
}


@pytest.fixture(scope="module")
def counter():
    return counting.learn(counting.LADDER["everything"])


def two_futures(known):
    totals = dice.Balanced().roll(games=200, rolls=160)
    return totals, np.hstack([totals[:, :known], dice.Fair().roll(games=200, rolls=160 - known)])


@pytest.mark.parametrize("name", MEMORIES)
def test_no_memory_sees_the_roll_to_come(name):
    one, other = (MEMORIES[name](totals) for totals in two_futures(30))
    assert (one[:, :31] == other[:, :31]).all()
    assert (one[:, 31] != other[:, 31]).any()


def test_what_is_learned_of_one_roll_is_its_frequency_after_that_memory():
    learned = counting.learn(counting.LADDER["the last roll"], games=4000)
    totals = dice.Balanced().roll(games=4000, rolls=96)
    again = simulation.share(totals[:, 1:][totals[:, :-1] == 8] == 8)
    chance = learned.all_weights(np.array([[8, 8]]))[0, 1, 8 - 2]
    assert chance == pytest.approx(again.value, abs=5 * again.stderr)
    assert chance < 5 / 36 - 20 * again.stderr


def test_each_rung_keeps_more_bits_and_the_top_keeps_nearly_all(counter):
    totals = dice.Balanced().roll(games=3000)
    bits = [
        dice.bits(counting.learn(memory, games=4000), totals).mean()
        for memory in counting.LADDER.values()
    ]
    assert bits == sorted(bits)
    assert 0.98 < dice.bits(counter, totals).mean() / dice.bits("balanced", totals).mean() < 1
    assert np.isfinite(dice.bits(counter, [2] * 30)).all()


def test_what_is_learned_from_fair_dice_is_fair_odds():
    learned = counting.learn(counting.LADDER["the last roll"], dice_model="fair")
    np.testing.assert_allclose(learned.forecast([8]), dice.Fair().forecast(), rtol=0.05)


def test_a_bad_memory_is_explained():
    with pytest.raises(ValueError, match="games × rolls × 11"):
        counting.learn(lambda totals: totals, games=10)


def test_a_forecaster_does_not_pretend_to_roll(counter):
    with pytest.raises(ValueError, match="cannot make them"):
        counter.roll()


def test_a_rule_of_printed_pips_plays_exactly_as_the_fair_player():
    printed = [6 - abs(total - 7) for total in range(2, 13)]
    rule = counting.by_rule(lambda totals: np.tile(printed, (*totals.shape, 1)))
    by_rule, by_fair_odds = (
        game.play([game.Player(forecast=forecast), "standard"], games=10, dice_model="balanced")
        for forecast in (rule, counting.FAIR)
    )
    assert by_rule.equals(by_fair_odds)


def test_each_batch_of_games_has_slips_of_its_own():
    slipped = counting.miscounting(lambda totals: totals, slips=0.2)
    one, other = (slipped(t) != t for t in (dice.Fair().roll(seed=seed) for seed in (0, 1)))
    assert (one & other).mean() == pytest.approx(0.2**2, abs=0.005)
