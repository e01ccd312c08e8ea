"""A seat's own cards, booty and prospects, and what might surprise it."""

from collections.abc import Callable

from cogs.language.text import counted, listed
from cogs.libertalia.narration import end_actions
from cogs.libertalia.words import card, card_line, cards, doubloons, fullest, heap, signed, some
from cogs.presenter import ROOM_FOR_HAND, Section
from engines.libertalia import cards as crew
from engines.libertalia.booty import MAP, RELIC
from engines.libertalia.campaign import fortune
from engines.libertalia.cards import NAMES
from engines.libertalia.moves import sales
from engines.libertalia.state import Ask, Phase, character
from engines.libertalia.view import View


def _preacher(view: View) -> str | None:
    held = view.me.tile_count
    return f"would throw away {held - 1} of your {held} tiles" if held > 1 else None


def _waitress(view: View) -> str | None:
    compelled = view.powers == "standard" and MAP in view.estate.tiles
    return "sells one of your maps every night, even out of a set" if compelled else None


def _mutineer(view: View) -> str | None:
    others = [rank for rank in view.me.den if rank != crew.MUTINEER.rank]
    return f"discards one of your den each night, next your {NAMES[others[0]]}" if others else None


def _brute(view: View) -> str | None:
    if view.ask is not Ask.REPLACE:
        return "discards itself if nobody plays higher"
    brute = character(crew.BRUTE.rank, view.me.colour, view.actor.seat)
    return "would be the highest aboard now, and discard itself" if brute > view.ship[-1] else None


def _gunner(view: View) -> str | None:
    if any(pirate.den for pirate in view.pirates if pirate is not view.me):
        return None
    return "would have only your own den to shoot at" if view.me.den else "pays 3 with no target"


def _merchant(view: View) -> str | None:
    offers = sales(view.estate.tiles)
    pairs = [some(sale.tile, 2) for sale in offers if sale.tile is not None and sale.number == 2]
    return f"must sell, even at a loss: {listed(pairs, 'or')}" if pairs else None


def _has_rival(view: View, rank: int) -> bool:
    return any(rank in pirate.den for pirate in view.pirates if pirate is not view.me)


def _daughter(view: View) -> str | None:
    rival = _has_rival(view, crew.GOVERNORS_DAUGHTER.rank)
    return "has a rival in another den, so costs 3 as things stand" if rival else None


def _granny(view: View) -> str | None:
    rival = _has_rival(view, crew.GRANNY_WATA.rank)
    return "has a rival in another den, so both go tonight" if rival else None


def _captain(view: View) -> str | None:
    relics = view.estate.tiles.count(RELIC)
    return f"doubles the cost of your {counted(relics, 'cursed relic')}" if relics else None


def _governor(view: View) -> str | None:
    den = view.me.den
    return f"would empty your den of {counted(len(den), 'character')}" if den else None


_SURPRISES: dict[int, Callable[[View], str | None]] = {
    crew.PREACHER.rank: _preacher,
    crew.WAITRESS.rank: _waitress,
    crew.MUTINEER.rank: _mutineer,
    crew.BRUTE.rank: _brute,
    crew.GUNNER.rank: _gunner,
    crew.MERCHANT.rank: _merchant,
    crew.GOVERNORS_DAUGHTER.rank: _daughter,
    crew.GRANNY_WATA.rank: _granny,
    crew.CAPTAIN.rank: _captain,
    crew.SPANISH_GOVERNOR.rank: _governor,
}


def warning(view: View, rank: int) -> str | None:
    surprise = _SURPRISES[rank](view) if rank in _SURPRISES else None
    return f"Your {NAMES[rank]} {surprise}." if surprise else None


def _warnings(view: View) -> list[Section]:
    playable = view.secrets.hand if view.ask in (Ask.PLAY, Ask.REPLACE) else ()
    cards_by_rank = crew.CREW[view.powers]
    # A Preacher or Spanish Governor in the den has had its day.
    ashore = [
        rank
        for rank in view.me.den
        if cards_by_rank[rank].night or rank in (crew.GOVERNORS_DAUGHTER.rank, crew.CAPTAIN.rank)
    ]
    if view.ask is Ask.REPLACE and view.seat not in view.waiting:
        playable = ()
    lines = [line for rank in (*ashore, *playable) if (line := warning(view, rank))]
    return [Section("⚠️ Take care", "\n".join(lines))] if lines else []


def _fortune(view: View) -> Section:
    now = fortune(view.powers, view.me.doubloons, view.estate)
    lines = [doubloons(now.doubloons), f"Booty {signed(now.booty)}: {heap(now.tiles, 'no tiles')}"]
    if now.crew:
        lines.append(f"End actions {signed(now.from_crew)}: {end_actions(now)}")
    over = view.phase is Phase.OVER
    title = "Your last fortune" if over else "Your fortune if the campaign ended now"
    return Section(f"{title}: {now.total}", "\n".join(lines))


def hand(view: View) -> list[Section]:
    secrets = view.secrets
    first = []
    if secrets.pick is not None:
        change = "You can change it until everyone has chosen."
        first.append(Section(f"You chose {card(secrets.pick)}", change))
    rest = [_fortune(view), Section("Your den", cards(view.me.den, "Empty"))]
    if secrets.discards:
        rest.append(Section("Your discards", cards(secrets.discards)))
    if view.phase is not Phase.OVER:
        rest += _warnings(view)
    # A very large hand leaves its powers to the menu that it is played from.
    listings = (
        "\n".join(card_line(view.powers, rank) for rank in secrets.hand),
        cards(secrets.hand),
    )
    return fullest(
        ROOM_FOR_HAND, *([*first, Section("Your crew", text), *rest] for text in listings)
    )
