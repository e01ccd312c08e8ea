"""Events as lines of the log or of a recap, and a day or a campaign as one story."""

from collections.abc import Sequence

from cogs.language.text import Names, listed, sentences
from cogs.language.translation import _, ngettext
from cogs.libertalia import deeds
from cogs.libertalia.words import (
    TILE_EMOJI,
    card,
    cards,
    crew_name,
    doubloons,
    heap,
    power,
    signed,
    some,
)
from cogs.presenter import Section, Story
from engines.events import Event
from engines.libertalia import events as ev
from engines.libertalia.cards import CREW
from engines.libertalia.options import Powers
from engines.libertalia.state import CAMPAIGNS, DAYS, Character, Fortune


def end_actions(fortune: Fortune) -> str:
    return ", ".join(f"{crew_name(rank)} {signed(amount)}" for rank, amount in fortune.crew)


def fortune_parts(fortune: Fortune) -> list[str]:
    """A line for each part that there is."""
    lines = [doubloons(fortune.doubloons)]
    if fortune.tiles:
        booty, tiles = signed(fortune.booty), heap(fortune.tiles)
        lines.append(_("Booty {value}: {tiles}").format(value=booty, tiles=tiles))
    if fortune.crew:
        value, crew = signed(fortune.from_crew), end_actions(fortune)
        lines.append(_("End powers {value}: {cards}").format(value=value, cards=crew))
    if fortune.doubloons + fortune.from_crew + fortune.booty < 0:
        lines.append(_("A fortune stops at 0."))
    return lines


class Narrator:
    def __init__(self, powers: Powers, names: Names) -> None:
        self.powers = powers
        self.names = names

    def tell(self, event: Event) -> str | None:
        match event:
            case ev.Replaced():
                effect = power(self.powers, event.replacement)
                return sentences(deeds.told(event, self.names), f"({effect})")
            case ev.Deed():
                return deeds.told(event, self.names)
            case ev.CampaignBegan():
                return _("**Campaign {number}** begins. All are dealt {cards}.").format(
                    number=event.campaign, cards=cards(event.ranks)
                )
            case ev.Boarded():
                return _("**Day {number}.** Aboard, lowest first: {cards}.").format(
                    number=event.day, cards=listed(map(self._owned, event.ship))
                )
            case ev.NightFell() if event.unclaimed:
                return _("Left unclaimed: {tiles}.").format(tiles=heap(event.unclaimed))
            case ev.CampaignEnded():
                totals = (f"{self.names[s]} {one.total}" for s, one in enumerate(event.fortunes))
                return _("**Campaign {number}** ends. Fortunes: {fortunes}.").format(
                    number=event.campaign, fortunes=", ".join(totals)
                )
            case ev.Picked():
                return _("You chose {card}.").format(card=card(event.rank))
            case ev.Kept():
                return _("You kept {tiles}.").format(tiles=some(event.tile))
            case ev.Drew():
                return _("You drew {tiles}.").format(tiles=heap(event.tiles))
            case ev.Revived():
                return _("You took back {card}.").format(card=card(event.rank))
        return None

    def brief(self, event: Event) -> str | None:
        """The picture has the ship, the takes, the dens and what each purse gained."""
        match event:
            case ev.Boarded() | ev.NightFell() | ev.Picked() | ev.Idled() | ev.Declined():
                return None
            case ev.Took() | ev.TookNothing():
                return None
            case ev.Gained() if CREW[self.powers][event.rank].night:
                return None
            case ev.Discarded() if len(event.victims) > 1:
                return _("{player}'s {card} empties their den.").format(
                    player=self.names[event.seat], card=crew_name(event.rank)
                )
            case ev.Deed():
                return deeds.told(event, self.names)
            case ev.CampaignBegan():
                count = len(event.ranks)
                return ngettext(
                    "All are dealt the same {count} new card.",
                    "All are dealt the same {count} new cards.",
                    count,
                ).format(count=count)
            case ev.CampaignEnded():
                return _("Campaign {number} is scored.").format(number=event.campaign)
        return self.tell(event)

    def _owned(self, one: Character) -> str:
        return _("{player}'s {card}").format(player=self.names[one.seat], card=card(one.rank))

    def story(self, events: Sequence[Event]) -> Story | None:
        last = events[-1]
        if isinstance(last, ev.CampaignEnded):
            return self._fortunes(last)
        return self._day(events, last) if isinstance(last, ev.DayEnded) else None

    def _day(self, events: Sequence[Event], end: ev.DayEnded) -> Story:
        """Each player's card and take on one line, then whatever else came of the day."""
        played: dict[int, int] = {}
        takes: dict[int, str] = {}
        earned: dict[int, list[ev.Gained]] = {}
        day: list[str] = []
        dusk: list[str] = []
        night: list[str] = []
        phase = day
        for event in events:
            match event:
                case ev.Boarded():
                    played = {one.seat: one.rank for one in reversed(event.ship)}
                case ev.DuskFell():
                    phase = dusk
                case ev.NightFell():
                    dusk += filter(None, [self.tell(event)])
                    phase = night
                case ev.Took():
                    take = f"{TILE_EMOJI[event.tile]} {some(event.tile)}"
                    takes[event.seat] = listed(filter(None, [takes.get(event.seat), take]))
                case ev.Gained() if phase is night:
                    earned.setdefault(event.seat, []).append(event)
                case ev.Idled() | ev.Declined() | ev.TookNothing():
                    pass
                case ev.Deed():
                    phase.append(deeds.told(event, self.names))
                    if isinstance(event, ev.Replaced):
                        played[event.seat] = event.replacement
        night += map(self._earnings, earned.values())
        purses = (f"{self.names[seat]} **{purse}**" for seat, purse in enumerate(end.doubloons))
        parts = {
            "☀️ " + _("Day"): day,
            "🌇 " + _("Dusk"): dusk,
            "🌙 " + _("Night"): night,
            _("Doubloons"): [" · ".join(purses)],
        }
        # Equal ranks go by who took first, since a Parrot's replacement has its own influence.
        idle = [seat for seat in played if seat not in takes]
        highest_first = sorted([*takes, *idle], key=lambda seat: -played[seat])
        return Story(
            _("Campaign {campaign}, day {day} of {days}").format(
                campaign=end.campaign, day=end.day, days=DAYS
            ),
            "\n".join(self._played(seat, played[seat], takes.get(seat)) for seat in highest_first),
            [Section(title, "\n".join(lines)) for title, lines in parts.items() if lines],
        )

    def _played(self, seat: int, rank: int, take: str | None) -> str:
        if take is None:
            return _("{player}'s **{card}** takes nothing.").format(
                player=self.names[seat], card=card(rank)
            )
        return _("{player}'s **{card}** takes {tiles}.").format(
            player=self.names[seat], card=card(rank), tiles=take
        )

    def _earnings(self, gains: Sequence[ev.Gained]) -> str:
        """One line for a den, which can hold six night powers."""
        return _("{player} gains {money} from the {cards}.").format(
            player=self.names[gains[0].seat],
            money=doubloons(sum(gain.amount for gain in gains)),
            cards=listed(crew_name(gain.rank) for gain in gains),
        )

    def _fortunes(self, end: ev.CampaignEnded) -> Story:
        blocks = []
        for seat in sorted(range(len(end.scores)), key=lambda seat: -end.scores[seat]):
            fortune = end.fortunes[seat]
            heading = _("**{player}** makes {fortune}, for a score of **{score}**.").format(
                player=self.names[seat], fortune=fortune.total, score=end.scores[seat]
            )
            blocks.append("\n".join([heading, *fortune_parts(fortune)]))
        title = _("Campaign {number} of {campaigns}: the fortunes").format(
            number=end.campaign, campaigns=CAMPAIGNS
        )
        return Story(title, "\n\n".join(blocks))


def concerns(event: Event, seat: int) -> bool:
    match event:
        case ev.Discarded():
            return event.owner == seat
        case ev.Begged():
            return event.payer == seat
        case ev.PassedRelics():
            return event.receiver == seat
    return False
