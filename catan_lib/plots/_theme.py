"""One look for every figure."""

import re
from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib as mpl
import matplotlib.style
import numpy as np
from cycler import cycler

from catan_lib._checks import choice

INK, MUTED, FAINT = "#22252A", "#6B7078", "#E4E6EA"
MARKERS = "osD^vP"

_FAIR, _BALANCED, _CITY, _SETTLEMENT = "#DE8F2E", "#17569E", "#4B3488", "#B09AE0"
_ROAD, _CARD = "#8A6A45", "#3FB5A3"
# Within each family the colours differ in lightness, so that they also work in grey.
COLOURS = {
    "lumber": "#0B4D36",
    "brick": "#C2451E",
    "ore": "#8593B0",
    "wool": "#8FCB9B",
    "grain": "#FBD954",
    "desert": "#F3EBDA",
    **dict.fromkeys(("city", "cities"), _CITY),
    **dict.fromkeys(("settlement", "settlements"), _SETTLEMENT),
    **dict.fromkeys(("road", "roads", "Longest Road"), _ROAD),
    **dict.fromkeys(("development card", "development cards", "Largest Army"), _CARD),
    "fair": _FAIR,
    "balanced": _BALANCED,
    "older balanced": "#8466D1",
    "short deck": "#5E8F7F",
    "deck": "#C58FB4",
    "loaded": "#7A1F2B",
    **dict.fromkeys(("harbor", "2:1 harbor"), "#0B4F66"),
    "3:1 harbor": "#3FAFCF",
    "inland": "#A9B23C",
    "reproduced": "#1F6F66",
    "holds under a stated assumption": "#8FCBBF",
    "corrected": "#D1497B",
    "cannot be checked": "#D9DBDF",
    "exact": INK,
    "simulated": "#B4BACB",
}
_OTHERS = ("#46506E", "#E07AA3", "#A9B2C9", "#8C2F39", "#6FB7DE", INK)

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
        "legend.frameon": False,
        "legend.fontsize": "small",
        "legend.borderaxespad": 0,
        "legend.handlelength": 1.1,
        "legend.handletextpad": 0.5,
        "legend.columnspacing": 1.3,
        **{f"{axis}tick.color": MUTED for axis in "xy"},
        **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    }
    mpl.rcParams.update(settings | {"axes.prop_cycle": cycler(color=_OTHERS)})


def thing(label: object) -> str:
    """The name in COLOURS that a label begins with, if any."""
    named = (name for name in COLOURS if re.match(rf"{name}\b", str(label)))
    return max(named, key=len, default="")


def colours(labels: Iterable[object], colour: str = "") -> list[str]:
    """Each series' own colour, or the next spare one. Series of one thing take shades of its colour."""
    spare = cycle(mpl.rcParams["axes.prop_cycle"].by_key().get("color", _OTHERS))
    things = [colour or thing(label) or next(spare) for label in labels]
    return [
        _shade(COLOURS.get(name, name), things[:i].count(name), things.count(name))
        for i, name in enumerate(things)
    ]


def _shade(colour: str, step: int, steps: int) -> str:
    """Two shades are the colour and a paler one. More run from dark to pale."""
    own = lightness(colour)
    wanted = np.linspace(*((own, (0.95 + own) / 2) if steps < 3 else (0.22, 0.76)), steps)[step]
    rgb = np.array(mpl.colors.to_rgb(colour))
    rgb = rgb * wanted / own if wanted < own else rgb + (1 - rgb) * (wanted - own) / (1.001 - own)
    return mpl.colors.to_hex(tuple(rgb.clip(0, 1))).upper()


def legible(colour: str) -> tuple[float, ...]:
    """The colour, darkened if need be to read as text on white."""
    rgb = mpl.colors.to_rgb(colour)
    return tuple(channel * min(1, 0.45 / max(lightness(colour), 0.01)) for channel in rgb)


def lightness(colour: str) -> float:
    red, green, blue = mpl.colors.to_rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue
