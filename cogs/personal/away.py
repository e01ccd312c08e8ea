"""`/away`: stop a person's clocks at all their tables."""

import asyncio
import re
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import discord
from discord import ButtonStyle, app_commands

from cogs.language import dates
from cogs.language.errors import WordedRefusal
from cogs.language.lengths import length_in
from cogs.language.spellings import folded
from cogs.language.text import quote, sentences
from cogs.language.translation import _, ngettext
from cogs.language.vocabulary import Vocabulary
from cogs.messages.page import Button, Page, control_id
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from referee.clocks import absences
from referee.timing import DAY, HOUR, LONGEST_AWAY
from storage.models import Profile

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
_WORDS = Vocabulary("being away", "back, from")
# What each button sends is in English, whatever it shows.
OFFERED = ("1 day", "3 days", "7 days", "14 days")


class AwayCog(BaseCog):
    @app_commands.command(description="Stop your clocks at all your tables while you are away")
    @app_commands.describe(until="A length or a date: 3 days, Monday, 5 Jan. Or: back")
    async def away(
        self, interaction: discord.Interaction, until: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        async with self.answering(interaction) as call:
            await self.go_away(call, until)

    @control("away")
    async def go_away(self, call: Call, typed: str | None) -> None:
        profile, now = (
            self.reader.profile(call.user_id),
            self.referee.now(),
        )
        if typed is not None:
            until = await asyncio.to_thread(_return_time, typed, profile, now)
            change = partial(absences.away_until, until, now)
            profile = await self.referee.change_profile(call.user_id, change)
        await call.show(away_page(profile, now))

    @control("away-stand-in")
    async def choose_stand_in(self, call: Call, state: str) -> None:
        change = partial(absences.with_stand_in, wanted=state == "on")
        profile = await self.referee.change_profile(call.user_id, change)
        await call.show(away_page(profile, self.referee.now()))


def _return_time(typed: str, profile: Profile, now: float) -> float:
    typed = typed.strip()
    if any(each in BACK for each in _WORDS.readings(folded(typed))):
        return now
    span = r"^(from|starting)\b|\S (to|[-–]) \S|(?<![\d:-])\d+[-–]\d+ [a-z]{3}"
    if any(re.search(span, each) for each in _WORDS.readings(typed.casefold())):
        raise WordedRefusal(
            _(
                "Being away starts when you send the command, so give only its end: one date, or "
                "one length such as `3 days`."
            )
        )
    length = length_in(f"{typed} days" if typed.isdecimal() else typed)
    if length is None:
        today = datetime.fromtimestamp(now, ZoneInfo(profile.rest.zone))
        latest = today + timedelta(seconds=LONGEST_AWAY)
        try:
            date = dates.read_date(typed, today, latest=latest, end_of_day=True)
        except WordedRefusal as refusal:
            raise WordedRefusal(
                sentences(str(refusal), _("A length works too: `3 days`."))
            ) from None
        length = date.timestamp() - now
    if length <= 0:
        raise WordedRefusal(
            _("{typed} is not in the future, so nothing was changed.").format(typed=quote(typed))
        )
    if length > absences.time_in_hand(profile, now):
        raise WordedRefusal(
            sentences(
                _("{typed} is too long, so nothing was changed.").format(typed=quote(typed)),
                _in_hand(profile, now),
            )
        )
    return now + length


def _in_hand(profile: Profile, now: float) -> str:
    left = absences.time_in_hand(profile, now)
    days, hours = left // DAY, int(left // HOUR)
    amount = (
        words.length(days * DAY)
        if days
        else ngettext("{count} hour", "{count} hours", hours).format(count=hours)
    )
    return _("You can be away for {most} in any {span}, and have {rest} left.").format(
        most=words.length(LONGEST_AWAY), span=words.length(absences.RECKONED_OVER), rest=amount
    )


def away_page(profile: Profile, now: float) -> Page:
    until = profile.rest.away_until
    if until > now:
        away = _("You are away until {time}.").format(time=words.moment(until, "F"))
        if profile.rest.stand_in:
            meanwhile = _(
                "A stand-in plays for you wherever others would have to wait, except at live "
                "pace. Its moves count as yours."
            )
            other = Button(_("Wait for me instead"), control_id("away-stand-in", 0, "off"))
        else:
            meanwhile = _(
                "Your tables are told, and your clocks stand still, except at live pace. You can "
                "still move. A table that has waited three days can vote a stand-in into your seat."
            )
            other = Button(_("Let a stand-in play"), control_id("away-stand-in", 0, "on"))
        back = Button(_("I'm back"), control_id("away", 0, BACK[0]), ButtonStyle.success)
        return Page(f"🧳 {sentences(away, meanwhile)}", rows=[[back, other]])
    text = sentences(
        _(
            "You are not away, so your clocks run. To stop them, pick a length, or type one or a "
            "date after `/away`."
        ),
        _in_hand(profile, now),
    )
    return Page(
        text,
        rows=[
            [
                Button(words.length(length_in(each) or 0), control_id("away", 0, each))
                for each in OFFERED
            ]
        ],
    )
