"""Live panels for JupyterLab: end a cell with a call such as ``panels.dice_tracker()``.

`catan panels` serves them all on one page. They do no mathematics of their own.
"""

import ipywidgets as widgets

from catan_kit.panels._building import building_times
from catan_kit.panels._cards import development_cards
from catan_kit.panels._sliders import robber_and_harbor
from catan_kit.panels._tracker import dice_tracker

__all__ = ["building_times", "development_cards", "dice_tracker", "page", "robber_and_harbor"]


def page() -> widgets.Widget:
    """All four panels, one under another."""
    panels = building_times(), development_cards(), dice_tracker(), robber_and_harbor()
    names = "Building times", "Development cards", "Dice tracker", "Robber and harbor"
    links = " · ".join(f'<a href="#{name.lower().replace(" ", "-")}">{name}</a>' for name in names)
    top = widgets.HTML(f"<h1>Catan at the table</h1><nav>{links}</nav>").add_class("catan")
    return widgets.VBox([top, *panels])
