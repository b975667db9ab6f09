"""The numbers that make one built-in player differ from another. Everything is priced in points.

`make tune` starts from the values given here, and writes those that it finds to weights.csv.
"""

from dataclasses import dataclass, field, fields


def _weight(start: float, meaning: str) -> float:
    """Any positive number."""
    return field(default=start, metadata={"meaning": meaning, "is_share": False})


def _share(start: float, meaning: str) -> float:
    """A number between 0 and 1."""
    return field(default=start, metadata={"meaning": meaning, "is_share": True})


@dataclass(frozen=True)
class Weights:
    # Income
    pip: float = _weight(0.12, "points that a pip is worth with a whole game to come")
    brick: float = _weight(0.9, "a pip of brick, against the average")
    lumber: float = _weight(0.9, "a pip of lumber")
    wool: float = _weight(0.8, "a pip of wool")
    grain: float = _weight(1.1, "a pip of grain")
    ore: float = _weight(1.1, "a pip of ore")
    late_roads: float = _share(0.6, "what is left of brick's and lumber's worth at the end")
    scarce_pip: float = _share(0.7, "extra share for a resource that is rare on this board")
    variety: float = _weight(2.5, "extra pips for the first few of each resource")
    road_pair: float = _weight(0.2, "extra for each pip of brick that a pip of lumber matches")
    city_pair: float = _weight(0.3, "extra for each pip of ore that a pip of grain matches")
    harbor: float = _weight(0.8, "how much a harbor's better ratio adds to the pips that it serves")

    # The draft
    second_pick: float = _share(0.7, "how much the likely second settlement counts in the first")
    room: float = _weight(0.15, "share of the best site two roads away that counts in the draft")
    opening_road: float = _weight(0.4, "pips for each brick or lumber in the opening hand")

    # Building
    settlement: float = _weight(1.0, "a settlement, before its income")
    city: float = _weight(1.0, "a city, before its income")
    winning: float = _weight(2.0, "extra for a purchase that would win the game")
    last_piece: float = _weight(0.3, "extra for a city that frees the last settlement piece")
    block: float = _weight(0.3, "extra for a site that a rival could also take")
    cut: float = _weight(0.4, "extra for a site that cuts the Longest Road")
    road: float = _share(0.4, "share of a site's worth that the road which reaches it earns")
    far_site: float = _share(0.5, "what is left of that for each further road needed")
    spare_site: float = _share(0.3, "what is left of that for each site already in reach")
    contested: float = _share(0.6, "what is left of that if a rival's road is there first")

    # The awards
    longest_road: float = _weight(1.0, "the road that takes Longest Road")
    road_behind: float = _share(0.6, "what is left of that for each road still to go")
    road_ahead: float = _share(0.5, "what is left of that for each road of lead")
    road_early: float = _share(0.4, "what is left of that at the start of the game")
    road_dash: float = _weight(1.8, "two to four roads in a row that take it")
    take_award: float = _weight(0.5, "extra share for taking it from a rival who is about to win")
    largest_army: float = _weight(0.5, "extra for a card when one more knight takes Largest Army")
    army_behind: float = _share(0.7, "what is left of that for each knight still to go")
    army_ahead: float = _share(0.4, "what is left of that for each knight of lead")

    # Development cards
    dev_card: float = _weight(0.45, "a development card at the start, before the army")
    late_dev_card: float = _weight(0.45, "the same at the end")
    gamble: float = _share(0.5, "how much its chance of being the winning point counts")
    unblock: float = _weight(0.03, "extra for a card, for each own pip that the robber blocks")
    hold_knight: float = _weight(2.0, "blocked pips that it takes to play a knight")
    army_hurry: float = _weight(3.0, "the same pips, for a knight that the army needs")
    hold_monopoly: float = _weight(1.0, "gain that it takes to play a Monopoly early in the game")
    hold_plenty: float = _weight(0.4, "gain that it takes to play Year of Plenty")
    hold_roads: float = _weight(0.3, "worth of the first road that it takes to play Road Building")

    # The hand
    card: float = _weight(0.14, "a resource card in hand")
    scarce_card: float = _weight(0.6, "extra share for a card that one does not produce")
    saving: float = _share(0.8, "share of a purchase's profit that counts while it is put off")
    impatience: float = _weight(0.06, "how fast that fades with each roll of waiting")
    second_goal: float = _share(0.2, "how much the next best purchase counts too")
    caution: float = _weight(1.3, "how much a card that a 7 would take counts")

    # Rivals
    rival_pips: float = _weight(0.15, "points that each of a rival's pips counts for, early")
    rival_cards: float = _weight(0.5, "points that each of a rival's hidden cards counts for")
    rob_leader: float = _weight(0.35, "how fast the wish to rob a rival grows with their lead")
    own_hex: float = _weight(2.0, "an own pip blocked, against a rival's")
    only_source: float = _weight(0.5, "extra for blocking all of a rival's pips of a resource")
    steal: float = _weight(3.0, "a stolen card, in blocked pips")
    full_hand: float = _weight(0.15, "the same, for each card in the victim's hand")
    wanted_card: float = _weight(
        15.0, "the same, for each point that the card should add to my hand"
    )
    offer_margin: float = _weight(0.05, "gain that it takes to make an offer")
    accept_margin: float = _weight(0.04, "gain that it takes to accept one")
    feed_leader: float = _weight(0.04, "more gain for each point that the offer's maker is ahead")
    feed_building: float = _weight(
        0.08, "more gain if it is seen to complete a settlement or a city"
    )
    embargo: float = _weight(2.0, "no trade with a rival who may be this few points from winning")

    # These are not tuned, since they are for variations: see `Player`.
    carelessness: float = 0.0  # how far it misjudges each site, as a share of its worth
    taste: float = 0.03  # how far its liking for a site in the draft strays, as such a share
    foresight: float = 24.0  # the most purchases in a win that it will see
    trust_forecast: float = 0.5  # how far a forecast of the next roll holds for the robber's stay


NAMES = [weight.name for weight in fields(Weights)]
TUNED = {weight.name: weight.metadata for weight in fields(Weights) if weight.metadata}
