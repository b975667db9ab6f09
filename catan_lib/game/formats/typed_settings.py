"""The lines for the rules and the dice, read and written."""

import re
from dataclasses import fields, replace
from typing import Any

from catan_lib import decks
from catan_lib.checks import choice, flag, quoted
from catan_lib.dice.balanced import Balanced
from catan_lib.dice.fair import Fair, Loaded
from catan_lib.dice.model import Dice
from catan_lib.dice.smooth import Smooth
from catan_lib.game.formats.typed_lines import parts_of
from catan_lib.game.state.setup import RANKED, USUAL, Rules
from catan_lib.rules import DECK
from catan_lib.typed import labelled

_DICE: dict[str, Any] = {"fair": Fair, "balanced": Balanced, "smooth": Smooth, "loaded": Loaded}
_NUMBERED_RULES = {
    "points": r"(?:victory ?)?points?(?: to win)?|vps?",
    "discard_limit": r"discard ?limit",
    "offers": r"offers?",
}
_SWITCHED_RULES = {"friendly_robber": r"friendly ?robber", "trading": r"trading|trades?"}


def read_rules(text: str) -> Rules:
    """The rules in a line such as "12 points, friendly robber"."""
    parts = [" ".join(re.sub(r"[_=:]", " ", part).lower().split()) for part in parts_of(text)]
    parts, deck = _without_deck(parts)
    changes: dict[str, Any] = {"deck": deck}
    for part in parts:
        if part not in ("ranked", "usual"):
            rule, value = _rule_in(part)
            if changes.setdefault(rule, value) != value:
                raise ValueError(f"the rule for {rule} is given twice")
    return replace(RANKED if "ranked" in parts else USUAL, **changes)


def _without_deck(parts: list[str]) -> tuple[list[str], str]:
    """The other rules, and the cards that follow the word `deck`."""
    others: list[str] = []
    cards: list[str] = []
    in_deck = False
    for part in parts:
        if re.match(r"deck\b", part):
            if cards:
                raise ValueError("the rule for deck is given twice")
            cards.append(part.removeprefix("deck"))
            in_deck = True
        elif in_deck and _names_cards(part):
            if _is_target(part) and not any(map(_is_target, others)):
                raise ValueError(
                    f"{quoted(part)} reads two ways; give the points that win before the deck, "
                    "as in `10 points, deck knight 20, victory_point 6`"
                )
            cards.append(part)
        else:
            others.append(part)
            in_deck = False
    return others, "; ".join(cards)


def _names_cards(part: str) -> bool:
    try:
        return bool(labelled("development card", part, DECK))
    except ValueError:
        return False


def _is_target(part: str) -> bool:
    words = _NUMBERED_RULES["points"]
    return bool(re.fullmatch(rf"[\d.]+ ?(?:{words})|(?:{words}) ?[\d.]+", part))


def _rule_in(part: str) -> tuple[str, str | bool]:
    for rule, words in _NUMBERED_RULES.items():
        if found := re.fullmatch(rf"([\d.]+) ?(?:{words})|(?:{words}) ?([\d.]+)", part):
            return rule, found[1] or found[2]
    for rule, words in _SWITCHED_RULES.items():
        if re.fullmatch(rf"no (?:{words})", part):
            return rule, False
        if found := re.fullmatch(rf"(?:{words})(?: (\w+))?", part):
            return rule, flag(rule, found[1] or "yes")
    raise ValueError(
        f"unknown rule {quoted(part)}; list any of these, with commas: 10 points, "
        "discard limit 7, friendly robber, no trading, offers 3, ranked, deck knight 20"
    )


def rules_text(rules: Rules) -> str:
    parts = [f"{rules.points} points"]
    if rules.discard_limit != USUAL.discard_limit:
        parts.append(f"discard limit {rules.discard_limit}")
    if rules.friendly_robber:
        parts.append("friendly robber")
    if not rules.trading:
        parts.append("no trading")
    if rules.offers != USUAL.offers:
        parts.append(f"offers {rules.offers}")
    deck = decks.read(rules.deck)
    if changed := [f"{kind} {cards}" for kind, cards in deck.items() if cards != DECK[kind]]:
        parts.append(f"deck {', '.join(changed)}")
    return ", ".join(parts)


def read_dice(text: str, players: int) -> Dice:
    """The dice in a line such as "balanced, window 3"."""
    name, *parts = parts_of(text) or ["fair"]
    model = _usual_dice(choice("dice model", name, _DICE), players)
    settable = [field.name for field in fields(model) if field.name != "players"]
    changes = {}
    for part in parts:
        if not settable:
            raise ValueError(f"fair dice have no settings, but here is {quoted(part)}")
        setting, _, value = part.replace("=", " ").rpartition(" ")
        changes[choice("setting of these dice", setting or value, settable)] = value
    changed: Dice = replace(model, **changes)
    return changed


def dice_text(model: Dice, players: int) -> str:
    name = next((name for name, kind in _DICE.items() if type(model) is kind), None)
    if name is None:
        raise ValueError(
            f"a file can name fair, balanced, smooth or loaded dice, but not {quoted(model)}"
        )
    usual = _usual_dice(name, players)
    changes = [
        f"{field.name} {getattr(model, field.name)}"
        for field in fields(usual)
        if getattr(model, field.name) != getattr(usual, field.name)
    ]
    return ", ".join([name, *changes])


def _usual_dice(name: str, players: int) -> Any:
    return Balanced(players=players) if name == "balanced" else _DICE[name]()
