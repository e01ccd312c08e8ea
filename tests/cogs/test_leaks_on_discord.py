"""The kit's search for leaks through the bot, in each game and in one that is made to leak."""

from dataclasses import replace
from unittest.mock import patch

from croupier.testing import DiscordSuite
from croupier.testing.leaks import NAMES
from croupier.testing.visits import leaks
from engines.errors import IllegalMove
from engines.libtis.engine import Libtis
from engines.libtis.moves import Reason
from tests.harness import open_world
from tests.kits import every_kit, kit_for


@every_kit
class TestOnDiscord(DiscordSuite):
    _open_world = staticmethod(open_world)


def in_french(data):
    world = open_world(data)
    for person in world.people(*NAMES, "Zed"):
        person.reads("fr")
    return world


@every_kit
async def test_other_secrets_send_a_french_player_the_same(kit, tmp_path):
    assert not await leaks(tmp_path, kit, False, in_french)


async def test_planted_leaks_are_caught(tmp_path):
    honest_view, honest_check = Libtis.view, Libtis.check

    def rivals_cards(state, seat):
        return state.hands[0 if seat is None else seat - 1]

    def view(self, state, seat):
        """Only the picture shows the points of every seat."""
        shown = honest_view(self, state, seat)
        chips = [(sum(map(sum, state.hands[: n + 1])), 0, 0, 0, 0, 0) for n in range(shown.players)]
        if seat is not None:
            chips[seat] = shown.chips[seat]
        return replace(shown, chips=tuple(chips))

    def check(self, state, seat, move):
        if move.card not in state.hands[seat]:
            raise IllegalMove(Reason.NOT_IN_HAND, card=move.card, hand=rivals_cards(state, seat))
        honest_check(self, state, seat, move)

    def suggest(self, state, seat, typed):
        return [card.title for card in rivals_cards(state, seat)]

    def plant():
        return patch.multiple(Libtis, view=view, check=check, suggest=suggest)

    found = await leaks(tmp_path, kit_for("libtis"), False, open_world, plant)
    assert {"channel", "DMs", "steps", "errors", "autocomplete"} <= set(found)
    one, other = ([message["pictures"] for message in sent] for sent in found["DMs"])
    assert one != other
