"""Libertas taught in a screen, and its reference."""

from cogs.language.translation import N_, PerLanguage, _, pgettext
from cogs.presenter import Section, Topic, also

CREDIT = N_(
    "Libertas is by Roland Siegers (Hexagames, 1985). This version follows François Haffner's "
    "French translation, and is unofficial."
)

OPTION_HELP = {
    "occupation": N_("Add a second phase, in which the cards go back on the board and cost points"),
    "racks": N_("hidden: you must remember what the others took. open: every rack is shown"),
    "small_scores": N_("Divide every score by 20"),
}


def _lesson() -> tuple[Section, ...]:
    return (
        Section(
            _("Your turn"),
            _(
                "Take one flag from anywhere on the board. It must have the **colour or the "
                "number** of the last flag taken. The cards that you can take are lit. When the "
                "player to move can take nothing, the game ends and the highest score wins."
            ),
        ),
        Section(
            _("Free the board"),
            _(
                "Take the last card of a 2×2 square for **240**, or of a whole row or column for "
                "**960**. Try not to leave one for the next player."
            ),
        ),
        Section(
            _("Fill your rack"),
            _(
                "At the end, your flags are split in the way that scores most.\n"
                "Three of a number **480**, all four **960**.\n"
                "Three of a colour **60**, doubling with each flag to **960** for seven, then "
                "1000 more for each. Twice that if their numbers are consecutive.\n"
                "Seven consecutive numbers in any colours **200**."
            ),
        ),
        Section(
            _("Two special cards"),
            _(
                "🕊️ **Libertas** (L) can be taken only when that frees a square or a line. It is "
                "worth **500**, and raises one combination.\n"
                "🏰 **Ocupante** (O) is never taken. You may spend your turn moving it to an empty "
                "cell, to spoil someone's square or line."
            ),
        ),
        Section(
            _("With the occupation on"),
            _(
                "The cards then go back on the board. Filling a square **costs 100**, a line "
                "**400**."
            ),
        ),
    )


def _topics() -> tuple[Topic, ...]:
    play, racks = _("Playing"), _("Combinations")
    occupation, table = _("The occupation"), _("At the table")
    return (
        Topic(
            play,
            _("Set-up"),
            _(
                "Four players use a 7×7 board with 44 flags (1 to 11 in red, blue, green and "
                "yellow), 4 Libertas cards and 1 Ocupante. Three use 3 Libertas cards and 2 "
                "Ocupantes instead. Two use a 5×5 board with the flags 1 to 6 and 1 Libertas "
                "card. Every card is dealt face up, and the first player is picked at random."
            ),
            also(pgettext("other names", "setup, board, players, first player, deal")),
        ),
        Topic(
            play,
            _("Taking a flag"),
            _(
                "Take a flag that shares its colour or its number with the last flag taken. Where "
                "it lies does not matter. The game's first take may be any flag. It stays in your "
                "rack, and you cannot pass."
            ),
            also(
                pgettext(
                    "other names", "flag, take, turn, match, last flag, first move, liberation"
                )
            ),
        ),
        Topic(
            play,
            _("Squares and lines"),
            _(
                "Every 2×2 block is a square, so squares overlap. Every whole row and column is a "
                "line, and diagonals are not. A take scores 240 for each square and 960 for each "
                "line through its cell that is then empty: two squares and a line make 1440. A "
                "cell with an Ocupante is not empty."
            ),
            also(pgettext("other names", "square, line, row, column, diagonal, bonus, freeing")),
        ),
        Topic(
            play,
            _("Libertas card"),
            _(
                "You may take one, whatever the last flag, only if that frees a square or a line, "
                "which scores as usual. The next player still matches the last flag. In your rack "
                "it is worth 500, and it may also raise one series or three of a kind."
            ),
            also(pgettext("other names", "L, libertas, dove, star")),
        ),
        Topic(
            play,
            _("Ocupante"),
            _(
                "It is never taken. Instead of taking, you may move one to any empty cell. That "
                "scores nothing, even if it leaves a square or a line empty, and the flag to "
                "match stays the same. Once there have been as many Ocupante moves in a row as "
                "there are players, the next player must take."
            ),
            also(pgettext("other names", "O, occupante, tower, castle, block, must take")),
        ),
        Topic(
            play,
            _("End of the game"),
            _(
                "Play stops when the player to move can take neither a flag nor a Libertas card. "
                "Being able to move an Ocupante does not keep it going. Each rack is added to its "
                "owner's points for freeing, and the highest total wins. Equal totals share the "
                "win."
            ),
            also(pgettext("other names", "end, winner, tie, scoring")),
        ),
        Topic(
            racks,
            _("Best split"),
            _(
                "A flag counts in one combination at most. The bot finds the split of your rack "
                "that is worth most, so you never choose. It may leave flags over, or make "
                "several combinations from one colour. `/libertas score` does the same for any "
                "rack that you type."
            ),
            also(pgettext("other names", "rack, split, score, combination, left over")),
        ),
        Topic(
            racks,
            _("Series"),
            _(
                "Flags of one colour: 60 for three, 120 for four, 240 for five, 480 for six, 960 "
                "for seven, and 1000 more for each flag after that. `R1 R5 R9` is 60."
            ),
            also(pgettext("other names", "colour, color, flush")),
        ),
        Topic(
            racks,
            _("Run"),
            _(
                "A series whose numbers are all consecutive is worth double, at any length, and "
                "with a Libertas card too. `R4 R5 R6` is 120, and R1 to R8 is 3920. 11 is not "
                "followed by 1."
            ),
            also(pgettext("other names", "consecutive, double, sequence")),
        ),
        Topic(
            racks,
            _("Three or four of a kind"),
            _("Three flags of one number are worth 480, and all four 960."),
            also(pgettext("other names", "three of a kind, four of a kind, set")),
        ),
        Topic(
            racks,
            pgettext("Libertas", "Straight"),
            _("Seven consecutive numbers in any mix of colours are worth 200."),
            also(pgettext("other names", "seven, multicolour")),
        ),
        Topic(
            racks,
            _("Libertas in a combination"),
            _(
                "On top of its own 500, each Libertas card may join one combination that has no "
                "other. A series of three, four, five or six flags becomes 100, 200, 400 or 800, "
                "and three of a kind becomes 800. It never stands for a missing flag. `R4 R5 R6 "
                "L` is 200 + 500."
            ),
            also(pgettext("other names", "joker, wild, gap")),
        ),
        Topic(
            occupation,
            _("Occupation"),
            _(
                "An optional second phase. Everyone keeps their whole score, rack included, and "
                "the racks are turned face up. The cards then go back on the board as it was "
                "left, one a turn. The highest scorer with a flag leads, or the earliest in turn "
                "order if several are level. If nobody has a flag, the phase is left out."
            ),
            also(pgettext("other names", "second phase, phase 2, variant")),
        ),
        Topic(
            occupation,
            _("Placing"),
            _(
                "The leader puts any flag on any empty cell, and each later flag must match the "
                "last one placed in colour or number. Any flag, the first too, costs 100 for each "
                "square and 400 for each line that it completes, and scores can fall below zero. "
                "A Libertas card may go only where it completes a square or a line. It costs "
                "nothing, and the flag to match stays the same."
            ),
            also(pgettext("other names", "place, penalty, occupy")),
        ),
        Topic(
            occupation,
            _("When you cannot place"),
            _(
                "If you can place a card, even just a Libertas card, you must. If you hold cards "
                "and cannot, you must move an Ocupante to where it completes a square (200) or a "
                "line (800), counting the cell that it left as empty. If there is no such move, "
                "you pass."
            ),
            also(pgettext("other names", "pass, stuck, must place")),
        ),
        Topic(
            occupation,
            _("End of the occupation"),
            _(
                "Once your rack is empty you are skipped. The game ends the moment that nobody "
                "can place a card. Cards still in a rack cost nothing, and the highest score wins."
            ),
            also(pgettext("other names", "skipped, no cards")),
        ),
        Topic(
            table,
            _("Hidden racks"),
            _(
                "Every take is announced, but the board shows only the latest and how many "
                "cards each player holds. Keeping track of the rest is up to you, and computer "
                "players do keep track. With `racks: open`, every rack and its worth are shown "
                "throughout."
            ),
            also(pgettext("other names", "open racks, racks, secrets")),
        ),
        Topic(
            table,
            _("Small scores"),
            _(
                "Every figure at the table is divided by 20, so a square is 12 and a line 48. "
                "These pages give the full figures."
            ),
            also(pgettext("other names", "small_scores")),
        ),
        Topic(
            table,
            _("Typing a move"),
            _(
                "Flags are `R5`, `B5`, `G5` and `Y5`. Columns are S, T, U, V, W, X and Z, so that "
                "a cell such as `U4` never looks like a flag. Type `take R5`, `take L at U4`, "
                "`move S1 to T2` for an Ocupante, or `place R5 at U4`. Shorter forms work too: "
                "`r5`, `u4`, `s1 t2`."
            ),
            also(pgettext("other names", "notation, coordinates, cell, play")),
        ),
        Topic(
            table,
            _("Queue a move"),
            _(
                "While you wait, you can name your next move in private. It is played on your "
                "turn if it is legal then. If it is not, you are asked as usual."
            ),
            also(pgettext("other names", "order, standing order, queue")),
        ),
    )


LESSON, TOPICS = PerLanguage(_lesson), PerLanguage(_topics)
