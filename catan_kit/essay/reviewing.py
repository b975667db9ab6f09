"""A game's review in words, for `catan review` and the essay, and as JSON.

Sentences are plain text with the players' names in them. An essay passes them through `plain`.
"""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from catan_kit.essay import tables
from catan_kit.essay.advising import CARD_NAMES, cards, deeds
from catan_kit.essay.words import by_sign, listing, percent, plural
from catan_lib.game import Move, State
from catan_lib.game.advice.outlook import Step
from catan_lib.review import Review
from catan_lib.simulation import Estimate

__all__ = [
    "PARTS",
    "RANKS",
    "accounts",
    "caveats",
    "in_wins",
    "luck",
    "mistakes",
    "rank",
    "result",
    "screening",
    "thefts",
    "turning_points",
    "verdict",
]

ASSUMPTION = "The chances assume that simulated players finish the game, and people play otherwise."
LOSERS = (
    "A player who plays well can lose only by luck, so nearly every loser was unlucky, and nearly "
    "every winner lucky."
)
RANKS = (
    "Simulated players all play alike. People's slips and good moves leave luck more or less to "
    "undo, so a real game reaches an extreme rank more easily."
)
PARTS = {
    "draft": "the draft",
    "dice": "the dice",
    "cards": "the cards drawn",
    "steals": "the steals",
    "decisions": "everyone's decisions",
    "unattributed": "what cannot be attributed",
}
ACCOUNTS = {
    "expected": "expected from the dice",
    "blocked": "blocked by the robber",
    "dice_luck": "luck of the dice",
    "at_start": "held at the start",
    "collected": "+ collected",
    "stole": "+ stolen from others",
    "monopolised": "+ taken by Monopoly",
    "from_plenty": "+ Year of Plenty",
    "from_players": "+ traded from players",
    "from_bank": "+ traded from the bank",
    "robbed": "− lost to the robber",
    "lost_to_monopoly": "− lost to Monopoly",
    "discarded": "− discarded",
    "to_players": "− traded to players",
    "to_bank": "− traded to the bank",
    "spent": "− spent",
    "in_hand": "held at the end",
}
_TURNS_SHOWN = 12  # in the text; the JSON has them all


def result(found: Review) -> str:
    """How the game ended, or how far the record goes."""
    end, turns = found.record.end, plural(found.chances.index[-1], "turn")
    score = ", ".join(f"{name} {count}" for name, count in zip(end.names, end.points, strict=True))
    if end.dev_cards.isna().any(axis=None):
        score += ", and any points in unnamed cards"
    if found.record.moves[-1].kind == "resign":
        return f"A player left after {turns} ({score}), and the review stops just before that."
    if end.winner is None:
        return f"The record stops after {turns}, with no winner yet ({score})."
    return f"{end.names[end.winner]} won after {turns} ({score})."


def verdict(found: Review, name: str) -> str:
    """What clearly raised or lowered one player's chance."""
    parts = found.parts[name]
    effects: dict[str, list[str]] = {"helped": [], "hurt": [], "level": []}
    for part in sorted(PARTS, key=lambda part: -abs(parts[part].value)):
        effect = by_sign(parts[part], "hurt", "level", "helped")
        effects[effect].append(f"{PARTS[part]} ({parts[part] * 100:+.0f})")
    clauses = [f"{way} by {listing(effects[way])}" for way in ("helped", "hurt") if effects[way]]
    journey = (
        f"{name} went from {percent(parts['start'].value)} to {percent(parts['finish'].value)}"
    )
    if not clauses:
        return f"{journey}, and no one cause stands out from the noise."
    causes = ", and ".join(clauses).replace(")", " wins in 100)", 1)  # the unit is said once
    return f"{journey}, {causes}."


def luck(found: Review, name: str) -> str:
    """Whether luck was for or against one player."""
    side = by_sign(found.luck[name], "against", "not clearly for or against", "with")
    what = "The luck on record" if found.has_unknown_cards else "Luck"
    words = f"{what} after the draft was {side} {name} ({_wins(found.luck[name])})"
    if name in found.ranks:
        words += f", where a simulated loser's averages {found.ranks[name]['usual'] * 100:+.0f}"
    return f"{words}."


def rank(found: Review, name: str) -> str:
    """How a loser's luck compares with other losers', or nothing if it has no rank."""
    if name not in found.ranks:
        return ""
    share, low, high = found.ranks[name][["rank", "low", "high"]]
    if low > 0.5:
        words = "was unlucky even for a loser"
    else:
        words = "was lucky for a loser" if high < 0.5 else "was not clearly unlucky for a loser"
    others = f"{share:.0%} ({low:.0%} to {high:.0%}) of simulated losers"
    return f"{name} {words}: {others} have better luck."


def _wins(change: Estimate) -> str:
    return f"{change * 100:+.0f} wins in 100"


def turning_points(found: Review) -> list[str]:
    """A sentence for each turning point."""
    states = list(found.record.states())
    return [
        f"Turn {point['turn']}, in which {_event(point, states, found.record.moves)}: "
        f"{point['gainer']}'s chance goes from {percent(point['before'].value)} to "
        f"{percent(point['after'].value)} ({_wins(point['swing'])})."
        for _, point in found.turning_points.iterrows()
    ]


def _when(turn: int) -> str:
    return f"Turn {turn}" if turn else "In the draft"


def _event(point: "pd.Series[Any]", states: list[State], moves: tuple[Move, ...]) -> str:
    steps = [Step(states[place], moves[place]) for place in point["moves"]]
    state, move = steps[0]
    name = state.names[state.to_move]
    match point["part"]:
        case "dice":
            return f"{name} rolls {'an' if move.outcome in (8, 11) else 'a'} {move.outcome}"
        case "cards" if move.kind == "show":
            return f"{name} turns over hidden points"
        case "cards":
            return f"{name} draws {CARD_NAMES[str(move.outcome)]}"
        case "steals" if move.partner is not None:
            return f"{name} steals {move.outcome} from {state.names[move.partner]}"
        case "decisions":
            return f"{name} {deeds(steps)}, unlike the simulated player"
    return f"{name} {deeds(steps)}, and luck cannot be told from choice"


def mistakes(found: Review) -> list[str]:
    """A few sentences for each mistake: what was played, and the whole turn that was better."""
    states, told = list(found.record.states()), []
    for _, mistake in found.mistakes.iterrows():
        state, name = states[mistake["move"]], mistake["player"]
        cost = f"by {mistake['cost'] * 100:.1f} wins in 100"
        if better := mistake["better_moves"]:
            played, instead = _turn(state, mistake["played_moves"]), _turn(state, better)
            words = f"{name} {played}. Better, {cost}: {name} {instead}."
        else:
            (deal,) = mistake["played_moves"]
            terms = f"{cards(deal.take)} for {cards(deal.give)}"
            words = f"{name} gives {state.names[state.to_move]} {terms}. Better, {cost}: no deal."
        if any(move.kind == "offer" for move in better):
            words += " That counts on rivals who answer offers as simulated players do."
        told.append(f"{_when(mistake['turn'])}: {words}")
    return told


def _turn(state: State, moves: tuple[Move, ...]) -> str:
    """What the player to move does, and the points that it brings them to."""
    seat = state.to_move
    steps, end = [], state.view(seat)
    for move in moves:
        steps.append(Step(end, move))
        end = steps[-1].after
        if end.phase == "over":
            break
    if end.winner == seat:
        return f"{deeds(steps)}, which wins the game"
    if end.points[seat] == state.points[seat] or state.phase.startswith("draft"):
        return deeds(steps)
    return f"{deeds(steps)}, with {end.points[seat]} of the {state.rules.points} points needed"


def screening(found: Review) -> str:
    """How many decisions were looked at, and how many were mistakes."""
    if not found.judged:
        return "The record has no decision that could be judged."
    screened = f"Of {plural(found.judged, 'decision')}, judged on what each player knew,"
    if found.mistakes.empty:
        return f"{screened} none was clearly a mistake. A small one can hide in the noise."
    these = "this one" if len(found.mistakes) == 1 else "these"
    return f"{screened} {these} looked worst and still clearly lost ground on fresh games."


def caveats(found: Review) -> list[str]:
    """What the record left unknown, and what that does to the review."""
    notes = []
    if found.has_unknown_cards:
        notes.append(
            "The record does not name every card, so the unknown ones are dealt afresh in each "
            "simulated game. A move made with such cards is both a choice and news of hidden luck. "
            "The two cannot be told apart, so its swing counts as neither luck nor a decision."
        )
    if found.unjudged:
        notes.append(
            f"{plural(found.unjudged, 'decision')} could not be judged, since the record does not "
            "say what the player held."
        )
    return notes


def thefts(found: Review) -> list[str]:
    """A sentence for each player who lost cards to another."""
    sentences = []
    for victim in found.record.start.names:
        lost = found.thefts.xs(victim, level="victim")
        losses = [
            f"{plural(taken.sum(), 'card')} to {thief}"
            + (f" ({taken['monopoly']} by Monopoly)" if taken["monopoly"] else "")
            for thief, taken in lost.iterrows()
            if taken.sum()
        ]
        if losses:
            sentences.append(f"{victim} lost {listing(losses)}.")
    return sentences or ["Nobody stole a card."]


def in_wins(found: Review) -> pd.DataFrame:
    """The parts in wins in 100 games, and in words. Nothing unattributed takes no row."""
    is_all_attributed = all(part == Estimate(0, 0) for part in found.parts.loc["unattributed"])
    parts = found.parts.drop("unattributed") if is_all_attributed else found.parts
    wins = (parts * 100).map(lambda part: part if part.stderr else part.value)  # exact: no ±
    return wins.rename(index=PARTS)


def accounts(found: Review) -> pd.DataFrame:
    """The accounts with a column for each player, and their rows in words."""
    rows = found.accounts[list(ACCOUNTS)].rename(columns=ACCOUNTS).astype(object)
    return rows.T.rename_axis(index="resource cards", columns=None)


def as_text(found: Review) -> Iterator[str]:
    """The lines that `catan review` prints. Those of tables begin with a space."""
    names = found.record.start.names
    yield result(found)
    for name in names:
        yield " ".join(filter(None, (told(found, name) for told in (luck, rank, verdict))))
    yield ""
    yield f"{ASSUMPTION} A change of chance is in wins in 100 games, and ± is a 95% margin."
    if found.record.end.winner is not None:
        yield LOSERS if found.ranks.empty else f"{LOSERS} {RANKS}"
    yield from caveats(found)

    yield from ("", "The chance of winning, as the turn ends")
    every = -(-len(found.chances) // _TURNS_SHOWN)
    shown = {*found.chances.index[::every], *found.turning_points.turn, found.chances.index[-1]}
    yield from _rows(found.chances.loc[sorted(shown)], ".0%")

    yield from ("", "Turning points")
    yield from turning_points(found) or ["No single turn stands out from the noise."]

    yield from ("", "From start to finish, in wins in 100 games")
    yield from _rows(in_wins(found), ".0f")

    yield from ("", "The decisions that cost most", screening(found))
    yield from mistakes(found)

    yield from ("", "Accounts")
    yield from _rows(accounts(found), ".1f")
    yield from thefts(found)


def _rows(table: pd.DataFrame, digits: str) -> Iterator[str]:
    text = tables.formatted(table.rename_axis(f"{table.index.name} "), digits)
    rows = [list(text.columns), *text.to_numpy().tolist()]
    label_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *cells in rows:
        numbers = (cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        yield "  " + "   ".join([label.ljust(label_width), *numbers])


def as_data(found: Review) -> dict[str, Any]:
    """The review for programs. Each estimate is its `value` and its `stderr`."""
    end = found.record.end
    data = {
        "players": list(end.names),
        "winner": None if end.winner is None else end.names[end.winner],
        "result": result(found),
        "games": found.games,
        "seed": found.seed,
        "assumes": ASSUMPTION,
        "caveats": caveats(found),
        "verdicts": {name: verdict(found, name) for name in end.names},
        "chances": [
            {"turn": turn, "wins": wins} for turn, wins in found.chances.to_dict("index").items()
        ],
        "turning_points": found.turning_points.to_dict("records"),
        "parts": found.parts.to_dict(),
        "luck": found.luck.to_dict(),
        "ranks": found.ranks.to_dict(),
        "decisions_judged": found.judged,
        "decisions_unjudged": found.unjudged,
        "mistakes": found.mistakes.drop(columns=["played_moves", "better_moves"])
        .assign(words=mistakes(found))
        .to_dict("records"),
        "accounts": found.accounts.to_dict("index"),
        "thefts": found.thefts.reset_index().to_dict("records"),
    }
    return {key: _plain_data(value) for key, value in data.items()}


def _plain_data(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain_data(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_plain_data(inner) for inner in value]
    return vars(value) if isinstance(value, Estimate) else value
