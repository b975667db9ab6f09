import math

import numpy as np
from scipy import stats

from catan_lib import boards
from catan_lib.boards.geometry import CENTRES, HEXES_AT
from catan_lib.boards.layouts import spiral_layouts

LETTERED = [5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11]
RESOURCES, NUMBERS, HARBORS = spiral_layouts(np.random.default_rng(0), 3000)


def spiral_from(degrees):
    """The hexes by ring and then by their angle, anticlockwise from a corner."""

    def ring_and_angle(place):
        x, y = CENTRES[place][0], -CENTRES[place][1] / math.sqrt(3)
        angle = round(math.degrees(math.atan2(y, x)))
        return -round(math.hypot(x, y) / 2), (angle - degrees) % 360

    return sorted(range(19), key=ring_and_angle)


SPIRALS = [spiral_from(degrees) for degrees in range(0, 360, 60)]


def corner_of(numbers):
    (corner,) = [
        corner
        for corner, path in enumerate(SPIRALS)
        if [numbers[place] for place in path if numbers[place]] == LETTERED
    ]
    return corner


def test_tokens_spiral_inwards_from_any_corner_alike():
    corners = [corner_of(numbers) for numbers in NUMBERS.tolist()]
    assert stats.chisquare(np.bincount(corners, minlength=6)).pvalue > 0.001
    assert ((NUMBERS == 0) == (RESOURCES == -1)).all()


def test_no_spiral_has_sixes_and_eights_touching():
    assert len(np.unique(NUMBERS, axis=0)) == 6 * 19
    reds = np.isin(NUMBERS, (6, 8))
    assert max(reds[:, around].sum(axis=1).max() for around in HEXES_AT) == 1


def test_each_layout_shuffles_the_pieces_in_the_box():
    assert (np.sort(RESOURCES) == np.repeat(range(-1, 5), [1, 3, 4, 4, 4, 3])).all()
    assert (np.sort(HARBORS) == [-1, -1, -1, -1, 0, 1, 2, 3, 4]).all()
    assert stats.chisquare((RESOURCES == -1).sum(axis=0)).pvalue > 0.001
    assert stats.chisquare((HARBORS == 4).sum(axis=0)).pvalue > 0.001


def test_a_random_board_can_be_a_spiral():
    board = boards.random(seed=5, spiral=True)
    assert corner_of(board.numbers) in range(6)
    assert board.numbers[board.resources.index("desert")] is None
    assert sorted(board.resources) == sorted(boards.beginner().resources)


def test_no_means_no():
    shuffled = boards.random(seed=1, reds_apart=False)
    assert boards.random(seed=1, reds_apart="no", spiral="no") == shuffled != boards.random(seed=1)
