"""The building-times panel. Its state is one line of text; the grid and the ticks edit that line."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial

import ipywidgets as widgets
import pandas as pd
from empiricaldist import Pmf

from catan_kit.panels import _html
from catan_kit.panels._chart import DASHED, Bars, Line, chart, colour_of
from catan_kit.panels._controls import Entry, Hidden, TextBox, Tick, Widget, row
from catan_kit.panels._panel import Panel, Texts
from catan_kit.panels._position import HARBORS, Position, read_position
from catan_lib import building, income, simulation, trade
from catan_lib.checks import whole
from catan_lib.rules import COSTS, NUMBERS, RESOURCES

RUNS = 1000
MAX_ROLLS = 120
USUAL_PRODUCTION = "brick 6; lumber 3 9; wool 10; grain 5; ore 8"
NAMES = {item: item.replace("dev_", "development ") for item in COSTS}
CELLS = {f"{resource}{number}": (resource, number) for resource in RESOURCES for number in NUMBERS}
TICKS = {f"harbor-{harbor}": harbor for harbor in HARBORS}


class BuildingPanel(Panel):
    """The line is `mine`. While that is bad, the grid and the ticks show and edit `table` instead.

    A cell has a text of its own only while that is bad, and a tick never has one.
    """

    key = "building"
    title = "Building times"
    intro = (
        "How many cards does each number bring you? A settlement brings 1 and a city 2. "
        "Press Enter or move on to see the new waits."
    )

    def __init__(self, production: income.Production = USUAL_PRODUCTION, seed: int = 0) -> None:
        line = production if isinstance(production, str) else income.text(production)
        super().__init__(
            mine=TextBox(
                "The same as text, to copy or paste", str(read_position(line)), read_position
            ),
            table=Hidden("The grid", "", read_position),
            pinned=Hidden("Pinned", "", read_position),
            seed=Hidden("Seed", str(whole("seed", seed)), partial(whole, "the seed")),
            **{name: _cell(*square) for name, square in CELLS.items()},
            **{name: _tick(harbor) for name, harbor in TICKS.items()},
        )
        self.lay_out(
            self._grid(),
            row(widgets.Label("My harbors"), *(self.entries[name].control for name in TICKS)),
            self.entries["mine"].view,
            row(
                self.button("Undo", self.undo),
                self.button("Pin to compare", self.pin),
                self.button("Unpin", lambda: self.replace(pinned="")),
                self.button("Simulate again", self.simulate_again),
            ),
        )

    def _grid(self) -> Widget:
        rows = {"": [widgets.HTML(f"<b>{heading}</b>") for heading in ("", *NUMBERS)]}
        rows |= {resource: [widgets.Label(resource)] for resource in RESOURCES}
        for place, (name, (resource, _)) in enumerate(CELLS.items()):
            self.entries[name].control.tabbable = place == 0
            rows[resource].append(self.entries[name].view)
        lines = [widgets.GridBox(squares).add_class("sheet-row") for squares in rows.values()]
        return widgets.VBox(lines).add_class("sheet").add_class("numeric")

    def _in_grid(self) -> Position:
        for name in ("mine", "table"):
            with suppress(ValueError):
                return read_position(self.texts[name])
        return Position("")

    def _can_read(self, name: str, text: str) -> bool:
        try:
            self.entries[name].read(text)
        except ValueError:
            return False
        return True

    def edit(self, name: str, text: str) -> None:
        now = self._in_grid()
        line = "mine" if self._can_read("mine", self.texts["mine"]) else "table"
        if name == "mine":
            self.replace(mine=text, table="" if self._can_read(name, text) else str(now))
        elif name in TICKS:
            owned = {harbor: harbor in now.harbors for harbor in HARBORS} | {
                TICKS[name]: bool(text)
            }
            harbors = tuple(harbor for harbor in HARBORS if owned[harbor])
            self.replace(**{line: str(Position(now.production, harbors))})
        elif name in CELLS and self._can_read(name, text):
            cards = income.table(now.production)
            cards.loc[CELLS[name]] = self.entries[name].read(text)
            self.replace(**{line: str(Position(income.text(cards), now.harbors)), name: ""})
        else:
            self.replace(**{name: text})

    def pin(self) -> None:
        if self.faults().keys() & {"mine", *CELLS}:
            raise ValueError("a table with a bad entry was not pinned")
        position = self.value("mine")
        if not position.production:
            raise ValueError("an empty table has no waits to compare, so it was not pinned")
        self.replace(pinned=str(position))

    def simulate_again(self) -> None:
        seed = self.texts["seed"]
        self.texts["seed"] = str(int(seed) + 1) if seed.isdecimal() else "0"

    def show_entries(self, texts: Texts) -> None:
        position = self._in_grid()
        cards = income.table(position.production).stack().to_dict()
        cells = {name: texts[name] or str(cards[square] or "") for name, square in CELLS.items()}
        ticks = {name: "yes" if kind in position.harbors else "" for name, kind in TICKS.items()}
        super().show_entries(texts | cells | ticks)

    def answer(self, mine: Position, pinned: Position, seed: int, **_: object) -> str:
        pin = _html.to_copy("Pinned:", str(pinned)) if pinned.production else ""
        if not mine.production:
            return _html.headline("With no production, you can never buy anything.") + pin
        command = f'catan run 07 -p production="{mine}"'
        return "".join(
            [
                _html.columns(_waits_table(mine), _comparison(mine, pinned) + pin),
                _html.paragraph(
                    "These are exact, from an empty hand, with bank trades, fair dice and no robber.",
                    "Below, dotted lines mark the rolls by which half, and nine in ten, have bought.",
                ),
                _html.columns(*_charts(mine, pinned, seed)),
                _rolls_per_card(mine),
                _html.to_copy("The whole essay for this table:", command),
            ]
        )


def _cell(resource: str, number: int) -> Entry:
    label = f"{resource} on {number}"

    def cards(text: str) -> int:
        return whole(f"cards of {label}", text.strip() or 0, 0, income.MOST_CARDS)

    return TextBox(label, "", cards)


def _tick(harbor: str) -> Entry:
    return Tick(harbor if harbor == trade.GENERIC else f"2:1 {harbor}")


@lru_cache(maxsize=8)
def _waits(position: Position) -> Mapping[str, Pmf]:
    """The exact distribution of the rolls until each purchase."""
    return {
        item: building.exact(position.production, item, harbors=position.harbors) for item in COSTS
    }


def _by_purchase(columns: Mapping[str, list[float]], heading: str) -> pd.DataFrame:
    return pd.DataFrame(columns, index=pd.Index(NAMES.values(), name=heading))


def _waits_table(position: Position) -> str:
    waits = _waits(position).values()
    columns = {
        "on average": [wait.mean() for wait in waits],
        "half by": [int(wait.quantile(0.5)) for wait in waits],
        "9 in 10 by": [int(wait.quantile(0.9)) for wait in waits],
    }
    return _html.table(_by_purchase(columns, "Rolls to buy"))


def _comparison(mine: Position, pinned: Position) -> str:
    if not pinned.production:
        return ""
    columns = {
        "pinned": [wait.mean() for wait in _waits(pinned).values()],
        "now": [wait.mean() for wait in _waits(mine).values()],
    }
    means = _by_purchase(columns, "On average")
    means["rolls saved"] = means["pinned"] - means["now"]
    return _html.table(means)


def _charts(mine: Position, pinned: Position, seed: int) -> list[str]:
    """For each purchase, simulated waits under the exact ones."""
    runs = building.simulate(
        mine.production, harbors=mine.harbors, runs=RUNS, max_rolls=MAX_ROLLS, seed=seed
    )
    exact = _waits(mine)
    before = _waits(pinned) if pinned.production else {}
    longest = max(wait.quantile(0.99) for wait in [*exact.values(), *before.values()])
    rolls = pd.RangeIndex(1, int(min(longest, MAX_ROLLS)) + 1)

    charts = []
    for item in COSTS:
        lines = [Line("exact", _chances(exact[item], rolls))]
        if before:
            lines.append(Line("pinned", _chances(before[item], rolls), dashes=DASHED))
        marks = {"1/2": float(exact[item].quantile(0.5)), "9/10": float(exact[item].quantile(0.9))}
        title = f"{NAMES[item].capitalize()}: {_simulated_mean(runs[item])}"
        bars = _histogram(runs[item], rolls)
        charts.append(
            chart(title, across="rolls until you can buy", bars=bars, lines=lines, marks=marks)
        )
    return charts


def _chances(wait: Pmf, rolls: pd.RangeIndex) -> "pd.Series[float]":
    return pd.Series(wait.ps, index=wait.qs).reindex(rolls, fill_value=0)


def _histogram(waits: "pd.Series[int]", rolls: pd.RangeIndex) -> Bars:
    finished_on = waits.fillna(-1).to_numpy(dtype=int)
    shares = [simulation.share(finished_on == roll) for roll in rolls]
    return Bars(
        f"{RUNS:,} tries (95% range)",
        heights=pd.Series([share.value for share in shares], rolls),
        margins=pd.Series([share.margin for share in shares], rolls),
        colour=colour_of("simulated"),
    )


def _simulated_mean(waits: "pd.Series[int]") -> str:
    if waits.hasnans:  # a mean of the others would be too low
        return f"{waits.isna().sum():,} of the tries took over {MAX_ROLLS} rolls"
    return f"simulated mean {simulation.mean(waits):.2f}"


def _rolls_per_card(position: Position) -> str:
    rates = income.rolls_per_card(position.production)
    each = [f"{resource} {rolls:.1f}".replace("inf", "never") for resource, rolls in rates.items()]
    return _html.paragraph(f"Rolls for each card: {', '.join(each)}.")
