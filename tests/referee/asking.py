from contextlib import contextmanager

import pytest

from referee.refusals import RefereeRefusal
from referee.tables import lobby
from storage.models import Terms

SERVER, ELSEWHERE, CHANNEL = 100, 200, 7
ANN, BOB, CY, DEE = 11, 12, 13, 14


@contextmanager
def refused(why):
    with pytest.raises(RefereeRefusal) as raised:
        yield
    assert raised.value.why is why


async def started(referee, *people, computers=(), game="limbo", channel=CHANNEL, **terms):
    def furnish(session):
        for person in people:
            lobby.join(session, person, f"Person {person}", role_ids=[terms.get("role_id")])
        for level in computers:
            lobby.add_computer(session, people[0], level)
        lobby.start(session, people[0])

    opening = lobby.Opening(game, SERVER, channel, "Friday", people[0], Terms(**terms))
    return await referee.open_table(opening, furnish)
