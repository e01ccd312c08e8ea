"""`/settings`: how and when a person hears from the bot. They hold on every server."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from cogs.language import zones
from cogs.language.errors import WordedRefusal
from cogs.language.hours import read_hours
from cogs.language.spellings import LONGEST_TYPED, folded
from cogs.language.translation import N_, _, switch_language
from cogs.language.vocabulary import Vocabulary
from cogs.messages.page import Button, Page, Sheet, control_id, rows_of
from cogs.personal.language_menu import language_menu, language_picked
from cogs.presenter import Section
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from referee.timing import LONGEST_QUIET, MINUTE
from storage.models import Profile, Rest

Typed = app_commands.Range[str, 1, LONGEST_TYPED]
OFF = ("off", "none", "no", "never", "clear", "disable", "0")
_OFF_WORDS = Vocabulary("ending quiet hours", "off")
NO_ZONE = N_(
    "⚠️ Discord does not tell me your time zone, so those hours are in UTC. Set yours with "
    "`/settings time_zone`."
)
# For each switch, the button that turns it on and the one that turns it off.
SWITCHES = {
    "reminders": (N_("Turn reminders on"), N_("Turn reminders off")),
    "mention_instead": (N_("Mention me instead"), N_("Send me DMs")),
    "text_only": (N_("Use text, not pictures"), N_("Use pictures")),
}


class SettingsCog(BaseCog):
    @app_commands.command(
        description="Your language, reminders, quiet hours, and text in place of pictures"
    )
    @app_commands.describe(
        time_zone="A city near you, or an offset such as UTC+2",
        quiet_hours="When nothing may notify you, such as 22-8 or 11pm to 7am. Or: off",
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        time_zone: Typed | None = None,
        quiet_hours: Typed | None = None,
    ) -> None:
        def change(profile: Profile) -> Profile:
            rest = profile.rest
            if time_zone:
                rest = replace(rest, zone=zone)
            if quiet_hours:
                rest = replace(rest, quiet=quiet)
            return replace(profile, rest=rest)

        async with self.answering(interaction) as call:
            zone = zones.read_zone(time_zone) if time_zone else ""
            quiet = _quiet_hours(quiet_hours) if quiet_hours else None
            profile = await self.referee.change_profile(call.user_id, change)
            page = settings_page(profile, self.referee.now())
            if quiet and not time_zone and profile.rest.zone == Rest().zone:
                page.content = _(NO_ZONE)
            await call.send(page)

    @settings.autocomplete("time_zone")
    async def _zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        now = self.referee.now()
        return [
            app_commands.Choice(name=_zone_and_time(zone, now), value=zone)
            for zone in zones.zones_like(typed)[:25]
        ]

    @control("set")
    async def switch(self, call: Call, name: str, state: str) -> None:
        choice: dict[str, Any] = {name: state == "on"} if name in SWITCHES else {}
        profile = await self.referee.change_profile(
            call.user_id, lambda was: replace(was, **choice)
        )
        await call.show(settings_page(profile, self.referee.now()))

    @control("language")
    async def choose_language(self, call: Call) -> None:
        change = partial(replace, language=language_picked(call.values))
        profile = await self.referee.change_profile(call.user_id, change)
        switch_language(profile.reads)
        await call.show(settings_page(profile, self.referee.now()))


def _quiet_hours(typed: str) -> tuple[int, int] | None:
    if any(each in OFF for each in _OFF_WORDS.readings(folded(typed))):
        return None
    begins, ends = read_hours(typed)
    span = ((ends - begins) % 1440 or 1440) * MINUTE
    if span > LONGEST_QUIET:
        raise WordedRefusal(
            _(
                "{hours} is more than the {most} a day that can be quiet, so nothing was changed."
            ).format(hours=_hours(begins, ends), most=words.length(LONGEST_QUIET))
        )
    return begins, ends


def _hours(*ends: int) -> str:
    first, last = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in ends)
    return _("{begins} to {ends}").format(begins=first, ends=last)


def _zone_and_time(zone: str, now: float) -> str:
    return _("{zone}, where it is {time}").format(
        zone=zones.zone_name(zone), time=f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"
    )


def settings_page(profile: Profile, now: float) -> Page:
    rest = profile.rest
    quiet = _("None. Set them like this: `/settings quiet_hours:22-8`")
    if rest.quiet:
        quiet = _(
            "{hours}. Your notices wait and your clocks stand still, except at live pace."
        ).format(hours=_hours(*rest.quiet))
    sections = [
        Section(
            _("Your turns"),
            _("A mention in the table's channel.") if profile.mention_instead else _("By DM."),
        ),
        Section(_("Reminders"), _("One before each deadline.") if profile.reminders else _("Off.")),
        Section(_("The board"), _("As text.") if profile.text_only else _("As a picture.")),
        Section(
            _("Time zone"),
            _("{zone_and_time}. If your clock says otherwise, use `/settings time_zone`.").format(
                zone_and_time=_zone_and_time(rest.zone, now)
            ),
        ),
        Section(_("Quiet hours"), quiet),
    ]
    buttons = [
        Button(_(off), control_id("set", 0, name, "off"))
        if getattr(profile, name)
        else Button(_(on), control_id("set", 0, name, "on"))
        for name, (on, off) in SWITCHES.items()
    ]
    menu = language_menu(control_id("language"), profile.language, _("Language: as my Discord"))
    sheet = Sheet(_("Your settings"), _("They hold at all your tables, on every server."), sections)
    return Page(sheets=[sheet], rows=[*rows_of(buttons), menu])
