"""Two tables that differ only in what a viewer may not know send that viewer the same things.

Each table is played to the same point by the real bot. The second then has its snapshot swapped
for a disguised one, a rival moves at both, and the viewer tries everything that changes nothing.
"""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from random import Random
from unittest.mock import patch
from zlib import crc32

import pytest

from engines.chance import KeyedChance, QuickChance
from engines.codec import dump_state
from engines.errors import IllegalMove, Refusal
from engines.libtis.engine import Libtis
from engines.libtis.moves import Reason
from engines.registry import game_names
from referee.tables.session import Session
from storage import tables
from tests.cogs.presenting import attempts, judge
from tests.games import matches
from tests.harness import open_world
from tests.kits import kit_for

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")
OPENING_MOVES = 3
# These would end the comparison by changing the game.
LEFT_ALONE = ("Undo", "Resign")


@dataclass
class Fork:
    """Two states, and a rival's move in each, that the rules let the viewer not tell apart."""

    viewer: int | None
    rival: int
    disguised: object
    move: str
    other_move: str


def find_fork(session, spectating):
    """A fork after which the viewer has a move to make, if this position has one."""
    engine, state, kit = session.engine, session.state, kit_for(session.table.game)
    chance, rival = QuickChance(0), engine.waiting(state)[0]

    def after(state, move):
        state, dice = engine.copy(state), KeyedChance(session.vault.secret, session.vault.draws)
        return state, engine.apply(state, rival, move, dice)

    def seen(viewer, state, events):
        view = engine.view(state, None if kit.forget else viewer)
        return view, [event for event in events if event.seen_by(viewer)]

    for _ in range(60):
        move = engine.random_move(state, rival, chance)
        real, events = after(state, move)
        waiting = engine.waiting(real)
        viewers = [None] if spectating else [seat for seat in waiting if seat != rival]
        # The referee plays a forced move at once, and that may show anything.
        if not viewers or any(engine.forced(real, seat) is not None for seat in waiting):
            continue
        disguised, other_move = (kit.forget or kit.disguise)(state, viewers[0], chance), move
        if kit.secret_choice(state, rival):
            other_move = engine.random_move(disguised, rival, chance)
        try:
            other = after(disguised, other_move)
        except Refusal:
            continue
        if other[0] != real and seen(viewers[0], *other) == seen(viewers[0], real, events):
            return Fork(viewers[0], rival, disguised, *map(engine.notation, (move, other_move)))
    return None


class Visit:
    """One of the two tables, and all that its viewer is sent."""

    def __init__(self, world, game):
        self.world, self.game = world, game
        self.sent = {}

    async def sit_down(self):
        players, options = next(table for table in kit_for(self.game).tables if table[0] > 2)
        self.table = await self.world.start(
            self.game, *self.world.people(*NAMES[:players]), **options
        )
        await self.table.play(moves=OPENING_MOVES)

    async def session(self):
        read = self.world.bot.referee.database.read
        return await self.world.call(read(Session.load, int(self.table.id), 0))

    def person(self, session, seat):
        if seat is None:
            return self.world.person("Zed")
        return next(p for p in self.table.people if p.id == session.table.seats[seat].user_id)

    async def take(self, fork, disguise):
        session = await self.session()
        snapshot = dump_state(session.engine, fork.disguised if disguise else session.state)
        write = self.world.bot.referee.database.write
        await self.world.call(write(tables.save_vault, session.table.id, session.vault, snapshot))
        move = fork.other_move if disguise else fork.move
        await self.person(session, fork.rival).command(f"{self.game} play", move=move)
        moved = await self.session()
        assert moved.vault.moves == session.vault.moves + 1
        await self.look_around(moved, fork.viewer)

    def note(self, what, messages):
        self.sent.setdefault(what, []).extend(
            {
                "text": (message.content, message.embeds, message.pings, message.silent),
                "controls": [control.raw for control in message.controls],
                "pictures": {name: crc32(data) for name, data in message.files.items()},
            }
            for message in messages
        )

    async def look_around(self, session, seat):
        viewer, play = self.person(session, seat), f"{self.game} play"
        self.note("channel", viewer.sees(self.table.place))
        self.note("DMs", viewer.dms.messages)
        step = matches(self.game)[0].steps[OPENING_MOVES]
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
                harmless = not control.custom_id.startswith("move:") and control.custom_id
                if harmless and control.is_button and control.label not in LEFT_ALONE:
                    self.note("buttons", (await viewer.use(message, control)).messages)
        message = await self.table.hand(viewer)
        while seat is not None and (await self.session()).vault.moves == session.vault.moves:
            self.note("steps", [message])
            message = (await self.table.step(viewer, message)).message


async def leaks(folder, game, spectating, plant=nullcontext):
    """What each table sent, wherever the two differ."""
    async with open_world(folder / "real") as world:
        real, moves = Visit(world, game), 0
        await real.sit_down()
        while (fork := find_fork(await real.session(), spectating)) is None:
            assert moves < 30, "no position hides anything from the viewer"
            moves += await real.table.play(moves=1)
        with plant():
            await real.take(fork, disguise=False)
    async with open_world(folder / "disguised") as world:
        other = Visit(world, game)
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


@pytest.mark.parametrize("spectating", [False, True], ids=["player", "spectator"])
@pytest.mark.parametrize("game", game_names())
async def test_other_secrets_send_the_viewer_the_same(tmp_path, game, spectating):
    assert await leaks(tmp_path, game, spectating) == {}


async def test_planted_leaks_are_caught(tmp_path):
    honest_view, honest_check = Libtis.view, Libtis.check

    def rivals_cards(state, seat):
        return state.hands[0 if seat is None else seat - 1]

    def view(self, state, seat):
        """Only the picture shows the supply of every seat."""
        shown = honest_view(self, state, seat)
        supply = [sum(map(sum, state.hands[: n + 1])) for n in range(shown.players)]
        if seat is not None:
            supply[seat] = shown.supply[seat]
        return replace(shown, supply=tuple(supply))

    def check(self, state, seat, move):
        if move.card not in state.hands[seat]:
            raise IllegalMove(Reason.NOT_IN_HAND, card=move.card, hand=rivals_cards(state, seat))
        honest_check(self, state, seat, move)

    def suggest(self, state, seat, typed):
        return [card.title for card in rivals_cards(state, seat)]

    def plant():
        return patch.multiple(Libtis, view=view, check=check, suggest=suggest)

    found = await leaks(tmp_path, "libtis", spectating=False, plant=plant)
    assert {"channel", "DMs", "steps", "errors", "autocomplete"} <= set(found)
    one, other = ([message["pictures"] for message in sent] for sent in found["DMs"])
    assert one != other
