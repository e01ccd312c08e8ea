"""Libertalia a second time, straight from the rules, sharing nothing with the engine.

Each generator yields (seat, the legal answers) and is sent the answer. Tiles are words, and crew
are ranks. Chance comes from outside: `deal()` gives a campaign's crew and booty, and `draw(seat)`
what a Spy drew.
"""

from collections import Counter
from dataclasses import dataclass, field

BAG = Counter(chest=4, jewel=6, goods=10, officer=6, saber=6, map=8, relic=10)


@dataclass
class Player:
    seat: int
    colour: int
    score: int = 0
    purse: int = 0
    hand: set = field(default_factory=set)
    den: set = field(default_factory=set)
    dead: set = field(default_factory=set)
    booty: Counter = field(default_factory=Counter)

    def pay(self, owed):
        paid = min(owed, self.purse)
        self.purse -= paid
        return paid

    def bury(self, *ranks):
        self.den -= set(ranks)
        self.dead |= set(ranks)


class Model:
    def __init__(self, colours, printed, deal, draw):
        self.players = [Player(seat, colour) for seat, colour in enumerate(colours)]
        self.printed, self.deal, self.draw = printed, deal, draw

    def game(self):
        for _ in range(3):
            crew, days = self.deal()
            self.bag = BAG - Counter(tile for tiles in days for tile in tiles)
            for me in self.players:
                me.hand |= set(crew)
                me.purse, me.den, me.dead, me.booty = 10, set(), set(), Counter()
            for tiles in days:
                yield from self.day(Counter(tiles))
            for me in self.players:
                me.score += max(0, self.fortune(me))

    def board(self, me, rank):
        me.hand.remove(rank)
        influence = (rank - 1 - (rank - 1) // 6 + me.colour) % 6 + 1
        self.ship.append((rank, influence, me.seat))

    def sink(self, card):
        self.ship.remove(card)
        self.players[card[2]].bury(card[0])

    def day(self, tiles):
        self.ship, picks, acted = [], [], set()
        for me in self.players:
            picks.append((yield me.seat, set(me.hand)))
        for me, rank in zip(self.players, picks, strict=True):
            self.board(me, rank)
        while waiting := set(self.ship) - acted:
            acted.add(card := min(waiting))
            yield from self.by_day(card, card[0], self.players[card[2]])
        for card in sorted(self.ship, reverse=True):
            yield from self.at_dusk(card, card[0], self.players[card[2]], tiles)
        grannies = [me for me in self.players if 27 in me.den]
        for me in grannies:
            if len(grannies) == 1:
                me.purse += 2
            else:
                me.bury(27)
        for me in self.players:
            for rank in sorted(me.den, reverse=True):
                if rank in me.den:
                    yield from self.by_night(rank, me)

    def throw_back(self, me, tiles):
        me.booty -= tiles
        self.bag += tiles

    def shoot(self, me, owners):
        if targets := {(owner.seat, rank) for owner in owners for rank in owner.den}:
            seat, rank = yield me.seat, targets
            self.players[seat].bury(rank)

    def by_day(self, card, rank, me):
        match rank:
            case 1:
                replacement = yield me.seat, set(me.hand)
                self.sink(card)
                self.board(me, replacement)
            case 2:
                relics = Counter(relic=me.booty["relic"])
                me.booty -= relics
                self.players[(me.seat + 1) % len(self.players)].booty += relics
            case 3:
                alms = self.players[max(self.ship)[2]].pay(3)
                me.purse += alms
            case 4 | 22 if pile := me.den if rank == 4 else me.dead:
                back = yield me.seat, set(pile)
                pile.remove(back)
                me.hand.add(back)
            case 6 if me.booty.total() > 1:
                kept = yield me.seat, set(me.booty)
                self.throw_back(me, me.booty - Counter([kept]))
            case 9:
                me.pay(me.purse // 2)
            case 10 if me.purse < 9:
                me.purse += 5
            case 11:
                me.purse += 2 * len(me.dead)
            case 14:
                self.sink(max(self.ship))
            case 15:
                me.pay(3)
                yield from self.shoot(me, self.players)
            case 17 if officers := me.booty["officer"]:
                drawn = Counter(self.draw(me.seat))
                assert drawn.total() == officers
                assert drawn <= self.bag
                self.bag -= drawn
                self.throw_back(me, Counter(officer=officers))
                me.booty += drawn
            case 19 if self.printed:
                me.purse += 2 * sum(other < 19 for other in me.den)
            case 21:
                if sales := {(t, n) for t in me.booty for n in (2, 3) if me.booty[t] >= n}:
                    tile, count = yield me.seat, sales
                    self.throw_back(me, Counter({tile: count}))
                    me.purse += 3 if count == 2 else 5
            case 24:
                me.pay(me.booty.total())
            case 26:
                me.purse += me.booty.total()
            case 29:
                me.purse += 3
            case 30:
                me.bury(*me.den)

    def at_dusk(self, card, rank, me, tiles):
        taken = []
        for _ in range({5: 0, 18: 2}.get(rank, 1)):
            if tiles:
                taken.append(tile := (yield me.seat, set(tiles)))
                tiles -= Counter([tile])
                me.booty[tile] += 1
                if tile == "saber":
                    beside = [self.players[(me.seat + n) % len(self.players)] for n in (-1, 1)]
                    yield from self.shoot(me, beside)
        if "officer" in taken:
            self.sink(card)
        else:
            me.den.add(rank)

    def by_night(self, rank, me):
        match rank:
            case 7:
                me.purse += 1
            case 8 if me.booty["map"]:
                if not self.printed or (yield me.seat, {"map", None}):
                    self.throw_back(me, Counter(map=1))
                    me.purse += 3
            case 12:
                me.purse += (1 if self.printed else 2) * sum(other > 12 for other in me.den)
            case 13 if others := me.den - {13}:
                me.bury(min(others))
                me.purse += 2
            case 19 if not self.printed:
                me.purse += 2 * sum(other < 19 for other in me.den)
            case 20:
                me.purse += me.booty["saber"]

    def fortune(self, me):
        held, rivals = me.booty, [other for other in self.players if other is not me]
        ends = {
            6: 5,
            9: 10,
            16: 5 if all(len(me.den) <= len(other.den) for other in rivals) else 0,
            23: held["goods"] + held["jewel"] + held["chest"],
            24: 8,
            25: -3 if any(25 in other.den for other in rivals) else 6,
            26: -8,
            28: len(me.den),
            29: -3 * held["relic"],
        }
        booty = 5 * held["chest"] + 3 * held["jewel"] + held["goods"] - 3 * held["relic"]
        booty += 12 * (held["map"] // 3)
        return me.purse + booty + sum(ends.get(rank, 0) for rank in me.den)
