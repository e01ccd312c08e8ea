"""What the bot runs by itself beside the tables: a full lobby, a DM game, a knockout, reviews."""

from collections.abc import Iterator

from benchmarks.chaos.audit import Breach, Check, reading
from benchmarks.chaos.ledger import Ledger
from benchmarks.chaos.players import Player
from demo.people import Person
from demo.tables import Table
from demo.wire.world import WireWorld
from storage import reviews

ENTRANTS = 4
# The lobby's, the DM game's, two semi-finals and a final.
TABLES = 5


class Sideshows:
    def __init__(self, world: WireWorld, ledger: Ledger) -> None:
        self._world, self._ledger = world, ledger
        self._people: dict[int, Person] = {}
        self._seated: set[tuple[int, int]] = set()
        self._pressed: set[int] = set()

    async def set_up(self) -> None:
        world = self._world
        world.new_server("Sideshows")
        self._hall, lobby = world.channel, world.new_channel("lobby")
        ann, bob, cy, *entrants = people = world.people(
            *(f"Guest {n}" for n in range(3 + ENTRANTS))
        )
        self._people = {person.id: person for person in people}
        await world.open("libertas", ann, bob, computers=2, where=lobby)
        await cy.command("limbo new", where=cy.dms)
        organiser = world.person("Organiser", moderator=True)
        await organiser.command(
            "league knockout", name="Cup", game="libertas", size=2, starts="1 minute"
        )
        post = self._hall.last
        for person in entrants:
            await person.press("Sign up", on=post)

    def newcomers(self) -> Iterator[Player]:
        """The bot opens these tables, so each is found when it first asks someone to move."""
        for (table_id, user_id), inbox in list(self._ledger.inboxes.items()):
            person = self._people.get(user_id)
            if person and inbox.asked and (table_id, user_id) not in self._seated:
                self._seated.add((table_id, user_id))
                table = Table(self._world, person.dms, inbox.asked, person)
                yield Player(self._world, self._ledger, table, person)

    async def ask_for_a_review(self, people: list[Person]) -> None:
        """Once for each last DM, whether or not the press gets through."""
        for person in (*self._people.values(), *people):
            for message in person.dms.messages[-2:]:
                if "Review" in message.labels and message.id not in self._pressed:
                    self._pressed.add(message.id)
                    await person.press("Review", on=message)
                    return

    @property
    def reviewing(self) -> bool:
        with reading(self._world.data) as db:
            return bool(reviews.owed(db, 1))

    @property
    def reviews_made(self) -> int:
        with reading(self._world.data) as db:
            return int(db.execute("SELECT count(facts) FROM reviews").fetchone()[0])

    def unfinished(self) -> list[Breach]:
        tables = {table_id for table_id, _ in self._seated}
        inboxes = self._ledger.inboxes
        with reading(self._world.data) as db:
            failed = db.execute("SELECT 1 FROM reviews WHERE failed").fetchall()
        champions = {each.content for each in self._hall.messages if " wins Cup." in each.content}
        faults = {
            f"{len(tables)} of {TABLES} tables began": len(tables) != TABLES,
            "a game has no result": not all(inboxes[each].knows_result for each in self._seated),
            "a review was not made": bool(failed) or self.reviewing or not self.reviews_made,
            "the knockout has no one winner": len(champions) != 1,
        }
        return [Breach(Check.SIDESHOWS, None, what) for what, found in faults.items() if found]
