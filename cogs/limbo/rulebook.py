"""Limbo taught in one screen, and its reference."""

from cogs.language.translation import N_, PerLanguage, _, pgettext
from cogs.presenter import Section, Topic, also

CREDIT = N_("Limbo (version 4.0) is published at koodikulma.fi. This version is unofficial.")

OPTION_HELP = {
    "mode": N_("solo (default), solitaire (all against the foes) or battle (2 against 2)"),
    "jokers": N_("Jokers among the foes: 0 to 3, default 2. Team solitaire takes 0 or 2"),
    "shadow": N_("Add the Shadow, an extra corner that plays from the deck (3 or 4 players)"),
    "hard": N_("Hands of 3 cards, for team solitaire with 3 or 4 players"),
    "match": N_("one round (default), a race for round wins, or a countdown of lives"),
    "target": N_("Round wins to reach (2 or 3, default 2), or lives each (default 10)"),
    "rival": N_("Score the Shadow like a player, so that it can win (solo, with shadow on)"),
}

# The engine raises these. They are listed so that they reach the template.
BAD_MIXES = (
    N_("Team solitaire needs 0 or 2 jokers: an odd one could never cancel."),
    N_("The hard variant belongs to team solitaire: set mode to solitaire."),
    N_("The Shadow is a rival only in solo: turn shadow on, in mode solo."),
    N_("A single round has no target: set match to wins or lives."),
    N_("A match by round wins is played to a target of 2 or 3."),
)


def _lesson() -> tuple[Section, ...]:
    return (
        Section(
            _("The aim"),
            _(
                "Jacks, Queens, Kings, Aces and Jokers are **foes**. They turn up one at a time, "
                "and each ends in somebody's corner. Finish with the fewest."
            ),
        ),
        Section(
            _("Your turn"),
            _(
                "Everyone plays one card, from 2 to 10, and draws another. **The lowest takes the "
                "foe.** If you like none of yours, choose **Random**: set one aside and play the "
                "top of the deck."
            ),
        ),
        Section(
            _("Hiding"),
            _(
                "Two cards of one number **hide** each other, and do not count. After 5♥ 5♧ 8♧ "
                "7♦, the 7 takes the foe. Of three alike, the one of the odd colour shows again."
            ),
        ),
        Section(
            _("The chaos"),
            _(
                "When the foes run out, some in each corner cancel: first **pairs** of one rank "
                "and colour (Q♥ Q♦, or two Jokers), then **straights** of three in a suit (J♧ Q♧ "
                "K♧). So the right foe is worth taking."
            ),
        ),
    )


def _topics() -> tuple[Topic, ...]:
    play, chaos, modes = _("Playing a round"), _("The chaos"), _("Modes and matches")
    return (
        Topic(
            play,
            _("Foes"),
            _(
                "The 16 Jacks, Queens, Kings and Aces, with the table's Jokers. Only the top one "
                "can be seen: it is the foe at stake. The round ends when the last is taken."
            ),
            also(pgettext("other names", "foe deck, jack, queen, king, ace")),
        ),
        Topic(
            play,
            _("Hand"),
            _(
                "You hold 4 of the 36 tactical cards, the 2s to 10s. With five corners (the "
                "Shadow's counts), or in the hard variant, you hold 3. Play one and you draw one."
            ),
            also(pgettext("other names", "tactical cards, tactical deck, deal")),
        ),
        Topic(
            play,
            _("Cycle"),
            _(
                "One card from each corner in turn. The lowest visible card takes the foe. The "
                "next corner leads the next cycle, so whoever took the foe plays last."
            ),
            also(pgettext("other names", "trick, turn, luring, lowest")),
        ),
        Topic(
            play,
            _("Hiding"),
            _(
                "Two cards of one number hide each other, whatever their colours. All four of a "
                "number are hidden too. A hidden card cannot take the foe."
            ),
            also(pgettext("other names", "hide, hidden, visible")),
        ),
        Topic(
            play,
            _("Revealing"),
            _(
                "Of three cards of one number, the two that share a colour stay hidden and the "
                "third is visible. After 5♥ 5♧, a 5♤ reveals the 5♥, and a 5♦ reveals the 5♧."
            ),
            also(pgettext("other names", "reveal, three of a kind")),
        ),
        Topic(
            play,
            pgettext("Limbo: a tied cycle", "Draw"),
            _(
                "If every card is hidden, the foe stays and whoever played last leads a replay. "
                "Any two pairs will do it, whatever their colours. It can only happen with four "
                "corners."
            ),
            also(pgettext("other names", "tie, replay")),
        ),
        Topic(
            play,
            _("Random play"),
            _(
                "Put a card of your choice face down, unseen, and play the top of the deck. You "
                "draw nothing, so your hand is a card short until the reshuffle. With no cards "
                "left you set nothing aside, and the bot plays the deck for you."
            ),
            also(pgettext("other names", "random, marker, face down, set aside, empty hand")),
        ),
        Topic(
            play,
            _("Reshuffle"),
            _(
                "When a cycle leaves too few cards in the deck for another, they are shuffled "
                "with the discards and the face-down cards. Short hands are then filled."
            ),
            also(pgettext("other names", "shuffle, deck, refill")),
        ),
        Topic(
            play,
            _("First player"),
            _(
                "The Shadow, if there is one, leads every round. Otherwise chance picks who leads "
                "the first, and the lead moves one seat on each round. Each round is dealt afresh."
            ),
            also(pgettext("other names", "lead, start")),
        ),
        Topic(
            play,
            _("Typing a move"),
            _(
                "`/limbo play` takes a card (`7H`, `7♥`, `seven of hearts`, or `7` if you hold "
                "only one), or `random` and the card to set aside (`random 7H`)."
            ),
            also(pgettext("other names", "notation")),
        ),
        Topic(
            play,
            _("Queueing a card"),
            _(
                "While you wait you can queue your next move in private. It is played as soon as "
                "your turn comes, whatever is on the table by then. It lapses when the round ends."
            ),
            also(pgettext("other names", "queue, standing order")),
        ),
        Topic(
            play,
            _("Secrets"),
            _("Hands, face-down cards, the order of the deck, and the order of the foes to come."),
        ),
        Topic(
            chaos,
            _("Chaos"),
            _(
                "After the last foe is taken, each corner loses its pairs, and then any straights "
                "among the rest. The foes still there count against it."
            ),
            also(pgettext("other names", "corner, cancel, scoring")),
        ),
        Topic(
            chaos,
            _("Pair"),
            _(
                "Two foes of one rank and colour: J♥ J♦, but not J♥ J♤. Pairs go first, even at "
                "the cost of a straight: J♥ J♦ Q♥ K♥ leaves Q♥ K♥."
            ),
        ),
        Topic(
            chaos,
            _("Straight"),
            _("J Q K or Q K A in one suit. Of all four in a suit, one foe stays."),
            also(pgettext("other names", "run")),
        ),
        Topic(
            chaos,
            _("Joker"),
            _("A foe that only another Joker cancels. It is never wild, and of three, one stays."),
        ),
        Topic(
            modes,
            _("Solo"),
            _(
                "Everyone for themselves. The fewest foes left wins the round, and level players "
                "share it."
            ),
            also(pgettext("other names", "competition")),
        ),
        Topic(
            modes,
            _("Team solitaire"),
            _(
                "You all win if the chaos clears every corner, and otherwise the foes do. It "
                "takes 0 or 2 Jokers. Plan where a foe should go if you wish, but say nothing "
                "about your numbers."
            ),
            also(pgettext("other names", "solitaire, cooperative, table talk")),
        ),
        Topic(
            modes,
            _("Team battle"),
            _(
                "Four players, partners opposite. Each corner has its own chaos, and then "
                "partners add up their foes. The side with fewer wins, and level sides share the "
                "round."
            ),
            also(pgettext("other names", "battle, sides, partner")),
        ),
        Topic(
            modes,
            _("Shadow"),
            _(
                "An extra corner for 3 or 4 players, after the last seat. It has no hand, and "
                "plays the top of the deck. In team solitaire it is one of the team. Otherwise "
                "its foes do not count, unless the `rival` option lets it win a solo game like "
                "any player."
            ),
            also(pgettext("other names", "shadow hero, rival")),
        ),
        Topic(
            modes,
            _("Hard variant"),
            _("Team solitaire for 3 or 4 players with hands of 3 cards."),
            also(pgettext("other names", "hard")),
        ),
        Topic(
            modes,
            _("Round wins"),
            _(
                "The first to 2 or 3 round wins takes the match. A shared round counts for all "
                "who share it, and so can the match. In team solitaire a lost round is a win for "
                "the foes."
            ),
            also(pgettext("other names", "wins, match, target")),
        ),
        Topic(
            modes,
            _("Lives"),
            _(
                "Each foe left in your corner costs a life. Once a round leaves anyone with none, "
                "the most lives wins, and level players share the win. Partners in team battle "
                "pool theirs. In team solitaire each corner has its own, the Shadow's too, and "
                "nobody wins: you score the rounds that you came through before the last."
            ),
            also(pgettext("other names", "life")),
        ),
    )


LESSON, TOPICS = PerLanguage(_lesson), PerLanguage(_topics)
