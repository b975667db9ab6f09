"""The tracker for balanced dice."""

from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from catan_kit import plots
from catan_kit.essay.words import listing
from catan_kit.panels import _parts
from catan_kit.panels._parts import Entry, button, row
from catan_lib import dice
from catan_lib.checks import whole
from catan_lib.dice.model import as_totals
from catan_lib.dice.tracking import track
from catan_lib.rules import TOTALS
from catan_lib.typed import items

MAX_ROLLS = 2000


def dice_tracker(*, seed: int | None = None) -> _parts.Widget:
    """Enter each total as it is rolled, and see what balanced dice will do next."""
    return _Tracker(seed).view


class _Tracker:
    def __init__(self, seed: int | None) -> None:
        self.rng = np.random.default_rng(seed)
        self.history = Entry("Rolls so far", "", _history, self.update)
        self.players = widgets.Dropdown(options=[2, 3, 4], description="Players")
        self.result, self.chart = widgets.HTML(), widgets.HTML()
        _parts.follow([self.players], self.update)
        self.view = _parts.section(
            "Dice tracker",
            "Tap, type or paste every total from the first roll of the game. It assumes Colonist's "
            "published balanced dice, and connects to no game.",
            row(*(button(str(total), self.adder(total)) for total in TOTALS)),
            self.history.box.add_class("line"),
            self.history.message,
            row(
                self.players,
                button("Roll for us", self.roll),
                button("Undo", lambda: self.keep(self.history.value[:-1])),
                button("New game", lambda: self.keep([])),
            ),
            *(self.result, self.chart),
        )
        self.update()

    def adder(self, total: int) -> Any:
        # Added to the text as typed, so that a half-corrected entry is not thrown away.
        return lambda: setattr(
            self.history.box, "value", f"{self.history.box.value} {total}".strip()
        )

    def roll(self) -> None:
        self.adder(self.rng.choice(TOTALS, p=self.now.forecast.ps))()

    def keep(self, totals: list[int]) -> None:
        self.history.box.value = " ".join(map(str, totals))

    def update(self) -> None:
        totals, players = self.history.value, self.players.value
        self.now = now = track(totals, players=players)
        never = now.forecast.index[now.forecast == 0]
        text = _parts.sentences(
            f"Last roll: <b>{totals[-1]}</b>." if totals else "",
            f"Roll {len(totals) + 1} is player {len(totals) % players + 1}'s.",
            f"Rolls until the reshuffle: <b>{now.until_reshuffle}</b>.",
            f"Cannot come: <b>{listing(never)}</b>.",
            f"Evidence for balanced over fair dice: <b>{now.bits:+.1f} bits</b>",
            "if the rolls below were slips." if now.impossible else "(each bit doubles the odds).",
        )
        for roll, why in list(now.impossible.items())[:5]:
            odd = f"the {totals[roll - 1]} at roll {roll}"
            text += f'<p class="message">Balanced dice cannot give {odd}: {why}.</p>'
        if count := len(now.impossible):
            text += _parts.sentences(
                "That may be a slip of the finger, here or earlier; if the rolls are right, the dice "
                "are probably fair."
                if count == 1
                else f"With {count} such rolls, the dice are probably fair.",
                "All rolls are kept.",
            )
        chances = pd.DataFrame({"balanced": now.forecast, "fair": dice.Fair().forecast()})
        rows = chances.astype(object).assign(**{"cards left": now.cards_left.astype(object)}).T
        self.result.value = text + _parts.table(rows, ".1%")
        self.chart.value = _parts.picture(
            lambda ax: plots.bars(chances, unit="chance on the next roll", percent=True, ax=ax),
            "The next roll's chances with balanced and with fair dice",
        )


def _history(text: str) -> list[int]:
    whole("the number of rolls", len(items(text)), 0, MAX_ROLLS)
    return list(as_totals(text).tolist())
