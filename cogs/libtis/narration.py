"""What happened, in words: the log, the recap, each round's story, and the final scores."""

import re
from collections.abc import Sequence

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, labelled, listed, ordinal, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.libtis import words
from cogs.libtis.outlook import losses, set_back, takings, worth
from cogs.libtis.words import title
from cogs.presenter import Section, Story
from engines.events import Event
from engines.libtis import events
from engines.libtis.cards import LOCATION_SUITS, LOCATIONS, ROUNDS, Bonus, Location
from engines.libtis.scoring import awards, betrayals, measures
from engines.libtis.view import View
from engines.result import Result

# How Betrayal's holder did against a rival, by the points that it earned.
_BETRAYALS = {
    9: N_("9 ahead of {rival}"),
    6: N_("6 level with {rival}"),
    2: N_("2 behind {rival}, who was beaten too"),
    1: N_("1 behind {rival}, who only tied"),
    0: N_("0 behind {rival}, who won it"),
}
_PLAY = re.compile(r"(.+) to (\w+)(?: from (\w+))?")


def tell(event: Event, names: Names) -> str | None:
    match event:
        case events.RoundBegan(number, starter):
            return _("**Round {number}** began, with {player} to play first.").format(
                number=number, player=names[starter]
            )
        case events.HandDealt(cards=cards):
            return _("You were dealt {cards}.").format(cards=words.titles(cards))
        case events.BonusDealt(bonus=bonus):
            return _("Your secret bonus card is **{card}**: {aim}.").format(
                card=title(bonus), aim=words.aim(bonus)
            )
        case events.BonusesOffered(bonuses=bonuses):
            return _("You were passed the bonus cards {cards}.").format(cards=words.titles(bonuses))
        case events.BonusKept(bonus=bonus):
            return _("You kept **{card}**.").format(card=title(bonus))
        case events.BonusChosen(seat):
            return _("{player} chose a bonus card.").format(player=names[seat])
        case events.CardPlayed():
            return _play(event, names)
        case events.RoundScored():
            return _paid(event, [f"{names[seat]} " for seat in range(len(event.cubes[0]))])
        case events.BonusesRevealed(bonuses):
            held = (f"{names[seat]} ({title(bonus)})" for seat, bonus in enumerate(bonuses))
            return _("The bonus cards were turned over: {holders}.").format(holders=listed(held))
    return None


def brief(event: Event, names: Names) -> str | None:
    match event:
        case events.CardPlayed(seat, card, location, source, cubes):
            if source is None:
                line = _("{player} played {card} to the {location}.").format(
                    player=names[seat], card=title(card), location=words.after_the(location)
                )
            else:
                line = _("{player} played {card}: {source} → {location}.").format(
                    player=names[seat],
                    card=title(card),
                    source=title(source),
                    location=title(location),
                )
            lost = losses(location, cubes, seat).items()
            return " ".join([line, *(SEAT_MARKS[s] + words.signed(change) for s, change in lost)])
        case events.RoundScored():
            return _paid(event, SEAT_MARKS)
        case events.BonusDealt(bonus=bonus):
            return _("Your secret bonus card is **{card}**.").format(card=title(bonus))
        case events.BonusChosen() | events.BonusKept():
            return tell(event, names)
    return None


def _paid(scored: events.RoundScored, labels: Sequence[str]) -> str:
    gains = (f"{labels[seat]}+{worth(suits)}" for seat, suits in enumerate(takings(scored.cubes)))
    return _("**Round {number}** paid out: {gains}.").format(
        number=scored.round, gains=", ".join(gains)
    )


def _play(event: events.CardPlayed, names: Names) -> str:
    facts = {
        "player": names[event.seat],
        "card": title(event.card),
        "location": words.after_the(event.location),
    }
    if event.source is None:
        played = _("{player} played {card}: a cube to the **{location}**.").format(**facts)
    else:
        played = _(
            "{player} played {card}: a cube from the {source} to the **{location}**."
        ).format(source=words.after_the(event.source), **facts)
    if hurt := set_back(event.location, event.cubes, event.seat):
        return sentences(played, _("That set back {players}.").format(players=names.listed(hurt)))
    return played


def name_move(notation: str) -> str:
    if notation.startswith("keep "):
        bonus = notation.removeprefix("keep ")
        return _("Keep {card}").format(card=_(bonus))
    if not (play := _PLAY.fullmatch(notation)):
        return notation
    card, location, source = play.groups()
    if source is None:
        return _("{card} to {location}").format(card=_(card), location=_(location))
    return _("{card} to {location} from {source}").format(
        card=_(card), location=_(location), source=_(source)
    )


def story(scored: events.RoundScored, names: Names) -> Story:
    won = takings(scored.cubes)
    gains = [
        labelled(
            words.player(seat, names), f"**+{worth(won[seat])}** {words.emoji(won[seat])}"
        ).rstrip()
        for seat in sorted(range(len(won)), key=lambda seat: -worth(won[seat]))
    ]
    places = [
        labelled(f"**{title(place)}**", _payout(place, scored.cubes[place], names))
        for place in LOCATIONS
        if any(scored.cubes[place])
    ]
    if scored.round < ROUNDS:
        places.append(_("Cubes stay for the next round."))
    return Story(
        _("Round {number} of {rounds}: the chips").format(number=scored.round, rounds=ROUNDS),
        "\n".join(gains),
        [Section(_("Where they were won"), "\n".join(places))],
    )


def _payout(location: Location, cubes: tuple[int, ...], names: Names) -> str:
    """Each place's chip, and the tie that cost one."""
    won, places, taken = dict(awards(location, cubes)), [], 0
    for count in sorted(set(cubes) - {0}, reverse=True):
        seats = [seat for seat, held in enumerate(cubes) if held == count]
        who, suit = names.listed(seats), won.get(seats[0])
        if suit is None:
            if len(seats) > 1 and taken < len(LOCATION_SUITS[location]):
                places.append(_("{players} tied for no chip").format(players=who))
            break
        if len(seats) > 1:
            who = _("{players} (tied)").format(players=who)
        places.append(f"{words.EMOJI[suit]} {who}")
        taken += len(seats)
    return " · ".join(places)


def finale(view: View, result: Result, names: Names) -> list[Section]:
    sections = []
    for seat in sorted(range(view.players), key=result.places.__getitem__):
        score, parts, chips = result.scores[seat], result.breakdown[seat], view.chips[seat]
        lines = [
            _("**{points}** for {chips}").format(points=parts["chips"], chips=words.pile(chips))
        ]
        if (bonus := view.bonuses[seat]) is not None:
            why = _bonus_story(view, seat, bonus, names)
            lines.append(
                _("**{points}** for {card}: {why}").format(
                    points=parts["bonus"], card=title(bonus), why=why
                )
            )
        if result.scores.count(score) > 1:
            lines.append(_tie_breaker(sum(chips)))
        heading = f"{ordinal(result.places[seat])} · {names[seat]} · {words.points(score)}"
        sections.append(Section(heading, "\n".join(lines)))
    return sections


def _tie_breaker(count: int) -> str:
    return ngettext("Tie-breaker: {count} chip", "Tie-breaker: {count} chips", count).format(
        count=count
    )


def _bonus_story(view: View, seat: int, bonus: Bonus, names: Names) -> str:
    if bonus is not Bonus.BETRAYAL:
        return standing(bonus, seat, view.chips, names)
    earned = betrayals(seat, view.bonuses, view.chips)
    return "; ".join(
        _(_BETRAYALS[points]).format(rival=names[other]) for other, points in earned.items()
    )


def standing(bonus: Bonus, seat: int, chips: Sequence[Sequence[int]], names: Names) -> str:
    """`2 Knot chips, behind Bob with 3`."""
    counts = measures(bonus, chips)
    leaders = [other for other, count in enumerate(counts) if count == max(counts)]
    held, rivals = words.measure(bonus, counts[seat]), names.listed(s for s in leaders if s != seat)
    if seat not in leaders:
        return _("{held}, behind {rivals} with {most}").format(
            held=held, rivals=rivals, most=max(counts)
        )
    if rivals:
        return _("{held}, level with {rivals}").format(held=held, rivals=rivals)
    return _("{held}, the most").format(held=held)
