"""The whole game, for two to four players. docs/game.md is its manual."""

from catan_lib.game.advice.advise import advise
from catan_lib.game.advice.fairness import fair_board, wins_by_seat
from catan_lib.game.advice.openings import try_openings
from catan_lib.game.advice.picks import after_picks
from catan_lib.game.advice.tactics import winning_line
from catan_lib.game.formats.reading import read
from catan_lib.game.formats.writing import text, write
from catan_lib.game.players.player import Player
from catan_lib.game.playing.play import gain, play, summary
from catan_lib.game.playing.play_out import chances, choose, play_out
from catan_lib.game.playing.samples import deal, given, positions, records
from catan_lib.game.playing.tuning import weights
from catan_lib.game.state.notation import Move
from catan_lib.game.state.record import Record
from catan_lib.game.state.setup import RANKED, Rules
from catan_lib.game.state.state import State, start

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
    "fair_board",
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
    "winning_line",
    "wins_by_seat",
    "write",
]
