"""An imagined game agrees with every event that the seat has seen.

The conformance suite holds `imagine` to the view. These notes are kept from events alone, so they
also catch a view that has forgotten something.
"""

from collections import Counter, defaultdict

import pytest

from engines.chance import QuickChance
from engines.libertalia import events as libertalia
from engines.libertalia.booty import OFFICER, RELIC
from engines.libertas import events as libertas
from engines.libtis import events as libtis
from engines.limbo import events as limbo
from tests.games import matches


def check_libtis(seen, seat, state):
    hand, played, offered, kept, after = set(), set(), set(), None, []
    for event in seen:
        match event:
            case libtis.HandDealt(cards=cards):
                hand, played = set(cards), set()
            case libtis.CardPlayed(card=card):
                played.add(card)
            case libtis.BonusesOffered(bonuses=bonuses):
                offered = set(bonuses)
            case libtis.BonusKept(bonus=bonus) | libtis.BonusDealt(bonus=bonus):
                kept = bonus
            case libtis.BonusChosen(seat=drafter) if offered:
                after.append(drafter)
    assert set(state.hands[seat]) == hand - played
    assert not played.intersection(card for cards in state.hands for card in cards)
    assert state.bonuses[seat] == kept
    for drafter, bonus in enumerate(state.bonuses):
        assert (bonus in offered) == (drafter in after)


def check_limbo(seen, seat, state):
    hand, aside, played, foes = set(), set(), set(), []
    # What was seen to go into the last reshuffle. By seat: random plays since then, and the fewest
    # cards that it must still hold from before it.
    recycled, spent, older = set(), Counter(), {}
    for event in seen:
        match event:
            case limbo.RoundBegan():
                aside, played, recycled, foes, spent, older = set(), set(), set(), [], Counter(), {}
            case limbo.Dealt(cards=cards):
                hand, size = set(cards), len(cards)
            case limbo.FoeAppeared(foe=foe):
                foes.append(foe)
            case limbo.Drew(card=card):
                hand.add(card)
            case limbo.Refilled(cards=cards):
                hand.update(cards)
            case limbo.SetAside(card=card):
                aside.add(card)
            case limbo.Played(seat=player, card=card):
                played.add(card)
                if older and card not in recycled:
                    older[player] -= 1
            case limbo.PlayedRandom(corner=corner, card=card, set_aside=set_aside):
                played.add(card)
                spent[corner] += set_aside
            case limbo.Reshuffled():
                older = {player: size - spent[player] for player in range(len(state.hands))}
                recycled, aside, played, spent = played | aside, set(), set(), Counter()
        hand -= played | aside
    assert (set(state.hands[seat]), set(state.markers[seat])) == (hand, aside)
    assert {*state.cycle, *state.discards} == played
    assert state.foes[-1] == foes[-1]
    assert not set(state.foes[:-1]) & set(foes)
    for player, fewest in older.items():
        assert len({*state.hands[player], *state.markers[player]} - recycled) >= fewest


def check_libertas(seen, seat, state):
    racks = [0] * len(state.racks)
    for event in seen:
        match event:
            case libertas.Took(seat=taker, card=card):
                racks[taker] += 1 << card
            case libertas.Placed(seat=placer, card=card):
                racks[placer] -= 1 << card
    assert state.racks == racks


def check_libertalia(seen, seat, state):
    seats = range(len(state.pirates))
    hands, tiles, revivals = defaultdict(set), defaultdict(Counter), Counter()
    for event in seen:
        match event:
            case libertalia.CampaignBegan(ranks=ranks):
                tiles.clear()
                secret = set()
                for owner in seats:
                    hands[owner].update(ranks)
            case libertalia.Boarded(ship=ship):
                for rank, _, owner in ship:
                    revivals[owner] -= rank not in hands[owner]
                    hands[owner].discard(rank)
            case libertalia.Replaced(seat=owner, replacement=rank):
                revivals[owner] -= rank not in hands[owner]
                hands[owner].discard(rank)
            case libertalia.Recruited(seat=owner, recruit=rank):
                hands[owner].add(rank)
            case libertalia.Revived(rank=rank):
                hands[seat].add(rank)
            case libertalia.Operated(seat=owner) if owner != seat:
                revivals[owner] += 1
            case libertalia.Took(seat=owner, tile=tile):
                tiles[owner][tile] += 1
            case libertalia.Sold(seat=owner, tile=tile, count=count):
                tiles[owner][tile] -= count
            case libertalia.PassedRelics(seat=owner, receiver=receiver, count=count):
                tiles[owner][RELIC] -= count
                tiles[receiver][RELIC] += count
            case libertalia.Spied(seat=owner):
                secret.add(owner)
                tiles[owner][OFFICER] = 0
            case libertalia.Preached(seat=owner):
                secret.add(owner)
                tiles[owner].clear()
    for owner, pirate in enumerate(state.pirates):
        assert hands[owner] <= set(pirate.hand)
        assert len(pirate.hand) == len(hands[owner]) + revivals[owner]
        held = Counter(pirate.booty.tiles)
        assert held >= +tiles[owner] if owner in secret else held == tiles[owner]


CHECKS = {
    "libtis": check_libtis,
    "limbo": check_limbo,
    "libertas": check_libertas,
    "libertalia": check_libertalia,
}


@pytest.mark.parametrize("game", CHECKS)
def test_an_imagined_game_agrees_with_every_event_that_the_seat_saw(game):
    chance = QuickChance(4)
    for match in matches(game):
        engine, told = match.engine, list(match.opening)
        for step in match.steps:
            if step.number < 6 or step.number % 7 == 0:
                seen = [event for event in told if event.seen_by(step.seat)]
                imagined = engine.imagine(engine.view(step.state, step.seat), chance)
                # The real game shows that the notes are rightly kept.
                for state in (step.state, imagined):
                    CHECKS[game](seen, step.seat, state)
            told += step.events
