"""The island's shape as arrays, for the compiled rules. `boards.geometry` numbers its places."""

import numpy as np

from catan_lib.boards import geometry
from catan_lib.compiled import inner
from catan_lib.rules import PIPS

HEXES = len(geometry.CORNERS)
CORNERS = len(geometry.NAMES)
EDGES = len(geometry.EDGES)

ENDS = np.array(geometry.EDGES, dtype=np.int64)  # the two corners of each edge
CORNERS_OF = np.array(geometry.CORNERS, dtype=np.int64)  # the six corners of each hex
PIPS_OF = np.array([PIPS.get(total, 0) for total in range(13)], dtype=np.int64)
TOUCHES = np.array([[corner in ring for ring in CORNERS_OF] for corner in range(CORNERS)])

_MEETING = [[edge for edge in range(EDGES) if corner in ENDS[edge]] for corner in range(CORNERS)]
EDGE_COUNT = np.array([len(edges) for edges in _MEETING], dtype=np.int64)
# The three edges at each corner. A corner of the coast that has only two repeats its first.
EDGES_AT = np.array([[*edges, edges[0]][:3] for edges in _MEETING], dtype=np.int64)
_BOTH_ENDS = ENDS.sum(axis=1)


@inner
def across(edge: int, corner: int) -> int:
    """The corner at the other end of an edge."""
    return int(_BOTH_ENDS[edge] - corner)
