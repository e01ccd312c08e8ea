"""A seat's own cards, booty and prospects, and what might surprise it."""

from collections.abc import Callable

from cogs.language.text import listed
from cogs.language.translation import _, ngettext
from cogs.libertalia.narration import fortune_parts
from cogs.libertalia.words import card, cards, crew_name, fullest, power, some
from cogs.presenter import ROOM_FOR_HAND, Section
from engines.libertalia import cards as crew
from engines.libertalia.booty import MAP, RELIC
from engines.libertalia.campaign import fortune
from engines.libertalia.moves import sales
from engines.libertalia.state import Ask, Phase, character, influence
from engines.libertalia.view import View


def _preacher(view: View) -> str | None:
    if (held := view.me.tile_count) < 2:
        return None
    return ngettext(
        "Your Preacher would throw away {lost} of your {count} tile.",
        "Your Preacher would throw away {lost} of your {count} tiles.",
        held,
    ).format(lost=held - 1, count=held)


def _waitress(view: View) -> str | None:
    if view.powers != "standard" or MAP not in view.estate.tiles:
        return None
    return _("Your Waitress sells one of your maps every night, even out of a set.")


def _mutineer(view: View) -> str | None:
    if not (others := [rank for rank in view.me.den if rank != crew.MUTINEER.rank]):
        return None
    return _("Your Mutineer discards one of your den each night, next your {card}.").format(
        card=crew_name(others[0])
    )


def _brute(view: View) -> str | None:
    if view.ask is not Ask.REPLACE:
        return _("Your Brute discards itself if nobody plays higher.")
    if character(crew.BRUTE.rank, view.me.colour, view.actor.seat) < view.ship[-1]:
        return None
    return _("Your Brute would be the highest aboard now, and discard itself.")


def _gunner(view: View) -> str | None:
    if any(pirate.den for pirate in view.pirates if pirate is not view.me):
        return None
    if view.me.den:
        return _("Your Gunner would have only your own den to shoot at.")
    return _("Your Gunner pays 3 doubloons with no target.")


def _merchant(view: View) -> str | None:
    offers = sales(view.estate.tiles)
    pairs = [some(sale.tile, 2) for sale in offers if sale.tile is not None and sale.number == 2]
    if not pairs:
        return None
    return _("Your Merchant must sell, even at a loss: {tiles}.").format(tiles=listed(pairs, "or"))


def _has_rival(view: View, rank: int) -> bool:
    return any(rank in pirate.den for pirate in view.pirates if pirate is not view.me)


def _daughter(view: View) -> str | None:
    if not _has_rival(view, crew.GOVERNORS_DAUGHTER.rank):
        return None
    return _("Your Governor's Daughter has a rival in another den, so costs 3 as things stand.")


def _granny(view: View) -> str | None:
    if not _has_rival(view, crew.GRANNY_WATA.rank):
        return None
    return _("Your Granny Wata has a rival in another den, so both go tonight.")


def _captain(view: View) -> str | None:
    if not (relics := view.estate.tiles.count(RELIC)):
        return None
    return _("Your Captain doubles the cost of {tiles}.").format(tiles=some(RELIC, relics))


def _governor(view: View) -> str | None:
    return _("Your Spanish Governor would empty your den.") if view.me.den else None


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
    return _SURPRISES[rank](view) if rank in _SURPRISES else None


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
    return [Section("⚠️ " + _("Take care"), "\n".join(lines))] if lines else []


def _fortune(view: View) -> Section:
    now = fortune(view.powers, view.me.doubloons, view.estate)
    if view.phase is Phase.OVER:
        title = _("Your last fortune: {total}").format(total=now.total)
    else:
        title = _("Your fortune if the campaign ended now: {total}").format(total=now.total)
    return Section(title, "\n".join(fortune_parts(now)))


def _held(view: View, rank: int) -> str:
    return _("**{card}** (influence {number}) · {power}").format(
        card=card(rank), number=influence(rank, view.me.colour), power=power(view.powers, rank)
    )


def hand(view: View) -> list[Section]:
    secrets = view.secrets
    rest = [_fortune(view)]
    if secrets.discards:
        rest.append(Section(_("Your discards"), cards(secrets.discards)))
    if view.phase is not Phase.OVER:
        rest += _warnings(view)
    # A very large hand leaves its powers to the menu that it is played from.
    listings = ("\n".join(_held(view, rank) for rank in secrets.hand), cards(secrets.hand))
    title = _("Your crew")
    if secrets.pick is not None:
        title = _("Your crew, with {card} chosen").format(card=card(secrets.pick))
    return fullest(ROOM_FOR_HAND, *([Section(title, text), *rest] for text in listings))
