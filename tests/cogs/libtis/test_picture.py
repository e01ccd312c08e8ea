from cogs.drawing.png import encode
from cogs.libtis import tiles
from cogs.libtis.symbols import GOLD, bonus_emblem, card_emblem, scene
from cogs.presenter import LARGEST_PICTURE
from engines.libtis import ENGINE
from engines.libtis.cards import Bonus, Card, Location
from tests.cogs.libtis.test_words import presenter
from tests.engines.libtis.tables import position, type_move


def test_every_card_and_location_has_an_emblem_of_its_own():
    emblems = [card_emblem(card, 92) for card in Card]
    emblems += [bonus_emblem(bonus, 42) for bonus in Bonus]
    emblems += [scene(place, 188) for place in Location]
    assert len({emblem.tobytes() for emblem in emblems}) == 20 + 7 + 8


def test_the_last_picture_leads_with_whoever_wins_once_bonuses_count():
    state = position("", players=3)
    state.turn = None
    state.bonuses = [Bonus.END, Bonus.WINDFALL, Bonus.CALAMITY]
    # Ann has 12 in chips. Bob has 3, and 12 for the most Knots. Cy has the only Leaf.
    state.chips = [[2, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1], [0, 0, 0, 1, 0, 0]]

    def winners_row(*names):
        row = presenter(names).picture(ENGINE.view(state, None)).crop((20, 100, 780, 220))
        assert max(row.getcolors(10_000))[1] == GOLD
        return row.tobytes()

    assert winners_row("Ann", "Bob", "Cy") == winners_row("Eve", "Bob", "Flo")
    assert winners_row("Ann", "Bob", "Cy") != winners_row("Ann", "Gus", "Cy")


def test_the_latest_move_is_marked_at_both_ends():
    state = position("author bard", sea=(1,))
    events = type_move(state, "author forest sea")
    view, shown = ENGINE.view(state, None), presenter()
    board = tiles.marked(view, events)
    assert (board[Location.FOREST].came, board[Location.SEA].went) == ({0}, {0})
    unmarked = shown.picture(view).tobytes()
    shown.recent = events
    assert shown.picture(view).tobytes() != unmarked


def test_a_location_on_offer_shows_what_everyone_would_gain_or_lose():
    view = ENGINE.view(position("huntress", forest=(0, 1)), 0)
    board = tiles.previewed(view, 0, [Location.MOUNTAIN, Location.FOREST], None)
    assert [tile.changes for tile in board if tile.lit] == [{0: 6}, {0: 4, 1: -2}]


def test_a_cube_that_moves_is_priced_with_what_it_gives_up():
    view = ENGINE.view(position("huntress", forest=(1,)), 0)
    board = tiles.previewed(view, 0, [Location.MOUNTAIN, Location.FOREST], None, moving=True)
    # A Moon at the Mountain, for the Moon at the Forest. No cube can move to the Forest.
    assert [tile.changes for tile in board if tile.lit] == [{0: 0}]


def test_the_fullest_board_is_small_enough():
    state = position("watchman light-keeper consul merchant", supply=0, players=5)
    state.round = 3
    state.cubes = [[1 + ((place + seat) % 4 == 0) for place in Location] for seat in range(5)]
    view, shown = ENGINE.view(state, 0), presenter([letter * 20 for letter in "ABCDE"])
    for chosen in ((), ("light-keeper",), ("light-keeper", "sea")):
        picture = shown.picture(view, chosen, ENGINE.offer(state, 0, chosen))
        assert len(encode(picture)) <= LARGEST_PICTURE
