"""What an answer brings, in doubloons where the table shows enough to count them."""

from collections.abc import Iterator
from typing import NamedTuple

from cogs.language.text import Names
from cogs.language.translation import _, ngettext
from cogs.libertalia.hand import warning
from cogs.libertalia.words import crew_name, heap, power, signed, some
from engines.chance import QuickChance
from engines.libertalia import cards
from engines.libertalia.act import Act
from engines.libertalia.booty import (
    CHEST,
    JEWEL,
    MAP,
    MAPS_IN_SET,
    OFFICER,
    RELIC,
    SABER,
    Tile,
    without,
)
from engines.libertalia.campaign import fortune
from engines.libertalia.moves import PASS, PRICES, Move
from engines.libertalia.state import DAYS, Ask, character
from engines.libertalia.view import View, imagine

# Their doubloons hang on the ship, on a choice or on something that runs out.
_UNCOUNTED = (cards.BEGGAR, cards.BRUTE, cards.GUNNER, cards.WAITRESS, cards.MUTINEER)
# Theirs hang on tiles, which a rival keeps face down.
_BY_TILES = (cards.ARMORER, cards.TREASURER, cards.CAPTAIN)


class _Income(NamedTuple):
    today: int = 0
    nightly: int = 0
    at_the_end: int = 0


def reasons(view: View, move: Move, names: Names) -> Iterator[str]:
    assert view.seat is not None
    if move.ask in (Ask.PLAY, Ask.REPLACE):
        yield from _boarding(view, view.seat, move.rank, names)
        yield _place(view, move.rank) if view.ask is Ask.REPLACE else _pick(view, move.rank)
    elif move.owner is not None:
        yield from _target(view, move.owner, move.rank, names)
    elif move.tile is not None and move.ask is Ask.TAKE:
        yield from _taking(view, view.seat, move.tile)
    elif move.rank:
        yield _("It comes back to your hand, to be played again.")
        yield power(view.powers, move.rank)
    else:
        yield _parting(view, move)


def _income(view: View, owner: int, rank: int) -> _Income:
    """What the card's own actions pay, tried on the table as it stands with the card ashore."""
    if rank in [card.rank for card in _UNCOUNTED + _BY_TILES * (owner != view.seat)]:
        return _Income()
    card, chance = cards.CREW[view.powers][rank], QuickChance(0)

    def paid(action: cards.Action | None, ashore: bool) -> int:
        state = imagine(view, chance)
        pirate = state.pirates[owner]
        state.actor = character(rank, pirate.colour, owner)
        if view.ask is Ask.REPLACE:
            pirate.discards.append(cards.PARROT.rank)
        if ashore:
            pirate.den = sorted({*pirate.den, rank})
        if action:
            action(Act(state, chance, []))
        return pirate.doubloons - view.pirates[owner].doubloons

    dens = [pirate.den for pirate in view.pirates]
    dens[owner] = tuple({*dens[owner], rank})
    estate = cards.Estate(dens[owner], view.estate.tiles if owner == view.seat else (), dens)
    return _Income(
        paid(card.day, False), paid(card.night, True), card.end(estate) if card.end else 0
    )


def _boarding(view: View, seat: int, rank: int, names: Names) -> Iterator[str]:
    today, nightly, end = _income(view, seat, rank)
    if rank == cards.MONKEY.rank and (relics := view.estate.tiles.count(RELIC)):
        yield _("It passes {tiles} to {player}.").format(
            tiles=some(RELIC, relics), player=names[(seat + 1) % len(view.pirates)]
        )
    elif today and end:
        yield _("As things stand, it brings {today} today and {end} after day 6.").format(
            today=signed(today), end=signed(end)
        )
    elif today:
        yield _("As things stand, it brings {today} today.").format(today=signed(today))
    elif nightly:
        nights = DAYS + 1 - view.day
        yield ngettext(
            "As things stand, it brings {nightly} a night for {count} night.",
            "As things stand, it brings {nightly} a night for {count} nights.",
            nights,
        ).format(nightly=signed(nightly), count=nights)
    elif end:
        yield _("As things stand, it brings {end} after day 6.").format(end=signed(end))
    else:
        yield power(view.powers, rank)
    if caution := warning(view, rank):
        yield caution


def _pick(view: View, rank: int) -> str:
    """The rivals' cards are unknown, so a rank is high or low for the seat's own hand."""
    if rank == cards.CABIN_BOY.rank:
        return _("It passes up {tiles}.").format(tiles=heap(view.today))
    hand, today = view.secrets.hand, view.today
    prizes = [tile for tile in (CHEST, JEWEL) if tile in today]
    harms = [tile for tile in (RELIC, OFFICER) if tile in today]
    high = 2 * hand.index(rank) >= len(hand) - 1
    if high and prizes:
        return _("A high rank picks early, for a chance at {tile}.").format(tile=some(prizes[0]))
    if high and harms:
        return _("A high rank picks early, which helps to avoid {tile}.").format(
            tile=some(harms[0])
        )
    if harms:
        return _("A low rank picks late, so you risk {tile}.").format(tile=some(harms[0]))
    return _("No tile today does you harm, even if you pick last.")


def _place(view: View, rank: int) -> str:
    own = character(rank, view.me.colour, view.actor.seat)
    if above := sum(other > own for other in view.ship):
        return ngettext(
            "{count} card aboard stands above it.", "{count} cards aboard stand above it.", above
        ).format(count=above)
    return _("It stands highest on the ship.")


def _target(view: View, owner: int, rank: int, names: Names) -> Iterator[str]:
    nightly, end = _income(view, owner, rank)[1:]
    player, nights = names[owner], DAYS + 1 - view.day
    if owner == view.seat:
        yield _("It leaves your own den.")
    if nightly:
        yield ngettext(
            "As things stand, it would bring {player} {nightly} a night for {count} night.",
            "As things stand, it would bring {player} {nightly} a night for {count} nights.",
            nights,
        ).format(player=player, nightly=signed(nightly), count=nights)
    elif end:
        yield _("As things stand, it would bring {player} {end} after day 6.").format(
            player=player, end=signed(end)
        )
    elif (card := cards.CREW[view.powers][rank]).night or card.end:
        yield power(view.powers, rank)
    else:
        yield _("It has no action of its own left in the den.")


def _change(view: View, tiles: list[Tile], doubloons: int = 0) -> int:
    """In the seat's fortune, were it to hold these tiles and so many doubloons more."""
    estate, purse = view.estate, view.me.doubloons
    then = fortune(view.powers, purse + doubloons, estate._replace(tiles=tiles))
    return then.total - fortune(view.powers, purse, estate).total


def _fortune(change: int) -> str:
    if change > 0:
        return _("It adds {amount} to your fortune.").format(amount=change)
    if change:
        return _("It takes {amount} from your fortune.").format(amount=-change)
    return _("It leaves your fortune as it is.")


def _taking(view: View, seat: int, tile: Tile) -> Iterator[str]:
    held = [*view.estate.tiles, tile]
    if tile is MAP and (lacking := -held.count(MAP) % MAPS_IN_SET):
        yield ngettext(
            "You then lack {count} map for a set worth 12.",
            "You then lack {count} maps for a set worth 12.",
            lacking,
        ).format(count=lacking)
        later = sum(tiles.count(MAP) for tiles in view.spoils[view.day :])
        yield ngettext(
            "The later days have {count} map.", "The later days have {count} maps.", later
        ).format(count=later)
    elif tile is SABER:
        players = len(view.pirates)
        if any(view.pirates[(seat + side) % players].den for side in (-1, 1)):
            yield _("It lets you discard a character from a neighbour's den.")
        else:
            yield _("It costs nothing, and your neighbours' dens have nobody to strike.")
    elif tile is OFFICER:
        yield _("It costs no doubloons, but your {card} is discarded.").format(
            card=crew_name(view.actor.rank)
        )
    else:
        yield _fortune(_change(view, held))
    if rest := without(view.today, [tile]):
        yield _("It leaves {tiles} on the beach.").format(tiles=heap(rest))


def _parting(view: View, move: Move) -> str:
    """Keeping one tile, or selling some."""
    held = view.estate.tiles
    if move == PASS or move.tile is None:
        return _fortune(0)
    if move.ask is Ask.KEEP:
        return _fortune(_change(view, [move.tile]))
    count, price = (move.number, PRICES[move.number]) if move.number else (1, cards.MAP_PRICE)
    return _fortune(_change(view, without(held, [move.tile] * count), price))
