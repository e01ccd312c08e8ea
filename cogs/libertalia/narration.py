"""Events as lines of the log, a day as one story, and a campaign as a table of fortunes."""

from collections.abc import Sequence
from itertools import groupby

from cogs.language.text import Names, counted, listed
from cogs.libertalia.words import POWERS, card, cards, doubloons, heap, signed, some
from cogs.presenter import Section, Story
from engines.events import Event
from engines.libertalia import cards as crew
from engines.libertalia import events as ev
from engines.libertalia.booty import OFFICER, RELIC, SABER
from engines.libertalia.cards import NAMES
from engines.libertalia.options import Powers
from engines.libertalia.state import CAMPAIGNS, DAYS, Fortune

_GROUNDS = {
    crew.FRENCH_OFFICER.rank: " for a thin purse",
    crew.VOODOO_WITCH.rank: " for the discarded",
    crew.FREED_SLAVE.rank: " for higher ranks",
    crew.BOSUN.rank: " for lower ranks",
    crew.ARMORER.rank: " for sabers",
    crew.QUARTERMASTER.rank: " for tiles held",
    crew.GAMBLER.rank: " for tiles held",
    crew.CARPENTER.rank: ", half the purse",
}
_IDLE = {
    crew.MONKEY.rank: "has no cursed relic to pass",
    crew.BEGGAR.rank: "is the highest aboard, so nobody pays",
    crew.RECRUITER.rank: "finds the den empty",
    crew.PREACHER.rank: "has no tiles to give up",
    crew.CARPENTER.rank: "has too little to halve",
    crew.FRENCH_OFFICER.rank: "is too rich to be paid",
    crew.VOODOO_WITCH.rank: "has no discards to count",
    crew.SPANISH_SPY.rank: "has no Spanish officer to swap",
    crew.BOSUN.rank: "finds no lower rank in the den",
    crew.MERCHANT.rank: "has no matching tiles to sell",
    crew.SURGEON.rank: "has no discards to take back",
    crew.GAMBLER.rank: "has no tiles to pay for",
    crew.QUARTERMASTER.rank: "has no tiles to count",
    crew.SPANISH_GOVERNOR.rank: "finds the den empty",
}


def end_actions(fortune: Fortune) -> str:
    return ", ".join(f"{NAMES[rank]} {signed(amount)}" for rank, amount in fortune.crew)


class Narrator:
    def __init__(self, powers: Powers, names: Names) -> None:
        self.powers = powers
        self.names = names

    def tell(self, event: Event) -> str | None:
        match event:
            case ev.Deed():
                return self._sentence([event])
            case ev.CampaignBegan():
                return f"**Campaign {event.campaign}** begins. All are dealt {cards(event.ranks)}."
            case ev.Boarded():
                aboard = (f"{self.names[one.seat]}'s {card(one.rank)}" for one in event.ship)
                return f"**Day {event.day}.** Aboard, lowest first: {listed(aboard)}."
            case ev.NightFell() if event.unclaimed:
                return f"Left unclaimed: {heap(event.unclaimed)}."
            case ev.CampaignEnded():
                totals = (f"{self.names[s]} {one.total}" for s, one in enumerate(event.fortunes))
                return f"**Campaign {event.campaign}** ends. Fortunes: {', '.join(totals)}."
            case ev.Picked():
                return f"You chose {card(event.rank)}."
            case ev.Kept():
                return f"You kept {some(event.tile)}."
            case ev.Drew():
                return f"You drew {heap(event.tiles)}."
            case ev.Revived():
                return f"You took back {card(event.rank)}."
        return None

    def _sentence(self, deeds: Sequence[ev.Deed]) -> str:
        """What one character did in one go."""
        first = deeds[0]
        text = f"{self.names[first.seat]}'s {NAMES[first.rank]} {listed(map(self._did, deeds))}."
        if isinstance(first, ev.Replaced):
            text += f" ({POWERS[self.powers][first.replacement]})"
        return text

    def _did(self, action: ev.Deed) -> str:
        grounds = _GROUNDS.get(action.rank, "")
        match action:
            case ev.Idled():
                return _IDLE[action.rank]
            case ev.Replaced():
                return f"is discarded for **{card(action.replacement)}**"
            case ev.Gained():
                return f"gains {doubloons(action.amount)}{grounds}"
            case ev.Lost() if action.amount < action.owed:
                return f"owes {action.owed}{grounds} but can pay only {action.amount}"
            case ev.Lost():
                return f"pays {doubloons(action.amount)}{grounds}"
            case ev.Begged():
                short = ", who has no more" if action.amount < crew.ALMS else ""
                return f"gets {doubloons(action.amount)} from {self.names[action.payer]}{short}"
            case ev.PassedRelics():
                return f"passes {some(RELIC, action.count)} to {self.names[action.receiver]}"
            case ev.Recruited():
                return f"takes the {NAMES[action.recruit]} back from the den"
            case ev.Preached():
                return f"keeps one tile and gives up {action.discarded}"
            case ev.Spied():
                drawn = counted(action.officers, "tile")
                return f"swaps {some(OFFICER, action.officers)} for {drawn} from the bag"
            case ev.Sold():
                return f"sells {some(action.tile, action.count)} for {doubloons(action.amount)}"
            case ev.Declined():
                return "sells nothing"
            case ev.Operated():
                return "takes back a discarded character"
            case ev.Discarded():
                return self._discarded(action)
            case ev.Took():
                return f"takes {some(action.tile)}"
        return "takes no booty" if action.rank == crew.CABIN_BOY.rank else "finds no booty left"

    def _discarded(self, action: ev.Discarded) -> str:
        victims = listed(NAMES[rank] for rank in action.victims)
        if action.tile is OFFICER:
            return "is discarded by the officer"
        if action.owner != action.seat:
            verb = "cuts down" if action.tile is SABER else "discards"
            return f"{verb} {self.names[action.owner]}'s {victims}"
        if action.victims != (action.rank,):
            return f"discards their own {victims}"
        if action.rank == crew.GRANNY_WATA.rank:
            return "is discarded for having a rival"
        return "is the highest aboard and discards itself"

    def story(self, events: Sequence[Event]) -> Story | None:
        last = events[-1]
        if isinstance(last, ev.CampaignEnded):
            return self._fortunes(last)
        return self._day(events, last) if isinstance(last, ev.DayEnded) else None

    def _day(self, events: Sequence[Event], end: ev.DayEnded) -> Story:
        ship: list[str] = []
        day: list[ev.Deed] = []
        dusk: list[ev.Deed] = []
        night: list[ev.Deed] = []
        phase, unclaimed = day, []
        for event in events:
            match event:
                case ev.Boarded():
                    ship = [
                        f"{self.names[seat]}: **{card(rank)}** · {POWERS[self.powers][rank]}"
                        for rank, _, seat in event.ship
                    ]
                case ev.DuskFell():
                    phase = dusk
                case ev.NightFell():
                    phase, unclaimed = night, list(filter(None, [self.tell(event)]))
                case ev.Deed():
                    phase.append(event)
        purses = (f"{self.names[seat]} **{purse}**" for seat, purse in enumerate(end.doubloons))
        parts = {
            "☀️ Day": self._sentences(day),
            "🌇 Dusk": self._sentences(dusk) + unclaimed,
            "🌙 Night": self._dens(night),
            "Doubloons": [" · ".join(purses)],
        }
        return Story(
            f"Campaign {end.campaign}, day {end.day} of {DAYS}",
            "\n".join(ship),
            [Section(title, "\n".join(lines)) for title, lines in parts.items() if lines],
        )

    def _sentences(self, deeds: Sequence[ev.Deed]) -> list[str]:
        runs = groupby(deeds, lambda action: (action.seat, action.rank))
        return [self._sentence(list(run)) for _, run in runs]

    def _dens(self, deeds: Sequence[ev.Deed]) -> list[str]:
        """A line for each den's night, since one den can hold six night actions."""
        lines = []
        for seat, den in groupby(deeds, lambda action: action.seat):
            runs = groupby(den, lambda action: action.rank)
            acts = (f"{NAMES[rank]} {listed(map(self._briefly, run))}" for rank, run in runs)
            lines.append(f"{self.names[seat]}: {'; '.join(acts)}.")
        return lines

    def _briefly(self, action: ev.Deed) -> str:
        if isinstance(action, ev.Gained):
            return f"gains {action.amount}{_GROUNDS.get(action.rank, '')}"
        return self._did(action)

    def _fortunes(self, end: ev.CampaignEnded) -> Story:
        seats = sorted(range(len(end.scores)), key=lambda seat: -end.scores[seat])
        table, parts = ["`Purse Crew Booty Sum Score`"], []
        for seat in seats:
            one, name = end.fortunes[seat], self.names[seat]
            crew_sum, booty = signed(one.from_crew), signed(one.booty)
            row = (
                f"{one.doubloons:<5} {crew_sum:>4} {booty:>5} {one.total:>3} {end.scores[seat]:>5}"
            )
            table.append(f"`{row}` {name}")
            actions = end_actions(one) or "no end actions"
            line = f"**{name}**: {actions}; {heap(one.tiles, 'no booty')}."
            below_zero = one.doubloons + one.from_crew + one.booty < 0
            parts.append(line + (" A fortune stops at 0." if below_zero else ""))
        return Story(
            f"Campaign {end.campaign} of {CAMPAIGNS}: the fortunes",
            "\n".join(table),
            [Section("⚓ End actions and booty", "\n".join(parts))],
        )


def concerns(event: Event, seat: int) -> bool:
    match event:
        case ev.Discarded():
            return event.owner == seat
        case ev.Begged():
            return event.payer == seat
        case ev.PassedRelics():
            return event.receiver == seat
    return False
