"""What one seat knows, and the whole games that could lie behind it."""

from dataclasses import dataclass

from engines.chance import Chance
from engines.libtis.cards import BONUS_DECKS, DECKS, Bonus, Card
from engines.libtis.options import Variant
from engines.libtis.state import State, draft_order


@dataclass(frozen=True, slots=True)
class View:
    # None for a spectator, who has no hand.
    seat: int | None
    variant: Variant
    starter: int
    round: int
    turn: int | None
    drafting: bool
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    played: tuple[Card, ...]
    supply: tuple[int, ...]
    cubes: tuple[tuple[int, ...], ...]
    # Every award is announced, so even with hidden chips these are no secret, only not shown.
    chips: tuple[tuple[int, ...], ...]
    # The seat's own, and everyone's once the game is over.
    bonuses: tuple[Bonus | None, ...]
    # What the draft passed to this seat, the card that it kept included.
    offered: tuple[Bonus, ...]

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def over(self) -> bool:
        return self.turn is None


def view_of(state: State, seat: int | None) -> View:
    return View(
        seat=seat,
        variant=state.variant,
        starter=state.starter,
        round=state.round,
        turn=state.turn,
        drafting=state.drafting,
        hand=() if seat is None else state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        played=state.played,
        supply=tuple(state.supply),
        cubes=tuple(map(tuple, state.cubes)),
        chips=tuple(map(tuple, state.chips)),
        bonuses=tuple(
            bonus if holder == seat or state.turn is None else None
            for holder, bonus in enumerate(state.bonuses)
        ),
        offered=() if seat is None else state.offered(seat),
    )


def imagine(view: View, chance: Chance) -> State:
    bonuses, set_aside = _imagine_bonuses(view, chance)
    return State(
        variant=view.variant,
        starter=view.starter,
        round=view.round,
        turn=view.turn,
        drafting=view.drafting,
        hands=_imagine_hands(view, chance),
        played=view.played,
        supply=list(view.supply),
        cubes=list(map(list, view.cubes)),
        chips=list(map(list, view.chips)),
        bonuses=bonuses,
        set_aside=set_aside,
    )


def _imagine_hands(view: View, chance: Chance) -> list[tuple[Card, ...]]:
    seen = {*view.hand, *view.played}
    unseen = [card for card in DECKS[view.players] if card not in seen]
    chance.shuffle(unseen)
    return [
        view.hand if seat == view.seat else tuple(sorted(unseen.pop() for _ in range(size)))
        for seat, size in enumerate(view.hand_sizes)
    ]


def _imagine_bonuses(view: View, chance: Chance) -> tuple[list[Bonus | None], Bonus | None]:
    """Those who drafted after the seat hold cards that it passed on; the rest, cards it missed."""
    bonuses = list(view.bonuses)
    if view.variant == "quickstart":
        return bonuses, None
    unknown = [bonus for bonus in BONUS_DECKS[view.variant] if bonus not in bonuses]
    chance.shuffle(unknown)
    passed_on = [bonus for bonus in unknown if bonus in view.offered]
    pile = missed = [bonus for bonus in unknown if bonus not in view.offered]
    for seat in draft_order(view.starter, view.players):
        if view.drafting and seat == view.turn:
            break
        if bonuses[seat] is None:
            bonuses[seat] = pile.pop()
        if seat == view.seat and view.offered:
            pile = passed_on
    return bonuses, missed.pop() if view.variant == "advanced" else None
