"""Taking a move back. `play` drops the chance to as soon as it could show or reroll anything."""

from functools import partial

from engines import codec
from referee import aftermath
from referee.clocks import MINUTE
from referee.errands import Kind
from referee.notes import Happening
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage import history


def take_back(sitting: Sitting, user_id: int, decision: int) -> None:
    number = sitting.seat_of(user_id)
    sitting.need_play()
    table, vault, undo = sitting.table, sitting.vault, sitting.vault.undo
    if undo is None or undo.seat != number or table.seats[number].decision != decision:
        raise Refused(Why.NO_UNDO)
    sitting.writes.append(
        partial(history.rewind, table_id=table.id, moves=undo.moves, logged=undo.logged)
    )
    # A story that was posted needs a message to take it back.
    tell = sitting.announce if vault.story_from != undo.story_from else sitting.note
    vault.undo, vault.moves, vault.story_from = None, undo.moves, undo.story_from
    sitting.snapshot = undo.snapshot
    sitting.state = codec.load_state(sitting.engine, undo.snapshot)
    tell(Happening.UNDID, number)
    # A move queued since was meant for the turn after, and would be played on this one.
    if number in vault.orders and not sitting.engine.orders_repeat:
        del vault.orders[number]
        sitting.note(Happening.ORDER_LAPSED, number, private=True)

    waiting = sitting.engine.waiting(sitting.state)
    for other, seat in enumerate(table.seats):
        if seat.waiting and seat.user_id is not None and other not in waiting:
            sitting.file(Kind.WITHDRAWAL, seat.decision, seat, decision=seat.decision)
    sitting.presser = number
    sitting.moved.add(number)
    aftermath.follow_engine(sitting)
    # The clock goes on from where it was, or undoing could stall a table for ever.
    clock = table.seats[number].clock
    if clock and undo.time_left is not None:
        clock.left = min(clock.left, max(undo.time_left, MINUTE))
        clock.reminded = aftermath.reminder_time(sitting, table.seats[number], clock) <= sitting.now
