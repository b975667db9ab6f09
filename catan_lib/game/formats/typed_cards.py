"""Give out a typed position's cards. Those given only as a count stay unknown."""

import re
from collections.abc import Sequence

import numpy as np

from catan_lib import rules
from catan_lib.checks import flag, quoted, whole
from catan_lib.game.engine.island import TOUCHES
from catan_lib.game.engine.table import (
    NOTHING,
    POINT_CARD,
    Table,
    deck_size,
    dev_cards_held,
)
from catan_lib.game.formats.typed_lines import Sections, parts_of
from catan_lib.game.formats.typed_pieces import corners_of
from catan_lib.game.formats.typed_players import Clause, Clauses
from catan_lib.game.state.notation import DEV_CARDS
from catan_lib.game.state.typed_moves import read_cards, read_seat
from catan_lib.simulation import Array
from catan_lib.typed import counts, items

USUAL_IDLE_TURNS = 1
_MOST_IDLE_TURNS = 1_000_000
_NEW = re.compile(r"\(?\bnew\b\)?", re.IGNORECASE)
_TOTAL_FIRST = re.compile(r"^\(?(\d+)(?: cards?)?(?:\):?| [-–—] (?=\D+$))")  # "(3): ore, ..."
_SEEN_BY = re.compile(r"by ([^:]+):(.*)", re.IGNORECASE)


def _known_and_unknown(text: str, kind: str, accepted: Sequence[str]) -> tuple[Array, int]:
    """Cards by kind, and how many more are unknown, from "5" or "ore 2, unknown 3"."""
    if text.lower() in ("", "nothing", "none", "empty"):
        text = "0"
    if count := re.fullmatch(r"(\d+)(?: cards?)?", text, re.IGNORECASE):
        text = f"unknown {count[1]}"
    if any(part.isdecimal() for part in parts_of(text)):
        raise ValueError(
            f"{quoted(text)} reads two ways; beside named cards, count the others as `unknown 3`"
        )
    found = np.array(counts(kind, _TOTAL_FIRST.sub(r"\1: ", text), [*accepted, "unknown"]))
    return found[:-1], int(found[-1])


# Resources


def give_resources(
    table: Table, clauses: Clauses, names: tuple[str, ...], colours: tuple[str, ...]
) -> None:
    for clause in clauses["hand"]:
        with clause.line.named_in_errors():
            known, unknown = _known_and_unknown(clause.text, "resource", rules.RESOURCES)
            table.unknown_cards[clause.seat] = unknown
            _take_from_bank(table, table.hand[clause.seat], known)
    with_a_hand = {clause.seat for clause in clauses["hand"]}
    for clause in clauses["seen"]:
        with clause.line.named_in_errors():
            by = _SEEN_BY.fullmatch(clause.text)
            if not by and clause.text.lower().startswith("by "):
                raise ValueError("put a colon after the name, as in `seen by Blue: ore 2`")
            watchers = [read_seat(by[1], names, colours)] if by else range(table.players)
            cards = np.array(read_cards(by[2] if by else clause.text))
            _show(table, clause.seat, cards, watchers, counted=clause.seat in with_a_hand)


def _show(table: Table, seat: int, cards: Array, watchers: Sequence[int], *, counted: bool) -> None:
    """Cards that were seen are in the hand. If it is `counted`, they are among that count."""
    missing = np.maximum(cards - table.hand[seat], 0)
    if counted:
        if missing.sum() > table.unknown_cards[seat]:
            raise ValueError("the cards that were `seen` must be among those in the `hand`")
        table.unknown_cards[seat] -= missing.sum()
    _take_from_bank(table, table.hand[seat], missing)
    for watcher in watchers:
        table.seen[watcher, seat] = np.maximum(table.seen[watcher, seat], cards)


def give_opening_cards(table: Table, clauses: Clauses) -> None:
    """In the draft, a hand that is left out holds what the second settlement listed collected."""
    for seat in range(table.players):
        listed = [clause for clause in clauses["settlements"] if clause.seat == seat]
        corners = [corner for clause in listed for corner in corners_of(clause, table)]
        is_given = any(clause.seat == seat for clause in [*clauses["hand"], *clauses["seen"]])
        if len(corners) == rules.OPENING_SETTLEMENTS and not is_given:
            resources = table.hex_resource[TOUCHES[corners[-1]]]
            cards = np.bincount(resources[resources != NOTHING], minlength=len(rules.RESOURCES))
            _show(table, seat, cards, range(table.players), counted=False)


def read_what_was_watched(table: Table, sections: Sections) -> None:
    with sections.setting("unseen") as text:
        _take_from_bank(table, table.unseen, np.array(read_cards(text)))
        if table.unseen.sum() > table.unknown_cards.sum():
            raise ValueError("more cards are `unseen` than the hands have unknown")
    with sections.setting("watched", "no" if table.building.any() else "yes") as text:
        table.watched = flag("watched", text)
        if table.watched and table.unseen.sum() < table.unknown_cards.sum():
            raise ValueError(
                "who has watched the whole game knows what the unknown cards add up to; "
                "list them on an `unseen` line"
            )


def _take_from_bank(table: Table, pile: Array, cards: Array) -> None:
    pile += cards
    table.bank -= cards
    for name, left in zip(rules.RESOURCES, table.bank, strict=True):
        if left < 0:
            raise ValueError(f"that makes {rules.BANK - left} {name}, and a game has {rules.BANK}")
    if table.unknown_cards.sum() > table.bank.sum() + table.unseen.sum():
        raise ValueError(f"a game has only {rules.BANK * len(rules.RESOURCES)} resource cards")


# Development cards


def give_dev_cards(table: Table, clauses: Clauses) -> None:
    for clause in clauses["played"]:
        with clause.line.named_in_errors():
            known, unknown = _known_and_unknown(clause.text, "development card", DEV_CARDS)
            if unknown:
                raise ValueError("played cards lie face up, so name them: `played knight 2`")
            if known[POINT_CARD]:
                raise ValueError("a point card is never played; list it under `cards`")
            _take_from_deck(table, table.played[clause.seat], known)
    for clause in clauses["cards"]:
        with clause.line.named_in_errors():
            _give_held_cards(table, clause)

    for seat in range(table.players):
        table.idle_turns[seat, : playable_cards(table, seat)] = USUAL_IDLE_TURNS
    for clause in clauses["idle"]:
        with clause.line.named_in_errors():
            turns = [whole("idle turns", n, 0, _MOST_IDLE_TURNS) for n in items(clause.text)]
            playable = playable_cards(table, clause.seat)
            if not playable or len(turns) not in (1, playable):
                raise ValueError(
                    f"`idle` takes a number for each card that is not new, and there are {playable}"
                )
            table.idle_turns[clause.seat, :playable] = sorted(turns, reverse=True)


def playable_cards(table: Table, seat: int) -> int:
    """How many of a seat's development cards were bought before this turn."""
    new = table.new_dev_cards.sum() + table.new_unknown_dev_cards if seat == table.turn else 0
    return int(dev_cards_held(table, seat) - new)


def _give_held_cards(table: Table, clause: Clause) -> None:
    parts = parts_of(clause.text)
    old = ", ".join(part for part in parts if not _NEW.search(part))
    known, unknown = _known_and_unknown(old, "development card", DEV_CARDS)
    for part in filter(_NEW.search, parts):
        new_known, new_unknown = _new_cards(part)
        if clause.seat != table.turn or not table.has_rolled:
            raise ValueError("only the player whose turn it is has `new` cards, after rolling")
        table.new_dev_cards += new_known
        table.new_unknown_dev_cards += new_unknown
        known, unknown = known + new_known, unknown + new_unknown
    if _NEW.search(clause.text) and re.match(r"\W*\d+(?: cards?)? ?[(:]", clause.text):
        raise ValueError(f"{quoted(clause.text)} reads two ways; leave out the total")
    table.unknown_dev_cards[clause.seat] = unknown
    _take_from_deck(table, table.dev_cards[clause.seat], known)


def _new_cards(part: str) -> tuple[Array, int]:
    cards = " ".join(_NEW.sub(" ", part).split())
    known, unknown = _known_and_unknown(cards, "development card", DEV_CARDS)
    if cards.isdecimal() or np.count_nonzero([*known, unknown]) != 1:
        raise ValueError(
            f"{quoted(part)} reads two ways; list each new card apart, after a comma, "
            "as in `cards unknown 2, new unknown 1` or `cards knight, new monopoly`"
        )
    return known, unknown


def _take_from_deck(table: Table, pile: Array, cards: Array) -> None:
    pile += cards
    table.deck -= cards
    for name, most, left in zip(DEV_CARDS, table.full_deck, table.deck, strict=True):
        if left < 0:
            raise ValueError(f"that makes {most - left} {name} cards, and the deck has {most}")
    if deck_size(table) < 0:
        raise ValueError(f"the deck has only {table.full_deck.sum()} development cards")
