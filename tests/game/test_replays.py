"""Four real games. The rules derive what Colonist recorded, at every step."""

import copy
import json
from collections import Counter

import pytest

from catan_kit.places import HOME
from catan_lib import game
from catan_lib.boards import geometry
from catan_lib.game.formats.colonist import Replay

FOLDER = HOME.parent / "shared/replays"
pytestmark = pytest.mark.skipif(
    not FOLDER.is_dir(), reason="other people's files are not kept here"
)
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
    return json.loads((FOLDER / f"{name}.json").read_text())["data"]


def merge(whole, change):
    for key, value in change.items():
        if isinstance(value, dict) and isinstance(whole.get(key), dict):
            merge(whole[key], value)
        else:
            whole[key] = copy.deepcopy(value)


def counted(row):
    return +Counter(row.to_dict())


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


def test_the_friendly_robber_spares_two_points_and_not_three():
    """Real players rob a rival who shows three points, and never go near one who shows two."""
    shown_when_blocked, moves_while_sheltered = [], 0
    for name in GAMES:
        record = game.read(FOLDER / f"{name}.json")
        for state, move in zip(record.states(), record.moves, strict=False):
            if move.kind == "robber":
                rival = 1 - state.to_move
                corners = next(
                    c for c in geometry.CORNERS if c[0] == geometry.spot(str(move)[7:10])
                )
                buildings = state.settlements[rival] + state.cities[rival]
                if set(corners) & set(map(geometry.spot, buildings)):
                    shown_when_blocked.append(state.points_shown[rival])
                moves_while_sheltered += state.points_shown[rival] <= 2
    assert min(shown_when_blocked) == 3
    assert moves_while_sheltered >= 10


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_written_as_text_reads_back_equal(name):
    record = game.read(FOLDER / f"{name}.json")
    assert game.read(game.text(record)) == record


def test_seats_follow_the_order_of_play_and_keep_their_colours():
    start = game.read(FOLDER / "ranked-a.json").start
    assert (start.names, start.colours) == (("Bob", "Ann"), ("black", "red"))
    assert start.rules == game.RANKED


def test_a_player_who_leaves_has_resigned():
    record = game.read(FOLDER / "friendly-with-trades.json")
    assert record.moves[-1].text(record.start.names) == "resign Bob"
    assert sum(" with " in str(move) for move in record.moves) == 2


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Ann#1234", "Ann#1234"), ("a;b", "a b"), ("123", "Player 2"), ("\x1b[2J", "Player 2")],
)
def test_an_awkward_username_still_gives_a_file_that_reads(typed, name):
    replay = loaded("friendly-with-trades")
    replay["playerUserStates"][0]["username"] = typed
    record = game.read(json.dumps(replay))
    assert record.start.names == ("Bob", name)
    assert game.read(game.text(record)) == record


def add_a_hex(replay):
    tiles = replay["eventHistory"]["initialState"]["mapState"]["tileHexStates"]
    tiles["19"] = {"x": 3, "y": 0, "type": 1, "diceNumber": 5}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda replay: replay["gameSettings"].update(extensionSetting=1), "an expansion"),
        (lambda replay: replay["gameSettings"].update(mapSetting=4), "another map"),
        (add_a_hex, "another map"),
        (lambda replay: replay.update(playOrder=[1, 2, 3, 4, 5]), "5 players"),
        (lambda replay: replay.pop("playOrder"), "'playOrder' is missing"),
        (lambda replay: replay["eventHistory"]["events"].pop(0), "event 1: .*place a settlement"),
        (lambda replay: replay.pop("eventHistory"), "not a replay"),
    ],
)
def test_a_replay_that_cannot_be_followed_says_why(spoil, message):
    replay = loaded("friendly-with-trades")
    spoil(replay)
    with pytest.raises(ValueError, match=message):
        game.read(json.dumps(replay))


def test_a_replay_cut_short_is_refused():
    with pytest.raises(ValueError, match="cut short"):
        game.read((FOLDER / "ranked-a.json").read_text()[:5000])


def following(position):
    """A four-player replay, taken up at a typed position. Colonist's colours 1 to 4 are seats."""
    replay = loaded("ranked-a")
    replay["playOrder"] = [1, 2, 3, 4]
    follower = Replay(replay)
    follower.state = game.read(position).start
    return follower


def follow(follower, *entries, **change):
    follower.events = [
        {"stateChange": {"gameLogState": {"1": {"text": entry}}, **change}} for entry in entries
    ]
    list(follower.steps())
    return [str(move) for move in follower.moves]


FOUR = (HOME / "data/positions/four-players.txt").read_text()


def test_discards_made_at_once_are_put_in_turn_order():
    position = FOUR.replace("after rolling", "before rolling").replace("hand 6", "hand ore 8")
    moves = follow(
        following(position),
        {"type": 10, "playerColor": 1, "firstDice": 3, "secondDice": 4},
        {"type": 55, "playerColor": 4, "cardEnums": [5, 5, 5, 5]},
        {"type": 55, "playerColor": 1, "cardEnums": [1, 2, 3, 4]},
    )
    assert moves == ["roll 7", "discard brick 1, lumber 1, wool 1, grain 1", "discard ore 4"]


def test_a_victim_may_be_chosen_after_the_robber_has_moved():
    follower = following(FOUR.replace("after rolling", "moving the robber"))
    moved = {"mechanicRobberState": {"locationTileIndex": 2}}  # the left end of the middle row
    assert follow(follower, {"type": 11, "playerColor": 1}, **moved) == []
    stolen = {"type": 14, "playerColor": 4, "cardEnums": [3]}
    assert follow(follower, stolen) == ["robber C2 from 3 takes wool"]


def test_a_counter_offer_is_a_deal_by_the_player_whose_turn_it_is():
    deal = {"type": 115, "playerColor": 2, "acceptingPlayerColor": 1}
    deal |= {"givenCardEnums": [3], "receivedCardEnums": [5, 5]}
    assert follow(following(FOUR), deal) == ["trade ore 2 for wool 1 with 1"]
