"""A knight's value and a harbor's break-even point, on sliders."""

import ipywidgets as widgets
import pandas as pd

from catan_kit import plots
from catan_kit.panels import _parts
from catan_lib import robber, trade
from catan_lib.rules import NUMBERS, PRICES


def robber_and_harbor() -> _parts.Widget:
    """What a knight's move is worth, and whether a harbor beats the spot inland."""
    intro = "Count a settlement as 1 building and a city as 2. The dice are fair."
    return _parts.section("Robber and harbor", intro, *_knight(), *_harbor())


def _slider(label: str, value: int, most: int) -> _parts.Widget:
    return widgets.IntSlider(value, 0, most, description=label)


def _knight() -> list[_parts.Widget]:
    numbers = [("desert", 0), *((str(number), number) for number in NUMBERS)]
    hexes = {
        side: (
            widgets.SelectionSlider(options=numbers, value=number, description=f"{side}: number"),
            _slider(f"{side}: rivals' buildings", rivals, robber.MOST_BUILDINGS),
            _slider(f"{side}: my buildings", mine, robber.MOST_BUILDINGS),
        )
        for side, number, rivals, mine in (("Off", 8, 2, 1), ("Onto", 6, 3, 0))
    }
    rate = _slider("Rival knights, % a roll", 0, 50)
    message, result = _parts.Message(), widgets.HTML()

    def update() -> None:
        off, onto = (
            robber.Hex(n.value or None, rivals=r.value, mine=m.value) for n, r, m in hexes.values()
        )
        value = robber.knight_value(onto=onto, off=off, knight_rate=rate.value / 100)
        result.value = _parts.sentences(
            f"This knight is worth <b>{value:.2f} cards</b>. A card costs {PRICES['dev_card']}."
        )

    _parts.follow([*hexes["Off"], *hexes["Onto"], rate], lambda: message.attempt(update))
    update()
    return [_parts.row(*map(widgets.VBox, hexes.values())), rate, message, result]


def _harbor() -> list[_parts.Widget]:
    spare, extra = _slider("Spare pips", 10, 30), _slider("Extra pips inland", 2, 10)
    result, chart = widgets.HTML(), widgets.HTML()

    def update() -> None:
        pips = pd.RangeIndex(31, name="pips of the spare resource")
        options = {"2:1 harbor": (2, 0), "3:1 harbor": (3, 0), "inland": (4, extra.value)}
        effective = pd.DataFrame(
            {
                n: [trade.effective_pips(p, ratio=r, extra_pips=x) for p in pips]
                for n, (r, x) in options.items()
            },
            pips,
        )
        here, even = effective.loc[spare.value], trade.break_even_table(extra.value).iloc[0]
        said = []
        for name, at in even.items():
            verb = "ties" if spare.value == at else "wins" if spare.value > at else "loses"
            said.append(
                f"The {name} <b>{verb}</b>, {here[str(name)]:.2f} useful pips against "
                f"{here['inland']:.2f}, and breaks even at {at:g} spare pips."
            )
        result.value = _parts.sentences(*said)

        def draw(ax: _parts.Widget) -> None:
            ax.set_position(ax.get_position().shrunk(0.87, 1))
            plots.lines(effective, unit="useful pips", marks={"yours": spare.value}, ax=ax)

        chart.value = _parts.picture(draw, "Useful pips at each harbor and inland")

    _parts.follow([spare, extra], update)
    update()
    return [_parts.row(spare, extra), result, chart]
