"""A proposal's words: on the menu, on the board, on its button, and to whoever votes."""

from cogs.language.text import sentences
from cogs.language.translation import N_, _, ngettext
from cogs.table import words
from referee.tables.votes import CLOSE, PAUSE, RESUME
from storage.models import Pace

_LABELS = {
    CLOSE: N_("Close the game with no result"),
    PAUSE: N_("Pause the game"),
    RESUME: N_("Resume the game"),
    words.ANY_PACE: N_("Change the pace to {pace}"),
}
_WANTED = {
    CLOSE: N_("You want to close the game with no result."),
    PAUSE: N_("You want to pause the game."),
    RESUME: N_("You want to resume the game."),
    words.ANY_PACE: N_("You want to change the pace to {pace}."),
}
_AGREED = {
    CLOSE: N_("Agreed: close the game with no result."),
    PAUSE: N_("Agreed: pause the game."),
    RESUME: N_("Agreed: resume the game."),
    words.ANY_PACE: N_("Agreed: change the pace to {pace}."),
}
_BUTTONS = {
    CLOSE: N_("Agree to close"),
    PAUSE: N_("Agree to pause"),
    RESUME: N_("Agree to resume"),
    Pace.LIVE: N_("Agree to live pace"),
    Pace.DAILY: N_("Agree to daily pace"),
    Pace.RELAXED: N_("Agree to relaxed pace"),
    Pace.NONE: N_("Agree to no clock"),
}


def menu_label(motion: str) -> str:
    return words.about_motion(_LABELS, motion)


def button_label(motion: str) -> str:
    return _(_BUTTONS[motion])


def after_vote(motion: str, missing: int) -> str:
    if not missing:
        return words.about_motion(_AGREED, motion)
    needs = ngettext(
        "That needs {count} more player to agree.",
        "That needs {count} more players to agree.",
        missing,
    ).format(count=missing)
    return sentences(words.about_motion(_WANTED, motion), needs)


def tally(motion: str, votes: int, needed: int) -> str:
    if motion == CLOSE:
        return ngettext(
            "Proposed: close the game with no result ({votes} of the {needed} votes needed).",
            "Proposed: close the game with no result ({votes} of the {needed} votes needed).",
            needed,
        ).format(votes=votes, needed=needed)
    if motion == PAUSE:
        return ngettext(
            "Proposed: pause the game ({votes} of the {needed} votes needed).",
            "Proposed: pause the game ({votes} of the {needed} votes needed).",
            needed,
        ).format(votes=votes, needed=needed)
    if motion == RESUME:
        return ngettext(
            "Proposed: resume the game ({votes} of the {needed} votes needed).",
            "Proposed: resume the game ({votes} of the {needed} votes needed).",
            needed,
        ).format(votes=votes, needed=needed)
    return ngettext(
        "Proposed: change the pace to {pace} ({votes} of the {needed} votes needed).",
        "Proposed: change the pace to {pace} ({votes} of the {needed} votes needed).",
        needed,
    ).format(pace=words.pace_name(Pace(motion)), votes=votes, needed=needed)
