"""Teach me: a whole game for two, on the small board."""

from cogs.language.translation import N_
from cogs.lesson import Lesson, LessonStep, Slip

_STEPS = (
    LessonStep(
        N_(
            "Players take turns lifting a flag off the board, and the highest score wins. Yours "
            "must match the last flag taken. Bolt took Red 2, so follow its **colour**: take "
            "**Red 3**."
        ),
        before="take R2",
        move="take R3",
        praise=N_(
            "It goes on your rack, which scores at the end. Now Bolt must match your flag, from "
            "anywhere on the board."
        ),
        nudge=N_("That is allowed, but begin with Red 3."),
    ),
    LessonStep(
        N_(
            "You may match the **number** instead, which changes the colour. The flags that you "
            "can take are lit. Bolt took Red 5: take **Green 5**."
        ),
        before="take R5",
        move="take G5",
        praise=N_("Now Bolt needs a green flag or a 5. What you take decides what Bolt can take."),
        nudge=N_("That is allowed, but this time take Green 5."),
    ),
    LessonStep(
        N_(
            "Your rack scores for **sets**. Three of one number are worth 480, and three of one "
            "colour only 60. Take a flag whose number you already hold."
        ),
        before="take G1",
        move="take G3",
        praise=N_("Two 3s. They score nothing yet, so watch for a third."),
        nudge=N_("You hold a 3 and a 5. One lit flag has one of those numbers."),
    ),
    LessonStep(
        N_(
            "The board scores too. Take the last card of any 2×2 block, and you **free a square** "
            "for 240. Look at the left edge: which flag has three empty cells in its block?"
        ),
        before="take G6",
        move="take B6",
        praise=N_("That is 240 at once, although Bolt emptied two of those four cells."),
        nudge=N_("Blue 6 is the last card of its square."),
    ),
    LessonStep(
        N_("Bolt took a yellow flag, which opens the way to your set. Complete it."),
        before="take Y6",
        move="take Y3",
        praise=N_(
            "Three 3s make 480, and the fourth would make 960. I always split your rack in the way "
            "that scores most."
        ),
        nudge=N_("You hold two 3s, and a third is worth 480."),
    ),
    LessonStep(
        N_(
            "**The great trap:** leave one card in a square, row or column, and your rival may "
            "take it. Nothing scores for you now, so find the only flag that gives Bolt nothing."
        ),
        before="take Y2",
        move="take Y1",
        praise=N_(
            "Bolt needs a yellow flag or a 1, and none of those frees anything. Always ask what "
            "your flag lets the next player take."
        ),
        nudge=N_("Bolt could then free a square. Try a flag that leads to no lone card."),
        slips=[
            Slip(
                "take G2; take Y4",
                N_(
                    "That lets Bolt follow with Green 4, the last card of a row and of a square. "
                    "You would hand over **1200**."
                ),
                replies="take G4",
            ),
            Slip(
                "take Y5",
                N_("Bolt would follow your 5 with Blue 5, and free two squares for **480**."),
                replies="take B5",
            ),
            Slip(
                "take B2",
                N_("Bolt would follow your colour with Blue 5, and free a square for **240**."),
                replies="take B5",
            ),
        ],
    ),
    LessonStep(
        N_(
            "Bolt has fallen into that trap. The last card of a whole row or column **frees a "
            "line**, worth 960: four times a square. Find it."
        ),
        before="take B1",
        move="take R1",
        praise=N_("The right-hand column is empty, and you score 960."),
        nudge=N_("Look down the right-hand column, where one card is left."),
    ),
    LessonStep(
        N_(
            "The **Libertas** card 🕊️ needs no match, but you may take it only when that frees a "
            "square or a line. It is worth 500 more on your rack. Take it now."
        ),
        before="take R4; take G4; take Y4",
        move="take L at V1",
        praise=N_(
            "That is 240 for the square and 500 for the card. It also joins your three 3s, and "
            "raises them from 480 to 800."
        ),
        nudge=N_("Bolt could then take the Libertas card, and its 500."),
    ),
    LessonStep(
        N_(
            "The game ends when the player to move can take nothing. You are ahead, so end it: "
            "take a flag whose colour and number are both gone from the board afterwards."
        ),
        before="take B4; take B3; take B5",
        move="take Y5",
        praise=N_(
            "No yellow flag and no 5 is left, so Bolt is stuck. The racks are added to the scores, "
            "and **you win**!"
        ),
        nudge=N_("Bolt could follow with Green 2, and score 1440."),
    ),
)

FIRST_GAME = Lesson(
    players=2,
    secret="libertas 7",
    steps=_STEPS,
    closing=N_(
        "**To win:** free squares and lines, and collect sets.\n\n"
        "**The trap:** leaving a last card that your rival can match.\n\n"
        "Larger tables add the Ocupante 🏰, a blocker that you may move instead of taking."
    ),
)
