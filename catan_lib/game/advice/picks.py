"""A draft, from its picks as a player types them."""

import re

from catan_lib.boards import geometry
from catan_lib.boards.places import with_names
from catan_lib.checks import at_most, quoted
from catan_lib.game.playing.play_out import choose
from catan_lib.game.state.state import State
from catan_lib.typed import MAX_TEXT, items


def after_picks(state: State, picks: str) -> State:
    """The state after these picks of the draft, in the order that they were made.

    A pick is a settlement with the far end of its road, as in "D9-D8". If it is only a settlement,
    the standard player lays the road.

    >>> from catan_lib import boards, game
    >>> state = after_picks(game.start(boards.beginner()), "D9-D8, E3")
    >>> state.settlements[1], state.roads[0], state.to_move
    (['E3'], ['D8 D9'], 2)
    """
    if not isinstance(state, State):
        raise ValueError(f"this needs a State, as from game.start, not {quoted(state)}")
    if not isinstance(picks, str):
        raise ValueError(f'picks are text such as "D9-D8, E3", not {quoted(picks)}')
    at_most("the length of the picks", len(picks), MAX_TEXT)

    for number, pick in enumerate(items(_closed_up(with_names(picks, state.board.numbers))), 1):
        try:
            state = _after_pick(state, pick)
        except ValueError as error:
            raise ValueError(f"pick {number}, {quoted(pick)}: {error}") from None
    return state


def _closed_up(picks: str) -> str:
    """The text with "D 9 – D 8" written as "D9-D8"."""
    with_whole_names = re.sub(r"(?i)\b([a-f])[ -](?=\d)", r"\1", picks)
    return re.sub(r" ?[-–—] ?", "-", " ".join(with_whole_names.split()))


def _after_pick(state: State, pick: str) -> State:
    if state.phase != "draft_settlement":
        raise ValueError(f"no settlement is due: {state.players} players have two picks each")
    site, *road_ends = (geometry.NAMES[geometry.spot(name)] for name in pick.split("-"))
    if len(road_ends) > 1:
        raise ValueError("a pick has one road, as in D9-D8")
    settled = state.after(f"settlement {site}")
    return settled.after(f"road {site} {road_ends[0]}" if road_ends else choose(settled))
