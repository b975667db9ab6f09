"""What a move leads to, in a player's words."""

from collections.abc import Iterator, Mapping

from catan_kit.essay.advising._outlook import Outlook, Step, is_uncertain
from catan_kit.essay.words import listing, percent, plural
from catan_lib.game import Move, State
from catan_lib.rules import PIPS, RESOURCES
from catan_lib.typed import counts

_CARD_NAMES = {
    "knight": "a knight",
    "road_building": "Road Building",
    "year_of_plenty": "Year of Plenty",
}


def leads_to(ahead: Outlook) -> str:
    """A few sentences: the move, how the turn goes on, and the points and cards that it leaves."""
    name = ahead.start.names[ahead.seat]
    sentences = [f"{name} {_deeds(ahead.chosen)}."]
    if added := [step for step in ahead.added if step.move.kind != "end"]:
        sentences.append(f"A simulated player then {_deeds(tuple(added))}.")
    if ahead.wins_now:
        return " ".join([*sentences, f"{_score(ahead)} That wins the game."])
    if ahead.end.phase == "over":
        return " ".join(sentences)
    if score := _score(ahead):
        sentences.append(score)
    if not ahead.start.phase.startswith("draft"):
        sentences.append(_hand(ahead))
    return " ".join(sentences)


def cards(held: Mapping[str, int]) -> str:
    """Such as "2 grain and 3 ore"."""
    parts = [f"{count} {resource}" for resource, count in held.items() if count]
    return listing(parts) if parts else "no cards"


def terms(move: Move) -> tuple[str, str]:
    """What the maker of a trade or an offer gives, and what they get."""
    give, _, take = str(move).partition(" with ")[0].partition(" ")[2].partition(" for ")
    return _typed_cards(give), _typed_cards(take)


def partner_in(move: Move) -> int | None:
    """The other seat in a deal."""
    _, _, partner = str(move).partition(" with ")
    return int(partner) if partner else None


def _typed_cards(text: str) -> str:
    return cards(dict(zip(RESOURCES, counts("resource", text, RESOURCES), strict=True)))


def _deeds(steps: tuple[Step, ...]) -> str:
    *first, last = [_deed(*step) for step in steps]
    return f"{', '.join(first)}, and {last}" if first else last


def _deed(state: State, move: Move) -> str:
    kind, _, rest = str(move).partition(" ")
    match kind:
        case "settlement" | "city":
            return _building(state, kind, rest)
        case "road":
            return _road(state, move)
        case "robber":
            return _robbery(state, rest)
        case "play":
            return _card_played(*rest.split())
        case "trade" | "offer":
            return _trade(state, move)
        case "accept" | "decline":
            return _answer(state, kind)
        case "discard":
            return f"discards {_typed_cards(rest)}"
    return {
        "buy": "buys a development card",
        "roll": "rolls the dice",
        "end": "ends the turn",
        "resign": "leaves the game",
    }[kind]


def _building(state: State, kind: str, spot: str) -> str:
    hexes = state.board.hexes().dropna()
    beside = hexes[[spot in corners.split() for corners in hexes.intersections]]
    yields = [
        f"{resource} on {number}" for resource, number in beside[["resource", "number"]].values
    ]
    more = "a second " if kind == "city" else ""
    income = f"{more}{listing(yields)}: {plural(beside.pips.sum(), 'pip')}" if yields else "nothing"
    if kind == "settlement":
        for harbor in state.board.harbors_at(spot):
            income += ", and a 3:1 harbor" if harbor == "3:1" else f", and the {harbor} harbor"
    return f"builds a {kind} at {spot} (it collects {income})"


def _road(state: State, move: Move) -> str:
    _, *ends = str(move).split()
    seat, after = state.to_move, state.after(move)
    remarks = []
    if sites := [end for end in ends if _is_a_new_site(state, end)]:
        pips = plural(state.board.pips(sites[0]).sum(), "pip")
        remarks.append(f"it reaches a site at {sites[0]} with {pips}")
    if after.road_lengths[seat] > max(state.road_lengths[seat], 2):
        remarks.append(f"{after.road_lengths[seat]} in a row")
    said = f" ({'; '.join(remarks)})" if remarks else ""
    return f"builds a road from {ends[0]} to {ends[1]}{said}"


def _is_a_new_site(state: State, spot: str) -> bool:
    """Whether the distance rule leaves a spot open, and the seat's roads do not yet touch it."""
    near = {end for edge in state.board.edges() if spot in edge for end in edge}
    built = [*state.settlements.values(), *state.cities.values()]
    reached = any(spot in road.split() for road in state.roads[state.to_move])
    return not reached and not any(near.intersection(spots) for spots in built)


def _robbery(state: State, text: str) -> str:
    top, _, victim = text.partition(" from ")
    hexes = state.board.hexes()
    target = hexes[hexes.intersections.str.startswith(f"{top} ")].iloc[0]
    corners = set(target.intersections.split())
    blocked = []
    for seat, name in enumerate(state.names):
        collected = len(corners.intersection(state.settlements[seat]))
        collected += 2 * len(corners.intersection(state.cities[seat]))
        if collected and target.pips:
            blocked.append(f"{plural(collected * PIPS[target.number], 'pip')} of {name}'s")
    place = f"{target.resource} {target.number}" if target.pips else "desert"
    deed = (
        f"moves the robber to the {place} (it blocks {listing(blocked) if blocked else 'nobody'})"
    )
    return f"{deed} and steals from {state.names[int(victim)]}" if victim else deed


def _card_played(card: str, *resources: str) -> str:
    if card == "monopoly":
        return f"plays Monopoly, and takes all the others' {resources[0]}"
    taken = {resource: resources.count(resource) for resource in resources}
    return f"plays {_CARD_NAMES[card]}" + (f" for {cards(taken)}" if taken else "")


def _trade(state: State, move: Move) -> str:
    give, take = terms(move)
    if move.kind == "offer":
        return f"offers {give} for {take}, which the others may refuse"
    partner = partner_in(move)
    if partner is None:
        return f"trades {give} to the bank for {take}"
    return f"gives {state.names[partner]} {give} for {take}"


def _answer(state: State, kind: str) -> str:
    if state.to_move == state.turn or state.offer is None:
        return "withdraws the offer"
    get, give = terms(state.offer)
    maker = state.names[state.turn]
    if kind == "accept":
        return f"agrees to give {give} for {get}, though {maker} may choose another partner"
    return f"refuses {maker}'s offer"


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
    if is_uncertain(ahead.last_move):
        return f"Until then the hand has {held}, and the rest of the turn depends on the result."
    if ahead.risk is None:
        return f"That leaves {held} in hand."
    chance, lost = ahead.risk
    if chance == 0:
        return f"The turn ends with {held} in hand, safe from a 7."
    return (
        f"The turn ends with {held} in hand. The risk of discarding before the next turn is "
        f"{percent(chance)}" + (f", or {lost:.1f} cards on average." if lost >= 0.05 else ".")
    )
