"""An order is given for one decision, and an undo must not hand it another."""

from copy import copy
from random import Random

import pytest

from referee import aftermath, lobby, orders, play, undo
from referee.sitting import Sitting
from storage.models import Table, Terms, Vault
from tests.games import descend

PEOPLE = (11, 12, 13)


def started(game):
    table = Table(
        id=1,
        game=game,
        guild_id=1,
        channel_id=1,
        name="Friday",
        owner_id=PEOPLE[0],
        terms=Terms(),
        secret_hash="",
        opened_at=0.0,
    )
    sitting = Sitting(table, Vault("undo"), "", 0.0)
    for person in PEOPLE:
        lobby.join(sitting, person, str(person))
    lobby.start(sitting, PEOPLE[0])
    aftermath.wrap_up(sitting)
    return sitting


def give_order(sitting, seat):
    _, parts = descend(sitting.engine.order_offer, sitting.state, seat, Random(1))
    orders.give(sitting, PEOPLE[seat], orders.ticket(sitting, seat), parts)
    aftermath.wrap_up(sitting)


@pytest.mark.parametrize("game", ["libtis", "libertas"])
def test_a_move_queued_for_the_next_turn_is_not_played_in_place_of_an_undone_one(game):
    sitting = started(game)
    engine = sitting.engine
    (seat,) = engine.waiting(sitting.state)
    move = engine.notation(engine.moves(sitting.state, seat)[0])
    play.move_by_text(sitting, PEOPLE[seat], None, move)
    aftermath.wrap_up(sitting)
    give_order(sitting, seat)
    undo.take_back(sitting, PEOPLE[seat], sitting.table.seats[seat].decision)
    rival = (seat + 2) % 3
    give_order(sitting, rival)
    assert (sitting.vault.moves, engine.waiting(sitting.state)) == (0, (seat,))
    assert set(sitting.vault.orders) == {rival}


def test_a_queued_move_is_accounted_for_even_when_the_move_is_forced():
    sitting = started("libtis")
    engine, state = sitting.engine, sitting.state
    (seat,) = engine.waiting(state)
    after = (seat + 1) % 3
    give_order(sitting, after)
    # One of its legal moves stands in for a forced one, for that seat alone.
    sitting.engine = copy(engine)
    sitting.engine.forced = lambda state, n: engine.moves(state, n)[0] if n == after else None
    play.move_by_text(sitting, PEOPLE[seat], None, engine.notation(engine.moves(state, seat)[0]))
    assert any(e.kind == "word" and e.user_id == PEOPLE[after] for e in sitting.errands.values())
