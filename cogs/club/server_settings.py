"""What people with Manage Server choose for their server."""

from typing import Any

import discord

from cogs.language.errors import WordedRefusal
from cogs.language.text import listed
from cogs.language.translation import N_, _, language_for, pgettext
from cogs.messages.page import Button, Menu, Page, Picker, control_id
from cogs.personal.language_menu import language_menu, language_picked
from cogs.presenter import Choice
from cogs.registry import title_of
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from engines.registry import game_names
from referee.admin import servers
from referee.refusals import RefereeRefusal, Why
from storage.models import Pace, Server

TITLES = {
    "channels": N_("Channels for tables"),
    "games": N_("Games"),
    "pace": N_("Default pace"),
    "moderator_role_id": N_("Moderator role"),
    "tables_each": N_("Open tables that one person may own"),
    "tables_in_all": N_("Open tables on the server"),
    "table_talk": N_("Players may use Say"),
    "language": N_("Language in channels"),
}
LIMITS = {
    "tables_each": (1, 2, 3, 4, 5, 7, 10, 15, 20),
    "tables_in_all": (1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 200, 500),
}
NO_LIMIT = "none"
_CHANNELS = tuple(discord.ChannelType[kind] for kind in ("text", "news", "forum", "voice"))


def described(setting: str, value: Any) -> str:
    match setting:
        case "channels":
            return listed(f"<#{channel}>" for channel in value) or pgettext("channels", "any")
        case "games":
            return listed(map(title_of, value)) or pgettext("games", "all")
        case "pace":
            return words.pace_name(Pace(value))
        case "table_talk":
            return _("yes") if value else _("no")
        case "moderator_role_id":
            return f"<@&{value}>" if value else pgettext("role", "none")
        case "language":
            return language_for(value).name if value else _("that of whoever opens the table")
    return str(value or _("no limit"))


class ServerSettingsCog(BaseCog):
    @control("server")
    async def show(self, call: Call, part: str = "") -> None:
        await show_settings(call, part)

    @control("serverset")
    async def change(self, call: Call, setting: str, state: str = "") -> None:
        _need_manager(call)
        chosen = {setting: state == "on" if setting == "table_talk" else _chosen(call, setting)}
        await servers.change(self.referee, call.guild_id, call.user_id, chosen)
        call.stored = True
        await self.show(call, "limits" if setting in LIMITS else "")


async def show_settings(call: Call, part: str = "") -> None:
    _need_manager(call)
    server = call.referee.reader.server(call.guild_id)
    page = settings_page(server, call.interaction.guild, limits=part == "limits")
    if part == "language":
        target, openers = control_id("serverset", 0, part), _line(part, described(part, ""))
        page.rows = [language_menu(target, server.language, openers), [_back()]]
    await call.show(page)


def _back() -> Button:
    return Button(_("Back"), control_id("server"), emoji="⬅️")


def _need_manager(call: Call) -> None:
    if call.in_dm or not call.interaction.permissions.manage_guild:
        raise WordedRefusal(
            _("Only people with **Manage Server** can see or change the server's settings.")
        )


def _chosen(call: Call, setting: str) -> object:
    guild, values = call.interaction.guild, call.values
    ids = [int(value) for value in values if value.isdecimal()]
    match setting, values:
        case "channels", _ if guild:
            if not all(map(guild.get_channel, ids)):
                raise WordedRefusal(
                    _("One of those is not a channel of this server. Nothing was changed.")
                )
            return ids
        case "games", _ if set(values) <= set(game_names()):
            return [game for game in game_names() if game in values]
        case "pace", [pace] if pace in words.PACES:
            return Pace(pace)
        case "language", _:
            return language_picked(values)
        case "moderator_role_id", _ if guild:
            if guild.id in ids or not all(map(guild.get_role, ids)):
                raise WordedRefusal(_("Pick one of this server's roles, other than everyone."))
            return next(iter(ids), None)
        case _, [limit] if setting in LIMITS and limit in (NO_LIMIT, *map(str, LIMITS[setting])):
            return next(iter(ids), None)
    raise RefereeRefusal(Why.NOT_OFFERED)


def _line(setting: str, value: str) -> str:
    return _("{name}: {value}").format(name=_(TITLES[setting]), value=value)


def settings_page(server: Server, guild: discord.Guild | None, *, limits: bool) -> Page:
    lines = [_line(each, f"**{described(each, getattr(server, each))}**") for each in TITLES]
    text = "\n".join(
        [
            _("## Croupier on this server"),
            *lines,
            _(
                "-# A change is saved at once, and applies to new tables. A thread counts as its "
                "channel. People with Manage Server are always moderators."
            ),
        ]
    )

    def target(setting: str) -> str:
        return control_id("serverset", 0, setting)

    if limits:
        menus = [
            Menu(
                _(TITLES[setting]),
                target(setting),
                [
                    Choice(str(limit or NO_LIMIT), _line(setting, described(setting, limit)))
                    for limit in (None, *offered)
                ],
                chosen=[str(getattr(server, setting) or NO_LIMIT)],
            )
            for setting, offered in LIMITS.items()
        ]
        return Page(text, rows=[*menus, [_back()]])
    # A channel or a role that has been deleted cannot be shown as chosen.
    channels = [each for each in server.channels if guild and guild.get_channel(each)]
    role = guild.get_role(server.moderator_role_id or 0) if guild else None
    talk = Button(_("Turn Say on"), control_id("serverset", 0, "table_talk", "on"))
    if server.table_talk:
        talk = Button(_("Turn Say off"), control_id("serverset", 0, "table_talk", "off"))
    games = [Choice(game, title_of(game)) for game in game_names()]
    paces = [Choice(pace, _line("pace", words.pace_name(pace))) for pace in words.PACES]
    return Page(
        text,
        rows=[
            Picker(_("Channels: any"), target("channels"), _CHANNELS, channels, least=0, most=25),
            Menu(_("Games: all"), target("games"), games, server.games, least=0, most=len(games)),
            Menu(_(TITLES["pace"]), target("pace"), paces, [server.pace]),
            Picker(
                _("Moderator role: none"),
                target("moderator_role_id"),
                "role",
                [role.id] if role else [],
                least=0,
            ),
            [
                Button(_("Limits on open tables"), control_id("server", 0, "limits")),
                Button(_("Language"), control_id("server", 0, "language"), emoji="🌐"),
                talk,
            ],
        ],
    )
