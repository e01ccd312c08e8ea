"""Teach me: a whole game for three, which the learner's last card wins by a point."""

from cogs.language.translation import N_
from cogs.lesson import Lesson, LessonStep, Slip

_STEPS = (
    LessonStep(
        N_(
            "You score by having the most cubes at locations. Each card sends a cube to a "
            "location that shares one of its suits. Play the **Ace of Moons** 🌙 to the "
            "**Mountain**."
        ),
        move="Ace of Moons to Mountain",
        praise=N_(
            "The Mountain shows a Moon, so your card fits. You now have the most cubes there."
        ),
        nudge=N_("That is allowed, but begin with the Ace of Moons and the Mountain."),
    ),
    LessonStep(
        N_(
            "A location pays its leader a chip of its **first** suit. A Moon 🌙 is worth 6 "
            "points, and the others 3 to 5. Take the lead at the other location that pays a Moon."
        ),
        before="Lunatic to Sea; Soldier to Window",
        move="Author to Forest",
        praise=N_(
            "Two Moons are coming your way. The number on each button tells you what a move adds."
        ),
        nudge=N_("The Forest is empty, and pays a Moon worth 6."),
        slips=[
            Slip(
                "* to Mountain",
                N_(
                    "You lead the Mountain already, so a second cube adds no points. Look for an "
                    "empty location whose first suit is a Moon."
                ),
            )
        ],
    ),
    LessonStep(
        N_(
            "**The great trap** is a tie. Tied players all drop to the location's **next** suit, "
            "and if there is none they get nothing. Use your Ace of Waves 🌊 to win a Wave "
            "outright."
        ),
        before="Ace of Wyrms to Darkness; Penitent to Desert",
        move="Ace of Waves to Cave",
        praise=N_(
            "Alone at the Cave, you earn a Wave worth 5. At the Sea you would have tied with Bolt, "
            "and neither of you would get anything."
        ),
        nudge=N_("Find the location that pays a Wave and is still empty."),
        slips=[
            Slip(
                "Ace of Waves to Sea",
                N_(
                    "That is the trap. You tie with Bolt, and the Sea has no second suit to drop "
                    "to, so neither of you gets a chip."
                ),
            ),
            Slip(
                "Ace of Waves to Darkness",
                N_(
                    "You tie with Bolt, so you both drop from a Wave, worth 5, to a Wyrm, worth 4. "
                    "One location pays a Wave and is still empty."
                ),
            ),
        ],
    ),
    LessonStep(
        N_(
            "When the hands run out, the round ends and every location pays. Even a tie beats "
            "having no cube there. Send your last card where it adds the most."
        ),
        before="Savage to Cave; Ace of Leaves to Forest;"
        "Painter to Window; Diplomat to Mountain; Sailor to Cave",
        move="Ace of Suns to Desert",
        replies="Ace of Knots to Window; Merchant to Market",
        praise=N_(
            "The tie at the Desert paid you a Wyrm, and the round 21 points. New hands are dealt, "
            "but **the cubes stay**, and pay again in rounds 2 and 3."
        ),
        nudge=N_("You have no cube at the Desert yet, where a tie pays 4."),
    ),
    LessonStep(
        N_(
            "You need not lead. Whoever is alone in **second** place gets the location's second "
            "suit. Bolt has two cubes at the Darkness, and nobody else has any. Go there."
        ),
        before="Soldier to Darkness; Diplomat to Mountain",
        move="Sailor to Darkness",
        praise=N_("One cube earns you a Wyrm, worth 4, with no fight for the lead."),
        nudge=N_("Send a new cube to the Darkness with your Sailor, for 4."),
    ),
    LessonStep(
        N_(
            "Your secret **bonus card** pays 12 if you end with the most Wyrm chips. At the Desert "
            "you are tied for second, which pays nothing. Win a Wyrm there."
        ),
        before="Lunatic to Forest; Ace of Wyrms to Cave;"
        "Author to Market; Painter to Desert; Penitent to Desert",
        move="Ace of Suns to Desert",
        praise=N_(
            "Tied for first, you drop from a Sun to a Wyrm: just the chip that you want. Your "
            "rivals have secret goals too."
        ),
        nudge=N_("Send a new cube to the Desert with your Ace of Suns."),
    ),
    LessonStep(
        N_(
            "Your supply is empty, so now you must **move** a cube. You lead the Window by two, "
            "so one there is spare. Use the Ace of Moons to send it to the Forest."
        ),
        before="Savage to Desert; Ace of Knots to Market;"
        "Ace of Leaves to Window; Ace of Moons to Forest; Ace of Waves to Sea;"
        "Merchant to Window; Ace of Wyrms to Darkness;"
        "Ace of Leaves to Forest; Ace of Suns to Window; Savage to Forest;"
        "Painter to Window; Diplomat to Forest; Merchant to Window;"
        "Lunatic to Cave; Penitent to Cave; Ace of Waves to Sea from Darkness",
        move="Ace of Moons to Forest from Window",
        praise=N_(
            "You gain 4 at the Forest and lose nothing at the Window. Only the place where a cube "
            "goes must match your card."
        ),
        nudge=N_("A cube from the Window to the Forest gains 4, and costs nothing."),
    ),
    LessonStep(
        N_(
            "This is your last card. After round 3, chips and bonuses are added up, and the most "
            "points win. It is close: break a tie, with a cube that you can spare."
        ),
        before="Sailor to Market from Window; Soldier to Market from Window",
        move="Ace of Knots to Market from Window",
        replies="Author to Forest from Window",
        praise=N_(
            "Second place at the Market pays 3, and your Wyrms earn the bonus of 12. **You win by "
            "one point**, 83 to 82!"
        ),
        nudge=N_("You are tied for second at the Market, and the Window can spare a cube."),
    ),
)

FIRST_GAME = Lesson(
    players=3,
    secret="libtis 4494",
    steps=_STEPS,
    closing=N_(
        "**To win:** be first or second at many locations, as each pays three times. Mind your "
        "bonus card.\n\n"
        "**The trap:** tied players drop to the next suit, or to nothing."
    ),
)
