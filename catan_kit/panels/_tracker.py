"""The tracker for balanced dice."""

import ipywidgets as widgets
import numpy as np
import pandas as pd

from catan_kit.essay.words import listing
from catan_kit.panels import _html
from catan_kit.panels._chart import DASHED, Bars, Line, chart, colour_of
from catan_kit.panels._controls import columns, menu, text_box
from catan_kit.panels._panel import GamePanel
from catan_kit.panels._verdict import verdict
from catan_lib import dice
from catan_lib.checks import at_most
from catan_lib.dice.auditing.suspects import USUAL_TABLES
from catan_lib.dice.model import as_totals
from catan_lib.dice.tracking import Tracking, track
from catan_lib.rules import TOTALS
from catan_lib.typed import items

MAX_ROLLS = 2000
LATEST_ROLLS = 7  # as many as fit on a line of a narrow window


class DicePanel(GamePanel):
    title = "Dice tracker"
    intro = (
        "Tap, type or paste every total from the first roll of the game. The forecast is for "
        "Colonist's published balanced dice. It connects to no game."
    )
    log = "rolls"

    def __init__(self, seed: int | None = None) -> None:
        self.rng = np.random.default_rng(seed)
        super().__init__(
            rolls=text_box("Rolls so far", "", read_rolls),
            players=menu("Players at the table", {str(size): size for size in USUAL_TABLES}, 2),
        )
        keys = [self.button(str(total), self.add, total) for total in TOTALS]
        self.lay_out(
            columns(self.entries["players"].view, self.entries["rolls"].view),
            widgets.GridBox(keys).add_class("keypad"),
            self.undo_and_new_game(self.button("Roll for us", self.roll)),
        )

    def roll(self) -> None:
        now = track(self.entries["rolls"].read(), players=self.entries["players"].read())
        self.add(self.rng.choice(TOTALS, p=now.forecast.ps))

    def answer(self, rolls: list[int], players: int) -> str:
        now = track(rolls, players=players)
        headline, advice = verdict(rolls, players, now.impossible)
        return "".join(
            [
                _html.headline(headline),
                _numbered(rolls, now),
                *map(_html.paragraph, advice),
                _forecast(rolls, players, now),
            ]
        )


def read_rolls(text: str) -> list[int]:
    at_most("the number of rolls", len(items(text)), MAX_ROLLS)
    return list(as_totals(text).tolist())


def _numbered(rolls: list[int], now: Tracking) -> str:
    """The latest rolls, each under its number, and the earlier ones folded away."""
    tiles = []
    for number, total in enumerate(rolls, 1):
        style = ' class="impossible"' if number in now.impossible else ""
        tiles.append(f"<li{style}><small>#{number}</small> <b>{total}</b></li>")
    earlier, latest = "".join(tiles[:-LATEST_ROLLS]), "".join(tiles[-LATEST_ROLLS:])
    shown = f'<ol class="rolls" aria-label="Latest rolls">{latest}</ol>'
    if earlier:
        shown += (
            f'<details><summary>Earlier rolls</summary><ol class="rolls">{earlier}</ol></details>'
        )
    return shown


def _forecast(rolls: list[int], players: int, now: Tracking) -> str:
    fair = dice.Fair().forecast()
    said = [
        f"Roll {len(rolls) + 1} is player {len(rolls) % players + 1}'s.",
        f"Rolls until the reshuffle: <b>{now.until_reshuffle}</b>.",
    ]
    if cannot_come := [total for total in TOTALS if now.forecast[total] == 0]:
        said.append(f"Cannot come next: <b>{listing(cannot_come)}</b>.")
    chances = pd.DataFrame({"balanced": now.forecast, "fair": fair, "cards left": now.cards_left})
    return _html.paragraph(*said) + _html.columns(
        chart(
            "The chance of each total on the next roll",
            across="total",
            bars=Bars("balanced dice", now.forecast, colour_of("balanced")),
            lines=[Line("fair dice", fair, colour_of("fair"), DASHED)],
        ),
        _html.table(chances, ".1%"),
    )
