"""The development-card panel. Its log has an item for each draw, such as "mine:knight"."""

import math
from collections import Counter
from dataclasses import dataclass, field

import ipywidgets as widgets
import numpy as np
import pandas as pd

from catan_kit.essay.words import listing, plural
from catan_kit.panels import _html
from catan_kit.panels._chart import Bars, chart, colour_of
from catan_kit.panels._controls import Hidden, Menu, TextBox, columns, row
from catan_kit.panels._panel import GamePanel, Texts
from catan_kit.panels._target import CARD_NAMES, in_words, read_target
from catan_lib import dev_cards
from catan_lib.checks import choice, number, whole
from catan_lib.rules import DECK, LARGEST_ARMY, PRICES
from catan_lib.typed import items

MINE, THEIRS, FACE_DOWN, TURNED_UP = "mine", "theirs", "hidden", "shown"
BUTTONS = {
    MINE: "I draw it",
    THEIRS: "A rival draws it",
    FACE_DOWN: "A rival draws unseen",
    TURNED_UP: "A rival reveals it",
}
ANY_CARD = "random"
MOST_RIVALS = 3


@dataclass
class Draws:
    """Where the cards drawn so far have gone."""

    mine: Counter[str] = field(default_factory=Counter)
    theirs: Counter[str] = field(default_factory=Counter)
    face_down: int = 0
    latest: str = ""  # the last draw, as a sentence
    reached_first: set[int] = field(
        default_factory=set
    )  # counts of knights that you had before rivals

    def unseen(self) -> dict[str, int]:
        """The cards in the deck or face down, by kind."""
        return {card: DECK[card] - self.mine[card] - self.theirs[card] for card in DECK}

    def in_deck(self) -> int:
        return sum(self.unseen().values()) - self.face_down

    def army(self, best_rival: int | None) -> int:
        """The knights that you need for Largest Army. A tie stays with whoever got there first.

        Unless `best_rival` gives the most that one rival has, all of theirs are taken to be with one.
        """
        theirs = self.theirs["knight"]
        most = theirs if best_rival is None else max(best_rival, math.ceil(theirs / MOST_RIVALS))
        return max(LARGEST_ARMY, most if most in self.reached_first else most + 1)

    def check(self, move: str) -> None:
        """Raise ValueError unless there is a card for this move."""
        if move == TURNED_UP and not self.face_down:
            raise ValueError("no rival has an unseen card to reveal")
        if move != TURNED_UP and not self.in_deck():
            raise ValueError("the deck is empty")

    def make(self, move: str, card: str) -> None:
        self.check(move)
        if move == FACE_DOWN:
            self.face_down += 1
            self.latest = "A rival drew a card unseen."
            return
        card = choice("card", card, DECK)
        if not self.unseen()[card]:
            raise ValueError(f"no {CARD_NAMES[card]} is left")
        holder = self.mine if move == MINE else self.theirs
        holder[card] += 1
        if card == "knight" and move != MINE and self.mine[card] >= self.theirs[card]:
            self.reached_first.add(self.theirs[card])
        if move == TURNED_UP:
            self.face_down -= 1
        who = {MINE: "You drew", THEIRS: "A rival drew", TURNED_UP: "A rival revealed"}[move]
        self.latest = f"{who} a {CARD_NAMES[card]}."


def read_draws(log: str) -> Draws:
    draws = Draws()
    for item in items(log):
        move, _, card = item.partition(":")
        draws.make(choice("draw", move, BUTTONS), card)
    return draws


class CardPanel(GamePanel):
    key = "cards"
    title = "Development cards"
    intro = (
        "Say what you want, such as <i>3 points</i>, <i>largest army</i> or "
        "<i>2 knights and 1 monopoly</i>. Then note each card as it is drawn."
    )
    log = "draws"
    of_one_game = ("rival",)

    def __init__(self, seed: int | None = None) -> None:
        self.rng = np.random.default_rng(seed)
        kinds = {name: card for card, name in CARD_NAMES.items()}
        next_cards = {"choose one": "", **kinds, "pick one at random": ANY_CARD}
        super().__init__(
            target=TextBox("Target", "3 points", read_target),
            roads=Menu("Road Building cards that I could use", {"both": 2, "one": 1, "none": 0}, 2),
            extra=TextBox("Resources that a spare point is worth", "0", _worth),
            rival=TextBox("Most knights that one rival has", "", _best_rival),
            card=Menu("The next card", next_cards, "", str),
            draws=Hidden("Draws", "", read_draws),
        )
        self.entries["extra"].view.add_class("decimal")
        self.entries["rival"].view.add_class("numeric")
        self.entries["rival"].control.placeholder = "all that rivals have drawn"
        self._hands = widgets.HTML().add_class("hands")
        self.lay_out(
            self.entries["target"].view,
            columns(*(self.entries[name].view for name in ("roads", "extra", "rival", "card"))),
            row(*(self.button(label, self.draw, move) for move, label in BUTTONS.items())),
            self.undo_and_new_game(),
            self._hands,
        )

    def draw(self, move: str) -> None:
        draws = self.value("draws")
        draws.check(move)
        card = self.texts["card"]
        if not card and move != FACE_DOWN:
            raise ValueError("first say which card it is, under “The next card”")
        if card == ANY_CARD:
            card = self.rng.choice(list(Counter(draws.unseen()).elements()))
        draws.make(move, card)
        self.add(move if move == FACE_DOWN else f"{move}:{card}")

    def show_entries(self, texts: Texts) -> None:
        super().show_entries(texts)
        self._hands.value = "" if "draws" in self.faults() else _hands(self.value("draws"))

    def answer(self, roads: int, extra: float, rival: int | None, draws: Draws, **_: object) -> str:
        army = draws.army(rival)
        target = read_target(self.texts["target"], army)
        outlook = dev_cards.outlook(
            target,
            hand=draws.mine,
            gone=draws.theirs,
            face_down=draws.face_down,
            army=army,
            road_cards=roads,
            extra_point=extra,
        )
        knights = draws.mine["knight"] + min(draws.unseen()["knight"], draws.in_deck())
        said = _html.headline(_prospects(outlook)) + _html.paragraph(
            in_words(target, army, knights)
        )
        if rival is None and army > LARGEST_ARMY:
            said += _html.paragraph(
                f"This supposes that one rival has all {draws.theirs['knight']} of their knights.",
                "If not, fill in <i>Most knights that one rival has</i>.",
            )
        if outlook.draws is None or outlook.draws.mean() == 0:
            return said + _html.columns(_whereabouts(draws))
        bars = Bars("chance", outlook.draws, colour_of("development card"))
        return said + _html.columns(
            _costs(outlook.draws.mean(), outlook.net_cost) + _whereabouts(draws),
            chart("The chance of needing so many cards", across="cards still to buy", bars=bars),
        )


def _worth(text: str) -> float:
    return number("a spare point's worth", text.strip() or 0, 0, 100)


def _best_rival(text: str) -> int | None:
    return whole("a rival's knights", text, 0, DECK["knight"]) if text.strip() else None


def _hands(draws: Draws) -> str:
    def listed(cards: Counter[str]) -> list[str]:
        return [plural(cards[card], CARD_NAMES[card]) for card in DECK if cards[card]]

    unseen = [f"{draws.face_down} unseen"] if draws.face_down else []
    return _html.status(
        f"{draws.latest} You hold {listing(listed(draws.mine) or ['no card'])}. "
        f"Rivals hold {listing(listed(draws.theirs) + unseen or ['no card'])}. "
        f"The deck has {plural(draws.in_deck(), 'card')}."
    )


def _prospects(outlook: dev_cards.Outlook) -> str:
    if outlook.draws is None:
        return "<b>The target is out of reach.</b>"
    if outlook.draws.mean() == 0:
        return f"<b>The target is {'overshot' if outlook.p_overshoot else 'met'}.</b>"
    said = f"Expect to buy <b>{outlook.draws.mean():.1f} more cards</b>."
    if outlook.p_reachable < 1:
        said += (
            " That supposes that the deck still has what you need: the rivals' unseen cards put "
            f"the target <b>out of reach with chance {1 - outlook.p_reachable:.1%}</b>."
        )
    if outlook.p_overshoot > 0:
        said += f" The chance of a point to spare is {outlook.p_overshoot:.1%}."
    return said


def _costs(cards: float, net_cost: float) -> str:
    rows = pd.Index(["full price", "less what the cards give back"], name="Still to pay")
    resources = pd.Series([PRICES["dev_card"] * cards, net_cost], rows)
    return _html.table(
        pd.DataFrame({"cards": resources / PRICES["dev_card"], "resources": resources})
    )


def _whereabouts(draws: Draws) -> str:
    places = {"mine": draws.mine, "rivals'": draws.theirs, "unseen": draws.unseen()}
    counts = pd.DataFrame(
        {place: [cards[card] for card in DECK] for place, cards in places.items()},
        index=pd.Index([CARD_NAMES[card].removesuffix(" card") for card in DECK], name="Card"),
    )
    return _html.table(counts)
