"""A table as its players know it: by its buttons, in any language, and nothing else."""

import random
import re
from collections.abc import Callable, Iterator, Sequence

from demo.messages import Control, Message
from demo.people import Person, Reply, Venue
from demo.places import Place

# Enough for the longest move, and for a person who keeps changing their mind.
_MOST_STEPS = 200


class Table:
    def __init__(self, world: Venue, place: Place, lobby: Message, owner: Person) -> None:
        self._world = world
        self.place = place
        self.owner = owner
        self.people = [owner]
        self.random = random.Random(0)
        self._first_id = lobby.id
        self.id = _fields(lobby.controls[0])[1]
        # Each person's decisions that were made or refused, whatever an old DM still offers.
        self._past: set[tuple[int, str]] = set()

    @classmethod
    async def open(
        cls, world: Venue, game: str, owner: Person, place: Place, options: dict[str, object]
    ) -> "Table":
        owner.place = place
        reply = await owner.command(f"{game} new", where=place, **options)

        def lobbies() -> list[Message]:
            return [m for m in place.messages if m.id > reply.record.id and "join" in _verbs(m)]

        if not await world.until(lobbies):
            raise LookupError(f"/{game} new posted no lobby: {reply}")
        return cls(world, place, lobbies()[-1], owner)

    @property
    def board(self) -> Message:
        """The lobby, then the board, and at the end the last post."""
        for message in self._posts():
            if message.embeds and {"join", "hand", "rematch"} & _verbs(message):
                return message
        raise LookupError(f"Table {self.id} has no board in {self.place.name}")

    @property
    def started(self) -> bool:
        return any({"hand", "rematch"} & _verbs(message) for message in self._posts())

    @property
    def over(self) -> bool:
        for message in self._posts():
            if message.embeds and {"hand", "rematch"} & _verbs(message):
                return "rematch" in _verbs(message)
        return False

    async def join(self, *people: Person) -> None:
        for person in people:
            person.place = self.place
            await person.press(f"join:{self.id}", on=self.board)
            self.people.append(person)

    async def add_computers(self, count: int = 1) -> None:
        for _ in range(count):
            await self.owner.press(f"computer:{self.id}", on=self.board)

    async def start(self) -> Reply:
        return await self.owner.press(f"start:{self.id}", on=self.board)

    async def hand(self, person: Person) -> Message:
        """Press My hand."""
        return (await person.press(f"hand:{self.id}", on=self.board)).message

    def turn(self, person: Person) -> Message | None:
        """The DM that asks this person for a move, unless it is known to be out of date."""
        for message in person.dms.newest_first():
            if message.id < self._first_id:
                break
            if message.embeds and any(map(self._is_ours, message.controls)):
                asked = {(person.id, _decision(control)) for control in owed_moves(message)}
                return message if asked - self._past else None
        return None

    @property
    def waiting(self) -> list[Person]:
        """The people whose DMs ask for a move."""
        return [person for person in self.people if self.turn(person)]

    async def step(self, person: Person, message: Message) -> Reply:
        """Use one of the message's `move:` controls at random."""
        controls = owed_moves(message)
        control = self.random.choice(controls)
        # Nobody presses arrows for long, and the last control of such a step makes the move.
        if re.fullmatch("@[a-z]", _fields(control)[3]) and self.random.random() < 0.6:
            control = controls[-1]
        values = [option.value for option in control.options]
        if values:
            least, most = control.raw.get("min_values", 1), control.raw.get("max_values", 1)
            values = self.random.sample(values, self.random.randint(least, most))
        return await person.use(message, control, *values)

    async def move(self, person: Person, *, by_hand: bool = False) -> bool:
        """Make a whole random move from the DM or from My hand, and say if there was one."""
        message = await self.hand(person) if by_hand or person.dms_closed else self.turn(person)
        if message is None or not (controls := owed_moves(message)):
            return False
        decision = _decision(controls[0])
        for _ in range(_MOST_STEPS):
            reply = await self.step(person, message)
            if not reply.messages:
                return False
            message = reply.messages[0]
            if decision not in map(_decision, owed_moves(message)):
                self._past.add((person.id, decision))
                return message.id == reply.record.source_message_id
        raise RuntimeError(f"{person.name}'s move has no end:\n{message}")

    async def next_move(self, *, by_hand: bool = False) -> Person | None:
        """One random move by whoever has one to make. None if the game turns out to be over."""
        if not by_hand and not any(person.dms_closed for person in self.people):
            await self._world.until(lambda: self.waiting or self.over)
        # A DM can be missing or stale, and My hand never is.
        for use_hand in (by_hand, True):
            for person in self.people:
                if not self.over and await self.move(person, by_hand=use_hand):
                    return person
        if not await self._world.until(lambda: self.over):
            raise RuntimeError(f"Table {self.id} has stalled: nobody has a move.\n{self.board}")
        return None

    async def play(
        self, until: Callable[[], object] = bool, *, moves: int = 5000, by_hand: bool = False
    ) -> int:
        """Play at random to the end, or `until` is true, or for so many moves. Counts them."""
        made = 0
        while made < moves and not self.over and not until():
            made += await self.next_move(by_hand=by_hand) is not None
        return made

    def _posts(self) -> Iterator[Message]:
        for message in self.place.newest_first():
            if any(map(self._is_ours, message.controls)):
                yield message

    def _is_ours(self, control: Control) -> bool:
        return _fields(control)[1:2] == [self.id]


def owed_moves(message: Message) -> Sequence[Control]:
    """The controls of a move that is owed. One that was made and may be revised is not."""
    # Only someone who is not awaited has Refresh. Back can have its id, but with an arrow.
    refresh = (c.custom_id.endswith(":here") and not c.raw.get("emoji") for c in message.controls)
    if "You may still change it" in message.text or any(refresh):
        return []
    return [c for c in message.controls if c.custom_id.startswith("move:") and not c.disabled]


def _verbs(message: Message) -> set[str]:
    return {_fields(control)[0] for control in message.controls}


def _fields(control: Control) -> list[str]:
    return control.custom_id.split(":")


def _decision(control: Control) -> str:
    return _fields(control)[2]
