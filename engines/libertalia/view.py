"""What a seat knows, and a whole game imagined from that."""

from collections.abc import Sequence
from dataclasses import dataclass

from engines.chance import Chance
from engines.libertalia.booty import FULL_BAG, Booty, Tile, without
from engines.libertalia.cards import Estate
from engines.libertalia.moves import answers
from engines.libertalia.options import Powers
from engines.libertalia.state import Ask, Character, Fortune, Phase, Pirate, Revival, State


@dataclass(frozen=True, slots=True)
class Secrets:
    hand: tuple[int, ...]
    pick: int | None
    discards: tuple[int, ...]
    retired: tuple[int, ...]
    unseen: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class PirateView:
    colour: int
    doubloons: int
    den: tuple[int, ...]
    fortunes: tuple[Fortune, ...]
    has_chosen: bool
    cards_in_hand: int
    discard_count: int
    tile_count: int
    # What anyone who has followed the game can work out. It leaves out the cards in `revivals`.
    known_hand: tuple[int, ...]
    known_discards: tuple[int, ...]
    known_retired: tuple[int, ...]
    revivals: tuple[Revival, ...]
    seen_tiles: tuple[Tile, ...]
    suspects: tuple[Tile, ...]
    # The viewer's own, and everyone's once the game is over.
    secrets: Secrets | None

    @property
    def score(self) -> int:
        return sum(fortune.total for fortune in self.fortunes)


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    powers: Powers
    pirates: tuple[PirateView, ...]
    undealt: tuple[int, ...]
    spoils: tuple[tuple[Tile, ...], ...]
    campaign: int
    day: int
    phase: Phase
    ship: tuple[Character, ...]
    actor: Character
    taken: tuple[Tile, ...]
    watch: tuple[Character, ...]
    ask: Ask | None
    waiting: tuple[int, ...]

    @property
    def today(self) -> tuple[Tile, ...]:
        return self.spoils[self.day - 1]

    @property
    def me(self) -> PirateView:
        assert self.seat is not None
        return self.pirates[self.seat]

    @property
    def secrets(self) -> Secrets:
        assert self.me.secrets is not None
        return self.me.secrets

    @property
    def estate(self) -> Estate:
        tiles = sorted(self.me.seen_tiles + self.secrets.unseen)
        return Estate(self.me.den, tiles, [pirate.den for pirate in self.pirates])


def _pirate_view(pirate: Pirate, own: bool) -> PirateView:
    doubtful = {rank for revival in pirate.revivals for rank in revival.among}

    def known(ranks: Sequence[int]) -> tuple[int, ...]:
        return tuple(rank for rank in ranks if rank not in doubtful)

    booty = pirate.booty
    return PirateView(
        colour=pirate.colour,
        doubloons=pirate.doubloons,
        den=tuple(pirate.den),
        fortunes=pirate.fortunes,
        has_chosen=pirate.pick is not None,
        cards_in_hand=len(pirate.hand),
        discard_count=len(pirate.discards),
        tile_count=len(booty),
        known_hand=known(pirate.hand),
        known_discards=known(pirate.discards),
        known_retired=known(pirate.retired),
        revivals=pirate.revivals,
        seen_tiles=tuple(booty.seen),
        suspects=booty.suspects,
        secrets=Secrets(
            tuple(pirate.hand), pirate.pick, tuple(pirate.discards), pirate.retired, booty.unseen
        )
        if own
        else None,
    )


def view_of(state: State, viewer: int | None) -> View:
    over = state.phase is Phase.OVER
    return View(
        seat=viewer,
        powers=state.powers,
        pirates=tuple(
            _pirate_view(pirate, over or seat == viewer)
            for seat, pirate in enumerate(state.pirates)
        ),
        undealt=state.undealt,
        spoils=tuple(map(tuple, state.spoils)),
        campaign=state.campaign,
        day=state.day,
        phase=state.phase,
        ship=tuple(state.ship),
        actor=state.actor,
        taken=state.taken,
        watch=tuple(state.watch),
        ask=state.ask,
        waiting=state.waiting,
    )


def _guess_crew(seen: PirateView, campaign: int, chance: Chance) -> Secrets:
    hand, discards, retired = {*seen.known_hand}, {*seen.known_discards}, {*seen.known_retired}
    for revival in seen.revivals:
        hand.add(chance.pick([rank for rank in revival.among if rank not in hand]))
        (discards if revival.campaign == campaign else retired).update(revival.among)
    cards = tuple(sorted(hand))
    pick = chance.pick(cards) if seen.has_chosen else None
    return Secrets(cards, pick, tuple(sorted(discards - hand)), tuple(sorted(retired - hand)), ())


def _imagine_pirate(seen: PirateView, campaign: int, chance: Chance) -> Pirate:
    secrets = seen.secrets or _guess_crew(seen, campaign, chance)
    return Pirate(
        colour=seen.colour,
        doubloons=seen.doubloons,
        hand=list(secrets.hand),
        pick=secrets.pick,
        den=list(seen.den),
        discards=list(secrets.discards),
        retired=secrets.retired,
        revivals=seen.revivals,
        booty=Booty(list(seen.seen_tiles), secrets.unseen, seen.suspects),
        fortunes=seen.fortunes,
    )


def _guess_tiles(state: State, view: View, unplaced: list[Tile], chance: Chance) -> bool:
    """Share the unplaced tiles between heaps and the bag. False if this try came to a dead end."""
    state.bag = unplaced[:]
    for pirate, seen in zip(state.pirates, view.pirates, strict=True):
        if seen.secrets is None and seen.suspects:
            suspects, unseen = list(seen.suspects), []
            for _ in range(seen.tile_count - len(seen.seen_tiles)):
                fitting = [tile for tile in state.bag if tile in suspects]
                if not fitting:
                    return False
                unseen.append(tile := chance.pick(fitting))
                suspects.remove(tile)
                state.bag.remove(tile)
            pirate.booty.unseen = tuple(sorted(unseen))
    # A Merchant that has been asked has something to sell.
    return state.ask is not Ask.SELL or bool(answers(state, state.actor.seat, Ask.SELL))


def imagine(view: View, chance: Chance) -> State:
    state = State(
        powers=view.powers,
        pirates=[_imagine_pirate(seen, view.campaign, chance) for seen in view.pirates],
        undealt=view.undealt,
        spoils=[list(tiles) for tiles in view.spoils],
        campaign=view.campaign,
        day=view.day,
        phase=view.phase,
        ship=list(view.ship),
        actor=view.actor,
        taken=view.taken,
        watch=list(view.watch),
        ask=view.ask,
        waiting=view.waiting,
    )
    heaps = (*view.spoils, *(pirate.booty.tiles for pirate in state.pirates))
    unplaced = without(FULL_BAG, [tile for heap in heaps for tile in heap])
    # The real game is one way to succeed, so this ends, and nearly always at the first try.
    while not _guess_tiles(state, view, unplaced, chance):
        pass
    return state
