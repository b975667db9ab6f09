"""What a move leads to, in a player's words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from catan_kit.essay.words import listing, percent, plural
from catan_lib.game import Move, State
from catan_lib.game.advice.outlook import Outlook, Step
from catan_lib.rules import PIPS

CARD_NAMES = {
    "knight": "a knight",
    "victory_point": "a point card",
    "road_building": "Road Building",
    "year_of_plenty": "Year of Plenty",
    "monopoly": "Monopoly",
}
_PLAIN_DEEDS = {
    "buy": "buys a development card",
    "roll": "rolls the dice",
    "end": "ends the turn",
    "resign": "leaves the game",
    "show": "shows point cards",
}


def leads_to(ahead: Outlook) -> str:
    """A few sentences: the move, how the turn goes on, and the points and cards that it leaves."""
    name = ahead.start.names[ahead.seat]
    if ahead.wins_now:
        return f"{name} {deeds(ahead.steps)}. {_score(ahead)} That wins the game."
    sentences = [f"{name} {deeds(ahead.chosen, remarks=True)}."]
    if added := [step for step in ahead.added if step.move.kind != "end"]:
        sentences.append(f"A simulated player then {deeds(added, remarks=True)}.")
    if ahead.end.phase == "over":
        return " ".join(sentences)
    if score := _score(ahead):
        sentences.append(score)
    if not ahead.start.phase.startswith("draft"):
        sentences.append(_hand(ahead))
    return " ".join(sentences)


def notation(moves: Sequence[Move], state: State) -> str:
    """Moves in a row, as `--also` takes them."""
    return ", then ".join(move.text(state.names) for move in moves)


def cards(held: Mapping[str, int] | None) -> str:
    """Such as "2 grain and 3 ore"."""
    parts = [f"{count} {resource}" for resource, count in (held or {}).items() if count]
    return listing(parts) if parts else "no cards"


def deeds(steps: Sequence[Step], *, remarks: bool = False) -> str:
    """What one player does in these steps, with or without remarks on what each is good for."""
    told = []
    for kind, group in groupby(steps, _kind_of_run):
        run = list(group)
        for part in [run] if kind else [[step] for step in run]:
            deed = _TOLD_AS_ONE[kind](part) if kind else _deed(part[0])
            remark = _remark(*part[-1]) if remarks else ""
            told.append(f"{deed} ({remark})" if remark else deed)
    *first, last = told
    return f"{', '.join(first)}, and {last}" if first else last


def _kind_of_run(step: Step) -> str:
    """Roads in a row are told as one deed, and so are trades with the bank."""
    return step.move.kind if step.move.kind in _TOLD_AS_ONE and step.move.partner is None else ""


def _bank_trades(steps: list[Step]) -> str:
    give = sum((Counter(step.move.give) for step in steps), Counter[str]())
    take = sum((Counter(step.move.take) for step in steps), Counter[str]())
    return f"trades {cards(give)} to the bank for {cards(take)}"


def _roads(steps: list[Step]) -> str:
    edges = [_ends(step.move) for step in steps]
    if len(edges) == 1:
        return f"builds a road from {edges[0][0]} to {edges[0][1]}"
    return f"builds the roads {listing('-'.join(ends) for ends in edges)}"


_TOLD_AS_ONE = {"road": _roads, "trade": _bank_trades}


def _ends(road: Move) -> list[str]:
    return str(road.place).split()


def _deed(step: Step) -> str:
    state, move = step
    match move.kind:
        case "settlement" | "city":
            return f"builds a {move.kind} at {move.place}"
        case "robber":
            return _robbery(state, move)
        case "play":
            return _card_played(step)
        case "trade" | "offer":
            return _trade(state, move)
        case "accept" | "decline":
            return _answer(state, move.kind)
        case "discard":
            return f"discards {cards(move.give)}"
    return _PLAIN_DEEDS[move.kind]


def _robbery(state: State, move: Move) -> str:
    resource, number, _ = _hex(state, move)
    place = f"the {resource} {number}" if number else "the desert"
    if move.partner is None or not state.hand_sizes[move.partner]:
        return f"moves the robber to {place}"
    return f"steals from {state.names[move.partner]} with the robber on {place}"


def _hex(state: State, robbery: Move) -> tuple[str, int, set[str]]:
    """The resource, the number (0 for the desert) and the corners of the robber's new hex."""
    hexes = state.board.hexes()
    target = hexes[hexes.intersections.str.startswith(f"{robbery.place} ")].iloc[0]
    return target.resource, target.number if target.pips else 0, set(target.intersections.split())


def _card_played(step: Step) -> str:
    card, take = step.move.card, step.move.take
    played = f"plays {CARD_NAMES[str(card)]}"
    if card != "monopoly" or take is None:
        return f"{played} for {cards(take)}" if take else played
    (resource,) = take
    if not step.is_open:
        return f"{played} for {step.haul} {resource}"
    return f"{played} for all the others' {resource}" + f" (at least {step.haul})" * (step.haul > 0)


def _trade(state: State, move: Move) -> str:
    give, take = cards(move.give), cards(move.take)
    if move.partner is None:
        return f"offers {give} for {take}"
    return f"gives {state.names[move.partner]} {give} for {take}"


def _answer(state: State, kind: str) -> str:
    if state.to_move == state.turn or state.offer is None:
        return "withdraws the offer"
    if kind == "accept":
        return f"agrees to give {cards(state.offer.take)} for {cards(state.offer.give)}"
    return f"refuses {state.names[state.turn]}'s offer"


# Remarks


def _remark(state: State, move: Move) -> str:
    match move.kind:
        case "settlement" | "city":
            return _income(state, move)
        case "road":
            return _reach(state, move)
        case "robber":
            return _pips_blocked(state, move)
        case "offer":
            return "the others may refuse"
        case "accept" if state.players > 2:
            return f"{state.names[state.turn]} may choose another partner"
    return ""


def _income(state: State, building: Move) -> str:
    spot, hexes = str(building.place), state.board.hexes().dropna()
    beside = hexes[[spot in corners.split() for corners in hexes.intersections]]
    yields = [
        f"{resource} on {number}" for resource, number in beside[["resource", "number"]].values
    ]
    more = "a second " if building.kind == "city" else ""
    income = f"{more}{listing(yields)}: {plural(beside.pips.sum(), 'pip')}" if yields else "nothing"
    if building.kind == "settlement":
        for harbor in state.board.harbors_at(spot):
            income += ", and a 3:1 harbor" if harbor == "3:1" else f", and the {harbor} harbor"
    return f"it collects {income}"


def _reach(state: State, road: Move) -> str:
    seat, after = state.to_move, state.after(road)
    remarks = []
    if sites := [end for end in _ends(road) if _is_a_new_site(state, end)]:
        pips = plural(state.board.pips(sites[0]).sum(), "pip")
        remarks.append(f"that reaches a site at {sites[0]} with {pips}")
    if after.road_lengths[seat] > max(state.road_lengths[seat], 2):
        remarks.append(f"{after.road_lengths[seat]} in a row")
    return "; ".join(remarks)


def _is_a_new_site(state: State, spot: str) -> bool:
    """Whether the distance rule leaves a spot open, and the seat's roads do not yet touch it."""
    near = {end for edge in state.board.edges() if spot in edge for end in edge}
    built = [*state.settlements.values(), *state.cities.values()]
    reached = any(spot in road.split() for road in state.roads[state.to_move])
    return not reached and not any(near.intersection(spots) for spots in built)


def _pips_blocked(state: State, robbery: Move) -> str:
    _, number, corners = _hex(state, robbery)
    blocked = []
    for seat, name in enumerate(state.names):
        collected = len(corners.intersection(state.settlements[seat]))
        collected += 2 * len(corners.intersection(state.cities[seat]))
        if collected and number:
            blocked.append(f"{plural(collected * PIPS[number], 'pip')} of {name}'s")
    return f"it blocks {listing(blocked) if blocked else 'nobody'}"


# What the turn leaves


def _score(ahead: Outlook) -> str:
    """The points and awards, if they change."""
    start, name = ahead.start, ahead.start.names[ahead.seat]
    if ahead.points == start.points[ahead.seat] and not any(_awards(ahead)):
        return ""
    total = f"has {plural(ahead.points, 'point')}"
    return f"{name} {listing([*_awards(ahead), total])}."


def _awards(ahead: Outlook) -> Iterator[str]:
    start, end = ahead.start, ahead.end
    holders = {
        "Longest Road": (start.longest_road, end.longest_road),
        "Largest Army": (start.largest_army, end.largest_army),
    }
    for award, (before, after) in holders.items():
        if before != after and after == ahead.seat:
            yield f"takes {award}" + ("" if before is None else f" from {start.names[before]}")
        elif before != after and before is not None:
            yield f"costs {start.names[before]} {award}"


def _hand(ahead: Outlook) -> str:
    held = cards(ahead.hand)
    if ahead.stolen:
        stolen = "the stolen card" if ahead.stolen == 1 else "the stolen cards"
        held = f"{held}, and {stolen}," if ahead.hand else f"only {stolen}"
    if ahead.is_cut_short:
        return f"With {held} in hand so far, the rest of the turn depends on the result."
    if ahead.risk is None:
        return f"That leaves {held} in hand."
    chance, lost = ahead.risk
    leaves = "That leaves" if ahead.chosen[-1].move.kind == "end" else "The turn ends with"
    if chance == 0:
        return f"{leaves} {held} in hand, safe from a 7."
    return (
        f"{leaves} {held} in hand. The risk of discarding before the next turn is "
        f"{percent(chance)}" + (f", or {lost:.1f} cards on average." if lost >= 0.05 else ".")
    )
