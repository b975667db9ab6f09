"""The race again, slowly, with named cards and sets of spots.

It follows the same logic, so it catches slips in the compiled code, and not a wrong rule. It is
given the library's board, rules, targets and constants of patience, and repeats its other numbers.
"""

from collections import Counter, deque

import numpy as np
from plain import CARDS, OUTCOMES, RESOURCES

COST = {
    "road": Counter(brick=1, lumber=1),
    "settlement": Counter(brick=1, lumber=1, wool=1, grain=1),
    "city": Counter(grain=2, ore=3),
    "card": Counter(wool=1, grain=1, ore=1),
}
GOALS = ["city", "settlement", "card", "road"]  # in order of preference; "road" is Longest Road
SETTLEMENT, CITY = 1, 2  # the cards that each collects, and its points
AWARD_POINTS = 2
MOST_ROADS = 15
MOST_SETTLEMENTS = 5
FARTHEST = 4  # roads to a new settlement
NEW_RESOURCE_PIPS = 2
ROAD_PIPS = 2.5
WORTH_A_MONOPOLY = 3


class Racer:
    def __init__(self, plan, wants, patience):
        self.plan = plan
        self.wants = wants
        self.patience = dict(zip(COST, patience, strict=True))
        self.hand = Counter()
        self.cards = Counter()  # development cards in hand
        self.fresh = Counter()  # those of them that were bought this turn
        self.buildings = {}  # SETTLEMENT or CITY, by spot
        self.reach = set()  # the spots that its roads lead to
        self.roads = 0
        self.knights = 0

    def count(self, size):
        return list(self.buildings.values()).count(size)


class Race:
    def __init__(self, position, rules, racers, deck):
        board = position.board
        self.rules = rules
        self.racers = racers
        self.alone = not position.rivals
        self.racing = racers[:1] if self.alone else racers
        self.players = rules.players if self.alone else 2
        self.bystanders = set(position.taken)
        self.deck = [CARDS[card] for card in deck]
        self.robber = board.resources.index("desert")  # its place among the hexes, or None
        self.army_holder = None
        self.road_holder = None

        self.spots = list(board.intersections().index)
        corners = [text.split() for text in board.hexes().intersections]
        self.hexes = list(zip(board.resources, board.numbers, corners, strict=True))
        self.harbors = {spot: kind for kind, *ends in board.harbors for spot in ends}
        self.near = {spot: [] for spot in self.spots}
        for one_end, other_end in board.edges():
            self.near[one_end].append(other_end)
            self.near[other_end].append(one_end)

        for racer, spots in zip(racers, (position.settlements, position.rivals), strict=True):
            racer.buildings = dict.fromkeys(spots, SETTLEMENT)
            racer.reach = set(spots)
            if spots:
                self.take_opening_cards(racer, spots[-1])
        for spot in self.spots:
            for racer in racers:
                if spot in racer.buildings:
                    self.lay_free_road(racer, spot)

    def take_opening_cards(self, me, spot):
        for resource, number, corners in self.hexes:
            if number and spot in corners:
                me.hand[resource] += 1

    def lay_free_road(self, me, spot):
        def prospect(way):
            beyond = [site for site in self.near[way] if self.is_open(site)]
            return max((self.worth(me, site) for site in beyond), default=0)

        ways = [way for way in self.near[spot] if self.is_unclaimed(way)]
        if ways:
            me.reach.add(max(ways, key=prospect))
        me.roads += 1

    # The board

    def rival_of(self, me):
        first, second = self.racers
        return second if me is first else first

    def is_unclaimed(self, spot):
        return spot not in self.bystanders and not any(spot in racer.reach for racer in self.racers)

    def is_open(self, spot):
        """Whether the distance rule allows a settlement here."""
        built = self.bystanders.union(*(racer.buildings for racer in self.racers))
        return built.isdisjoint([spot, *self.near[spot]])

    def pips(self, buildings):
        pips = Counter()
        for resource, number, corners in self.hexes:
            pips[resource] += OUTCOMES.count(number) * cards_paid(buildings, corners)
        return pips

    def ratio(self, spots, resource):
        harbors = {self.harbors.get(spot) for spot in spots}
        if resource in harbors:
            return 2
        return 3 if "3:1" in harbors else 4

    # Where to build

    def worth(self, me, spot):
        """In pips: what it produces, a bonus for new resources, and what its harbor saves."""
        mine = self.pips(me.buildings)
        new = self.pips({spot: SETTLEMENT})
        worth = 0
        for resource in RESOURCES:
            worth += new[resource]
            if new[resource] and not mine[resource]:
                worth += NEW_RESOURCE_PIPS
            ratio_now = self.ratio(me.buildings, resource)
            ratio_then = self.ratio([*me.buildings, spot], resource)
            worth += (mine[resource] + new[resource]) * (1 / ratio_then - 1 / ratio_now)
        return round(worth, 6)

    def route(self, me):
        """The spots from my roads to my next settlement, or None."""
        most_roads = min(FARTHEST, MOST_ROADS - me.roads)
        paths = {spot: [spot] for spot in self.spots if spot in me.reach}
        queue = deque(paths)
        while queue:
            path = paths[queue.popleft()]
            if len(path) > most_roads:
                continue
            for near in self.near[path[-1]]:
                if near not in paths and self.is_unclaimed(near):
                    paths[near] = [*path, near]
                    queue.append(near)

        def net_worth(path):
            return round(self.worth(me, path[-1]) - ROAD_PIPS * len(path), 5)

        options = [path for spot, path in paths.items() if self.is_open(spot)]
        return max(options, key=net_worth, default=None)

    # What to buy

    def roads_for_award(self, me):
        return max(self.rules.road_length, self.rival_of(me).roads + 1)

    def knights_for_army(self, me):
        return max(self.rules.army_size, self.rival_of(me).knights + 1)

    def item_for(self, me, goal):
        """What to buy next toward a goal, or None if the plan has no more use for it."""
        if goal == "settlement":
            return self.item_for_a_settlement(me)
        if goal == "road":
            winnable = me.roads < MOST_ROADS and self.rival_of(me).roads < MOST_ROADS
            wanted = me.wants.road and self.road_holder is not me and winnable
        elif goal == "city":
            wanted = me.count(CITY) < me.wants.cities and me.count(SETTLEMENT) > 0
        else:
            knights = me.knights + me.cards["knight"]
            army = self.army_holder is me or knights >= self.knights_for_army(me)
            assured_points = me.cards["victory_point"] + AWARD_POINTS * army
            wanted = self.deck and assured_points < me.wants.card_points
        return goal if wanted else None

    def item_for_a_settlement(self, me):
        if len(me.buildings) >= me.wants.buildings:
            return None
        path = self.route(me)
        if path is None:
            return None
        if len(path) > 1:
            return "road"
        return "settlement" if me.count(SETTLEMENT) < MOST_SETTLEMENTS else None

    def missing(self, me, item, hand):
        """Cards that the hand still lacks for an item, once its spare cards are traded."""
        spare = hand - COST[item]
        lacking = COST[item] - hand
        trades = sum(spare[resource] // self.ratio(me.buildings, resource) for resource in spare)
        return lacking.total() - trades

    def saving_for(self, me):
        best, least = None, float("inf")
        for goal in GOALS:
            item = self.item_for(me, goal)
            if item is None:
                continue
            distance = max(0, self.missing(me, item, me.hand)) + me.patience[goal]
            if goal == "road":
                distance += self.roads_for_award(me) - me.roads - 1
            if distance < least:
                best, least = item, distance
        return best

    def need(self, me, item):
        """By resource, how badly it is needed: the cards short, and then the fewer pips."""
        cost = COST[item or "road"]
        pips = self.pips(me.buildings)
        return {name: (cost[name] - me.hand[name], -pips[name]) for name in RESOURCES}

    def most_needed(self, me, item):
        return max(RESOURCES, key=self.need(me, item).get)

    # Buying

    def trade(self, me, item):
        """Make one trade toward an item, and say whether there was one to make."""
        spare = me.hand - COST[item]
        lacking = COST[item] - me.hand
        ratios = {resource: self.ratio(me.buildings, resource) for resource in RESOURCES}
        tradable = [resource for resource in RESOURCES if spare[resource] >= ratios[resource]]
        if not tradable or not lacking:
            return False
        give = min(tradable, key=lambda resource: (ratios[resource], -spare[resource]))
        take = self.most_needed(me, item)
        me.hand[give] -= ratios[give]
        me.hand[take] += 1
        return True

    def lay_road(self, me):
        if self.item_for(me, "settlement") == "road":
            me.reach.add(self.route(me)[1])
        me.roads += 1
        assert me.roads <= MOST_ROADS
        if me.roads >= self.roads_for_award(me):
            self.road_holder = me

    def buy(self, me, item):
        while self.trade(me, item):
            pass
        assert me.hand >= COST[item]
        me.hand -= COST[item]
        if item == "road":
            self.lay_road(me)
        elif item == "settlement":
            (spot,) = self.route(me)
            assert self.is_open(spot)
            me.buildings[spot] = SETTLEMENT
        elif item == "city":
            settlements = [spot for spot in self.spots if me.buildings.get(spot) == SETTLEMENT]
            richest = max(settlements, key=lambda spot: self.pips({spot: SETTLEMENT}).total())
            me.buildings[richest] = CITY
        else:
            card = self.deck.pop(0)
            me.cards[card] += 1
            me.fresh[card] += 1

    def fears_a_seven(self, me):
        held = me.hand.total()
        at_risk = held // 2 if held > self.rules.discard_limit else 0
        seven_comes = 1 - (5 / 6) ** self.players
        return at_risk * seven_comes > me.plan.caution

    def next_purchase(self, me, wanted):
        """The wanted item, or one that does not delay it, or in fear of a 7 any item; or None."""
        missing_now = self.missing(me, wanted, me.hand)
        if missing_now <= 0:
            return wanted
        items = [self.item_for(me, goal) for goal in GOALS]
        affordable = [item for item in items if item and self.missing(me, item, me.hand) <= 0]
        for item in affordable:
            needs_no_trade = me.hand >= COST[item]
            if needs_no_trade and self.missing(me, wanted, me.hand - COST[item]) <= missing_now:
                return item
        if affordable and self.fears_a_seven(me):
            return affordable[0]
        return None

    def spend(self, me):
        while not self.has_won(me):
            wanted = self.saving_for(me)
            if wanted is None:
                return
            item = self.next_purchase(me, wanted)
            if item:
                self.buy(me, item)
                continue
            dumped = self.fears_a_seven(me) and self.trade(me, wanted)
            if not dumped:
                return

    # The robber

    def harm(self, me, place):
        """The cards that the robber here would block for my rival, less those it would for me."""
        if place is None:
            return 0
        _, number, corners = self.hexes[place]
        theirs = cards_paid(self.rival_of(me).buildings, corners)
        mine = cards_paid(me.buildings, corners)
        # Forecasts are kept in single precision, which decides between hexes that are level.
        rolls_before_a_seven = float(np.float32(OUTCOMES.count(number) / 6))
        return rolls_before_a_seven * (theirs - mine)

    def can_steal(self, me, place):
        rival = self.rival_of(me)
        _, _, corners = self.hexes[place]
        return rival.hand.total() > 0 and cards_paid(rival.buildings, corners) > 0

    def robber_place(self, me):
        if not self.rival_of(me).buildings:
            return None
        places = [place for place in range(len(self.hexes)) if place != self.robber]
        return max(places, key=lambda place: self.harm(me, place) + self.can_steal(me, place))

    def rob(self, me, draw):
        """Move the robber and steal. `draw`, from 0 to 1, picks the card."""
        self.robber = self.robber_place(me)
        rival = self.rival_of(me)
        if self.robber is None:  # alone, the card comes from someone else at the table
            me.hand[RESOURCES[int(draw * len(RESOURCES))]] += self.rules.knight_take
        elif self.can_steal(me, self.robber):
            cards = [resource for resource in RESOURCES for _ in range(rival.hand[resource])]
            stolen = cards[int(draw * len(cards))]
            rival.hand[stolen] -= 1
            me.hand[stolen] += 1

    # Development cards

    def swing(self, me):
        return self.harm(me, self.robber_place(me)) - self.harm(me, self.robber)

    def plays_knight(self, me):
        if me.cards["knight"] == me.fresh["knight"]:
            return False
        return self.army_holder is not me or self.swing(me) >= me.plan.hold

    def card_after_roll(self, me):
        playable = me.cards - me.fresh
        wants_a_road = "road" in (self.item_for(me, "road"), self.item_for(me, "settlement"))
        most_of_a_kind = max(self.rival_of(me).hand.values(), default=0)
        if playable["road_building"] and wants_a_road:
            return "road_building"
        if playable["year_of_plenty"] and self.saving_for(me):
            return "year_of_plenty"
        if playable["monopoly"] and (self.alone or most_of_a_kind >= WORTH_A_MONOPOLY):
            return "monopoly"
        return "knight" if self.plays_knight(me) else None

    def play(self, me, card, draw):
        me.cards[card] -= 1
        if card == "knight":
            self.rob(me, draw)
            me.knights += 1
            if me.knights >= self.knights_for_army(me):
                self.army_holder = me
        elif card == "road_building":
            for _ in range(min(2, MOST_ROADS - me.roads)):
                self.lay_road(me)
        elif card == "year_of_plenty":
            for _ in range(2):
                me.hand[self.most_needed(me, self.saving_for(me))] += 1
        elif self.alone:  # a Monopoly, on the others at the table
            me.hand[self.most_needed(me, self.saving_for(me))] += self.rules.monopoly_take
        else:
            rival = self.rival_of(me)
            commonest = max(RESOURCES, key=lambda resource: rival.hand[resource])
            me.hand[commonest] += rival.hand.pop(commonest)

    # The score

    def card_points(self, me):
        return me.cards["victory_point"] + AWARD_POINTS * (self.army_holder is me)

    def points(self, me):
        road_points = AWARD_POINTS * (self.road_holder is me)
        return sum(me.buildings.values()) + self.card_points(me) + road_points

    def has_won(self, me):
        if not me.plan.victory:
            return self.points(me) >= self.rules.points
        return (
            me.count(CITY) >= me.wants.cities
            and len(me.buildings) >= me.wants.buildings
            and self.card_points(me) >= me.wants.card_points
            and (self.road_holder is me or not me.wants.road)
        )

    # Turns

    def discard(self, me):
        wanted = self.saving_for(me)
        for _ in range(me.hand.total() // 2):
            held = [resource for resource in RESOURCES if me.hand[resource]]
            me.hand[min(held, key=self.need(me, wanted).get)] -= 1

    def collect_or_discard(self, total):
        for me in self.racing:
            if total == 7 and me.hand.total() > self.rules.discard_limit:
                self.discard(me)
            for place, (resource, number, corners) in enumerate(self.hexes):
                if number == total and place != self.robber:
                    me.hand[resource] += cards_paid(me.buildings, corners)

    def turn(self, me, total, seven_draw, knight_draw):
        knight_first = self.plays_knight(me) and self.swing(me) > me.plan.waste
        if knight_first:
            self.play(me, "knight", knight_draw)
        self.collect_or_discard(total)
        if total == 7:
            self.rob(me, seven_draw)
        card = None if knight_first else self.card_after_roll(me)
        if card:
            self.play(me, card, knight_draw)
        self.spend(me)
        me.fresh.clear()

    def bystanders_turn(self, total, card_draw, whom_draw):
        """Someone else rolls. On a 7 they rob the lone racer as often as any other player."""
        _, bystander = self.racers
        self.collect_or_discard(total)
        if total != 7:
            return
        if whom_draw * (self.players - 1) < 1:
            self.rob(bystander, card_draw)
        else:
            self.robber = None

    def run(self, totals, steal_draws):
        """The winner's seat and the rolls that it took, or None."""
        for roll, total in enumerate(totals):
            seat = roll % self.players
            if seat >= len(self.racing):
                self.bystanders_turn(total, *steal_draws[roll])
                continue
            me = self.racers[seat]
            self.turn(me, total, *steal_draws[roll])
            if self.has_won(me):
                return seat, roll + 1
        return None


def cards_paid(buildings, corners):
    """The cards that a hex with these corners pays these buildings."""
    return sum(buildings.get(spot, 0) for spot in corners)
