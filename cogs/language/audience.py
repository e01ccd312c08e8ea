"""Whose language a message is in: its one reader's, or in a channel the table's."""

from contextlib import AbstractContextManager

from cogs.language.translation import in_language
from referee.reader import Reader
from storage.outbox import Job


def in_channel(reader: Reader, guild_id: int, openers: str) -> AbstractContextManager[None]:
    """The server's language, or else that of whoever opened the table or the league."""
    return in_language(reader.server(guild_id).language or openers)


def for_job(reader: Reader, job: Job) -> AbstractContextManager[None]:
    """A mention that stands in for a DM is in that person's language too."""
    if job.user_id:
        return in_language(reader.profile(job.user_id).reads)
    return in_language(reader.language_at(job.table_id))
