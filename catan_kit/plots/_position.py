"""A moment of a game: the board, with its roads, buildings and robber."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon

from catan_kit.plots._board import _CENTRES, _POINTS, board
from catan_kit.plots._canvas import canvas, figure_of, in_key
from catan_kit.plots._theme import INK, lightness
from catan_kit.text import printable
from catan_lib.boards import geometry
from catan_lib.checks import at_most, quoted
from catan_lib.game import Move, Record, State
from catan_lib.simulation import Array

Marks = Mapping[Any, object] | Iterable[Move | str] | None

_PAINTS = {
    "red": "#E0201B",
    "blue": "#1F5FD0",
    "white": "#FFFFFF",
    "orange": "#FF9416",
    "green": "#1FA33C",
    "brown": "#7A4A21",
    "black": "#17181B",
    "yellow": "#FFE81A",
    "purple": "#7B35B8",
    "pink": "#FF8FC7",
    "grey": "#77797E",
    "bronze": "#B0733A",
    "silver": "#C4C7CC",
    "gold": "#D4A917",
    "mystic blue": "#6FC7E8",
}
_HIGHLIGHT = "#C4007A"
_TOPS = [corners[0] for corners in geometry.CORNERS]
_MOST_MARKS = 20
_LINE_SPACING = 1.35
_LONGEST_LABEL = 24  # characters

# Outlines, in edges of a hex. A settlement is a house, and a city a larger one with a tower.
_SHAPES = {
    "settlement": np.array([(-1, -0.8), (1, -0.8), (1, 0.55), (0, 1.35), (-1, 0.55)]) * 0.26,
    "city": np.array(
        [(-1, -0.65), (1, -0.65), (1, 0.5), (0.1, 0.5), (0.1, 1), (-0.45, 1.45), (-1, 1)]
    )
    * 0.34,
}
_PAWN = np.array([(-0.17, -0.25), (0.17, -0.25), (0.05, 0.15), (-0.05, 0.15)])
_TOKEN, _BESIDE_THE_TOKEN = np.array([0, -0.06]), np.array([-0.57, 0])  # from a hex's centre


def position(
    state: State,
    *,
    marks: Marks = None,
    notes: Sequence[str] = (),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Axes with a game's board, its pieces in the players' colours, and a key of their points.

    `marks` outlines a few moves. It maps each to a short label, as in ``{"city F3": "41%"}``, or
    is a list of moves, which are then numbered. A move that has no place on the board is left out.
    `notes` are lines of text, written under the key.

    >>> from catan_lib import boards, game
    >>> ax = position(game.start(boards.beginner()), marks={"settlement D3": "41%"})
    >>> "41%" in [label.get_text() for label in ax.texts]
    True
    """
    if not isinstance(state, State):
        raise ValueError(f"give a State, such as a record's `end`, not {quoted(state)}")
    marked = _marked(marks, state)
    ax = board(state.board, title=title, ax=ax)
    canvas(ax, _pieces(state, marked), "")
    inches = ax.bbox.height / ax.figure.dpi
    size = plt.rcParams["font.size"] if inches > 3 else 2 * inches

    for seat, colour in enumerate(state.colours):
        paint = _PAINTS[colour]
        for road in state.roads[seat]:
            ax.add_patch(Polygon(_plank(road), fc=paint, ec=_rim(paint), lw=0.9, zorder=1.5))
        for kind, corners in (("settlement", state.settlements), ("city", state.cities)):
            for corner in corners[seat]:
                _draw_building(ax, kind, corner, paint, size)
    if state.robber:
        _draw_robber(ax, _centre(state.robber) + _BESIDE_THE_TOKEN)
    for (kind, place), label in marked.items():
        _draw_mark(ax, kind, place, label, size)
    key = _add_key(ax, state, size)
    if notes:
        _add_notes(ax, key, notes, 0.9 * size)
    return ax


def player_colours(state: State) -> dict[str, str]:
    """The colour of each player's pieces, by name, for a chart's `colour`. White turns grey.

    >>> from catan_lib import boards, game
    >>> player_colours(game.start(boards.beginner(), players=2))
    {'Red': '#E0201B', 'Blue': '#1F5FD0'}
    """
    on_paper = _PAINTS | {"white": "#A4A9B1", "black": INK}
    return {name: on_paper[paint] for name, paint in zip(state.names, state.colours, strict=True)}


def _point(corner: str) -> Array:
    return np.asarray(_POINTS[geometry.spot(corner)])


def _centre(top_corner: str) -> Array:
    if geometry.spot(top_corner) not in _TOPS:
        raise ValueError(f"a hex is named by its top corner, and {top_corner} is the top of none")
    return np.asarray(_CENTRES[_TOPS.index(geometry.spot(top_corner))])


def _plank(road: str) -> Array:
    start, end = map(_point, road.split())
    side = 0.095 * np.array([(end - start)[1], (start - end)[0]])
    return np.array([start + side, end + side, end - side, start - side])


def _rim(paint: str) -> str:
    """An outline that sets a piece off from any terrain."""
    return "white" if lightness(paint) < 0.2 else INK


def _draw_building(ax: Axes, kind: str, corner: str, paint: str, size: float) -> None:
    outline = _point(corner) + _SHAPES[kind]
    ax.add_patch(Polygon(outline, fc=paint, ec=_rim(paint), lw=1.2, zorder=6))
    style: Any = {"ha": "center", "va": "center", "weight": "bold", "size": 0.7 * size}
    colour = "white" if lightness(paint) < 0.5 else INK
    ax.annotate(corner, tuple(_point(corner)), color=colour, zorder=7, **style)


def _draw_robber(ax: Axes, place: Array) -> None:
    style: Any = {"fc": INK, "ec": "white", "lw": 1, "zorder": 6}
    ax.add_patch(Polygon(place + _PAWN, **style))
    ax.add_patch(Circle((place[0], place[1] + 0.17), 0.12, **style))


def _marked(marks: Marks, state: State) -> dict[tuple[str, str], str]:
    """Each marked piece and place, with its label. Moves to one place share a mark."""
    if isinstance(marks, str | Move):
        marks = [marks]
    if hasattr(marks, "items"):  # a dict, or a pandas Series
        labelled = list(marks.items())  # type: ignore[union-attr]
    else:
        labelled = [(move, n) for n, move in enumerate([] if marks is None else marks, 1)]
    at_most("the number of marks", len(labelled), _MOST_MARKS)

    marked: dict[tuple[str, str], str] = {}
    for move, label in labelled:
        at_most("the length of a mark's label", len(str(label)), _LONGEST_LABEL)
        if place := _place_of(move, state):
            earlier = f"{marked[place]}, " if place in marked else ""
            marked[place] = earlier + printable(label)
    return marked


def _place_of(mark: Move | str, state: State) -> tuple[str, str] | None:
    """Of several moves in a row, the first is marked."""
    try:
        move = Record(state, (cast(Move, mark),)).moves[0]  # a record reads text as well
    except ValueError as error:
        wanted = f"mark a move such as `city F3` or `road D3 D4`, not {quoted(mark)}"
        raise ValueError(f"{wanted}: {error}") from None
    return (move.kind, move.place) if move.place else None


def _draw_mark(ax: Axes, kind: str, place: str, label: str, size: float) -> None:
    if kind == "road":
        middle = _plank(place).mean(axis=0)
        upright = np.ptp(_plank(place)[:, 0]) < 0.5
        beside = (0.16, 0) if upright else (0, 0.24)
        outline: Any = _plank(place)
        along = (_point(place.split()[0]) - middle) * 2
        outline = outline - np.outer((outline - middle) @ along, along) * 0.4
    else:
        middle = _centre(place) + _TOKEN if kind == "robber" else _point(place)
        radius = 0.48 if kind == "robber" else 0.5 if kind == "city" else 0.28
        # Under the top corner of a hex stands the name of its resource.
        above = kind != "robber" and geometry.spot(place) in _TOPS
        beside = (0, radius - 0.04 if above else 0.04 - radius)
        turns = np.linspace(0, 2 * np.pi, 60)
        outline = middle + radius * np.c_[np.cos(turns), np.sin(turns)]
    ax.add_patch(Polygon(outline, fill=False, ec="white", lw=4, zorder=8))
    ax.add_patch(Polygon(outline, fill=False, ec=_HIGHLIGHT, lw=2, zorder=8))
    style: Any = {
        "ha": "left" if beside[0] else "center",
        "va": "center" if beside[0] else "bottom" if beside[1] > 0 else "top",
        "bbox": {"boxstyle": "round,pad=0.2", "fc": _HIGHLIGHT, "ec": "white", "lw": 0.8},
        "size": 0.85 * size,
        "weight": "bold",
    }
    ax.annotate(label, tuple(middle + beside), color="white", zorder=9, parse_math=False, **style)


def _add_key(ax: Axes, state: State, size: float) -> Legend:
    handles, labels = [], []
    for seat, (name, colour) in enumerate(zip(state.names, state.colours, strict=True)):
        points = int(state.points[seat])
        notes = {
            "Longest Road": state.longest_road == seat,
            "Largest Army": state.largest_army == seat,
            "to move": state.to_move == seat and state.phase != "over",
            "won": state.winner == seat,
        }
        score = f"{points} point" if points == 1 else f"{points} points"
        said = ", ".join([score, *(note for note, applies in notes.items() if applies)])
        labels.append(f"{printable(name)}: {said}")
        handles.append(Line2D([], [], ls="", marker="s", ms=size, mfc=_PAINTS[colour], mec=INK))
    columns = 2 if max(map(len, labels)) <= 44 else 1
    key = ax.legend(
        handles,
        [in_key(label) for label in labels],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=columns,
        fontsize=0.9 * size,
    )
    for text in key.get_texts():
        text.set_parse_math(False)
    return key


def _add_notes(ax: Axes, key: Legend, notes: Sequence[str], size: float) -> None:
    figure = figure_of(ax)
    letters = int(ax.bbox.width / figure.dpi * 72 / (0.52 * size))
    lines = [textwrap.fill(printable(note), letters, subsequent_indent="    ") for note in notes]
    text = "\n".join(lines)
    if len(figure.axes) == 1:  # the board keeps its size
        height = _LINE_SPACING * size / 72 * (text.count("\n") + 2)
        figure.set_figheight(figure.get_figheight() + height)
    style: Any = {"va": "top", "size": size, "linespacing": _LINE_SPACING, "parse_math": False}
    ax.annotate(text, (0, 0), (0, -size / 2), (ax.transAxes, key), "offset points", **style)


def _pieces(state: State, marked: dict[tuple[str, str], str]) -> pd.DataFrame:
    """A row for each thing drawn on the board."""
    owned = {"settlement": state.settlements, "city": state.cities, "road": state.roads}
    rows = [
        (place, kind, name, "")
        for seat, name in enumerate(state.names)
        for kind, places in owned.items()
        for place in places[seat]
    ]
    if state.robber:
        rows.append((state.robber, "robber", "", ""))
    rows += [(place, f"marked {kind}", "", label) for (kind, place), label in marked.items()]
    return pd.DataFrame(rows, columns=["place", "piece", "player", "label"]).set_index("place")
