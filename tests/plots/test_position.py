"""A drawn position shows every piece where it is, in its owner's colour."""

import matplotlib as mpl
import numpy as np
import pytest

from catan_kit import places, plots
from catan_lib import boards, game

TEXT = (places.HOME / "data/positions/four-players.txt").read_text()


def fill_at(ax, corner):
    """The colour of the picture just below a corner's name."""
    ax.figure.canvas.draw()
    name = next(text for text in ax.texts if text.get_text() == corner)
    x, y = ax.transData.transform(np.array(name.xy) - (0, 0.15))
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())
    return pixels[len(pixels) - round(y), round(x), :3] / 255


@pytest.mark.parametrize(
    ("corner", "colour"), [("D9", "red"), ("E3", "blue"), ("B4", "white"), ("B7", "orange")]
)
def test_a_player_named_for_a_colour_has_it_in_any_seat(corner, colour):
    state = game.read("players: orange, WHITE, red, Blue\n" + TEXT).end
    fill = fill_at(plots.position(state), corner)
    distance = {
        name: np.linalg.norm(fill - mpl.colors.to_rgb(name))
        for name in ("red", "blue", "white", "orange")
    }
    assert min(distance, key=distance.get) == colour


def test_the_data_lists_every_piece_and_mark():
    marks = {"City d9": "31%", "road D10-D9": "22%", "buy": "20%", "robber C2 from Orange": "9%"}
    data = plots.data_behind(plots.position(game.read(TEXT).end, marks=marks))
    counts = data.piece.value_counts()
    assert counts[["settlement", "city", "road", "robber"]].tolist() == [10, 3, 14, 1]
    assert data.label[data.label != ""].to_dict() == {"D9": "31%", "D9 D10": "22%", "C2": "9%"}


def test_a_list_of_moves_is_numbered():
    state = game.start(boards.beginner())
    data = plots.data_behind(plots.position(state, marks=state.moves()[:2]))
    assert data.label.to_dict() == {"C6": "", "A1": "1", "A2": "2"}


def test_the_key_gives_names_as_typed_with_their_points():
    ax = plots.position(game.read(TEXT.replace("Red", "_$\\x$")).end)
    ax.figure.canvas.draw()
    labels = [text.get_text().strip() for text in ax.get_legend().get_texts()]
    assert labels[:2] == ["_$\\x$: 4 points, to move", "Blue: 4 points"]


@pytest.mark.parametrize("move", ["road D3 D9", "castle D3", "robber B5", "city Z9"])
def test_a_mark_that_is_nowhere_is_refused(move):
    with pytest.raises(ValueError, match=r"mark a move|top of none|unknown intersection"):
        plots.position(game.read(TEXT).end, marks=[move])
