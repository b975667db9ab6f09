from itertools import product

import numpy as np
import plain_race
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import RESOURCES

from catan_lib import boards, building, dice, race, victories
from catan_lib.race import _policy, _terms, deals, state
from catan_lib.race._victory_names import wants

PLANS = st.builds(
    race.Plan,
    victory=st.sampled_from(["", "", "", *victories.table().index[::40]]),
    order=st.sampled_from(list(race.ORDERS)),
    caution=st.sampled_from([0, 1.4, 9]),
    waste=st.sampled_from([-0.9, 0.45, 9]),
    hold=st.sampled_from([-9, 1.9]),
)
RULES = st.builds(
    race.Rules,
    points=st.sampled_from([10, 15]),
    discard_limit=st.sampled_from([7, 9]),
    players=st.integers(2, 4),
    road_length=st.integers(5, 9),
    knight_take=st.integers(0, 2),
)
POSITIONS = st.sampled_from(race.starts(boards=3) + race.duels(boards=12))


@settings(max_examples=60)
@given(POSITIONS, PLANS, PLANS, RULES, st.integers(0, 10**6))
def test_the_plain_version_agrees_game_for_game(position, plan, rival_plan, rules, seed):
    totals = dice.Fair().roll(games=1, rolls=130, seed=seed)
    games = deals.deal([position], totals, rules, np.random.default_rng(seed))
    _, (racers,) = games.run([plan, rival_plan])

    slow = [
        plain_race.Racer(p, wants(p.victory), _terms.PATIENCE[p.order]) for p in (plan, rival_plan)
    ]
    plain = plain_race.Race(position, rules, slow, games.tables["deck"][0])
    result = plain.run(totals[0].tolist(), games.steal_draws[0].tolist())
    assert result == next(((seat, n) for seat, n in enumerate(racers["rolls"]) if n), None)
    for seat in range(1 + bool(position.rivals)):
        ours, theirs = racers[seat], slow[seat]
        assert ours["hand"].tolist() == [theirs.hand[resource] for resource in RESOURCES]
        assert (ours["points"], ours["roads"], ours["knights"]) == (
            plain.points(theirs),
            theirs.roads,
            theirs.knights,
        )


@given(POSITIONS, PLANS, RULES)
def test_cards_are_conserved_and_no_limit_is_exceeded(position, plan, rules):
    end = race.play(position, dice.Fair().roll(games=100, rolls=300), plan=plan, rules=rules)
    assert (
        end.collected + end.taken == end.spent + end.traded + end.discarded + end.stolen + end.hand
    ).all()
    assert (end[["cities", "settlements", "roads"]].max() <= [4, 5, 15]).all()
    by_game = end.groupby("game").sum()
    assert (
        by_game[["knights", "point_cards", "longest_road", "largest_army"]].max() <= [14, 5, 1, 1]
    ).all()
    if position.rivals:
        assert (by_game.taken == by_game.stolen).all()
    won = end.rolls.dropna()
    assert (
        (won - 1) % (2 if position.rivals else rules.players) == won.index.get_level_values("seat")
    ).all()


@pytest.mark.parametrize(("victory", "item"), [("1C 1S", "city"), ("0C 2S LR", "road")])
def test_a_race_to_one_purchase_takes_the_exact_building_time(victory, item):
    board, opening = boards.beginner(), "C9 B1"
    bare = race.Rules(
        players=1, discard_limit=1000, robber=False, opening_cards=False, road_length=3
    )
    totals = dice.Fair().roll(games=20_000, rolls=200)
    rolls = race.play(
        race.Position(board, opening), totals, plan=race.Plan(victory=victory), rules=bare
    ).rolls
    position = {"production": board.production(opening), "harbors": board.harbors_at(opening)}
    assert position["harbors"] == ["lumber"]
    assert (
        rolls.tolist() == building.simulate(**position, totals=totals, max_rolls=200)[item].tolist()
    )
    exact = building.exact(**position, item=item)
    assert rolls.mean() == pytest.approx(exact.mean(), abs=4 * exact.std() / np.sqrt(20_000))


@pytest.mark.parametrize("games", [1, 7, 1500])
def test_times_are_each_positions_own_means_however_the_blocks_fall(games):
    board, bare = (
        boards.beginner(),
        race.Rules(players=1, discard_limit=1000, robber=False, opening_cards=False),
    )
    openings = ["C9 E4", "A1 F7", "D3 D9"]
    positions = [race.Position(board, opening) for opening in openings]
    repeats = 3000 // games
    found = race.times(
        positions * repeats, {"city": race.Plan(victory="1C 1S")}, games=games, rules=bare
    )
    assert set(found.index) == {0}
    for n, opening in enumerate(openings):
        exact = building.exact(board.production(opening), "city", harbors=board.harbors_at(opening))
        assert found.city.iloc[n::3].mean() == pytest.approx(exact.mean(), abs=4 * exact.std() / 54)


def test_a_position_that_cannot_win_is_unfinished():
    hemmed_in = race.Position(boards.beginner(), "A1")
    plan = race.Plan(victory="0C 5S")
    assert (
        race.play(hemmed_in, [7] * 500, plan=plan, rules=race.Rules(robber=False))
        .rolls.isna()
        .all()
    )
    assert race.times([hemmed_in], {"plan": plan}, max_rolls=10).isna().all(axis=None)


def with_rivals(rivals):
    return race.Position(boards.beginner(), "C9 D3", rivals=rivals)


@pytest.mark.parametrize(
    ("make", "names"),
    [
        (lambda: race.Position(boards.beginner(), "A1", rivals="A2"), "one road apart"),
        (lambda: race.play(race.duels(boards=2), [6]), "one Position, not a list"),
        (lambda: race.times([race.duels(boards=2)], {"any": race.Plan()}), "Position, not a list"),
        (lambda: race.times([], {"any": race.Plan()}), "no positions"),
        (lambda: race.times(race.duels(boards=1), [race.Plan()]), "each plan a name"),
        (lambda: with_rivals("A1 A3 A5 F1 F3 F5"), "at most one rival.*`taken`"),
        (lambda: with_rivals([("A1", "A3"), ("A5", "F1"), ("F3", "F5")]), "at most one rival"),
        (lambda: with_rivals(["A1 A3", "A5 F1"]), "at most one rival"),
        (lambda: race.Plan(victory="5C 0S"), "cities .* not '5'"),
        (lambda: race.Plan(order="roads"), "'roads'"),
        (lambda: race.Rules(points=99), "points .* 99"),
    ],
)
def test_bad_terms_are_named(make, names):
    with pytest.raises(ValueError, match=names):
        make()


def test_the_bank_never_runs_out_and_the_model_says_so():
    around_the_brick_six = race.Position(boards.beginner(), (), cities="B3 B5 C5")
    end = race.play(around_the_brick_six, [6] * 8, rules=race.Rules(players=8))
    assert end.hand.iloc[0] >= 7 * 6  # six bricks on each of the others' turns
    assert "the bank never runs out" in race.__doc__


@pytest.mark.parametrize(
    ("positions", "players", "at_the_table"),
    [(race.starts(boards=2), 4, 4), (race.starts(boards=2), 3, 3), (race.duels(boards=8), 4, 2)],
)
def test_balanced_dice_are_those_for_the_table(positions, players, at_the_table):
    def times(dice_model):
        rules = race.Rules(players=players)
        return race.times(positions, {"any": race.Plan()}, rules=rules, dice_model=dice_model)

    for seats in (2, 3, 4):
        assert times("balanced").equals(times(dice.Balanced(players=seats))) == (
            seats == at_the_table
        )


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_risk_of_a_discard_is_that_of_a_whole_round(players):
    rounds = list(product([7, 0, 0, 0, 0, 0], repeat=players))  # one roll in six is a 7
    expected_loss = 5 * sum(7 in rolls for rolls in rounds) / len(rounds)  # half of ten cards
    table = np.zeros(1, state.TABLE)[0]
    racer = np.frombuffer(bytearray(race.Plan()._racer), state.RACER)[0]
    table["players"], table["discard_limit"], racer["hand"] = players, 7, 2
    for caution in (expected_loss - 0.001, expected_loss + 0.001):
        racer["caution"] = caution
        assert _policy.spends_down(table, racer) == (caution < expected_loss)


@pytest.mark.parametrize("robber", [False, "no"])
def test_without_the_robber_a_knight_neither_blocks_nor_steals(robber):
    rules, totals = (
        race.Rules(robber=robber, monopoly_take=0),
        dice.Fair().roll(games=50, rolls=300),
    )
    plan = race.Plan(order="cards first")
    duel = race.play(race.duels(boards=1)[0], totals, plan=plan, rules=rules)
    alone = race.play(race.starts(boards=1)[0], totals, plan=plan, rules=rules)
    assert duel.largest_army.any()
    assert alone.largest_army.any()
    assert not duel.blocked.any()
    assert not alone.taken.any()


@pytest.mark.parametrize("position", [race.starts(boards=1)[0], race.duels(boards=1)[0]])
def test_a_winner_stops_buying(position):
    end = race.play(position, dice.Fair().roll(games=500, rolls=300))
    winners = end[end.rolls.notna()]
    # Only an award, worth two points at once, can take a racer past the target.
    assert set(winners.points) == {10, 11}
    assert (winners.longest_road | winners.largest_army)[winners.points == 11].all()
