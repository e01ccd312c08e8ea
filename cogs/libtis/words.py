"""How suits, cards and chips are written."""

from collections.abc import Iterable, Sequence

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, listed
from cogs.language.translation import N_, _, ngettext, pgettext
from engines.libtis.cards import CARD_SUITS, LOCATION_SUITS, Bonus, Card, Location, Named, Suit

EMOJI = {
    Suit.MOONS: "🌙",
    Suit.SUNS: "☀️",
    Suit.WAVES: "🌊",
    Suit.LEAVES: "🍃",
    Suit.WYRMS: "🐍",
    Suit.KNOTS: "🪢",
}

# The engine spells these. They are listed so that they reach the template.
TITLES = (
    *(N_("Moons"), N_("Suns"), N_("Waves"), N_("Leaves"), N_("Wyrms"), N_("Knots")),
    *(N_("Desert"), N_("Mountain"), N_("Forest"), N_("Market")),
    *(N_("Cave"), N_("Darkness"), N_("Window"), N_("Sea")),
    *(N_("Ace of Moons"), N_("Ace of Suns"), N_("Ace of Waves")),
    *(N_("Ace of Leaves"), N_("Ace of Wyrms"), N_("Ace of Knots")),
    *(N_("Author"), N_("Painter"), N_("Savage"), N_("Sailor"), N_("Soldier")),
    *(N_("Lunatic"), N_("Penitent"), N_("Diplomat"), N_("Merchant"), N_("Watchman")),
    *(N_("Light Keeper"), N_("Consul"), N_("Huntress"), N_("Bard")),
    *(N_("End"), N_("Calamity"), N_("Windfall"), N_("Pact")),
    *(N_("Harvest"), N_("Excuse"), N_("Betrayal")),
)

_AIMS = {
    Bonus.END: N_("12 points for ending with the most Leaf chips"),
    Bonus.CALAMITY: N_("12 points for ending with the most Wyrm chips"),
    Bonus.WINDFALL: N_("12 points for ending with the most Knot chips"),
    Bonus.PACT: N_("12 points for ending with the most sets of all six suits"),
    Bonus.HARVEST: N_("12 points for ending with the most chips in all"),
    Bonus.EXCUSE: N_("12 points for ending with the most suits without a chip"),
    Bonus.BETRAYAL: N_("up to 9 points for each rival whom you outdo at their own bonus"),
}
_GOALS = {
    Bonus.END: N_("Most Leaves"),
    Bonus.CALAMITY: N_("Most Wyrms"),
    Bonus.WINDFALL: N_("Most Knots"),
    Bonus.PACT: N_("Most sets of all six suits"),
    Bonus.HARVEST: N_("Most chips"),
    Bonus.EXCUSE: N_("Most suits with no chip"),
    Bonus.BETRAYAL: N_("Beat rivals at their bonuses"),
}


def title(named: Named) -> str:
    return _(named.title)


def after_the(location: Location) -> str:
    """For a sentence's `the {location}`, where another language may need each one's own article."""
    return {
        "Desert": pgettext("after “the”", "Desert"),
        "Mountain": pgettext("after “the”", "Mountain"),
        "Forest": pgettext("after “the”", "Forest"),
        "Market": pgettext("after “the”", "Market"),
        "Cave": pgettext("after “the”", "Cave"),
        "Darkness": pgettext("after “the”", "Darkness"),
        "Window": pgettext("after “the”", "Window"),
        "Sea": pgettext("after “the”", "Sea"),
    }[location.title]


def emoji(suits: Iterable[Suit]) -> str:
    return "".join(EMOJI[suit] for suit in suits)


def suit_names(suits: Iterable[Suit], last: str = "and") -> str:
    return listed(map(title, suits), last)


def titles(named: Iterable[Card | Bonus | Location], last: str = "and") -> str:
    return listed(map(title, named), last)


def chip(suit: Suit) -> str:
    return f"{EMOJI[suit]} {title(suit)}"


def card_label(card: Card) -> str:
    return f"{title(card)} {emoji(CARD_SUITS[card])}"


def location_label(location: Location) -> str:
    return f"{title(location)} {emoji(LOCATION_SUITS[location])}"


def player(seat: int, names: Names) -> str:
    return f"{SEAT_MARKS[seat]} {names[seat]}"


def pile(chips: Sequence[int]) -> str:
    """`2 Moons and 1 Knot`."""
    return listed(_chips(suit, chips[suit]) for suit in Suit if chips[suit]) or _("no chips")


def _chips(suit: Suit, count: int) -> str:
    match suit:
        case Suit.MOONS:
            return ngettext("{count} Moon", "{count} Moons", count).format(count=count)
        case Suit.SUNS:
            return ngettext("{count} Sun", "{count} Suns", count).format(count=count)
        case Suit.WAVES:
            return ngettext("{count} Wave", "{count} Waves", count).format(count=count)
        case Suit.LEAVES:
            return ngettext("{count} Leaf", "{count} Leaves", count).format(count=count)
        case Suit.WYRMS:
            return ngettext("{count} Wyrm", "{count} Wyrms", count).format(count=count)
    return ngettext("{count} Knot", "{count} Knots", count).format(count=count)


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"


def aim(bonus: Bonus) -> str:
    return _(_AIMS[bonus])


def goal(bonus: Bonus) -> str:
    """The aim, short enough for a card."""
    return _(_GOALS[bonus])


def measure(bonus: Bonus, count: int) -> str:
    """`3 Leaf chips`."""
    match bonus:
        case Bonus.END:
            return ngettext("{count} Leaf chip", "{count} Leaf chips", count).format(count=count)
        case Bonus.CALAMITY:
            return ngettext("{count} Wyrm chip", "{count} Wyrm chips", count).format(count=count)
        case Bonus.WINDFALL:
            return ngettext("{count} Knot chip", "{count} Knot chips", count).format(count=count)
        case Bonus.PACT:
            return ngettext(
                "{count} set of all six suits", "{count} sets of all six suits", count
            ).format(count=count)
        case Bonus.EXCUSE:
            return ngettext(
                "{count} suit without a chip", "{count} suits without a chip", count
            ).format(count=count)
    return ngettext("{count} chip in all", "{count} chips in all", count).format(count=count)
