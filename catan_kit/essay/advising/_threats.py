"""Who may win on their next turn, and what each move does about it, in words."""

from collections.abc import Iterator

from catan_kit.essay.advising._consulting import Advice, Option
from catan_kit.essay.advising._phrases import cards, notation
from catan_kit.essay.words import chance, percent
from catan_lib.game import State
from catan_lib.game.advice.threats import line_in_hand

_FAINT = 0.005  # a smaller chance reads as "under 1%"
_DOING_NOTHING = {
    "before_roll": "just rolls",
    "after_roll": "ends the turn now",
    "answer_offer": "declines",
    "choose_partner": "withdraws the offer",
    "robber": "could leave the robber and do nothing more",
    "free_road": "does nothing more",
}


def next_turns(advice: Advice) -> Iterator[str]:
    """Each rival's chance of winning on their next turn, before and after the best move."""
    state, before, after = advice.state, advice.threats, advice.options[0].threats
    if not before or state.phase.startswith("draft"):
        return
    rivals = [seat for seat in range(state.players) if seat != state.to_move]
    if all(max(before[seat].value, after[seat].value) < _FAINT for seat in rivals):
        yield "Each rival's chance of winning on their next turn is under 1%, before and after it."
        return
    meaning = _DOING_NOTHING.get(state.phase, "plays as a simulated player would")
    yield (
        "Each rival's chance of winning on their next turn, before that move "
        f"(if {state.names[state.to_move]} {meaning}) and after it:"
    )
    for seat in rivals:
        who = state.names[seat] + " (this turn)" * (seat == state.turn)
        yield f"  {who}: {chance(before[seat])} before, {chance(after[seat])} after"


def blocks(advice: Advice, option: Option) -> list[str]:
    """A sentence for each rival whom a move stops."""
    state, said = advice.state, []
    for seat in option.blocks:
        name = state.names[seat]
        sentence = (
            f"It is a block: {name}'s chance of winning {_when(state, seat)} falls from "
            f"{percent(advice.threats[seat].value)} to {percent(option.threats[seat].value)}."
        )
        if line := line_in_hand(state.view(state.to_move), seat):
            sentence += f" {name} already holds the cards to win by “{notation(line, state)}”."
        said.append(sentence)
    return said


def warnings(advice: Advice, option: Option) -> list[str]:
    """A sentence for each rival to whom a move may hand the game."""
    state = advice.state
    return [
        f"{_gift(state, option, seat)} may win {state.names[seat]} the game: their chance of "
        f"winning {_when(state, seat)} rises from {percent(advice.threats[seat].value)} to "
        f"{percent(option.threats[seat].value)}."
        for seat in option.helps
    ]


def _gift(state: State, option: Option, rival: int) -> str:
    for move in option.steps:
        if move.kind == "accept" and state.offer:
            return f"Giving {cards(state.offer.take)}"
        if move.kind == "trade" and move.partner == rival:
            return f"Giving {cards(move.give)}"
    return f"“{option.move}”"


def _when(state: State, seat: int) -> str:
    return "this turn" if seat == state.turn else "on their next turn"
