"""Teach me: one campaign for three, with a chosen crew and chosen booty."""

from cogs.language.translation import N_
from cogs.lesson import Lesson, LessonStep, Slip
from engines.libertalia.booty import (
    CHEST,
    FULL_BAG,
    GOODS,
    JEWEL,
    MAP,
    OFFICER,
    RELIC,
    SABER,
    without,
)
from engines.libertalia.state import RANKS, State

_CREW = (3, 5, 7, 10, 14, 18, 25, 28, 29)
_SPOILS = (
    (CHEST, GOODS, RELIC),
    (MAP, MAP, MAP),
    (RELIC, RELIC, RELIC),
    (MAP, GOODS, OFFICER),
    (GOODS, GOODS, SABER),
    (JEWEL, MAP, GOODS),
)


def _arrange(state: State) -> None:
    for pirate in state.pirates:
        pirate.hand = list(_CREW)
    state.undealt = tuple(rank for rank in RANKS if rank not in _CREW)
    state.spoils = [list(tiles) for tiles in _SPOILS]
    state.bag = without(FULL_BAG, [tile for tiles in _SPOILS for tile in tiles])


_STEPS = (
    LessonStep(
        N_(
            "The richest pirate wins. Each day everyone secretly picks one character, and the "
            "highest rank chooses its booty first. Today there is a chest: play your highest card."
        ),
        move="play 29 Captain",
        replies="play 28; play 10",
        praise=N_(
            "Your 29 outranks Bolt's 28 and Gizmo's 10, so you choose first. The Captain's own "
            "power also paid you 3 doubloons."
        ),
        nudge=N_("Bolt plays a 28 today, so only your 29 is sure to choose first."),
    ),
    LessonStep(
        N_(
            "At dusk each character takes one tile. A chest is worth 5, a jewel 3, goods 1, and a "
            "cursed relic **costs** 3. Take the best of today's."
        ),
        move="take chest",
        replies="take goods",
        praise=N_(
            "That is 5 for you. Gizmo chose last, and was left the relic. Your Captain now rests "
            "in your **den**, and cannot be played again."
        ),
        nudge=N_("It also leaves the chest, worth 5, for Bolt."),
    ),
    LessonStep(
        N_(
            "Today's tiles are all alike, so choosing last costs nothing. Characters in your den "
            "use their **night** powers every night. Play the one who earns a doubloon each night."
        ),
        move="play 7 Barkeep",
        replies="play 10; play 29",
        praise=N_(
            "The Barkeep will pay on all five nights that are left, so night powers are best "
            "played early. You also got a map: three are worth 12, and fewer nothing."
        ),
        nudge=N_("Only the Barkeep earns at night, and each day in your hand wastes a doubloon."),
    ),
    LessonStep(
        N_(
            "**The great trap:** you must take a tile, even one that hurts. So read the day's "
            "booty before you play. Today it is three cursed relics. Who takes no booty at all?"
        ),
        move="play 5 Cabin Boy",
        replies="play 7; play 28",
        praise=N_("The Cabin Boy comes home empty-handed, while Bolt and Gizmo each lose 3."),
        nudge=N_("Only the Cabin Boy escapes the relics."),
        slips=[
            Slip(
                "play 18 Cook",
                N_("The Cook must take two tiles. That is two cursed relics, at 3 each!"),
            ),
            Slip(
                "play *",
                N_(
                    "That character has to take a cursed relic, which costs you 3. Look for a low "
                    "card that takes nothing."
                ),
            ),
        ],
    ),
    LessonStep(
        N_(
            "Everyone was dealt the same crew, and Bolt still holds a Captain. **Day** powers act "
            "before any booty is taken. Play the one who throws the highest card off the ship."
        ),
        move="play 14 Brute",
        replies="play 29; play 3",
        praise=N_(
            "Day powers act from the lowest rank up, so your Brute struck before Bolt's Captain "
            "could act. The Captain gets nothing, and you choose first."
        ),
        nudge=N_("Bolt's Captain would choose before you. The Brute can stop that."),
    ),
    LessonStep(
        N_(
            "A Spanish officer discards the character who takes him. Goods are worth only 1. You "
            "have one map, and day 6 has another. Which tile works toward 12?"
        ),
        move="take map",
        replies="take goods",
        praise=N_("Two maps. They are worth nothing yet, so you must win that third one."),
        nudge=N_("A second map would put you one short of a set worth 12."),
        slips=[
            Slip(
                "take officer",
                N_("The officer is worth nothing, and he discards your Brute. Gizmo gets the map."),
                replies="take map",
            )
        ],
    ),
    LessonStep(
        N_(
            "**End** powers pay after day 6, if the character is still in your den. One pays 6 "
            "if nobody else has her in theirs, and so far nobody has. Play her."
        ),
        move="play 25 Governor's Daughter",
        replies="play 18; play 7",
        praise=N_(
            "She is the highest today, too. It is a gamble: if a rival's den also holds one at "
            "the end, each of you loses 3 instead."
        ),
        nudge=N_("The Governor's Daughter is the one who pays 6."),
        slips=[
            Slip(
                "play 28 First Officer",
                N_(
                    "He pays at the end too, but keep him: you will need your highest card "
                    "tomorrow, to win the third map."
                ),
            )
        ],
    ),
    LessonStep(
        N_(
            "A saber is worth nothing itself, but it discards a character from a neighbour's den, "
            "with any power still to come. That beats goods worth 1. Take it."
        ),
        move="take saber",
        praise=N_("Now you must use it."),
        nudge=N_("The saber can cost a rival much more than that."),
    ),
    LessonStep(
        N_(
            "Day powers are spent already, so strike a character who has yet to pay. A First "
            "Officer earns 1 for each character in his den at the end. Strike Bolt's."
        ),
        move="strike p2 28 First Officer",
        praise=N_("Bolt has lost a doubloon for every character in that den."),
        nudge=N_("Bolt is your closest rival, and that First Officer is Bolt's best earner."),
    ),
    LessonStep(
        N_(
            "The last day has your third map. Remember what has been played: both rivals have "
            "used their 29 and their 28. Which of your cards can nobody outrank?"
        ),
        move="play 28 First Officer",
        replies="play 5; play 18",
        praise=N_(
            "You choose first. Only a Brute could have stopped you: guessing what the others will "
            "play is the heart of the game."
        ),
        nudge=N_("The First Officer is now the highest card in anyone's hand."),
    ),
    LessonStep(
        N_(
            "After six days the **campaign** ends. Your doubloons, booty and end powers are added "
            "up into your score. Take the tile that adds the most."
        ),
        move="take map",
        replies="take jewel",
        praise=N_(
            "Three maps make 12, and you lead! A whole game is three campaigns. You keep the "
            "cards that you did not play, and get six more."
        ),
        nudge=N_("Your two maps would be worth nothing. A third makes them 12."),
    ),
)

FIRST_GAME = Lesson(
    players=3,
    secret="libertalia",
    arrange=_arrange,
    steps=_STEPS,
    closing=N_(
        "**To win:** be richest after three campaigns. High ranks choose booty first, and low "
        "ranks use their powers first.\n\n"
        "**The trap:** tiles and powers are compulsory, even when they hurt. Read the booty "
        "before you play."
    ),
)
