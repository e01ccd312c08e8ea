"""Who a game's result belongs to, and where each of them came. See docs/organisers.md."""

from dataclasses import dataclass

from engines.result import Result, places_by
from storage.models import Cause, Phase, Stay, Table
from storage.results import GameKind, Part, Placing


@dataclass(frozen=True, slots=True)
class _Starter:
    # The person's latest stay in the seat.
    stay: Stay
    side: int
    # Where in the log they stopped playing, if they did not see the game out.
    left_at: int | None


def _starters(table: Table, sides: list[int]) -> list[_Starter]:
    """The people who were dealt in. One who came back has not left, unless they missed most of it.

    Otherwise a computer, or a stronger friend, could win a game for someone who returns at its end.
    """
    found = []
    for number, seat in enumerate(table.seats):
        stays = [stay for stay in table.stays if stay.seat == number]
        if not stays or stays[0].from_move:
            continue
        person = stays[0].user_id
        own = [stay for stay in stays if stay.user_id == person] if person else stays[:1]
        missed_most = 2 * sum(stay.moves for stay in own) < seat.moves
        absent = seat.forsaken or (missed_most and table.phase is Phase.FINISHED)
        last = own[-1]
        left_at = last.left_at if last.parting else seat.acted_at if absent else None
        found.append(_Starter(last, sides[number], left_at))
    return found


def _kind(
    table: Table, result: Result | None, sides: list[int], starters: list[_Starter]
) -> GameKind:
    if len(set(sides)) == 1:
        return GameKind.COOPERATIVE
    if len({starter.side for starter in starters}) < 2:
        return GameKind.AGAINST_COMPUTERS
    if table.terms.hints:
        return GameKind.HINTED
    return GameKind.CONTEST if result or table.closed is Cause.CONCEDED else GameKind.FORFEIT


def judge(
    table: Table, result: Result | None, sides: list[int]
) -> tuple[GameKind, list[Placing]] | None:
    """What an ended table comes to, if anything. `sides` is each seat's team, or the seat itself.

    The placings carry their people, and have no players yet.
    """
    starters = _starters(table, sides)
    kind = _kind(table, result, sides, starters)
    decided = table.phase is Phase.FINISHED or table.closed is Cause.CONCEDED
    if not decided and not (
        kind is GameKind.FORFEIT
        and table.closed in (Cause.AGREED, Cause.ALONE, Cause.DESERTED, Cause.ABANDONED)
        and any(starter.left_at is not None for starter in starters)
    ):
        return None
    if result and kind in (GameKind.COOPERATIVE, GameKind.AGAINST_COMPUTERS):
        placings = [_by_seat(starter, result) for starter in starters]
    else:
        placings = _among_people(starters, result, kind)
    started = {starter.stay.user_id for starter in starters}
    later = {s.user_id: s for s in table.stays if s.user_id and s.user_id not in started}
    for stay in later.values():
        placings.append(_unplaced(stay, sides[stay.seat], Part.SUBSTITUTE, result))
    return kind, placings


def _unplaced(stay: Stay, side: int, part: Part, result: Result | None) -> Placing:
    score = result.scores[stay.seat] if result else None
    return Placing(
        player_id=0,
        seat=stay.seat,
        side=side,
        part=part,
        place=0,
        sharing=0,
        out_of=0,
        score=score,
        won=False,
        rated=False,
        user_id=stay.user_id,
        name=stay.name,
    )


def _placed(starter: _Starter, result: Result | None, place: int, of: tuple[int, ...]) -> Placing:
    part = Part.STAYED if starter.left_at is None else Part.LEFT
    placing = _unplaced(starter.stay, starter.side, part, result)
    placing.place, placing.sharing, placing.out_of = place, of.count(place), len(of)
    return placing


def _by_seat(starter: _Starter, result: Result) -> Placing:
    seat = starter.stay.seat
    placing = _placed(starter, result, result.places[seat], result.places)
    placing.won = starter.left_at is None and seat in result.winners
    return placing


def _among_people(starters: list[_Starter], result: Result | None, kind: GameKind) -> list[Placing]:
    """Computers are skipped. Those who left come last, and the first to leave last of all."""

    def merit(starter: _Starter) -> tuple[bool, int]:
        if starter.left_at is not None:
            return False, starter.left_at
        return True, -result.places[starter.stay.seat] if result else 0

    places = places_by([merit(starter) for starter in starters])
    staying = {starter.side for starter in starters if starter.left_at is None}
    a_side_left = any(starter.side not in staying for starter in starters)
    placings = []
    for starter, place in zip(starters, places, strict=True):
        placing = _placed(starter, result, place, places)
        stayed = placing.part is Part.STAYED
        decided = placing.sharing < placing.out_of if result else len(staying) == 1
        # A game can be won by something that has no seat, and then no person has won it.
        placing.won = stayed and place == 1 and decided and not (result and not result.winners)
        placing.rated = kind is not GameKind.HINTED and bool(result or a_side_left or not stayed)
        placings.append(placing)
    return placings
