"""Random games, and the replays that Colonist would save of them, from every seat or from one."""

from functools import cache

import numpy as np

from catan_lib import boards, dice, game
from catan_lib.boards import geometry

CODES = {"desert": 0, "lumber": 1, "brick": 2, "wool": 3, "grain": 4, "ore": 5}
CARDS = {"knight": 11, "victory_point": 12, "monopoly": 13, "road_building": 14}
CARDS["year_of_plenty"] = 15
PIECES = {"road": 0, "settlement": 2, "city": 3}
USERS = ("Ann", "Bob", "Cy", "Di")


@cache
def random_game(seed):
    """A game of two to four players, who choose a kind of move and then a move at random."""
    rng = np.random.default_rng(seed)
    rules = game.Rules(points=8, friendly_robber=seed % 2, offers=seed % 3)
    model = ("fair", "balanced", dice.Loaded(six=0.2))[seed // 2 % 3]
    board = boards.random(seed=seed)
    start = state = game.start(
        board, players=4 - seed % 3, rules=rules, dice_model=model, seed=seed
    )
    moves = []
    while state.phase != "over" and len(moves) < 3000:
        legal = state.moves()
        kinds = [move.kind for move in legal]
        wanted = {"city", "settlement", "buy"} & set(kinds) or set(kinds)
        kind = rng.choice(sorted(wanted))
        state, move = state._step(legal[rng.choice(np.flatnonzero(np.array(kinds) == kind))])
        moves.append(move)
    return game.Record(start, moves)


def _places():
    """Colonist's coordinates, by our names. A hex owns two corners and its three western edges."""
    named = dict(zip(geometry.POINTS, geometry.NAMES, strict=True))
    hexes, corners, edges = {}, {}, {}
    for y in range(-3, 4):
        for x in range(-3, 4):
            steps = ((0, -2), (-1, -1), (-1, 1), (0, 2))
            ring = [named.get((2 * x + y + right, 3 * y + down)) for right, down in steps]
            if max(abs(x), abs(y), abs(x + y)) <= 2:
                hexes[ring[0]] = {"x": x, "y": y}
            corners |= {name: {"x": x, "y": y, "z": z} for z, name in enumerate(ring[::3]) if name}
            for z in range(3):
                if all(ring[z : z + 2]):
                    edges[_edge(*ring[z : z + 2])] = {"x": x, "y": y, "z": z}
    return hexes, corners, edges


def _edge(*ends):
    return " ".join(sorted(ends, key=geometry.NAMES.index))


HEXES, CORNERS, EDGES = _places()


def event(*entries, **change):
    """An entry is its text, or its text and those to whom it is sent."""
    log = [
        {"text": entry[0], "specificRecipients": entry[1]}
        if isinstance(entry, tuple)
        else {"text": entry}
        for entry in entries
    ]
    return {"stateChange": {"gameLogState": log, **change}}


def replay_of(record, *more_events, colours=(2, 11, 1, 9), seat=None):
    """The record as Colonist's JSON, with only what `seat` saw if one is given."""
    start = record.start
    colours = list(colours[: start.players])
    watchers = colours if seat is None else [colours[seat]]
    events, discards, states = [], [], list(record.states())
    for before, move, after in zip(states, record.moves, states[1:], strict=False):
        new = list(_events(before, move, after, colours, watchers))
        if move.kind == "discard":  # they come in any order, so here the last comes first
            discards[:0] = new
            new = [] if after.phase == "discard" else discards
            discards = discards if after.phase == "discard" else []
        events += new
    if states[-1].winner is not None:
        events.append(event({"type": 45, "playerColor": colours[states[-1].winner]}))
    rules = start.rules
    return {
        "playOrder": colours,
        "playerUserStates": [
            {"selectedColor": colour, "username": name}
            for colour, name in zip(colours, USERS, strict=False)
        ],
        "gameSettings": {
            "victoryPointsToWin": rules.points,
            "cardDiscardLimit": rules.discard_limit,
            "friendlyRobber": rules.friendly_robber,
            "diceSetting": int(isinstance(start.dice_model, dice.Balanced)),
        },
        "eventHistory": {
            "eventsPerspectives": watchers,
            "initialState": {"mapState": _map(start.board)},
            "events": _numbered([*events, *more_events]),
        },
    }


def _numbered(events):
    numbered, first = [], 0
    for change in (one["stateChange"] for one in events):
        log = {str(n): entry for n, entry in enumerate(change["gameLogState"], first)}
        numbered.append({"stateChange": change | {"gameLogState": log}})
        first += len(log)
    return numbered


def _map(board):
    tiles = zip(HEXES.items(), board.resources, board.numbers, strict=True)
    return {
        "tileHexStates": {
            name: place | {"type": CODES[resource], "diceNumber": number or 0}
            for (name, place), resource, number in tiles
        },
        "tileCornerStates": CORNERS,
        "tileEdgeStates": EDGES,
        "portEdgeStates": {
            str(n): EDGES[_edge(*ends)] | {"type": CODES.get(kind, 0) + 1}
            for n, (kind, *ends) in enumerate(board.harbors)
        },
    }


def codes(cards):
    return [CODES[name] for name, count in (cards or {}).items() for _ in range(count)]


def _events(before, move, after, colours, watchers):
    mover = colours[before.to_move]
    by = {"playerColor": mover}
    if move.kind in PIECES:
        is_free = before.phase != "after_roll"
        where = "tileEdgeStates" if move.kind == "road" else "tileCornerStates"
        entry = by | {"type": 4 if is_free else 5, "pieceEnum": PIECES[move.kind]}
        yield event(entry, mapState={where: {move.place: {"owner": mover}}})
    elif move.kind == "roll":
        first = move.outcome // 2
        yield event(by | {"type": 10, "firstDice": first, "secondDice": move.outcome - first})
    elif move.kind == "discard":
        yield event(by | {"type": 55, "cardEnums": codes(move.give)})
    elif move.kind == "robber":
        yield event(by | {"type": 11}, mechanicRobberState={"locationTileIndex": move.place})
        if move.outcome:
            yield event(*_theft(mover, colours[move.partner], move.outcome, watchers))
    elif move.kind == "buy":
        held = after.dev_cards.loc[before.to_move]
        cards = [CARDS[name] if mover in watchers else 10 for name in held.index.repeat(held)]
        players = {str(mover): {"developmentCards": {"cards": cards}}}
        yield event(by | {"type": 1}, mechanicDevelopmentCardsState={"players": players})
    elif move.kind == "play":
        yield event(by | {"type": 20, "cardEnum": CARDS[move.card]})
        if move.card == "year_of_plenty":
            yield event(by | {"type": 21, "cardEnums": codes(move.take)})
        elif move.card == "monopoly" and move.take:
            sizes = zip(colours, after.hand_sizes, strict=True)
            hands = {str(colour): {"resourceCards": {"cards": [0] * n}} for colour, n in sizes}
            taken = int(after.hand_sizes[before.turn] - before.hand_sizes[before.turn])
            entry = by | {"type": 86, "cardEnum": codes(move.take)[0], "amountStolen": taken}
            yield event(entry, playerStates=hands)
    elif move.kind == "trade":
        terms = by | {"givenCardEnums": codes(move.give), "receivedCardEnums": codes(move.take)}
        if move.partner is None:
            yield event(terms | {"type": 116})
        else:
            yield event(terms | {"type": 115, "acceptingPlayerColor": colours[move.partner]})
    elif move.kind == "offer":
        yield event(by | {"type": 118})
    elif move.kind == "end":
        yield event({"type": 44}, currentState={"completedTurns": len(before.rolls)})


def _theft(thief, victim, resource, watchers):
    if others := sorted(set(watchers) - {thief, victim}):
        yield {"type": 16, "playerColorThief": thief, "playerColorVictim": victim}, others
    if victim in watchers:
        yield {"type": 15, "playerColor": thief, "cardEnums": [CODES[resource]]}, [victim]
    if thief in watchers:
        yield {"type": 14, "playerColor": victim, "cardEnums": [CODES[resource]]}, [thief]
