"""A progress bar for long work. It shows after a second and vanishes when the work ends."""

from collections.abc import Callable, Iterable
from typing import TextIO, TypeVar

from tqdm import tqdm

Step = TypeVar("Step")

# None means standard error, if that is a terminal. A notebook puts its own screen here.
screen: Callable[[], TextIO | None] = lambda: None  # noqa: E731


def bar(steps: Iterable[Step], total: int) -> Iterable[Step]:
    layout = "simulating {percentage:3.0f}%|{bar:30}| {remaining} left"
    return tqdm(
        steps, total=total, file=screen(), disable=None, delay=1, leave=False, bar_format=layout
    )
