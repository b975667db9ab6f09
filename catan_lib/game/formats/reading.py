"""Open a position or a game, typed or from Colonist."""

import os
import re
from pathlib import Path

from catan_lib.checks import at_most, quoted, whole
from catan_lib.files import decoded
from catan_lib.game.formats.colonist import read_replay
from catan_lib.game.formats.typed_game import read_typed
from catan_lib.game.state.record import Record

MAX_BYTES = 20_000_000
MAX_TYPED = 3_000_000  # characters
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\d])')


def read(path: str | Path, *, seed: int = 0) -> Record:
    """The Record in a typed position or game, or in a replay from Colonist.

    In place of the file's path, you may give its text. An impossible position or move raises
    ValueError, with its line. The seed settles the luck of any moves that you play on from there.
    The formats are in docs/positions.md.

    >>> record = read('''
    ...             ore 10   wool 2   lumber 9
    ...        grain 12  brick 6   wool 4   brick 10
    ...     grain 9  lumber 11  desert  lumber 3  ore 8
    ...        lumber 8   ore 3   grain 4   wool 5
    ...             brick 5   grain 6   wool 11
    ...     to move: Red, after rolling
    ...     Red: settlements F3 D9; roads D9-D8 F3-F4; hand ore 3, grain 2
    ...     Blue: settlements C2 E6; roads C2-C3 E6-E7; hand 5
    ...     moves:
    ...     city F3
    ... ''')
    >>> record.start.points.tolist(), record.end.points.tolist()
    ([2, 2], [3, 2])
    """
    seed = whole("seed", seed)
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"give a file's path or its text, not {quoted(path)}")
    if isinstance(path, str) and _is_the_text_itself(path):
        at_most("the length of the text", len(path), MAX_BYTES)
        source, text = "the game", decoded(path.encode(errors="replace"), MAX_BYTES)
    else:
        source, text = Path(path).name, decoded(path, MAX_BYTES)
    if not text.strip():
        raise ValueError(f"{source} is empty")
    if _JSON.match(text) or '"eventHistory"' in text:
        return read_replay(text, source, seed)
    at_most(f"{source}: the number of characters", len(text), MAX_TYPED)
    return read_typed(text, source, seed)


def _is_the_text_itself(text: str) -> bool:
    if os.path.exists(text):  # noqa: PTH110  (Path.exists fails on a very long name)
        return False
    return "\n" in text or "\r" in text or bool(_JSON.match(text))
