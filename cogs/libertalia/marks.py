"""What the latest day did to each player, as far as the viewer has just seen it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from engines.events import Event
from engines.libertalia import events as ev
from engines.libertalia.booty import Tile


@dataclass(slots=True)
class Marks:
    doubloons: int = 0
    took: Tile | None = None
    # Ranks that came ashore, and that were discarded.
    landed: set[int] = field(default_factory=set)
    lost: set[int] = field(default_factory=set)


def latest(recent: Sequence[Event]) -> dict[int, Marks]:
    """By seat, with blank marks for a seat to which nothing happened."""
    marks: dict[int, Marks] = defaultdict(Marks)
    for event in recent:
        match event:
            case ev.Boarded() | ev.CampaignBegan():
                marks.clear()
            case ev.Gained() | ev.Sold():
                marks[event.seat].doubloons += event.amount
            case ev.Lost():
                marks[event.seat].doubloons -= event.amount
            case ev.Begged():
                marks[event.seat].doubloons += event.amount
                marks[event.payer].doubloons -= event.amount
            case ev.Took():
                marks[event.seat].took = event.tile
                marks[event.seat].landed.add(event.rank)
            case ev.TookNothing():
                marks[event.seat].landed.add(event.rank)
            case ev.Discarded():
                marks[event.owner].lost.update(event.victims)
    return marks
