import random
from itertools import groupby, product
from math import prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain import OUTCOMES

from catan_kit import logs
from catan_kit.essay import data_file
from catan_lib import dice, income
from catan_lib.dice.auditing import surprises, verdicts

RANKED = logs.read(data_file("games/ranked-1v1.csv"))


@pytest.mark.parametrize("rolls", [30, 70, 150])
def test_the_headline_raises_an_alarm_in_5_percent_of_fair_games(rolls):
    two_dice = np.random.default_rng(rolls).integers(1, 7, (2, 20_000, rolls)).sum(axis=0)
    p_values = dice.p_values(two_dice)
    assert 0.04 <= (p_values <= 0.05).mean() <= 0.06
    assert dice.audit(two_dice[0]).p_value == p_values[0]


def test_tallies_and_combined_games_are_calibrated_too():
    games = dice.Fair().roll(games=1000, rolls=60, seed=9)
    tallies = [dice.audit(pd.DataFrame({"total": np.sort(game), "roll": pd.NA})) for game in games]
    assert np.mean([audit.p_value <= 0.05 for audit in tallies]) == pytest.approx(0.05, abs=0.021)
    assert tallies[0].bits.empty
    assert list(tallies[0].parts.index) == ["uneven histogram", "even histogram", "missing numbers"]
    assert (
        np.mean([verdicts.together(tallies[i : i + 4])[0] <= 0.05 for i in range(0, 1000, 4)])
        < 0.08
    )


@given(st.lists(st.integers(2, 12), min_size=1, max_size=40))
def test_the_parts_match_plain_counting(totals):
    chance = {t: OUTCOMES.count(t) / 36 for t in range(2, 13)}
    runs = [(t, len(list(run))) for t, run in groupby(totals)]
    gaps = [
        (t, len(list(g)))
        for t in chance
        for hit, g in groupby(totals, lambda x, t=t: x == t)
        if not hit
    ]
    chi = sum(
        (totals.count(t) - len(totals) * p) ** 2 / (len(totals) * p) for t, p in chance.items()
    )
    seats = [seat for seat in (totals[0::2], totals[1::2]) if seat and 7 in totals]
    due = [totals.count(7) * len(seat) / len(totals) for seat in seats]
    expected = [
        chi,
        -chi,
        sum(p for t, p in chance.items() if t not in totals),
        max((-n * np.log(chance[t]) for t, n in runs if n > 1), default=0),
        max(-n * np.log(1 - chance[t]) for t, n in gaps),
        sum((seat.count(7) - d) ** 2 / d for seat, d in zip(seats, due, strict=True)),
    ]
    scores = surprises.scores(np.array([totals], np.int16), verdicts._in_turn(len(totals), 2))
    assert scores[0].tolist() == pytest.approx(expected, abs=1e-7)


def test_a_part_matches_its_exact_chance_and_allowing_for_all_only_weakens_it():
    parts = dice.audit([3, 4, 5, 6, 7, 8, 9, 10, 11, 12] * 5).parts
    exact = dice.p_missing(range(2, 13), rolls=50)
    assert parts.alone["missing numbers"] == pytest.approx(exact, abs=4 * 0.0036)
    assert (parts["allowing for all"] >= parts.alone - 1e-9).all()


def test_the_real_game_is_balanced():
    audit = dice.audit(RANKED)
    assert audit.bits[["balanced", "short deck"]].tolist() == pytest.approx(
        [24.4392, 13.6537], abs=5e-5
    )
    assert audit.ruled_out == {"deck": 27}
    assert audit.bits.equals(dice.audit(RANKED.total.tolist(), players=2).bits)


def test_a_slip_or_a_late_start_is_not_taken_for_fair_dice():
    totals = RANKED.total.tolist()
    assert "one mistyped roll" in dice.audit([*totals[:21], 2, *totals[22:]]).excuses["balanced"]
    assert "a log that starts mid-game" in dice.audit(totals[11:]).excuses["balanced"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_balanced_dice_are_found_at_any_table_when_the_log_has_no_names(players):
    games = dice.Balanced(players=players).roll(games=30, rolls=100, seed=players)
    audits = [dice.audit(game) for game in games]
    assert not any("balanced" in audit.ruled_out for audit in audits)
    assert np.mean([audit.players == players for audit in audits]) > 0.7
    chances = [2 ** dice.Balanced(players=n).log2_likelihood(games[0]) for n in (2, 3, 4)]
    odds = np.mean(chances) / 2 ** dice.Fair().log2_likelihood(games[0])
    assert audits[0].bits["balanced"] == pytest.approx(np.log2(odds))


def test_fair_dice_are_seldom_excused():
    audits = [dice.audit(game) for game in dice.Fair().roll(games=60, seed=3)]
    assert sum(bool(audit.excuses.get("balanced")) for audit in audits) <= 3


def test_several_games_at_once_are_refused():
    with pytest.raises(ValueError, match="one game"):
        dice.audit(pd.concat([RANKED, RANKED.assign(game="2")]))
    with pytest.raises(ValueError, match="number of rolls"):
        dice.audit([])


def test_the_rolls_to_catch_a_loaded_die_match_rolling_it():
    rng, needed = random.Random(0), round(dice.rolls_to_tell(dice.Loaded(six=0.4)).value)
    loaded = [6] * 10 + [1, 2, 3, 4, 5] * 3
    sums = [a + b for a in loaded for b in range(1, 7)]
    gain = {t: np.log2(sums.count(t) / 150 / (OUTCOMES.count(t) / 36)) for t in range(2, 13)}
    caught = [
        np.cumsum([gain[t] for t in rng.choices(sums, k=needed)]).max() >= np.log2(20)
        for _ in range(3000)
    ]
    assert np.mean(caught) == pytest.approx(0.8, abs=0.04)


def test_luck_matches_enumeration():
    cards = {6: 3, 9: 1}
    games = [
        (sum(cards.get(t, 0) for t in g), prod(map(OUTCOMES.count, g)))
        for g in product(range(2, 13), repeat=3)
    ]
    below = sum(ways * ((n < 4) + (n == 4) / 2) for n, ways in games) / 36**3
    luck = income.luck("ore 6 6 9; wool 6", [6, 7, 9])
    assert (luck.cards, luck.expected, luck.percentile) == pytest.approx(
        (4, 3 * 19 / 36, 100 * below)
    )
