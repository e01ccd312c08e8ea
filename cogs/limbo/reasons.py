"""Where a play sends the foe, and what the foe would do there."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from cogs.language.translation import _, ngettext
from cogs.limbo import odds
from cogs.limbo.words import Cast, capital, full
from engines.limbo.cards import TACTICAL, Card
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible, taker
from engines.limbo.moves import Move
from engines.limbo.view import View


def reasons(view: View, move: Move, cast: Cast) -> Iterator[str]:
    if move.card is None or move.random:
        yield _odds(_chance_blind(view))
        yield _if_taken(view)
        if move.card is not None:
            yield _("You are a card short until the reshuffle.")
        return
    yield from _hiding(view, move.card)
    if not odds.to_follow(view):
        yield _outcome(view, move.card, cast)
        return
    chance = odds.chance_of_taking(view, move.card)
    yield _odds(chance)
    yield _if_taken(view)
    others = [odds.chance_of_taking(view, card) for card in view.hand]
    if 0 < chance == min(others) < max(others):
        yield _("No card in your hand is less likely to take it.")
    elif chance == max(others) > min(others):
        yield _("No card in your hand is more likely to take it.")


def _hiding(view: View, card: Card) -> Iterator[str]:
    before, after = view.cycle, (*view.cycle, card)
    for other in before:
        if is_visible(other, after) and not is_visible(other, before):
            yield _("It reveals the {card}.").format(card=full(other))
        elif is_visible(other, before) and not is_visible(other, after):
            yield _("It hides the {card}.").format(card=full(other))


def _chance_blind(view: View) -> float:
    seen = {*view.hand, *view.markers, *view.cycle, *view.discards}
    return fmean(
        odds.chance_of_taking(replace(view, hand=(*view.hand, top)), top)
        for top in TACTICAL
        if top not in seen
    )


def _odds(chance: float) -> str:
    if not chance:
        return _("You cannot take the foe.")
    return _("If the unseen cards fall at random, you take the foe {percent} of the time.").format(
        percent=odds.percent(chance)
    )


def _foes(view: View, corner: int) -> tuple[int, int]:
    """What the chaos would leave in a corner now, and with the foe."""
    assert view.foe is not None
    held = view.corners[corner]
    return len(chaos(held).left), len(chaos((*held, view.foe)).left)


def _if_taken(view: View) -> str:
    now, then = _foes(view, view.turn)
    if then < now:
        return ngettext(
            "Taking it would drop you to {count} foe.",
            "Taking it would drop you to {count} foes.",
            then,
        ).format(count=then)
    return ngettext(
        "Taking it would put you up to {count} foe.",
        "Taking it would put you up to {count} foes.",
        then,
    ).format(count=then)


def _outcome(view: View, card: Card, cast: Cast) -> str:
    lured = taker((*view.cycle, card), view.leader, len(view.corners))
    if lured is None:
        return _("It is a draw, and you lead the replay.")
    now, then = _foes(view, lured)
    if lured == view.turn:
        return ngettext(
            "You take the foe, and go from {before} to {count} foe.",
            "You take the foe, and go from {before} to {count} foes.",
            then,
        ).format(before=now, count=then)
    return capital(
        ngettext(
            "{player} takes the foe, and goes from {before} to {count} foe.",
            "{player} takes the foe, and goes from {before} to {count} foes.",
            then,
        ).format(player=cast[lured], before=now, count=then)
    )
