"""What the arena's picture shows where a player chooses, and the few words beside it."""

from itertools import cycle
from random import Random

import pytest
from PIL import ImageChops

from cogs.arena import artwork, battlefield, colours, picture, rack, rolls, roster, words
from cogs.arena.plan import Plan
from cogs.arena.presenter import ArenaPresenter
from cogs.arena.step import Step
from cogs.drawing.canvas import Canvas
from cogs.drawing.png import encode
from cogs.language.text import Names
from cogs.presenter import LARGEST_PICTURE
from engines.arena import ENGINE
from engines.arena.cards import DeviceKind
from engines.arena.maps import crater, wall
from engines.arena.pack import house_pack
from engines.arena.state import FIRST_DEVICE, Device
from engines.arena.terrain import Facing
from tests.engines.arena.field import Field, duel

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"]


def shown(field, names=NAMES):
    presenter = ArenaPresenter(field.battle.options, Names(names[: len(field.cruxes)]))
    presenter.recent = field.events
    return presenter


def drawn(field, seat, *chosen):
    offer = ENGINE.offer(field.state, seat, chosen) if chosen else None
    return shown(field).picture(ENGINE.view(field.state, seat), chosen, offer)


def asked(field, *chosen):
    offer = ENGINE.offer(field.state, field.seat, chosen)
    return shown(field).prompt(ENGINE.view(field.state, field.seat), chosen, offer)


def copies(image, sprite):
    """The top left corner of each place where a sprite can be seen whole."""
    width, height = sprite.size
    row = sprite.crop((4, height // 2, width - 4, height // 2 + 1)).convert("RGB").tobytes()
    pixels, found, at = image.tobytes(), [], -1
    while (at := pixels.find(row, at + 1)) >= 0:
        y, x = divmod(at // 3, image.width)
        there = image.crop((x - 4, y - height // 2, x - 4 + width, y - height // 2 + height))
        over = there.copy()
        over.paste(sprite, (0, 0), sprite)
        if over == there:
            found.append((x - 4, y - height // 2))
    return found


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_the_roll_just_made_is_drawn_as_dice_with_its_damage(viewer):
    field = duel("Gun", pieces=[crater(18, 10, 2)]).arm(1, "Plate").set(1, shields=3)
    field.do("attack", 6, 4, 2)
    (roll,) = rolls.latest(field.events, viewer)
    assert roll.dice == [(6, colours.HAZARD), (4, colours.CHALK), (2, rolls.MISS)]
    # 8 + 5, halved to 7 by the crater, less Armor 2.
    assert (roll.needed, roll.losses) == ("4+", {"shield": 3, "health": 2})
    image = drawn(field, viewer)
    for face, colour in roll.dice[:2]:
        ((_, top),) = copies(image, artwork.piece(f"die-{face}", 62, colour))
        assert top > image.height - rolls.HEIGHT - rack.ROW - 10
    assert "**Ann hit you for 5. Do you react?**" in asked(field).question


def test_your_own_dice_stay_in_sight_when_the_fire_is_returned():
    field = duel("Gun").arm(1, "Pair")
    moves = (("attack", 1, 1, 1), ("react", 4), ("attack", 5, 5))
    events = [event for move in moves for event in field.do(*move).events]
    own, returned = rolls.latest(events, 0)
    assert (own.title, own.outcome, own.losses) == ("Gun", "Miss", {})
    assert (returned.title, returned.losses) == ("Pair", {"shield": 10})


def test_under_a_template_each_viewer_sees_their_own_damage():
    field = Field((10, 10), (20, 10), (20, 13)).arm(0, "Bomb").do("attack bomb p2", 4, 1, 1)
    losses = [rolls.latest(field.events, viewer)[0].losses for viewer in (1, 2)]
    assert losses == [{"shield": 5}, {"shield": 2}]


def test_only_the_cards_that_can_be_used_now_are_lit():
    field = duel("Gun", "Sword", "Plate").give(0, "Jets", "Freeze", "Rouse")

    def lit():
        rows = rack.shelves(field.battle, 0, field.state.hands[0], None)
        return {card.name: lit for row in rows for shelf in row for card, lit in shelf.cards}

    # The enemy is past a sword's reach, and there is no node to wake.
    unusable = dict.fromkeys(("Sword", "Plate", "Rouse"), False)
    assert lit() == {"Gun": True, "Jets": True, "Freeze": True, **unusable}
    field.do("attack gun", 1, 1, 1)
    assert not any(lit().values()), "it is the enemy who must decide"
    field.do("pass")
    assert (lit()["Gun"], lit()["Freeze"]) == (False, True)


def test_a_move_closes_in_and_every_destination_has_its_letter_in_frame():
    field = duel("Gun", gap=1, pieces=[wall(8, 13, 12, 14)], nodes=[(10, 4)])
    view, offer = ENGINE.view(field.state, 0), ENGINE.offer(field.state, 0, ("move",))
    step = Step(field.battle, 0, view.hand, ("move",), offer)
    top = roster.height(field.battle)
    plan = Plan(Canvas(1), field.battle.map, picture.camera_for(view, step, top, 1000 - top))
    assert plan.scale > 800 / 36
    image = drawn(field, 0, "move")
    for choice, point in zip(asked(field, "move").choices, step.points, strict=True):
        ((left, top),) = copies(image, artwork.pin(choice.label[0]))
        x, y = plan.at(point)
        assert max(abs(left + 21 - x), abs(top + 21 - y)) <= 88


def test_a_device_is_offered_by_a_letter_that_is_on_the_map():
    field = duel(gap=12, nodes=[(10, 18)]).give(0, "Mine")
    letters = [choice.label.split(" · ")[0] for choice in asked(field, "play").choices]
    assert letters == ["A", "B", "C"]
    assert all(copies(drawn(field, 0, "play"), artwork.pin(letter)) for letter in letters)


def test_a_device_under_a_crux_can_be_seen():
    field = duel().give(0, "Mine").do("play mine 10,10")
    mine = artwork.device(DeviceKind.MINE, 0, 42)
    # Less the corner that has its owner's token.
    assert copies(drawn(field, None), mine.crop((10, 17, 32, 40)))


def test_an_enemy_out_of_frame_is_signposted():
    field = Field((3, 3), (33, 33))
    assert len(copies(drawn(field, 0, "move"), artwork.numeral(1, 36).crop((4, 4, 32, 32)))) == 1


def test_only_trails_made_since_you_acted_are_drawn():
    field, seen = duel(), []
    for move in ("move 10,13", "end", "move 18,13", "end"):
        seen += field.do(move).events
    assert [mark.seat for mark in battlefield.fresh_marks(field.battle, 0, seen)] == [1]
    field.do("move 10,15")
    assert [mark.seat for mark in battlefield.fresh_marks(field.battle, 0, field.events)] == [0]


def test_teams_are_marked_on_the_map_and_not_by_letters():
    points, top = ((5, 5), (15, 5), (25, 5), (15, 15)), 170
    maps = [drawn(Field(*points, teams=teams), None) for teams in (True, False)]
    assert ImageChops.difference(*(each.crop((0, top, 800, 900)) for each in maps)).getbbox()
    assert not {name.split()[-1] for name in ArenaPresenter.side_names} & set(words.LETTERS)


def test_a_facing_that_exposes_your_back_says_so_on_its_button():
    warned = [choice.part for choice in asked(duel(), "face").choices if "⚠️" in choice.label]
    assert warned == [Facing.SW, Facing.W, Facing.NW]


def test_every_card_has_an_emblem_and_each_crux_its_own_miniature():
    cards = house_pack().cards.values()
    assert all(artwork.piece(artwork.emblem(card), 44).getbbox() for card in cards)
    assert len({artwork.emblem(card) for card in cards if card.type == "crux"}) == 4


def test_the_fullest_picture_is_within_its_limits():
    points = [(8, 8), (14, 8), (20, 8), (8, 14), (14, 14), (20, 14)]
    field = Field(*points, teams=True, mode="hill", nodes=[(x + 3, y + 3) for x, y in points])
    field.arm(0, "Bomb", "Gun", "Sidearm", "Sidearm", "Plate", "Jets")
    field.give(0, "Strike", "Mine", "Fetch", "Smoke", "Sword", "Spray")
    rng, kinds = Random(1), cycle(DeviceKind)
    field.battle.devices = tuple(
        Device(FIRST_DEVICE + n, kind, kind.title(), n % 6, (rng.randint(2, 28), 3 + n), 10, 2)
        for n, kind in zip(range(12), kinds, strict=False)
    )
    field.do("attack bomb p2", 6, 5, 1)
    presenter = shown(field, [name * 10 for name in NAMES])
    image = presenter.picture(ENGINE.view(field.state, 0))
    assert image.height <= 1000
    assert len(encode(image)) <= LARGEST_PICTURE


@pytest.mark.parametrize(
    ("notation", "name"),
    [
        ("attack Siege Mortar p2", "Fire Siege Mortar at Bob"),
        ("attack Gun d1", "Fire Gun at device D1"),
        ("move 12,20 face ne", "Move to 12,20"),
        ("swap Gun left-primary", "Swap in Gun"),
        ("equip all", "Equip all that fit"),
        ("play Patch", "Play Patch"),
        ("play Freeze p2", "Play Freeze on Bob"),
        ("face ne", "Face north-east"),
    ],
)
def test_a_move_is_named_in_the_games_words(notation, name):
    assert shown(duel()).name_move(notation) == name


def test_an_attack_is_recapped_in_two_short_lines():
    field = duel("Gun").set(1, shields=3).do("attack", 6, 4, 2)
    assert list(filter(None, map(shown(field).brief, field.events))) == [
        "🎯 Ann attacks Bob with **Gun**.",
        "💥 Bob loses 3 Shields and **10 Health**.",
    ]
