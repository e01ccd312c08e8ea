"""What each player did and was told, as seen from Discord's side alone."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Any

from demo.messages import Control, Message
from demo.platform import Request
from demo.tables import owed_moves
from demo.world import World

_DEFERRALS = (5, 6)
_DMS_CLOSED = (50007, 50278)


class Told(Enum):
    NOTHING = auto()
    NEXT_STEP = auto()
    STORED = auto()
    NOT_STORED = auto()
    REFUSED = auto()


@dataclass(slots=True)
class Press:
    """One use of a move's control."""

    token: str
    decision: int
    parts: tuple[str, ...]
    told: Told = Told.NOTHING
    answer: str = ""


@dataclass(slots=True)
class Inbox:
    """One person at one table."""

    presses: list[Press] = field(default_factory=list)
    # The message that offers their move, and a mention or reminder that they have not opened.
    asked: Message | None = None
    pinged: Message | None = None
    # The last decision that they know to be over.
    settled: int = 0
    knows_result: bool = False


def decision_of(control: Control) -> int:
    return int(control.custom_id.split(":")[2])


def table_of(message: Message) -> int | None:
    """From most of its controls, since one may lead on to another table."""
    ids = Counter(each.custom_id.split(":")[1] for each in message.controls if each.custom_id)
    return next((int(each) for each, _ in ids.most_common() if each != "0"), None)


class Ledger:
    def __init__(self, world: World) -> None:
        self._backend = world.backend
        # By table and person.
        self.inboxes: defaultdict[tuple[int, int], Inbox] = defaultdict(Inbox)
        # Each notice or story that was posted twice, both times.
        self.repeats: list[tuple[Message, Message]] = []
        # Whoever takes the bot, its database or Discord away for long notes the times here.
        self.outages: list[tuple[datetime, datetime]] = []
        self.refused_dms: set[int] = set()
        self.presses: list[Press] = []
        # The tokens that the bot has said something to, even if Discord found it too late.
        self.addressed: set[str] = set()
        self._askers: dict[str, int] = {}
        self._unanswered: dict[str, tuple[Inbox, Press]] = {}
        self._tables: dict[int, int] = {}
        self._posted: set[int] = set()
        self._said: dict[object, Message] = {}
        world.backend.subscribers.append(self._hear)
        world.platform.watchers.append(self._watch)

    @property
    def told(self) -> Counter[Told]:
        return Counter(press.told for press in self.presses)

    def _hear(self, event: str, payload: Any) -> None:
        if event != "INTERACTION_CREATE":
            return
        token, data = payload["token"], payload["data"]
        user_id = self._askers[token] = int(payload.get("member", payload)["user"]["id"])
        # A lesson's and a review's moves belong to no table.
        if re.match("move:(?!0:)", data.get("custom_id", "")):
            _, table_id, decision, _, chosen = data["custom_id"].split(":", 4)
            inbox = self.inboxes[int(table_id), user_id]
            press = Press(token, int(decision), (*chosen.split(), *data.get("values", ())))
            inbox.presses.append(press)
            self.presses.append(press)
            self._unanswered[token] = inbox, press

    def _watch(self, request: Request) -> None:
        message = request.message
        if request.error and request.error.code in _DMS_CLOSED:
            channel = self._backend.channels[int(request.path.split("/")[2])]
            self.refused_dms.add(channel.recipient_ids[0])
        if not request.rate_limited:
            token, kind = request.path.split("/")[3], (request.body or {}).get("type")
            if request.error or kind not in _DEFERRALS:
                self.addressed.add(token)
            if message is None or kind in _DEFERRALS:
                return
            if token in self._unanswered:
                _settle(*self._unanswered.pop(token), message)
            practice = any(each.custom_id.startswith("move:0:") for each in message.controls)
            if not practice and (table_id := table_of(message)):
                _show(self.inboxes[table_id, self._askers[token]], message)
        elif message and request.method == "POST" and message.id not in self._posted:
            self._posted.add(message.id)
            self._post(message)

    def _post(self, message: Message) -> None:
        channel = self._backend.channels[message.channel_id]
        table_id = table_of(message) or self._tables.get(channel.id)
        if table_id is None:
            return
        readers = message.pings
        if channel.guild_id is None:
            readers = [] if message.silent else channel.recipient_ids[:1]
        else:
            self._tables[channel.id] = table_id
        topic: object = message.text
        for user_id in readers:
            inbox = self.inboxes[table_id, user_id]
            _show(inbox, message)
            if moves := owed_moves(message):
                topic = decision_of(moves[0])
            elif "My hand" in message.labels:
                inbox.pinged, topic = message, (message.text, len(inbox.presses))
        # Boards are meant to be posted again. The audit looks for any that is left over.
        if readers or not message.controls:
            if first := self._said.get((table_id, channel.id, topic)):
                self.repeats.append((first, message))
            self._said[table_id, channel.id, topic] = message


def _settle(inbox: Inbox, press: Press, answer: Message) -> None:
    press.answer = answer.content
    if press.decision in map(decision_of, owed_moves(answer)):
        press.told = Told.NEXT_STEP
    elif answer.embeds or "what you did is stored" in answer.text:
        press.told = Told.STORED
    elif "Try again" in answer.text:
        press.told = Told.NOT_STORED
    else:
        press.told = Told.REFUSED
    if press.told in (Told.STORED, Told.REFUSED):
        inbox.settled = max(inbox.settled, press.decision)
        if inbox.asked and decision_of(owed_moves(inbox.asked)[0]) <= inbox.settled:
            inbox.asked = None


def _show(inbox: Inbox, message: Message) -> None:
    if moves := owed_moves(message):
        held = decision_of(owed_moves(inbox.asked)[0]) if inbox.asked else inbox.settled + 1
        if decision_of(moves[0]) >= held:
            inbox.asked = message
    elif "🏆" in message.text or "the game is over" in message.content:
        inbox.knows_result = True
