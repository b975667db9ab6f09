"""How a replay from Colonist begins: its board, its players and its settings."""

import re
import unicodedata
from dataclasses import replace

from catan_lib.boards import Board, geometry
from catan_lib.checks import token
from catan_lib.game.formats.colonist_log import Json, usernames
from catan_lib.game.state.names import MAX_NAME, check_distinct, checked_name
from catan_lib.game.state.setup import RANKED, Rules
from catan_lib.game.state.state import State, start

RESOURCE_CODES = {1: "lumber", 2: "brick", 3: "wool", 4: "grain", 5: "ore"}
_TERRAIN_CODES = {0: "desert", **RESOURCE_CODES}
_HARBOR_CODES = {1: "3:1", **{code + 1: name for code, name in RESOURCE_CODES.items()}}
_COLOURS = (
    *("red", "blue", "orange", "green", "black", "bronze", "silver", "gold", "white", "purple"),
    *("mystic blue", "pink"),
)
_COLOUR_CODES = dict(enumerate(_COLOURS, 1))
_DICE_CODES = {0: "fair", 1: "balanced"}
_OTHER_GAMES = {
    "extensionSetting": "an expansion",
    "scenarioSetting": "a scenario",
    "modeSetting": "another mode of play",
    "mapSetting": "another map",
}
_ONLY_THE_BASE_GAME = "only the base game on its usual island can be read"

# A place is a hex's x and y, and z to pick one of its corners or edges. Here each is a step from
# the hex's centre on the grid of `geometry`: the top and bottom corners, and the western edges.
_CORNER_STEPS = {0: (0, -2), 1: (0, 2)}
_EDGE_STEPS = {0: ((0, -2), (-1, -1)), 1: ((-1, -1), (-1, 1)), 2: ((-1, 1), (0, 2))}


def _centre(place: Json) -> tuple[int, int]:
    return 2 * place["x"] + place["y"], 3 * place["y"]


def _corner(place: Json, step: tuple[int, int]) -> int:
    x, y = _centre(place)
    point = x + step[0], y + step[1]
    if point not in geometry.POINTS:
        raise ValueError(f"this replay has a place off the island; {_ONLY_THE_BASE_GAME}")
    return geometry.POINTS.index(point)


def hex_at(place: Json) -> int:
    return geometry.CENTRES.index(_centre(place))


def corner_at(place: Json) -> int:
    return _corner(place, _CORNER_STEPS[place["z"]])


def edge_at(place: Json) -> int:
    first, second = sorted(_corner(place, step) for step in _EDGE_STEPS[place["z"]])
    return geometry.EDGES.index((first, second))


def opening(replay: Json, *, has_offers: bool, seed: int) -> State:
    """The game before its draft, with the seats in their order of play."""
    settings = replay["gameSettings"]
    for setting, other_game in _OTHER_GAMES.items():
        if settings.get(setting) not in (None, 0, "0"):
            raise ValueError(f"this replay is of {other_game}; {_ONLY_THE_BASE_GAME}")
    players = len(replay["playOrder"])
    if not 2 <= players <= 4:
        raise ValueError(f"this replay has {players} players, and the base game has two to four")

    rules = Rules(
        points=settings["victoryPointsToWin"],
        discard_limit=settings["cardDiscardLimit"],
        friendly_robber=settings["friendlyRobber"],
    )
    if players == 2 and not has_offers and replace(rules, trading=False) == RANKED:
        rules = RANKED
    board = _board(replay["eventHistory"]["initialState"]["mapState"])
    dice = _DICE_CODES[settings["diceSetting"]]
    state = start(board, players=players, rules=rules, dice_model=dice, seed=seed)
    colours = tuple(_COLOUR_CODES.get(code, "") for code in replay["playOrder"])
    return replace(state, names=_names(replay, colours), _colours=colours if any(colours) else ())


def _board(map_state: Json) -> Board:
    tiles = list(map_state["tileHexStates"].values())
    is_the_island = sorted(map(_centre, tiles)) == sorted(geometry.CENTRES)
    if not is_the_island or any(tile["type"] not in _TERRAIN_CODES for tile in tiles):
        raise ValueError(f"this replay is of another map; {_ONLY_THE_BASE_GAME}")
    tiles.sort(key=hex_at)

    # Harbors in their usual places come in their usual order, so that they are written briefly.
    kinds = {
        geometry.EDGES[edge_at(port)]: _HARBOR_CODES[port["type"]]
        for port in map_state["portEdgeStates"].values()
    }
    usual = [(a, b) for a, b in geometry.HARBOR_EDGES if (min(a, b), max(a, b)) in kinds]
    others = [(a, b) for a, b in sorted(kinds) if (a, b) not in usual and (b, a) not in usual]
    return Board(
        tuple(_TERRAIN_CODES[tile["type"]] for tile in tiles),
        tuple(token(tile["diceNumber"]) if tile["type"] else None for tile in tiles),
        tuple(
            (kinds[min(a, b), max(a, b)], geometry.NAMES[a], geometry.NAMES[b])
            for a, b in usual + others
        ),
    )


def _names(replay: Json, colours: tuple[str, ...]) -> tuple[str, ...]:
    """The users' names. A bot, or a user whose name no typed file could hold, gets a number."""
    users = usernames(replay)
    numbered = [f"Player {seat + 1}" for seat in range(len(colours))]
    names = list(numbered)
    for seat, code in enumerate(replay["playOrder"]):
        try:
            typed = unicodedata.normalize("NFKC", users.get(code, ""))
            names[seat] = checked_name(re.sub(r"[:;,()]", " ", typed)[:MAX_NAME])
            check_distinct(names, colours)
        except ValueError:
            names[seat] = numbered[seat]
    return tuple(names)
