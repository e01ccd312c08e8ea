"""A battle arranged for one test, with loaded dice and cards whose figures never get tuned."""

import pytest

from engines.arena import ENGINE
from engines.arena.aiming import preview
from engines.arena.cards import SLOTS
from engines.arena.options import ArenaOptions
from engines.arena.pack import pack_of
from engines.arena.state import Decision, Phase
from engines.arena.terrain import Facing, Map
from engines.chance import Chance, QuickChance
from engines.contract import Setup
from engines.errors import IllegalMove


def _gun(name, traits="", kind="primary", reach=12, dice=3, more=""):
    attack = f"range = {reach}, dice = {dice}, damage = 5, target = 4{traits and ', '}{traits}"
    return f'{{ name = "{name}", type = "{kind}", attack = {{ {attack} }}{more} }}'


_CARDS = [
    '{ name = "Mech", type = "crux", health = 100, shields = 50, movement = 6 }',
    _gun("Gun"),
    _gun("Pair", dice=2),
    _gun("Lefty", more=', side = "left"'),
    _gun("Sidearm", kind="auxiliary"),
    _gun("Linker", more=', link = "Patch"'),
    _gun("Chain", "repeat = true"),
    _gun("Zapper", 'damage_type = "shock"'),
    _gun("Sword", "melee = true", reach=2),
    _gun("Shotgun", "close_range = true", reach=6),
    _gun("Bomb", 'template = "circle", splash = 2'),
    _gun("Dart", 'template = "circle", splash = 0'),
    _gun("Lob", 'template = "circle", indirect = true'),
    _gun("Spray", 'template = "cone"'),
    _gun("Puff", 'template = "cone", close_range = true'),
    _gun("Ram", 'on_hit = [{ do = "push", amount = 4 }]', dice=1),
    _gun("Hook", 'on_hit = [{ do = "pull", amount = 6 }]', dice=1),
    _gun("Net", 'on_hit = [{ do = "grapple" }]', dice=1),
    _gun("Taser", 'on_hit = [{ do = "stun" }]', dice=1),
    _gun("Torch", 'on_hit = [{ do = "burn", amount = 4, turns = 2 }]', dice=1),
    _gun("Strike", kind="spark"),
    _gun("Turret", kind="gear", more=', deploys = { kind = "turret", health = 10, turns = 2 }'),
    '{ name = "Plate", type = "module", passive = { armor = 2 } }',
    '{ name = "Slab", type = "module", passive = { armor = 5 } }',
    '{ name = "Mesh", type = "module", passive = { shock_armor = 2 } }',
    '{ name = "Rubber", type = "module", passive = { immune = ["shock"] } }',
    '{ name = "Cloak", type = "module", passive = { evasion = 1 } }',
    '{ name = "Fog", type = "module", passive = { evasion = 4 } }',
    '{ name = "Scope", type = "module", passive = { targeting = 1 } }',
    '{ name = "Oracle", type = "module", passive = { targeting = 3 } }',
    '{ name = "Medic", type = "module", passive = { recharge = 3, repair = 4 } }',
    '{ name = "Jets", type = "platform", movement = 8, passive = { hover = true } }',
    '{ name = "Claws", type = "platform", passive = { climb = true } }',
    '{ name = "Patch", type = "gear", effects = [{ do = "repair", amount = 20 }] }',
    '{ name = "Surge", type = "spark", ap = 0, effects = [{ do = "gain_ap" }] }',
    '{ name = "Fetch", type = "hack", ap = 0, effects = [{ do = "draw" }] }',
    '{ name = "Purge", type = "spark", effects = [{ do = "cleanse" }] }',
    '{ name = "Boost", type = "spark", ap = 0, passive = { damage = 2, speed = 3 },'
    ' effects = [{ do = "modify" }] }',
    '{ name = "Freeze", type = "hack", aim = "enemy", effects = [{ do = "stun" }] }',
    '{ name = "Leech", type = "hack", aim = "enemy", effects = [{ do = "drain", amount = 60 }] }',
    '{ name = "Jam", type = "hack", aim = "node", effects = [{ do = "lock", amount = 2 }] }',
    '{ name = "Rouse", type = "hack", aim = "node", effects = [{ do = "wake" }] }',
    '{ name = "Mine", type = "gear", deploys = { kind = "mine" },'
    ' effects = [{ do = "damage", amount = 25 }] }',
    '{ name = "Smoke", type = "gear", deploys = { kind = "smoke", turns = 2 } }',
    '{ name = "Pod", type = "deployment", zone = 10, passive = { armor = 1 },'
    ' effects = [{ do = "overshield", amount = 10 }] }',
    '{ name = "Crate", type = "deployment", effects = [{ do = "draw", amount = 2 }] }',
]
PACK = "card = [\n" + ",\n".join(_CARDS) + "\n]"
DECK = ("Mech", *["Gun"] * 11)


class Dice(Chance):
    """Rolls what the test says, and fails if a roll was not foreseen."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)
        self.shuffles = QuickChance(0)

    def below(self, bound):
        return self.shuffles.below(bound)

    def roll(self, sides):
        assert self.rolls, f"an unforeseen D{sides}"
        assert self.rolls[0] <= sides
        return self.rolls.pop(0)


class Field:
    """Seats play in order. Given points, they stand there facing west, and round 2 begins."""

    def __init__(
        self, *points, players=2, deck=DECK, pieces=(), nodes=(), fixtures=None, **options
    ):
        players = len(points) or players
        engine = ENGINE.under_rules(options.pop("rules", ENGINE.rules_version))
        self.state, self.events = engine.start(
            ArenaOptions(**options),
            [Setup(deck=deck)] * players,
            Dice(*range(20, 20 - players, -1)),
            PACK,
        )
        self.battle, self.cruxes = self.state.battle, self.state.battle.cruxes
        self.battle.map = Map("test", 36, tuple(pieces), tuple(nodes), **(fixtures or {}))
        self.battle.wakes = (0,) * len(nodes)
        if self.battle.core:
            self.battle.core = (18, 18)
        for crux, point, edge in zip(self.cruxes, points, "wensew", strict=False):
            crux.at, crux.facing, crux.edge = point, Facing.W, Facing(edge)
        if points:
            self.battle.round = 2
            self.battle.decisions = (Decision(Phase.ACT, 0, 2),)

    def arm(self, seat, *names):
        equipped = dict(zip(SLOTS, self.cruxes[seat].equipped, strict=True))
        for name in names:
            slots = pack_of(self.battle).cards[name].slots
            equipped[next(slot for slot in slots if not equipped[slot])] = name
        self.cruxes[seat].equipped = tuple(equipped.values())
        return self

    def unlock(self):
        self.battle.locked = False
        return self

    def give(self, seat, *names, deck=None):
        hand, crux = self.state.hands[seat], self.cruxes[seat]
        hand.inventory += names
        hand.deck = hand.deck if deck is None else tuple(reversed(deck))
        crux.held, crux.pile = len(hand.inventory), len(hand.deck)
        return self

    def set(self, seat, **fields):
        for name, value in fields.items():
            setattr(self.cruxes[seat], name, value)
        return self

    @property
    def seat(self):
        return ENGINE.waiting(self.state)[0]

    @property
    def asked(self):
        return self.battle.decision[:2]

    def parse(self, text):
        return ENGINE.parse(self.state, self.seat, text)

    def do(self, text, *rolls):
        """The waiting seat types a move, and every one of these dice is rolled."""
        dice = Dice(*rolls)
        self.events = ENGINE.apply(self.state, self.seat, self.parse(text), dice)
        assert not dice.rolls, "dice were left over"
        return self

    def each(self, *texts):
        for text in texts:
            self.do(text)
        return self

    def refused(self, text, reason):
        """The facts of a refusal, which must change nothing."""
        before = self.state.copy()
        with pytest.raises(IllegalMove) as caught:
            self.do(text)
        assert caught.value.reason is reason
        assert self.state == before
        return caught.value.facts

    def preview(self, text):
        return preview(self.battle, self.seat, self.parse(text))

    def odds(self, text="attack"):
        return self.preview(text).odds[0]

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def vitals(self, seat):
        return self.cruxes[seat].shields, self.cruxes[seat].health

    @property
    def result(self):
        assert not ENGINE.waiting(self.state)
        return ENGINE.result(self.state)


def duel(*weapons, gap=6, **more):
    """Seat 0, armed, with seat 1 facing it so many inches to the east."""
    return Field((10, 10), (12 + gap, 10), **more).arm(0, *weapons).set(0, facing=Facing.E)
