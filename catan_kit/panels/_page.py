"""All the panels on one page, and their state as text that fits in a link."""

from html import escape
from urllib.parse import parse_qsl, urlencode

import ipywidgets as widgets

from catan_kit.panels._building import BuildingPanel
from catan_kit.panels._cards import CardPanel
from catan_kit.panels._controls import Widget
from catan_kit.panels._robber_and_harbor import HarborPanel, RobberPanel
from catan_kit.panels._tracker import DicePanel


class Page:
    def __init__(self) -> None:
        # Links that players have kept use these names, and those of the panels' entries.
        self.panels = {
            "building": BuildingPanel(),
            "cards": CardPanel(),
            "dice": DicePanel(),
            "robber": RobberPanel(),
            "harbor": HarborPanel(),
        }
        links = [f'<a href="#{panel.anchor}">{panel.title}</a>' for panel in self.panels.values()]
        top = widgets.HTML(f"<h1>Catan at the table</h1><nav>{''.join(links)}</nav>")
        views = [panel.view for panel in self.panels.values()]
        self.view = widgets.VBox([top.add_class("catan"), *views])

    def saved(self) -> str:
        """What has been entered, such as "dice.rolls=7+4+8&dice.players=4"."""
        texts = {
            f"{prefix}.{name}": text
            for prefix, panel in self.panels.items()
            for name, text in panel.saved().items()
        }
        return urlencode(texts, safe=":,;")

    def restore(self, saved: str) -> None:
        pairs = parse_qsl(saved, keep_blank_values=True)
        for prefix, panel in self.panels.items():
            own = [(key, text) for key, text in pairs if key.startswith(f"{prefix}.")]
            panel.restore({key.removeprefix(f"{prefix}."): text for key, text in own})


def served() -> Widget:
    """The page, with the two hidden widgets through which page.js keeps its state in the browser.

    The script writes a saved state into the `inbox`. From then on the `outbox` has the present one.
    """
    page = Page()
    inbox = widgets.Text().add_class("catan-inbox")
    outbox = widgets.HTML().add_class("catan-outbox")

    def publish() -> None:
        outbox.value = f"<output>{escape(page.saved())}</output>"

    def receive(_: object) -> None:
        for panel in page.panels.values():
            panel.on_change = lambda: None  # a half-restored state must not be saved
        page.restore(inbox.value.partition("#")[2])
        for panel in page.panels.values():
            panel.on_change = publish
        publish()

    inbox.observe(receive, "value")
    return widgets.VBox([page.view, widgets.Box([inbox, outbox], layout={"display": "none"})])
