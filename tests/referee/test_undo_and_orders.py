"""An order is given for one decision, and an undo must not hand it another."""

from copy import copy
from random import Random

import pytest

from croupier.testing.games import descend
from referee.tables import after_change, lobby, moves, orders, undo
from referee.tables.session import Session
from storage.models import Table, Terms, Vault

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
    session = Session(table, Vault("undo"), "", 0.0)
    for person in PEOPLE:
        lobby.join(session, person, str(person))
    lobby.start(session, PEOPLE[0])
    after_change.wrap_up(session)
    return session


def give_order(session, seat):
    _, parts = descend(session.engine.order_offer, session.state, seat, Random(1))
    orders.give(session, PEOPLE[seat], orders.ticket(session, seat), parts)
    after_change.wrap_up(session)


@pytest.mark.parametrize("game", ["libtis", "libertas"])
def test_a_move_queued_for_the_next_turn_is_not_played_in_place_of_an_undone_one(game):
    session = started(game)
    engine = session.engine
    (seat,) = engine.waiting(session.state)
    move = engine.notation(engine.moves(session.state, seat)[0])
    moves.move_by_text(session, PEOPLE[seat], None, move)
    after_change.wrap_up(session)
    give_order(session, seat)
    undo.take_back(session, PEOPLE[seat], session.table.seats[seat].decision)
    rival = (seat + 2) % 3
    give_order(session, rival)
    assert (session.vault.moves, engine.waiting(session.state)) == (0, (seat,))
    assert set(session.vault.orders) == {rival}


def test_a_queued_move_is_accounted_for_even_when_the_move_is_forced():
    session = started("libtis")
    engine, state = session.engine, session.state
    (seat,) = engine.waiting(state)
    after = (seat + 1) % 3
    give_order(session, after)
    # One of its legal moves stands in for a forced one, for that seat alone.
    session.engine = copy(engine)
    session.engine.forced = lambda state, n: engine.moves(state, n)[0] if n == after else None
    moves.move_by_text(session, PEOPLE[seat], None, engine.notation(engine.moves(state, seat)[0]))
    assert any(e.kind == "word" and e.user_id == PEOPLE[after] for e in session.jobs.values())
