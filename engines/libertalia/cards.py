"""The thirty crew. A power that asks a question is finished in `choices`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from engines.libertalia.act import Act
from engines.libertalia.booty import CHEST, GOODS, JEWEL, MAP, OFFICER, RELIC, SABER, Tile
from engines.libertalia.events import Begged, Drew, PassedRelics, Spied
from engines.libertalia.moves import sales
from engines.libertalia.options import Powers
from engines.libertalia.state import Ask

ALMS = 3
MAP_PRICE = 3


class Estate(NamedTuple):
    """What an end action looks at: its owner's den and tiles, and everyone's dens."""

    den: Sequence[int]
    tiles: Sequence[Tile]
    dens: Sequence[Sequence[int]]


Action: TypeAlias = Callable[[Act], None]


@dataclass(frozen=True, slots=True)
class Card:
    rank: int
    name: str
    day: Action | None = None
    # How many tiles it takes at dusk.
    takes: int = 1
    night: Action | None = None
    # Its night action comes before all others, in every den.
    wakes_first: bool = False
    end: Callable[[Estate], int] | None = None


def monkey(act: Act) -> None:
    booty, left = act.look_at_booty(), act.state.left_of(act.seat)
    if relics := booty.show(RELIC):
        act.state.pirates[left].booty.seen += booty.give_up(RELIC, relics)
        act.events.append(PassedRelics(act.seat, act.rank, left, relics))


def beggar(act: Act) -> None:
    highest = act.state.ship[-1].seat
    if highest != act.seat:
        payer = act.state.pirates[highest]
        alms = min(ALMS, payer.doubloons)
        payer.doubloons -= alms
        act.owner.doubloons += alms
        act.events.append(Begged(act.seat, act.rank, highest, alms))


def preacher(act: Act) -> None:
    if len(act.owner.booty) > 1:
        act.ask(Ask.KEEP)


def waitress(act: Act) -> None:
    booty = act.look_at_booty()
    if MAP in booty.tiles:
        act.sell(MAP, 1, MAP_PRICE)
    else:
        booty.show(MAP)


def printed_waitress(act: Act) -> None:
    # She asks whenever she might have a map, or the question itself would show that she has.
    if MAP in act.owner.booty.conceivable:
        act.ask(Ask.TRADE)


def french_officer(act: Act) -> None:
    if act.owner.doubloons < 9:
        act.gain(5)


def freed_slave(wage: int) -> Action:
    return lambda act: act.gain(wage * sum([rank > act.rank for rank in act.owner.den]))


def mutineer(act: Act) -> None:
    if others := [rank for rank in act.owner.den if rank != act.rank]:
        act.discard_from_den(act.seat, [min(others)])
        act.gain(2)


def gunner(act: Act) -> None:
    act.lose(3)
    act.ask(Ask.SHOOT)


def topman(estate: Estate) -> int:
    return 5 if len(estate.den) == min(map(len, estate.dens)) else 0


def spanish_spy(act: Act) -> None:
    booty, bag = act.look_at_booty(), act.state.bag
    if officers := booty.show(OFFICER):
        bag.sort()
        drawn = sorted(bag.pop(act.chance.below(len(bag))) for _ in range(officers))
        bag += booty.give_up(OFFICER, officers)
        booty.add_unseen(drawn)
        act.events += Spied(act.seat, act.rank, officers), Drew(act.seat, tuple(drawn))


def bosun(act: Act) -> None:
    act.gain(2 * sum([rank < act.rank for rank in act.owner.den]))


def merchant(act: Act) -> None:
    booty = act.look_at_booty()
    if sales(booty.tiles):
        act.ask(Ask.SELL)
    else:
        booty.show_no_pair()


def treasurer(estate: Estate) -> int:
    return sum(map(estate.tiles.count, (GOODS, JEWEL, CHEST)))


def governors_daughter(estate: Estate) -> int:
    return 6 if sum(GOVERNORS_DAUGHTER.rank in den for den in estate.dens) == 1 else -3


def granny_wata(act: Act) -> None:
    hosts = [seat for seat, pirate in enumerate(act.state.pirates) if act.rank in pirate.den]
    if len(hosts) == 1:
        act.gain(2)
    else:
        for seat in hosts:
            act.discard_from_den(seat, [act.rank])


_STANDARD = (
    PARROT := Card(1, "Parrot", day=lambda act: act.ask(Ask.REPLACE)),
    MONKEY := Card(2, "Monkey", day=monkey),
    BEGGAR := Card(3, "Beggar", day=beggar),
    RECRUITER := Card(4, "Recruiter", day=lambda act: act.ask(Ask.RECRUIT)),
    CABIN_BOY := Card(5, "Cabin Boy", takes=0),
    PREACHER := Card(6, "Preacher", day=preacher, end=lambda _: 5),
    BARKEEP := Card(7, "Barkeep", night=lambda act: act.gain(1)),
    WAITRESS := Card(8, "Waitress", night=waitress),
    CARPENTER := Card(
        9, "Carpenter", day=lambda act: act.lose(act.owner.doubloons // 2), end=lambda _: 10
    ),
    FRENCH_OFFICER := Card(10, "French Officer", day=french_officer),
    VOODOO_WITCH := Card(11, "Voodoo Witch", day=lambda act: act.gain(2 * len(act.owner.discards))),
    FREED_SLAVE := Card(12, "Freed Slave", night=freed_slave(wage=2)),
    MUTINEER := Card(13, "Mutineer", night=mutineer),
    BRUTE := Card(14, "Brute", day=lambda act: act.discard_from_ship(act.state.ship[-1])),
    GUNNER := Card(15, "Gunner", day=gunner),
    TOPMAN := Card(16, "Topman", end=topman),
    SPANISH_SPY := Card(17, "Spanish Spy", day=spanish_spy),
    COOK := Card(18, "Cook", takes=2),
    BOSUN := Card(19, "Bosun", night=bosun),
    ARMORER := Card(20, "Armorer", night=lambda act: act.gain(act.look_at_booty().show(SABER))),
    MERCHANT := Card(21, "Merchant", day=merchant),
    SURGEON := Card(22, "Surgeon", day=lambda act: act.ask(Ask.REVIVE)),
    TREASURER := Card(23, "Treasurer", end=treasurer),
    GAMBLER := Card(24, "Gambler", day=lambda act: act.lose(len(act.owner.booty)), end=lambda _: 8),
    GOVERNORS_DAUGHTER := Card(25, "Governor's Daughter", end=governors_daughter),
    QUARTERMASTER := Card(
        26, "Quartermaster", day=lambda act: act.gain(len(act.owner.booty)), end=lambda _: -8
    ),
    GRANNY_WATA := Card(27, "Granny Wata", night=granny_wata, wakes_first=True),
    FIRST_OFFICER := Card(28, "First Officer", end=lambda estate: len(estate.den)),
    CAPTAIN := Card(
        29,
        "Captain",
        day=lambda act: act.gain(3),
        end=lambda estate: -3 * estate.tiles.count(RELIC),
    ),
    SPANISH_GOVERNOR := Card(
        30, "Spanish Governor", day=lambda act: act.discard_from_den(act.seat, act.owner.den)
    ),
)
_AS_PRINTED = (
    Card(8, "Waitress", night=printed_waitress),
    Card(12, "Freed Slave", night=freed_slave(wage=1)),
    Card(19, "Bosun", day=bosun),
)

CREW: dict[Powers, dict[int, Card]] = {
    "standard": {card.rank: card for card in _STANDARD},
    "printed": {card.rank: card for card in _STANDARD + _AS_PRINTED},
}
NAMES = {card.rank: card.name for card in _STANDARD}
