"""Teach me: a duel of three rounds on Foundry, against a Crux that is already battered."""

from cogs.language.translation import N_
from cogs.lesson import Lesson, LessonStep
from engines.arena.state import State
from engines.contract import Setup

# Each begins with the two cards that are drawn first.
_DECKS = (
    ("Autocannon", "Reinforced Armor", *["Pulse Laser", "Machine Gun", "Repair Pack"] * 3),
    ("Pulse Laser", "Spider Legs", *["Beam Pistol", "Machine Gun", "Shield Cell"] * 3),
)


def _arrange(state: State) -> None:
    for hand, deck in zip(state.hands, _DECKS, strict=True):
        hand.deck = deck[::-1]
    rival = state.battle.cruxes[1]
    rival.health, rival.shields = 70, 20


_STEPS = (
    LessonStep(
        N_(
            "You pilot a mech, called a **Crux**, and the last one standing wins. It lands "
            "unarmed, and gold **nodes** give weapons. Deploy on the south edge, near the node "
            "at 14,22."
        ),
        before="deploy 22,6",
        move="deploy 14,30",
        praise=N_("You are one move from a node. A point is inches east, then inches south."),
        nudge=N_("This time, choose the south edge and the node at 14,22."),
    ),
    LessonStep(
        N_(
            "A turn is two action points, or **AP**. A move costs one. Bolt is armed already, so "
            "open the menu and move to the node at 14,22."
        ),
        before="move 22,12; equip all; end",
        move="move 14,23; move 1[35],23; move 14,24",
        praise=N_("Touching a node draws two cards. It then sleeps, so keep moving to new ones."),
        nudge=N_("You are still unarmed. The node at 14,22 is the one to take."),
    ),
    LessonStep(
        N_("A card does nothing until it is on your Crux. Equipping is free, so equip them all."),
        move="equip all",
        praise=N_(
            "The Autocannon rolls 4 dice of 8 damage. Your Armor takes 3 off each attack on you."
        ),
        nudge=N_("Both cards fit, and cost no AP. Choose **All that fit**."),
    ),
    LessonStep(
        N_(
            "An attack costs one AP, and I do the measuring. The number on the button is the "
            "damage to expect. Fire at Bolt."
        ),
        move="attack Autocannon p2",
        replies="pass",
        dice=(5, 2, 6, 4),
        praise=N_(
            "Three dice hit, and the 6 is **critical**, for half as much again. Shields go "
            "first, and then Health."
        ),
        nudge=N_("You have one AP left, and a clear shot."),
    ),
    LessonStep(
        N_(
            "Bolt shoots back. Once a round, when you are attacked, you may roll to **react**, "
            "even though it is not your turn. Roll."
        ),
        before="attack Pulse Laser p1",
        move="react",
        dice=(6,),
        praise=N_("A 6 buys two reactions. A 4 or a 5 would have bought one."),
        nudge=N_("In a duel there is little to save it for."),
    ),
    LessonStep(
        N_("Each reaction is a shot back or a move. Begin with the shot."),
        move="attack Autocannon p2",
        replies="pass",
        dice=(5, 1, 3, 4),
        praise=N_("Bolt has no Shields left, so all of that comes off Health."),
        nudge=N_("Shoot first, while you can still see Bolt."),
    ),
    LessonStep(
        N_(
            "Bolt has another AP. The menu says how hard you could be hit in each place. Partial "
            "**cover** halves damage, and full cover stops the shot. Choose **Full cover from "
            "Bolt**."
        ),
        move="move 17,28",
        praise=N_("The wall hides you. Arrows let you adjust any place before you go there."),
        nudge=N_("This time, choose **Full cover from Bolt** in the menu."),
    ),
    LessonStep(
        N_(
            "**The great trap** is to turn your back, for every hit from behind is critical. "
            "Bolt has just done it: see where the base points. Choose **Behind Bolt**."
        ),
        before="move 19,18 face ne; end",
        move="move 17,22",
        praise=N_("You are in Bolt's rear arc. Your own Crux turns to face whatever it attacks."),
        nudge=N_("This time, choose **Behind Bolt** in the menu."),
    ),
    LessonStep(
        N_("A Crux with no Health is destroyed. Use your last AP to finish the duel."),
        move="attack Autocannon p2",
        dice=(3, 4, 3, 5),
        praise=N_("Four critical hits make 48. Bolt is destroyed, and **you win**!"),
        nudge=N_("Bolt would turn round next turn. Fire now."),
    ),
)

FIRST_GAME = Lesson(
    players=2,
    secret="arena 1",
    setups=[Setup(deck=("Vanguard", *deck)) for deck in _DECKS],
    arrange=_arrange,
    steps=_STEPS,
    closing=N_(
        "**To win:** arm yourself at nodes first, then shoot from cover until only you stand.\n\n"
        "**The trap:** every hit from behind is critical, so keep your enemies in front."
    ),
)
