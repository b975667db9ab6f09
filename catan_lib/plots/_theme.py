"""One look for every figure."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib as mpl
import matplotlib.style
from cycler import cycler

from catan_lib._checks import choice

INK, MUTED, FAINT = "#22252A", "#6B7078", "#E4E6EA"

# Within each family the colours differ in lightness, so that they also work in grey.
COLOURS = {
    "lumber": "#0B4D36",
    "brick": "#C2451E",
    "ore": "#8593B0",
    "wool": "#8FCB9B",
    "grain": "#FBD954",
    "desert": "#F3EBDA",
    "fair": "#9A9EA6",
    "balanced": "#17569E",
    "controller": "#17569E",
    "usual": "#C4C7CD",
    "reproduced": "#1F6F66",
    "holds under a stated assumption": "#8FCBBF",
    "corrected": "#E8912D",
    "cannot be checked": "#D9DBDF",
    "exact": INK,
    "simulated": "#BBA9D6",
}
_OTHERS = ("#6547A0", "#E8912D", "#1F8A80", "#E7A9C6", "#8C2F39", "#6FB7DE", INK)

# Width in inches, text size in points, font, and dots per inch. Both fonts ship with matplotlib.
_STYLES = {
    "blog": (7.2, 10.5, "DejaVu Sans", 160),
    "paper": (5.8, 8.5, "DejaVu Serif", 300),
    "slides": (11.7, 17.0, "DejaVu Sans", 160),
}


def use(style: str = "blog") -> None:
    """Set matplotlib's defaults to one of the styles: blog, paper or slides.

    The path of a matplotlib style file (.mplstyle) lays that over the blog style.
    """
    if style.endswith(".mplstyle"):
        use()
        mpl.style.use(style)
        return
    width, points, font, dpi = _STYLES[choice("style", style, _STYLES)]
    settings: Any = {
        "figure.figsize": (width, width * 0.55),
        "figure.titlesize": "large",
        "savefig.dpi": dpi,
        "savefig.bbox": None,
        "font.family": font,
        "font.size": points,
        "text.color": INK,
        "text.parse_math": False,
        "lines.linewidth": points / 5.5,
        "lines.markersize": points / 2,
        "axes.titlesize": "medium",
        "axes.edgecolor": MUTED,
        "axes.labelcolor": INK,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": FAINT,
        **{f"{axis}tick.color": MUTED for axis in "xy"},
        **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    }
    mpl.rcParams.update(settings | {"axes.prop_cycle": cycler(color=_OTHERS)})


def colours(labels: Iterable[object]) -> list[str]:
    """A colour for each series: its own if it has one, or else the next spare one."""
    spare = cycle(mpl.rcParams["axes.prop_cycle"].by_key().get("color", _OTHERS))
    return [COLOURS.get(str(label).removesuffix(" dice")) or next(spare) for label in labels]


def legible(colour: str) -> tuple[float, ...]:
    """The colour, darkened if need be to read as text on white."""
    rgb = mpl.colors.to_rgb(colour)
    return tuple(channel * min(1, 0.45 / max(lightness(colour), 0.01)) for channel in rgb)


def lightness(colour: str) -> float:
    red, green, blue = mpl.colors.to_rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue
