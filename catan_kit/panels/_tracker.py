"""The tracker for balanced dice."""

import ipywidgets as widgets
import numpy as np
import pandas as pd

from catan_kit.essay.words import listing
from catan_kit.panels import _html
from catan_kit.panels._chart import DASHED, Bars, Line, chart, colour_of
from catan_kit.panels._controls import Menu, TextBox, Tiles, columns, row, set_class
from catan_kit.panels._panel import GamePanel, Texts
from catan_kit.panels._verdict import verdict
from catan_lib import dice
from catan_lib.checks import at_most
from catan_lib.dice.auditing.suspects import USUAL_TABLES
from catan_lib.dice.model import as_totals
from catan_lib.dice.tracking import Tracking, track
from catan_lib.rules import TOTALS
from catan_lib.typed import items

MAX_ROLLS = 2000
IMPOSSIBLE = "✕"  # the style sheet makes a tile with this mark red


class DicePanel(GamePanel):
    key = "dice"
    title = "Dice tracker"
    intro = (
        "Tap, type or paste every total from the game's first roll, and tap a numbered roll to "
        "correct it. The forecast is for Colonist's published balanced dice. It connects to no game."
    )
    log = "rolls"

    def __init__(self, seed: int | None = None) -> None:
        self.rng = np.random.default_rng(seed)
        self._tiles = Tiles()
        super().__init__(
            rolls=TextBox("Rolls so far", "", read_rolls),
            players=Menu("Players at the table", {str(size): size for size in USUAL_TABLES}, 2),
            correcting=self._tiles,
        )
        keys = [self.button(str(total), self.tap, total) for total in TOTALS]
        self._prompt = widgets.HTML()
        self._correction = row(
            self._prompt,
            self.button("Remove it", self.correct),
            self.button("Leave it", self.edit, "correcting", ""),
        )
        self.lay_out(
            columns(self.entries["players"].view, self.entries["rolls"].view),
            widgets.GridBox(keys).add_class("keypad"),
            self.undo_and_new_game(self.button("Roll for us", self.roll)),
            self._tiles.view.add_class("rolls"),
            self._correction,
        )

    def _correcting(self) -> int:
        """The number of the roll that the player has tapped, or 0."""
        numbers = {str(number): number for number, _ in enumerate(self.logged()[:MAX_ROLLS], 1)}
        return numbers.get(self.texts["correcting"], 0)

    def act(self, name: str, on_screen: str) -> None:
        before = self.texts["rolls"]
        super().act(name, on_screen)
        if self.texts["rolls"] != before:  # the tapped roll may no longer have its number
            self.texts["correcting"] = ""

    def tap(self, total: int) -> None:
        if self._correcting():
            self.correct(str(total))
        else:
            self.add(total)

    def correct(self, *right: str) -> None:
        """Put the right total, or none, in place of the roll that was tapped."""
        if number := self._correcting():
            rolls = self.logged()
            rolls[number - 1 : number] = right
            self.texts["correcting"] = ""
            self.replace(rolls=" ".join(rolls))

    def roll(self) -> None:
        now = track(self.value("rolls"), players=self.value("players"))
        self.add(self.rng.choice(TOTALS, p=now.forecast.ps))

    def show_entries(self, texts: Texts) -> None:
        tiles = [roll[:4] for roll in self.logged()[:MAX_ROLLS]]
        if "rolls" not in self.faults():
            for number in track(self.value("rolls"), players=self.value("players")).impossible:
                tiles[number - 1] += IMPOSSIBLE
        number = self._correcting()
        with self._tiles.control.hold_sync():  # new tiles come with the first one chosen
            self._tiles.offer(tiles)
            super().show_entries(texts | {"correcting": str(number or "")})
        self._prompt.value = _html.status(f"Tap the right total for <b>roll {number}</b>.")
        set_class(self._correction, "absent", not number)

    def answer(self, rolls: list[int], players: int, **_: object) -> str:
        now = track(rolls, players=players)
        headline, advice = verdict(rolls, players, now.impossible)
        paragraphs = "".join(map(_html.paragraph, advice))
        return _html.headline(headline) + paragraphs + _forecast(rolls, players, now)


def read_rolls(text: str) -> list[int]:
    at_most("the number of rolls", len(items(text)), MAX_ROLLS)
    return list(as_totals(text).tolist())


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
