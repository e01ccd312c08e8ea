"""The sequence of a day: sunrise, day, dusk and night. It knows no card by name.

Each phase runs until it ends or a question pauses it, and resumes from the state alone.
"""

from bisect import bisect_right, insort

from engines.chance import Chance
from engines.events import Event
from engines.libertalia.act import Act
from engines.libertalia.booty import OFFICER
from engines.libertalia.campaign import begin_campaign, end_campaign
from engines.libertalia.cards import CREW
from engines.libertalia.choices import CHOICES
from engines.libertalia.events import (
    Boarded,
    DayEnded,
    DuskFell,
    Glimpsed,
    Idled,
    NightFell,
    Picked,
    Ready,
    TookNothing,
)
from engines.libertalia.moves import Move
from engines.libertalia.state import (
    CAMPAIGNS,
    DAYS,
    NOBODY,
    Ask,
    Character,
    Phase,
    State,
    character,
)

# Looking up an enum's member is slow enough to show in a playout.
_SUNRISE, _DAY, _DUSK, _NIGHT, _OVER = Phase
_PLAY, _TAKE = Ask.PLAY, Ask.TAKE


def begin_sunrise(state: State) -> None:
    state.phase, state.ask, state.actor = _SUNRISE, _PLAY, NOBODY
    state.waiting = tuple(range(len(state.pirates)))


def pick(state: State, seat: int, rank: int, chance: Chance, events: list[Event]) -> None:
    state.pirates[seat].pick = rank
    events.append(Picked(seat, rank))
    waiting = state.waiting
    if seat in waiting:
        place = waiting.index(seat)
        state.waiting = waiting[:place] + waiting[place + 1 :]
        events.append(Ready(seat))
        if not state.waiting:
            _board(state, events)
            _carry_on(Act(state, chance, events))


def answer(state: State, move: Move, chance: Chance, events: list[Event]) -> None:
    act = Act(state, chance, events)
    state.ask, state.waiting = None, ()
    CHOICES[move.ask](act, move)
    _carry_on(act)


def _board(state: State, events: list[Event]) -> None:
    for seat, pirate in enumerate(state.pirates):
        assert pirate.pick is not None
        pirate.play_from_hand(pirate.pick)
        state.ship.append(character(pirate.pick, pirate.colour, seat))
        pirate.pick = None
    state.ship.sort()
    state.phase, state.ask = _DAY, None
    events.append(Boarded(state.campaign, state.day, tuple(state.ship)))


def _day(act: Act) -> None:
    state, events = act.state, act.events
    cards, ship = CREW[state.powers], state.ship
    while (place := bisect_right(ship, state.actor)) < len(ship):
        actor = state.actor = ship[place]
        if action := cards[actor.rank].day:
            told = len(events)
            action(act)
            if state.waiting:
                return
            if len(events) == told or isinstance(events[-1], Glimpsed):
                events.append(Idled(actor.seat, actor.rank))
    state.phase = _DUSK
    events.append(DuskFell())


def _dusk(act: Act) -> None:
    state = act.state
    cards, ship, today = CREW[state.powers], state.ship, state.spoils[state.day - 1]
    while ship:
        actor = state.actor = ship[-1]
        if today and len(state.taken) < cards[actor.rank].takes:
            state.ask, state.waiting = _TAKE, (actor.seat,)
            return
        if not state.taken:
            act.events.append(TookNothing(actor.seat, actor.rank))
        if OFFICER in state.taken:
            act.discard_from_ship(actor, OFFICER)
        else:
            insort(state.pirates[actor.seat].den, ship.pop().rank)
        state.taken = ()
    _set_watch(state)
    state.phase = _NIGHT
    act.events.append(NightFell(tuple(today)))


def _set_watch(state: State) -> None:
    cards = CREW[state.powers]
    first: list[Character] = []
    later: list[Character] = []
    for seat in reversed(range(len(state.pirates))):
        pirate = state.pirates[seat]
        for rank in pirate.den:
            if (card := cards[rank]).night:
                (first if card.wakes_first else later).append(character(rank, pirate.colour, seat))
    state.watch = later + first


def _night(act: Act) -> None:
    state = act.state
    cards, watch = CREW[state.powers], state.watch
    while watch:
        rank, _, seat = state.actor = watch.pop()
        if rank in state.pirates[seat].den and (action := cards[rank].night):
            action(act)
            if state.waiting:
                return
    _end_day(state, act.chance, act.events)


def _end_day(state: State, chance: Chance, events: list[Event]) -> None:
    purses = tuple([pirate.doubloons for pirate in state.pirates])
    events.append(DayEnded(state.campaign, state.day, purses))
    if state.day < DAYS:
        state.day += 1
    else:
        end_campaign(state, events)
        if state.campaign == CAMPAIGNS:
            state.phase, state.actor = _OVER, NOBODY
            return
        begin_campaign(state, chance, events)
    begin_sunrise(state)


_PHASES = {_DAY: _day, _DUSK: _dusk, _NIGHT: _night}


def _carry_on(act: Act) -> None:
    state = act.state
    while not state.waiting and state.phase is not _OVER:
        _PHASES[state.phase](act)
