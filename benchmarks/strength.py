"""Play our standard player against catanatron's bots, inside catanatron's own engine.

    CATANATRON_CHECKOUT=path/to/catanatron python -m benchmarks.strength

Each board is played once from every seat, with no trades between players. Every game is added to
data/peers/strength.csv as it ends, so a run that is stopped goes on from there when started again.
"""

import argparse
import hashlib
import multiprocessing
import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from tqdm import tqdm

from benchmarks import bridge
from catan_lib import game, simulation
from catan_lib.game.engine import kernels
from catan_lib.game.engine.actions import totals_in
from catan_lib.game.engine.table import NOBODY, Phase
from catan_lib.game.players.player import WEIGHTS_FILE
from catan_lib.game.state.notation import row_of
from catan_lib.game.state.setup import copy_of
from catan_lib.game.state.typed_moves import read_move
from catan_lib.rules import RESOURCES

RESULTS = Path(__file__).parents[1] / "data/peers/strength.csv"
RULES = game.Rules(trading=False)
MOST_TURNS = 1000  # catanatron's own limit


class Contest(NamedTuple):
    module: str
    bot: str
    players: int


CONTESTS = {
    "value": Contest("value", "ValueFunctionPlayer", 4),
    "alphabeta": Contest("minimax", "AlphaBetaPlayer", 2),
    "alphabeta-four": Contest("minimax", "AlphaBetaPlayer", 4),
    "weighted": Contest("weighted_random", "WeightedRandomPlayer", 4),  # weak: it tries the bridge
    "weighted-duel": Contest("weighted_random", "WeightedRandomPlayer", 2),
}


class Visitor:
    """Our standard player, as one of their Players.

    It follows their game on a table of its own, and `game.choose` shows it only its seat's view of
    that table. Where their rules depart from ours, their word stands.
    """

    is_bot = True

    def __init__(self, theirs: bridge.Bridge, seat: int) -> None:
        self.theirs, self.seat, self.color = theirs, seat, theirs.colours[seat]
        self.state = game.start(theirs.board, players=len(theirs.seats), rules=RULES)
        self.to_discard: list[str] = []  # chosen together, and handed over one at a time
        self.discarded: list[str] = []  # so far, by the seat that is discarding
        self.choices = self.fallbacks = self.corrections = 0

    def decide(self, _game: Any, playable: list[Any]) -> Any:
        actions = self.theirs.actions()
        if self.theirs.prompt == "DISCARD":
            if not self.to_discard:
                self.to_discard = np.repeat(RESOURCES, self._choose()._action.give).tolist()
            return actions[f"discard {self.to_discard.pop()} 1"]
        if len(playable) == 1:
            return playable[0]
        if self.state.moves() and (move := str(self._choose())) in actions:
            return actions[move]
        self.fallbacks += 1
        return actions.get("roll") or actions.get("end") or actions[min(actions)]

    def _choose(self) -> game.Move:
        self.choices += 1
        return game.choose(self.state, "standard", seed=self.choices)

    def follow(self, done: Any) -> None:
        """Take in an action that their engine has just carried out."""
        if done.action.action_type.name != "DISCARD_RESOURCE":
            self._apply(self.theirs.text_with_outcome(done))
            return
        self.discarded.append(bridge.OUR_NAME[done.result])
        if len(self.discarded) == self.state._table.must_discard[self.state.to_move]:
            self._apply(f"discard {bridge.counted(self.discarded)}")
            self.discarded = []

    def _apply(self, move: str) -> None:
        """The move is not checked, since their bots may build a road that our rules forbid."""
        table = copy_of(self.state._table)
        table.target = MOST_TURNS  # only their engine ends the game
        rows = row_of(read_move(move, self.state.names))[None]
        kernels.apply_rows(table, rows)
        table.target = RULES.points
        self._take_their_word(table)
        rolled = tuple(totals_in(rows))
        self.state = replace(self.state, _table=table, rolls=self.state.rolls + rolled)

    def _take_their_word(self, table: Any) -> None:
        theirs, players = self.theirs, self.state.players
        table.to_move = theirs.to_move  # they discard in seat order, and we from the roller
        if theirs.game.state.is_road_building:
            table.phase, table.free_roads = Phase.FREE_ROAD, theirs.game.state.free_roads_available
        elif table.phase == Phase.FREE_ROAD:
            table.phase = Phase.AFTER_ROLL if table.has_rolled else Phase.BEFORE_ROLL
            table.free_roads = 0

        holder = theirs.holder("HAS_ROAD")
        holder = NOBODY if holder is None else holder
        if table.longest_road != holder or table.hand[:players].tolist() != theirs.hands():
            self.corrections += 1
            table.longest_road = holder
            # They pay nobody from a short bank, which everyone can see.
            table.seen[:, :players] += theirs.hands() - table.hand[:players]
            table.hand[:players], table.bank = theirs.hands(), theirs.bank()
            table.seen = table.seen.clip(0, table.hand)


class Fixture(NamedTuple):
    contest: str
    seed: int
    seat: int


def play(fixture: Fixture) -> dict[str, object]:
    """One game, as a row of the results."""
    bridge.use_checkout()
    contest = CONTESTS[fixture.contest]
    bot = getattr(import_module(f"catanatron.players.{contest.module}"), contest.bot)
    theirs = bridge.Bridge(bridge.new_game(contest.players, fixture.seed))
    visitor = Visitor(theirs, fixture.seat)
    table = theirs.game.state
    table.players = [visitor if colour == visitor.color else bot(colour) for colour in table.colors]
    while theirs.game.winning_color() is None and table.num_turns < MOST_TURNS:
        visitor.follow(theirs.game.play_tick())

    winner = theirs.game.winning_color()
    return fixture._asdict() | {
        "won": winner == visitor.color,
        "finished": winner is not None,
        "points": theirs.of_seats("ACTUAL_VICTORY_POINTS")[fixture.seat],
        "rolls": len(visitor.state.rolls),
        "choices": visitor.choices,
        "fallbacks": visitor.fallbacks,
        "corrections": visitor.corrections,
        "weights": weights_digest(),
    }


def weights_digest() -> str:
    """Names the weights that played, so that one file never mixes two players' games."""
    weights = WEIGHTS_FILE.read_text(encoding="utf-8")
    return "w" + hashlib.sha256(weights.encode()).hexdigest()[:8]


def still_to_play(contests: list[str], games: int, seed: int, results: Path) -> list[Fixture]:
    """A board of each contest in turn, so that a run that is cut short has some of each."""
    played: set[tuple[object, ...]] = set()
    if results.exists():
        rows = pd.read_csv(results)
        if (rows.weights != weights_digest()).any():
            raise SystemExit(f"{results} was played with other weights; delete it to start again")
        played = set(rows[list(Fixture._fields)].itertuples(index=False, name=None))
    fixtures = [
        Fixture(name, seed + board, seat)
        for board in range(games)
        for name in contests
        for seat in range(CONTESTS[name].players)
        if board * CONTESTS[name].players < games
    ]
    return [fixture for fixture in fixtures if fixture not in played]


def report(results: Path) -> None:
    """Games on one board are not independent, so the interval is over whole boards."""
    for name, rows in pd.read_csv(results).groupby("contest"):
        contest = CONTESTS[str(name)]
        rows = rows[rows.groupby("seed").seat.transform("size") == contest.players]
        if rows.seed.nunique() < 2:
            continue
        by_board = rows.groupby("seed").won.mean()
        # If every board went the same way, their spread would claim that there is no doubt.
        share = simulation.mean(by_board) if by_board.std() else simulation.share(rows.won)
        print(
            f"against {contest.players - 1} {contest.bot}: won {rows.won.sum()} of {len(rows)}, "
            f"{share:.1%}; {(~rows.finished).sum()} unfinished; "
            f"{rows.fallbacks.sum()} fallbacks in {rows.choices.sum():,} choices; "
            f"their ruling replaced ours in {(rows.corrections > 0).sum()} games"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", nargs="+", choices=CONTESTS, default=list(CONTESTS)[:3])
    parser.add_argument("--games", type=int, default=400, help="in each contest; 0 only reports")
    parser.add_argument("--seed", type=int, default=0, help="of the first board")
    parser.add_argument("--jobs", type=int, default=simulation.threads())
    parser.add_argument("--results", type=Path, default=RESULTS)
    options = parser.parse_args()

    fixtures = still_to_play(options.against, options.games, options.seed, options.results)
    if fixtures:
        bridge.use_checkout()
        os.environ["PYTHONHASHSEED"] = "0"  # their bots break ties by the order of a set
        with multiprocessing.get_context("spawn").Pool(options.jobs) as pool:
            for row in tqdm(pool.imap(play, fixtures), total=len(fixtures), disable=None):
                is_new = not options.results.exists()
                pd.DataFrame([row]).to_csv(options.results, mode="a", header=is_new, index=False)
    if options.results.exists():
        report(options.results)


if __name__ == "__main__":
    main()
