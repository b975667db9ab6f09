"""How good the standard player and its advice are, in our own engine.

`python -m benchmarks.players [SECTION ...]` prints each section's table and writes it to
data/players/. The sections are variations, certain_wins, drafts, advice, calibration and
held_cards. Essay 18 sets the players against real games.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from benchmarks import plain_wins
from catan_kit.essay import tables
from catan_lib import boards, game, simulation
from catan_lib.game.players.weights import Weights
from catan_lib.rules import DECK

FOLDER = Path(__file__).parents[1] / "data/players"
SEED = 0

_TUNED = game.weights().four
_FEWER_CARDS = {
    "dev_card": 0.6 * _TUNED["dev_card"],
    "late_dev_card": 0.6 * _TUNED["late_dev_card"],
    "largest_army": 0.5 * _TUNED["largest_army"],
}
VARIATIONS = {
    "aim for Longest Road": game.Player(aim="longest_road"),
    "aim for Largest Army": game.Player(aim="largest_army"),
    "aim for both awards": game.Player(aim="both_awards"),
    "aim for buildings alone": game.Player(aim="buildings"),
    "choose an award after the draft": game.Player(aim="best_route"),
    "search for no win": game.Player(weights={"foresight": 0}),
    "always take the best site": game.Player(weights={"taste": 0}),
    "lean to roads": game.Player(lean="roads"),
    "lean to cards": game.Player(lean="cards"),
    "never trade": game.Player(trades=False),
    "accept any trade that gains": game.Player(weights={"accept_margin": 0, "feed_leader": 0}),
    "accept no trade": game.Player(weights={"accept_margin": 1000}),
    "always rob the leader": game.Player(robs="leader"),
    "always rob the richest hex": game.Player(robs="richest_hex"),
    "always rob the fullest hand": game.Player(robs="fullest_hand"),
    "buy fewer cards": game.Player(weights=_FEWER_CARDS),
    "never save": game.Player(weights={"saving": 0}),
    "ignore the risk of a 7": game.Player(weights={"caution": 0}),
    "play knights early": game.Player(weights={"hold_knight": 0, "army_hurry": 10}),
    "the casual player": game.Player(level="casual"),
}


def variations(games: int = 6000) -> pd.DataFrame:
    """What each simple variation gains against three standard players, on fair dice."""
    gains = {name: game.gain(player, games=games, seed=SEED) for name, player in VARIATIONS.items()}
    return pd.DataFrame({"gain": gains}).rename_axis("variation")


def certain_wins(games: int = 200) -> pd.DataFrame:
    """Late positions in which `winning_line` finds a win, and in which anything goes wrong."""
    found = pd.DataFrame(map(plain_wins.checked, plain_wins.late_positions(games, SEED)))
    return pd.DataFrame({"positions": {"all": len(found), **found.sum()}}).rename_axis("with")


def drafts(count: int = 12, games: int = 2400) -> pd.DataFrame:
    """How far a seat's chance on a given board moves with the variety of the draft.

    It is the root mean square over boards and seats. Each chance is measured twice, and the two
    changes are multiplied, so the noise of the games averages out and is not counted as a move.
    """
    factors = {"none": 0, "half": 0.5, "usual": 1, "double": 2}
    chances = np.zeros((len(factors), count, 2, 4))
    for row, factor in enumerate(factors.values()):
        seats = [game.Player(weights={"taste": factor * Weights.taste})] * 4
        for index in range(count):
            board = boards.random(spiral=True, seed=index)
            played = game.play(seats, games=games, board=board, seed=SEED + index)
            chances[row, index] = played.won.to_numpy().reshape(2, -1, 4).mean(axis=1)

    def spread(changes: np.ndarray) -> simulation.Estimate:
        squares = pd.Series((changes[:, 0] * changes[:, 1]).mean(axis=1))
        return simulation.bootstrap(lambda some: max(some.mean(), 0) ** 0.5, squares, seed=SEED)

    usual = chances[list(factors).index("usual")]
    rows = {
        name: {"from an equal share": spread(found - 0.25), "from the usual": spread(found - usual)}
        for name, found in zip(factors, chances, strict=True)
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("variety")


def advice(positions: int = 200, games: int = 1600, fresh_games: int = 600) -> pd.DataFrame:
    """The advised move against the standard player's own, just after a roll.

    `advise` sees what the seat knows. Both moves are then played on the true position.
    """
    gains = np.zeros(positions)
    differs = np.zeros(positions, dtype=bool)
    for index, state in enumerate(tqdm(game.positions(games=positions, seed=SEED), disable=None)):
        found = game.advise(state, top=1, games=games, seed=index)
        advised, own = found.index[0], found.index[found.standard][0]
        if advised != own:
            with_advice, without = (
                game.play_out([state], first=[move], games=fresh_games, seed=positions + index)
                for move in (advised, own)
            )
            differs[index] = True
            gains[index] = np.mean(with_advice == state.to_move) - np.mean(without == state.to_move)
    rows = {
        "share of positions where the advice differs": simulation.share(differs),
        "gain over all positions": simulation.mean(gains),
        "gain where it differs": simulation.mean(gains[differs]),
    }
    return pd.DataFrame({"measured": rows}).rename_axis("figure")


def calibration(positions: int = 2500, games: int = 30) -> pd.DataFrame:
    """Chances given on what one seat knows, against wins from the true position.

    Each seat of a position is put in its tenth by some games, and its chance is given by others.
    Otherwise noise alone would push the outer tenths toward the middle.
    """
    states = game.positions(games=positions, seed=SEED + 1)
    views = [state.view(state.to_move) for state in states]

    def shares(some: list[game.State], seed: int) -> np.ndarray:
        winners = game.play_out(some, games=games, seed=seed)
        return np.asarray((winners[..., None] == np.arange(4)).mean(axis=1))

    sorted_by, given, won = shares(views, 1), shares(views, 2), shares(states, 3)
    tenths = np.minimum(10 * sorted_by + 1e-9, 9).astype(int)
    rows = {}
    for tenth in range(10):
        inside = tenths == tenth
        seats = inside.sum(axis=1)  # a position is one trial, however many of its seats are here
        rows[f"{10 * tenth}% to {10 * tenth + 10}%"] = {
            "seats": seats.sum(),
            "given": simulation.ratio((given * inside).sum(axis=1), seats),
            "won": simulation.ratio((won * inside).sum(axis=1), seats),
            "won less given": simulation.ratio(((won - given) * inside).sum(axis=1), seats),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("tenth")


def held_cards(positions: int = 2000) -> pd.DataFrame:
    """How often a rival's face-down card is of each kind: in truth, and as a view is dealt."""
    truth, dealt = [], []
    for index, state in enumerate(game.positions(games=positions, seed=SEED + 2)):
        guess = game.deal(state.view(state.to_move), seed=index)
        truth.append(state.dev_cards.drop(state.to_move).sum())
        dealt.append(guess.dev_cards.drop(state.to_move).sum())
    frames = {"in truth": pd.DataFrame(truth), "as dealt": pd.DataFrame(dealt)}
    shares = {
        name: {kind: simulation.ratio(cards[kind], cards.sum(axis=1)) for kind in DECK}
        for name, cards in frames.items()
    }
    return pd.DataFrame(shares).rename_axis("card")


SECTIONS: list[Callable[[], pd.DataFrame]] = [
    variations,
    certain_wins,
    drafts,
    advice,
    calibration,
    held_cards,
]

if __name__ == "__main__":
    by_name = {section.__name__: section for section in SECTIONS}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"unknown section {unknown.pop()}; use any of {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        table = by_name[name]()
        print(f"\n{name}\n{table.to_string()}", flush=True)
        (FOLDER / f"{name}.csv").write_text(tables.as_csv(table), encoding="utf-8")
