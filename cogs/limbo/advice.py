"""What a card would do to the cycle, and what the foe would do to a corner."""

from cogs.limbo.words import Cast, capital, short
from engines.limbo.cards import Card, Cards
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible, taker
from engines.limbo.view import View


def card_effect(view: View, card: Card, cast: Cast) -> str:
    """For the seat whose turn it is."""
    before, after = view.cycle, (*view.cycle, card)
    corners = len(view.corners)
    if not before:
        return "Takes the foe, unless someone goes lower or matches it"
    hides = [c for c in before if is_visible(c, before) and not is_visible(c, after)]
    reveals = [c for c in before if is_visible(c, after) and not is_visible(c, before)]
    lured = taker(after, view.leader, corners)
    decides = len(after) == corners
    if lured is None:
        fate = "a draw, and you lead the replay" if decides else "no card is visible so far"
    elif lured == view.seat:
        fate = "you take the foe" if decides else "you would take the foe"
    else:
        fate = f"{cast[lured]} {'takes' if decides else 'would take'} the foe"
    if hides:
        return f"Hides {short(hides[0])} and itself: {fate}"
    if reveals:
        return f"Hides itself and reveals {short(reveals[0])}: {fate}"
    if lured == view.seat:
        return f"Lowest visible card: {fate}"
    return f"Not the lowest: {fate}"


def foe_effect(corner: Cards, foe: Card) -> str:
    """What taking the foe would do to this corner, to follow the foe's name."""
    before, after = chaos(corner), chaos((*corner, foe))
    if len(after.pairs) > len(before.pairs):
        broken = len(after.straights) < len(before.straights)
        effect = "make a pair but break a straight" if broken else "make a pair"
    elif len(after.straights) > len(before.straights):
        effect = "complete a straight"
    else:
        effect = "cancel nothing"
    return f"would {effect} (foes left: {len(before.left)} → {len(after.left)})"


def as_things_stand(view: View, cast: Cast) -> str:
    lured = taker(view.cycle, view.leader, len(view.corners))
    if lured is not None:
        return capital(f"{cast[lured]} would take the foe")
    return "Every card is hidden" if view.cycle else capital(f"{cast[view.leader]} leads")


def next_reshuffle(view: View) -> str:
    cycles = (view.deck_size + len(view.cycle)) // len(view.corners)
    return "Reshuffle after this cycle" if cycles == 1 else f"Reshuffle in {cycles} cycles"
