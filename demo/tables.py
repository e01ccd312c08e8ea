"""A table as its players know it: by the names of its buttons, and nothing else."""

import random
from collections.abc import Callable, Iterator, Sequence

from demo.messages import Control, Message
from demo.people import Person, Reply
from demo.places import Place

# Enough for the longest move, and for a person who keeps changing their mind.
_MOST_STEPS = 200


class Table:
    def __init__(self, place: Place, lobby: Message, owner: Person, seed: int = 0) -> None:
        self.place = place
        self.owner = owner
        self.people = [owner]
        self.random = random.Random(seed)
        self._first_id = lobby.id
        self.id = _fields(next(c for c in lobby.controls if c.label == "Join"))[1]
        # Each person's decisions that are made, or whose controls were refused.
        self._past: set[tuple[int, str]] = set()

    @classmethod
    async def open(
        cls, game: str, owner: Person, place: Place, options: dict[str, object], seed: int = 0
    ) -> "Table":
        owner.place = place
        reply = await owner.command(f"{game} new", where=place, **options)
        for message in place.newest_first():
            if message.id > reply.record.id and "Join" in message.labels:
                return cls(place, message, owner, seed)
        raise LookupError(f"/{game} new posted no lobby: {reply}")

    @property
    def board(self) -> Message:
        """The lobby, then the board, and at the end the last post."""
        for message in self._posts():
            if message.embeds and {"Join", "My hand", "Rematch"} & set(message.labels):
                return message
        raise LookupError(f"Table {self.id} has no board in {self.place.name}")

    @property
    def over(self) -> bool:
        for message in self._posts():
            if message.embeds and {"My hand", "Rematch"} & set(message.labels):
                return "Rematch" in message.labels
        return False

    async def join(self, *people: Person) -> None:
        for person in people:
            person.place = self.place
            await person.press("Join", on=self.board)
            self.people.append(person)

    async def add_computers(self, count: int = 1) -> None:
        for _ in range(count):
            await self.owner.press("Add computer", on=self.board)

    async def start(self) -> Reply:
        return await self.owner.press("Start", on=self.board)

    async def hand(self, person: Person) -> Message:
        """Press My hand."""
        return (await person.press("My hand", on=self.board)).message

    def turn(self, person: Person) -> Message | None:
        """The DM that asks this person for a move, unless it is known to be out of date."""
        for message in person.dms.newest_first():
            if message.id < self._first_id:
                break
            if any(map(self._is_ours, message.controls)):
                return message if self._moves(person, message) else None
        return None

    @property
    def waiting(self) -> list[Person]:
        """The people whose DMs ask for a move."""
        return [person for person in self.people if self.turn(person)]

    async def step(self, person: Person, message: Message) -> Reply:
        """Use one of the message's `move:` controls at random."""
        control = self.random.choice(self._moves(person, message))
        values = [option.value for option in control.options]
        if values:
            least, most = control.raw.get("min_values", 1), control.raw.get("max_values", 1)
            values = self.random.sample(values, self.random.randint(least, most))
        return await person.use(message, control, *values)

    async def move(self, person: Person, *, by_hand: bool = False) -> bool:
        """Make a whole random move from the DM or from My hand, and say if there was one."""
        message = await self.hand(person) if by_hand or person.dms_closed else self.turn(person)
        if message is None or not (controls := self._moves(person, message)):
            return False
        decision = _decision(controls[0])
        for _ in range(_MOST_STEPS):
            reply = await self.step(person, message)
            message = reply.message
            if decision not in map(_decision, self._moves(person, message)):
                self._past.add((person.id, decision))
                return reply.updated
        raise RuntimeError(f"{person.name}'s move has no end:\n{message}")

    async def next_move(self, *, by_hand: bool = False) -> Person:
        """One random move by whoever has one to make."""
        # A DM can be missing or stale, and My hand never is.
        for use_hand in (by_hand, True):
            for person in self.people:
                if await self.move(person, by_hand=use_hand):
                    return person
        raise RuntimeError(f"Table {self.id} has stalled: nobody has a move.\n{self.board}")

    async def play(
        self, until: Callable[[], object] = bool, *, moves: int = 5000, by_hand: bool = False
    ) -> int:
        """Play at random to the end, or `until` is true, or for so many moves. Counts them."""
        made = 0
        while made < moves and not self.over and not until():
            await self.next_move(by_hand=by_hand)
            made += 1
        return made

    def _posts(self) -> Iterator[Message]:
        for message in self.place.newest_first():
            if any(map(self._is_ours, message.controls)):
                yield message

    def _is_ours(self, control: Control) -> bool:
        return _fields(control)[1:2] == [self.id]

    def _moves(self, person: Person, message: Message) -> Sequence[Control]:
        return [
            control
            for control in message.controls
            if control.custom_id.startswith("move:")
            and not control.disabled
            and (person.id, _decision(control)) not in self._past
        ]


def _fields(control: Control) -> list[str]:
    return control.custom_id.split(":")


def _decision(control: Control) -> str:
    return _fields(control)[2]
