"""A game's slash command: `new`, `play` and `rules`. A game with more commands subclasses it."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.ext import commands
from pydantic import ValidationError

from cogs.language.errors import WordedRefusal
from cogs.language.stored_names import name_of
from cogs.language.text import LONGEST_TABLE_NAME, clip, escape, listed, quote, sentences, tidy
from cogs.language.translation import _, ngettext
from cogs.messages.page import Button, Row
from cogs.messages.sender import Sender
from cogs.presenter import AnyPresenter
from cogs.registry import presenter_for
from cogs.request_errors import UNREACHABLE
from cogs.table import private, refusals, suggestions, table_names, turns
from cogs.table.base_cog import BaseCog
from cogs.table.call import Call
from cogs.table.new_command import MOST_INVITED, bad_options, new_command
from cogs.table.opening import open_here_or_beside, open_in_thread, thread_name
from cogs.table.pages import rules
from cogs.table.throttle import Throttle
from engines.contract import LONGEST_NOTATION
from engines.errors import Refusal, UnreadableMove
from engines.registry import engine_for
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby, moves
from referee.tables.session import Session
from referee.tables.visibility import Step
from storage import tables
from storage.errors import StorageError
from storage.leagues import League
from storage.models import NO_SERVER, Pace, Phase, Table, Terms

Typed = app_commands.Range[str, 1, 2 * LONGEST_NOTATION]


class GameCog(BaseCog, commands.GroupCog):
    # The values that `new` lists for an option of type `str`.
    option_choices: ClassVar[Mapping[str, Sequence[str]]] = {}

    def __init__(self, referee: Referee, game: str, sender: Sender, throttle: Throttle) -> None:
        super().__init__(referee)
        self._sender, self._throttle = sender, throttle
        self.game, self.engine, self.presenter = game, engine_for(game), presenter_for(game)
        self.__cog_name__ = game
        group = self.app_command
        assert group is not None
        group.name, group.description = game, self.presenter.tagline
        new = new_command(self.engine, self.presenter, self.option_choices, self._new)
        self.complete_options(new)
        group.add_command(new)

    def complete_options(self, new: app_commands.Command[Any, ..., None]) -> None:
        """Where a game adds autocompletion to options of `new`."""

    async def pack_for(self, guild_id: int) -> str | None:
        """The card pack that a new table on this server plays with, if not the game's own."""
        return None

    async def choices_at(self, table: Table) -> Mapping[str, Sequence[str]]:
        """As `option_choices`, in this lobby."""
        return self.option_choices

    async def reference_for(self, guild_id: int | None) -> type[AnyPresenter]:
        """Whose topics `rules` looks in. A server's pack may add cards, or change them."""
        return self.presenter

    def lobby_buttons(self, table: Table) -> list[Button]:
        """The game's own additions to a lobby."""
        return []

    async def entry_rows(self, call: Call, league: League) -> list[Row]:
        """The game's own additions to signing up for a competition."""
        return []

    async def _new(
        self, interaction: discord.Interaction, options: dict[str, Any], asked: dict[str, Any]
    ) -> None:
        async with self.answering(interaction) as call:
            await self.open_lobby(call, options, asked)

    async def open_lobby(self, call: Call, options: dict[str, Any], asked: dict[str, Any]) -> None:
        """Open a table with the game's `options`, on the terms `asked`, and seat the caller."""
        terms = await self._terms(call, options, asked)
        typed = tidy(asked.get("name", ""), LONGEST_TABLE_NAME)
        name = typed or table_names.default_name(call.name, await self._tables_of(call.user_id))
        guild_id, channel_id = call.interaction.guild_id, call.interaction.channel_id or 0
        pack = None if guild_id is None else await self.pack_for(guild_id)
        where = self.game, guild_id or NO_SERVER, channel_id
        opening = lobby.Opening(*where, name, call.user_id, terms, pack, name_typed=bool(typed))
        if call.in_dm:
            await private.deal(call, opening, asked)
            return
        sits = asked.get("sit", True)
        if not (sits or terms.invited or terms.role_id):
            raise WordedRefusal(_("With `sit: False`, say who is to play with `invite` or `role`."))

        def furnish(session: Session) -> None:
            if sits:
                lobby.join(session, call.user_id, call.name)
            lobby.invite(session, [guest for guest in terms.invited if guest != call.user_id])

        if asked.get("thread"):
            thread = thread_name(self.reader, opening)
            table = await open_in_thread(call, opening, furnish, self._sender, thread)
        else:
            table = await open_here_or_beside(call, opening, furnish, self._sender)
        opened = _("Your table is open.")
        if table.channel_id != channel_id:
            opened = _("Your table is open in {channel}.").format(channel=f"<#{table.channel_id}>")
        advice = _(
            "Friends can press **Join**, and **Add computer** fills a seat. Press **Start** when "
            "you are ready."
        )
        chosen = self.engine.options_type.model_validate(terms.options)
        try:
            await asyncio.to_thread(lobby.check_deal, self.engine, chosen, pack)
        except RefereeRefusal as refusal:
            advice = refusals.by_referee(refusal)
        await call.send(sentences(opened, advice))

    async def _terms(self, call: Call, options: dict[str, Any], asked: dict[str, Any]) -> Terms:
        pace = Pace.NONE if call.in_dm else self.reader.server(call.guild_id).pace
        try:
            checked = self.engine.options_type.model_validate(options)
        except ValidationError as error:
            raise bad_options(error, self.engine) from None
        mentions = re.findall(r"<@!?([1-9][0-9]{15,18})>", asked.get("invite", ""))
        invited = [int(digits) for digits in dict.fromkeys(mentions) if int(digits) < 2**63]
        if "invite" in asked and not 0 < len(invited) <= MOST_INVITED:
            raise WordedRefusal(
                ngettext(
                    "`invite` takes 1 to {limit} mention: type @ and pick each person from "
                    "Discord's list.",
                    "`invite` takes 1 to {limit} mentions: type @ and pick each person from "
                    "Discord's list.",
                    MOST_INVITED,
                ).format(limit=MOST_INVITED)
            )
        counts = self.engine.player_counts(checked)
        if asked.get("start_at", counts[0]) not in counts:
            raise WordedRefusal(
                _("With these options `start_at` can be {counts}.").format(
                    counts=listed(map(str, counts), "or")
                )
            )
        return Terms(
            checked.model_dump(mode="json"),
            Pace(asked.get("pace", pace)),
            asked.get("hints", False),
            invited,
            asked["role"].id if "role" in asked else None,
            asked.get("start_at"),
        )

    @app_commands.command(description="Type your move instead of pressing buttons")
    @app_commands.describe(
        move="Your move: pick a suggestion, or type it",
        table="Which table, if it is not the one in this channel",
    )
    async def play(
        self, interaction: discord.Interaction, move: Typed, table: Typed | None = None
    ) -> None:
        async with self.answering(interaction) as call:
            meant = await self._table_meant(call, table)
            unread = []
            # Never after an illegal one: a later reading could play what was not meant.
            for english in suggestions.readings(meant, move):
                try:
                    await self._play(call, meant, english)
                    return
                except UnreadableMove as error:
                    unread.append(error)
            named = await suggestions.move_named(self.referee, meant, call.user_id, move)
            if named is None:
                raise unread[0]
            await self._play(call, meant, named)

    async def _play(self, call: Call, table: Table, move: str) -> None:
        user_id = call.user_id
        try:
            await turns.act(
                call, table, self._throttle, lambda s: moves.move_unless_risky(s, user_id, move)
            )
        except moves.Unconfirmed as asked:
            step = Step(asked.decision, asked.parts)
            await turns.show_panel(call, await self.referee.look(table.id, user_id, step))

    @play.autocomplete("move")
    async def _moves(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        with suppress(Refusal, StorageError, *UNREACHABLE):
            call = Call(interaction, self.referee)
            table = await self._table_meant(call, interaction.namespace.table)
            named = await suggestions.suggested(self.referee, table, call.user_id, typed)
            return [app_commands.Choice(name=name, value=move) for name, move in named.items()]
        return []

    @play.autocomplete("table")
    async def _tables(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=name_of(table), value=str(table.id))
            for table in await self._seated_at(interaction.user.id)
            if typed.casefold() in name_of(table).casefold()
        ][:25]

    async def _tables_of(self, user_id: int) -> list[Table]:
        return [t for t in await self.reader.read(tables.open_with, user_id) if t.game == self.game]

    async def _seated_at(self, user_id: int) -> list[Table]:
        playing = [t for t in await self._tables_of(user_id) if t.phase is Phase.PLAYING]
        return table_names.told_apart(playing)

    async def _table_meant(self, call: Call, named: str | None) -> Table:
        """The one named, else the one in this channel, else the only one that it could be."""
        here = self.reader.open_table_in(call.interaction.channel_id or 0)
        found = await self._seated_at(call.user_id)
        if named:
            found = [t for t in found if named.casefold() in _ways_to_name(t)]
            if not found:
                raise WordedRefusal(
                    _("You are playing no {game} table called {name}.").format(
                        game=self.presenter.title, name=quote(named)
                    )
                )
        elif here and here.game == self.game:
            if here.seat_of(call.user_id) is None:
                raise RefereeRefusal(Why.NOT_SEATED)
            found = [here]
        elif not found:
            raise WordedRefusal(
                _("You are in no game of {game}. `/{command} new` opens one.").format(
                    game=self.presenter.title, command=self.game
                )
            )
        if len(found) > 1:
            found = [table for table in found if table.awaits(call.user_id)] or found
        if len(found) > 1:
            names = listed(map(_with_place, found[:10]), "or")
            raise WordedRefusal(
                _("That could be for {tables}. Say which with the `table` option.").format(
                    tables=names
                )
            )
        call.table_id = found[0].id
        return found[0]

    @app_commands.command(description="Learn the game in one screen, or look something up")
    @app_commands.describe(topic="A term, card or ruling")
    async def rules(self, interaction: discord.Interaction, topic: Typed | None = None) -> None:
        async with self.answering(interaction) as call:
            game = await self.reference_for(interaction.guild_id) if topic else self.presenter
            if topic is None:
                await call.send(rules.lesson_page(game))
            elif found := rules.look_up(game, topic)[:5]:
                await call.send(rules.topics_page(game, found, found[0].chapter))
            else:
                page = rules.lesson_page(self.presenter)
                page.content = _(
                    "The reference has nothing called {topic}. Here is the game."
                ).format(topic=quote(topic))
                await call.send(page)

    @rules.autocomplete("topic")
    async def _topics(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        game = self.presenter
        with suppress(WordedRefusal, StorageError):
            game = await self.reference_for(interaction.guild_id)
        names = dict.fromkeys(t.name for t in rules.look_up(game, typed[:100]))
        return [app_commands.Choice(name=clip(name, 100), value=name) for name in names][:25]


def _with_place(table: Table) -> str:
    name = f"**{escape(name_of(table))}**"
    return name if table.channel_gone else f"{name} (<#{table.channel_id}>)"


def _ways_to_name(table: Table) -> tuple[str, ...]:
    """Its number, or its name with or without the number that tells it from a namesake."""
    names = table.name.casefold(), name_of(table).casefold()
    return str(table.id), *names, *(name.removesuffix(f" ({table.id})") for name in names)
