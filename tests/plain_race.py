"""The race again, slowly, with lists of cards and sets of spots. It sees only a board's tables.

It follows the same logic, so it catches slips in the compiled code, and not a wrong rule.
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
GOALS = ["city", "settlement", "card", "road"]


class Racer:
    def __init__(self, plan, wants, patience):
        self.plan, self.wants = (
            plan,
            dict(zip(("cities", "buildings", "points", "road"), wants, strict=True)),
        )
        self.patience = dict(zip(COST, patience, strict=True))
        self.hand, self.cards, self.fresh = Counter(), Counter(), Counter()
        self.buildings, self.reach, self.roads, self.knights = {}, set(), 0, 0


class Race:
    def __init__(self, position, rules, racers, deck):
        board, self.rules, self.deck = position.board, rules, [CARDS[card] for card in deck]
        self.spots = list(board.intersections().index)
        self.hexes = [
            (r, n, corners.split())
            for r, n, corners in zip(
                board.resources, board.numbers, board.hexes().intersections, strict=True
            )
        ]
        self.near = {
            s: [b if a == s else a for a, b in board.edges() if s in (a, b)] for s in self.spots
        }
        self.docks = {spot: kind for kind, *ends in board.harbors for spot in ends}
        self.robber, self.army, self.road = board.resources.index("desert"), None, None
        self.racers, self.alone, self.bystanders = racers, not position.rivals, set(position.taken)
        for racer, spots in zip(racers, (position.settlements, position.rivals), strict=True):
            racer.buildings, racer.reach = dict.fromkeys(spots, 1), set(spots)
            for resource, number, corners in self.hexes:
                racer.hand[resource] += bool(number and spots and spots[-1] in corners)
        for spot in self.spots:
            for me in (racer for racer in racers if spot in racer.buildings):
                ways = [way for way in self.near[spot] if self.unclaimed(way)]
                prospects = {
                    way: max(self.worth(me, s) * self.is_open(s) for s in self.near[way])
                    for way in ways
                }
                me.reach.update([max(ways, key=prospects.get)] if ways else [])
                me.roads += 1

    def other(self, me):
        return self.racers[me is self.racers[0]]

    def unclaimed(self, spot):
        return spot not in self.bystanders and not any(spot in racer.reach for racer in self.racers)

    def is_open(self, spot):
        built = self.bystanders.union(*(racer.buildings for racer in self.racers))
        return not built & {spot, *self.near[spot]}

    def pips(self, buildings):
        found = Counter()
        for resource, number, corners in self.hexes:
            found[resource] += OUTCOMES.count(number) * sum(
                buildings.get(spot, 0) for spot in corners
            )
        return found

    def ratio(self, spots, resource):
        kinds = {self.docks.get(spot) for spot in spots}
        return 2 if resource in kinds else 3 if "3:1" in kinds else 4

    def worth(self, me, spot):
        mine, new = self.pips(me.buildings), self.pips({spot: 1})
        saved = {
            r: 1 / self.ratio([*me.buildings, spot], r) - 1 / self.ratio(me.buildings, r)
            for r in RESOURCES
        }
        return round(
            sum(
                new[r] + 2 * (new[r] and not mine[r]) + (mine[r] + new[r]) * saved[r]
                for r in RESOURCES
            ),
            6,
        )

    def route(self, me):
        """The spots from my roads to my next settlement, or None."""
        paths = {spot: [spot] for spot in self.spots if spot in me.reach}
        queue = deque(paths)
        while queue:
            path = paths[queue.popleft()]
            for near in self.near[path[-1]]:
                if (
                    near not in paths
                    and self.unclaimed(near)
                    and len(path) <= min(4, 15 - me.roads)
                ):
                    paths[near] = [*path, near]
                    queue.append(near)
        options = [path for spot, path in paths.items() if self.is_open(spot)]
        return max(
            options,
            key=lambda path: round(self.worth(me, path[-1]) - 2.5 * len(path), 5),
            default=None,
        )

    def item_for(self, me, goal):
        other, sizes = self.other(me), Counter(me.buildings.values())
        if goal == "settlement":
            path = self.route(me) if len(me.buildings) < me.wants["buildings"] else None
            return path and ("road" if len(path) > 1 else goal if sizes[1] < 5 else None)
        army = self.army is me or me.knights + me.cards["knight"] >= max(
            self.rules.army_size, other.knights + 1
        )
        wanted = {
            "road": me.wants["road"] and self.road is not me and me.roads < 15 > other.roads,
            "city": sizes[2] < me.wants["cities"] and sizes[1],
            "card": self.deck and me.cards["victory_point"] + 2 * army < me.wants["points"],
        }
        return goal if wanted[goal] else None

    def missing(self, me, item, hand):
        trades = sum(n // self.ratio(me.buildings, r) for r, n in (hand - COST[item]).items())
        return (COST[item] - hand).total() - trades

    def saving_for(self, me):
        behind = max(self.rules.road_length, self.other(me).roads + 1) - me.roads - 1
        options = [
            (
                max(0, self.missing(me, item, me.hand))
                + me.patience[goal]
                + behind * (goal == "road"),
                item,
            )
            for goal in GOALS
            if (item := self.item_for(me, goal))
        ]
        return min(options, key=lambda option: option[0], default=(0, None))[1]

    def lack(self, me, item):
        pips = self.pips(me.buildings)
        return {r: (COST[item or "road"][r] - me.hand[r], -pips[r]) for r in RESOURCES}

    def neediest(self, me, item):
        return max(RESOURCES, key=self.lack(me, item).get)

    def trade(self, me, item):
        extra = me.hand - COST[item]
        givers = [r for r in RESOURCES if extra[r] >= self.ratio(me.buildings, r)]
        if not givers or not COST[item] - me.hand:
            return False
        give, take = (
            min(givers, key=lambda r: (self.ratio(me.buildings, r), -extra[r])),
            self.neediest(me, item),
        )
        me.hand[give] -= self.ratio(me.buildings, give)
        me.hand[take] += 1
        return True

    def lay_road(self, me):
        if self.item_for(me, "settlement") == "road":
            me.reach.add(self.route(me)[1])
        me.roads += 1
        assert me.roads <= 15
        if me.roads >= max(self.rules.road_length, self.other(me).roads + 1):
            self.road = me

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
            me.buildings[spot] = 1
        elif item == "city":
            small = [spot for spot in self.spots if me.buildings.get(spot) == 1]
            me.buildings[max(small, key=lambda spot: self.pips({spot: 1}).total())] = 2
        else:
            me.cards[self.deck[0]] += 1
            me.fresh[self.deck.pop(0)] += 1

    def spend(self, me):
        while not self.won(me) and (wanted := self.saving_for(me)):
            short, held = self.missing(me, wanted, me.hand), me.hand.total()
            within = [
                i
                for goal in GOALS
                if (i := self.item_for(me, goal)) and self.missing(me, i, me.hand) <= 0
            ]
            harmless = [
                i
                for i in within
                if me.hand >= COST[i] and self.missing(me, wanted, me.hand - COST[i]) <= short
            ]
            seven_comes = 1 - (5 / 6) ** (self.rules.players if self.alone else 2)
            at_risk = held // 2 if held > self.rules.discard_limit else 0
            nervous = at_risk * seven_comes > me.plan.caution
            if choices := [wanted] if short <= 0 else harmless or (within if nervous else []):
                self.buy(me, choices[0])
            elif not (nervous and self.trade(me, wanted)):
                break

    def harm(self, me, place):
        if place is None:
            return 0
        _, number, corners = self.hexes[place]
        theirs, mine = (
            sum(r.buildings.get(spot, 0) for spot in corners) for r in (self.other(me), me)
        )
        # Forecasts are kept in single precision, which decides between hexes that are level.
        rolls_before_a_seven = float(np.float32(OUTCOMES.count(number) / 6))
        return rolls_before_a_seven * (theirs - mine)

    def can_rob(self, me, place):
        return bool(
            self.other(me).hand.total()
            and set(self.hexes[place][2]) & set(self.other(me).buildings)
        )

    def best_place(self, me):
        places = [place for place in range(19) if place != self.robber and self.other(me).buildings]
        return max(
            places,
            key=lambda place: self.harm(me, place) + self.can_rob(me, place),
            default=None,
        )

    def rob(self, me, draw):
        self.robber, other = self.best_place(me), self.other(me)
        if self.robber is None:
            me.hand[RESOURCES[int(5 * draw)]] += self.rules.knight_take
        elif self.can_rob(me, self.robber):
            cards = [r for r in RESOURCES for _ in range(other.hand[r])]
            other.hand[card := cards[int(draw * len(cards))]] -= 1
            me.hand[card] += 1

    def playable(self, me, before_roll):
        held, other = me.cards - me.fresh, self.other(me)
        swing = (
            self.harm(me, self.best_place(me)) - self.harm(me, self.robber) if held["knight"] else 0
        )
        knight = held["knight"] and (self.army is not me or swing >= me.plan.hold)
        if before_roll:
            return "knight" if knight and swing > me.plan.waste else None
        uses = {
            "road_building": "road" in (self.item_for(me, "road"), self.item_for(me, "settlement")),
            "year_of_plenty": self.saving_for(me),
            "monopoly": self.alone or max(other.hand.values(), default=0) >= 3,
            "knight": knight,
        }
        return next((card for card, useful in uses.items() if held[card] and useful), None)

    def play(self, me, card, draw):
        me.cards[card] -= 1
        other = self.other(me)
        if card == "knight":
            self.rob(me, draw)
            me.knights += 1
            if me.knights >= max(self.rules.army_size, other.knights + 1):
                self.army = me
        elif card == "road_building":
            for _ in range(min(2, 15 - me.roads)):
                self.lay_road(me)
        elif card == "year_of_plenty" or self.alone:
            for cards in (1, 1) if card == "year_of_plenty" else (self.rules.monopoly_take,):
                me.hand[self.neediest(me, self.saving_for(me))] += cards
        else:
            most = max(RESOURCES, key=lambda r: other.hand[r])
            me.hand[most] += other.hand.pop(most)

    def collect(self, me, total):
        if total == 7 and me.hand.total() > self.rules.discard_limit:
            wanted = self.saving_for(me)
            for _ in range(me.hand.total() // 2):
                me.hand[
                    min((r for r in RESOURCES if me.hand[r]), key=self.lack(me, wanted).get)
                ] -= 1
        for place, (resource, number, corners) in enumerate(self.hexes):
            if number == total and place != self.robber:
                me.hand[resource] += sum(me.buildings.get(spot, 0) for spot in corners)

    def points(self, me):
        return (
            sum(me.buildings.values())
            + me.cards["victory_point"]
            + 2 * (self.army is me)
            + 2 * (self.road is me)
        )

    def won(self, me):
        if not me.plan.victory:
            return self.points(me) >= self.rules.points
        cities, from_cards = (
            list(me.buildings.values()).count(2),
            me.cards["victory_point"] + 2 * (self.army is me),
        )
        held = {
            "cities": cities,
            "buildings": len(me.buildings),
            "points": from_cards,
            "road": self.road is me,
        }
        return all(held[part] >= wanted for part, wanted in me.wants.items())

    def run(self, totals, steal_draws):
        """The winner's seat and the rolls that it took, or None."""
        players = self.rules.players if self.alone else 2
        for roll, (total, (seven_draw, knight_draw)) in enumerate(
            zip(totals, steal_draws, strict=True)
        ):
            me = self.racers[roll % players] if roll % players < 2 - self.alone else None
            if early := me and self.playable(me, before_roll=True):
                self.play(me, early, knight_draw)
            for racer in self.racers[: 2 - self.alone]:
                self.collect(racer, total)
            if total == 7 and (me or knight_draw * (players - 1) < 1):
                self.rob(me or self.racers[1], seven_draw)
            elif total == 7:
                self.robber = None
            if me:
                if not early and (card := self.playable(me, before_roll=False)):
                    self.play(me, card, knight_draw)
                self.spend(me)
                me.fresh.clear()
                if self.won(me):
                    return roll % players, roll + 1
        return None
