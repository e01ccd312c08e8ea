"""The board in words."""

from cogs.language.text import Names, counted, ordinal
from cogs.libertalia.words import POWERS, card, card_line, cards, doubloons, fullest, heap, size
from cogs.presenter import ROOM_FOR_BOARD_TEXT, ROOM_FOR_SUMMARY, Section
from engines.libertalia.cards import CREW
from engines.libertalia.state import CAMPAIGNS, COLOURS, DAYS, Phase
from engines.libertalia.view import View
from engines.result import Result


def headline(view: View) -> str:
    if view.phase is Phase.OVER:
        return "The last campaign is over"
    return f"Campaign {view.campaign} of {CAMPAIGNS} · day {view.day} of {DAYS} · {view.phase}"


def _ship(view: View, names: Names, with_powers: bool) -> list[Section]:
    if view.phase is Phase.SUNRISE:
        chosen = [seat for seat, pirate in enumerate(view.pirates) if pirate.has_chosen]
        return [Section("Chosen in secret", names.listed(chosen) or "Nobody yet.")]
    ranks = [one.rank for one in view.ship]
    lines = []
    for rank, influence, seat in view.ship:
        tie = f" (influence {influence})" if ranks.count(rank) > 1 else ""
        power = f" · {POWERS[view.powers][rank]}" if with_powers else ""
        lines.append(f"{names[seat]}: **{card(rank)}**{tie}{power}")
    return [Section("The ship, lowest first", "\n".join(lines))] if lines else []


def _today(view: View) -> Section:
    return Section("Today's booty", heap(view.today, "None left"))


def summary(view: View, names: Names) -> list[Section]:
    if view.phase is Phase.OVER:
        scores = (f"{names[seat]} **{pirate.score}**" for seat, pirate in enumerate(view.pirates))
        return [Section("Scores", " · ".join(scores))]
    versions = ([*_ship(view, names, powers), _today(view)] for powers in (True, False))
    return fullest(ROOM_FOR_SUMMARY, *versions)


def _players(view: View, names: Names, name_cards: bool) -> Section:
    lines = []
    for seat, pirate in enumerate(view.pirates):
        den = cards(pirate.den, "") if name_cards else ", ".join(map(str, pirate.den))
        lines.append(
            f"**{names[seat]}** (p{seat + 1}, {COLOURS[pirate.colour]} crew): "
            f"score {pirate.score}, {doubloons(pirate.doubloons)}, "
            f"{counted(pirate.tile_count, 'tile')}, {pirate.cards_in_hand} in hand, "
            f"{pirate.discard_count} discarded. Den: {den or 'empty'}."
        )
    return Section("Players, in seat order", "\n".join(lines))


def board_text(view: View, names: Names) -> list[Section]:
    booty = [] if view.phase is Phase.OVER else [_today(view)]
    if later := [f"Day {n}: {heap(view.spoils[n - 1])}" for n in range(view.day + 1, DAYS + 1)]:
        booty.append(Section("Booty to come", "\n".join(later)))
    sections = fullest(
        ROOM_FOR_BOARD_TEXT,
        *(
            [*_ship(view, names, powers), *booty, _players(view, names, named)]
            for powers, named in ((True, True), (False, True), (False, False))
        ),
    )
    crew = CREW[view.powers]
    ashore = sorted({rank for pirate in view.pirates for rank in pirate.den})
    lines = [card_line(view.powers, rank) for rank in ashore if crew[rank].night or crew[rank].end]
    powers = [Section("Powers at work in dens", "\n".join(lines))] if lines else []
    return sections + powers if size(sections + powers) <= ROOM_FOR_BOARD_TEXT else sections


def finale(view: View, result: Result, names: Names) -> list[Section]:
    seats = sorted(range(len(view.pirates)), key=result.places.__getitem__)
    scores, hands = [], []
    for seat in seats:
        pirate = view.pirates[seat]
        sums = " + ".join(str(fortune.total) for fortune in pirate.fortunes)
        scores.append(f"{ordinal(result.places[seat])} {names[seat]}: {sums} = **{pirate.score}**")
        assert pirate.secrets is not None
        hands.append(f"{names[seat]}: {cards(pirate.secrets.hand)}")
    return [
        Section("The three fortunes", "\n".join(scores)),
        Section("Left in hand", "\n".join(hands)),
    ]
