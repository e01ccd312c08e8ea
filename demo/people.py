"""Someone at a Discord client, and what the bot answers them."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol

import simcord
from simcord.backend.models import Interaction

from demo.messages import Control, Message
from demo.places import Place
from demo.platform import Platform
from demo.simulator import Actor, Json


class Reply:
    """The bot's answer to one interaction, as it stood when the bot had finished."""

    def __init__(self, platform: Platform, record: Interaction) -> None:
        self.record = record
        self.answered = record.responded
        # Real seconds until the first answer.
        self.seconds = platform.answer_seconds.pop(record.id, None)
        self.form = record.modal
        shown = platform.backend.messages.get(record.channel_id, {})
        ids = [record.message_id, *record.followup_ids]
        # The answer, or the message that it updated, and then any follow-ups.
        self.messages = [Message(platform.backend, shown[id]) for id in ids if id in shown]

    @property
    def message(self) -> Message:
        """The last of `messages`."""
        if not self.messages:
            raise LookupError("The reply has no message")
        return self.messages[-1]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def private(self) -> bool:
        """Whether it is marked as only for the person who acted."""
        return self.message.private

    @property
    def updated(self) -> bool:
        """Whether the answer is the message that held the control, not a new one."""
        return bool(self.messages) and self.message.id == self.record.source_message_id

    def __contains__(self, words: str) -> bool:
        return any(words in message for message in self.messages)

    def __repr__(self) -> str:
        return f"Reply({self.messages})"


class Venue(Protocol):
    """What people and their tables need of the world that they are in."""

    platform: Platform
    channel: Place

    async def act(self, deed: str, interact: Callable[[], Awaitable[Interaction]]) -> Reply: ...

    async def until(self, holds: Callable[[], object], seconds: float = 0) -> bool: ...


class Person:
    def __init__(self, world: Venue, member: simcord.MemberActor, name: str) -> None:
        self._world = world
        self._platform = world.platform
        self._simulator = world.platform.simulator
        self.member = member
        self.id: int = member.id
        self.name = name
        self.dms = Place(self._platform, member.user.dm_channel.id)
        # Where commands are typed unless told otherwise. Sitting at a table moves it there.
        self.place = world.channel
        self._visited = {self.dms.id: self.dms}

    @property
    def dm(self) -> Message:
        """The newest DM."""
        return self.dms.last

    @property
    def dms_closed(self) -> bool:
        return self.id in self._platform.closed_dms

    def close_dms(self, code: int = 50007) -> None:
        self._platform.closed_dms[self.id] = code

    def open_dms(self) -> None:
        self._platform.closed_dms.pop(self.id, None)

    def reads(self, locale: str) -> None:
        """Set the language of their Discord."""
        self._platform.locales[self.id] = locale

    def sees(self, place: Place | None = None) -> list[Message]:
        """A place's messages with this person's private replies among them, oldest first."""
        return list((place or self.place).newest_first(self.id))[::-1]

    def say(self, content: str, where: Place | None = None) -> None:
        self._platform.backend.create_message((where or self.place).id, self.id, content)

    async def command(self, name: str, /, where: Place | None = None, **options: Any) -> Reply:
        """Type a command. An attachment is given as `(filename, bytes)`."""
        place = where or self.place
        options = {key: getattr(value, "member", value) for key, value in options.items()}
        typed = " ".join([f"types /{name}", *(f"{k}:{v!r:.200}" for k, v in options.items())])
        return await self._act(
            typed, place, lambda actor: self._simulator.command(actor, place.id, name, options)
        )

    async def suggestions(
        self, name: str, option: str, typed: str = "", /, where: Place | None = None, **filled: Any
    ) -> dict[str, Any]:
        """What autocomplete offers: each choice's name, and its value."""
        place = where or self.place
        reply = await self._act(
            f"begins /{name} {option}:{typed!r}",
            place,
            lambda who: self._simulator.autocomplete(who, place.id, name, option, typed, filled),
        )
        return {c["name"]: c["value"] for c in reply.record.autocomplete_choices or ()}

    async def press(self, label: str, on: Message | Reply | None = None) -> Reply:
        """Press a button, by label or `custom_id`: on the newest message that has it, or `on`.

        `Undo…` stands for any label that begins so.
        """

        def fits(control: Control) -> bool:
            begun = label.endswith("…") and control.label.startswith(label[:-1])
            return control.is_button and (begun or label in (control.label, control.custom_id))

        message, button = self._find(label, on, fits)
        return await self.use(message, button)

    async def pick(self, *choices: str, on: Message | Reply | None = None) -> Reply:
        """Choose from a menu, by the options' labels or values."""

        def values(menu: Control) -> list[str]:
            known = {key: o.value for o in reversed(menu.options) for key in (o.value, o.label)}
            return [known[choice] for choice in choices if choice in known]

        message, menu = self._find(
            ", ".join(choices), on, lambda c: not c.is_button and len(values(c)) == len(choices)
        )
        return await self.use(message, menu, *values(menu))

    async def choose(self, menu: str, *things: Any, on: Message | Reply | None = None) -> Reply:
        """Choose people, roles or places from a menu that Discord fills, named by its start."""
        message, found = self._find(
            menu, on, lambda c: not c.is_button and c.label.startswith(menu)
        )
        return await self.use(message, found, *(str(thing.id) for thing in things))

    async def use(self, message: Message, control: Control, *values: str) -> Reply:
        """Use a control as `message` shows it, even if an edit has since taken it away."""
        if control.disabled or not control.custom_id or not message.stored.visible_to(self.id):
            raise LookupError(f"{self.name} cannot use {control}")
        data: Json = {"custom_id": control.custom_id, "component_type": control.raw["type"]}
        deed = f"presses [{control.label}]"
        if not control.is_button:
            least, most = control.raw.get("min_values", 1), control.raw.get("max_values", 1)
            if not least <= len(values) <= most:
                raise LookupError(f"{control} takes {least} to {most} choices")
            data["values"] = list(values)
            deed = f"picks {[o.label for o in control.options if o.value in values] or values}"
        place = Place(self._platform, message.channel_id)
        return await self._act(
            deed, place, lambda actor: self._simulator.operate(actor, message.stored, data)
        )

    async def submit(self, shown: Reply, values: Json) -> Reply:
        """Fill in the form that a reply opened, by its fields' `custom_id`s."""
        place = Place(self._platform, shown.record.channel_id)
        return await self._act(
            f"submits {values}",
            place,
            lambda actor: self._simulator.submit(actor, shown.record, values),
        )

    async def _act(
        self, deed: str, place: Place, send: Callable[[Actor], Coroutine[Any, Any, Interaction]]
    ) -> Reply:
        if place.locked:
            raise LookupError(f"{place.name} is locked, so nothing can be pressed or typed there")
        self._visited[place.id] = place
        actor = self.member.user if place.guild_id is None else self.member

        async def interact() -> Interaction:
            if place.archived:
                # A client reopens the thread before it sends the interaction.
                place.reopen()
            return await send(actor)

        return await self._world.act(f"{self.name} {deed} in {place.name}", interact)

    def _find(
        self, wanted: str, on: Message | Reply | None, fits: Callable[[Control], bool]
    ) -> tuple[Message, Control]:
        if on is None:
            places = {self.place.id: self.place, **self._visited}.values()
            seen = (message for place in places for message in place.newest_first(self.id))
            messages = sorted(seen, key=lambda message: -message.id)
        else:
            messages = [on] if isinstance(on, Message) else on.messages[::-1]
        for message in messages:
            for control in filter(fits, message.controls):
                return message, control
        newest = "\n---\n".join(map(str, messages[:3]))
        raise LookupError(f"{self.name} sees no {wanted!r}. The newest messages:\n{newest}")

    def __repr__(self) -> str:
        return f"Person({self.name!r})"
