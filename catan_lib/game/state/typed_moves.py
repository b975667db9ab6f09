"""Read a move as a player types it. Letter case, spacing and other names do not matter."""

import re
from collections.abc import Sequence
from dataclasses import replace

from catan_lib.boards import Board, geometry
from catan_lib.boards.places import Numbers, roads_in, with_names
from catan_lib.checks import at_most, choice, known, quoted, whole
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.cards import Cards, commonest, size
from catan_lib.game.engine.table import NOBODY, NOTHING
from catan_lib.game.state.names import is_a_player, squeezed
from catan_lib.game.state.notation import DEV_CARDS, HEX_NAMES, Move, move_of
from catan_lib.rules import BANK, HEXES, LARGEST_DECK, RESOURCES
from catan_lib.typed import counts

MAX_LENGTH = 500  # characters in one move
_ONE_WORD = {"accept": Kind.ACCEPT, "decline": Kind.DECLINE, "end": Kind.END}
_FIRST_WORDS = (
    *("settlement", "city", "road", "roll", "discard", "robber", "buy", "play", "trade", "offer"),
    *(*_ONE_WORD, "resign", "show"),
)
_PAST = {"rolled": "roll", "discarded": "discard", "bought": "buy", "played": "play"}
_NO_NUMBERS = (None,) * len(HEX_NAMES)
THEN = re.compile(r",\s*then\s", re.IGNORECASE)  # between moves in a row


def read_move(
    text: str, names: Sequence[str], colours: Sequence[str] = (), board: Board | None = None
) -> Move:
    """The move that a line stands for. A seat goes by its name, its colour or its number.

    On a `board`, a place may go by its numbers.
    """
    at_most("the length of a move", len(text), MAX_LENGTH)
    first, _, rest = " ".join(text.split()).partition(" ")
    numbers = board.numbers if board else _NO_NUMBERS
    match word := _first_word(first):
        case "settlement" | "city":
            return move_of(Kind[word.upper()], place=geometry.spot(with_names(rest, numbers)))
        case "road":
            return move_of(Kind.ROAD, place=_edge(rest, numbers))
        case "roll":
            return move_of(Kind.ROLL, outcome=read_total(rest) if rest else NOTHING)
        case "discard":
            return move_of(Kind.DISCARD, give=read_cards(rest))
        case "robber":
            return _robber(rest, names, colours, board)
        case "buy":
            named = rest and not known(rest, ["dev_card"])
            return move_of(Kind.BUY, outcome=read_dev_card(rest) if named else NOTHING)
        case "play":
            return _play(rest, names, colours)
        case "trade" | "offer":
            return _trade(word, rest, names, colours)
        case "resign":
            return _resign(rest, names, colours)
        case "show":
            return _show(rest)
    if rest and (word, rest.lower()) != ("end", "turn"):
        raise ValueError(f"nothing follows `{word}`, but here is {quoted(rest)}")
    return move_of(_ONE_WORD[word])


def read_moves(
    text: str, names: Sequence[str], colours: Sequence[str] = (), board: Board | None = None
) -> list[Move]:
    """Moves in a row, as `advise` writes them: "trade ore 4 for grain 1, then city D3"."""
    return [read_move(part, names, colours, board) for part in THEN.split(text)]


def begins_a_move(word: str) -> bool:
    return word.lower() in _PAST or bool(known(word.removesuffix(":"), _FIRST_WORDS))


def _first_word(word: str) -> str:
    return _PAST.get(word.lower()) or choice("move", word.removesuffix(":"), _FIRST_WORDS)


def read_total(text: str) -> int:
    """A roll, as in "8" or "an 8"."""
    return whole("a roll", re.sub(r"(?i)^an? ", "", text), 2, 12)


def read_seat(text: object, names: Sequence[str], colours: Sequence[str] = ()) -> int:
    wanted = squeezed(text)
    for spellings in (names, colours, range(len(names))):
        for seat, spelling in enumerate(spellings):
            if wanted and squeezed(spelling) == wanted:
                return seat
    raise ValueError(f"unknown player {quoted(text)}; use one of {', '.join(names)}")


def read_cards(text: str) -> Cards:
    if text.strip().lower() == "nothing":
        text = ""
    brick, lumber, wool, grain, ore = counts("resource", text, RESOURCES)
    return brick, lumber, wool, grain, ore


def read_dev_card(text: str) -> int:
    return DEV_CARDS.index(choice("development card", text, DEV_CARDS))


def _edge(text: str, numbers: Numbers) -> int:
    roads = roads_in(text.replace(",", " "), numbers)
    if len(roads) != 1:
        raise ValueError(f"a road is named by its two ends, such as D3 D4, not {quoted(text)}")
    return geometry.EDGES.index(roads[0])


def read_hex(text: str, board: Board | None) -> int:
    """A hex by its top corner, or by what lies on it, as in "desert" or "ore 8"."""
    text = with_names(text, board.numbers if board else _NO_NUMBERS)
    words = re.findall(r"[^\W\d]+|\d+", text)
    terrains = [terrain for word in words if (terrain := known(word, HEXES))]
    if board and len(terrains) == 1:
        numbers = [word for word in words if not known(word, HEXES)]
        places = [
            place
            for place, resource in enumerate(board.resources)
            if resource == terrains[0] and numbers in ([], [str(board.numbers[place])])
        ]
        if len(places) != 1:
            fitting = " or ".join(HEX_NAMES[place] for place in places) or "none"
            raise ValueError(f"name one hex by its top corner; {quoted(text)} fits {fitting}")
        return places[0]
    name = geometry.NAMES[geometry.spot(text)]
    if name not in HEX_NAMES:
        raise ValueError(
            f"a hex is named by its top corner, and {name} is the top of none; "
            f"use one of {', '.join(HEX_NAMES)}"
        )
    return HEX_NAMES.index(name)


def _split(text: str, word: str) -> tuple[str, str | None]:
    """What stands before a word, and what stands after it if the word is there."""
    before, *after = re.split(rf"(?:^| ){word}(?: |$)", text, maxsplit=1, flags=re.IGNORECASE)
    return before, after[0] if after else None


def _robber(text: str, names: Sequence[str], colours: Sequence[str], board: Board | None) -> Move:
    text, stolen = _split(text, "takes")
    place, victim = _split(text, "from")
    if stolen is not None and victim is None:
        raise ValueError("say who was robbed, as in `robber D3 from 1 takes ore`")
    other = NOBODY if victim is None else read_seat(victim, names, colours)
    move = move_of(Kind.ROBBER, place=read_hex(place, board), other=other)
    if stolen is None:
        return move
    if stolen.lower() == "nothing":
        return replace(move, _taken=())
    return move._with_outcome(commonest(_one_card(stolen, "the robber takes")))


def _resign(text: str, names: Sequence[str], colours: Sequence[str]) -> Move:
    if text.lower().startswith("to ") and not is_a_player(text, names, colours):
        return move_of(Kind.RESIGN, outcome=read_seat(text[3:], names, colours))
    return move_of(Kind.RESIGN, other=read_seat(text, names, colours) if text else NOBODY)


def _one_card(text: str, who: str) -> Cards:
    cards = read_cards(text)
    if size(cards) != 1:
        raise ValueError(f"{who} one resource, such as ore, not {quoted(text)}")
    return cards


def _play(text: str, names: Sequence[str], colours: Sequence[str]) -> Move:
    words = text.replace(":", " ").split()
    # A card's name may be up to three words, as in "Year of Plenty".
    length = next((n for n in (3, 2) if known(" ".join(words[:n]), DEV_CARDS)), 1)
    card = DEV_CARDS[read_dev_card(" ".join(words[:length]))]
    rest = " ".join(words[length:])
    if card == "victory_point":
        raise ValueError("a point card is never played: it counts from the moment it is bought")
    if card == "year_of_plenty":
        return move_of(Kind.YEAR_OF_PLENTY, take=read_cards(rest))
    if card == "monopoly" and rest.lower() == "nothing":
        return move_of(Kind.MONOPOLY)
    if card == "monopoly":
        resource, taken = _split(rest, "takes")
        move = move_of(Kind.MONOPOLY, take=_one_card(resource, "a Monopoly names"))
        return move if taken is None else replace(move, _taken=_taken(taken, names, colours))
    if rest:
        then = "`robber`" if card == "knight" else "each `road`"
        raise ValueError(f"nothing follows `play {card}`: {then} is a move of its own")
    return move_of(Kind[card.upper()])


def _taken(text: str, names: Sequence[str], colours: Sequence[str]) -> tuple[int, ...]:
    taken = [0] * len(names)
    for part in [] if text.lower() in ("nothing", "0") else text.split(","):
        count, victim = _split(part.strip(), "from")
        if victim is None:
            raise ValueError("say what a Monopoly took like this: `takes 2 from 1, 1 from 3`")
        taken[read_seat(victim, names, colours)] += whole("the cards taken", count, 0, BANK)
    return tuple(taken)


def _trade(word: str, text: str, names: Sequence[str], colours: Sequence[str]) -> Move:
    text, partner = _split(text, "with")
    give, take = _split(text, "for")
    if take is None:
        raise ValueError(f"write what is given for what, as in `{word} ore 2 for grain 1`")
    if word == "offer" and partner is not None:
        raise ValueError("an offer goes to everyone; write a deal with one player as `trade`")
    if partner is None or partner.lower() in ("bank", "the bank"):
        kind, other = Kind.OFFER if word == "offer" else Kind.BANK_TRADE, NOBODY
    else:
        kind, other = Kind.DEAL, read_seat(partner, names, colours)
    return move_of(kind, other=other, give=read_cards(give), take=read_cards(take))


def _show(text: str) -> Move:
    (shown,) = counts("card to show", text, ["victory_point"])
    return move_of(Kind.SHOW, outcome=whole("the points shown", shown, 1, LARGEST_DECK))
