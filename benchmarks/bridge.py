"""Put catanatron's boards and actions into our notation.

catanatron is GPL and optional. Two versions are understood: 3.2.1 from PyPI, and commit 41ba0db of
github.com/bcollazo/catanatron, which has trades and the strong bots. That one is found through the
environment variable CATANATRON_CHECKOUT. One process can load only one of them.
"""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from catan_lib.boards import Board, geometry
from catan_lib.rules import DECK, RESOURCES

COMMIT = "41ba0db"
NO_CHECKOUT = (
    f"set CATANATRON_CHECKOUT to a clone of github.com/bcollazo/catanatron at commit {COMMIT}"
)
THEIR_NAME = dict(zip(RESOURCES, ("BRICK", "WOOD", "SHEEP", "WHEAT", "ORE"), strict=True))
OUR_NAME = {theirs: ours for ours, theirs in THEIR_NAME.items()}
THEIR_ORDER = ("lumber", "brick", "wool", "grain", "ore")  # in their lists of five counts

_CLOCKWISE = ("NORTH", "NORTHEAST", "SOUTHEAST", "SOUTH", "SOUTHWEST", "NORTHWEST")
_PLAIN_MOVES = {
    "ROLL": "roll",
    "END_TURN": "end",
    "BUY_DEVELOPMENT_CARD": "buy",
    "PLAY_KNIGHT_CARD": "play knight",
    "PLAY_ROAD_BUILDING": "play road_building",
    "ACCEPT_TRADE": "accept",
    "REJECT_TRADE": "decline",
    "CANCEL_TRADE": "decline",
}


def checkout() -> Path | None:
    """The folder from which the commit's package is imported, if there is one."""
    clone = os.environ.get("CATANATRON_CHECKOUT")
    if clone and Path(clone, "catanatron/catanatron/apply_action.py").is_file():
        return Path(clone, "catanatron").resolve()
    return None


def use_checkout() -> None:
    """Make `import catanatron` find the commit, and not the release."""
    folder = checkout()
    if folder is None:
        raise SystemExit(NO_CHECKOUT)
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def new_game(players: int, seed: int, **rules: object) -> Any:
    """One of their games. The seed settles its board, and starts Python's own `random`."""
    engine = import_module("catanatron")
    seats = [engine.RandomPlayer(colour) for colour in list(engine.Color)[:players]]
    return engine.Game(seats, seed=seed + 1, **rules)  # 3.2.1 takes 0 to mean no seed


def counted(cards: Iterable[str]) -> str:
    """Some resource cards in the text of a move.

    >>> counted(["ore", "wool", "ore"])
    'wool 1, ore 2'
    """
    held = list(cards)
    return ", ".join(f"{name} {held.count(name)}" for name in RESOURCES if name in held)


class Bridge:
    """One of their games, read in our terms."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.colours = list(game.state.colors)
        self.seats = range(len(self.colours))
        self.corner: dict[int, int] = {}  # ours, by their number
        self.hex_name: dict[tuple[int, int, int], str] = {}
        self.board = self._survey(game.state.board.map)

    def _survey(self, island: Any) -> Board:
        tiles = {}
        for (x, y, z), tile in island.land_tiles.items():
            place = geometry.CENTRES.index((x - y, 3 * z))
            tiles[place] = tile
            self.hex_name[x, y, z] = geometry.NAMES[geometry.CORNERS[place][0]]
            for direction, node in tile.nodes.items():
                self.corner[node] = geometry.CORNERS[place][_CLOCKWISE.index(direction.name)]

        harbors = []
        for resource, nodes in island.port_nodes.items():
            corners = {self.corner[node] for node in nodes}
            for a, b in geometry.EDGES:
                if a in corners and b in corners:
                    kind = OUR_NAME.get(resource, "3:1")
                    harbors.append((kind, geometry.NAMES[a], geometry.NAMES[b]))
        in_order = [tiles[place] for place in sorted(tiles)]
        return Board(
            tuple(OUR_NAME.get(tile.resource, "desert") for tile in in_order),
            tuple(tile.number for tile in in_order),
            tuple(harbors),
        )

    # Actions

    def text(self, action: Any) -> str:
        """An action as a move, without its outcome. Their discards are of one card."""
        value = action.value
        match action.action_type.name:
            case "BUILD_SETTLEMENT":
                return f"settlement {self._names([value])}"
            case "BUILD_CITY":
                return f"city {self._names([value])}"
            case "BUILD_ROAD":
                return f"road {self._names(value)}"
            case "MOVE_ROBBER":
                victim = "" if value[1] is None else f" from {self.colours.index(value[1])}"
                return f"robber {self.hex_name[value[0]]}{victim}"
            case "DISCARD_RESOURCE":
                return f"discard {OUR_NAME[value]} 1"
            case "PLAY_MONOPOLY":
                return f"play monopoly {OUR_NAME[value]}"
            case "PLAY_YEAR_OF_PLENTY":
                cards = sorted((OUR_NAME[card] for card in value), key=RESOURCES.index)
                return f"play year_of_plenty {' '.join(cards)}"
            case "MARITIME_TRADE":
                *given, taken = (OUR_NAME[card] for card in value if card)
                return f"trade {counted(given)} for {taken} 1"
            case "CONFIRM_TRADE":
                given_text, taken_text = _counts_text(value[:5]), _counts_text(value[5:10])
                return f"trade {given_text} for {taken_text} with {self.colours.index(value[10])}"
            case kind:
                return _PLAIN_MOVES[kind]

    def text_with_outcome(self, done: Any) -> str:
        """The move, from what their `execute` returned."""
        if hasattr(done, "result"):
            action, outcome = done.action, done.result
        else:  # 3.2.1 writes the outcome into the action
            action = done
            outcome = done.value[2] if done.action_type.name == "MOVE_ROBBER" else done.value
        match action.action_type.name:
            case "ROLL":
                return f"roll {sum(outcome)}"
            case "BUY_DEVELOPMENT_CARD":
                return f"buy {outcome.lower()}"
            case "MOVE_ROBBER" if outcome:
                return f"{self.text(action)} takes {OUR_NAME[outcome]}"
        return self.text(action)

    def actions(self) -> dict[str, Any]:
        """Their legal actions, by the text of each."""
        keeper = self.game if hasattr(self.game, "playable_actions") else self.game.state
        return {self.text(action): action for action in keeper.playable_actions}

    def _names(self, nodes: Iterable[int]) -> str:
        corners = sorted(self.corner[node] for node in nodes)
        return " ".join(geometry.NAMES[corner] for corner in corners)

    # The position

    @property
    def to_move(self) -> int:
        return int(self.game.state.current_player_index)

    @property
    def prompt(self) -> str:
        return str(self.game.state.current_prompt.name)

    def of_seats(self, key: str) -> list[int]:
        return [self.game.state.player_state[f"P{seat}_{key}"] for seat in self.seats]

    def holder(self, key: str) -> int | None:
        holds = self.of_seats(key)
        return holds.index(True) if any(holds) else None

    def hands(self) -> list[list[int]]:
        return self._in_hand(THEIR_NAME.values())

    def dev_cards(self) -> list[list[int]]:
        return self._in_hand([card.upper() for card in DECK])

    def bank(self) -> list[int]:
        return [self.game.state.resource_freqdeck[THEIR_ORDER.index(name)] for name in RESOURCES]

    def _in_hand(self, cards: Iterable[str]) -> list[list[int]]:
        held = self.game.state.player_state
        return [[held[f"P{seat}_{card}_IN_HAND"] for card in cards] for seat in self.seats]


def _counts_text(counts: Iterable[int]) -> str:
    pairs = zip(THEIR_ORDER, counts, strict=True)
    return counted(name for name, count in pairs for _ in range(count))
