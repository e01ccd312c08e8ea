"""One person's finished review, with the positions that it speaks of."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from cogs.drawing import lettering
from cogs.language.text import Names
from cogs.language.translation import _
from cogs.presenter import AnyPresenter
from cogs.registry import presenter_for
from cogs.table import words
from cogs.table.explanations import Explanation
from cogs.table.pages.practice import Position
from engines.contract import AnyEngine, Options
from engines.events import Event
from engines.registry import engine_for
from engines.review.chances import Chart
from engines.review.decisions import Review
from referee.records.game_record import Record
from storage.models import Table


@dataclass
class Reviewed:
    """Whatever needs a position replays the game, so use it on a thread."""

    table: Table
    user_id: int
    record: Record
    review: Review
    chart: Chart

    @property
    def engine(self) -> AnyEngine:
        return engine_for(self.table.game)

    @cached_property
    def options(self) -> Options:
        options: Options = self.engine.options_type.model_validate(self.record.options)
        return options

    @cached_property
    def names(self) -> Names:
        """The person's seat has their name, even if they left it."""
        names = [*words.names_at(self.table).plain]
        if self.table.seat_of(self.user_id) is None:
            own = (stay.name for stay in self.table.stays if stay.user_id == self.user_id)
            names[self.review.seat] = next(own)
        return lettering.labelled(names)

    @cached_property
    def presenter(self) -> AnyPresenter:
        return presenter_for(self.table.game)(self.options, self.names)

    @property
    def sides(self) -> list[list[int]]:
        teams = self.record.result.teams or range(len(self.record.seats))
        return [[seat for seat, own in enumerate(teams) if own == t] for t in dict.fromkeys(teams)]

    def name_of(self, side: list[int]) -> str:
        return self.names.listed(side) if len(self.sides) > 1 else _("Your team")

    def headlines(self, moves: set[int]) -> dict[int, str]:
        """Where the game stood after each of these numbers of moves."""
        steps = enumerate(islice(self.record.replay(), max(moves, default=0) + 1))
        return {
            number: self.presenter.headline(self.engine.view(state, None))
            for number, (state, _) in steps
            if number in moves
        }

    def before(self, move: int) -> Position:
        """As the seat saw it, with what had happened since its last move."""
        seat, recent = self.review.seat, list[Event]()
        movers = [None, *self.record.movers[: move - 1]]
        for mover, step in zip(movers, self.record.replay(), strict=False):
            recent = [*step.events] if mover == seat else recent + step.events
        return Position(self.engine, self.options, step.state, seat, self.names.plain, recent)

    def explain(self, position: Position, notation: str) -> Explanation:
        view = self.engine.view(position.state, position.seat)
        return Explanation(self.engine, self.presenter, view, position.seat, notation)
