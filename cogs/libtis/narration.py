"""What happened, in words: the log, each round's story, and the final scores."""

from collections.abc import Sequence

from cogs.language.text import Names, counted, ordinal
from cogs.libtis import words
from cogs.libtis.outlook import set_back, takings, worth
from cogs.presenter import Section, Story
from engines.events import Event
from engines.libtis import events
from engines.libtis.cards import LOCATIONS, ROUNDS, Bonus, Location
from engines.libtis.scoring import awards, betrayals, measures
from engines.libtis.view import View
from engines.result import Result, places_by

# How Betrayal's holder did against a rival, by the points that it earned.
_BETRAYALS = {
    9: "ahead of {}",
    6: "level with {}",
    2: "behind {}, who was beaten too",
    1: "behind {}, who only tied",
    0: "behind {}, who won it",
}


def tell(event: Event, names: Names) -> str | None:
    match event:
        case events.RoundBegan(number, starter):
            return f"**Round {number}** began, with {names[starter]} to play first."
        case events.HandDealt(_, cards):
            return f"You were dealt {words.titles(cards)}."
        case events.BonusDealt(_, bonus):
            return f"Your secret bonus card is **{bonus.title}**: {words.aim(bonus)}."
        case events.BonusesOffered(_, bonuses):
            return f"You were passed the bonus cards {words.titles(bonuses)}."
        case events.BonusKept(_, bonus):
            return f"You kept **{bonus.title}**."
        case events.BonusChosen(seat):
            return f"{names[seat]} chose a bonus card."
        case events.CardPlayed():
            return _play(event, names)
        case events.RoundScored(number, board):
            gains = (f"{names[s]} +{worth(suits)}" for s, suits in enumerate(takings(board)))
            return f"**Round {number}** paid out: {', '.join(gains)}."
        case events.BonusesRevealed(bonuses):
            held = (f"{names[seat]} had {bonus.title}" for seat, bonus in enumerate(bonuses))
            return f"The bonus cards were turned over: {', '.join(held)}."
    return None


def _play(event: events.CardPlayed, names: Names) -> str:
    source = "" if event.source is None else f" from the {event.source.title}"
    hurt = set_back(event.location, event.cubes, event.seat)
    return (
        f"{names[event.seat]} played {event.card.title}: "
        f"a cube{source} to the **{event.location.title}**"
        f"{f', setting back {names.listed(hurt)}' if hurt else ''}."
    )


def story(scored: events.RoundScored, names: Names) -> Story:
    places = [
        f"**{words.location_label(place)}**\n{_payout(place, scored.cubes[place], names)}"
        for place in LOCATIONS
    ]
    gains = [
        f"{names[seat]}: **+{worth(suits)}** {words.emoji(suits)}".rstrip()
        for seat, suits in enumerate(takings(scored.cubes))
    ]
    closing = "Cubes stay where they are for the next round." if scored.round < ROUNDS else ""
    return Story(
        f"Round {scored.round} of {ROUNDS}: the chips",
        "\n".join(places),
        [Section("Points this round", "\n".join([*gains, closing]).rstrip())],
    )


def _payout(location: Location, cubes: tuple[int, ...], names: Names) -> str:
    """A line for each place, down to the first that pays nothing."""
    won, places = dict(awards(location, cubes)), places_by(cubes)
    lines = []
    for count in sorted(set(cubes) - {0}, reverse=True):
        seats = [seat for seat, held in enumerate(cubes) if held == count]
        place, suit = ordinal(places[seats[0]]), won.get(seats[0])
        prize = "nothing" if suit is None else words.chip(suit)
        if len(seats) > 1:
            why = f"tied for {place}, {counted(count, 'cube')} each"
        else:
            why = f"{place}, {counted(count, 'cube')}"
        lines.append(f"{names.listed(seats)}: {prize} ({why})")
        if suit is None:
            break
    return "\n".join(lines) or "No cubes, so no chips."


def finale(view: View, result: Result, names: Names) -> list[Section]:
    sections = []
    for seat in sorted(range(view.players), key=result.places.__getitem__):
        score, parts = result.scores[seat], result.breakdown[seat]
        lines = [f"**{parts['chips']}** for {words.pile(view.chips[seat])}"]
        if (bonus := view.bonuses[seat]) is not None:
            why = _bonus_story(view, seat, bonus, names)
            lines.append(f"**{parts['bonus']}** for {bonus.title}: {why}")
        if result.scores.count(score) > 1:
            lines.append(f"Tie-breaker: {counted(sum(view.chips[seat]), 'chip')}")
        title = f"{ordinal(result.places[seat])} · {names[seat]} · {counted(score, 'point')}"
        sections.append(Section(title, "\n".join(lines)))
    return sections


def _bonus_story(view: View, seat: int, bonus: Bonus, names: Names) -> str:
    if bonus is not Bonus.BETRAYAL:
        return standing(bonus, seat, view.chips, names)
    earned = betrayals(seat, view.bonuses, view.chips)
    return "; ".join(
        f"{points} {_BETRAYALS[points].format(names[other])}" for other, points in earned.items()
    )


def standing(bonus: Bonus, seat: int, chips: Sequence[Sequence[int]], names: Names) -> str:
    """`2 Knot chips, behind Bob with 3`."""
    counts = measures(bonus, chips)
    leaders = [other for other, count in enumerate(counts) if count == max(counts)]
    held = words.measure(bonus, counts[seat])
    if seat not in leaders:
        return f"{held}, behind {names.listed(leaders)} with {max(counts)}"
    leaders.remove(seat)
    return f"{held}, level with {names.listed(leaders)}" if leaders else f"{held}, the most"
