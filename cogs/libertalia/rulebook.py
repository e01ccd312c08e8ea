"""The game taught in a screen, and every card, tile and ruling by name."""

from cogs.language.text import sentences
from cogs.language.translation import N_, PerLanguage, _, pgettext
from cogs.libertalia.words import TILE_EFFECTS, TILE_NAMES, crew_name, power, tile_title
from cogs.presenter import Section, Topic, also
from engines.libertalia.booty import IN_BAG, OFFICER, SABER, TILES, Tile
from engines.libertalia.cards import NAMES


def _lesson() -> tuple[Section, ...]:
    return (
        Section(
            _("The aim"),
            _(
                "Be the richest pirate after three campaigns of six days. "
                "Everyone is dealt the same crew, so it all comes down to when you play whom."
            ),
        ),
        Section(
            _("A day"),
            _(
                "🌅 **Sunrise.** All choose a card in secret. The cards board the ship in order of "
                "rank.\n"
                "☀️ **Day.** Day powers act, lowest rank first.\n"
                "🌇 **Dusk.** Each takes a booty tile, highest rank first, and goes to its den.\n"
                "🌙 **Night.** Night powers in dens act, every night."
            ),
        ),
        Section(
            _("Booty"),
            _(
                "💰 chest 5 · 💎 jewel 3 · 📦 goods 1 · 🗺️ three maps 12 · 💀 cursed relic −3\n"
                "🗡️ A saber discards a character from a neighbour's den. "
                "💂 A Spanish officer discards the character that takes it."
            ),
        ),
        Section(
            _("A campaign's end"),
            _(
                "⚓ End powers in dens act. They, your doubloons and your booty make your fortune, "
                "which is added to your score. You keep your hand, and get six new cards and 10 "
                "doubloons.\n"
                "Powers are compulsory, even when they hurt."
            ),
        ),
    )


_RULINGS = {
    1: N_(
        "The new card acts in its own turn. Several Parrots are replaced one by one, lowest "
        "influence first, and each sees the replacements before it."
    ),
    2: N_("The next player is the one below you on the board; after the last comes the first."),
    3: N_(
        "A poorer player pays what they have. Another Beggar can be the one who pays. "
        "A Beggar that is highest itself gets nothing."
    ),
    4: N_("You choose whom, and must if anyone is there."),
    5: N_("A tile that is left over stays on its day, and nobody gets it."),
    6: N_("You choose the tile, and nobody else is told which."),
    8: N_("One map a night at most."),
    9: N_("The loss is rounded down: from 11 you keep 6."),
    11: N_("Only your own discards of this campaign count."),
    13: N_("With nobody to discard it pays nothing. A lower rank goes before it can act."),
    14: N_("Its victim takes no action and no booty."),
    15: N_(
        "It must fire, at your own den if no other has anyone, and never at the ship. "
        "It pays even with no target, and fires even if you have less than 3."
    ),
    16: N_("Level for smallest is enough."),
    17: N_("You draw in secret, before the officers go back. A drawn saber or officer is idle."),
    18: N_(
        "One after the other, each with its effect. After a Spanish officer it still takes the "
        "second, and is then discarded."
    ),
    21: N_("One sale, of any kind of tile, cursed relics too. You choose the kind and how many."),
    22: N_("You must if you have one from this campaign. Nobody else is told which."),
    25: N_("Only those in dens count."),
    27: N_("She acts before every other night power, and only those in dens count."),
    29: N_("With the relic's own cost, that makes 6 each."),
}
_OTHER_NAMES = {15: ("Cannoneer",), 20: ("Armourer",), 26: ("Quarter Master",)}


def _crew_topic(rank: int) -> Topic:
    standard, printed = power("standard", rank), power("printed", rank)
    variant = _("With `powers: printed` it is instead: {power}").format(power=printed)
    text = sentences(
        _("Rank {number}.").format(number=rank),
        standard,
        _(_RULINGS[rank]) if rank in _RULINGS else "",
        variant if printed != standard else "",
    )
    chapter = _("Crew 1 to 15") if rank <= 15 else _("Crew 16 to 30")
    return Topic(chapter, crew_name(rank), text, (str(rank), *_OTHER_NAMES.get(rank, ())))


def _tile_topic(tile: Tile) -> Topic:
    text = sentences(
        _(TILE_EFFECTS[tile]),
        _("You must if you can.") if tile is SABER else "",
        _("It stays in your booty, and counts as a tile.") if tile in (SABER, OFFICER) else "",
        _("The bag holds {count}.").format(count=IN_BAG[tile]),
    )
    spellings = {tile.word, _(TILE_NAMES[tile][1]), *(["sabre"] if tile is SABER else [])}
    return Topic(
        _("Booty"), tile_title(tile), text, tuple(sorted(spellings - {TILE_NAMES[tile][0]}))
    )


def _play() -> tuple[tuple[str, str, tuple[str, ...]], ...]:
    return (
        (
            _("Campaign"),
            _(
                "Six days. All start it with 10 doubloons and the same new crew: nine cards the "
                "first time, then six. Your whole hand carries over, while dens and discards "
                "leave the game."
            ),
            also(pgettext("other names", "round, hand")),
        ),
        (
            _("Sunrise"),
            _(
                "Everyone chooses a card in secret, and may change it until the last player has "
                "chosen."
            ),
            also(pgettext("other names", "change card")),
        ),
        (
            _("Ship"),
            _(
                "Today's characters, in order of rank. One that is discarded from it does nothing "
                "more and gets no booty."
            ),
            also(pgettext("other names", "rank")),
        ),
        (
            _("Influence"),
            _(
                "A number on each card, from 1 to 6. Between equal ranks, more influence counts as "
                "higher. No two players have the same on a card, and Details lists yours."
            ),
            also(pgettext("other names", "tie")),
        ),
        (_("Day"), _("Characters on the ship use their day powers, from the lowest up."), ()),
        (
            _("Dusk"),
            _(
                "From the highest down, each character takes one of today's tiles, and is in its "
                "den before the next one picks. You must take a tile if one is left."
            ),
            (),
        ),
        (
            _("Night"),
            _(
                "Night powers act in every den, every night: Granny Watas first, then each den "
                "from its highest rank down. One discarded before its turn does not act."
            ),
            (),
        ),
        (
            _("Den"),
            _("Your characters that have left the ship this campaign. Everyone sees them."),
            (),
        ),
        (
            _("Discards"),
            _("Your own characters lost this campaign. Others see only how many there are."),
            also(pgettext("other names", "discard, killed")),
        ),
        (
            _("Doubloons"),
            _("Your purse. It never goes below 0: you pay what you have."),
            also(pgettext("other names", "purse, money")),
        ),
        (
            _("Fortune"),
            _(
                "After day 6: doubloons, plus the end powers in your den, plus booty. Only the "
                "total is raised to 0 if it is less. It is added to your score."
            ),
            also(pgettext("other names", "end, score")),
        ),
        (
            _("Winning"),
            _("The highest score after three campaigns wins, and a tie is shared."),
            also(pgettext("other names", "winner")),
        ),
        (
            _("Neighbours"),
            _(
                "The seats before and after yours, round the table. With two players, your "
                "opponent."
            ),
            also(pgettext("other names", "adjacent, left")),
        ),
        (
            _("Bag"),
            _(
                "All 50 tiles start each campaign in it, and one per player is laid out for each "
                "day. Discarded tiles go back in. An unclaimed tile cannot be taken on a later "
                "day."
            ),
            also(pgettext("other names", "booty, tiles, unclaimed")),
        ),
        (
            _("Secrets"),
            _(
                "Hands, a card chosen at sunrise, the bag, and what a Spy draws, a Preacher keeps "
                "or a Surgeon takes back. Takes are announced, but the board only counts your "
                "tiles."
            ),
            (),
        ),
        (
            _("Rank booty"),
            _(
                "A private standing order for today, given at any time from sunrise. At your turn "
                "your best tile that is left is taken for you. **By value** is chest, jewel, map, "
                "goods, saber, officer, relic, with a map first if it completes a set."
            ),
            also(pgettext("other names", "standing order, order")),
        ),
        (
            _("Powers"),
            _(
                "With `powers: printed`, three cards follow the boxed game: the Freed Slave pays "
                "1 a character, the Bosun acts once by day, and the Waitress may decline."
            ),
            also(pgettext("other names", "printed, standard, options")),
        ),
        (
            _("Typing moves"),
            _(
                "`play brute` or `play 14`, `take chest`, `recruit 7`, `keep jewel`, `shoot p2 "
                "cook`, `strike p3 19`, `sell 2 goods`, `revive 1`, `trade map`, `pass`. p2 is "
                "the second seat. The verb can be left out."
            ),
            also(pgettext("other names", "notation")),
        ),
    )


def _topics() -> tuple[Topic, ...]:
    return (
        *(Topic(_("Playing"), *row) for row in _play()),
        *map(_tile_topic, TILES),
        *map(_crew_topic, NAMES),
    )


LESSON, TOPICS = PerLanguage(_lesson), PerLanguage(_topics)
