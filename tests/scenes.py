"""Small positions on the beginners' board, for the tests of the game's rules.

Its hexes, by their top corners:

              A2 ore 10    A4 wool 2     A6 lumber 9
        B2 grain 12   B4 brick 6   B6 wool 4    B8 brick 10
  C2 grain 9  C4 lumber 11  C6 desert   C8 lumber 3   C10 ore 8
        D3 lumber 8   D5 ore 3     D7 grain 4   D9 wool 5
              E3 brick 5   E5 grain 6    E7 wool 11
"""

from catan_lib import game, rules

RED = "settlements A1 A7; roads A1-A2 A7-A6"
BLUE = "settlements F1 F7; roads F1-F2 F7-F6"
WHITE = "settlements C1 C11; roads C1-D1 C11-D11"


def scene(red=RED, blue=BLUE, *others, turn="Red, after rolling", settings=""):
    seats = zip(("Red", "Blue", "White", "Orange"), (red, blue, *others), strict=False)
    lines = [f"{name}: {pieces}" for name, pieces in seats]
    return game.read("\n".join([rules.BEGINNER_BOARD, settings, f"to move: {turn}", *lines])).start


def hand(state, seat):
    return {name: count for name, count in state.hands.loc[seat].items() if count}


def listed(state, start=""):
    return {str(move) for move in state.moves() if str(move).startswith(start)}
