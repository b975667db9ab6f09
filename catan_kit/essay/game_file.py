"""Open a reader's position or game, with what there is to say about how it was read."""

import warnings
from pathlib import Path

from catan_kit.essay.words import listing
from catan_lib import game


def read(file: Path) -> tuple[game.Record, list[str]]:
    """The record in a file, and notes in plain words on what was left out or seems unusual."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        record = game.read(file)
    notes = [f"{warning.message}." for warning in caught if warning.category is UserWarning]
    if without := [record.start.names[seat] for seat in record.hands_left_out]:
        notes.append(f"No hand is given for {listing(without)}, so `hand 0` is assumed.")
    return record, notes
