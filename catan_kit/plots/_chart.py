"""The frame around a chart of series: its options, axes, reference lines, and names."""

import textwrap
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis, YAxis

from catan_kit.plots._canvas import Table, canvas, key
from catan_kit.plots._labels import Curve, above, label, write
from catan_kit.plots._theme import colour_of, colours, ink, muted, thing
from catan_kit.text import as_shown, printable, printable_lines
from catan_lib.simulation import Array, Estimate


class Series(NamedTuple):
    name: str
    colour: Any  # one, or one for each row
    values: Array
    margins: Array | None
    limits: tuple[float, float] = (-np.inf, np.inf)  # of what the values could be

    @property
    def ends(self) -> Array:
        """The low ends of the intervals, and their high ends."""
        reach = 0 if self.margins is None else self.margins
        return np.clip([self.values - reach, self.values + reach], *self.limits)


Tips = list[tuple[Array, Array, Array]]  # the x and y of the marks' ends, and their values
Draw = Callable[[Axes, Array, list[Series]], Tips]
Named = Mapping[str, float] | None


def chart(
    *, row_height: float = 0, keyed: bool = True, coloured: int | None = None
) -> Callable[[Draw], Callable[..., Axes]]:
    """Make a public chart of a function that only draws marks.

    With a `row_height` the chart lies on its side. Series that are not `keyed` are named directly.
    Only the first `coloured` series count toward the shades.
    """

    def framed(draw: Draw) -> Callable[..., Axes]:
        def drawn(
            data: Table,
            *,
            title: str = "",
            unit: str = "",
            percent: bool = False,
            digits: str = "",
            levels: Named = None,
            marks: Named = None,
            log: str = "",
            colour: str | Mapping[str, str] = "",
            ax: Axes | None = None,
        ) -> Axes:
            frame = pd.DataFrame(data)
            ax = canvas(ax, data, title, 0.2 + row_height * len(frame) if row_height else 0.55)
            ax.set(**{f"{axis}scale": "log" for axis in log})
            places = _down(ax, frame.index) if row_height else _across(ax, frame.index)
            series = _series(frame, colour, coloured)
            is_signed = "+" in digits or 0 in (levels or {}).values()
            if percent and not is_signed:
                series = _as_shares(series)
            tips = draw(ax, places, series)
            if digits:
                _write_values(ax, np.hstack(tips), digits, bool(row_height), bool(levels))
            axis = ax.xaxis if row_height else ax.yaxis
            scale(axis, unit, percent=percent, whole_numbers=frame.dtypes.iloc[0].kind == "i")
            axis.grid(True)

            upright, flat = (levels, marks) if row_height else (marks, levels)
            _upright_lines(ax, upright or {})
            rules = _flat_lines(ax, flat or {}, places)
            named = [] if keyed or len(series) == 1 else series
            label(ax, [_curve(places, one) for one in named], rules)
            if keyed and len(series) > 1:
                key(ax, lift=1.2 if upright else 0)
            return ax

        for name in ("__module__", "__name__", "__qualname__", "__doc__"):
            setattr(drawn, name, getattr(draw, name))
        return drawn

    return framed


def _upright_lines(ax: Axes, named: Mapping[str, float]) -> None:
    """Dashed lines, each with its name above the axes."""
    for at in named.values():
        ax.axvline(at, color=ink(), ls="--", lw=0.8, gid="mark")
    above(ax, named)


def _flat_lines(ax: Axes, named: Mapping[str, float], places: Array) -> list[Curve]:
    """Dashed lines. They are returned to be named with the series, so that no names collide."""
    lines = []
    for name, at in named.items():
        colour = colour_of(thing(name) or muted())
        ax.axhline(at, color=colour, ls="--", lw=1.1)
        lines.append(Curve(name, colour, np.column_stack([places, np.full(len(places), at)])))
    return lines


def _series(
    frame: pd.DataFrame, colour: str | Mapping[str, str], coloured: int | None
) -> list[Series]:
    own, shared = ({}, colour) if isinstance(colour, str) else (colour, "")
    usual = zip(frame.columns, colours(frame.columns[:coloured], shared), strict=False)
    fills: list[Any] = [colour_of(own[name]) if name in own else fill for name, fill in usual]
    if frame.shape[1] == 1 and not colour and all(map(thing, frame.index)):
        fills = [[colour_of(thing(row)) for row in frame.index]]
    named = zip_longest(frame, fills, fillvalue=ink())
    return [Series(str(name), fill, *split(frame[name])) for name, fill in named]


def _as_shares(series: list[Series]) -> list[Series]:
    """Percentages whose intervals stop at 0% and 100%, unless some value lies beyond those."""
    values = np.concatenate([one.values for one in series])
    if (values < 0).any() or (values > 1).any():
        return series
    return [one._replace(limits=(0, 1)) for one in series]


def _curve(places: Array, series: Series) -> Curve:
    points = np.c_[places, series.values][~np.isnan(series.values)]
    return Curve(series.name, series.colour, points, bool(np.isnan(series.values[-1])))


def split(column: "pd.Series[Any]") -> tuple[Array, Array | None]:
    """A column's values, and the half-widths of their intervals if it holds estimates."""
    values = np.array([np.nan if pd.isna(cell) else float(cell) for cell in column])
    values[~np.isfinite(values)] = np.nan
    margins = np.array([cell.margin if isinstance(cell, Estimate) else 0 for cell in column])
    return values, np.where(np.isfinite(margins), margins, np.nan) if margins.any() else None


def _write_values(ax: Axes, tips: Array, digits: str, beside: bool, over_lines: bool) -> None:
    style: Any = {"ha": "left" if beside else "center"}
    style["size"] = "x-small" if tips.shape[1] > 16 else "small"
    if over_lines:
        style["bbox"] = {"boxstyle": "square,pad=0.1", "fc": ax.get_facecolor(), "lw": 0}
    for x, y, value in tips.T[~np.isnan(tips[2])]:
        offset = (0.4, 0) if beside else (0, -0.9 if value < 0 else 0.8)
        write(ax, as_shown(value, digits), (x, y), offset, **style)


def scale(axis: Axis, name: object, *, whole_numbers: bool = False, percent: bool = False) -> None:
    """Label an axis of numbers, in plain digits."""
    axis.set_label_text(
        textwrap.fill(str(name or ""), 36 if isinstance(axis, YAxis) else 80), parse_math=False
    )
    if axis.get_scale() == "linear":
        ticks = ticker.MaxNLocator(
            "auto", integer=whole_numbers, steps=[1, 2, 5, 10], min_n_ticks=1
        )
        axis.set_major_locator(ticks)
    factor, sign = (100, "%") if percent else (1, "")

    def tick(value: float, place: float) -> str:
        rounded = round(value * factor, 9) + 0  # adding 0 turns -0.0 into 0.0
        return f"{rounded:,.9g}{sign}".replace("-", "−")

    axis.set_major_formatter(tick)
    axis.set_minor_formatter(ticker.NullFormatter())


def _across(ax: Axes, index: "pd.Index[Any]") -> Array:
    """Lay an index along the x axis, and return its positions."""
    if not pd.api.types.is_numeric_dtype(index):
        names = [textwrap.fill(printable(name), max(9, 64 // len(index))) for name in index]
        ax.set_xticks(range(len(index)), names, parse_math=False)
        ax.set_xlabel(str(index.name or ""))
        return np.arange(len(index))
    is_marked = isinstance(ax.xaxis.get_major_locator(), ticker.FixedLocator)
    earlier: Any = ax.get_xticks() if is_marked else []  # from a panel that shares this axis
    scale(ax.xaxis, index.name, whole_numbers=pd.api.types.is_integer_dtype(index))
    if 0 < len(index) <= 12 and index.max() - index.min() <= 12 and index.dtype.kind == "i":
        ax.set_xticks(np.union1d(earlier, index[:: 1 if ax.get_position().width > 0.3 else 5]))
    return index.to_numpy()


def _down(ax: Axes, index: "pd.Index[Any]") -> Array:
    """Lay an index down the y axis, and return its positions."""
    ax.set_yticks(
        range(len(index)), [printable_lines(str(name)) for name in index], parse_math=False
    )
    ax.set_ylim(len(index) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0, labelsize="x-small" if len(index) > 20 else "medium")
    ax.spines["left"].set_visible(False)
    return np.arange(len(index))
