"""Who can take a seat: a built-in player, perhaps with variations, or a function of the reader's."""

import csv
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from catan_lib import victories
from catan_lib.checks import choice, flag, known, number, quoted, settle
from catan_lib.dice.model import DiceModel
from catan_lib.dice.names import named
from catan_lib.game.engine.island import PIPS_OF
from catan_lib.game.engine.table import SEATS
from catan_lib.game.players.mind import IGNORE, MIND, PUSH, Mind, Style
from catan_lib.game.players.weights import NAMES, Weights
from catan_lib.game.state.notation import Move
from catan_lib.game.state.state import State
from catan_lib.simulation import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.csv")
LEVELS = ("standard", "casual", "random")
_NO_LIMIT = 99

# The casual player is not tuned. It counts pips and little else, and misjudges sites. It spends
# whatever it can, misses long wins, plays cards at once, and heeds neither a 7 nor who is ahead.
_CASUAL = {
    **dict.fromkeys(("brick", "lumber", "wool", "grain", "ore", "late_roads"), 1.0),
    **dict.fromkeys(("road_pair", "city_pair", "second_pick", "room", "opening_road"), 0.0),
    **dict.fromkeys(("hold_monopoly", "hold_plenty", "hold_roads"), 0.0),
    **dict.fromkeys(("block", "caution", "rob_leader", "feed_leader", "embargo"), 0.0),
    **dict.fromkeys(("scarce_pip", "wanted_card", "feed_building"), 0.0),
    "hold_knight": -1.0,  # even with no pips blocked
    "variety": 1.0,
    "saving": 0.4,
    "carelessness": 0.3,
    "foresight": 2.0,
}
# A lean multiplies some of the weights.
_LEANS = {
    "roads": {"brick": 1.25, "lumber": 1.25, "ore": 0.8, "wool": 0.9, "longest_road": 1.5},
    "cards": {"ore": 1.2, "grain": 1.1, "wool": 1.2, "brick": 0.8, "lumber": 0.8, "dev_card": 1.2},
}
_AIMS = {  # for Longest Road, and for Largest Army
    "longest_road": (PUSH, IGNORE),
    "largest_army": (IGNORE, PUSH),
    "both_awards": (PUSH, PUSH),
    "buildings": (IGNORE, IGNORE),
    "best_route": (0, 0),  # until the draft is over
}
# These replace weights, and make one consideration outweigh the rest.
_ROBS = {
    "leader": {"rob_leader": 7.0, "steal": 60.0, "full_hand": 0.0, "wanted_card": 0.0},
    "richest_hex": {"rob_leader": 0.0, "only_source": 0.0, "full_hand": 0.001, "wanted_card": 0.0},
    "fullest_hand": {"rob_leader": 0.0, "full_hand": 150.0},
}


@dataclass(frozen=True, kw_only=True)
class Player:
    """A built-in player: "standard", "casual" or "random" in `level`, with any variations.

    :aim: "longest_road", "largest_army", "both_awards", "buildings", or a victory as
        `victories.table` names it, such as "2C 1S 3P LR". With "best_route" it takes one of the
        first two after the draft: the one whose purchases its opening pays for faster
    :lean: to "roads" or to "cards", from the draft on
    :trades: whether it trades with other players
    :robs: always the "leader", the "richest_hex" or the "fullest_hand", in place of weighing them
    :forecast: a dice model or a forecaster, whose odds for the next roll it uses for the robber
        and for the risk of a 7
    :weights: values for any of those in `game.weights()`

    >>> Player(aim="Largest Army", trades="no").aim
    'largest_army'
    """

    level: str = "standard"
    aim: str = ""
    lean: str = ""
    trades: bool = True
    robs: str = ""
    forecast: DiceModel | None = None
    weights: Mapping[str, float] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        settle(
            self,
            level=choice("player", self.level, LEVELS),
            aim=self.aim and _checked_aim(self.aim),
            lean=self.lean and choice("lean", self.lean, _LEANS),
            trades=flag("trades", self.trades),
            robs=self.robs and choice("rule for the robber", self.robs, _ROBS),
            weights={
                choice("weight", name, NAMES): number(name, value, 0, 1000)
                for name, value in dict(self.weights).items()
            },
        )
        if self.forecast is not None:
            named(self.forecast)

    def _mind(self, players: int) -> Mind:
        mind: Mind = new_minds(1)[0]
        weights = _CASUAL if self.level == "casual" else tuned(players)
        weights = weights | dict(self.weights) | _ROBS.get(self.robs, {})
        mind["weights"] = tuple(weights.get(name, getattr(Weights, name)) for name in NAMES)
        for name, factor in _LEANS.get(self.lean, {}).items():
            mind["weights"][name] *= factor

        aim = mind.aim
        aim.is_open = self.aim == "best_route"
        aim.road, aim.army = _AIMS.get(self.aim, (0, 0))
        if victory := victories.parts(self.aim):
            cities, settlements, card_points, longest_road = victory
            aim.most_cities = cities
            aim.most_buildings = cities + settlements
            aim.most_card_points = card_points
            aim.road = PUSH if longest_road else IGNORE
            aim.army = PUSH if card_points >= 2 else IGNORE
        mind.style = Style.RANDOM if self.level == "random" else Style.PLANNING
        mind.trades = self.trades
        mind.uses_forecast = self.forecast is not None
        return mind


Function = Callable[[State, list[Move], np.random.Generator], Move | str]
Seat = str | Player | Function


def _checked_aim(aim: str) -> str:
    if name := known(aim, _AIMS):
        return name
    if victory := victories.parts(str(aim)):
        return victories.name(*victory)
    raise ValueError(
        f"unknown aim {quoted(aim)}; use one of {', '.join(_AIMS)}, or a victory such as '3C 2S LR'"
    )


def new_minds(count: int) -> Array:
    """Minds with the weights that tuning starts from."""
    minds = np.zeros(count, MIND)
    minds["weights"] = tuple(getattr(Weights, name) for name in NAMES)
    for limit in ("most_cities", "most_buildings", "most_card_points"):
        minds["aim"][limit] = _NO_LIMIT
    minds["notes"]["outlook"] = PIPS_OF
    minds["trades"] = True
    return minds


@cache
def tuned(players: int) -> dict[str, float]:
    """The standard player's weights. A table of three uses those for four."""
    with WEIGHTS_FILE.open(encoding="utf-8") as file:
        column = "two" if players == 2 else "four"
        return {row["weight"]: float(row[column]) for row in csv.DictReader(file)}


def seated(seats: Sequence[Seat]) -> list[Player | Function]:
    if isinstance(seats, str | Player) or not isinstance(seats, Sequence):
        raise ValueError(f'seats is a list such as ["standard"] * 4, not {quoted(seats)}')
    if not 2 <= len(seats) <= SEATS:
        raise ValueError(f"a game has 2 to {SEATS} players, not {len(seats)}")
    return [seat if callable(seat) else built_in(seat) for seat in seats]


def built_in(player: object) -> Player:
    if isinstance(player, Player):
        return player
    if not isinstance(player, str):
        raise ValueError(
            f"this needs a built-in player, one of {', '.join(LEVELS)} or a game.Player, "
            f"not {quoted(player)}"
        )
    return Player(level=player)


def minds_of(players: Sequence[Player | Function]) -> Array:
    """One mind for each seat."""
    minds = np.zeros(len(players), MIND)
    for seat, player in enumerate(players):
        if seat > 0 and player == players[seat - 1]:  # quicker, and play-outs need many minds
            minds[seat] = minds[seat - 1]
        elif isinstance(player, Player):
            minds[seat] = player._mind(len(players))
        else:
            minds[seat].style = Style.OUTSIDE
    return minds
