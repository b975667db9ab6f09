from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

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


def test_the_names_of_close_marks_stand_apart_and_in_order():
    ax = plots.lines(pd.Series(range(100)), marks={"A": 30, "B": 31, "C": 32, "D": 90})
    ax.figure.canvas.draw()
    a, b, c, d = (text.get_window_extent() for text in ax.texts)
    assert a.x1 < b.x0 < b.x1 < c.x0
    assert (d.x0 + d.x1) / 2 == pytest.approx(ax.transData.transform((90, 0))[0], abs=1)


def test_a_series_may_be_given_its_own_colour():
    ax = plots.lines(DATA, colour={"wool": "#123456"})
    assert [line.get_color() for line in ax.lines] == [plots.COLOURS["ore"], "#123456"]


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
        ("font.size: large print", "line 2: 'font.size"),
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


def pixels(ax):
    ax.figure.canvas.draw()
    return np.asarray(ax.figure.canvas.buffer_rgba())[..., :3] @ (0.3, 0.59, 0.11) / 255


@pytest.fixture(params=["dark_background", "only a dark background", "paper"])
def any_style(request, tmp_path):
    (tmp_path / "night.mplstyle").write_text('axes.facecolor: "#1e2127"')
    plots.use(tmp_path / "night.mplstyle" if " " in request.param else request.param)


@pytest.mark.usefixtures("any_style")
@pytest.mark.parametrize("chart", [plots.lines, plots.dots])
@pytest.mark.parametrize("name", ["exact", "2:1 harbor"])
def test_a_reference_line_shows_even_on_a_line_of_the_grid(chart, name):
    ax = chart(pd.Series([0, 0, 4.0]), levels={name: 2})
    ax.figure.set_dpi(200)
    with_it = pixels(ax)
    ax.figure.set_layout_engine("none")
    ax.lines[-1].set_visible(False)
    assert np.abs(with_it - pixels(ax)).max() > 0.12


@pytest.mark.parametrize("chart", [plots.bars, plots.histogram, plots.stacked, plots.dots])
def test_a_name_that_begins_with_an_underscore_is_in_the_key(chart):
    legend = chart(DATA.set_axis(["_mine", "_yours"], axis=1)).get_legend()
    assert {text.get_text() for text in legend.get_texts()} == {"_mine", "_yours"}


def test_a_scatters_group_that_begins_with_an_underscore_is_in_the_key():
    legend = plots.scatter(DATA.assign(group=["_mine", "b", "b"])).get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["_mine", "b"]


@pytest.mark.parametrize("style", ["blog", "paper"])
@pytest.mark.parametrize("seed", range(2))
def test_a_scatters_name_is_nearest_to_its_own_dot_or_tied_to_it(style, seed):
    plots.use(style)
    rows = [f"penalty {n}" for n in range(14)]
    data = pd.DataFrame(np.random.default_rng(seed).normal(size=(14, 2)), rows, ["x", "y"])
    ax = plots.scatter(data, names=rows, title="A title")
    plots.subtitle(ax, "and a subtitle")
    ax.figure.draw_without_rendering()
    dots = ax.transData.transform(data.to_numpy())
    names = {text.get_text(): text for text in ax.texts}
    boxes = [Text.get_window_extent(names[row]) for row in rows]  # without the lines
    for own, (row, box) in enumerate(zip(rows, boxes, strict=True)):
        gaps = np.hypot(*(dots - dots.clip(box.min, box.max)).T)
        is_in_the_open = gaps.min() > names[row].get_fontsize() * ax.figure.dpi / 72
        assert gaps.argmin() == own or (names[row].arrow_patch and is_in_the_open), row
        assert tuple(names[row].xy) == tuple(data.loc[row])
        assert box.count_overlaps(boxes) == 1


def test_rows_of_one_name_are_each_named_at_their_own_dot():
    ax = plots.scatter(DATA.set_axis(["twin", "other", "twin"]), names=["twin"])
    assert [tuple(text.xy) for text in ax.texts] == [(1, 2), (3, 3)]
    with pytest.raises(ValueError, match="'triplet' is not"):
        plots.scatter(DATA, names=["triplet"])


def test_a_number_that_rounds_to_zero_has_no_sign():
    data = pd.DataFrame({"gain": [-0.04, -0.06]})
    for ax in (plots.bars(data, digits=".1f"), plots.heatmap(data, digits=".1f")):
        assert [text.get_text() for text in ax.texts] == ["0.0", "−0.1"]


def test_panels_that_share_an_axis_keep_each_others_ticks():
    first, _ = plots.grid(plots.bars, {"low": DATA.iloc[:2], "high": DATA.iloc[2:]})
    assert list(first.get_xticks()) == [4, 5, 6]


@pytest.mark.parametrize(("digits", "lowest"), [("", 0), ("+.1%", -0.0096)])
def test_an_error_bar_stops_at_no_chance_unless_it_is_a_difference(digits, lowest):
    shares = pd.Series({"rare": Estimate(0.01, 0.01), "common": Estimate(0.5, 0.01)})
    ax = plots.bars(shares, percent=True, digits=digits)
    (_, low), (_, high) = ax.collections[0].get_segments()[0]
    assert (low, high) == pytest.approx((lowest, 0.0296), abs=1e-5)
