"""Live panels for JupyterLab: end a cell with a call such as ``panels.dice_tracker()``.

`catan panels` serves them all on one page. They do no mathematics of their own. To read the code,
start with `_panel`, which has what they all do with an entry.
"""

import ipywidgets as widgets

from catan_kit.panels import _page
from catan_kit.panels._building import BuildingPanel
from catan_kit.panels._cards import CardPanel
from catan_kit.panels._robber_and_harbor import HarborPanel, RobberPanel
from catan_kit.panels._tracker import DicePanel

__all__ = ["building_times", "development_cards", "dice_tracker", "page", "robber_and_harbor"]


def building_times(
    production: str = "brick 6; lumber 3 9; wool 10; grain 5; ore 8", *, seed: int = 0
) -> widgets.Widget:
    """A widget in which you enter what each number brings, and see the rolls to each purchase.

    >>> panel = building_times("ore 6 9; grain 5; harbors ore")
    """
    return BuildingPanel(production, seed).view


def development_cards(*, seed: int | None = None) -> widgets.Widget:
    """A widget in which you set a target, note each card drawn, and see the resources still to pay."""
    return CardPanel(seed).view


def dice_tracker(*, seed: int | None = None) -> widgets.Widget:
    """A widget in which you enter each total rolled, and see what balanced dice will do next."""
    return DicePanel(seed).view


def robber_and_harbor() -> widgets.Widget:
    """A widget that gives a knight's worth in cards, and a harbor's in pips."""
    return widgets.VBox([RobberPanel().view, HarborPanel().view]).add_class("robber-and-harbor")


def page() -> widgets.Widget:
    """A widget with all the panels, one under another."""
    return _page.Page().view
