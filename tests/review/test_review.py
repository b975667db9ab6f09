"""A review's parts add up, luck averages zero, blunders are found, and noise is not."""

import io
import json
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from catan_kit import places
from catan_kit.essay import reviewing
from catan_kit.experiments.storing import Result
from catan_lib import game, review, simulation
from catan_lib.review import _losers, _measuring, _mistakes, _moments, _swings
from catan_lib.simulation import Estimate

REPLAYS = sorted(places.HOME.glob("data/games/*.txt"))
ONE_SEAT = places.HOME.parent / "shared/cases/typed/four-players-one-seat.json"
SHORT = game.Rules(points=5, offers=1)
BOARD = """
        ore 10   wool 2   lumber 9
   grain 12  brick 6   wool 4   brick 10
grain 9  lumber 11  desert  lumber 3  ore 8
   lumber 8   ore 3   grain 4   wool 5
        brick 5   grain 6   wool 11
"""


def no_bar(share):
    pass


def typed(red, blue, moves, *, points=4, rules="", blue_name="Blue"):
    """A duel in which each has a settlement and a city, and Red has rolled."""
    return f"""{BOARD}
        rules: {points} points{rules}
        to move: Red, after rolling
        Red: settlements F3; cities D9; roads D9-D8 F3-F4; {red}
        {blue_name}: settlements C2; cities E6; roads C2-C3 E6-E7; {blue}
        moves:
        {moves.replace("; ", chr(10))}
    """


def reviewed(*arguments, games=100, **options):
    return review.analyse(game.read(typed(*arguments, **options)), games=games)


@pytest.fixture(scope="module")
def whole_game():
    (record,) = game.records(["standard", "casual", "casual"], rules=SHORT, seed=1)
    return review.analyse(record, games=20)


def test_the_parts_lead_from_an_equal_share_to_the_result(whole_game):
    parts = whole_game.parts.map(float)
    assert parts.loc["start"].tolist() == pytest.approx([1 / 3] * 3)
    assert parts.loc["finish"].tolist() == [s == whole_game.record.end.winner for s in range(3)]
    assert parts.drop("finish").sum().tolist() == pytest.approx(parts.loc["finish"].tolist())
    assert parts.loc[list(_swings.PARTS)].sum(axis=1).tolist() == pytest.approx([0] * 6, abs=1e-9)
    luck = parts.loc[["dice", "cards", "steals"]].sum()
    assert whole_game.luck.map(float).tolist() == pytest.approx(luck.tolist())


def test_a_kept_review_comes_back_whole(whole_game):
    blunder = reviewed("hand ore 3, grain 1, wool 4", "hand ore 3, grain 2", "end; roll 2; city C2")
    assert not any(t.empty for t in (blunder.mistakes, blunder.turning_points, whole_game.ranks))
    for found in (whole_game, blunder):
        kept = Result.of(review.as_table(found)).table()  # by way of its CSV
        again = review.from_table(kept, found.record)
        assert reviewing.as_data(again) == reviewing.as_data(found)
        assert again.mistakes.better_moves.tolist() == found.mistakes.better_moves.tolist()
    with pytest.raises(ValueError, match="review of this record"):
        review.from_table(kept, whole_game.record)


def test_a_standard_player_who_loses_had_just_the_luck_that_undoes_the_draft():
    (record,) = game.records(["standard"] * 2, rules=game.Rules(points=4, trading=False))
    found = review.analyse(record, games=100)
    (loser,) = found.ranks
    assert loser != record.end.names[record.end.winner]
    assert abs((undone := found.luck[loser] + found.chances[loser][0]).value) <= 3 * undone.stderr
    assert "simulated losers" in reviewing.rank(found, loser)
    assert "nearly every loser was unlucky" in " ".join(reviewing.as_text(found))


def test_the_usual_luck_of_a_loser_is_that_of_games_that_were_lost():
    rules = game.Rules(points=4, trading=False)
    luck, losses = _losers.simulated_losers(game.positions(["standard"] * 2, rules=rules)[0], 60, 0)
    usual = simulation.ratio((luck * losses).sum(axis=1), losses.sum(axis=1))
    drafted = []
    for seed, record in enumerate(game.records(["standard"] * 2, games=150, rules=rules, seed=1)):
        start = next(state for state in record.states() if state.phase == "before_roll")
        drafted.append(game.chances(start, games=8, seed=seed)[1 - record.end.winner].value)
    gap = usual + simulation.mean(drafted)
    assert abs(gap.value) < 3 * gap.stderr < 0.1
    assert usual.value - usual.margin > -0.5  # those with the worse draft lose more often


@pytest.mark.parametrize(
    ("luck", "rank", "words"),
    [
        (Estimate(-1.1, 0.01), 1, "unlucky even for a loser"),
        (Estimate(0.1, 0.01), 0, "was lucky for a loser"),
        (Estimate(-1.1, 1), 1, "not clearly unlucky"),
    ],
)
def test_a_rank_follows_the_luck_and_its_error(whole_game, luck, rank, words):
    ranks = _losers.ranks(whole_game.record, whole_game.luck.map(lambda _: luck), 20, 0)
    assert ranks.loc["rank"].tolist() == [rank] * 2
    assert words in reviewing.rank(replace(whole_game, ranks=ranks), ranks.columns[0])


def test_every_turn_has_its_chances(whole_game):
    turns = 1 + sum(move.kind == "end" for move in whole_game.record.moves)
    assert whole_game.chances.index.tolist() == list(range(turns + 1))
    assert whole_game.chances.map(float).sum(axis=1).tolist() == pytest.approx([1] * (turns + 1))


def test_luck_averages_zero_and_weak_decisions_do_not():
    seats = ["random", "standard"]
    sums = {part: [] for part in _swings.PARTS}
    for seed, state in enumerate(game.positions(games=60, rolls=(8, 12), rules=SHORT)):
        rng, moves = np.random.default_rng(seed), []
        start = state = game.given(state, state.to_move, hand="ore 1, wool 1, grain 1")
        while state.phase != "over" and len(moves) < 30:
            move = game.choose(state, seats[state.to_move != start.to_move], seed=rng.integers(99))
            state, move = state._step(move)
            moves.append(move)
        steps = _swings.steps_of(_moments.moments_of(game.Record(start, moves)))
        won = _swings.play_steps(steps, 30, seed, no_bar, 1)
        found = _swings.parts(steps, won).iloc[:, start.to_move]
        for part, values in sums.items():
            values.append(found[part].value)
    for part in ("dice", "cards", "steals"):
        average = simulation.mean(sums[part])
        assert 0 < average.stderr < 0.03
        assert abs(average.value) < 3 * average.stderr
    decisions = simulation.mean(sums["decisions"])
    assert decisions.value < -3 * decisions.stderr


@pytest.mark.parametrize(
    ("part", "red", "outcomes"),
    [
        (
            "cards",
            "hand ore, wool, grain",
            {"buy knight": 14, "buy victory_point": 5, "buy monopoly": 2}
            | {"buy road_building": 2, "buy year_of_plenty": 2},
        ),
        (
            "steals",
            "hand ore 2, grain 2; cards knight",
            {f"play knight; robber C2 from Blue takes {card}": 1 for card in ("ore", "wool")},
        ),
    ],
)
def test_the_outcomes_of_a_chance_move_cancel_at_their_odds(part, red, outcomes):
    total = simulation.Estimate(0, 0)
    for seed, (moves, ways) in enumerate(outcomes.items()):
        record = game.read(typed(red, "hand ore, wool", moves))
        luck = review.analyse(record, games=300, seed=seed).parts.Red[part]
        total += luck * (ways / sum(outcomes.values()))
        if moves.endswith(("victory_point", "ore")):
            assert luck.value > luck.margin  # it wins at once
    assert abs(total.value) < 3 * total.stderr


def test_the_margins_of_the_parts_match_their_scatter_over_seeds():
    (record,) = game.records(["casual"] * 2, rules=game.Rules(points=4, trading=False))
    steps = _swings.steps_of(_moments.moments_of(record))
    found = [
        _swings.parts(steps, _swings.play_steps(steps, 20, seed, no_bar, 1)).Red.dice
        for seed in range(30)
    ]
    scatter = np.std([dice.value for dice in found], ddof=1)
    assert scatter == pytest.approx(np.mean([dice.stderr for dice in found]), rel=0.4)


def test_passing_up_a_win_is_found_with_the_trade_that_it_needed():
    found = reviewed("hand ore 3, grain 1, wool 4", "hand ore 3, grain 2", "end; roll 2; city C2")
    (mistake,) = found.mistakes.itertuples()
    assert (mistake.player, mistake.played, mistake.turn, mistake.move) == ("Red", "end", 1, 0)
    assert mistake.better == "trade wool 4 for grain 1, then city F3"
    # Red could not see that Blue was about to win, so the cost is less than what was lost.
    assert 0.02 < mistake.cost.value < 0.5
    assert found.parts.Red.decisions.value < -0.7
    assert found.turning_points.loc[0, ["part", "gainer"]].tolist() == ["decisions", "Blue"]


def test_a_trade_and_its_purchase_are_one_decision():
    found = reviewed("hand ore 3, grain 1, wool 4", "hand ore", "trade wool 4 for grain 1; city F3")
    assert (found.judged, len(found.mistakes)) == (1, 0)


def test_accepting_a_deal_that_loses_at_once_is_the_partners_mistake():
    moves = "trade wool 1 for ore 3, grain 2 with Blue; city F3"
    found = reviewed("hand wool 1", "hand ore 3, grain 2", moves)
    assert found.mistakes[["player", "better"]].to_numpy().tolist() == [["Blue", "decline"]]


def test_a_move_is_judged_without_the_rivals_hidden_cards():
    """Blue holds a point card or a knight. Red cannot tell which, so the verdict is the same."""
    red = "hand ore 3, grain 2; cards victory_point"
    verdicts = [
        reviewed(red, f"hand ore 3, grain 2; cards {card}", "end", points=5, games=300)
        for card in ("victory_point", "knight")
    ]
    assert len(verdicts[0].mistakes) == 1
    assert verdicts[0].mistakes.equals(verdicts[1].mistakes)
    assert verdicts[0].parts.Blue.finish.value > verdicts[1].parts.Blue.finish.value


def test_the_worst_of_many_harmless_decisions_is_no_mistake():
    """The order of two purchases makes no difference."""
    hand = "hand ore 3, grain 2, brick, lumber"
    record = game.read(typed(hand, "hand ore", "city F3; end", points=6, rules=", no trading"))
    usual = str(game.choose(record.start))
    line = ["city F3" if usual.startswith("road") else "road D7 D8"]
    state = record.start.after(line[0])
    while state.to_move == 0:
        line.append(str(game.choose(state)))
        state = state.after(line[-1])
    decisions = _mistakes.decisions_of(_moments.moments_of(game.Record(record.start, line)))
    for seed in range(5):
        assert _mistakes.mistakes(decisions * 6, 20, seed, no_bar, 1).empty


def test_more_tests_need_stronger_evidence():
    gain = simulation.Estimate(2.6, 1)
    assert [_measuring.is_clear(gain, tested) for tested in (1, 4)] == [True, False]


def test_a_lucky_roll_is_a_turning_point():
    moves = "end; roll 2; end; roll 8; city F3"
    found = reviewed("hand ore 1, grain 2", "hand ore 2, grain 1", moves)
    (point,) = found.turning_points.query("part == 'dice' and turn == 3").itertuples()
    assert (point.what, point.gainer, point.after.value) == ("roll 8", "Red", 1)


def test_unnamed_cards_are_reviewed_as_far_as_they_allow():
    moves = "end; roll 7; robber C10 from Red; buy; end; roll 2; end; roll 2; play knight"
    found = reviewed("hand ore 2, wool 2", "hand 5", moves, points=6, games=20)
    parts = found.parts.Red.map(float)
    assert found.has_unknown_cards
    assert found.unjudged >= 3
    assert parts.drop("finish").sum() == pytest.approx(parts.finish)
    assert parts.steals == 0
    assert found.thefts.loc[("Blue", "Red")].tolist() == [1, 0]


def as_one_seat_saw_it(record, seat):
    """The same game, without the others' draws or the steals that the seat had no part in."""
    lines = []
    for (before, after), move in zip(pairwise(record.states()), record.moves, strict=True):
        mine = seat in (before.to_move, move.partner)
        line = str(move if mine or move.kind == "roll" else move.without_outcome())
        if move.card == "monopoly":
            lost = (before.hand_sizes - after.hand_sizes).items()
            line += " takes " + (", ".join(f"{n} from {s}" for s, n in lost if n > 0) or "nothing")
        lines.append(line)
    winner = record.end.winner
    if winner != seat and (points := record.end.dev_cards.victory_point[winner]):
        lines.append(f"show victory_point {points}")
    return game.Record(record.start, lines)


def test_unnamed_point_cards_move_no_luck_to_the_decisions():
    records = game.records(["standard"] * 2, games=60, rules=game.Rules(points=6, trading=False))
    named = next(
        record
        for record in records
        if record.end.winner == 0 and record.end.dev_cards.victory_point[1] >= 2
    )
    known, blind = (review.analyse(r, games=100) for r in (named, as_one_seat_saw_it(named, 0)))
    assert known.parts.Red.unattributed == simulation.Estimate(0, 0)
    assert blind.parts.Red.unattributed.stderr > 0
    for found in (known, blind):
        assert abs(found.parts.Red.decisions.value) <= 3 * found.parts.Red.decisions.stderr
    moved = known.luck.Red - blind.luck.Red - blind.parts.Red.unattributed
    assert (
        abs(moved.value)
        <= 3 * (known.parts.Red.decisions - blind.parts.Red.decisions).stderr + 1e-9
    )
    assert "what cannot be attributed" in "".join(reviewing.as_text(blind))
    assert "attributed" not in "".join(reviewing.as_text(known))


def test_a_blunder_in_plain_sight_is_a_decision_even_beside_unnamed_cards():
    found = reviewed("hand ore 3, grain 2", "hand 5; cards 1", "end; roll 2; city C2", games=200)
    parts = found.parts.Red
    assert parts.decisions.value < -parts.decisions.margin
    assert parts.unattributed.value < -parts.unattributed.margin
    assert found.mistakes.better.tolist() == ["city F3"]


def test_a_game_of_four_as_one_seat_saw_it_is_reviewed():
    (record,) = game.records(["casual"] * 4, rules=SHORT)
    found = review.analyse(as_one_seat_saw_it(record, 2), games=20)
    parts = found.parts.map(float)
    assert found.has_unknown_cards
    assert found.judged
    assert parts.drop("finish").sum().tolist() == pytest.approx(parts.loc["finish"].tolist())
    assert parts.loc["finish"].argmax() == record.end.winner
    assert found.accounts.equals(review.accounts(record))
    assert "does not name every card" in " ".join(reviewing.as_text(found))
    json.dumps(reviewing.as_data(found), allow_nan=False)


def test_an_empty_robbery_and_an_old_friendly_robber_are_reviewed():
    empty = reviewed("hand 0; cards knight", "hand 0", "play knight; robber C2 from Blue; end")
    assert empty.parts.Red.unattributed == empty.parts.Red.steals == simulation.Estimate(0, 0)
    text = typed("hand 0", "hand 0", "end; roll 7; robber B2; end", rules=", friendly robber")
    record = game.read(text.replace("C2; cities E6", "C2 E6"))
    assert "unattributed" in [step.part for step in _swings.steps_of(_moments.moments_of(record))]
    assert review.analyse(record, games=20).judged == 0


@pytest.mark.skipif(not ONE_SEAT.exists(), reason="needs the replay that was saved from one seat")
def test_a_replay_saved_from_one_seat_is_reviewed():
    found = review.analyse(game.read(ONE_SEAT), games=20)
    assert found.has_unknown_cards
    assert "what cannot be attributed" in "".join(reviewing.as_text(found))


def test_the_better_move_is_a_whole_turn_in_words():
    red = "hand grain 2; cards monopoly"
    found = reviewed(red, "seen ore 6, grain 2", "end", points=5, rules=", no trading", games=200)
    (mistake,) = found.mistakes.itertuples()
    assert {move.kind for move in mistake.better_moves} >= {"play", "city", "end"}
    (told,) = reviewing.mistakes(found)
    assert "plays Monopoly for 6 ore" in told
    assert "ends the turn, with 4 of the 5 points needed" in told


def test_the_review_stops_short_of_a_resignation():
    found = reviewed("hand ore", "hand ore", "end; roll 2; resign")
    assert 0 < found.parts.Red.finish.value < 1
    assert reviewing.rank(found, "Blue") == ""


def test_expected_cards_follow_the_buildings():
    moves = "end; roll 8; end; roll 2; city F3; end; roll 2"
    record = game.read(typed("hand ore 1, grain 2", "hand ore", moves, points=6))
    at_f3, at_d9 = (record.start.board.pips([corner]).sum() for corner in ("F3", "D9"))
    red = review.accounts(record).loc["Red"]
    assert red.expected == pytest.approx(((1 + 1 + 2) * at_f3 + 3 * 2 * at_d9) / 36)


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_the_accounts_of_real_games_balance(path):
    record = game.read(path)
    cards, thefts = review.accounts(record), review.thefts(record)
    gains = cards.loc[:, "at_start":"from_bank"].sum(axis=1)
    losses = cards.loc[:, "robbed":"spent"].sum(axis=1)
    assert (gains - losses).tolist() == record.end.hand_sizes.tolist()
    lost = thefts.groupby("victim").sum().loc[cards.index]
    assert lost.to_numpy().tolist() == cards[["robbed", "lost_to_monopoly"]].to_numpy().tolist()


def test_the_dice_pay_what_is_expected_on_average():
    records = game.records(["standard"] * 2, games=30, rules=game.Rules(points=5, trading=False))
    luck = simulation.mean([review.accounts(record).dice_luck.sum() for record in records])
    assert abs(luck.value) < 3 * luck.stderr


def test_one_bar_covers_the_review_and_ctrl_c_puts_things_back(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    def interrupted(*arguments, **options):
        assert not simulation.screen().isatty()
        raise KeyboardInterrupt

    monkeypatch.setattr(simulation, "screen", Terminal)
    monkeypatch.setattr(game, "play_out", interrupted)
    with pytest.raises(KeyboardInterrupt):
        reviewed("hand ore", "hand ore", "end")
    assert simulation.screen is Terminal


def test_the_command_gives_words_and_json(catan, tmp_path):
    moves = "end; roll 2; city C2"
    text = typed("hand ore 3, grain 2", "hand ore 3, grain 2", moves, blue_name="Ann Lee")
    (tmp_path / "game.txt").write_text(text)
    words = " ".join(catan("review", "game.txt", "--games", 50).stdout.split())
    assert "Ann Lee won after 2 turns" in words
    assert "Turn 1: Red ends the turn. Better, by" in words
    assert "Red builds a city at F3, which wins the game." in words
    assert "assume that simulated players" in words
    assert not re.search(r"\b(nan|inf|None)\b", words)

    data = json.loads(catan("review", "game.txt", "--games", 50, "--json").stdout)
    assert data["parts"]["Ann Lee"]["finish"] == {"value": 1, "stderr": 0}
    assert data["ranks"] == {}  # the record begins after the draft
    assert data["mistakes"][0]["better"] == "city F3"
    assert [row["turn"] for row in data["chances"]] == [0, 1, 2]


@pytest.mark.parametrize(
    ("file", "pointer"),
    [("tests/samples/rolls.csv", "catan audit"), ("data/positions/four-players.txt", "advise")],
)
def test_a_file_with_no_game_points_to_the_right_command(catan, file, pointer):
    ran = catan("review", places.HOME / file)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert pointer in ran.stderr
    assert "Traceback" not in ran.stderr
