"""How a campaign is laid out, and what it is worth at its end."""

from collections.abc import Sequence
from typing import TypeVar

from engines.chance import Chance
from engines.events import Event
from engines.libertalia.booty import FULL_BAG, Booty, worth
from engines.libertalia.cards import CREW, Estate
from engines.libertalia.events import CampaignBegan, CampaignEnded
from engines.libertalia.options import Powers
from engines.libertalia.state import CREW_DEALT, DAYS, STARTING_DOUBLOONS, Fortune, State

T = TypeVar("T")


def draw(heap: list[T], count: int, chance: Chance) -> list[T]:
    below = chance.below
    return [heap.pop(below(len(heap))) for _ in range(count)]


def begin_campaign(state: State, chance: Chance, events: list[Event]) -> None:
    undealt = list(state.undealt)
    ranks = sorted(draw(undealt, CREW_DEALT[state.campaign], chance))
    state.undealt = tuple(undealt)
    state.campaign += 1
    state.day = 1
    state.bag = list(FULL_BAG)
    players = len(state.pirates)
    tiles = draw(state.bag, DAYS * players, chance)
    state.spoils = [sorted(tiles[day * players : (day + 1) * players]) for day in range(DAYS)]
    for pirate in state.pirates:
        pirate.retired = tuple(sorted([*pirate.retired, *pirate.den, *pirate.discards]))
        pirate.den, pirate.discards, pirate.booty = [], [], Booty()
        pirate.hand = sorted(pirate.hand + ranks)
        pirate.doubloons = STARTING_DOUBLOONS
    events.append(CampaignBegan(state.campaign, tuple(ranks)))


def fortune(powers: Powers, doubloons: int, estate: Estate) -> Fortune:
    cards = CREW[powers]
    crew = [(rank, end(estate)) for rank in estate.den if (end := cards[rank].end)]
    return Fortune(doubloons, tuple(crew), tuple(sorted(estate.tiles)), worth(estate.tiles))


def end_campaign(state: State, events: list[Event]) -> None:
    pirates = state.pirates
    dens: list[Sequence[int]] = [pirate.den for pirate in pirates]
    for pirate in pirates:
        estate = Estate(pirate.den, pirate.booty.tiles, dens)
        pirate.fortunes += (fortune(state.powers, pirate.doubloons, estate),)
    fortunes = tuple([pirate.fortunes[-1] for pirate in pirates])
    events.append(CampaignEnded(state.campaign, fortunes, tuple([p.score for p in pirates])))
