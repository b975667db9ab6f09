"""The whole game, for two to four players. docs/game.md is its manual."""

from catan_lib.game._notation import Move
from catan_lib.game._reading import read
from catan_lib.game._record import Record
from catan_lib.game._setup import RANKED, Rules
from catan_lib.game._state import State, start
from catan_lib.game._writing import text, write

__all__ = ["RANKED", "Move", "Record", "Rules", "State", "read", "start", "text", "write"]
