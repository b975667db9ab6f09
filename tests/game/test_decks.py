"""Whole games with another deck of development cards."""

import pytest

from catan_lib import boards, game

START = game.text(game.start(boards.beginner(), players=2))
LARGEST = "knight 30, victory_point 40, road_building 10, year_of_plenty 10, monopoly 10"
EMPTY = "knight 0, victory_point 0, road_building 0, year_of_plenty 0, monopoly 0"


def rules_in(line):
    return game.read(START.replace("10 points", line)).end.rules


@pytest.mark.parametrize(("deck", "points"), [(LARGEST, 24), (EMPTY, 8), ("knight 1", 10)])
def test_a_game_with_another_deck_is_written_and_read_back(deck, points):
    rules = game.Rules(points=points, deck=deck)
    (record,) = game.records(["standard"] * 2, rules=rules)
    assert game.read(game.text(record)).end.rules == rules
    assert game.read(game.text(record)).end == record.end
    assert game.text(game.read(game.text(record.end)).end) == game.text(record.end)


def test_games_draw_from_their_own_deck():
    played = game.play(games=40, rules=game.Rules(deck="knight 0, victory_point 9"))
    assert played.knights.sum() == 0
    assert 5 < played.groupby("game").point_cards.sum().max() <= 9
    assert game.play(games=5, rules=game.Rules(deck=EMPTY)).cards_bought.sum() == 0


def test_unknown_cards_are_dealt_from_the_games_own_deck():
    rules = game.Rules(points=20, deck=EMPTY.replace("point 0", "point 9"))
    (state,) = game.positions(
        ["standard"] * 2, games=1, rolls=(0, 0), phase="before_roll", rules=rules
    )
    view = game.given(state, 1, dev_cards="victory_point 7").view(0)
    assert game.deal(game.read(game.text(view)).end).points[1] == 2 + 7


@pytest.mark.parametrize(
    "line",
    [
        "12 points, deck knight 20, victory_point 6, no trading",
        "no trading; 12 VP; Deck: 20 Knights, 6 victory points",
        "deck knight 20 victory_point 6, no trading, 12 points",
    ],
)
def test_a_deck_may_be_typed_among_the_rules(line):
    assert rules_in(line) == game.Rules(points=12, trading=False, deck="knight 20, vp 6")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("deck knight 20, 12 points", "reads two ways"),
        ("deck knight 20, deck knight 21", "given twice"),
        ("deck knight 200", "the limit is 100"),
        ("deck knight 20, wizard 2", "unknown rule 'wizard 2'"),
    ],
)
def test_a_doubtful_deck_is_refused(line, message):
    with pytest.raises(ValueError, match=message):
        rules_in(line)


def test_the_usual_deck_is_the_same_however_it_is_given():
    assert {game.Rules(), game.Rules(deck=""), game.Rules(deck={"knight": 14})} == {game.Rules()}
