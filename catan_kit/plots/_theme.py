"""One look for every figure."""

import re
from collections.abc import Iterable, Mapping
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.style
import numpy as np
from cycler import cycler

from catan_kit.plots._styles import own_style
from catan_lib.checks import choice, known, quoted

INK, MUTED, FAINT = "#22252A", "#6B7078", "#E4E6EA"
_ON_DARK = ("#E4E6EA", "#A4A9B1", "#3A3E46")  # the same three, in a dark style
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
    "smooth": "#1F8F62",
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
_USUAL = dict(COLOURS)
_OTHERS = ("#46506E", "#E07AA3", "#A9B2C9", "#8C2F39", "#6FB7DE", INK)

# Width in inches, text size in points, font, and dots per inch. The fonts are DejaVu, from matplotlib.
_STYLES = {
    "blog": (7.2, 10.5, "sans-serif", 160),
    "paper": (5.8, 8.5, "serif", 300),
    "slides": (11.7, 17.0, "sans-serif", 160),
}


def use(style: str | Path = "blog", *, colours: Mapping[str, str] | None = None) -> None:
    """Set matplotlib's defaults to one of the styles: blog, paper or slides.

    A style of matplotlib's, by name or as a .mplstyle file, is laid over the blog style. `colours`
    replaces any of `COLOURS`, as in ``{"fair": "grey"}``.

    >>> use("slides", colours={"fair": "grey"})
    >>> COLOURS["fair"]
    'grey'
    >>> use()  # back to the usual style and colours
    """
    own = {} if known(style, _STYLES) else own_style(str(style))
    chosen = {
        _USUAL[choice("thing to colour", name, _USUAL)]: c for name, c in (colours or {}).items()
    }
    for colour in chosen.values():
        if not mpl.colors.is_color_like(colour):
            raise ValueError(
                f"unknown colour {quoted(colour)}; use a name such as navy, or #1a2b3c"
            )
    COLOURS.update({name: chosen.get(usual, usual) for name, usual in _USUAL.items()})
    width, points, font, dpi = _STYLES[known(style, _STYLES) or "blog"]
    *background, opacity = mpl.colors.to_rgba(own.get("axes.facecolor", "white"))
    on_dark = opacity and lightness(tuple(background)) < 0.5
    text, quiet, grid = _ON_DARK if on_dark else (INK, MUTED, FAINT)
    settings: Any = {
        "figure.figsize": (width, width * 0.55),
        "figure.titlesize": "large",
        "figure.facecolor": own["axes.facecolor"] if on_dark else "white",
        "savefig.dpi": dpi,
        "savefig.bbox": None,
        "font.family": font,
        "font.size": points,
        "text.color": text,
        "text.parse_math": False,
        "lines.linewidth": points / 5.5,
        "lines.markersize": points / 2,
        "axes.titlesize": "medium",
        "axes.edgecolor": quiet,
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "grid.color": grid,
        # A dark style's white grid would swallow the reference lines.
        "grid.alpha": 0.25 if on_dark and lightness(own.get("grid.color", grid)) > 0.6 else 1,
        "legend.frameon": False,
        "legend.fontsize": "small",
        "legend.borderaxespad": 0,
        "legend.handlelength": 1.1,
        "legend.handletextpad": 0.5,
        "legend.columnspacing": 1.3,
        **{f"{axis}tick.color": quiet for axis in "xy"},
        **{
            f"{part}.labelcolor": own.get("text.color", text) for part in ("axes", "xtick", "ytick")
        },
    }
    mpl.rcdefaults()
    mpl.style.use([settings | {"axes.prop_cycle": cycler(color=_OTHERS)}, own])


def ink() -> Any:
    """The colour of text in the present style."""
    return mpl.rcParams["text.color"]


def is_dark() -> bool:
    """Whether the present style writes light on dark."""
    return lightness(ink()) > 0.5


def muted() -> str:
    """The colour of reference lines and other quiet marks in the present style."""
    return _ON_DARK[1] if is_dark() else MUTED


def faint() -> str:
    """The colour of rules that should hardly show in the present style."""
    return _ON_DARK[2] if is_dark() else FAINT


def colour_of(name: str) -> str:
    """The colour of a thing in COLOURS, or the colour that is named.

    Our own colours are made for white paper, so a dark style gets paler ones, in the same order of
    lightness. A colour that the writer chose stays as it is.
    """
    colour = COLOURS.get(name, name)
    if not is_dark() or colour not in (*_USUAL.values(), *_OTHERS):
        return colour
    if colour == INK:
        return mpl.colors.to_hex(ink())
    if colour == _USUAL["simulated"]:  # it stays in the background, for the exact line to show
        return "#646B80"
    return mpl.colors.to_hex(tuple(0.25 + 0.75 * np.array(mpl.colors.to_rgb(colour))))


def thing(label: object) -> str:
    """The name in COLOURS that a label begins with, if any."""
    named = (name for name in COLOURS if re.match(rf"{name}\b", str(label)))
    return max(named, key=len, default="")


def colours(labels: Iterable[object], colour: str = "") -> list[str]:
    """Each series' own colour, or the next spare one. Series of one thing take shades of its colour."""
    spare = cycle(mpl.rcParams["axes.prop_cycle"].by_key().get("color", _OTHERS))
    things = [colour or thing(label) or next(spare) for label in labels]
    shaded = []
    for place, name in enumerate(things):
        earlier = things[:place].count(name)
        shaded.append(_shade(colour_of(name), earlier, things.count(name)))
    return shaded


def _shade(colour: str, step: int, steps: int) -> str:
    """Two shades are the colour and a paler one. More run from dark to pale."""
    own = lightness(colour)
    widest = (0.38, 0.92) if is_dark() else (0.22, 0.76)
    darkest, palest = (own, (0.95 + own) / 2) if steps < 3 else widest
    wanted = np.linspace(darkest, palest, steps)[step]
    rgb = np.array(mpl.colors.to_rgb(colour))
    toward_white = (wanted - own) / (1.001 - own)
    rgb = rgb * wanted / own if wanted < own else rgb + (1 - rgb) * toward_white
    return mpl.colors.to_hex(tuple(rgb.clip(0, 1))).upper()


def legible(colour: str) -> tuple[float, ...]:
    """The colour, darkened or lightened if need be to read as text."""
    rgb = mpl.colors.to_rgb(colour)
    if is_dark():
        return tuple((1 + channel) / 2 for channel in rgb)
    return tuple(channel * min(1, 0.45 / max(lightness(colour), 0.01)) for channel in rgb)


def lightness(colour: Any) -> float:
    red, green, blue = mpl.colors.to_rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue
