"""A review's first page, its chart as text, and what is shown until it is ready."""

from discord import ButtonStyle

from cogs.drawing.png import encode
from cogs.language.text import escape, listed, percent, sentences
from cogs.language.translation import _, ngettext
from cogs.messages.page import Button, Page, Sheet, control_id
from cogs.presenter import Section
from cogs.review.chart import chart_picture, letter
from cogs.review.reviewed import Reviewed
from cogs.table import words
from engines.review.chances import Point, TurningPoint
from referee.computers.reviews import MOST_IN_AN_HOUR, Failed, TooMany, Working
from storage.models import Table

# What a review's controls ask for, besides a decision by its index.
AGAIN, BEST, DETAILS = "again", "best", "text"
_BLOCKS = 10
_POINTS_IN_TEXT = 8


def title(table: Table) -> str:
    return _("{table} · your review").format(table=words.heading(table))


def in_hundred(chance: float) -> int:
    return round(100 * chance)


def waiting_page(table: Table, standing: Working | Failed | TooMany) -> Page:
    if isinstance(standing, Working):
        text = _progress(standing.done)
    elif isinstance(standing, Failed):
        text = _("I could not work out this review. You can ask again {when}.").format(
            when=words.moment(standing.retry_at)
        )
    else:
        text = ngettext(
            "I work out {count} review an hour for each person. You can ask for this one {when}.",
            "I work out {count} reviews an hour for each person. You can ask for this one {when}.",
            MOST_IN_AN_HOUR,
        ).format(count=MOST_IN_AN_HOUR, when=words.moment(standing.retry_at))
    check = Button(_("Check again"), control_id("review", table.id, AGAIN))
    return Page(sheets=[Sheet(title(table), text)], rows=[[check]])


def _progress(done: float | None) -> str:
    here = _("It will appear here, and you can come back for it later.")
    if done is None:
        return "⏳ " + sentences(_("Your review is waiting its turn."), here)
    full = round(done * _BLOCKS)
    bar = f"{'▰' * full}{'▱' * (_BLOCKS - full)} {percent(done)}\n" if done else ""
    return f"{bar}⏳ " + sentences(_("I'm working out your review."), here)


def overview_page(game: Reviewed, text_only: bool) -> Page:
    table, review, colour = game.table, game.review, game.presenter.colour
    asked = {turn.since for turn in game.chart.turning_points}
    asked |= {moment.move - 1 for moment in review.moments}
    headlines = game.headlines(asked)
    chances = Sheet(title(table), colour=colour, sections=_turning_points(game, headlines))
    own = _decisions(game, headlines)
    page = Page(sheets=[chances, Sheet(own.title, own.text, colour=colour)])
    more = [Button(_("Replay"), control_id("replay", table.id))]
    if review.best:
        more.insert(0, Button(_("Best move"), control_id("review", table.id, BEST)))
    if text_only:
        chances.sections = [_chart_in_words(game), *chances.sections]
    else:
        page.picture = encode(chart_picture(game.chart, game.sides, game.names))
        page.caption = _("A chart of everyone's chances. The Details button gives it as text.")
        chances.pictured = True
        page.in_words = lambda: overview_page(game, text_only=True)
        more.append(Button(_("Details"), control_id("review", table.id, DETAILS)))
    page.rows = [[decision_button(table, index) for index in range(len(review.moments))], more]
    return page


def decision_button(table: Table, index: int) -> Button:
    label = _("Decision {number}").format(number=index + 1)
    return Button(label, control_id("review", table.id, index), ButtonStyle.primary)


def details_page(game: Reviewed) -> Page:
    sections = [_chart_in_words(game)]
    return Page(sheets=[Sheet(title(game.table), sections=sections, colour=game.presenter.colour)])


def _chart_in_words(game: Reviewed) -> Section:
    *points, last = game.chart.points
    shown = [*points[:: -(-len(points) // _POINTS_IN_TEXT) or 1], last]
    return Section(_("Chance of winning"), "\n".join(_point(game, point) for point in shown))


def _point(game: Reviewed, point: Point) -> str:
    chances = listed(
        _("{players}: {chance}").format(
            players=game.name_of(side), chance=percent(point.chances[side[0]])
        )
        for side in game.sides
    )
    if not point.move:
        return _("**At the start** · {chances}").format(chances=chances)
    return _("**After move {number}** · {chances}").format(number=point.move, chances=chances)


def _turning_points(game: Reviewed, headlines: dict[int, str]) -> list[Section]:
    lines = [
        f"**{letter(number)}** · {escape(headlines[turn.since])} · {_swing(game, turn)}"
        for number, turn in enumerate(game.chart.turning_points, 1)
    ]
    return [
        Section(_("Turning points"), "\n".join(lines) or _("No single moment turned the game."))
    ]


def _swing(game: Reviewed, turn: TurningPoint) -> str:
    side = next(side for side in game.sides if turn.seat in side)
    # Translators: how a side's chance of winning changed.
    return _("{players} from {before} to {after}").format(
        players=game.name_of(side), before=percent(turn.before), after=percent(turn.after)
    )


def _decisions(game: Reviewed, headlines: dict[int, str]) -> Section:
    review = game.review
    if not review.decisions:
        return Section(_("Your decisions"), _("You made no decision that I can judge."))
    if not (review.moments or any(point.chances[review.seat] for point in game.chart.points)):
        hopeless = _("I saw no way to win this game, so I cannot say what a move cost.")
        return Section(_("Your decisions"), hopeless)
    judged = ngettext(
        "I judged {count} decision, only on what you could know then.",
        "I judged {count} decisions, only on what you could know then.",
        review.decisions,
    ).format(count=review.decisions)
    if not review.best:
        judged = sentences(judged, _("None stood out as your best."))
    if not review.moments:
        return Section(_("Your decisions"), sentences(_("I found no clear mistake."), judged))
    lines = [
        ngettext(
            "**{number}** · {stage} · cost about {count} win in 100",
            "**{number}** · {stage} · cost about {count} wins in 100",
            in_hundred(moment.cost),
        ).format(
            number=number, stage=escape(headlines[moment.move - 1]), count=in_hundred(moment.cost)
        )
        for number, moment in enumerate(review.moments, 1)
    ]
    return Section(_("Your costliest decisions"), "\n".join([*lines, judged]))
