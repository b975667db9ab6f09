"""The building-times calculator."""

from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd

from catan_kit import plots
from catan_kit.panels import _parts
from catan_kit.panels._parts import Entry, button, row
from catan_lib import building, income, simulation, trade
from catan_lib.checks import whole
from catan_lib.rules import COSTS, NUMBERS, RESOURCES

RUNS, MAX_ROLLS = 1000, 120


def building_times(
    production: str = "brick 6; lumber 3 9; wool 10; grain 5; ore 8", *, seed: int = 0
) -> _parts.Widget:
    """Enter what each number brings you, and see how long each purchase takes."""
    return _Calculator(production, seed).view


class _Calculator:
    def __init__(self, production: str, seed: int) -> None:
        self.seed = seed
        self.pinned: dict[str, Any] = {}
        self.line = Entry("As text", income.text(production), income.table, self.from_line)
        self.cells = {
            (r, n): Entry(f"{r} on {n}", "", partial(_cards, f"{r} on {n}"), self.from_cells)
            for r in RESOURCES
            for n in NUMBERS
        }
        self.per_card = {r: widgets.HTML().add_class("centred").add_class(r) for r in RESOURCES}
        self.harbors = {
            name: widgets.Checkbox(description=name if ":" in name else f"2:1 {name}", indent=False)
            for name in (trade.GENERIC, *RESOURCES)
        }
        self.note, self.result, self.chart = widgets.HTML(), widgets.HTML(), widgets.HTML()
        _parts.follow(self.harbors.values(), self.update)

        sheet = [
            widgets.HTML(f"<b>{x}</b>").add_class("centred")
            for x in ("", *NUMBERS, "rolls per card")
        ]
        for r in RESOURCES:
            entries = [self.cells[r, n] for n in NUMBERS]
            sheet += [widgets.HTML(r), *(entry.box for entry in entries), self.per_card[r]]
            sheet.append(widgets.VBox([entry.message for entry in entries]).add_class("message"))
        self.view = _parts.section(
            "Building times",
            "How many cards does each number bring you? Blank means 0. Times are in rolls from an "
            "empty hand, with bank trades and fair dice, and with no robber. Dotted lines mark the "
            "median, and the wait that nine tries in ten beat.",
            widgets.GridBox(sheet).add_class("sheet"),
            row(widgets.Label("Harbors"), *self.harbors.values()),
            self.line.box.add_class("line"),
            self.line.message,
            row(
                button("Simulate again", self.again),
                button("Pin this table", lambda: self.pin(self.position())),
                button("Unpin", lambda: self.pin({})),
            ),
            *(self.result, self.chart, self.note),
        )
        self.from_line()

    def position(self) -> dict[str, Any]:
        owned = ", ".join(name for name, box in self.harbors.items() if box.value)
        return {"production": income.text(self.line.value), "harbors": owned}

    def from_line(self) -> None:
        for (resource, number), cell in self.cells.items():
            cell.fill(str(self.line.value.loc[resource, number] or ""))
        self.update()

    def from_cells(self) -> None:
        self.line.fill(
            income.text({r: {n: self.cells[r, n].value for n in NUMBERS} for r in RESOURCES})
        )
        self.update()

    def again(self) -> None:
        self.seed += 1
        self.update()

    def pin(self, position: dict[str, Any]) -> None:
        self.pinned = position if position.get("production") else {}
        self.pinned_exact = _exact(self.pinned) if self.pinned else {}
        self.update()

    def update(self) -> None:
        position = self.position()
        for resource, rolls in income.rolls_per_card(self.line.value).items():
            self.per_card[str(resource)].value = f"{rolls:.1f}".replace("inf", "never")
        if not position["production"]:
            self.result.value = _parts.sentences("With no production, you can never buy anything.")
            self.chart.value = self.note.value = ""
            return
        exact = _exact(position)
        times = building.simulate(**position, runs=RUNS, max_rolls=MAX_ROLLS, seed=self.seed)
        summary = pd.DataFrame({"exact mean": {item: pmf.mean() for item, pmf in exact.items()}})
        for name, share in (("median", 0.5), ("9 in 10 by", 0.9)):
            summary[name] = [int(pmf.quantile(share)) for pmf in exact.values()]
        summary[[f"runs past {MAX_ROLLS}", "simulated mean"]] = building.summary(times)
        if self.pinned:
            summary["pinned mean"] = [pmf.mean() for pmf in self.pinned_exact.values()]
            summary["rolls saved"] = summary["pinned mean"] - summary["exact mean"]
        self.result.value = _parts.table(summary.rename({"dev_card": "development card"}))
        settings = " ".join(f'-p {name}="{value}"' for name, value in position.items() if value)
        self.note.value = (
            f"<p>Pinned: {'; harbors '.join(filter(None, self.pinned.values()))}</p>"
            * bool(self.pinned)
            + f"<p>The whole essay for this table: <code>catan run 07 {settings}</code></p>"
        )
        draw = partial(self.draw, times.fillna(-1), exact, summary)
        self.chart.value = _parts.picture(draw, "Rolls until each purchase", 2, 2)

    def draw(
        self, times: pd.DataFrame, exact: dict[str, Any], summary: pd.DataFrame, ax: Any
    ) -> None:
        curves = {"exact": exact} | ({"pinned": self.pinned_exact} if self.pinned else {})
        last = max(pmf.quantile(0.99) for pmfs in curves.values() for pmf in pmfs.values())
        waits = pd.RangeIndex(1, int(min(last, MAX_ROLLS)) + 1, name="rolls")
        panels, marks = {}, []
        for item in COSTS:
            median, slow, rolls = (
                summary["median"][item],
                summary["9 in 10 by"][item],
                times[item].to_numpy(),
            )
            drawn = {name: pmfs[item].reindex(waits, fill_value=0) for name, pmfs in curves.items()}
            title = f"{item.replace('dev_', '')}: median {median}, 9 in 10 by {slow}"
            panels[title] = pd.DataFrame(
                {"simulated": [simulation.share(rolls == n) for n in waits]} | drawn
            )
            marks.append([x for x in (median, slow) if x <= waits[-1]])
        axes = plots.grid(plots.histogram, panels, ax=ax, unit="share of runs", percent=True)
        for panel, places in zip(axes, marks, strict=True):
            panel.vlines(places, 0, 1, "0.4", ":", lw=1, transform=panel.get_xaxis_transform())


def _cards(label: str, text: str) -> int:
    return whole(label, text.strip() or 0, 0, income.MOST_CARDS)


def _exact(position: dict[str, Any]) -> dict[str, Any]:
    return {item: building.exact(item=item, **position) for item in COSTS}
