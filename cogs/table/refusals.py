"""Why something was refused, in words that say what to do instead."""

from typing import Any

from cogs.language.text import Names, escape, listed, quote, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.registry import presenter_for, title_of
from cogs.table import words
from engines.errors import AmbiguousMove, BrokenRule, Refusal, UnreadableMove
from referee.refusals import RefereeRefusal, Why
from referee.tables.visibility import Look
from storage.models import Cause

_WHY = {
    Why.NO_SUCH_TABLE: N_("That table no longer exists."),
    Why.CHANNEL_TAKEN: N_(
        "This channel already has an open table, and I cannot start a thread here for another. "
        "Use another text channel, or ask a moderator to give me **Create Public Threads** and "
        "**Send Messages in Threads**."
    ),
    Why.TOO_MANY_OF_YOURS: N_(
        "This server limits the open tables that one person owns to {limit}."
    ),
    Why.TOO_MANY_HERE: N_(
        "This server limits its open tables to {limit}. Try again when one ends."
    ),
    Why.TOO_MANY_PRIVATE: N_(
        "Your private games are limited to {limit} at a time. Open one from `/games`, and finish "
        "it or close it under **More**."
    ),
    Why.TOO_MANY_LOBBIES: N_(
        "You already have several lobbies waiting on this server. Start or cancel one first: "
        "`/games` lists them."
    ),
    Why.LEAGUES_TERMS: N_("This table belongs to a league's round, which has set its options."),
    Why.NOBODY_SEATED: N_("A game needs at least one person in a seat."),
    Why.STARTED: N_("This game has already started."),
    Why.NOT_STARTED: N_("This game has not started yet."),
    Why.OVER: N_("This table is no longer open."),
    Why.DAMAGED: N_(
        "This game's saved state is damaged, so it cannot go on. Tell whoever runs the bot. "
        "It can still be closed under **More**."
    ),
    Why.NOT_SEATED: N_("You have no seat at this table."),
    Why.ALREADY_SEATED: N_("You already have a seat at this table."),
    Why.NOT_INVITED: N_("This table is only for the people or the role that it names."),
    Why.NOT_OWNER: N_("Only the table's owner can do that."),
    Why.NOT_MODERATOR: N_("Only a moderator can do that."),
    Why.FULL: N_("This table is full."),
    Why.SIDE_FULL: N_("Too many players have picked one side. The sides must be equal."),
    Why.SEAT_CHANGED: N_("That seat has changed hands since. Nothing was changed."),
    Why.SEAT_KEPT: N_("The computer is keeping your seat. Open **My hand** to take it back."),
    Why.SEEN_A_HAND: N_("Nobody who has seen another hand in this game can take that seat."),
    Why.REPLACED: N_("A moderator replaced you in this game, so you cannot return to it."),
    Why.STALE: N_("That button is from a decision that is over, so nothing was changed."),
    Why.NOT_OFFERED: N_("That choice is not on offer, so nothing was changed."),
    Why.NO_UNDO: N_(
        "That move can no longer be taken back: someone has chosen since, something hidden has "
        "come to light, or too much time has passed."
    ),
    Why.NO_ORDERS: N_("The game has moved on, so that order was not given."),
    Why.NO_HINTS: N_("This table does not allow hints."),
    Why.ALREADY_SO: N_("That is already so. Nothing was changed."),
    Why.MODERATOR_PAUSED: N_("A moderator paused this game, so a moderator must resume it."),
    Why.DESERTED: N_("Computers hold every seat. The game goes on when a person takes one."),
    Why.NO_CLOCK: N_("No clock is running at this table, so there is no time to add."),
    Why.NO_OFFER: N_("That offer is not yours, or no longer stands."),
    Why.PROPOSAL_GONE: N_("That proposal is settled or has lapsed."),
    Why.TURNED_DOWN: N_("That was turned down. It can be proposed again {when}."),
    Why.NO_MORE_PAUSES: N_("This table has used up its pauses. A moderator can still pause it."),
    Why.STILL_AWAY: N_("A stand-in plays while you are away. `/away back` returns your seat."),
    Why.TALK_OFF: N_("This server has turned **Say** off."),
    Why.TALKING_TOO_FAST: N_("You can say something again {when}."),
    Why.TOO_MANY_FOLLOWERS: N_("This game already has as many followers as it can: {limit}."),
    Why.MOVE_FIRST: N_("The table is waiting for you, so make your own move first."),
    Why.ALREADY_NUDGED: N_("They have already been nudged this turn."),
    Why.TOO_SOON_TO_NUDGE: N_("It is too soon for a nudge. You can send one {when}."),
    Why.NOBODY_TO_NUDGE: N_(
        "Nobody can be nudged just now. I leave people alone in their quiet hours, while they are "
        "away, and if their reminders are off."
    ),
    Why.NOT_FINISHED: N_("Only a game that was played to its end has a record."),
    Why.NO_RESULT: N_("That table has no result."),
    Why.ALREADY_VOID: N_("That result is already void."),
    Why.SHUTTING_DOWN: N_("The bot is restarting, so nothing was changed. Try again in a moment."),
    Why.OUT_OF_SIGHT: N_("That table is in a channel that you cannot see."),
    Why.NOT_A_PLAYER: N_("A rematch is for this game's players. `/{game} new` opens a table."),
    Why.BEING_ERASED: N_("Your data is being deleted, so nothing was changed. Try again shortly."),
    Why.LEFT_THE_SERVER: N_("You left this table's server, so you can reach it only from there."),
    Why.NO_SUCH_LEAGUE: N_("That league has been deleted, or belongs to another server."),
    Why.SEASON_OVER: N_("That season is over."),
    Why.ALREADY_SIGNED_UP: N_("You are already signed up."),
    Why.NOT_SIGNED_UP: N_("You are not signed up."),
    Why.ROUND_AFTER_SEASON: N_("That season is over. `/league edit` can give it a later end."),
    Why.COOPERATIVE_ROUND: N_(
        "A cooperative game has no places, so it cannot be a league's round."
    ),
    Why.RUNS_ITSELF: N_("That competition starts its own rounds. **Organise** is on its post."),
    Why.TERMS_FIXED: N_(
        "That competition keeps its game and ends by itself, and its start can change only until "
        "sign-up closes."
    ),
    Why.START_PASSED: N_("Give `starts` a time that is still to come, when sign-up is to close."),
    Why.ROUND_LENGTH: N_("A round lasts from 10 minutes to 60 days."),
    Why.TEAM_KNOCKOUT: N_("A knockout has one winner, so it cannot be played in teams."),
    Why.TOO_MANY_GO_ON: N_("Two can go on only from tables of four or more."),
    Why.COMPETITION_OVER: N_("That competition is over."),
    Why.STAYS_OUT: N_("You have been in this competition, and those who are out stay out."),
    Why.NOT_IN_THE_FIELD: N_("Choose among those who are still in the competition."),
    Why.NOT_A_RESERVE: N_("Only someone who has pressed **Be a reserve** can take a place."),
    Why.BEING_SEATED: N_("That player's table is being opened. Try again in a moment."),
    Why.NO_NEXT_ROUND: N_("This is the last round, so there is no table left to choose."),
    Why.CHOSEN_TABLE_SIZE: N_("Choose from 2 to {size} people for a table."),
    Why.NOT_IN_DOUBT: N_("That table is settled, or is still being played."),
    Why.TOO_FEW_TO_REPLAY: N_("Too few of that table's players are left to play it again."),
    Why.DECISION_SIZE: N_("Choose {places} of that table's players."),
    Why.ROUND_JUST_DRAWN: N_("Round {round} was drawn a moment ago, so nothing was changed."),
}
_WAY_OUT = {
    Cause.AGREED: N_("You can propose to resume it under **More**."),
    Cause.ALONE: N_("You can resume it under **More**."),
    Cause.MODERATOR: N_("Only a moderator can resume it."),
    Cause.DESERTED: N_("**My hand** lets you take your seat back."),
}


def player_counts(counts: tuple[int, ...]) -> str:
    unbroken = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    if unbroken:
        # Translators: a range of numbers of players, such as "3 to 5".
        return _("{least} to {most}").format(least=counts[0], most=counts[-1])
    return listed(map(str, counts), "or")


def by_referee(refused: RefereeRefusal) -> str:
    facts: dict[str, Any] = refused.facts
    if "when" in facts:
        facts = facts | {"when": words.moment(facts["when"])}
    match refused.why:
        case Why.PLAYER_COUNT:
            counts, seated = facts["counts"], facts["seated"]
            needs = ngettext(
                "This game needs {counts} player, not {seated}.",
                "This game needs {counts} players, not {seated}.",
                counts[-1],
            ).format(counts=player_counts(counts), seated=seated)
            advice = _("**Add computer** fills a seat.") if seated < counts[-1] else ""
            return sentences(needs, advice)
        case Why.NOT_OWNER if facts.get("starting"):
            return _(
                "Only the table's owner can start it for now. Once it has been ready for a day, "
                "anyone seated can."
            )
        case Why.PAUSED:
            cause = facts["cause"]
            way_out = _(_WAY_OUT[cause]) if cause in _WAY_OUT else ""
            return sentences(
                words.why_paused(cause), _("No move can be made while paused."), way_out
            )
        case Why.CANNOT_DEAL:
            presenter = presenter_for(facts["game"])(facts["options"], Names([]))
            return sentences(
                _("With these cards and options, I have no legal deck to deal."),
                presenter.refusal(facts["fault"]),
                _(
                    "Use other options or another pack. A lobby with no computers can also start "
                    "once everyone has brought a deck."
                ),
            )
        case Why.GAME_NOT_ALLOWED:
            titles = listed(map(title_of, facts["games"]))
            return _("This server plays only {games}.").format(games=titles)
        case Why.CHANNEL_NOT_ALLOWED:
            channels = listed((f"<#{channel}>" for channel in facts["channels"]), "or")
            return _("On this server, tables open only in {channels}.").format(channels=channels)
    if refused.why not in _WHY:
        return _by_league(refused.why, facts)
    your_turn = _("It is your turn: **My hand** has the choices.") if facts.get("waiting") else ""
    return sentences(_(_WHY[refused.why]).format(**facts), your_turn)


def _by_league(why: Why, facts: dict[str, Any]) -> str:
    starts, ends = (words.moment(facts.get(end, 0), "f") for end in ("starts_at", "ends_at"))
    match why:
        case Why.LEAGUE_NAME_TAKEN:
            name = quote(facts["name"])
            return _("This server already has a league called {name}.").format(name=name)
        case Why.SEASON_BACKWARDS:
            return _("The season would end ({ends}) before it starts ({starts}).").format(
                starts=starts, ends=ends
            )
        case Why.SEASON_TOO_LONG:
            return _(
                "A season lasts at most three years, and this runs from {starts} to {ends}."
            ).format(starts=starts, ends=ends)
        case Why.POINTS_OUT_OF_ORDER:
            return _(
                "I read that as {points}. Give first place first, and no place more than the one "
                "above it."
            ).format(points=", ".join(map(str, facts["points"])))
        case Why.ROUND_BEFORE_SEASON:
            return _("The season starts {starts}. No round before.").format(starts=starts)
        case Why.GAME_NOT_IN_LEAGUE:
            titles = listed(map(title_of, facts["games"]), "or")
            return _("Choose one of this league's games with the `game` option: {games}.").format(
                games=titles
            )
        case Why.TABLE_SIZE:
            return ngettext(
                "With these options a table has {counts} player.",
                "With these options a table has {counts} players.",
                facts["counts"][-1],
            ).format(counts=player_counts(facts["counts"]))
        case Why.TOO_FEW_SIGNED_UP:
            too_few = (
                _("A round needs two people who have signed up, and there is one.")
                if facts["count"]
                else _("A round needs two people who have signed up, and there are none.")
            )
            return sentences(too_few, _("`/league standings` has the button."))
        case Why.ROUND_UNFINISHED:
            unfinished = ngettext(
                "Round {round} still has {count} unfinished table.",
                "Round {round} still has {count} unfinished tables.",
                facts["count"],
            ).format(**facts)
            advice = _("Wait, or add `overlap: True` to start the next round beside it.")
            return sentences(unfinished, advice)
    return _by_league_limit(why, facts)


def _by_league_limit(why: Why, facts: dict[str, Any]) -> str:
    match why:
        case Why.TOO_MANY_LEAGUES:
            kept = ngettext(
                "A server keeps {limit} league.", "A server keeps {limit} leagues.", facts["limit"]
            ).format(**facts)
            return sentences(kept, _("Export an old one, and delete it under `/league edit`."))
        case Why.TOO_MANY_PLACES:
            return ngettext(
                "A table has at most {limit} place, and that names {count}.",
                "A table has at most {limit} places, and that names {count}.",
                facts["limit"],
            ).format(**facts)
        case Why.POINTS_OUT_OF_RANGE:
            return ngettext(
                "First place must be worth from 1 to {limit} point.",
                "First place must be worth from 1 to {limit} points.",
                facts["limit"],
            ).format(**facts)
        case Why.LEAGUE_FULL:
            return ngettext(
                "This league is full: it has {limit} person.",
                "This league is full: it has {limit} people.",
                facts["limit"],
            ).format(**facts)
    raise ValueError(why)


def by_engine(refusal: Refusal, look: Look) -> str:
    presenter = words.presenter_at(look)
    match refusal:
        case BrokenRule():
            return presenter.refusal(refusal)
        case AmbiguousMove(meanings=meanings):
            shown = [f"**{escape(meaning)}**" for meaning in meanings[:8]]
            if len(meanings) > 8:
                return _("That could mean {moves} or others. Say which.").format(
                    moves=", ".join(shown)
                )
            return _("That could mean {moves}. Say which.").format(moves=listed(shown, "or"))
        case UnreadableMove(word=word):
            unread = (
                _("I can't read {word} in a move.").format(word=quote(word))
                if word.strip()
                else _("I can't read that in a move.")
            )
            example = _("One looks like `{move}`.").format(move=_(presenter.example_move))
            return sentences(unread, example)
    awaited = [number for number, seat in enumerate(look.table.seats) if seat.waiting]
    waiting = _("It is not your turn. The table is waiting for {players}.").format(
        players=presenter.names.listed(awaited)
    )
    return sentences(waiting, *words.absences(look.table, look.now))
