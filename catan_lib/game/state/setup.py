"""The rules that a game is played under, and tables set up for it."""

from copy import copy
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from catan_lib import decks
from catan_lib import rules as facts
from catan_lib.boards import Board, geometry
from catan_lib.boards.layouts import spiral_layouts
from catan_lib.checks import flag, quoted, settle, whole
from catan_lib.dice.balanced import Balanced
from catan_lib.dice.model import Dice, DiceModel
from catan_lib.dice.names import named
from catan_lib.game.engine.cards import RESOURCES
from catan_lib.game.engine.fields import Fields
from catan_lib.game.engine.island import HEXES, PIPS_OF, TOUCHES
from catan_lib.game.engine.table import ANY_RESOURCE, NOBODY, NOTHING, SEATS, TABLE, Table
from catan_lib.simulation import Array
from catan_lib.typed import Amounts

KEPT_FILE = Path(__file__).parents[1] / "engine/kept_cards.csv"  # `make tune` measures these
_KEPT = np.loadtxt(KEPT_FILE, delimiter=",", skiprows=1, usecols=(1, 2))


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The rules that tables differ on. The defaults are the rule book's.

    `points` win the game. On a 7, a hand of more than `discard_limit` cards loses half. A
    `friendly_robber` spares rivals who show two points or fewer. Without `trading`, players trade
    only with the bank. The rule book sets no limit on haggling, but a simulation needs one:
    `offers` is the most that a player may make in a turn. A `deck` of development cards is typed
    like a hand, and a kind that is not named keeps its usual count.

    >>> Rules(points=12).discard_limit
    7
    >>> Rules(deck="knight 20").deck["monopoly"]
    2
    """

    points: int = facts.WINNING_POINTS
    discard_limit: int = facts.DISCARD_LIMIT
    friendly_robber: bool = False
    trading: bool = True
    offers: int = 3
    deck: Amounts = field(default=None, hash=False)

    def __post_init__(self) -> None:
        deck = decks.read(self.deck)
        settle(
            self,
            deck=deck,
            points=decks.target(self.points, deck),
            discard_limit=whole("discard_limit", self.discard_limit, 0, 1000),
            friendly_robber=flag("friendly_robber", self.friendly_robber),
            trading=flag("trading", self.trading),
            offers=whole("offers", self.offers, 0, 20),
        )


USUAL = Rules()
RANKED = Rules(
    points=facts.RANKED_POINTS,
    discard_limit=facts.RANKED_DISCARD_LIMIT,
    friendly_robber=True,
    trading=False,
)


def dice_for(dice_model: DiceModel, players: int) -> Dice:
    """The dice for a table of this size. Balanced dice share out the sevens among its players."""
    model = named(dice_model)
    if not isinstance(model, Balanced) or model.players == players:
        return model
    if isinstance(dice_model, Dice) and model.sevens != "off":
        raise ValueError(
            f"these balanced dice are for {model.players} players, and the table has {players}; "
            f"make them with players={players}"
        )
    seated = copy(model)  # `replace` would need a reader's subclass to take the same arguments
    settle(seated, players=players)
    return seated


def new_tables(count: int, players: int, rules: Rules) -> Array:
    """Tables before the draft, as yet with no board."""
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a game.Rules, not {quoted(rules)}")
    blank = np.zeros(1, TABLE)
    table: Table = blank[0]
    table.players = whole("players", players, 2, SEATS)
    table.target = rules.points
    table.discard_limit = rules.discard_limit
    table.friendly_robber = rules.friendly_robber
    table.trading = rules.trading
    table.offer_limit = rules.offers
    table.building_owner[:] = table.road_owner[:] = NOBODY
    table.longest_road = table.largest_army = table.winner = NOBODY
    table.harbor[:] = table.last_settlement = NOTHING
    table.ratio[:] = facts.BANK_RATIO
    table.bank[:] = facts.BANK
    table.full_deck[:] = table.deck[:] = list(decks.read(rules.deck).values())
    table.watched = True
    table.kept[:] = _KEPT
    return copies(table, count)


def copies(records: Fields | Array, count: int) -> Array:
    """So many copies of a table, or of a row of minds. Bytes copy far faster than fields."""
    copied = np.frombuffer(bytearray(records.tobytes()) * count, records.dtype)
    return copied.reshape(count, *records.shape)


def copy_of(table: Table) -> Table:
    copied: Table = copies(table, 1)[0]
    return copied


def lay_board(tables: Array, board: Board) -> None:
    if not isinstance(board, Board):
        raise ValueError(f"board must be a Board, as from boards.read, not {quoted(board)}")
    for kind, *ends in board.harbors:
        harbor = ANY_RESOURCE if kind == "3:1" else facts.RESOURCES.index(kind)
        tables["harbor"][:, [geometry.spot(end) for end in ends]] = harbor
    tables["hex_resource"] = [
        NOTHING if name == "desert" else facts.RESOURCES.index(name) for name in board.resources
    ]
    tables["hex_number"] = [number or 0 for number in board.numbers]
    _survey(tables)


def lay_random_boards(tables: Array, rng: np.random.Generator) -> None:
    tables["hex_resource"], tables["hex_number"], harbors = spiral_layouts(rng, len(tables))
    harbors = np.where(harbors == NOTHING, ANY_RESOURCE, harbors)
    tables["harbor"][:, geometry.HARBOR_EDGES] = harbors[..., None]
    _survey(tables)


def _survey(tables: Array) -> None:
    """Add up each corner's pips, and put the robber on the desert, or off a board that has none."""
    is_resource = tables["hex_resource"][..., None] == np.arange(RESOURCES)
    hex_pips = is_resource * PIPS_OF[tables["hex_number"]][..., None]
    tables["corner_pips"] = TOUCHES @ hex_pips.astype(float)  # far quicker than in integers
    is_desert = tables["hex_resource"] == NOTHING
    tables["robber"] = np.where(is_desert.any(axis=1), is_desert.argmax(axis=1), NOTHING)


def board_on(table: Table) -> Board:
    """The board that `lay_random_boards` laid on a table."""
    kinds = (*facts.RESOURCES, "3:1")
    resources = [table.hex_resource[place] for place in range(HEXES)]
    return Board(
        tuple("desert" if index == NOTHING else facts.RESOURCES[index] for index in resources),
        tuple(int(number) or None for number in table.hex_number),
        tuple(
            (kinds[table.harbor[a]], geometry.NAMES[a], geometry.NAMES[b])
            for a, b in geometry.HARBOR_EDGES
        ),
    )
