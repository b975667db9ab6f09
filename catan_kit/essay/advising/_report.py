"""The whole advice, as text and as data."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from catan_kit.essay.advising._consulting import Advice, Option
from catan_kit.essay.advising._phrases import cards
from catan_kit.essay.advising._threats import blocks, next_turns, warnings
from catan_kit.essay.words import chance, listing, plural
from catan_lib.game.playing.offers import Dealer
from catan_lib.simulation import Estimate

_TASKS = {
    "draft_settlement": "is to place an opening settlement",
    "draft_road": "is to place an opening road",
    "before_roll": "is to move, before rolling",
    "discard": "must discard",
    "robber": "must move the robber",
    "after_roll": "is to move, after rolling",
    "free_road": "is to place a free road",
    "answer_offer": "must answer an offer",
    "choose_partner": "must choose among those who accepted an offer",
}


def situation(advice: Advice) -> str:
    """Who must decide what, and with which cards."""
    state, made = advice.state, advice.moment.moves_made
    seat = state.to_move
    hand = cards({str(name): int(count) for name, count in state.hands.iloc[seat].items()})
    when = f"After {plural(made, 'move')}, " if made else ""
    said = (
        f"{when}{state.names[seat]} {_TASKS[state.phase]}, "
        f"with {plural(state.points[seat], 'point')} and {hand} in hand."
    )
    if state.offer:
        give, take = cards(state.offer.give), cards(state.offer.take)
        said += f" {state.names[state.turn]} offers {give} for {take}."
    return said


def verdict(advice: Advice) -> str:
    """The best turn, whether it stands clear of the others, and any block or danger in it."""
    best, *others = advice.options
    if best.certain:
        return f"You win now: “{best.turn}”."
    found = "The one move to consider is" if advice.tried == 1 else "The best move found is"
    name = advice.state.names[advice.state.to_move]
    said = [f"{found} “{best.turn}”. {name} then wins {chance(_mine(advice, best))} of games."]
    if level := [f"“{other.turn}”" for other in others if other.level and other.same_as != 1]:
        named = listing(level, "or") if len(level) <= 2 else f"{len(level)} other moves"
        said.append(f"These games cannot show that it beats {named}.")
    said += blocks(advice, best)
    # An offer on the table deserves its warning even if the advice is to decline.
    for option in advice.options if advice.state.offer else [best]:
        said += warnings(advice, option)
    return " ".join(said)


def trade_verdict(advice: Advice, option: Option) -> str:
    """What a trade between players does to each of them. It is empty for any other move."""
    changes = _trade_changes(advice, option)
    if changes is None:
        return ""
    state, (other, by_seat) = advice.state, changes
    mine = by_seat[state.to_move]
    if abs(mine.value) <= mine.margin:
        conclusion = "these games cannot say whether it helps"
    else:
        conclusion = "it helps" if mine.value > 0 else "it hurts"
    each = [f"{name} {_in_100(change)}" for name, change in zip(state.names, by_seat, strict=True)]
    return (
        f"Compared with “{other.move}”, {conclusion} {state.names[state.to_move]}. "
        f"Extra wins in 100 games: {', '.join(each)}."
    )


def notes(advice: Advice) -> list[str]:
    """What the file says that the advice does not use, or may have meant; and what is inferred."""
    state = advice.state
    name, view = state.names[state.to_move], state.view(state.to_move)
    found = []
    hands = state.cards_known > view.cards_known
    if owners := [f"{state.names[seat]}'s" for seat in hands.index[hands]]:
        found.append(
            f"The file names cards in {listing(owners)} hand that {name} cannot see, "
            "so the advice goes by their number alone."
        )
        if not advice.moment.moves_made:
            found[-1] += f" If {name} has counted them, add `seen ore 2` or the like to that line."
    face_down = state.dev_cards.notna().all(axis=1) & view.dev_cards.isna().any(axis=1)
    if owners := [f"{state.names[seat]}'s" for seat in face_down.index[face_down]]:
        found.append(
            f"The file names {listing(owners)} development cards, which {name} cannot see, "
            "so the advice goes by their number alone."
        )
    if Dealer(view).fits_the_offer:
        found.append(
            f"The offer is evidence, so {state.names[state.turn]} is dealt only hands "
            "in which it completes a purchase."
        )
    if state.phase == "before_roll" and not (advice.moment.moves_made or advice.options[0].certain):
        found.append(f"If the dice have been rolled, write `to move: {name}, after rolling`.")
    return found


def assumption(advice: Advice) -> str:
    name = advice.state.names[advice.state.to_move]
    if len(advice.options) == 1 and advice.options[0].certain:
        return f"The win was found by search, on what {name} knows. Nothing was simulated."
    return (
        f"The chances assume that simulated {advice.skill} players finish the game, {name} "
        f"included, and people play otherwise. They go by what {name} knows. "
        f"Each rests on {plural(advice.games, 'game')}, and ± marks a 95% interval."
    )


def as_text(advice: Advice) -> Iterator[str]:
    """The advice as paragraphs. Those that belong to a heading are indented."""
    state, best = advice.state, advice.options[0]
    yield situation(advice)
    for note in notes(advice):
        yield f"Note: {note}"
    yield from ("", verdict(advice))
    if best.certain:
        yield from (best.leads_to, "")
    else:
        yield from ("", "Everyone's chance of winning after that move:")
        shown = state.view(state.to_move).points
        for name, wins, points in zip(state.names, best.wins, shown, strict=True):
            yield f"  {name}: {chance(wins)}, from {plural(points, 'point')}"
        yield from next_turns(advice)
        yield from ("", f"Of {plural(advice.tried, 'move')} tried:")

    for place, option in enumerate(advice.options, 1):
        if not option.certain:
            yield from (*_option_as_text(advice, place, option), "")
    if state.phase == "after_roll" and state.rules.trading and not best.certain:
        rival = state.names[(state.to_move + 1) % state.players]
        yield (
            "The rest of each turn is told as it would go if nobody traded. To weigh a deal, add "
            f'one such as --also "trade ore 1 for grain 1 with {rival}".'
        )
    yield assumption(advice)


def _option_as_text(advice: Advice, place: int, option: Option) -> Iterator[str]:
    played = ""
    if option.played:
        played = " (played in the game)" if option.turn == option.move else " (begun in the game)"
    yield f"{place}. {option.turn}{played}: wins {chance(_mine(advice, option))}"
    told = [option.leads_to, trade_verdict(advice, option)]
    if place > 1:  # the verdict has said this of the first
        told = [_gap(advice, option), *told, *blocks(advice, option)]
        told += [] if advice.state.offer else warnings(advice, option)
    yield from (f"   {sentence}" for sentence in told if sentence)


def as_table(advice: Advice) -> pd.DataFrame:
    """A row of text and estimates for each move, best first, which an experiment can keep.

    `pieces` are those that the turn places, joined by semicolons. Every seat's chance is under
    "seat 0" and so on. Only the first row has the `situation`, `verdict` and `threats`.
    """
    seat = advice.state.to_move
    rows: list[dict[str, object]] = []
    for option in advice.options:
        is_first = not rows
        rows.append(
            {
                "move": option.move,
                "turn": option.turn,
                "leads_to": option.leads_to,
                "pieces": "; ".join(str(move) for move in option.whole_turn if move.place),
                "certain": option.certain,
                "tried": advice.tried,
                "wins": option.wins[seat],
                "behind": option.behind[seat],
                **{f"seat {other}": wins for other, wins in enumerate(option.wins)},
                "situation": " ".join([situation(advice), *notes(advice)]) if is_first else "",
                "verdict": verdict(advice) if is_first else "",
                "threats": "\n".join(next_turns(advice)) if is_first else "",
            }
        )
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="place"))


def as_data(advice: Advice) -> dict[str, Any]:
    """The same for programs. docs/advice.md describes it."""
    state = advice.state
    return {
        "players": list(state.names),
        "to_move": state.names[state.to_move],
        "phase": state.phase,
        "moves_made": advice.moment.moves_made,
        "verdict": verdict(advice),
        "chances": _by_name(advice, advice.options[0].wins),
        "threats": _by_name(advice, advice.threats) if advice.threats else None,
        "moves": [_option_as_data(advice, option) for option in advice.options],
        "tried": advice.tried,
        "games": advice.games,
        "skill": advice.skill,
        "seed": advice.seed,
        "notes": notes(advice),
        "assumption": assumption(advice),
    }


def _option_as_data(advice: Advice, option: Option) -> dict[str, Any]:
    state, ahead, trade = advice.state, option.outlook, _trade_changes(advice, option)
    risk = ahead.risk
    return {
        "move": option.move,
        "certain": option.certain,
        "wins": _estimate(_mine(advice, option)),
        "behind": _estimate(option.behind[state.to_move]),
        "level": option.level,
        "played": option.played,
        "chances": _by_name(advice, option.wins),
        "threats": _by_name(advice, option.threats),
        "blocks": [state.names[seat] for seat in option.blocks],
        "helps": [state.names[seat] for seat in option.helps],
        "leads_to": option.leads_to,
        "same_as": option.same_as,
        "then": [step.move.text(state.names) for step in ahead.added],
        "points": ahead.points,
        "hand": ahead.hand,
        "discard": risk and {"chance": risk[0], "cards": risk[1]},
        "trade": trade and {"against": trade[0].move, "changes": _by_name(advice, trade[1])},
    }


def _trade_changes(advice: Advice, option: Option) -> tuple[Option, list[Estimate]] | None:
    """The move that a trade is compared with, and the change in each seat's chance."""
    best, *others = advice.options
    if not _is_a_trade(option) or not others:
        return None
    if option is not best:
        return best, [behind * -1 for behind in option.behind]
    other = next((other for other in others if not _is_a_trade(other)), others[0])
    return other, list(other.behind)


def _is_a_trade(option: Option) -> bool:
    return any(
        step.kind in ("offer", "accept") or (step.kind == "trade" and step.partner is not None)
        for step in option.steps
    )


def _gap(advice: Advice, option: Option) -> str:
    gap = _in_100(option.behind[advice.state.to_move] * -1)
    meaning = "not clearly worse" if option.level else "clearly worse"
    return f"That is {gap} wins in 100 games against the first, on the same luck: {meaning}."


def _mine(advice: Advice, option: Option) -> Estimate:
    return option.wins[advice.state.to_move]


def _in_100(change: Estimate) -> str:
    return f"{change * 100 + 0:+.1f}"  # adding 0 turns -0.0 into 0.0


def _estimate(estimate: Estimate) -> dict[str, float]:
    return {"value": estimate.value + 0, "margin": estimate.margin}


def _by_name(advice: Advice, by_seat: Sequence[Estimate]) -> dict[str, Any]:
    return dict(zip(advice.state.names, map(_estimate, by_seat), strict=True))
