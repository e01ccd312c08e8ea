"""Libtis taught in one screen, and the reference behind it."""

from cogs.language.text import sentences
from cogs.language.translation import N_, PerLanguage, _, ngettext, pgettext
from cogs.libtis import words
from cogs.presenter import Section, Topic, also
from engines.libtis.cards import (
    CARD_SUITS,
    CHIP_POINTS,
    DECKS,
    LOCATION_SUITS,
    MATCHES,
    Bonus,
    Card,
    Location,
    Suit,
)

# Each option's name, and what it means.
VARIANTS = {
    "standard": (N_("Standard"), N_("Everyone is dealt a secret bonus card.")),
    "quickstart": (N_("Quickstart"), N_("There are no bonus cards, so only chips score.")),
    "advanced": (
        N_("Advanced"),
        N_("Everyone picks a secret bonus card in a draft, which adds Betrayal."),
    ),
}
CHIPS = {
    "open": (N_("Open chips"), N_("The board shows what everyone has won.")),
    "hidden": (
        N_("Hidden chips"),
        N_("Each round's chips are announced, but the board keeps no totals until the end."),
    ),
}


def _lesson() -> tuple[Section, ...]:
    values = " · ".join(f"{words.chip(suit)} {points}" for suit, points in CHIP_POINTS.items())
    return (
        Section(
            _("Goal"),
            _("Win chips by having the most cubes at the eight locations. Most points wins."),
        ),
        Section(
            _("Your turn"),
            _(
                "Play a card, and put a cube on a location that shares a suit with it. Take the "
                "cube from your supply, or from another location: you have fewer cubes than turns."
            ),
        ),
        Section(
            _("When the hands run out"),
            _(
                "Each location pays its suits in order: the first to whoever has most cubes "
                "there, the second to the runner-up. Tied players drop to the next suit, if there "
                "is one. Cubes stay, and new hands are dealt. There are three rounds."
            ),
        ),
        Section(_("Points for each chip"), values),
        Section(
            _("Your bonus card"),
            _(
                "It names a secret goal, such as the most Knots. Meet it at the end for 12 more "
                "points."
            ),
        ),
    )


def _playing() -> tuple[Topic, ...]:
    return (
        Topic(
            _("Playing"),
            _("Rounds"),
            _(
                "Each of the three rounds deals the whole deck: 5 cards each, or 4 with five "
                "players. It ends when all are played. A random player starts the first, and the "
                "next seat the next."
            ),
            also(pgettext("other names", "deal, hand, start player, turn order, deck")),
        ),
        Topic(
            _("Playing"),
            _("Matching"),
            _(
                "A card sends one cube to any location that shares a suit with it. Ranks do not "
                "matter, no location is next to another, and you cannot pass."
            ),
            also(pgettext("other names", "turn, pass, play a card, rank")),
        ),
        Topic(
            _("Playing"),
            _("Cubes"),
            _("You have 13, or 10 with five players. They stay on the board from round to round."),
            also(pgettext("other names", "supply")),
        ),
        Topic(
            _("Playing"),
            _("Moving a cube"),
            _(
                "On any turn you may move one of your cubes instead of placing a new one, and "
                "with an empty supply you must. It has to change location. Only where it goes "
                "must match the card."
            ),
            also(pgettext("other names", "source, move")),
        ),
        Topic(
            _("Playing"),
            _("Typing a move"),
            _(
                "`Author to Forest`, `Ace of Suns to Desert from Cave`, or `keep Pact` in the "
                "draft. Short forms work too: `auth for`, `suns desert cave`."
            ),
            also(pgettext("other names", "notation")),
        ),
        Topic(
            _("Playing"),
            _("Queued moves"),
            _(
                "While you wait, you can choose your next move in private. It is played when your "
                "turn comes if it is still legal, and lapses when the round ends."
            ),
            also(pgettext("other names", "standing order, queue")),
        ),
        Topic(
            _("Playing"),
            _("Secrets"),
            _("Hands, bonus cards until the end, and in a draft the cards on offer or set aside."),
        ),
    )


def _scoring() -> tuple[Topic, ...]:
    return (
        Topic(
            _("Scoring"),
            _("Chips"),
            _(
                "After each round, every location pays its first suit to whoever has most cubes "
                "there, its second to the next player, and its third, if any, to the one after. "
                "You need a cube there to count. Chips never run out."
            ),
            also(pgettext("other names", "majority, awards, payout")),
        ),
        Topic(
            _("Scoring"),
            _("Ties"),
            _(
                "Your place at a location is one more than the number of players with more cubes. "
                "If you share it, each of you takes the suit after that place's, or nothing if "
                "there is none. At the Window, cubes of 2, 2 and 1 take Leaves, Leaves and Knots."
            ),
            also(pgettext("other names", "tie, level")),
        ),
        Topic(
            _("Scoring"),
            _("Winning"),
            _(
                "Add your chips and your bonus. Level scores go to whoever has more chips, and if "
                "those are level too, the win is shared."
            ),
            also(pgettext("other names", "tie-breaker, points, score")),
        ),
        *(
            Topic(
                _("Scoring"),
                words.title(suit),
                f"{words.EMOJI[suit]} "
                + ngettext(
                    "{count} point a chip. Won at the {locations}.",
                    "{count} points a chip. Won at the {locations}.",
                    CHIP_POINTS[suit],
                ).format(
                    count=CHIP_POINTS[suit],
                    locations=words.titles(
                        place for place in Location if suit in LOCATION_SUITS[place]
                    ),
                ),
            )
            for suit in Suit
        ),
    )


_BONUS_ALIASES = {
    Bonus.END: ("Crown of Leaves",),
    Bonus.CALAMITY: ("Crown of Wyrms",),
    Bonus.WINDFALL: ("Crown of Knots",),
    Bonus.PACT: ("sets",),
    Bonus.HARVEST: (),
    Bonus.EXCUSE: ("voids",),
}


def _bonuses() -> tuple[Topic, ...]:
    return (
        Topic(
            _("Bonus cards"),
            _("Bonus cards"),
            _(
                "Yours is checked once, when the game ends, against every player. Alone at the "
                "top you score 12; level with one other 6, with two 4, with more 3. A tie at zero "
                "is still a tie."
            ),
            also(pgettext("other names", "bonus")),
        ),
        *(
            Topic(_("Bonus cards"), words.title(bonus), f"{words.aim(bonus)}.", aliases)
            for bonus, aliases in _BONUS_ALIASES.items()
        ),
        Topic(
            _("Bonus cards"),
            _("Betrayal"),
            _(
                "Advanced games only. Compare yourself with each rival on that rival's bonus "
                "card. Ahead of them, score 9; level with them, 6. Behind them, score 2 if "
                "someone else beat them, 1 if they tied for the top, and nothing if they won it "
                "alone."
            ),
        ),
        Topic(
            _("Bonus cards"),
            _("Draft"),
            _(
                "In an advanced game one of the seven bonus cards is set aside unseen. Whoever "
                "will play third keeps one of the other six and passes the rest to the next seat, "
                "until everyone has one. You see your first hand before you choose."
            ),
        ),
    )


def _location(place: Location) -> Topic:
    chips = " → ".join(map(words.chip, LOCATION_SUITS[place]))
    return Topic(
        _("Locations"), words.title(place), _("Pays, in this order: {chips}.").format(chips=chips)
    )


def _card(card: Card) -> Topic:
    text = _("{suits}. Goes to the {locations}.").format(
        suits=words.suit_names(CARD_SUITS[card]), locations=words.titles(MATCHES[card], "or")
    )
    rare = "" if card in DECKS[3] else _("Only with four or five players.")
    return Topic(_("Cards"), words.title(card), sentences(text, rare))


def _topics() -> tuple[Topic, ...]:
    options = [Topic(_("Options"), _(name), _(text)) for name, text in (VARIANTS | CHIPS).values()]
    things = [*map(_location, Location), *map(_card, Card)]
    return (*_playing(), *_scoring(), *_bonuses(), *options, *things)


LESSON, TOPICS = PerLanguage(_lesson), PerLanguage(_topics)
