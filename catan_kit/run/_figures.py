"""A sweep's figures: each headline over the grid, and one headline against another."""

import math
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import Path, PureWindowsPath
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd

from catan_kit import plots
from catan_kit.essay import Headline, listing, tables
from catan_kit.places import unknown
from catan_kit.run.parameters import DICE, Export, Parameter
from catan_lib.simulation import Estimate

MOST_PANELS = 12
MOST_NAMED = 60  # points that one figure can label
LONGEST_SUBTITLE = 130  # characters


@dataclass(frozen=True)
class Findings:
    """What a sweep found at the points that finished."""

    points: pd.DataFrame  # a column for each parameter that the grid varies
    fixed: Mapping[str, Any]  # the grid's other parameters
    known: Mapping[str, Parameter]  # all that the notebook has
    headlines: Mapping[str, Headline]  # each one's value is a Series, with a row for each point


def draw(found: Findings, pairs: Iterable[tuple[str, str]], export: Export, folder: Path) -> None:
    """Write a figure for each headline and for each pair of them, each with its data as CSV."""
    plots.use(export.style, colours=export.colours)
    # The marks have the style's colours, unless the reader has chosen one for the sweep's dice.
    dice = found.fixed.get(DICE, found.known[DICE].default) if DICE in found.known else ""
    colour = dice if dice in export.colours and DICE not in found.points else ""
    wanted = [[name] for name in found.headlines]
    wanted += [[_headline_called(typed, found) for typed in pair] for pair in pairs]
    for names in wanted:
        data = found.points.assign(**{name: found.headlines[name].value for name in names})
        data = data.dropna(subset=names).reset_index(drop=True)
        if data.empty:
            raise ValueError(f"no point of the grid has both {listing(names)}")
        stem = file_stem("_and_".join(names))
        (folder / f"{stem}.csv").write_text(tables.as_csv(data), encoding="utf-8")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")  # it is right in SVG
            if len(names) == 1:
                chart = _over_grid(found, data, names[0], colour)
            else:
                chart = _against(found, data, names[0], names[1], colour)
            if not export.titles:
                plots.remove_titles(chart)
            elif subtitle := _subtitle(found, data[names]):
                plots.subtitle(chart, subtitle)
            for kind in export.formats:
                plots.save(chart, folder / f"{stem}.{kind}")
        plt.close(plots.figure_of(chart))


def file_stem(name: str) -> str:
    """What a headline's files are called. results.csv is the sweep's own."""
    return "results_" if name.lower() == "results" else re.sub(r'[/\\:*?"<>|]', "_", name)


def _headline_called(typed: str, found: Findings) -> str:
    for name in (typed, f"{typed} (result)", *found.headlines):
        if name in found.headlines and name.lower().removesuffix(" (result)") == typed.lower():
            return name
    raise unknown("headline to plot", typed, found.headlines)


def _over_grid(found: Findings, data: pd.DataFrame, name: str, colour: str) -> Any:
    """Against the first parameter, with a series for the second and a panel for the rest."""
    headline, varied = found.headlines[name], list(found.points.columns)
    across, by_series, by_panel = varied[:1], varied[1:2], varied[2:]
    # Only quantities are joined by lines.
    is_quantity = bool(across) and across != ["seed"] and data[across[0]].dtype.kind in "if"
    cells = pd.DataFrame(
        {
            "place": data[across[0]] if is_quantity else _settings_by_row(data, across),
            "series": _settings_by_row(data, by_series),
            "panel": _settings_by_row(data, by_panel),
            "value": data[name],
        }
    ).drop_duplicates(["place", "series", "panel"])

    panels = {}
    for label, rows in cells.groupby("panel", sort=False):
        table = rows.pivot(index="place", columns="series", values="value")
        # Every panel has the same rows and columns, so that a colour means one thing.
        table = table.reindex(index=cells.place.unique(), columns=cells.series.unique())
        table = table.rename_axis(index=None, columns=None)
        if is_quantity:
            table = table.sort_index().rename_axis(_described(found.known[across[0]]))
        panels[str(label)] = table

    chart = plots.lines if is_quantity else plots.dots
    options: dict[str, Any] = {"unit": headline.unit or headline.label, "percent": headline.percent}
    options["colour"] = name if name in plots.COLOURS and not by_series else colour
    if len(panels) == 1:
        return chart(*panels.values(), title=headline.label, **options)
    title = headline.label
    if len(panels) > MOST_PANELS:
        title += f" (the first {MOST_PANELS} of {len(panels):,} panels)"
    shown = dict(list(panels.items())[:MOST_PANELS])
    columns = 2 if len(shown) in (2, 4) else 3
    shape = 0.2 + 0.32 * math.ceil(len(shown) / columns)
    axes = plots.grid(chart, shown, title=title, columns=columns, shape=shape, **options)
    for ax in axes[-columns:]:  # those with no panel below them
        ax.tick_params(labelbottom=True)
    return axes


def _against(found: Findings, data: pd.DataFrame, x: str, y: str, colour: str) -> Any:
    """The last parameter of several chooses the marker, and the others label the points."""
    varied = list(found.points.columns)
    by_label, by_marker = (varied[:-1], varied[-1:]) if len(varied) > 1 else (varied, [])
    dots = pd.DataFrame({"x": _scaled(found, data, x), "y": _scaled(found, data, y)})
    markers = _settings_by_row(data, by_marker)
    if by_marker:
        dots["marker"] = pd.Categorical(markers, list(dict.fromkeys(markers)))

    # Points that coincide share one dot and one label, such as "0, 2/5/8".
    labels = {}
    for _, rows in data.groupby([dots.x.map(float), dots.y.map(float), pd.Series(markers)]):
        values = ["/".join(dict.fromkeys(map(_value, rows[name]))) for name in by_label]
        is_alone = len(by_label) == 1
        labels[rows.index[0]] = _setting(by_label[0], values[0]) if is_alone else ", ".join(values)
    dots = dots.loc[list(labels)].rename(index=labels)

    first, second = found.headlines[x], found.headlines[y]
    title = f"{second.label}, against {first.label[:1].lower()}{first.label[1:]}"
    names = dots.index if len(dots) <= MOST_NAMED else ()
    ax = plots.scatter(dots, names=names, title=title, colour=colour)
    across = _axis_name(first)
    if len(by_label) > 1 and len(names):
        across += f"\nPoints are labelled by {listing(map(_words, by_label))}."
    ax.set_xlabel(across, wrap=True)
    ax.set_ylabel(_axis_name(second), wrap=True)
    return ax


def _scaled(found: Findings, data: pd.DataFrame, name: str) -> "pd.Series[Any]":
    """As estimates, since `scatter` would set whole numbers side by side."""
    factor = 100 if found.headlines[name].percent else 1
    return pd.Series([(Estimate(0, 0) + value) * factor for value in data[name]])


def _axis_name(headline: Headline) -> str:
    unit = ", ".join(filter(None, [headline.unit, "%" if headline.percent else ""]))
    return f"{headline.label} ({unit})" if unit else headline.label


def _subtitle(found: Findings, drawn: pd.DataFrame) -> str:
    """A sweep can tell an estimate from a bare number, but not whose games either came from."""
    has_errors = any(isinstance(cell, Estimate) for cell in drawn.to_numpy().flat)
    kind = "Estimates, with 95% intervals" if has_errors else ""
    return " · ".join(filter(None, [kind, _fixed_settings(found)]))


def _fixed_settings(found: Findings) -> str:
    """The settings that do not vary. If there is no room, the longest usual ones are left out."""
    given = [_setting(name, value) for name, value in found.fixed.items()]
    usual = [
        _setting(name, parameter.default)
        for name, parameter in found.known.items()
        if name not in (*found.points, *found.fixed) and parameter.default not in ("", None)
    ]
    rest = []
    while usual and len(" · ".join([*given, *usual])) > LONGEST_SUBTITLE:
        usual.remove(max(usual, key=len))
        rest = ["the rest as in the essay"]
    return " · ".join([*given, *usual, *rest])


def _settings_by_row(data: pd.DataFrame, names: list[str]) -> list[str]:
    return [", ".join(_setting(name, data[name][row]) for name in names) for row in data.index]


def _setting(name: str, value: Any) -> str:
    """Such as "window 5", or "fair dice", which then have their own colour."""
    return f"{_value(value)} dice" if name == DICE else f"{_words(name)} {_value(value)}"


def _value(value: Any) -> str:
    if str(value) in ("True", "False"):
        return "yes" if value else "no"
    if isinstance(value, Real):
        return f"{value:,.12g}".replace("-", "−")
    if isinstance(value, list):
        return " ".join(map(_value, value))
    if re.search(r"[/\\].*\.[a-zA-Z]", str(value)):  # a figure does not publish a file's folders
        return PureWindowsPath(value).name  # which takes either slash
    return str(value) or "none"


def _words(name: str) -> str:
    return name.replace("_", " ")


def _described(parameter: Parameter) -> str:
    """A parameter's name with its meaning, without the range."""
    meaning = re.sub(r"\s*\[[^\]]*\]$", "", parameter.meaning)
    return f"{_words(parameter.name)}: {meaning}" if meaning else _words(parameter.name)
