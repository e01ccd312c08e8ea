"""Where a table's lasting messages are, and what each last showed."""

from dataclasses import astuple, dataclass
from sqlite3 import Connection


@dataclass(frozen=True, slots=True)
class Post:
    table_id: int
    key: str
    channel_id: int
    message_id: int
    posted_at: float
    showing: str = ""
    # A private panel can be edited only through the token of the press that made it.
    token: str | None = None


def get(db: Connection, table_id: int, key: str) -> Post | None:
    row = db.execute("SELECT * FROM posts WHERE table_id = ? AND key = ?", (table_id, key))
    return next((Post(*values) for values in row), None)


def save(db: Connection, post: Post) -> None:
    db.execute("REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(post))


def forget(db: Connection, table_id: int, key: str) -> None:
    db.execute("DELETE FROM posts WHERE table_id = ? AND key = ?", (table_id, key))


def outdate(db: Connection, table_id: int) -> None:
    """Trust none of a table's messages to show what it did: each is to be posted anew."""
    db.execute("UPDATE posts SET showing = '', posted_at = 0 WHERE table_id = ?", (table_id,))
