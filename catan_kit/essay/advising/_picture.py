"""The position as the advice understood it, with the best turns drawn on it."""

from collections import defaultdict
from pathlib import Path

from matplotlib.axes import Axes

from catan_kit import plots
from catan_kit.essay.advising._consulting import Advice, Option
from catan_kit.essay.advising._phrases import cards
from catan_kit.essay.advising._report import situation
from catan_kit.essay.words import chance, listing, plural
from catan_kit.run.output import Destination
from catan_lib.checks import choice
from catan_lib.game import Move, State

_MAKER = "catan advise"  # written into each picture, so that a later one may replace it
_MOST_DRAWN = 5
_MOST_MARKS = 20


def picture(advice: Advice) -> Axes:
    """Axes with what the player to move knows, and the best turns: numbered, marked and listed."""
    state, options = advice.state, advice.options[:_MOST_DRAWN]
    name, view = state.names[state.to_move], state.view(state.to_move)
    numbers: dict[Move, list[str]] = defaultdict(list)
    for number, option in enumerate(options, 1):
        for move in option.whole_turn:
            if move.place:
                numbers[move].append(str(number))
    marks = {move: ", ".join(labels) for move, labels in list(numbers.items())[:_MOST_MARKS]}
    notes = [
        *(_summary(advice, number, option) for number, option in enumerate(options, 1)),
        "",
        *(f"{state.names[seat]} holds {_cards(view, seat)}." for seat in range(state.players)),
    ]
    title = f"{name} wins now" if options[0].certain else f"The best turns found for {name}"
    ax = plots.position(view, marks=marks, notes=notes, title=title)
    plots.subtitle(ax, f"{situation(advice)} The game is to {state.rules.points} points.")
    return ax


def _summary(advice: Advice, number: int, option: Option) -> str:
    state = advice.state
    result = "a certain win" if option.certain else f"wins {chance(option.wins[state.to_move])}"
    remarks = [
        *(f"blocks {state.names[seat]}" for seat in option.blocks),
        *(f"may win {state.names[seat]} the game" for seat in option.helps),
    ]
    return f"{number}. {option.turn}: {listing([result, *remarks])}"


def _cards(view: State, seat: int) -> str:
    hand, known = view.hands.iloc[seat], view.cards_known[seat]
    if hand.isna().any():
        held = [plural(view.hand_sizes[seat], "card") + f" ({known} known)" * bool(known)]
    else:
        held = [cards({str(resource): int(count) for resource, count in hand.items()})]
    dev_cards = view.dev_cards.iloc[seat]
    if dev_cards.isna().any():
        held.append(plural(view.dev_cards_held[seat], "development card"))
    else:
        held += [f"{n} {str(card).replace('_', ' ')}" for card, n in dev_cards.items() if n]
    if knights := view.played.knight[seat]:
        held.append(f"{plural(knights, 'knight')} played")
    return "; ".join(held)


def place_for_picture(file: Path) -> Destination:
    """Refuse a file that is no PNG, SVG or PDF, or that exists and is no earlier such picture."""
    choice("suffix for a picture", file.suffix.lstrip("."), ("png", "svg", "pdf"))
    is_earlier = file.is_file() and _MAKER.encode() in file.read_bytes()
    destination = Destination(file.parent, "advise", frozenset([file] if is_earlier else []))
    destination.check([file])
    return destination


def write_picture(advice: Advice, file: Path) -> None:
    plots.use()
    content = plots.render(picture(advice), file.suffix.lstrip("."), maker=_MAKER)
    with place_for_picture(file).staged() as scratch:
        (scratch / file.name).write_bytes(content)
