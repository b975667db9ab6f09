from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from catan_kit import plots
from catan_kit.plots import _theme
from catan_lib.simulation import Estimate

DATA = pd.DataFrame({"ore": [1.0, 2, 3], "wool": [2.0, 2, 3]}, pd.Index([4, 5, 6], name="number"))
CHARTS = [
    plots.bars,
    plots.histogram,
    plots.stacked,
    plots.lines,
    plots.dots,
    plots.heatmap,
    plots.scatter,
]


@pytest.mark.parametrize("chart", CHARTS)
def test_a_chart_draws_on_the_given_axes_and_remembers_its_data(chart):
    _, (ax, other) = plt.subplots(2)
    assert chart(DATA, ax=ax, title="$5 & $6") is ax
    assert ax.has_data()
    assert not other.has_data()
    assert plots.data_behind(ax).equals(DATA)


def test_estimates_are_drawn_with_their_95_percent_intervals():
    ax = plots.bars(pd.Series([Estimate(2, 0.5)]))
    assert ax.collections[0].get_segments()[0][:, 1] == pytest.approx([1.02, 2.98], abs=0.001)


@pytest.mark.parametrize("style", ["blog", "paper", "slides"])
def test_labels_of_lines_that_meet_do_not_collide(style):
    plots.use(style)
    ax = plots.lines(pd.DataFrame({f"line {n}": np.linspace(n, 0, 30) for n in range(5)}))
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) == 5
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_bytes_do_not_depend_on_what_was_saved_before(tmp_path):
    plots.save(plots.lines(DATA), tmp_path / "alone.svg")
    ax = plots.lines(DATA)
    for name in ("first.pdf", "second.svg"):
        plots.save(ax, tmp_path / name)
    assert (tmp_path / "alone.svg").read_bytes() == (tmp_path / "second.svg").read_bytes()


def test_resources_can_be_told_apart_in_grey():
    greys = sorted(
        _theme.lightness(plots.COLOURS[r]) for r in ("brick", "lumber", "wool", "grain", "ore")
    )
    assert np.diff(greys).min() > 0.1


@pytest.mark.parametrize(
    "family",
    [
        ("fair", "balanced"),
        ("city", "road", "development card"),
        ("2:1 harbor", "3:1 harbor"),
        ("city", "settlement"),
    ],
)
def test_things_that_share_a_chart_can_be_told_apart_in_grey(family):
    assert np.diff(sorted(_theme.lightness(plots.COLOURS[name]) for name in family)).min() > 0.1


def test_a_series_takes_the_colour_of_the_thing_that_it_names():
    names = ["balanced dice, by the bits", "older balanced", "balanced, misheard", "oregano"]
    first, older, second, other = _theme.colours(names)
    assert (first, older) == (plots.COLOURS["balanced"], plots.COLOURS["older balanced"])
    assert _theme.lightness(second) > _theme.lightness(first) + 0.2
    assert other not in plots.COLOURS.values()


@pytest.mark.parametrize("chart", CHARTS[:5])
def test_every_chart_of_series_writes_values_and_names_its_reference_lines(chart):
    ax = chart(DATA.ore, digits=".2f", levels={"usual": 2.5}, marks={"mine": 5}, colour="red")
    assert {text.get_text() for text in ax.texts} == {"1.00", "2.00", "3.00", "usual", "mine"}


def test_a_writers_style_file_sets_colours_and_fonts(tmp_path):
    (tmp_path / "mine.mplstyle").write_text(
        "font.size: 7\naxes.prop_cycle: cycler('color', ['123456'])"
    )
    plots.use(str(tmp_path / "mine.mplstyle"))
    ax = plots.lines(DATA.rename(columns={"wool": "mine"}), unit="cards")
    assert [line.get_color() for line in ax.lines] == [plots.COLOURS["ore"], "#123456"]
    assert ax.yaxis.label.get_size() == 7


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("font.sise: 12", "line 2: 'font.sise"),
        ("font.size 12", "line 2: 'font.size 12"),
        ("axes.facecolor: #fbf6ec", "double quotes"),
        ("font.family: No Such Font", "not installed"),
    ],
)
def test_a_fault_in_a_style_file_is_named(tmp_path, line, message):
    (tmp_path / "mine.mplstyle").write_text(f"# mine\n{line}")
    with pytest.raises(ValueError, match=message):
        plots.use(tmp_path / "mine.mplstyle")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_style_file_reads_however_it_was_saved(tmp_path, encoding):
    text = 'axes.facecolor: "#fbf6ec"  # crème\r\n\r\nfont.size : 5\r\nfont.size: 7'
    (tmp_path / "mine.mplstyle").write_bytes(text.encode(encoding))
    plots.use(tmp_path / "mine.mplstyle")
    assert (plt.rcParams["axes.facecolor"], plt.rcParams["font.size"]) == ("#fbf6ec", 7)


def test_a_style_and_its_colours_last_until_the_next():
    usual = dict(plots.COLOURS)
    plots.use("dark_background", colours={"Wood": "green", "city": "red"})
    assert [plots.COLOURS[name] for name in ("lumber", "cities")] == ["green", "red"]
    ax = plots.bars(DATA, marks={"mine": 5})
    assert ax.lines[0].get_color() == ax.get_xticklabels()[0].get_color() == "white"
    plots.use("paper")
    assert (plots.COLOURS, plt.rcParams["axes.facecolor"]) == (usual, "white")
    with pytest.raises(ValueError, match="unknown colour 'bleu'"):
        plots.use(colours={"fair": "bleu"})


@pytest.mark.parametrize("chart", CHARTS)
def test_a_control_character_leaves_an_svg_valid(chart, tmp_path):
    data = DATA.rename(columns={"ore": "ore\x1b[0m"}).rename_axis("a\x07")
    ax = chart(data.rename(index=lambda number: f"\x00{number}"), title="game \x1b[31m")
    plots.subtitle(ax, "by \x08")
    plots.save(ax, tmp_path / "chart.svg")
    assert r"game \x1b[31m" in "".join(
        ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()
    )


@pytest.mark.parametrize("style", ["blog", "paper", "slides"])
@pytest.mark.parametrize("title", ["", "A title"])
def test_a_subtitle_has_room_of_its_own(style, title):
    plots.use(style)
    ax = plots.bars(DATA, title=title)
    plots.subtitle(ax, "four players and seventy rolls, " * 5)
    ax.figure.draw_without_rendering()
    box = ax.texts[-1].get_window_extent()
    assert ax.get_legend().get_window_extent().y1 < box.y0
    assert ax.figure.bbox.contains(box.x1, box.y1)
