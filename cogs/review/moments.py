"""A costly decision to try again, the better move, and the person's best."""

from dataclasses import replace

from cogs.drawing.png import encode
from cogs.language.text import escape, sentences
from cogs.language.translation import _, ngettext
from cogs.messages.page import Button, Page, Sheet, control_id
from cogs.review.overview import AGAIN, BEST, decision_button, in_hundred
from cogs.review.reviewed import Reviewed
from cogs.table import words
from cogs.table.explanations import Explanation
from cogs.table.pages.practice import DETAILS, Position, Practice, practice_page
from engines.review.decisions import BestMove, Moment

KIND = "rev"
# The last detail of a control that asks for the better move.
ANSWER = "answer"


def second_try(game: Reviewed, index: int) -> Practice:
    moment, table = game.review.moments[index], game.table
    text = _("You chose **{move}**. Can you find a better move?").format(
        move=escape(game.presenter.name_move(moment.played))
    )
    buttons = [Button(_("Show me"), control_id("review", table.id, index, ANSWER)), _back(game)]
    heading = _("Decision {number} of {count} · move {move}").format(
        number=index + 1, count=len(game.review.moments), move=moment.move
    )
    return Practice(game.before(moment.move), _address(game, index), heading, text, buttons)


def answer_page(game: Reviewed, index: int, tried: str | None, text_only: bool) -> Page:
    moment, table = game.review.moments[index], game.table
    practice = second_try(game, index)
    position = practice.position
    better, played = (game.explain(position, move) for move in (moment.better, moment.played))
    count = in_hundred(moment.cost)
    cost = ngettext(
        "That costs about {count} win in 100 games.",
        "That costs about {count} wins in 100 games.",
        count,
    ).format(count=count)
    advice = _("The better move is **{move}**.").format(move=escape(better.name))
    chose = _("You chose **{move}**.").format(move=escape(played.name))
    text = f"{sentences(advice, better.why)}\n\n{sentences(chose, played.why, cost)}"
    verdict = _verdict(game, position, moment, tried) if tried else ""
    buttons = [_back(game)]
    if index + 1 < len(game.review.moments):
        buttons.insert(0, decision_button(table, index + 1))
    elif game.review.best:
        buttons.insert(0, Button(_("Best move"), control_id("review", table.id, BEST)))
    shown = replace(practice, text=text, buttons=buttons, asks=False)
    return _marked(game, shown, better, text_only, verdict)


def best_move(game: Reviewed, best: BestMove) -> Practice:
    heading = _("Your best move · move {move}").format(move=best.move)
    position = game.before(best.move)
    return Practice(position, _address(game, BEST), heading, buttons=[_back(game)], asks=False)


def best_page(game: Reviewed, best: BestMove, text_only: bool) -> Page:
    practice, count = best_move(game, best), in_hundred(best.gain)
    played = game.explain(practice.position, best.played)
    gain = ngettext(
        "From here, it wins about {count} more game in 100 than **{move}**.",
        "From here, it wins about {count} more games in 100 than **{move}**.",
        count,
    ).format(count=count, move=escape(game.presenter.name_move(best.instead_of)))
    chose = sentences(_("You chose **{move}**.").format(move=escape(played.name)), played.why)
    return _marked(game, replace(practice, text=f"{chose}\n{gain}"), played, text_only)


def _address(game: Reviewed, what: int | str) -> str:
    return f"{KIND}:{game.table.id}.{what}"


def _back(game: Reviewed) -> Button:
    return Button(_("Review"), control_id("review", game.table.id, AGAIN))


def _verdict(game: Reviewed, position: Position, moment: Moment, tried: str) -> str:
    if tried == moment.better:
        return "✅ " + _("You found it.")
    if tried == moment.played:
        return _("That is the move that you made in the game.")
    own = game.explain(position, tried)
    if tried in moment.also_good:
        return "✅ " + _("**{move}** is about as good.").format(move=escape(own.name))
    return sentences(_("This time you tried **{move}**.").format(move=escape(own.name)), own.why)


def _marked(
    game: Reviewed, shown: Practice, move: Explanation, text_only: bool, verdict: str = ""
) -> Page:
    """The position with a move marked on it, and what is said of that."""
    if text_only:
        return practice_page(
            replace(shown, text=f"{verdict}\n\n{shown.text}".strip()), text_only=True
        )
    presenter, view = game.presenter, game.engine.view(shown.position.state, game.review.seat)
    board = Sheet(presenter.headline(view), verdict, colour=presenter.colour, pictured=True)
    page = Page(shown.heading, [board, Sheet(text=shown.text, colour=presenter.colour)])
    page.picture, page.caption = encode(move.picture()), words.caption(presenter, view)
    page.in_words = lambda: _marked(game, shown, move, True, verdict)
    details = Button(_("Details"), control_id("try", 0, shown.address, DETAILS, ""))
    page.rows = [[*shown.buttons, details]]
    return page
