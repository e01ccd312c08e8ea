"""What a card would do to the cycle, and what the foe would do to a corner."""

from cogs.language.text import sentences
from cogs.language.translation import _, ngettext
from cogs.limbo import odds
from cogs.limbo.words import Cast, capital, full
from engines.limbo.cards import Card, Cards
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible, taker
from engines.limbo.view import View


def card_effect(view: View, card: Card, cast: Cast) -> str:
    """For the seat whose turn it is."""
    before, after = view.cycle, (*view.cycle, card)
    changed = [c for c in before if is_visible(c, before) != is_visible(c, after)]
    effect = ""
    if changed and is_visible(changed[0], after):
        effect = _("It reveals the {card}.").format(card=full(changed[0]))
    elif changed:
        effect = _("It hides the {card}.").format(card=full(changed[0]))
    return sentences(effect, _fate(view, card, cast))


def _fate(view: View, card: Card, cast: Cast) -> str:
    lured = taker((*view.cycle, card), view.leader, len(view.corners))
    if odds.to_follow(view):
        if chance := odds.chance_of_taking(view, card):
            return _("You take the foe {percent} of the time.").format(percent=odds.percent(chance))
        return _("You cannot take the foe.")
    if lured is None:
        return _("It is a draw, and you lead the replay.")
    if lured == view.seat:
        return _("You take the foe.")
    return capital(_("{player} takes the foe.").format(player=cast[lured]))


def foe_change(corner: Cards, foe: Card) -> int:
    """How many more foes this corner would have left, if it took the foe."""
    return len(chaos((*corner, foe)).left) - len(chaos(corner).left)


def foe_effect(corner: Cards, foe: Card) -> str:
    """What taking the foe would do to this corner."""
    before, after = chaos(corner), chaos((*corner, foe))
    now, then = len(before.left), len(after.left)
    if len(after.pairs) > len(before.pairs) and len(after.straights) < len(before.straights):
        return _("It breaks a straight: {before} → {after} foes.").format(before=now, after=then)
    if len(after.pairs) > len(before.pairs):
        return _("It makes a pair: {before} → {after} foes.").format(before=now, after=then)
    if len(after.straights) > len(before.straights):
        return _("It makes a straight: {before} → {after} foes.").format(before=now, after=then)
    return _("It cancels nothing: {before} → {after} foes.").format(before=now, after=then)


def as_things_stand(view: View, cast: Cast) -> str:
    lured = taker(view.cycle, view.leader, len(view.corners))
    if lured is not None:
        return capital(_("{player} would take the foe.").format(player=cast[lured]))
    if view.cycle:
        return _("Every card is hidden.")
    return capital(_("{player} leads.").format(player=cast[view.leader]))


def next_reshuffle(view: View) -> str:
    cycles = (view.deck_size + len(view.cycle)) // len(view.corners)
    return ngettext(
        "The reshuffle is in {count} cycle.", "The reshuffle is in {count} cycles.", cycles
    ).format(count=cycles)
