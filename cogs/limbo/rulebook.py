"""Limbo taught in one screen, and its reference."""

from cogs.presenter import Section, Topic

CREDIT = "Limbo (version 4.0) is published at koodikulma.fi. This version is unofficial."

OPTION_HELP = {
    "mode": "solo (default), solitaire (all against the foes) or battle (2 against 2)",
    "jokers": "Jokers among the foes: 0 to 3, default 2. Team solitaire takes 0 or 2",
    "shadow": "Add the Shadow, an extra corner that plays from the deck (3 or 4 players)",
    "hard": "Hands of 3 cards, for team solitaire with 3 or 4 players",
    "match": "one round (default), a race for round wins, or a countdown of lives",
    "target": "Round wins to reach (2 or 3, default 2), or lives each (default 10)",
    "rival": "Score the Shadow like a player, so that it can win (solo, with shadow on)",
}

LESSON = (
    Section(
        "The aim",
        "Jacks, Queens, Kings, Aces and Jokers are **foes**. They turn up one at a time, and each "
        "ends in somebody's corner. Finish with the fewest.",
    ),
    Section(
        "Your turn",
        "Everyone plays one card, from 2 to 10, and draws another. **The lowest takes the foe.** "
        "If you like none of yours, choose **Random**: set one aside and play the top of the deck.",
    ),
    Section(
        "Hiding",
        "Two cards of one number **hide** each other, and do not count. After 5♥ 5♧ 8♧ 7♦, the 7 "
        "takes the foe. Of three alike, the one of the odd colour shows again.",
    ),
    Section(
        "The chaos",
        "When the foes run out, some in each corner cancel: first **pairs** of one rank and colour "
        "(Q♥ Q♦, or two Jokers), then **straights** of three in a suit (J♧ Q♧ K♧). So the right "
        "foe is worth taking.",
    ),
)

_PLAY, _CHAOS, _MODES = "Playing a round", "The chaos", "Modes and matches"

TOPICS = (
    Topic(
        _PLAY,
        "Foes",
        "The 16 Jacks, Queens, Kings and Aces, with the table's Jokers. Only the top one can be "
        "seen: it is the foe at stake. The round ends when the last is taken.",
        ("foe deck", "jack", "queen", "king", "ace"),
    ),
    Topic(
        _PLAY,
        "Hand",
        "You hold 4 of the 36 tactical cards, the 2s to 10s. With five corners (the Shadow's "
        "counts), or in the hard variant, you hold 3. Play one and you draw one.",
        ("tactical cards", "tactical deck", "deal"),
    ),
    Topic(
        _PLAY,
        "Cycle",
        "One card from each corner in turn. The lowest visible card takes the foe. The next "
        "corner leads the next cycle, so whoever took the foe plays last.",
        ("trick", "turn", "luring", "lowest"),
    ),
    Topic(
        _PLAY,
        "Hiding",
        "Two cards of one number hide each other, whatever their colours. All four of a number "
        "are hidden too. A hidden card cannot take the foe.",
        ("hide", "hidden", "visible"),
    ),
    Topic(
        _PLAY,
        "Revealing",
        "Of three cards of one number, the two that share a colour stay hidden and the third is "
        "visible. After 5♥ 5♧, a 5♤ reveals the 5♥, and a 5♦ reveals the 5♧.",
        ("reveal", "three of a kind"),
    ),
    Topic(
        _PLAY,
        "Draw",
        "If every card is hidden, the foe stays and whoever played last leads a replay. Any two "
        "pairs will do it, whatever their colours. It can only happen with four corners.",
        ("tie", "replay"),
    ),
    Topic(
        _PLAY,
        "Random play",
        "Put a card of your choice face down, unseen, and play the top of the deck. You draw "
        "nothing, so your hand is a card short until the reshuffle. With no cards left you set "
        "nothing aside, and the bot plays the deck for you.",
        ("random", "marker", "face down", "set aside", "empty hand"),
    ),
    Topic(
        _PLAY,
        "Reshuffle",
        "When a cycle leaves too few cards in the deck for another, they are shuffled with the "
        "discards and the face-down cards. Short hands are then filled.",
        ("shuffle", "deck", "refill"),
    ),
    Topic(
        _PLAY,
        "First player",
        "The Shadow, if there is one, leads every round. Otherwise chance picks who leads the "
        "first, and the lead moves one seat on each round. Each round is dealt afresh.",
        ("lead", "start"),
    ),
    Topic(
        _PLAY,
        "Typing a move",
        "`/limbo play` takes a card (`7H`, `7♥`, `seven of hearts`, or `7` if you hold only one), "
        "or `random` and the card to set aside (`random 7H`).",
        ("notation",),
    ),
    Topic(
        _PLAY,
        "Queueing a card",
        "While you wait you can queue your next move in private. It is played as soon as your "
        "turn comes, whatever is on the table by then. It lapses when the round ends.",
        ("queue", "standing order"),
    ),
    Topic(
        _PLAY,
        "Secrets",
        "Hands, face-down cards, the order of the deck, and the order of the foes to come.",
    ),
    Topic(
        _CHAOS,
        "Chaos",
        "After the last foe is taken, each corner loses its pairs, and then any straights among "
        "the rest. The foes still there count against it.",
        ("corner", "cancel", "scoring"),
    ),
    Topic(
        _CHAOS,
        "Pair",
        "Two foes of one rank and colour: J♥ J♦, but not J♥ J♤. Pairs go first, even at the cost "
        "of a straight: J♥ J♦ Q♥ K♥ leaves Q♥ K♥.",
    ),
    Topic(
        _CHAOS,
        "Straight",
        "J Q K or Q K A in one suit. Of all four in a suit, one foe stays.",
        ("run",),
    ),
    Topic(
        _CHAOS,
        "Joker",
        "A foe that only another Joker cancels. It is never wild, and of three, one stays.",
    ),
    Topic(
        _MODES,
        "Solo",
        "Everyone for themselves. The fewest foes left wins the round, and level players share it.",
        ("competition",),
    ),
    Topic(
        _MODES,
        "Team solitaire",
        "You all win if the chaos clears every corner, and otherwise the foes do. It takes 0 or 2 "
        "Jokers. Plan where a foe should go if you wish, but say nothing about your numbers.",
        ("solitaire", "cooperative", "table talk"),
    ),
    Topic(
        _MODES,
        "Team battle",
        "Four players, partners opposite. Each corner has its own chaos, and then partners add up "
        "their foes. The side with fewer wins, and level sides share the round.",
        ("battle", "sides", "partner"),
    ),
    Topic(
        _MODES,
        "Shadow",
        "An extra corner for 3 or 4 players, after the last seat. It has no hand, and plays the "
        "top of the deck. In team solitaire it is one of the team. Otherwise its foes do not "
        "count, unless the `rival` option lets it win a solo game like any player.",
        ("shadow hero", "rival"),
    ),
    Topic(
        _MODES,
        "Hard variant",
        "Team solitaire for 3 or 4 players with hands of 3 cards.",
        ("hard",),
    ),
    Topic(
        _MODES,
        "Round wins",
        "The first to 2 or 3 round wins takes the match. A shared round counts for all who share "
        "it, and so can the match. In team solitaire a lost round is a win for the foes.",
        ("wins", "match", "target"),
    ),
    Topic(
        _MODES,
        "Lives",
        "Each foe left in your corner costs a life. Once a round leaves anyone with none, the most "
        "lives wins, and level players share the win. Partners in team battle pool theirs. In team "
        "solitaire each corner has its own, the Shadow's too, and nobody wins: you score the "
        "rounds that you came through before the last.",
        ("life",),
    ),
)
