"""Where each player's cards came from, and where they went. Nothing here is simulated."""

from collections import Counter
from functools import cache

import numpy as np
import pandas as pd

from catan_lib import game
from catan_lib.review._moments import moments_of
from catan_lib.rules import OUTCOMES

GAINS = ("collected", "stole", "monopolised", "from_plenty", "from_players", "from_bank")
LOSSES = ("robbed", "lost_to_monopoly", "discarded", "to_players", "to_bank", "spent")


def accounts(record: game.Record) -> pd.DataFrame:
    """Each player's resource cards over a record, with a row for each player.

    `at_start` (after any draft), plus the gains and less the losses, is `in_hand`. Gains and losses
    are named as in `game.play`. Three more columns are about the dice:

    :expected: what the buildings that stood at each roll bring on average, with no robber
    :blocked: what the robber kept them from collecting
    :dice_luck: `collected` and `blocked` together, less `expected`
    """
    moments = [moment for moment in moments_of(record) if moment.turn > 0]
    start, end = (moments[0].before, moments[-1].after) if moments else (record.end, record.end)

    @cache
    def pips(corner: str) -> int:
        return int(start.board.pips([corner]).sum())

    expected = np.zeros(start.players)
    for state in (moment.before for moment in moments if moment.move.kind == "roll"):
        settlements, cities = state.settlements, state.cities
        for seat in range(state.players):
            expected[seat] += sum(map(pips, settlements[seat] + 2 * cities[seat])) / OUTCOMES

    moved = end.accounts - start.accounts
    cards = moved[[*GAINS, *LOSSES]].assign(
        in_hand=end.hand_sizes,
        expected=expected,
        blocked=moved.blocked,
        dice_luck=moved.collected + moved.blocked - expected,
    )
    cards.insert(0, "at_start", start.hand_sizes)
    return cards.set_axis(pd.Index(start.names, name="player"))


def thefts(record: game.Record) -> pd.DataFrame:
    """The cards that each `thief` took from each `victim`, by the `robber` and by `monopoly`."""
    taken: Counter[tuple[int, int, str]] = Counter()
    for moment in moments_of(record):
        if moment.is_steal or moment.move.card == "monopoly":
            way = "robber" if moment.move.kind == "robber" else "monopoly"
            for victim, lost in enumerate(moment.before.hand_sizes - moment.after.hand_sizes):
                taken[moment.seat, victim, way] += lost

    names = record.start.names
    rows = [
        (names[thief], names[victim], *(taken[thief, victim, w] for w in ("robber", "monopoly")))
        for thief in range(len(names))
        for victim in range(len(names))
        if thief != victim
    ]
    table = pd.DataFrame(rows, columns=["thief", "victim", "robber", "monopoly"])
    return table.set_index(["thief", "victim"])
