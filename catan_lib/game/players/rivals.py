"""Who is ahead, as far as a player can tell."""

from catan_lib.compiled import inner
from catan_lib.game.engine.cards import cards_in, size
from catan_lib.game.engine.luck import Occasion
from catan_lib.game.engine.table import SEATS, View, points_shown
from catan_lib.game.players.mind import Mind
from catan_lib.game.players.sight import dev_cards_held, whim


@inner
def likely_points(view: View, me: Mind, seat: int) -> float:
    return points_shown(view, seat) + me.weights.rival_cards * dev_cards_held(view, seat)


@inner
def lead_of(view: View, me: Mind, rival: int) -> float:
    """How much nearer a rival is to winning than I am, in points: those in hand, and income."""
    points = likely_points(view, me, rival) - likely_points(view, me, view.to_move)
    pips = size(cards_in(view.pips[rival])) - size(cards_in(view.pips[view.to_move]))
    return points + me.weights.rival_pips * min(me.notes.future, 1.0) * pips


@inner
def tie_break(view: View, rival: int) -> float:
    """A hair's breadth of luck, so that no seat is favoured among equals."""
    return 1e-9 * whim(view, Occasion.TIE, SEATS * view.moves + rival)
