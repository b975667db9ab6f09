"""Each essay with parameters far from its defaults. Its sentences must follow the numbers."""

import re
from pathlib import Path

import nbformat
import pytest
import yaml

from catan_kit import places
from catan_kit.run import parameters

RUNS = Path(__file__).with_name("reruns")  # for each essay: settings, and what it must then say


def prose(catan, folder, notebook, settings):
    ran = catan("run", notebook, *(f"-p{setting}" for setting in settings))
    assert (ran.returncode, ran.stderr) == (0, "")
    cells = nbformat.read(next(folder.glob("runs/*.ipynb")), 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.output_type in ("error", "stream")]
    return " ".join(" ".join(output.data["text/plain"] for output in outputs).split())


@pytest.mark.parametrize("number", [path.stem[:2] for path in places.notebooks()])
def test_the_essay_stays_true(catan, tmp_path, number):
    settings, sentences = yaml.safe_load((RUNS / f"{number}.yml").read_bytes()).values()
    settings = [setting.replace("{home}", str(places.HOME)) for setting in settings]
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
