"""Keeps a live table's private panel up to date, through the token of the press that made it."""

from functools import partial

import discord

from cogs.delivery.outbox_worker import draw
from cogs.discord_patches import ORIGINAL_MESSAGE
from cogs.messages.page import Page
from cogs.messages.sender import Sender
from cogs.table.pages.panel import panel_page
from referee.referee import Referee
from referee.tables import access
from referee.tables.visibility import Look
from storage.posts import Post


async def refresh(
    referee: Referee, sender: Sender, look: Look, panel: Post, *, once: bool = False
) -> bool:
    """Update a panel, unless that would wipe a move half made. False if it is gone.

    One that is updated only `once` is not live, and leads on to the person's next table.
    """
    assert look.seat is not None and panel.token
    if look.table.open and panel.showing == str(look.table.seats[look.seat].decision):
        return True
    user_id = look.table.seats[look.seat].user_id or 0
    elsewhere = (
        await referee.reader.read(access.next_table, user_id, look.table.id) if once else None
    )
    page = await draw(referee, partial(panel_page, next_table=elsewhere), look)
    if not await edit_answer(sender, panel.token, page):
        await referee.panels.expire(panel)
        return False
    if not once:
        await referee.panels.refreshed(look)
    return True


async def edit_answer(sender: Sender, token: str, page: Page) -> bool:
    """Edit the answer to a press. False if it is gone."""
    assert sender.client.application_id
    hook = discord.Webhook.partial(sender.client.application_id, token, client=sender.client)

    async def edit(shown: Page) -> None:
        await sender.request(
            lambda: hook.edit_message(ORIGINAL_MESSAGE, **shown.to_edit()), paced=False
        )

    try:
        await sender.uploads.send(None, edit, page)
    except discord.HTTPException as error:
        # Its token has lapsed, it was dismissed, or its thread is archived or locked.
        if error.status not in (400, 401, 403, 404):
            raise
        return False
    return True
