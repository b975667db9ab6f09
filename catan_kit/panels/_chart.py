"""A small chart as SVG, for the browser to draw.

The essays' charts take matplotlib a tenth of a second each, and their text shrinks with the window.
Here every position is a percentage of the chart's box, so the marks stretch and the text does not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

import pandas as pd
from matplotlib.ticker import MaxNLocator

from catan_kit import plots

INK = "currentColor"  # the page's own, so that a dark theme works too
SOLID, DASHED, DOTTED = "none", "7 4", "2 3"
_BAR_WIDTH = 0.8
_MOST_TICKS = 11  # every total of two dice


@dataclass(frozen=True)
class Bars:
    """Heights at whole-number positions, with the half-width of each one's interval if simulated."""

    name: str
    heights: "pd.Series[float]"
    colour: str
    margins: "pd.Series[float] | None" = None


@dataclass(frozen=True)
class Line:
    name: str
    heights: "pd.Series[float]"
    colour: str = INK
    dashes: str = SOLID


def colour_of(thing: str) -> str:
    """The colour that the essays give it."""
    return plots.COLOURS[thing]


def chart(
    title: str,
    *,
    across: str,
    bars: Bars | None = None,
    lines: Sequence[Line] = (),
    marks: Mapping[str, float] | None = None,
    percent: bool = True,
) -> str:
    """A figure as HTML. `across` names the horizontal axis, and `marks` are named places on it."""
    drawn = [line.heights for line in lines]
    if bars:
        drawn.append(bars.heights if bars.margins is None else bars.heights + bars.margins)
    axes = _Axes(
        first=min(int(heights.index.min()) for heights in drawn),
        last=max(int(heights.index.max()) for heights in drawn),
        highest=max(float(heights.max()) for heights in drawn),
    )
    shapes = [axes.grid(percent), axes.ticks()]
    if bars:
        shapes.append(axes.bars(bars))
    shapes += [axes.line(line) for line in lines]
    shapes += [axes.mark(name, place) for name, place in (marks or {}).items()]
    return (
        f"<figure><figcaption>{escape(title)}</figcaption>{_key(bars, lines)}"
        f'<svg class="plot" role="img" aria-label="{escape(title)}">{"".join(shapes)}</svg>'
        f'<div class="across">{escape(across)}</div></figure>'
    )


class _Axes:
    """Turns values into shapes, placed in percent of the box from its top left corner."""

    def __init__(self, first: int, last: int, highest: float) -> None:
        self.first, self.last = first, last
        self.top = 1.08 * max(highest, 0.001)

    def x(self, position: float) -> float:
        return round(100 * (position - self.first + 0.5) / (self.last - self.first + 1), 2)

    def y(self, height: float) -> float:
        return round(100 * (1 - max(height, 0) / self.top), 2)

    def grid(self, percent: bool) -> str:
        shapes = []
        for height in MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(0, self.top):
            if height <= self.top:
                y = self.y(height)
                label = f"{100 * height:g}%" if percent else f"{height:g}"
                shapes.append(f'<line class="grid" x2="100%" y1="{y}%" y2="{y}%"/>')
                shapes.append(f'<text x="-5" y="{y}%" dy="4" text-anchor="end">{label}</text>')
        return "".join(shapes)

    def ticks(self) -> str:
        positions = list(range(self.first, self.last + 1))
        if len(positions) > _MOST_TICKS:
            round_ones = MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(self.first, self.last)
            positions = [position for position in positions if position in round_ones]
        return "".join(
            f'<text x="{self.x(position)}%" y="100%" dy="16" text-anchor="middle">{position}</text>'
            for position in positions
        )

    def bars(self, bars: Bars) -> str:
        width = round(100 * _BAR_WIDTH / (self.last - self.first + 1), 2)
        shapes = []
        for position, height in zip(bars.heights.index, bars.heights, strict=True):
            left, top = self.x(position - _BAR_WIDTH / 2), self.y(height)
            shapes.append(
                f'<rect x="{left}%" y="{top}%" width="{width}%" height="{100 - top:.2f}%" '
                f'fill="{bars.colour}"/>'
            )
            if bars.margins is not None:
                x, margin = self.x(position), bars.margins[position]
                low, high = self.y(height - margin), self.y(height + margin)
                shapes.append(
                    f'<line class="interval" x1="{x}%" x2="{x}%" y1="{low}%" y2="{high}%"/>'
                )
        return "".join(shapes)

    def line(self, line: Line) -> str:
        pairs = zip(line.heights.index, line.heights, strict=True)
        points = " ".join(f"{self.x(position)},{self.y(height)}" for position, height in pairs)
        # A polyline takes no percentages, so it lies in a stretched box of 100 by 100.
        return (
            '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
            f'<polyline points="{points}" {_stroke(line)}/></svg>'
        )

    def mark(self, name: str, position: float) -> str:
        if not self.first <= position <= self.last:
            return ""
        x = self.x(position)
        return (
            f'<line class="mark" x1="{x}%" x2="{x}%" y2="100%"/>'
            f'<text x="{x}%" y="-4" text-anchor="middle">{escape(name)}</text>'
        )


def _stroke(line: Line) -> str:
    return f'stroke="{line.colour}" stroke-dasharray="{line.dashes}"'


def _key(bars: Bars | None, lines: Sequence[Line]) -> str:
    """A sample of each series beside its name, if there are several to tell apart."""
    samples = {}
    if bars:
        samples[bars.name] = f'<rect x="8" width="12" height="10" fill="{bars.colour}"/>'
    for line in lines:
        samples[line.name] = f'<polyline points="0,5 20,5" {_stroke(line)}/>'
    if len(samples) < 2:
        return ""
    named = (
        f'<span><svg width="20" height="10">{sample}</svg> {escape(name)}</span>'
        for name, sample in samples.items()
    )
    return f'<div class="key">{"".join(named)}</div>'
