"""`/away`: stop a person's clocks at all their tables."""

import re
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import discord
from discord import ButtonStyle, app_commands

from cogs.table import when, words
from cogs.table.base import CroupierCog, control
from cogs.table.call import Call
from cogs.table.page import Button, Page, control_id
from cogs.table.refusals import Sorry
from cogs.table.text import counted, quote
from referee import absence
from referee.clocks import DAY, HOUR, LONGEST_AWAY
from storage import preferences
from storage.models import Person

BACK = (
    "back",
    "i'm back",
    "i’m back",
    "im back",
    "i am back",
    "stop",
    "end",
    "off",
    "no",
    "none",
    "now",
    "cancel",
    "0",
)
OFFERED = ("1 day", "3 days", "7 days", "14 days")


class Away(CroupierCog):
    @app_commands.command(description="Stop your clocks at all your tables while you are away")
    @app_commands.describe(until="A length or a date: 3 days, Monday, 5 Jan. Or: back")
    async def away(
        self, interaction: discord.Interaction, until: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        async with self.answering(interaction) as call:
            await self.go_away(call, until)

    @control("away")
    async def go_away(self, call: Call, typed: str | None) -> None:
        person, now = await self.database.read(preferences.person, call.user_id), self.referee.now()
        if typed is not None:
            change = partial(absence.away_until, _return_time(typed, person, now), now)
            person = await self.referee.change_person(call.user_id, change)
        await call.show(away_page(person, now))


def _return_time(typed: str, person: Person, now: float) -> float:
    typed = typed.strip()
    if when.folded(typed) in BACK:
        return now
    if re.search(r"^(from|starting)\b|\S (to|[-–]) \S|\d[-–]\d+ [a-z]{3}", typed.casefold()):
        raise Sorry(
            "Being away starts when you send the command, so give only its end: one date, or one "
            "length such as `3 days`."
        )
    length = when.length_in(f"{typed} days" if typed.isdecimal() else typed)
    if length is None:
        today = datetime.fromtimestamp(now, ZoneInfo(person.rest.zone))
        latest = today + timedelta(seconds=LONGEST_AWAY)
        try:
            date = when.read_date(typed, today, latest=latest, end_of_day=True)
        except Sorry as sorry:
            raise Sorry(f"{sorry} A length works too: `3 days`.") from None
        length = date.timestamp() - now
    if length <= 0:
        raise Sorry(f"{quote(typed)} is not in the future, so nothing was changed.")
    if length > absence.time_in_hand(person, now):
        raise Sorry(f"{quote(typed)} is too long, so nothing was changed. {_in_hand(person, now)}")
    return now + length


def _in_hand(person: Person, now: float) -> str:
    left = absence.time_in_hand(person, now)
    amount = counted(int(left // DAY), "day") if left >= DAY else counted(int(left // HOUR), "hour")
    bound = f"{words.length(LONGEST_AWAY)} in any {words.length(absence.RECKONED_OVER)}"
    return f"You can be away for {bound}, and have {amount} left."


def away_page(person: Person, now: float) -> Page:
    until = person.rest.away_until
    if until > now:
        text = (
            f"🧳 You are away until {words.moment(until, 'F')}. Your clocks stand still, and your "
            "tables can see that. You can still move."
        )
        back = Button("I'm back", control_id("away", 0, BACK[0]), ButtonStyle.success)
        return Page(text, rows=[[back]])
    text = (
        "You are not away, so your clocks run. To stop them, pick a length, or type one or a date "
        f"after `/away`. {_in_hand(person, now)}"
    )
    return Page(text, rows=[[Button(each, control_id("away", 0, each)) for each in OFFERED]])
