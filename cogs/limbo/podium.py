"""The last picture: who won, and every corner after the chaos, the best first."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.translation import _
from cogs.limbo import narration, pieces
from cogs.limbo.pieces import LANTERN, PALE, WHITE
from cogs.limbo.words import Cast
from engines.limbo.cards import card_of
from engines.limbo.scoring import THE_FOES, Team, foes_of
from engines.limbo.view import View

_KING = card_of("K", "S")
_ROW, _GAP = 104, 8
_FOES_LEFT, _FOE_WIDTH, _FOES_ROOM = 272, 52, 340


def draw(view: View, names: Sequence[str]) -> Image:
    match, options = view.match, view.options
    result, solitaire = match.result(), options.mode == "solitaire"
    teams = sorted(match.teams, key=match.merit, reverse=True)
    if solitaire and options.match == "one":
        teams.remove(THE_FOES)
    best = match.merit(teams[0])
    if match.team_of(len(view.corners) - 1) is None:
        teams.append((view.players,))
    heights = [_ROW * max(1, len(team)) for team in teams]
    canvas = pieces.night(pieces.SKY_HEIGHT + sum(heights) + _GAP * len(teams))
    if result.winners:
        canvas.paste(pieces.prop("cup", 150), 20, 30)
    elif solitaire:
        canvas.paste(pieces.foe(_KING, 150), 16, 12)
    else:
        canvas.paste(pieces.prop("shadow", 150), 20, 30)
    verdict = narration.verdict(options, result, Cast(names, options.shadow))
    size = 48 if len(lettering.wrap(verdict, 48, 510, True)) <= 2 else 28
    lines = lettering.wrap(verdict, size, 510, True)[:5]
    for number, line in enumerate(lines):
        y = 104 + (size + 8) * (2 * number + 1 - len(lines)) // 2
        canvas.text(190, y, line, size, LANTERN, bold=True, width=510)
    top = pieces.SKY_HEIGHT
    for team, height in zip(teams, heights, strict=True):
        contest = not solitaire or options.match == "wins"
        won = contest and team in match.teams and match.merit(team) == best
        stone = pieces.OWN_STONE if won else pieces.STONE
        canvas.panel((10, top, WIDTH - 20, height), stone, 22, LANTERN if won else None, 4)
        for row, corner in enumerate(team):
            name = names[corner] if corner < view.players else _("Shadow")
            _corner(canvas, view, corner, name, top + _ROW * row)
        if team == THE_FOES:
            canvas.paste(pieces.foe(_KING, _FOE_WIDTH), 24, top + 11)
            canvas.text(90, top + _ROW // 2, _("The foes"), 30, WHITE, bold=True, width=400)
        score, colour = _score(view, team), LANTERN if won else WHITE
        canvas.text(776, top + height // 2, score, 32, colour, bold=True, align="right", width=156)
        top += height + _GAP
    return canvas.image


def _score(view: View, team: Team) -> str:
    if team not in view.match.teams:
        return _("not scored")
    if view.options.match == "one":
        return narration.foe_count(foes_of(team, view.history[-1]))
    return narration.standing(view.match, team)


def _corner(canvas: Canvas, view: View, corner: int, name: str, top: int) -> None:
    middle = top + _ROW // 2
    canvas.stamp(pieces.token(corner, view.players, 36), 42, middle)
    canvas.text(68, middle, name, 30, WHITE, bold=True, width=196)
    standees = pieces.standees(view.corners[corner], 6)
    if not standees:
        canvas.text(_FOES_LEFT, middle, "–", 30, PALE)
    width = _FOE_WIDTH if len(standees) <= 6 else 47
    step = min(width + 4, (_FOES_ROOM - width) // max(1, len(standees) - 1))
    for place, standee in enumerate(standees):
        pieces.stand(canvas, standee, _FOES_LEFT + step * place, top + 11, width)
