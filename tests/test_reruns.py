"""Each essay with parameters far from its defaults. Its sentences must follow the numbers."""

import re

import nbformat
import pytest

from catan_kit import places
from catan_kit.run import parameters

THREE_TO_TWELVE = ("players=3", "points=12", "discard_limit=9")
RUNS = {
    "01": (
        ["rolls=1", "games=100"],
        ["a game of 1 roll with", "never comes up is **100%**", "not even a chance"],
    ),
    "02": (
        ["players=4", "penalty=0", "sevens=off", "reshuffle_below=36", "games=500"],
        [
            "**0.0000 ± 0.0000 bits**",
            "switched off",
            "Every total is possible",
            "With 4 players and your settings",
            "nothing to count",
        ],
    ),
    "03": (
        ["target_points=7", "gone=victory point 1", "wanted=15 knights"],
        ["With 1 point card gone to rivals, the cards left cannot give you 7 points"],
    ),
    "04": (
        ["extra_point=0", "multiplier=1", "army_cards=4"],
        ["**31.0 resources**", "without Longest Road is number 24", "takes more than 8 roads"],
    ),
    "05": (
        [
            *("onto_rivals=6", "off_number=0", "knight_rate=1", "games=500"),
            *("rule_games=40", "moments=20", "replays=1", *THREE_TO_TWELVE),
        ],
        [
            "**6.00 cards**, which is more than",
            "**3.00 cards** at a table of four",
            "balanced dice for 3 players",
            "3 players, 12 points, discard limit 9, fair dice. 40 games for each dot",
        ],
    ),
    "06": (
        ["extra_pips=0", "production=ore 2", "boards=100", "drafts=8", "replays=1", "players=2"],
        [
            "break even at **0** and **0**",
            "Against 0 extra pips",
            "also collect ore 2",
            "have **2 players**",
        ],
    ),
    "07": (
        ["production=wool 2; harbors wool", "runs=50"],  # the building panel's line
        ["a 2:1 wool harbor", "**360.0** rolls for a city", "Some runs gave up"],
    ),
    "08": (
        [f"log_file={places.HOME}/tests/samples/tally.csv", "games=500", "six=0.5", "production="],
        ["This is a tally", "no production", "needs the full log"],
    ),
    "09": (
        [
            "board_file=random",
            "reds_apart=No",
            "seed=3",
            "cities=a1",
            "rivals=C5, D9",
            "positions=12",
            *THREE_TO_TWELVE,
        ],
        [
            "among 3 simulated players",
            "the map below has the names",
            "Within three roads, the best is a **settlement",
        ],
    ),
    "10": (
        ["players=2", "points=7", "discard_limit=5", "whole_games=80"],
        [
            "ways to win a game to 7 points",
            "With 2 simulated players",
            "2 casual players, to 7 points",
        ],
    ),
    "11": (
        ["dice_games=20", "history=", "whole_games=40", "slips=0.5", *THREE_TO_TWELVE],
        [
            "fair odds, on balanced dice|50.0% ± 0.0%",
            "everything, 50% misheard",
            "an equal share is 33.3%",
        ],
    ),
    "14": (
        [
            *("position_file=games/ranked-a.txt", "turn=30", "trade=offer ore 2 for wool 1"),
            *("games=20", "sample=200", "players=2", "points=8", "discard_limit=20"),
        ],
        [
            "After 87 moves, Ann is to move",
            "Red offers 2 ore for 1 wool",
            "2 players, 8 points, discard limit 20; about 20 games for each",
            "too few cases of “one ore short, but hold 21 cards or more”",
            "they have 5 or 6 points",
        ],
    ),
    "15": (
        ["position=positions/ranked-duel.txt", "kept=0.1", "games=100", *THREE_TO_TWELVE],
        [
            "In this position, with 2 players",
            "who shows 10 points",
            "**9 cards risks a discard",
            "kept 10% of the time",
        ],
    ),
    "16": (
        [
            "game_file=games/friendly-with-trades.txt",
            "you=ann",
            "games=20",
            "players=2",
            "points=8",
            "boards=12",
        ],
        [
            "A player left after",
            "Ann went from 50%",
            "Among 2 equal simulated players",
            "2 players, 8 points",
        ],
    ),
    "17": ([f"results={places.HOME}/data/results"], ["rules that we tried"]),
    "12": (["games=1000", "seed=1"], ["**269** claims"]),
    "13": (
        [
            "games=160",
            "players=2",
            "seat=2",
            "picks=d9 - d8, E3-E4",
            "board_file=random",
            "points=8",
        ],
        [
            "above or below 50%",
            "In seat 2 of 2, **take",
            "Seat 2 of 2, playing Blue",
            "20 simulated games",
        ],
    ),
}


def prose(catan, folder, notebook, settings):
    ran = catan("run", notebook, *(f"-p{setting}" for setting in settings))
    assert (ran.returncode, ran.stderr) == (0, "")
    cells = nbformat.read(next(folder.glob("runs/*.ipynb")), 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.output_type in ("error", "stream")]
    return " ".join(" ".join(output.data["text/plain"] for output in outputs).split())


@pytest.mark.parametrize("number", [path.stem[:2] for path in places.notebooks()])
def test_the_essay_stays_true(catan, tmp_path, number):
    settings, sentences = RUNS[number]
    text = prose(catan, tmp_path, number, settings)
    assert [sentence for sentence in sentences if sentence not in text] == []
    assert not re.search(r"\b(nan|inf|None)\b|<NA>", text)


@pytest.mark.parametrize(
    ("number", "settings", "said"),
    [
        ("03", ["deck=knight 2, vp 2", "games=100"], "nobody can take Largest Army"),
        ("04", ["points=20", "deck=knight 20"], "the rest of this essay is about a game to ten"),
    ],
)
def test_another_deck_or_target_is_followed(catan, tmp_path, number, settings, said):
    assert said in prose(catan, tmp_path, number, settings)


def test_an_empty_production_is_a_sentence_and_not_an_error(catan, tmp_path):
    text = prose(catan, tmp_path, "07", ["production=", "hand=brick, wood"])
    assert "You can buy now: a road. You can **never** buy: a settlement" in text


def test_your_board_ranks_only_what_is_legal_and_open(catan, tmp_path):
    text = prose(catan, tmp_path, "09", ["rivals=B7 D9", "positions=12"])
    assert "With the spots that are left" in text
    assert not re.search(r"\b(B6|B7|B8|C8|C9|D8|D9|D10)\b[ |]", text.split("corners|")[0])


def test_with_every_building_placed_only_a_card_is_left(catan, tmp_path):
    pieces = ["settlements=A1 A3 A5 A7 C1", "cities=F1 F3 F5 F7", "positions=12"]
    assert "next purchase is a **development card**" in prose(catan, tmp_path, "09", pieces)


def test_every_essay_of_whole_games_types_the_rules_in_one_way():
    ways = set()
    for number in ("05", "06", "09", "10", "11", "13", "14", "15", "16"):
        declared = parameters.declared(places.notebook(number))
        ways.add(repr([declared[name] for name in ("points", "discard_limit", "players")]))
    assert len(ways) == 1
