"""The development-card calculator."""

from collections import Counter
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from catan_kit import plots
from catan_kit.panels import _parts
from catan_kit.panels._parts import Entry, button, row
from catan_lib import dev_cards
from catan_lib.checks import number, whole
from catan_lib.rules import DECK, PRICES
from catan_lib.typed import counts

MINE, THEIRS, FACE_DOWN, TURNED_UP = "mine", "theirs", "face down", "turned up"


def development_cards(*, seed: int | None = None) -> _parts.Widget:
    """Set a target, draw cards for yourself or an opponent, and see what is still to pay."""
    return _Calculator(seed).view


class _Calculator:
    def __init__(self, seed: int | None) -> None:
        self.rng = np.random.default_rng(seed)
        self.moves: list[tuple[str, str]] = []
        self.target = Entry("Target", "3 points", _target, self.update)
        self.extra = Entry("An extra point is worth", "0", _worth, self.update)
        self.roads = widgets.Dropdown(options=[2, 1, 0], description="Road Building cards of use")
        kinds = [("a random card", ""), *((card.replace("_", " "), card) for card in DECK)]
        self.card = widgets.Dropdown(options=kinds, description="Card")
        self.message, self.result, self.chart = _parts.Message(), widgets.HTML(), widgets.HTML()
        _parts.follow([self.roads], self.update)
        actions = {
            "Draw for me": MINE,
            "Draw for an opponent": THEIRS,
            "Opponent draws face down": FACE_DOWN,
            "Turn one up": TURNED_UP,
        }
        self.view = _parts.section(
            "Development cards",
            "Give the target as points (<i>3 points</i>; three knights count as two) or as cards "
            "(<i>3 knights, 1 victory point</i>). Worths are in resources.",
            row(self.target.box.add_class("line"), self.target.message),
            row(self.roads, self.extra.box, self.extra.message),
            row(self.card, *(button(label, self.drawer(move)) for label, move in actions.items())),
            row(
                button("Undo", lambda: self.keep(self.moves[:-1])),
                button("Reset", lambda: self.keep([])),
            ),
            *(self.message, self.result, self.chart),
        )
        self.update()

    def position(self) -> tuple[dict[str, Any], int]:
        hand = Counter(card for move, card in self.moves if move == MINE)
        gone = Counter(card for move, card in self.moves if move in (THEIRS, TURNED_UP))
        kinds = Counter(move for move, _ in self.moves)
        return {"hand": hand, "gone": gone}, kinds[FACE_DOWN] - kinds[TURNED_UP]

    def drawer(self, move: str) -> Any:
        def draw() -> None:
            seen, face_down = self.position()
            unseen = dev_cards.remaining(**seen)
            if move == TURNED_UP and not face_down:
                raise ValueError("No card is face down.")
            if move != TURNED_UP and unseen.sum() == face_down:
                raise ValueError("The deck is empty.")
            card = self.card.value or self.rng.choice(unseen.index.repeat(unseen))
            if move != FACE_DOWN and not unseen[card]:
                raise ValueError(f"No {card.replace('_', ' ')} card is left.")
            self.keep([*self.moves, (move, card)])

        return lambda: self.message.attempt(draw)

    def keep(self, moves: list[tuple[str, str]]) -> None:
        self.moves, self.message.value = moves, ""
        self.update()

    def update(self) -> None:
        seen, face_down = self.position()
        worth = {"road_cards": self.roads.value, "extra_point": self.extra.value}
        ahead = dev_cards.outlook(self.target.value, face_down=face_down, **seen, **worth)
        unseen = dev_cards.remaining(**seen)
        held = {"unseen": unseen, "mine": seen["hand"], "opponents'": seen["gone"]}
        cards = pd.DataFrame(
            [{c.replace("_", " "): n[c] for c in DECK} for n in held.values()], list(held)
        )
        deck = (
            f"Cards in the deck: {unseen.sum() - face_down}. Face down with opponents: {face_down}."
        )
        self.result.value = _parts.table(cards) + _parts.sentences(deck, _status(ahead))
        if ahead.draws is None or ahead.draws.mean() == 0:
            self.chart.value = ""
            return
        resources = pd.Series(
            {"raw": PRICES["dev_card"] * ahead.draws.mean(), "discounted": ahead.net_cost}
        )
        costs = pd.DataFrame(
            {"in cards": resources / PRICES["dev_card"], "in resources": resources}
        )
        self.result.value += _parts.table(costs.rename_axis("still to pay"))
        draw = partial(plots.histogram, ahead.draws, unit="chance", percent=True)
        title, colour = "Cards still to draw", "development card"
        self.chart.value = _parts.picture(lambda ax: draw(title=title, colour=colour, ax=ax), title)


def _status(ahead: dev_cards.Outlook) -> str:
    if ahead.draws is None:
        return "<b>The target is out of reach.</b>"
    if ahead.draws.mean() == 0:
        return f"<b>The target is {'overshot' if ahead.p_overshoot else 'met'}.</b>"
    risk = (
        f"The face-down cards put the target <b>out of reach with chance {1 - ahead.p_reachable:.1%}</b>; "
        "the rest supposes that they do not. "
    )
    overshoot = f"Chance of one point too many: {ahead.p_overshoot:.1%}."
    return risk * (ahead.p_reachable < 1) + overshoot * (ahead.p_overshoot > 0)


def _target(text: str) -> dev_cards.Target:
    points = text.strip().lower().removesuffix("s").removesuffix("point").strip()
    if not any(map(str.isalpha, points)):
        return whole("the target's points", points, 0, 99)
    return dict(zip(DECK, counts("development card", text, DECK), strict=True))


def _worth(text: str) -> float:
    return number("an extra point's worth", text.strip() or 0, 0, 100)
