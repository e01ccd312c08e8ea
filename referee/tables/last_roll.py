"""Someone who was kicked after their last turn has not seen the game out."""

from collections.abc import Awaitable, Callable

from referee.tables.session import Session
from storage.models import Parting, Phase

# Which of these people are no longer in that server.
FindGone = Callable[[int, list[int]], Awaitable[list[int]]]


async def call(session: Session, find_gone: FindGone | None) -> None:
    """Between the change that finishes a game and the storing of its result."""
    table = session.table
    if find_gone and session.was is Phase.PLAYING and table.phase is Phase.FINISHED:
        staying = {stay.user_id: stay for stay in table.stays if stay.user_id and not stay.parting}
        for user_id in await find_gone(table.guild_id, list(staying)):
            stay, seat = staying[user_id], table.seats[staying[user_id].seat]
            stay.parting = Parting.LEFT
            stay.left_at = seat.acted_at if seat.forsaken else session.vault.logged
