"""A game set up as a test needs it, and played in typed notation."""

from engines.chance import KeyedChance
from engines.contract import Setup
from engines.libertalia import ENGINE
from engines.libertalia.booty import FULL_BAG, Booty, Tile, without
from engines.libertalia.state import Ask

# Crew with no day, dusk or night action, to fill a ship.
TOPMAN, TREASURER, DAUGHTER, FIRST_OFFICER = 16, 23, 25, 28


def tiles(words):
    return [Tile[word.upper()] for word in words.split()]


class Scene:
    """Seat n has colour n. Every hand holds all the crew that are not in a den or discarded.

    `dens`, `discards`, `booty` and `purses` are by seat. Today's tiles are goods unless given.
    """

    def __init__(
        self,
        players=2,
        *,
        today=None,
        dens=(),
        discards=(),
        booty=(),
        purses=(),
        day=1,
        campaign=1,
        powers="standard",
    ):
        self.chance = KeyedChance("scene")
        options = ENGINE.options_type(powers=powers)
        self.state, self.events = ENGINE.start(options, [Setup()] * players, self.chance)
        state = self.state
        self.pirates, self.options = state.pirates, options
        state.day, state.campaign = day, campaign
        state.spoils = [[] for _ in range(6)]
        state.spoils[day - 1] = tiles("goods " * players if today is None else today)

        def given(values, seat, default):
            return values[seat] if seat < len(values) else default

        for seat, pirate in enumerate(self.pirates):
            pirate.colour, pirate.doubloons = seat, given(purses, seat, 10)
            pirate.den = sorted(given(dens, seat, []))
            pirate.discards = sorted(given(discards, seat, []))
            pirate.hand = without(range(1, 31), pirate.den + pirate.discards)
            pirate.booty = Booty(tiles(given(booty, seat, "")))
        held = [tile for pirate in self.pirates for tile in pirate.booty.tiles]
        state.bag = without(FULL_BAG, state.today + held)

    def move(self, seat, text):
        events = ENGINE.apply(self.state, seat, ENGINE.parse(self.state, seat, text), self.chance)
        self.events += events
        return events

    def board(self, *ranks):
        for seat, rank in enumerate(ranks):
            self.move(seat, f"play {rank}")
        return self

    def answer(self, *texts):
        for text in texts:
            (seat,) = self.state.waiting
            self.move(seat, text)
        return self

    def finish(self):
        """Play out the day's forced moves, all of which must be."""
        while self.state.ask not in (Ask.PLAY, None):
            (seat,) = self.state.waiting
            self.answer(ENGINE.notation(ENGINE.forced(self.state, seat)))
        return self

    def day(self, *ranks, then=()):
        return self.board(*ranks).answer(*then).finish()

    def next_day(self, *ranks, today=None, then=()):
        laid = tiles("goods " * len(self.pirates) if today is None else today)
        self.state.bag = without(self.state.bag, laid)
        self.state.today[:] = laid
        return self.board(*ranks).answer(*then)

    @property
    def asked(self):
        return self.state.ask, *self.state.waiting

    @property
    def forced(self):
        return ENGINE.forced(self.state, self.state.waiting[0])

    @property
    def options_now(self):
        return [ENGINE.notation(move) for move in ENGINE.moves(self.state, self.state.waiting[0])]

    @property
    def purses(self):
        return [pirate.doubloons for pirate in self.pirates]

    @property
    def dens(self):
        return [pirate.den for pirate in self.pirates]

    @property
    def discards(self):
        return [pirate.discards for pirate in self.pirates]

    @property
    def booty(self):
        return [" ".join(tile.word for tile in sorted(p.booty.tiles)) for p in self.pirates]

    @property
    def ship(self):
        return [(one.seat, one.rank) for one in self.state.ship]

    @property
    def fortunes(self):
        return [pirate.fortunes[-1].total for pirate in self.pirates]

    def view(self, seat):
        return ENGINE.view(self.state, seat)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def last_day(players=2, **given):
    """The fortunes of a campaign in which all play the Cabin Boy on day 6, to no effect."""
    return Scene(players, day=6, **given).day(*[5] * players).fortunes
