"""Play whole games from the draft on, and tabulate them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from catan_lib import simulation
from catan_lib.boards import Board
from catan_lib.checks import whole
from catan_lib.dice.model import DiceModel
from catan_lib.dice.rolling import Rolls
from catan_lib.game.engine.table import ACCOUNTS, CITY, KNIGHT, NOBODY, POINT_CARD, SETTLEMENT
from catan_lib.game.players.player import Function, Player, Seat, built_in, minds_of, seated
from catan_lib.game.playing.batches import (
    BLOCK,
    MAX_ROLLS,
    batch,
    new_games,
    play_on,
    with_forecasts,
)
from catan_lib.game.playing.loop import Games
from catan_lib.game.playing.outsiders import play_with_functions
from catan_lib.game.state.setup import USUAL, Rules, board_on, copy_of, dice_for
from catan_lib.game.state.state import COLOURS, State
from catan_lib.rules import AWARD_POINTS
from catan_lib.simulation import Array, Estimate

FOUR_STANDARD = ("standard",) * 4
MOST_KEPT = 2_000_000  # games returned as a table
MOST_GAMES = 1_000_000_000  # games summarised as they go by
_MOST_ROLLS = 100_000


@dataclass(frozen=True)
class Match:
    """Who plays, and under what terms."""

    players: Sequence[Player | Function]
    rules: Rules
    dice_model: DiceModel
    board: Board | None
    max_rolls: int = MAX_ROLLS

    def deal(self, rng: np.random.Generator, count: int, *, log: int = 0) -> tuple[Games, Rolls]:
        """So many games, for `play_on`. Their boards and luck do not depend on the players."""
        seats, most = len(self.players), whole("max_rolls", self.max_rolls, 1, _MOST_ROLLS)
        dice = dice_for(self.dice_model, seats)
        tables, rolls = new_games(rng, count, seats, self.rules, self.board, dice, most)
        games = batch(tables, minds_of(self.players), log=log)
        return with_forecasts(games, self.players, rolls), rolls

    def start_of(self, games: Games, game: int) -> State:
        """One of the dealt games as a State, before it is played."""
        table, seats = copy_of(games.tables[game]), len(self.players)
        dice = dice_for(self.dice_model, seats)
        return State(table, self.board or board_on(table), self.rules, dice, COLOURS[:seats], ())

    def final_tables(self, games: int, seed: int) -> Iterator[Array]:
        """The tables as the games left them, a block at a time."""
        compiled = all(isinstance(player, Player) for player in self.players)

        def block(rng: np.random.Generator, part: range) -> tuple[Games, Rolls]:
            dealt, rolls = self.deal(rng, len(part))
            if compiled:
                play_on(dealt, rolls)
            return dealt, rolls

        for dealt, rolls in simulation.blocks(block, games, BLOCK, seed):
            if not compiled:  # here, since a reader's function need not be safe for threads
                for game in range(len(dealt.tables)):
                    start = self.start_of(dealt, game)
                    end = play_with_functions(start, self.players, dealt, rolls, game)
                    dealt.tables[game] = end._table
            yield dealt.tables


def play(
    seats: Sequence[Seat] = FOUR_STANDARD,
    *,
    games: int = 1000,
    rules: Rules = USUAL,
    dice_model: DiceModel = "fair",
    board: Board | None = None,
    max_rolls: int = MAX_ROLLS,
    seed: int = 0,
) -> pd.DataFrame:
    """Play whole games, and return a row for each game and seat. docs/game.md has the columns.

    A seat is "standard", "casual", "random", a `Player`, or your own `function(view, moves, rng)`,
    which returns one of `moves`. Boards are random unless one is given. A game that is still going
    after `max_rolls` is not `finished`, and nobody has `won` it. One seed and number of games give
    the same boards and luck, whoever plays.

    >>> int(play(["standard", "random"], games=10).query("seat == 0").won.sum())
    10
    """
    match = Match(seated(seats), rules, dice_model, board, max_rolls)
    games, players = whole("games", games, 1, MOST_KEPT), len(match.players)
    blocks = [results_of(tables) for tables in match.final_tables(games, seed)]
    columns = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    labels = {"game": np.arange(games).repeat(players), "seat": np.tile(range(players), games)}
    return pd.DataFrame(labels | {name: values.ravel() for name, values in columns.items()})


def summary(
    seats: Sequence[Seat] = FOUR_STANDARD,
    *,
    games: int = 1000,
    rules: Rules = USUAL,
    dice_model: DiceModel = "fair",
    board: Board | None = None,
    max_rolls: int = MAX_ROLLS,
    seed: int = 0,
) -> pd.DataFrame:
    """The mean of each of `play`'s columns, as estimates with a row per seat, in constant memory.

    >>> round(sum(won.value for won in summary(games=40).won), 6)
    1.0
    """
    match = Match(seated(seats), rules, dice_model, board, max_rolls)
    sums: dict[str, Array] = {}
    for tables in match.final_tables(whole("games", games, 1, MOST_GAMES), seed):
        for name, values in results_of(tables).items():
            sums[name] = simulation.sums(values) + sums.get(name, 0)
    means = {name: simulation.pooled([summed]) for name, summed in sums.items()}
    return pd.DataFrame(means).rename_axis("seat")


def gain(
    player: str | Player,
    *,
    over: str | Player | None = None,
    rivals: str | Player = "standard",
    players: int = 4,
    games: int = 10_000,
    rules: Rules = USUAL,
    dice_model: DiceModel = "fair",
    seed: int = 0,
) -> Estimate:
    """How much `player` adds to the chance of winning, as a share: 0.02 is two points.

    It plays each board once from every seat, with the same luck, against `rivals`. It is compared
    with `over` in its place, or by default with one more of the rivals, who would win an equal
    share. `games` counts the player's games. One that nobody finishes is shared equally.

    >>> gain("casual", games=400).value < 0
    True
    """
    players = whole("players", players, 2, len(COLOURS))
    boards = -(-whole("games", games, 2 * players, MOST_GAMES) // players)
    rival = built_in(rivals)
    tried, usual = built_in(player), rival if over is None else built_in(over)

    def share_won(candidate: Player, luck: int, count: int) -> Array:
        """On each board, the share of its seats from which the candidate wins."""
        won = np.zeros(count)
        for seat in range(players):
            seats = [candidate if other == seat else rival for other in range(players)]
            match = Match(seats, rules, dice_model, None)
            dealt, rolls = match.deal(np.random.default_rng(luck), count)
            play_on(dealt, rolls)
            winner = dealt.tables["winner"]
            won += (winner == seat) + (winner == NOBODY) / players
        return won / players

    def block(rng: np.random.Generator, part: range) -> Array:
        luck = int(rng.integers(2**63))
        baseline = 1 / players if usual == rival else share_won(usual, luck, len(part))
        return simulation.sums(share_won(tried, luck, len(part)) - baseline)

    return simulation.pooled(simulation.blocks(block, boards, BLOCK, seed))[0]


def results_of(tables: Array) -> dict[str, Array]:
    """Each column of the results, as games × seats."""
    players = tables["players"][0]
    seats = np.arange(players)

    def of_seats(name: str) -> Array:
        return np.array(tables[name][:, :players])

    def of_game(values: Array) -> Array:
        return np.tile(values[:, None], players)

    road, army = (tables[award][:, None] == seats for award in ("longest_road", "largest_army"))
    point_cards = of_seats("dev_cards")[..., POINT_CARD]
    buildings = SETTLEMENT * of_seats("settlements") + CITY * of_seats("cities")
    return {
        "won": tables["winner"][:, None] == seats,
        "finished": of_game(tables["winner"] != NOBODY),
        "points": buildings + point_cards + AWARD_POINTS * road + AWARD_POINTS * army,
        "rolls": of_game(tables["rolls"]),
        "longest_road": road,
        "largest_army": army,
        **{name: of_seats(name) for name in ("settlements", "cities", "roads", "road_length")},
        "knights": of_seats("played")[..., KNIGHT],
        "point_cards": point_cards,
        **{name: of_seats(name) for name in ACCOUNTS},
        "in_hand": of_seats("hand").sum(axis=-1),
    }
