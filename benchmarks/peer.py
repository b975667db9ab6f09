"""catanatron, a full game engine (GPL, and optional: `pip install catanatron`).

`python -m benchmarks.peer` rewrites data/peers/catanatron.csv, the length of its bots' games.
"""

import importlib
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from catan_lib import simulation

BOTS = {
    "RandomPlayer": "catanatron",
    "WeightedRandomPlayer": "catanatron.players.weighted_random",
    "VictoryPointPlayer": "catanatron.players.search",
}


def game_lengths(bot: str, games: int, players: int = 4) -> list[int]:
    """Rolls in each game. The engine stops an unfinished one at 1,000 turns."""
    engine, player = (
        importlib.import_module("catanatron"),
        getattr(importlib.import_module(BOTS[bot]), bot),
    )
    lengths = []
    for seed in range(1, games + 1):
        game = engine.Game([player(colour) for colour in list(engine.Color)[:players]], seed=seed)
        game.play()
        lengths.append(sum(action.action_type.name == "ROLL" for action in game.state.actions))
    return lengths


if __name__ == "__main__":
    rows = [
        {
            "bot": bot,
            "version": version("catanatron"),
            "games": 200,
            "rolls": mean.value,
            "stderr": mean.stderr,
        }
        for bot in BOTS
        for mean in [simulation.mean(game_lengths(bot, 200))]
    ]
    pd.DataFrame(rows).round(1).to_csv(
        Path(__file__).parents[1] / "data/peers/catanatron.csv", index=False
    )
