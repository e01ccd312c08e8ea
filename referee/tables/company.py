"""What people add to a table besides their moves: lines said, private notes, and following it."""

from dataclasses import dataclass
from functools import partial

from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables.session import Session
from storage import appearances
from storage.models import Follow, Line, Server, Table, Vault
from storage.outbox import JobKind

LONGEST_LINE, LONGEST_NOTE = 100, 500
# A person's lines that are kept, which is also how many they can say in `TALK_WINDOW`.
MOST_LINES = 5
TALK_WINDOW = 10 * timing.MINUTE
MOST_FOLLOWERS = 50


@dataclass(frozen=True, slots=True)
class Said:
    # An index into the table's stays.
    stay: int
    text: str


def check_may_say(table: Table, user_id: int, server: Server) -> None:
    if table.seat_of(user_id) is None:
        raise RefereeRefusal(Why.NOT_SEATED)
    if not table.open:
        raise RefereeRefusal(Why.OVER)
    if not server.table_talk:
        raise RefereeRefusal(Why.TALK_OFF)


def say(session: Session, user_id: int, text: str, server: Server, slow_mode: float = 0) -> None:
    """`slow_mode` is the time that the channel makes this person leave between messages."""
    session.need_game()
    check_may_say(session.table, user_id, server)
    lines = session.vault.said.get(user_id, [])
    allowed_at = lines[-1].at + slow_mode if lines else 0
    if len(lines) >= MOST_LINES:
        allowed_at = max(allowed_at, lines[-MOST_LINES].at + TALK_WINDOW)
    if allowed_at > session.now:
        raise RefereeRefusal(Why.TALKING_TOO_FAST, when=allowed_at)
    line = Line(text[:LONGEST_LINE], session.now)
    session.vault.said[user_id] = [*lines, line][-MOST_LINES:]
    # The job holds none of the words, so a deletion has only the vault to clear.
    stay = session.stay_in(session.seat_of(user_id))
    session.enqueue(JobKind.SAID, f"{stay}-{line.at}", stay=stay, at=line.at)


def heard_by(table: Table, vault: Vault, number: int) -> list[Said]:
    """What the others have said that the seat's last turn did not show, the oldest first."""
    seat = table.seats[number]
    if seat.muted:
        return []
    speakers = {stay.user_id: n for n, stay in enumerate(table.stays)}
    lines = sorted(
        (line.at, speakers[user_id], line.text)
        for user_id, said in vault.said.items()
        for line in said
        if user_id != seat.user_id and user_id in speakers and line.at >= seat.heard_until
    )
    return [Said(stay, text) for _, stay, text in lines]


def mute(session: Session, user_id: int, *, muted: bool) -> None:
    session.need_game()
    session.table.seats[session.seat_of(user_id)].muted = muted


def keep_note(session: Session, user_id: int, text: str) -> None:
    """An empty note deletes it."""
    session.need_game()
    session.seat_of(user_id)
    session.vault.notes.pop(user_id, None)
    if text:
        session.vault.notes[user_id] = text[:LONGEST_NOTE]


def follow(session: Session, user_id: int, *, following: bool) -> None:
    session.need_game()
    table = session.table
    others = [each for each in table.followers if each != user_id]
    if following and table.seat_of(user_id) is not None:
        raise RefereeRefusal(Why.ALREADY_SEATED)
    if following and len(others) >= MOST_FOLLOWERS:
        raise RefereeRefusal(Why.TOO_MANY_FOLLOWERS, limit=MOST_FOLLOWERS)
    table.followers = [*others, user_id] if following else others
    if following and all(each.user_id != user_id for each in table.follows):
        table.follows.append(Follow(user_id, session.now))
        session.writes.append(partial(appearances.add, table_id=table.id, user_id=user_id))
