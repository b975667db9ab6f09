"""Dice that a reader writes, with nothing but `next_weights`."""

import re

import numpy as np
import pandas as pd
import pytest

from catan_kit import places
from catan_lib import building, dice, robber
from catan_lib.rules import PIPS


class Deck(dice.Dice):
    """All 36 cards, dealt to the end. It fails if it is asked about an impossible history."""

    def next_weights(self, history):
        cards = [total for total, pips in PIPS.items() for _ in range(pips)]
        for total in history[len(history) // 36 * 36 :]:
            cards.remove(total)
        return {total: cards.count(total) for total in cards}


BUILT_IN_DECK = dice.Balanced(reshuffle_below=1, penalty=0, sevens="off")


def giving(weights):
    return type("Mine", (dice.Dice,), {"next_weights": lambda self, history: weights})()


@pytest.mark.parametrize(
    "study",
    [
        lambda model: model.roll(games=20, rolls=50, seed=4),
        lambda model: model.forecast([2, 7, 7]),
        lambda model: model.forecasts([[2, 7, 7], [2, 7, 8], [3, 7, 8]]),
        lambda model: dice.edge(model, games=20).edge,
        lambda model: dice.ahead(model, [2, 7], rolls=6, games=20).astype(float),
        lambda model: dice.p_seven(model, [2, 7], rolls=3),
        lambda model: building.simulate("brick 6; lumber 8", dice_model=model, runs=9).road,
        lambda model: robber.simulate(dice_model=model, games=10)["stay"].value,
    ],
)
def test_a_readers_deck_gives_what_the_built_in_deck_does(study):
    np.testing.assert_allclose(
        np.array(study(Deck()), float), np.array(study(BUILT_IN_DECK), float)
    )


def test_a_continuation_remembers_its_history():
    history = np.array([2, 12, 7], np.int16)
    games = Deck().draw_after(np.random.default_rng(0), history, games=5, rolls=33)
    assert (games[:, :3] == history).all()
    assert (dice.tally(games) == list(PIPS.values())).all()


def test_an_impossible_roll_is_named_and_scores_minus_infinity():
    assert Deck().log2_likelihood([2, 2, 8, 8]) == -np.inf
    with pytest.raises(ValueError, match=r"Deck\(\) cannot produce the 2 at roll 2"):
        Deck().forecast([2, 2, 8])


@pytest.mark.parametrize("parent", [dice.Fair, dice.Loaded, dice.Balanced])
def test_new_weights_on_a_built_in_model_are_not_ignored(parent):
    class OnlyEights(parent):
        def next_weights(self, history):
            return {8: 1}

    assert (OnlyEights().roll(games=2, rolls=9) == 8).all()
    assert OnlyEights().chances([8, 6]).tolist() == [1, 0]


@pytest.mark.parametrize("model", [dice.Fair(), dice.Loaded(six=0.4), dice.Balanced()], ids=repr)
def test_a_built_in_models_shortcuts_agree_with_its_next_weights(model):
    totals = model.roll(games=3, rolls=30)
    np.testing.assert_allclose(model.all_weights(totals), dice.Dice.all_weights(model, totals))
    np.testing.assert_allclose(model.chances(totals), dice.Dice._chances(model, totals))


@pytest.mark.parametrize("weights", [PIPS, list(PIPS.values()), pd.Series(PIPS).iloc[::-1]])
def test_weights_may_be_a_dict_a_list_or_a_series(weights):
    assert giving(weights).forecast().tolist() == dice.Fair().forecast().tolist()


@pytest.mark.parametrize(
    "weights", [None, [1] * 6, {13: 1}, {7: -1}, {7: np.nan}, {7: np.inf}, "7"]
)
def test_what_is_not_weights_is_refused(weights):
    with pytest.raises(ValueError, match=r"Mine.next_weights must give .* at roll 1 it gave"):
        giving(weights).roll(games=1)


def test_dice_with_no_weight_or_no_method_say_so():
    with pytest.raises(ValueError, match="no total any weight at roll 1"):
        giving({}).roll(games=1)
    with pytest.raises(ValueError, match="has no next_weights method"):
        dice.Dice().roll(games=1)


def test_the_manuals_house_dice_keep_their_rule():
    page = (places.HOME / "docs/dice.md").read_text("utf-8")
    (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", page)
    names = {}
    exec(code, names)
    assert not (names["totals"][:, :8] == 7).any()
    assert (dice.longest_streak(names["totals"]) == 1).all()
    assert names["next_roll"][6] == pytest.approx(5 / 25)
