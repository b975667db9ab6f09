"""The whole game, for two to four players. docs/game.md is its manual."""

from catan_lib.game._advice import advise
from catan_lib.game._notation import Move
from catan_lib.game._openings import try_openings
from catan_lib.game._picks import after_picks
from catan_lib.game._play import gain, play, summary
from catan_lib.game._play_out import chances, choose, play_out
from catan_lib.game._players import Player
from catan_lib.game._reading import read
from catan_lib.game._record import Record
from catan_lib.game._samples import deal, given, positions, records
from catan_lib.game._setup import RANKED, Rules
from catan_lib.game._state import State, start
from catan_lib.game._writing import text, write
from catan_lib.game.tuning import weights

__all__ = [
    "RANKED",
    "Move",
    "Player",
    "Record",
    "Rules",
    "State",
    "advise",
    "after_picks",
    "chances",
    "choose",
    "deal",
    "gain",
    "given",
    "play",
    "play_out",
    "positions",
    "read",
    "records",
    "start",
    "summary",
    "text",
    "try_openings",
    "weights",
    "write",
]
