"""Teach me: the last seven foes of a round for three, which the learner ends with none."""

from cogs.language.translation import N_
from cogs.lesson import Lesson, LessonStep, Slip
from engines.limbo.cards import JOKERS, TACTICAL, Card, card_of
from engines.limbo.state import State

_HANDS = ("2H 3S 4D 9C", "4C 9D 5H 10C", "8D 3D 6S 6D")
# From the top. A dash is a card that is never played.
_DECK = "4H 10D 2C 7S 3H 7H 5C 9S 8H - 10S - - - 7C - - 5S - - - - - -"


def _cards(codes: str) -> list[Card]:
    return [card_of(code[:-1], code[-1]) for code in codes.split() if code != "-"]


def _arrange(state: State) -> None:
    state.opener = state.leader = state.turn = 1
    state.hands = [_cards(hand) for hand in _HANDS]
    spare = iter(sorted(set(TACTICAL) - set(_cards(" ".join((*_HANDS, _DECK))))))
    state.deck = [(_cards(code) or [next(spare)])[0] for code in reversed(_DECK.split())]
    state.foes = [*_cards("QC AC KS KD"), JOKERS[0], *_cards("AD JH")]
    corners = (_cards("KH JS QS"), _cards("JD AH AS"), [*_cards("JC QH QD KC"), JOKERS[1]])
    state.corners = [tuple(corner) for corner in corners]


_STEPS = (
    LessonStep(
        N_(
            "The player with the fewest **foes** wins, and seven are still to come. For each, "
            "everyone plays one card, and the **lowest** takes it. Play higher than Bolt's 4."
        ),
        before="4C; 8D",
        move="9C",
        praise=N_("Bolt's 4 is the lowest, so the Jack goes into Bolt's corner. You draw a card."),
        nudge=N_("Only your 9 is higher than the 4."),
        slips=[
            Slip(
                "4D",
                N_("That works too, by a rule that comes next. For now, play a higher card."),
            )
        ],
    ),
    LessonStep(
        N_(
            "Two cards of one number **hide** each other, and a hidden card takes nothing. That "
            "is how to be rid of low cards. Match Gizmo's 3."
        ),
        before="3D",
        move="3S",
        replies="9D",
        praise=N_(
            "Both 3s are hidden, so Bolt's 9 is the lowest card in sight, and takes the Ace."
        ),
        nudge=N_("Your own 3 would hide Gizmo's, and be hidden by it."),
    ),
    LessonStep(
        N_(
            "All your cards are lower than Gizmo's 6. Instead, you may play the top of the deck "
            "unseen. Press **Random**, and choose a card to set aside."
        ),
        before="6S",
        move="random 2C; random *",
        replies="5H",
        praise=N_(
            "The deck gave you a 9, and Bolt takes the Joker. The price is that you hold one card "
            "fewer until the next reshuffle."
        ),
        nudge=N_("Your card was the lowest. The deck is a better bet than this hand."),
    ),
    LessonStep(
        N_(
            "Some foes are welcome. A **pair** of one rank and colour cancels. You have the King "
            "of hearts, and this foe is the King of diamonds. Play your lowest card, to take it."
        ),
        before="6D",
        move="2H",
        replies="10C",
        praise=N_("The two red Kings are crossed out. You have two foes left instead of three."),
        nudge=N_("Your 2 is the surest to be the lowest, and you will need the 3 next."),
    ),
    LessonStep(
        N_(
            "A **straight** cancels too: Jack, Queen and King of one suit, or Queen, King and "
            "Ace. You have the Jack and Queen of spades. Take their King."
        ),
        before="4H; 10D",
        move="3H",
        praise=N_("All three spades are crossed out, and you have no foe left. Keep it that way!"),
        nudge=N_("Only a card below Bolt's 4 takes the King."),
    ),
    LessonStep(
        N_(
            "**The great trap:** a high card is not safe when the others hide. Both 7s are "
            "hidden. Among three of a number, only the two of one colour hide. Escape this Ace."
        ),
        before="7H; 7S",
        move="7C",
        praise=N_("The two black 7s hide each other, so Bolt's red 7 shows again, and takes it."),
        nudge=N_("Play a third 7, to bring one of the others back into sight."),
        slips=[
            Slip(
                "10S",
                N_(
                    "That is the trap. Your 10 is the only card in sight, so it is the lowest, "
                    "and you take the Ace."
                ),
            )
        ],
    ),
    LessonStep(
        N_(
            "This is the last foe. Pairs cancel before straights, so this Queen would pair with "
            "yours and break your straight. Bolt plays after you. Hide your card, to stay clear."
        ),
        before="5C",
        move="5S",
        replies="8H",
        praise=N_("Bolt takes the Queen. The foes cancel, you have none left, and **you win**!"),
        nudge=N_("Match Gizmo's 5. Two black 5s stay hidden, whatever Bolt plays."),
    ),
)

FIRST_GAME = Lesson(
    players=3,
    secret="limbo",
    arrange=_arrange,
    steps=_STEPS,
    closing=N_(
        "**To win:** dodge foes, except those that make a pair or a straight with yours.\n\n"
        "**The trap:** when the others hide their cards, even a 10 takes the foe."
    ),
)
