"""Why something was refused, in words that say what to do instead."""

from typing import Any

from cogs.language.text import counted, escape, listed, quote
from cogs.registry import title_of
from cogs.table import words
from engines.errors import AmbiguousMove, BrokenRule, Refusal, UnreadableMove
from referee.refusals import RefereeRefusal, Why
from referee.tables.visibility import Look
from storage.models import Cause

_WHY = {
    Why.NO_SUCH_TABLE: "That table no longer exists.",
    Why.CHANNEL_TAKEN: (
        "This channel already has an open table. Add `thread: True` to the `new` command to give "
        "yours a thread of its own, or use another channel."
    ),
    Why.TOO_MANY_OF_YOURS: "This server limits the open tables that one person owns to {limit}.",
    Why.TOO_MANY_HERE: "This server limits its open tables to {limit}. Try again when one ends.",
    Why.STARTED: "This game has already started.",
    Why.NOT_STARTED: "This game has not started yet.",
    Why.OVER: "This table is no longer open.",
    Why.DAMAGED: (
        "This game's saved state is damaged, so it cannot go on. Tell whoever runs the bot. "
        "It can still be closed under **More**."
    ),
    Why.NOT_SEATED: "You have no seat at this table.",
    Why.ALREADY_SEATED: "You already have a seat at this table.",
    Why.NOT_INVITED: "This table is only for the people or the role that it names.",
    Why.NOT_OWNER: "Only the table's owner can do that.",
    Why.NOT_MODERATOR: "Only a moderator can do that.",
    Why.FULL: "This table is full.",
    Why.SIDE_FULL: "Too many players have picked one side. The sides must be equal.",
    Why.SEAT_CHANGED: "That seat has changed hands since. Nothing was changed.",
    Why.SEAT_KEPT: "The computer is keeping your seat. Open **My hand** to take it back.",
    Why.SEEN_A_HAND: "Nobody who has seen another hand in this game can take that seat.",
    Why.REPLACED: "A moderator replaced you in this game, so you cannot return to it.",
    Why.STALE: "That button is from a decision that is over, so nothing was changed.",
    Why.NOT_OFFERED: "That choice is not on offer, so nothing was changed.",
    Why.NO_UNDO: (
        "That move can no longer be taken back: someone has chosen since, or something hidden "
        "has come to light."
    ),
    Why.NO_ORDERS: "The game has moved on, so that order was not given.",
    Why.NO_HINTS: "This table does not allow hints.",
    Why.ALREADY_SO: "That is already so. Nothing was changed.",
    Why.MODERATOR_PAUSED: "A moderator paused this game, so a moderator must resume it.",
    Why.DESERTED: "Computers hold every seat. The game goes on when a person takes one.",
    Why.NO_CLOCK: "No clock is running at this table, so there is no time to add.",
    Why.NO_OFFER: "That offer is not yours, or no longer stands.",
    Why.PROPOSAL_GONE: "That proposal is settled or has lapsed.",
    Why.NOT_FINISHED: "Only a game that was played to its end has a record.",
    Why.NO_RESULT: "That table has no result.",
    Why.ALREADY_VOID: "That result is already void.",
    Why.SHUTTING_DOWN: "The bot is restarting, so nothing was changed. Try again in a moment.",
    Why.OUT_OF_SIGHT: "That table is in a channel that you cannot see.",
    Why.NOT_A_PLAYER: "A rematch is for this game's players. `/{game} new` opens a table.",
    Why.NO_SUCH_LEAGUE: "That league has been deleted, or belongs to another server.",
    Why.TOO_MANY_LEAGUES: (
        "A server keeps {limit} leagues. Export an old one, and delete it under `/league edit`."
    ),
    Why.TOO_MANY_PLACES: "A table has at most {limit} places, and that names {count}.",
    Why.POINTS_OUT_OF_RANGE: "First place must be worth from 1 to {limit} points.",
    Why.SEASON_OVER: "That season is over.",
    Why.ALREADY_SIGNED_UP: "You are already signed up.",
    Why.NOT_SIGNED_UP: "You are not signed up.",
    Why.LEAGUE_FULL: "This league is full: it has {limit} people.",
    Why.ROUND_AFTER_SEASON: "That season is over. `/league edit` can give it a later end.",
    Why.COOPERATIVE_ROUND: "A cooperative game has no places, so it cannot be a league's round.",
    Why.ROUND_JUST_DRAWN: "Round {round} was drawn a moment ago, so nothing was changed.",
}
_WAY_OUT = {
    Cause.AGREED: " You can propose to resume it under **More**.",
    Cause.MODERATOR: " Only a moderator can resume it.",
    Cause.DESERTED: " **My hand** lets you take your seat back.",
}


def player_counts(counts: tuple[int, ...]) -> str:
    unbroken = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]} to {counts[-1]}" if unbroken else listed(map(str, counts), "or")


def by_referee(refused: RefereeRefusal) -> str:
    facts: dict[str, Any] = refused.facts
    match refused.why:
        case Why.PLAYER_COUNT:
            counts, seated = facts["counts"], facts["seated"]
            advice = " **Add computer** fills a seat." if seated < counts[-1] else ""
            return f"This game needs {player_counts(counts)} players, not {seated}.{advice}"
        case Why.PAUSED:
            way_out = _WAY_OUT.get(facts["cause"], "")
            return f"{words.PAUSED[facts['cause']]} No move can be made while paused.{way_out}"
        case Why.GAME_NOT_ALLOWED:
            titles = (title_of(game) for game in facts["games"])
            return f"This server plays only {listed(titles)}."
        case Why.CHANNEL_NOT_ALLOWED:
            channels = (f"<#{channel}>" for channel in facts["channels"])
            return f"On this server, tables open only in {listed(channels, 'or')}."
    if refused.why not in _WHY:
        return _by_league(refused.why, facts)
    your_turn = " It is your turn: **My hand** has the choices." if facts.get("waiting") else ""
    return _WHY[refused.why].format(**facts) + your_turn


def _by_league(why: Why, facts: dict[str, Any]) -> str:
    starts, ends = (words.moment(facts.get(end, 0), "f") for end in ("starts_at", "ends_at"))
    match why:
        case Why.LEAGUE_NAME_TAKEN:
            return f"This server already has a league called {quote(facts['name'])}."
        case Why.SEASON_BACKWARDS:
            return f"The season would end ({ends}) before it starts ({starts})."
        case Why.SEASON_TOO_LONG:
            return f"A season lasts at most three years, and this runs from {starts} to {ends}."
        case Why.POINTS_OUT_OF_ORDER:
            return (
                f"I read that as {', '.join(map(str, facts['points']))}. Give first place first, "
                "and no place more than the one above it."
            )
        case Why.ROUND_BEFORE_SEASON:
            return f"The season starts {starts}. No round before."
        case Why.GAME_NOT_IN_LEAGUE:
            titles = listed(map(title_of, facts["games"]), "or")
            return f"Choose one of this league's games with the `game` option: {titles}."
        case Why.TABLE_SIZE:
            return f"With these options a table has {player_counts(facts['counts'])} players."
        case Why.TOO_FEW_SIGNED_UP:
            return (
                "A round needs two people who have signed up, and there "
                f"{'is one' if facts['count'] else 'are none'}. `/league standings` has the button."
            )
        case Why.ROUND_UNFINISHED:
            return (
                f"Round {facts['round']} still has {counted(facts['count'], 'unfinished table')}. "
                "Wait, or add `overlap: True` to start the next round beside it."
            )
    raise ValueError(why)


def by_engine(refusal: Refusal, look: Look) -> str:
    presenter = words.presenter_at(look)
    match refusal:
        case BrokenRule():
            return presenter.refusal(refusal)
        case AmbiguousMove(meanings=meanings):
            shown = [f"**{escape(meaning)}**" for meaning in meanings[:8]]
            more = ["others"] if len(meanings) > 8 else []
            return f"That could mean {listed([*shown, *more], 'or')}. Say which."
        case UnreadableMove(word=word):
            what = quote(word) if word.strip() else "that"
            return f"I can't read {what} in a move. One looks like `{presenter.example_move}`."
    awaited = [number for number, seat in enumerate(look.table.seats) if seat.waiting]
    return f"It is not your turn. The table is waiting for {presenter.names.listed(awaited)}."
