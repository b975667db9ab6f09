"""The building-times panel. Its state is one line of text; the grid and the ticks edit that line."""

from collections.abc import Mapping
from functools import lru_cache, partial

import ipywidgets as widgets
import pandas as pd
from empiricaldist import Pmf

from catan_kit.panels import _html
from catan_kit.panels._chart import DASHED, Bars, Line, chart, colour_of
from catan_kit.panels._controls import Entry, Widget, row, text_box
from catan_kit.panels._panel import Panel
from catan_kit.panels._position import HARBORS, Position, read_position
from catan_lib import building, income, simulation, trade
from catan_lib.checks import whole
from catan_lib.rules import COSTS, NUMBERS, RESOURCES

RUNS = 1000
MAX_ROLLS = 120
USUAL_PRODUCTION = "brick 6; lumber 3 9; wool 10; grain 5; ore 8"
NAMES = {item: item.replace("dev_", "development ") for item in COSTS}


class BuildingPanel(Panel):
    title = "Building times"
    intro = (
        "How many cards does each number bring you? A settlement brings 1 and a city 2. "
        "Press Enter or move on to see the new waits."
    )

    def __init__(self, production: income.Production = USUAL_PRODUCTION, seed: int = 0) -> None:
        line = production if isinstance(production, str) else income.text(production)
        self.position = read_position(line)  # the last one that could be read
        super().__init__(
            mine=text_box("The same as text, to copy or paste", str(self.position), read_position),
            pinned=text_box("Pinned", "", read_position),
            seed=text_box("Seed", str(whole("seed", seed)), partial(whole, "the seed")),
        )
        self.cells = {
            (resource, number): self._cell(resource, number)
            for resource in RESOURCES
            for number in NUMBERS
        }
        self.ticks = {harbor: self._tick(harbor) for harbor in HARBORS}
        self.lay_out(
            self._grid(),
            row(widgets.Label("My harbors"), *(tick.control for tick in self.ticks.values())),
            self.entries["mine"].view,
            row(
                self.button("Undo", self.undo),
                self.button("Pin to compare", self.pin),
                self.button("Unpin", lambda: self.replace(pinned="")),
                self.button("Simulate again", self.simulate_again),
            ),
        )

    def _cell(self, resource: str, number: int) -> Entry:
        label = f"{resource} on {number}"

        def cards(text: str) -> int:
            return whole(f"cards of {label}", text.strip() or 0, 0, income.MOST_CARDS)

        cell = text_box(label, "", cards)
        self.watch(cell, lambda _: self._cell_edited(resource, number))
        return cell

    def _tick(self, harbor: str) -> Entry:
        label = harbor if harbor == trade.GENERIC else f"2:1 {harbor}"
        tick = Entry(widgets.Checkbox(description=label, indent=False), str)
        self.watch(tick, lambda _: self._harbors_edited())
        return tick

    def _grid(self) -> Widget:
        squares = [widgets.HTML(f"<b>{heading}</b>") for heading in ("", *NUMBERS)]
        for resource in RESOURCES:
            squares.append(widgets.Label(resource))
            squares += [self.cells[resource, number].view for number in NUMBERS]
        return widgets.GridBox(squares).add_class("sheet")

    def _cell_edited(self, resource: str, number: int) -> None:
        cards = income.table(self.position.production)
        try:
            cards.loc[resource, number] = self.cells[resource, number].read()
        except ValueError as error:
            self.refuse(str(error))
        else:
            self.replace(mine=str(Position(income.text(cards), self.position.harbors)))

    def _harbors_edited(self) -> None:
        owned = tuple(harbor for harbor, tick in self.ticks.items() if tick.control.value)
        self.replace(mine=str(Position(self.position.production, owned)))

    def edited(self, name: str, before: str) -> None:
        self.earlier.append({name: before})
        self.refresh()

    def undo(self) -> None:
        """A bad cell never reached the line, so filling the grid in again takes it back."""
        if any(cell.is_bad for cell in self.cells.values()) and not self.entries["mine"].is_bad:
            self.refresh()
        else:
            super().undo()

    def pin(self) -> None:
        position = self.entries["mine"].read()
        if not position.production:
            raise ValueError("an empty table has no waits to compare, so it was not pinned")
        self.replace(pinned=str(position))

    def simulate_again(self) -> None:
        seed = self.entries["seed"].text
        self.change(seed=str(int(seed) + 1) if seed.isdecimal() else "0")

    def _fill_in(self, position: Position) -> None:
        """Make the grid and the ticks show this position."""
        self.position = position
        cards = income.table(position.production).stack().to_dict()
        with self.quietly():
            for square, cell in self.cells.items():
                cell.text = str(cards[square] or "")
                cell.read()  # to take any red outline off
            for harbor, tick in self.ticks.items():
                tick.control.value = harbor in position.harbors

    def answer(self, mine: Position, pinned: Position, seed: int) -> str:
        self._fill_in(mine)
        pin = _html.paragraph(f"Pinned: <code>{pinned}</code>") if pinned.production else ""
        if not mine.production:
            return _html.headline("With no production, you can never buy anything.") + pin
        return "".join(
            [
                _html.columns(_waits_table(mine), _comparison(mine, pinned) + pin),
                _html.paragraph(
                    "These are exact, from an empty hand, with bank trades, fair dice and no robber.",
                    "Below, dotted lines mark the rolls by which half, and nine in ten, have bought.",
                ),
                _html.columns(*_charts(mine, pinned, seed)),
                _rolls_per_card(mine),
                _html.paragraph(f"The whole essay for this table: <code>{_command(mine)}</code>"),
            ]
        )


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


def _command(position: Position) -> str:
    command = f'catan run 07 -p production="{position.production}"'
    if position.harbors:
        command += f' -p harbors="{", ".join(position.harbors)}"'
    return command
