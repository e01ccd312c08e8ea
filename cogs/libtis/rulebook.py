"""Libtis taught in one screen, and the reference behind it."""

from cogs.libtis import words
from cogs.presenter import Section, Topic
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

VARIANTS = {
    "standard": "everyone is dealt a secret bonus card.",
    "quickstart": "no bonus cards, so only chips score.",
    "advanced": "everyone picks a secret bonus card in a draft, which adds Betrayal.",
}
CHIPS = {
    "open": "the board shows what everyone has won.",
    "hidden": "each round's chips are announced, but the board keeps no totals until the end.",
}

_VALUES = " · ".join(f"{words.chip(suit)} {points}" for suit, points in CHIP_POINTS.items())

LESSON = (
    Section("Goal", "Win chips by having the most cubes at the eight locations. Most points wins."),
    Section(
        "Your turn",
        "Play a card, and put a cube on a location that shares a suit with it. Take the cube from "
        "your supply, or from another location: you have fewer cubes than turns.",
    ),
    Section(
        "When the hands run out",
        "Each location pays its suits in order: the first to whoever has most cubes there, the "
        "second to the runner-up. Tied players drop to the next suit, if there is one. Cubes stay, "
        "and new hands are dealt. There are three rounds.",
    ),
    Section("Points for each chip", _VALUES),
    Section(
        "Your bonus card",
        "It names a secret goal, such as the most Knots. Meet it at the end for 12 more points.",
    ),
)

_PLAYING = (
    Topic(
        "Playing",
        "Rounds",
        "Each of the three rounds deals the whole deck: 5 cards each, or 4 with five players. It "
        "ends when all are played. A random player starts the first, and the next seat the next.",
        ("deal", "hand", "start player", "turn order", "deck"),
    ),
    Topic(
        "Playing",
        "Matching",
        "A card sends one cube to any location that shares a suit with it. Ranks do not matter, "
        "no location is next to another, and you cannot pass.",
        ("turn", "pass", "play a card", "rank"),
    ),
    Topic(
        "Playing",
        "Cubes",
        "You have 13, or 10 with five players. They stay on the board from round to round.",
        ("supply",),
    ),
    Topic(
        "Playing",
        "Moving a cube",
        "On any turn you may move one of your cubes instead of placing a new one, and with an "
        "empty supply you must. It has to change location. Only where it goes must match the card.",
        ("source", "move"),
    ),
    Topic(
        "Playing",
        "Typing a move",
        "`Author to Forest`, `Ace of Suns to Desert from Cave`, or `keep Pact` in the draft. "
        "Short forms work too: `auth for`, `suns desert cave`.",
        ("notation",),
    ),
    Topic(
        "Playing",
        "Queued moves",
        "While you wait, you can choose your next move in private. It is played when your turn "
        "comes if it is still legal, and lapses when the round ends.",
        ("standing order", "queue"),
    ),
    Topic(
        "Playing",
        "Secrets",
        "Hands, bonus cards until the end, and in a draft the cards on offer or set aside.",
    ),
)

_SCORING = (
    Topic(
        "Scoring",
        "Chips",
        "After each round, every location pays its first suit to whoever has most cubes there, its "
        "second to the next player, and its third, if any, to the one after. You need a cube there "
        "to count. Chips never run out.",
        ("majority", "awards", "payout"),
    ),
    Topic(
        "Scoring",
        "Ties",
        "Your place at a location is one more than the number of players with more cubes. If you "
        "share it, each of you takes the suit after that place's, or nothing if there is none. "
        "At the Window, cubes of 2, 2 and 1 take Leaves, Leaves and Knots.",
        ("tie", "level"),
    ),
    Topic(
        "Scoring",
        "Winning",
        "Add your chips and your bonus. Level scores go to whoever has more chips, and if those "
        "are level too, the win is shared.",
        ("tie-breaker", "points", "score"),
    ),
    *(
        Topic(
            "Scoring",
            suit.title,
            f"{words.EMOJI[suit]} {CHIP_POINTS[suit]} points a chip. Won at the "
            f"{words.titles(place for place in Location if suit in LOCATION_SUITS[place])}.",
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
_BONUSES = (
    Topic(
        "Bonus cards",
        "Bonus cards",
        "Yours is checked once, when the game ends, against every player. Alone at the top you "
        "score 12; level with one other 6, with two 4, with more 3. A tie at zero is still a tie.",
        ("bonus",),
    ),
    *(
        Topic("Bonus cards", bonus.title, f"{words.aim(bonus)}.", aliases)
        for bonus, aliases in _BONUS_ALIASES.items()
    ),
    Topic(
        "Bonus cards",
        "Betrayal",
        "Advanced games only. Compare yourself with each rival on that rival's bonus card. Ahead "
        "of them, score 9; level with them, 6. Behind them, score 2 if someone else beat them, 1 "
        "if they tied for the top, and nothing if they won it alone.",
    ),
    Topic(
        "Bonus cards",
        "Draft",
        "In an advanced game one of the seven bonus cards is set aside unseen. Whoever will play "
        "third keeps one of the other six and passes the rest to the next seat, until everyone "
        "has one. You see your first hand before you choose.",
    ),
)

_OPTIONS = (
    *(Topic("Options", name.title(), t[0].upper() + t[1:]) for name, t in VARIANTS.items()),
    *(Topic("Options", f"{name.title()} chips", t.capitalize()) for name, t in CHIPS.items()),
)

_LOCATIONS = tuple(
    Topic("Locations", place.title, f"Pays {', then '.join(map(words.chip, suits))}.")
    for place, suits in LOCATION_SUITS.items()
)

_CARDS = tuple(
    Topic(
        "Cards",
        card.title,
        f"{words.suit_names(CARD_SUITS[card])}. Goes to the {words.titles(MATCHES[card], 'or')}."
        f"{'' if card in DECKS[3] else ' Only with four or five players.'}",
    )
    for card in Card
)

TOPICS = (*_PLAYING, *_SCORING, *_BONUSES, *_OPTIONS, *_LOCATIONS, *_CARDS)
