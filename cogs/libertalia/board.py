"""The board in words."""

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, labelled, ordinal
from cogs.language.translation import N_, _, ngettext
from cogs.libertalia.words import (
    TILE_EFFECTS,
    TILE_EMOJI,
    card,
    card_line,
    cards,
    doubloons,
    fullest,
    heap,
    power,
    size,
)
from cogs.presenter import ROOM_FOR_BOARD_TEXT, ROOM_FOR_SUMMARY, Section
from engines.libertalia.cards import CREW
from engines.libertalia.notation import den_part
from engines.libertalia.state import CAMPAIGNS, DAYS, Phase
from engines.libertalia.view import View
from engines.result import Result

_HEADLINES = {
    Phase.SUNRISE: N_("Campaign {campaign}/{campaigns} · day {day}/{days} · sunrise"),
    Phase.DAY: N_("Campaign {campaign}/{campaigns} · day {day}/{days} · daytime"),
    Phase.DUSK: N_("Campaign {campaign}/{campaigns} · day {day}/{days} · dusk"),
    Phase.NIGHT: N_("Campaign {campaign}/{campaigns} · day {day}/{days} · night"),
    Phase.OVER: N_("The last campaign is over"),
}


def headline(view: View) -> str:
    return _(_HEADLINES[view.phase]).format(
        campaign=view.campaign, campaigns=CAMPAIGNS, day=view.day, days=DAYS
    )


def _ship(view: View, names: Names, with_powers: bool) -> list[Section]:
    if view.phase is Phase.SUNRISE:
        # A DM is not edited as others choose, so it must not say that they haven't.
        chosen = [seat for seat, pirate in enumerate(view.pirates) if pirate.has_chosen]
        return [Section(_("Chosen in secret"), names.listed(chosen))] if chosen else []
    ranks = [one.rank for one in view.ship]
    lines = []
    for rank, influence, seat in view.ship:
        parts = [labelled(names[seat], f"**{card(rank)}**")]
        if ranks.count(rank) > 1:
            parts.append(_("influence {number}").format(number=influence))
        if with_powers:
            parts.append(power(view.powers, rank))
        lines.append(" · ".join(parts))
    return [Section(_("The ship, lowest first"), "\n".join(lines))] if lines else []


def _today(view: View, with_values: bool) -> list[Section]:
    lines = [
        f"{TILE_EMOJI[kind]} **{heap([kind] * view.today.count(kind))}** · " + _(TILE_EFFECTS[kind])
        for kind in sorted(set(view.today))
    ]
    text = "\n".join(lines) if with_values else heap(view.today)
    return [Section(_("Today's booty"), text)] if lines and view.phase is not Phase.OVER else []


def summary(view: View, names: Names) -> list[Section]:
    if view.phase is Phase.OVER:
        scores = (f"{names[seat]} **{pirate.score}**" for seat, pirate in enumerate(view.pirates))
        return [Section(_("Scores"), " · ".join(scores))]
    versions = ([*_ship(view, names, full), *_today(view, full)] for full in (True, False))
    return fullest(ROOM_FOR_SUMMARY, *versions)


def _players(view: View, names: Names, name_cards: bool) -> Section:
    lines = []
    for seat, pirate in enumerate(view.pirates):
        tiles, held, lost = pirate.tile_count, pirate.cards_in_hand, pirate.discard_count
        facts = [
            _("score {score}").format(score=pirate.score),
            doubloons(pirate.doubloons),
            ngettext("{count} tile", "{count} tiles", tiles).format(count=tiles),
            ngettext("{count} card", "{count} cards", held).format(count=held),
        ]
        if lost:
            facts.append(ngettext("{count} discard", "{count} discards", lost).format(count=lost))
        lines.append(
            labelled(f"{SEAT_MARKS[seat]} **{names[seat]}** ({den_part(seat)})", ", ".join(facts))
        )
        if pirate.den:
            den = cards(pirate.den) if name_cards else ", ".join(map(str, pirate.den))
            lines.append(_("Den: {cards}").format(cards=den))
    return Section(_("Players, in seat order"), "\n".join(lines))


def board_text(view: View, names: Names) -> list[Section]:
    later = [
        _("Day {number}: {tiles}").format(number=day, tiles=heap(view.spoils[day - 1]))
        for day in range(view.day + 1, DAYS + 1)
    ]
    to_come = [Section(_("Booty to come"), "\n".join(later))] if later else []
    sections = fullest(
        ROOM_FOR_BOARD_TEXT,
        *(
            [*_ship(view, names, full), *_today(view, full), *to_come, _players(view, names, named)]
            for full, named in ((True, True), (False, True), (False, False))
        ),
    )
    crew = CREW[view.powers]
    ashore = sorted({rank for pirate in view.pirates for rank in pirate.den})
    lines = [card_line(view.powers, rank) for rank in ashore if crew[rank].night or crew[rank].end]
    powers = [Section(_("Powers at work in dens"), "\n".join(lines))] if lines else []
    return sections + powers if size(sections + powers) <= ROOM_FOR_BOARD_TEXT else sections


def finale(view: View, result: Result, names: Names) -> list[Section]:
    seats = sorted(range(len(view.pirates)), key=result.places.__getitem__)
    scores, hands = [], []
    for seat in seats:
        pirate = view.pirates[seat]
        sums = " + ".join(str(fortune.total) for fortune in pirate.fortunes)
        scores.append(
            labelled(
                f"{ordinal(result.places[seat])} {names[seat]}", f"{sums} = **{pirate.score}**"
            )
        )
        assert pirate.secrets is not None
        hands.append(labelled(names[seat], cards(pirate.secrets.hand)))
    return [
        Section(_("The three fortunes"), "\n".join(scores)),
        Section(_("Left in hand"), "\n".join(hands)),
    ]
