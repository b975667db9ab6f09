"""The sections of `make bench` on the whole game."""

import os
import tempfile
import time
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from benchmarks import bridge
from benchmarks.timing import alone, ratio, seconds, threads
from catan_kit import places
from catan_lib import game
from catan_lib.compiled import kernel
from catan_lib.game.playing.play import Match
from catan_lib.simulation import Array


def random_moves() -> None:
    """Four players and no offers. Our time includes laying boards, rolling dice and choosing."""
    match = Match([game.Player(level="random")] * 4, game.Rules(trading=False), "fair", None)

    def moves_played() -> int:
        return sum(int(tables["moves"].sum()) for tables in match.final_tables(1920, seed=0))

    with threads(1):
        (took,) = seconds(moves_played, repeats=3)
        ours = moves_played() / took
    if find_spec("fastcatan"):
        theirs = max(_fastcatan_moves_a_second() for _ in range(3))
        ratio("random legal moves, one core", "moves", ours, "fastcatan", theirs)
    else:
        print(f"random legal moves, one core: {ours:,.0f} moves/s")
        print("no comparison: fastcatan is not installed, and needs Python 3.12 or newer")


def _fastcatan_moves_a_second(games: int = 1024, steps: int = 1500) -> float:
    """Only its listing and its stepping are timed, and not our choosing for it."""
    os.environ["OMP_NUM_THREADS"] = "1"
    fastcatan = import_module("fastcatan")
    tables = fastcatan.BatchedEnv(games, seed=0)
    tables.reset()
    masks = np.zeros((games, fastcatan.MASK_WORDS), np.uint64)
    actions, done = np.zeros(games, np.uint32), np.zeros(games, np.uint8)
    rng, took = np.random.default_rng(0), 0.0
    for _ in range(steps):
        start = time.process_time()
        tables.write_masks(masks)
        took += time.process_time() - start
        _pick(masks, fastcatan.action.TRADE_ADD_GIVE_BASE, rng.random(games), actions)
        start = time.process_time()
        tables.step_autoreset(actions, done)
        took += time.process_time() - start
    return games * steps / took


@kernel
def _pick(masks: Array, first_offer: int, luck: Array, actions: Array) -> None:
    """For each game, one of the actions whose bit is set. Those for offers come last."""
    legal = np.empty(first_offer, np.uint32)
    for table in range(len(masks)):
        count = 0
        for action in range(first_offer):
            if masks[table, action // 64] & (np.uint64(1) << np.uint64(action % 64)):
                legal[count] = action
                count += 1
        actions[table] = legal[int(luck[table] * count)]


def standard_games() -> None:
    with threads(1):
        (ours,) = seconds(lambda: game.summary(games=480), repeats=3)
    name = "four standard players, one core"
    if not bridge.checkout():
        print(f"{name}: {480 / ours:,.0f} games/s; for a comparison, {bridge.NO_CHECKOUT}")
        return
    setup = """from benchmarks import bridge
bridge.use_checkout()
from catanatron import Color, Game
from catanatron.players.value import ValueFunctionPlayer"""
    work = "[Game(list(map(ValueFunctionPlayer, Color)), seed=n).play() for n in range(10)]"
    theirs, _ = alone(work, setup, PYTHONHASHSEED="0")
    ratio(name, "games", 480 / ours, "four of catanatron's ValueFunctionPlayer", 10 / theirs)


def standard_profile() -> None:
    """Where a game's time goes, by leaving parts of it out."""
    no_trade = game.Rules(trading=False)
    with threads(1):
        whole, without_trade, draft = seconds(
            lambda: game.summary(games=480),
            lambda: game.summary(games=480, rules=no_trade),
            lambda: game.summary(games=480, max_rolls=1),
            repeats=3,
        )
    print(
        f"a game of four standard players: {whole / 480 * 1e6:.0f} µs; with no trade between them, "
        f"{without_trade / 480 * 1e6:.0f}; setting up and the draft, {draft / 480 * 1e6:.0f}"
    )


def own_dice() -> None:
    """Whole games with the manual's `HouseDice`, which roll in Python, against fair dice."""
    manual = (places.HOME / "docs/dice.md").read_text("utf-8")
    names: dict[str, Any] = {}
    exec(manual.split("```python")[1].split("```")[0], names)
    for players in (4, 2):
        play = partial(game.summary, ["standard"] * players, games=480)
        with threads(1):
            fair, house = seconds(play, partial(play, dice_model=names["house"]), repeats=3)
        print(f"{players} standard players, HouseDice: {house / fair:.2f}× the time of fair dice")


def advice() -> None:
    """The wait for advice in mid-game, by the clock."""
    game.summary(games=2)  # so that nothing is left to compile
    for state in game.positions(games=3, rolls=(25, 45)):
        with threads(2):
            start, cpu_start = time.perf_counter(), time.process_time()
            best = game.advise(state).wins.iloc[0]
            took, cpu = time.perf_counter() - start, time.process_time() - cpu_start
        print(
            f"advice on {len(state.moves())} moves after {len(state.rolls)} rolls, two cores: "
            f"{took:.1f} s, with {cpu:.1f} s of CPU time; the best wins {best:.1%}"
        )


def game_growth() -> None:
    setup = "from catan_lib import game; game.summary(games=2)"
    (took, peak), (longer, higher) = (
        alone(f"game.summary(games={n})", setup) for n in (2000, 20000)
    )
    tenfold = f"{longer / took:.1f}× the time, {higher:.0f} MB"
    print(f"a summary of 2,000 games: {took:.2f} s, {peak:.0f} MB; ten times that: {tenfold}")


def game_start_up() -> None:
    first_calls = {
        "the rules": "state = game.start(boards.beginner()); state.after(state.moves()[0])",
        "whole games, with the players": "game.play(games=1)",
    }
    setup = "from catan_lib import boards, game"
    for name, call in first_calls.items():
        with tempfile.TemporaryDirectory() as cache:
            compiling, loading = (alone(call, setup, NUMBA_CACHE_DIR=cache)[0] for _ in range(2))
        print(f"{name}: {compiling:.1f} s to compile, once; then {loading:.2f} s from a cold start")


SECTIONS = (
    random_moves,
    standard_games,
    standard_profile,
    own_dice,
    advice,
    game_growth,
    game_start_up,
)
