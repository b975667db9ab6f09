"""Real games. The rules derive what Colonist recorded, at every step."""

import copy
import json
from collections import Counter

import pytest

from catan_kit import logs
from catan_kit.places import HOME
from catan_lib import game
from catan_lib.boards import geometry
from catan_lib.game.formats.colonist import Replay

FOLDER = HOME.parent / "shared/replays"
PEOPLE = HOME.parent / "shared/people"
NOT_OURS = "other people's files are not part of the repository"
needs_replays = pytest.mark.skipif(not FOLDER.is_dir(), reason=NOT_OURS)
GAMES = ["ranked-a", "ranked-b", "ranked-c", "friendly-with-trades"]
RESOURCES = {1: "lumber", 2: "brick", 3: "wool", 4: "grain", 5: "ore"}
CARDS = {
    11: "knight",
    12: "victory_point",
    13: "monopoly",
    14: "road_building",
    15: "year_of_plenty",
}
WORTH = {"0": 1, "1": 2, "2": 1, "3": 2, "4": 2}


def loaded(name):
    replay = json.loads((FOLDER / f"{name}.json").read_text())
    return replay.get("data", replay)


def merge(whole, change):
    for key, value in change.items():
        if isinstance(value, dict) and isinstance(whole.get(key), dict):
            merge(whole[key], value)
        else:
            whole[key] = copy.deepcopy(value)


def counted(row):
    return +Counter(row.to_dict())


@needs_replays
@pytest.mark.parametrize("name", GAMES)
def test_the_rules_agree_with_colonist_after_every_event(name):
    replay = loaded(name)
    theirs = copy.deepcopy(replay["eventHistory"]["initialState"])
    for event, ours in zip(replay["eventHistory"]["events"], Replay(replay).steps(), strict=True):
        merge(theirs, event["stateChange"])
        bank = theirs["bankState"]["resourceCards"]
        assert ours.bank.to_dict() == {RESOURCES[int(code)]: n for code, n in bank.items()}
        tile = str(theirs["mechanicRobberState"]["locationTileIndex"])
        blocked = [corners[0] for corners in geometry.CORNERS].index(geometry.spot(ours.robber))
        number = theirs["mapState"]["tileHexStates"][tile]["diceNumber"]
        assert (ours.board.numbers[blocked] or 0) == number

        for seat, colour in enumerate(map(str, replay["playOrder"])):
            player = theirs["playerStates"][colour]
            hand = Counter(RESOURCES[code] for code in player["resourceCards"]["cards"])
            assert counted(ours.hands.loc[seat]) == hand
            score = player["victoryPointsState"]
            assert ours.points[seat] == sum(WORTH[kind] * n for kind, n in score.items())
            assert (ours.largest_army == seat) == bool(score.get("3"))
            assert (ours.longest_road == seat) == bool(score.get("4"))
            road = theirs["mechanicLongestRoadState"][colour]["longestRoad"]
            assert ours.road_lengths[seat] == road
            ratios = {RESOURCES[int(code)]: n for code, n in player["bankTradeRatiosState"].items()}
            assert dict(zip(ours.hands, ours._table.ratio[seat], strict=True)) == ratios

            cards = theirs["mechanicDevelopmentCardsState"]["players"][colour]
            held, used = cards["developmentCards"]["cards"], cards["developmentCardsUsed"]
            assert counted(ours.dev_cards.loc[seat]) == Counter(map(CARDS.get, held))
            assert counted(ours.played.loc[seat]) == Counter(map(CARDS.get, used))


@needs_replays
@pytest.mark.parametrize("name", GAMES)
def test_the_winner_the_rolls_and_the_accounts_are_colonists(name):
    replay, record = loaded(name), game.read(FOLDER / f"{name}.json")
    end = record.end
    after_the_draft = next(state for state in record.states() if state.phase == "before_roll")
    totals = replay["eventHistory"]["endGameState"]
    assert [end.rolls.count(total) for total in range(2, 13)] == totals["diceStats"]
    for seat, colour in enumerate(map(str, replay["playOrder"])):
        assert (end.winner == seat) == totals["players"][colour]["winningPlayer"]
        theirs, ours = totals["resourceStats"][colour], end.accounts.loc[seat]
        assert ours.collected == theirs["rollingIncome"] + after_the_draft.hand_sizes[seat]
        assert ours.discarded == theirs["rollingLoss"]
        assert (ours.stole, ours.robbed) == (theirs["robbingIncome"], theirs["robbingLoss"])


@needs_replays
@pytest.mark.parametrize("name", GAMES)
def test_each_typed_game_is_its_replay(name):
    assert game.read(HOME / f"data/games/{name}.txt") == game.read(FOLDER / f"{name}.json")


@needs_replays
def test_a_replay_from_one_seat_agrees_with_what_that_seat_saw():
    replay = loaded("one-seat")
    theirs = copy.deepcopy(replay["eventHistory"]["initialState"])
    for event, ours in zip(replay["eventHistory"]["events"], Replay(replay).steps(), strict=True):
        merge(theirs, event["stateChange"])
        ann, bob = (theirs["playerStates"][c]["resourceCards"]["cards"] for c in ("12", "5"))
        assert ours.hand_sizes[0] == len(ann)
        assert counted(ours.hands.loc[1]) == Counter(map(RESOURCES.get, bob))
    assert (len(ours.rolls), ours.winner, ours.points[1]) == (82, 1, 16)
    assert (ours.colours, ours.rules.trading) == (("pink", "black"), True)
    assert ours.dev_cards.loc[0].isna().all()


@needs_replays
@pytest.mark.parametrize("name", [*GAMES, "one-seat"])
def test_the_audit_finds_the_rolls_that_colonist_tallied(name):
    log, end = logs.read(FOLDER / f"{name}.json"), loaded(name)["eventHistory"]["endGameState"]
    assert [sum(log.total == total) for total in range(2, 13)] == end["diceStats"]
    assert set(log.player) == {"Ann", "Bob"}


@pytest.mark.skipif(not PEOPLE.is_dir(), reason=NOT_OURS)
def test_games_between_people_read_to_their_end():
    """Every game of three or four, and a sample of the duels."""
    files = [*PEOPLE.glob("others/*.txt"), *sorted(PEOPLE.glob("duels/*.txt"))[::12]]
    assert len(files) == 13
    for file in files:
        assert game.read(file).end.winner is not None, file.name


def test_real_players_never_put_the_friendly_robber_beside_two_points():
    shown_when_blocked, moves_by_the_spared = [], 0
    for name in GAMES:
        record = game.read(HOME / f"data/games/{name}.txt")
        for state, move in zip(record.states(), record.moves, strict=False):
            if move.kind == "robber":
                ring = next(c for c in geometry.CORNERS if c[0] == geometry.spot(move.place))
                for seat, shown in state.points_shown.items():
                    buildings = state.settlements[seat] + state.cities[seat]
                    if set(ring) & set(map(geometry.spot, buildings)):
                        shown_when_blocked.append(shown)
                moves_by_the_spared += state.points_shown[state.to_move] <= 2
    assert min(shown_when_blocked) == 3
    assert moves_by_the_spared >= 10


def test_seats_follow_the_order_of_play_and_keep_their_colours():
    start = game.read(HOME / "data/games/ranked-a.txt").start
    assert (start.names, start.colours) == (("Bob", "Ann"), ("black", "red"))
    assert start.rules == game.RANKED
