"""Two tables that differ only in what a viewer may not know send that viewer the same things.

Each table is played to the same point by the real bot. The second then has its snapshot swapped
for a disguised one, a rival moves at both, and the viewer tries everything that changes nothing.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from zlib import crc32

import bot
from croupier.testing.games import attempts, judge, matches
from croupier.testing.kit import Kit
from croupier.testing.leaks import NAMES
from demo.messages import Message
from demo.people import Person
from demo.world import LocalWorld
from engines.chance import KeyedChance, QuickChance, secret_hash
from engines.codec import dump_state
from engines.errors import Refusal
from engines.events import Event
from engines.registry import catalogue, is_available
from referee.tables.session import Session
from storage import tables

OPENING_MOVES = 3
# These would end the comparison by changing the game.
LEFT_ALONE = ("move", "undo")
NOTHING_HIDDEN = "no early position hides anything from the viewer"


def seeded_world(data: Path) -> LocalWorld:
    """The bot on a simulated Discord, with the same secrets each time and no host's settings."""
    settings = bot.Settings.model_construct(
        data=data, thinking=0, requests_per_second=1e9, presses_per_second=1e9
    )
    secrets = (secret_hash(str(number)) for number in count())
    return LocalWorld(lambda: bot.build_bot(settings, lambda: next(secrets)))


@dataclass
class Fork:
    """Two states, and a rival's move in each, that the rules let the viewer not tell apart."""

    viewer: int | None
    rival: int
    disguised: object
    move: str
    other_move: str


def find_fork(kit: Kit, session: Session, spectating: bool) -> Fork | None:
    """A fork after which the viewer has a move to make, if this position has one."""
    engine, state = session.engine, session.state
    assert engine.waiting(state), NOTHING_HIDDEN
    chance, rival = QuickChance(0), engine.waiting(state)[0]

    def after(state: Any, move: Any) -> tuple[Any, list[Event]]:
        state, dice = engine.copy(state), KeyedChance(session.vault.secret, session.vault.draws)
        return state, engine.apply(state, rival, move, dice)

    def seen(viewer: int | None, state: Any, events: list[Event]) -> object:
        view = engine.view(state, None if kit.forget else viewer)
        return view, [event for event in events if event.seen_by(viewer)]

    for _ in range(60):
        move = engine.random_move(state, rival, chance)
        real, events = after(state, move)
        waiting = engine.waiting(real)
        viewers: list[int | None] = [None] if spectating else [s for s in waiting if s != rival]
        # The referee plays a forced move at once, and that may show anything.
        if not viewers or any(engine.forced(real, seat) is not None for seat in waiting):
            continue
        disguised, other_move = (kit.forget or kit.disguised)(state, viewers[0], chance), move
        if kit.secret_choice(state, rival):
            other_move = engine.random_move(disguised, rival, chance)
        try:
            other = after(disguised, other_move)
        except Refusal:
            continue
        differs = other[0] != real or kit.disguise is None
        if differs and seen(viewers[0], *other) == seen(viewers[0], real, events):
            return Fork(viewers[0], rival, disguised, *map(engine.notation, (move, other_move)))
    return None


class Visit:
    """One of the two tables, and all that its viewer is sent."""

    def __init__(self, world: LocalWorld, kit: Kit) -> None:
        self.world, self.kit, self.game = world, kit, kit.game.name
        self.sent: dict[str, list[Any]] = {}
        # A very short game has no moves to spare.
        self.opening = min(OPENING_MOVES, len(matches(kit)[0].steps) // 4)

    async def sit_down(self) -> None:
        faults = [why for game, why in catalogue().faults if game == self.game]
        assert is_available(self.game), faults or f"install {self.game}, with its entry point"
        players, options = next((t for t in self.kit.tables if t[0] > 2), self.kit.tables[0])
        self.table = await self.world.start(
            self.game, *self.world.people(*NAMES[:players]), **options
        )
        await self.table.play(moves=self.opening)

    async def session(self) -> Session:
        read = self.world.bot.referee.database.read
        session: Session = await self.world.call(read(Session.load, int(self.table.id), 0))
        return session

    def person(self, session: Session, seat: int | None) -> Person:
        if seat is None:
            return self.world.person("Zed")
        return next(p for p in self.table.people if p.id == session.table.seats[seat].user_id)

    async def take(self, fork: Fork, disguise: bool) -> None:
        session = await self.session()
        snapshot = dump_state(session.engine, fork.disguised if disguise else session.state)
        write = self.world.bot.referee.database.write
        await self.world.call(write(tables.save_vault, session.table.id, session.vault, snapshot))
        move = fork.other_move if disguise else fork.move
        await self.person(session, fork.rival).command(f"{self.game} play", move=move)
        moved = await self.session()
        assert moved.vault.moves == session.vault.moves + 1
        await self.look_around(moved, fork.viewer)

    def note(self, what: str, messages: Iterable[Message]) -> None:
        self.sent.setdefault(what, []).extend(
            {
                "text": (message.content, message.embeds, message.pings, message.silent),
                "controls": [control.raw for control in message.controls],
                "pictures": {name: crc32(data) for name, data in message.files.items()},
            }
            for message in messages
        )

    async def look_around(self, session: Session, seat: int | None) -> None:
        viewer, play = self.person(session, seat), f"{self.game} play"
        self.note("channel", viewer.sees(self.table.place))
        self.note("DMs", viewer.dms.messages)
        step = matches(self.kit)[0].steps[self.opening]
        texts = ["xyzzy", *attempts(step, 4, Random(0))]
        self.sent["autocomplete"] = [
            await viewer.suggestions(play, "move", typed) for typed in ("", texts[1][:2])
        ]
        for text in texts:
            if seat is None or isinstance(
                judge(session.engine, session.state, seat, text), Refusal
            ):
                self.note("errors", (await viewer.command(play, move=text)).messages)
        hand = await self.table.hand(viewer)
        for message in (self.table.board, hand):
            for control in message.controls:
                verb = control.custom_id.partition(":")[0]
                if verb and verb not in LEFT_ALONE and control.is_button:
                    self.note("buttons", (await viewer.use(message, control)).messages)
        message = await self.table.hand(viewer)
        while seat is not None and (await self.session()).vault.moves == session.vault.moves:
            self.note("steps", [message])
            message = (await self.table.step(viewer, message)).message


async def leaks(
    folder: Path,
    kit: Kit,
    spectating: bool,
    open_world: Callable[[Path], LocalWorld],
    plant: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> dict[str, tuple[Any, Any]]:
    """What each table sent, wherever the two differ."""
    async with open_world(folder / "real") as world:
        real, moves = Visit(world, kit), 0
        await real.sit_down()
        while (fork := find_fork(kit, await real.session(), spectating)) is None:
            assert moves < 30, NOTHING_HIDDEN
            moves += await real.table.play(moves=1)
        with plant():
            await real.take(fork, disguise=False)
    async with open_world(folder / "disguised") as world:
        other = Visit(world, kit)
        await other.sit_down()
        await other.table.play(moves=moves)
        with plant():
            await other.take(fork, disguise=True)
    assert real.sent["errors"]
    assert any(message["pictures"] for message in real.sent["channel"])
    assert spectating or (real.sent["autocomplete"][0] and real.sent["DMs"] and real.sent["steps"])
    return {
        where: (real.sent.get(where), other.sent.get(where))
        for where in real.sent.keys() | other.sent.keys()
        if real.sent.get(where) != other.sent.get(where)
    }
