import numpy as np
import pytest

from catan_lib import counting, dice, race, simulation
from catan_lib.counting._forecasters import states_of
from catan_lib.race import deals

MEMORIES = {
    **counting.LADDER,
    "miscounting": counting.miscounting(counting.LADDER["everything"], slips=0.2),
}


@pytest.fixture(scope="module")
def counter():
    return counting.learn(counting.LADDER["everything"])


@pytest.fixture(scope="module")
def positions():
    return race.duels(boards=200)


def two_futures(known):
    totals = dice.Balanced().roll(games=200, rolls=160)
    return totals, np.hstack([totals[:, :known], dice.Fair().roll(games=200, rolls=160 - known)])


@pytest.mark.parametrize("name", MEMORIES)
def test_no_memory_sees_the_roll_to_come(name):
    one, other = (MEMORIES[name](totals) for totals in two_futures(30))
    assert (one[:, :31] == other[:, :31]).all()
    assert (one[:, 31] != other[:, 31]).any()


@pytest.mark.parametrize("known", [9, 30, 55])
def test_later_rolls_never_change_an_earlier_decision(counter, positions, known):
    states = []
    for totals in two_futures(known):
        dealt = deals.deal(positions, totals, race.RANKED, np.random.default_rng(0))
        # Stop after the known rolls, but leave in reach the memories of the whole game.
        so_far = dealt._replace(totals=totals[:, :known].copy())
        forecasts, plans = np.stack([counter._expected] * 2), [race.Plan(caution=1.3)] * 2
        states.append(so_far.run(plans, forecasts, states_of(counter.memory, totals)))
    assert all(map(np.array_equal, *states))


def test_a_counter_fed_fair_forecasts_plays_game_for_game_like_the_fair_player(counter, positions):
    totals, plans = dice.Balanced().roll(games=200, rolls=160), [race.Plan(caution=1.3, hold=1)] * 2
    dealt = deals.deal(positions, totals, race.RANKED, np.random.default_rng(0))
    forecasts = np.stack([counting.FAIR._expected] * 2)
    fed, plain = (
        dealt.run(plans, forecasts, states_of(counter.memory, totals)),
        dealt.run(plans),
    )
    assert all(map(np.array_equal, fed, plain))
    assert (counting.duel(counter, positions, decisions=(), games=1).wins == 0.5).all()
    assert (counting.duel(counter, positions, games=1).wins != 0.5).any()


def test_counting_fair_dice_does_not_help(counter, positions):
    wins = simulation.mean(counting.duel(counter, positions, games=50, dice_model="fair").wins)
    assert wins.value < 0.5 + 2 * wins.stderr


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
    np.testing.assert_allclose(learned._expected[:, 0], counting.FAIR._expected[:, 0], rtol=0.05)


def test_a_bad_memory_is_explained():
    with pytest.raises(ValueError, match="games × rolls × 11"):
        counting.learn(lambda totals: totals, games=10)


def test_a_forecaster_does_not_pretend_to_roll(counter):
    with pytest.raises(ValueError, match="cannot make them"):
        counter.roll()


def test_a_rule_of_printed_pips_plays_exactly_as_the_fair_player(positions):
    printed = [6 - abs(total - 7) for total in range(2, 13)]
    rule = counting.by_rule(lambda totals: np.tile(printed, (*totals.shape, 1)))
    assert (counting.duel(rule, positions, games=2).wins == 0.5).all()


def test_each_batch_of_games_has_slips_of_its_own():
    slipped = counting.miscounting(lambda totals: totals, slips=0.2)
    one, other = (slipped(t) != t for t in (dice.Fair().roll(seed=seed) for seed in (0, 1)))
    assert (one & other).mean() == pytest.approx(0.2**2, abs=0.005)
