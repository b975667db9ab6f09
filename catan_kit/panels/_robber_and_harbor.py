"""Two panels of sliders: what a knight's move is worth, and whether a harbor beats the spot inland."""

import ipywidgets as widgets
import pandas as pd

from catan_kit.panels import _html
from catan_kit.panels._chart import DASHED, DOTTED, SOLID, Line, chart, colour_of
from catan_kit.panels._controls import Menu, Slider, columns
from catan_kit.panels._panel import Panel
from catan_lib import robber, trade
from catan_lib.rules import (
    BANK_RATIO,
    GENERIC_HARBOR_RATIO,
    NUMBERS,
    PRICES,
    RESOURCE_HARBOR_RATIO,
)

DESERT = 0
MOST_SPARE_PIPS = 30


class RobberPanel(Panel):
    key = "robber"
    title = "Robber"
    intro = (
        "What is a knight worth now? Count a settlement as 1 and a city as 2. The dice are fair."
    )

    def __init__(self) -> None:
        hexes = {"the desert": DESERT} | {str(number): number for number in NUMBERS}
        most = robber.MOST_BUILDINGS
        super().__init__(
            old=Menu("The robber is on", hexes, 8),
            old_rivals=Slider("Rivals' buildings where it is", 2, most),
            old_mine=Slider("My buildings where it is", 1, most),
            new=Menu("I would move it to", hexes, 6),
            new_rivals=Slider("Rivals' buildings where it would go", 3, most),
            new_mine=Slider("My buildings where it would go", 0, most),
            knights=Slider("Knights that rivals play in 100 rolls", 0, 50),
        )
        views = {name: entry.view for name, entry in self.entries.items()}
        self.lay_out(
            columns(
                widgets.VBox([views["old"], views["old_rivals"], views["old_mine"]]),
                widgets.VBox([views["new"], views["new_rivals"], views["new_mine"]]),
                views["knights"],
            )
        )

    def answer(
        self,
        old: int,
        old_rivals: int,
        old_mine: int,
        new: int,
        new_rivals: int,
        new_mine: int,
        knights: int,
    ) -> str:
        worth = robber.knight_value(
            off=_hex(old, old_rivals, old_mine),
            onto=_hex(new, new_rivals, new_mine),
            knight_rate=knights / 100,
        )
        return _html.headline(
            f"This knight is worth <b>{worth:.2f} resources</b>.",
            f"A development card costs {PRICES['dev_card']}.",
        )


def _hex(number: int, rivals: int, mine: int) -> robber.Hex:
    return robber.Hex(None if number == DESERT else number, rivals=rivals, mine=mine)


class HarborPanel(Panel):
    key = "harbor"
    title = "Harbor"
    intro = (
        "Should you settle on a harbor, or on a richer spot inland? "
        "Pips are the dots under a number: a 6 has five. This simple sum counts one spare "
        "resource, and a 3:1 harbor works on all five. Essay 6 prices harbors in whole games."
    )

    def __init__(self) -> None:
        super().__init__(
            spare=Slider("My pips of the resource that I would trade", 10, MOST_SPARE_PIPS),
            extra=Slider("Pips that the inland spot has over the harbor", 2, 10),
        )
        self.lay_out(columns(self.entries["spare"].view, self.entries["extra"].view))

    def answer(self, spare: int, extra: int) -> str:
        inland = _useful_pips(BANK_RATIO, extra)
        lines = [Line("inland", inland, colour_of("inland"), DOTTED)]
        said = []
        for ratio, dashes in ((RESOURCE_HARBOR_RATIO, SOLID), (GENERIC_HARBOR_RATIO, DASHED)):
            name = f"{ratio}:1 harbor"
            harbor = _useful_pips(ratio, 0)
            even = trade.break_even(ratio, extra)
            verb = "ties" if spare == even else "wins" if spare > even else "loses"
            said.append(
                f"The {name} <b>{verb}</b>, {harbor[spare]:.2f} useful pips against "
                f"{inland[spare]:.2f}, and breaks even at {even:g} pips to trade."
            )
            lines.append(Line(name, harbor, colour_of(name), dashes))
        return _html.columns(
            "".join(map(_html.headline, said)),
            chart(
                "Useful pips, after trading",
                across="pips of the resource that you would trade",
                lines=lines,
                marks={"yours": spare},
                percent=False,
            ),
        )


def _useful_pips(ratio: int, extra_pips: int) -> "pd.Series[float]":
    """For each number of spare pips from 0 up."""
    spare = range(MOST_SPARE_PIPS + 1)
    return pd.Series([trade.effective_pips(n, ratio=ratio, extra_pips=extra_pips) for n in spare])
