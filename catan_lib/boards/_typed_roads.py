"""Read roads as a player types them."""

import re
from itertools import pairwise

from catan_lib.boards import geometry
from catan_lib.boards.geometry import NAMES, Spots
from catan_lib.checks import quoted
from catan_lib.typed import items

Road = tuple[int, int]  # its two ends, the lower first


def typed_roads(roads: Spots) -> set[Road]:
    """The roads in text such as "D9-D8 E3-E4-E5", or in a list such as ["D8 D9", "E3 E4"].

    >>> sorted(typed_roads("a3 - A2-A1"))
    [(0, 1), (1, 2)]
    """
    paths = items(re.sub(r"\s*[-–—]\s*", "-", roads)) if isinstance(roads, str) else items(roads)
    found = set()
    for path in paths:
        names = re.split(r"[\s–—-]+", str(path).strip())
        if len(names) < 2:
            raise ValueError(f"give a road by its two ends, as in D9-D8, not {quoted(path)}")
        for a, b in pairwise(geometry.spot(name) for name in names):
            if b not in geometry.NEIGHBOURS[a]:
                raise ValueError(
                    f"no road joins {NAMES[a]} and {NAMES[b]}: they are not neighbours"
                )
            found.add((min(a, b), max(a, b)))
    return found
