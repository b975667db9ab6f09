"""How far a task of many simulations has come: one progress bar, and a count of its games."""

import io
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from catan_lib import simulation

games_played = 0  # whole games and play-outs, since this process began
_counting = threading.Lock()


def count_games(games: int) -> None:
    global games_played
    with _counting:
        games_played += games


@contextmanager
def one_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Show one bar, in place of each simulation's own. Yields a function to add a share to it."""
    screen = simulation.screen
    layout = label + " {percentage:3.0f}%|{bar:30}| {remaining} left"
    with tqdm(
        total=1, file=screen(), disable=None, delay=1, leave=False, miniters=0, bar_format=layout
    ) as bar:

        def advance(share: float) -> None:
            bar.update(min(share, 1 - bar.n))

        simulation.screen = io.StringIO  # no terminal, so the bars inside stay off
        try:
            yield advance
        finally:
            simulation.screen = screen
