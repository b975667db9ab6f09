"""All the panels on one page, and their state as text that fits in a link."""

import json
from html import escape
from urllib.parse import parse_qsl, urlencode

import ipywidgets as widgets

from catan_kit.panels._building import BuildingPanel
from catan_kit.panels._cards import CardPanel
from catan_kit.panels._controls import Widget
from catan_kit.panels._panel import Texts, under
from catan_kit.panels._robber_and_harbor import HarborPanel, RobberPanel
from catan_kit.panels._tracker import DicePanel


class Page:
    def __init__(self) -> None:
        panels = [BuildingPanel(), CardPanel(), DicePanel(), RobberPanel(), HarborPanel()]
        self.panels = {panel.key: panel for panel in panels}
        links = [f'<a href="#{panel.anchor}">{panel.title}</a>' for panel in panels]
        top = widgets.HTML(f"<h1>Catan at the table</h1><nav>{''.join(links)}</nav>")
        self.view = widgets.VBox([top.add_class("catan"), *(panel.view for panel in panels)])

    def saved(self) -> str:
        """What has been entered, such as "dice.rolls=7+4+8&dice.players=4"."""
        texts = {
            f"{key}.{name}": text
            for key, panel in self.panels.items()
            for name, text in panel.saved().items()
        }
        return urlencode(texts, safe=":,;")

    def play(self, saved: str, acts: list[tuple[str, str]]) -> None:
        """Go to a saved state, do these things, and show the result.

        An act is a control's name and what it shows, such as ("dice.players", "4"), or else "link"
        and the part of an address after its #.
        """
        for key, panel in self.panels.items():
            panel.restore(_texts_for(key, saved))
        for name, text in acts:
            for key, panel in self.panels.items():
                if name.startswith(f"{key}."):
                    panel.act(name.removeprefix(f"{key}."), text)
                elif name == "link" and (linked := _texts_for(key, text)):
                    panel.open(linked)
        for panel in self.panels.values():
            panel.show()


def _texts_for(key: str, saved: str) -> Texts:
    return under(f"{key}.", dict(parse_qsl(saved, keep_blank_values=True)))


def served() -> Widget:
    """The page, with the two hidden widgets through which keeping.js talks to it.

    Each question in the `inbox` brings the whole state, so it can be put again to any kernel.
    """
    page = Page()
    for panel in page.panels.values():
        panel.listening = False
    inbox = widgets.Text().add_class("catan-inbox")
    outbox = widgets.HTML().add_class("catan-outbox")

    def reply(_: object) -> None:
        asked = json.loads(inbox.value)
        try:
            page.play(asked["state"], asked["acts"])
        finally:  # an entry that cannot be answered must not hold up all those after it
            said = json.dumps({"number": asked["number"], "state": page.saved()})
            outbox.value = f"<output>{escape(said)}</output>"

    inbox.observe(reply, "value")
    return widgets.VBox([page.view, widgets.Box([inbox, outbox], layout={"display": "none"})])
