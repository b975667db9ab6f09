"""The unsigned web page that simulates building times."""

from catan_kit.ledger._values import Values
from catan_lib import boards, income, trade


def computed() -> Values:
    board = boards.beginner()
    tallies = [income.by_total(board.production(pair)) for pair in board.pairs()]
    return {
        "bank": trade.ratios()["ore"],
        "harbors": (trade.ratios("3:1")["ore"], trade.ratios("ore")["ore"]),
        "opening_tally": max(tally.max() for tally in tallies),
    }
