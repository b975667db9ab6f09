"""An illegal move gets an error that names its rule, and changes nothing."""

import pytest
from scenes import BLUE, RED, WHITE, scene

from catan_lib import boards, game
from catan_lib.game.state.refusals import _SENTENCES, _WHAT_IS_DUE

RICH = "hand brick 4, lumber 4, wool 4, grain 4, ore 4"
LONG_ROAD = "roads C1-C2-C3-C4-C5-C6-C7-C8-C9-C10-C11"
RIVAL = f"{BLUE}; hand wool 1"
THREE = (f"{RED}; {RICH}; cards knight 2, year_of_plenty, road_building", RIVAL, WHITE)
BUT_POINTS = "cards knight 14, road_building 2, year_of_plenty 2, monopoly 2"

SCENES = {
    "draft": lambda: game.start(boards.beginner()),
    "poor": lambda: scene("settlements A1 A7; roads A1-A2-A3 A7-A6"),
    "rich": lambda: scene(*THREE),
    "to roll": lambda: scene(*THREE, turn="Red, before rolling"),
    "robbing": lambda: scene(*THREE, turn="Red, moving the robber"),
    "friendly": lambda: scene(turn="Red, moving the robber", settings="rules: friendly robber"),
    "no trading": lambda: scene(*THREE, settings="rules: no trading"),
    "one offer": lambda: scene(*THREE, settings="rules: offers 1"),
    "no ore": lambda: scene(THREE[0], f"{BLUE}; hand ore 15"),
    "only points": lambda: scene(f"{RED}; {RICH}", f"{BLUE}; {BUT_POINTS}"),
    "no deck": lambda: scene(f"{RED}; {RICH}", f"{BLUE}; {BUT_POINTS}, victory_point 5"),
    "blocked": lambda: scene(f"{RED} A2-A3; {RICH}", "settlements A3 F1; roads A3-B4 F1-F2"),
    "five settlements": lambda: scene(f"settlements C1 C3 C5 C7 C9; {LONG_ROAD}; {RICH}"),
    "four cities": lambda: scene(
        f"cities C1 C3 C5 C7; settlements C9; {LONG_ROAD}; {RICH}", settings="rules: 15 points"
    ),
    "fifteen roads": lambda: scene(f"settlements C1 C3; {LONG_ROAD}-D11-D10-D9-D8-D7; {RICH}"),
}
OFFER = "offer ore 1 for wool 1"
# A scene, the moves that lead on from it, the illegal move, and words of its error.
CASES = [
    ("draft", "", "road A1 A2", "must now place a settlement"),
    ("draft", "settlement A1", "settlement C5", "must now place a road"),
    ("draft", "settlement A1", "road A2 A3", "must touch the settlement just placed"),
    ("draft", "settlement A1, then road A1 A2", "settlement A1", "already occupied"),
    ("draft", "settlement A1, then road A1 A2", "settlement B2", "distance rule"),
    ("to roll", "", "road A2 A3", "must roll first"),
    ("to roll", "", "end", "must roll first"),
    ("to roll", "", "buy", "must roll first"),
    ("to roll", "", "trade ore 1 for wool 1 with 1", "must roll first"),
    ("to roll", "roll 7", "robber A2", "must discard first"),
    ("to roll", "roll 7", "play knight", "must discard first"),
    ("to roll", "roll 7", "discard ore 4, wool 4", "half their hand, rounded down: 10 cards"),
    ("to roll", "roll 7", "discard ore 10", "does not have those cards"),
    ("robbing", "", "end", "must move the robber first"),
    ("robbing", "", "robber C6", "must move to another hex"),
    ("robbing", "", "robber E3", "must steal"),
    ("robbing", "", "robber B4 from 1", "a building on that hex"),
    ("robbing", "", "robber A2 from 0", "only from a rival"),
    ("robbing", "", "robber C2 from 2 takes ore", "other player does not have"),
    ("robbing", "", "robber E3 from 1 takes nothing", "Blue has cards"),
    ("robbing", "", "robber E3 from 1 takes ore", "other player does not have"),
    ("friendly", "", "robber E3", "friendly robber"),
    ("friendly", "", "robber A2", "spares its mover too"),
    ("poor", "", "trade ore 5 for wool 1", "ratio for ore is 3:1"),
    ("poor", "", "road A3 A4", "it costs brick 1, lumber 1, and Red holds nothing"),
    ("poor", "", "settlement A3", "it costs brick 1, lumber 1, wool 1, grain 1"),
    ("poor", "", "city A1", "it costs grain 2, ore 3"),
    ("poor", "", "buy", "it costs wool 1, grain 1, ore 1"),
    ("poor", "", "play knight", "no such development card"),
    ("poor", "", "trade ore 3 for wool 1", "does not have those cards"),
    ("poor", "", OFFER, "does not have those cards"),
    ("poor", "resign", "end", "the game is over"),
    ("rich", "", "roll", "has rolled"),
    ("rich", "", "accept", "has rolled"),
    ("rich", "", "settlement A2", "distance rule"),
    ("rich", "", "settlement C5", "must touch one of its owner's roads"),
    ("rich", "", "city F1", "one of its owner's settlements"),
    ("rich", "city A1", "city A1", "one of its owner's settlements"),
    ("rich", "", "road A1 A2", "already occupied"),
    ("rich", "", "road C5 C6", "must connect"),
    ("blocked", "", "road A3 A4", "not through a rival's building"),
    ("five settlements", "", "settlement C11", "no such piece left"),
    ("four cities", "", "city C9", "no such piece left"),
    ("fifteen roads", "", "road D6 D7", "no such piece left"),
    ("no deck", "", "buy", "deck of development cards is empty"),
    ("only points", "", "buy knight", "no such card left"),
    ("rich", "buy monopoly", "play monopoly ore", "on the turn that it was bought"),
    ("rich", "play knight, then robber B4", "play knight", "only one development card"),
    ("rich", "play road_building", "end", "road from Road Building"),
    ("rich", "", "play year_of_plenty ore", "takes two cards"),
    ("no ore", "", "play year_of_plenty ore wool", "bank does not have"),
    ("no ore", "", "trade wool 3 for ore 1", "bank does not have"),
    ("rich", "", "trade ore 2 for wool 1", "ratio for ore is 3:1"),
    ("rich", "", "trade ore 2, grain 1 for wool 1", "ratio for ore is 3:1"),
    ("rich", "", "trade ore 3 for ore 1", "both sides"),
    ("rich", "", "trade ore 1, wool 1 for wool 1 with 1", "both sides"),
    ("rich", "", "trade ore 1 for nothing with 1", "no gifts"),
    ("rich", "", "trade ore 1 for wool 1 with 0", "and another player"),
    ("rich", "", "trade ore 1 for wool 2 with 1", "other player does not have"),
    ("rich", "", "offer ore 3 for wool 1", "one or two cards for one"),
    ("rich", OFFER, "end", "accept or decline"),
    ("rich", f"{OFFER}, then accept", "accept", "White does not have those cards"),
    ("rich", f"{OFFER}, then accept, then decline", "end", "trade with a player who accepted"),
    ("rich", f"{OFFER}, then accept, then decline", "trade brick 1 for wool 1 with 1", "offered"),
    ("one offer", f"{OFFER}, then decline, then decline", OFFER, "offers in a turn is 1"),
    ("no trading", "", OFFER, "no trading"),
    ("no trading", "", "trade ore 1 for wool 1 with 1", "no trading"),
]


def error_of(name, before, move):
    state = SCENES[name]().after(before) if before else SCENES[name]()
    table = state._table.tobytes()
    with pytest.raises(ValueError, match="is not allowed") as error:
        state.after(move)
    assert state._table.tobytes() == table
    return str(error.value)


@pytest.mark.parametrize(("name", "before", "move", "words"), CASES)
def test_an_illegal_move_names_its_rule_and_changes_nothing(name, before, move, words):
    assert words in error_of(name, before, move)


def test_every_rule_and_phase_has_a_case():
    errors = " ".join(error_of(*case[:3]) for case in CASES)
    for sentence in [*_SENTENCES.values(), *_WHAT_IS_DUE.values()]:
        pieces = [piece.split("}")[-1] for piece in sentence.split("{")]
        assert max(pieces, key=len) in errors
