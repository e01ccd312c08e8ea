"""Who won, in words. A seat's win is not the win of someone who left it."""

from copy import copy

from cogs.language.text import LONGEST_PLAYER_NAME, Names, clip, listed, sentences
from cogs.language.translation import _, ngettext, pgettext
from cogs.presenter import AnyPresenter
from cogs.table import words
from engines.registry import engine_for
from engines.result import Result
from referee.competitions import placings
from referee.tables.sides import sides_of
from storage.models import Table
from storage.results import Part, Placing


class Verdict:
    def __init__(self, table: Table, presenter: AnyPresenter, result: Result) -> None:
        self._table, self._presenter, self._result = table, presenter, result
        sides = sides_of(engine_for(table.game), presenter.options, len(table.seats))
        judged = placings.judge(table, result, sides)
        self._cooperative, placed = len(set(sides)) == 1, judged[1] if judged else []
        self._left = [each for each in placed if each.part is Part.LEFT]
        self._won = [each for each in placed if each.won]

    def _names(self, people: list[Placing]) -> str:
        seats = [stay.seat for stay in self._table.stays]
        return listed(words.stay_name(self._table, seats.index(each.seat)) for each in people)

    def in_full(self) -> str:
        by_seat = f"🏆 {self._presenter.verdict(self._result)}"
        if not self._left:
            return by_seat
        left = ngettext(
            "{players} left the game, which counts as a loss.",
            "{players} left the game, which counts as a loss.",
            len(self._left),
        ).format(players=self._names(self._left))
        same = {each.seat for each in self._won} == set(self._result.winners)
        if same or self._cooperative:
            return sentences(by_seat, left, *map(self._why_left, self._left))
        first = [each for each in self._left if each.seat in self._result.winners]
        seats = ngettext(
            "The seat that {players} left came first.",
            "The seats that {players} left came first.",
            len(first),
        ).format(players=self._names(first))
        won = ngettext(
            "{players} wins among the people.", "{players} win among the people.", len(self._won)
        ).format(players=self._names(self._won))
        return sentences(
            f"🏆 {won}" if self._won else "",
            left,
            *map(self._why_left, self._left),
            seats if first else self._presenter.verdict(self._result),
        )

    def presenter_for_picture(self) -> AnyPresenter:
        """A picture ranks the seats, and must not crown someone who left theirs."""
        names, presenter = list(self._presenter.names.plain), copy(self._presenter)
        for leaver in self._left:
            if leaver.user_id and self._table.seats[leaver.seat].user_id == leaver.user_id:
                short = clip(names[leaver.seat], LONGEST_PLAYER_NAME // 2 - 1)
                names[leaver.seat] = _("{player}'s stand-in").format(player=short)
                presenter.names = Names(names)
        return presenter

    def _why_left(self, leaver: Placing) -> str:
        """Someone who is there at the end would not know."""
        seat = self._table.seats[leaver.seat]
        stay = [each for each in self._table.stays if each.seat == leaver.seat][-1]
        if stay.parting or not (seat.attended and seat.user_id == leaver.user_id):
            return ""
        return _("{player} came back, but had missed most of the moves.").format(
            player=self._names([leaver])
        )

    def for_seat(self, number: int) -> str:
        """A few words for the first line of a message to whoever has the seat at the end."""
        user_id = self._table.seats[number].user_id
        first = number in self._result.winners
        if not self._left:
            return pgettext("status", "you won") if first else pgettext("status", "game over")
        if any(each.user_id == user_id for each in self._won):
            won = pgettext("status", "you won")
        elif self._won:
            won = ngettext("{players} won", "{players} won", len(self._won)).format(
                players=self._names(self._won)
            )
        else:
            won = pgettext("status", "game over")
        if any(each.user_id == user_id for each in self._left):
            return " · ".join([won, pgettext("status", "you left")])
        left = ngettext("{players} left", "{players} left", len(self._left)).format(
            players=self._names(self._left)
        )
        return f"{won} · {left}"


def _resigned_to(table: Table) -> list[int]:
    """The stays of those who won a game that was conceded."""
    stays = enumerate(table.stays)
    return [n for n, s in stays if s.parting is None and not table.seats[s.seat].forsaken]


def concession(table: Table) -> str:
    winners = _resigned_to(table)
    won = ngettext(
        "{players} wins by resignation.", "{players} win by resignation.", len(winners)
    ).format(players=listed(words.stay_name(table, stay) for stay in winners))
    return f"🏆 {won}"


def concession_for_seat(table: Table, number: int) -> str:
    if any(table.stays[stay].seat == number for stay in _resigned_to(table)):
        return pgettext("status", "you won by resignation")
    return pgettext("status", "game over")
