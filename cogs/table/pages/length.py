"""How long a lobby's game will take at its pace."""

from cogs.language.translation import _, ngettext
from cogs.presenter import AnyPresenter
from referee.tables.visibility import Look
from referee.timing import DAY, HOUR, MINUTE
from storage.models import Pace

# The usual wait for a turn, from someone who looks in a few times a day, or once.
_WAITS = {Pace.DAILY: 5 * HOUR, Pace.NONE: 5 * HOUR, Pace.RELAXED: 12 * HOUR}


def length_at_pace(look: Look, presenter: AnyPresenter) -> str:
    """People are taken to fill the seats that it still needs, and computers to take no time."""
    table, counts = look.table, look.engine.player_counts(look.options)
    pace, seated = table.terms.pace, len(table.seats)
    players = table.terms.start_at or next((n for n in counts if n >= max(seated, 2)), counts[-1])
    people = players - sum(seat.user_id is None for seat in table.seats)
    if pace is Pace.LIVE or people < 2:
        return _(presenter.length)
    turns = presenter.turns_in_a_row(players)
    if turns is None:
        hours = round(people * _WAITS[pace] / HOUR)
        return ngettext(
            "At this pace, expect a turn about every {count} hour. In one sitting: {length}",
            "At this pace, expect a turn about every {count} hours. In one sitting: {length}",
            hours,
        ).format(count=hours, length=_(presenter.length))
    seconds = turns * people / players * _WAITS[pace]
    if minutes := look.engine.time_limit(look.options):
        seconds = min(seconds, minutes * MINUTE)
    days = max(1, round(seconds / DAY))
    if pace is Pace.RELAXED:
        return ngettext(
            "About {count} day, if everyone looks in daily",
            "About {count} days, if everyone looks in daily",
            days,
        ).format(count=days)
    return ngettext(
        "About {count} day, if everyone looks in a few times a day",
        "About {count} days, if everyone looks in a few times a day",
        days,
    ).format(count=days)
