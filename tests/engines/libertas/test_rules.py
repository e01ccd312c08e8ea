from collections import Counter

import pytest

from engines.chance import QuickChance
from engines.contract import Setup
from engines.errors import IllegalMove
from engines.libertas import ENGINE
from engines.libertas.cards import CODES, LIBERTAS, NO_CARD
from engines.libertas.events import OccupationBegan, Passed
from engines.libertas.moves import Reason
from engines.libertas.options import LibertasOptions
from engines.libertas.state import Phase
from tests.engines.libertas.positions import legal, occupying, play, position, rack


def deal(players, seed=0, **options):
    return ENGINE.start(LibertasOptions(**options), [Setup()] * players, QuickChance(seed))[0]


def refused(state, typed):
    before = state.copy()
    with pytest.raises(IllegalMove) as error:
        play(state, typed)
    assert state == before
    return error.value.reason


def takes(state):
    return {move for move in legal(state) if move.startswith("take")}


@pytest.mark.parametrize(
    ("players", "side", "highest", "libertas", "ocupantes"),
    [(2, 5, 6, 1, 0), (3, 7, 11, 3, 2), (4, 7, 11, 4, 1)],
)
def test_the_deal_fills_the_board_and_any_flag_may_be_taken_first(
    players, side, highest, libertas, ocupantes
):
    state = deal(players)
    flags = [f"{colour}{number}" for colour in "RBGY" for number in range(1, highest + 1)]
    dealt = Counter(CODES[card] for card in state.board.cards if card != NO_CARD)
    assert dealt == Counter(flags + ["L"] * libertas + ["O"] * ocupantes)
    assert (state.board.side, state.board.empty) == (side, [])
    assert legal(state) == {f"take {flag}" for flag in flags}


def test_any_seat_may_be_drawn_to_start():
    assert {deal(4, seed).turn for seed in range(40)} == {0, 1, 2, 3}


def test_a_flag_must_match_in_colour_or_number_wherever_it_lies():
    state = position("R1 B1 B5 / / / / / / G2 . . . . . R11", "R5")
    assert takes(state) == {"take R1", "take B5", "take R11"}
    assert refused(state, "B1") is Reason.NO_MATCH
    assert refused(state, "R2") is Reason.NOT_ON_BOARD
    assert refused(state, "place R1 at S3") is Reason.NO_PLACING_YET
    play(state, "B5")
    assert (takes(state), state.racks[0], state.turn) == ({"take B1"}, rack("B5"), 1)


@pytest.mark.parametrize(
    ("board", "bonus"),
    [
        ("R1 B1 / B2", 0),
        ("R1 . B1 / / B2", 240),
        ("R1 / B2", 960),
        ("R1 B1", 960),
        # Two squares and a line
        (". B1 / . R1", 1440),
        ("/ . R1", 4 * 240 + 2 * 960),
        # An Ocupante fills its cell.
        ("R1 . O / . O / B2", 0),
        # An empty diagonal is not a line.
        ("R1 B1 / B2 . B3", 0),
    ],
)
def test_a_take_scores_each_square_and_line_that_it_empties(board, bonus):
    state = position(board, "R5")
    play(state, "R1")
    assert state.bonuses == [bonus, 0, 0]


def test_the_small_board_has_its_own_edges():
    state = position("/ / / / . . . . R1", "R5", racks=("", ""))
    play(state, "R1")
    assert state.bonuses[0] == 240 + 2 * 960


def test_a_libertas_card_is_taken_only_to_free_something_and_keeps_the_last_flag():
    state = position("L R1 G3 / R2 B2 / B4", "R5")
    assert refused(state, "L") is Reason.FREES_NOTHING
    play(state, "R1", "R2", "B2", "L")
    assert (state.bonuses[0], state.racks[0]) == (240, rack("R1 L"))
    assert takes(state) == {"take B4"}


def test_an_ocupante_moves_to_any_empty_cell_and_never_scores():
    state = position("O / / . . R1", "R5")
    assert len(legal(state) - takes(state)) == 47
    assert refused(state, "s1 u3") is Reason.CELL_FILLED
    assert refused(state, "s1 s1") is Reason.CELL_FILLED
    assert refused(state, "u3 s2") is Reason.NOT_THERE
    play(state, "s1 z7")
    assert (state.bonuses, state.racks, state.turn) == ([0, 0, 0], [0, 0, 0], 1)
    assert takes(state) == {"take R1"}


@pytest.mark.parametrize("players", [3, 4])
def test_a_round_of_ocupante_moves_forces_a_take(players):
    state = position("O R1 R2", "R5", racks=[""] * players)
    play(state, *(f"O s{row + 2}" for row in range(players)))
    assert legal(state) == {"take R1", "take R2"}
    assert refused(state, "O z7") is Reason.MUST_TAKE
    play(state, "R1", "O z7")


def test_the_game_ends_when_nothing_can_be_taken_though_an_ocupante_could_move():
    state = position("R1 B2 O", "R5")
    play(state, "R1")
    assert ENGINE.waiting(state) == ()


def test_a_libertas_card_keeps_the_game_going_until_an_ocupante_blocks_it():
    state = position("L . B2 / / B3 . . . R1 O", "R5")
    play(state, "R1")
    assert takes(state) == {"take L at S1"}
    play(state, "O t2")
    assert ENGINE.waiting(state) == ()


@pytest.mark.parametrize(("small", "divisor"), [(False, 1), (True, 20)])
def test_level_scores_share_the_win(small, divisor):
    racks = ("R2 R3", "B5 G5 Y5", "G1")
    state = position("R1 B2 / B3", "R5", racks, bonuses=(600, 240, 480), small_scores=small)
    play(state, "R1")
    result = ENGINE.result(state)
    assert result.scores == (720 // divisor, 720 // divisor, 480 // divisor)
    assert result.breakdown[0] == {"freed": 600 // divisor, "rack": 120 // divisor}
    assert (result.winners, result.places) == ((0, 1), (1, 1, 3))


# The occupation


@pytest.mark.parametrize(
    ("racks", "bonuses", "first", "leader"),
    [
        (("", "G1", "G2"), (0, 0, 240), 0, 2),
        # Combinations count.
        (("", "B5 G5 Y5", "G2"), (0, 0, 240), 0, 1),
        # The highest scorer holds no flag.
        (("", "L", "G2"), (0, 960, 240), 0, 2),
        # Level scorers go in turn order, which starts from the first player.
        (("", "G1", "G2"), (0, 240, 240), 0, 1),
        (("", "G1", "G2"), (0, 240, 240), 2, 2),
    ],
)
def test_the_highest_scorer_with_a_flag_leads_the_occupation(racks, bonuses, first, leader):
    state = position("R1 B2 / B3", "R5", racks, bonuses, first, occupation=True)
    assert isinstance(play(state, "R1")[-1], OccupationBegan)
    assert ENGINE.waiting(state) == (leader,)
    assert None not in ENGINE.view(state, None).racks


def test_there_is_no_occupation_if_nobody_holds_a_flag():
    state = position("L", "R5", occupation=True)
    play(state, "L")
    assert state.phase is Phase.OVER


def test_the_first_placement_is_any_flag_anywhere_and_is_paid_for():
    state = occupying(". B2 / B3 B4", None, ("G1 Y7 L", "G5", "G6"))
    assert len(legal(state)) == 2 * 46
    assert refused(state, "L s1") is Reason.FLAG_FIRST
    assert refused(state, "G5 s1") is Reason.NOT_IN_RACK
    assert refused(state, "G1 t1") is Reason.CELL_FILLED
    assert refused(state, "G1") is Reason.NEEDS_CELL
    assert refused(state, "take B2") is Reason.NO_MORE_TAKING
    play(state, "G1 s1")
    assert state.penalties == [100, 0, 0]


ALMOST = ". B1 B2 B3 B4 B5 B6 / Y1 Y2"


def test_a_placed_flag_must_match_and_scores_may_go_below_zero():
    state = occupying(ALMOST, "R5", ("R1 G7", "", ""))
    assert refused(state, "G7 s1") is Reason.NO_MATCH
    play(state, "R1 s1")
    result = ENGINE.result(state)
    assert (result.scores, result.winners) == ((-500, 0, 0), (1, 2))
    assert result.breakdown[0] == {"freed": 0, "rack": 0, "occupied": -500}


def test_a_rack_keeps_its_score_as_it_empties():
    state = occupying("", None, ("R4 R5 R6", "", ""))
    play(state, "R4 s1", "R5 u1", "R6 w1")
    assert ENGINE.result(state).scores == (120, 0, 0)


def test_a_libertas_card_must_complete_something_and_is_free():
    state = occupying(ALMOST + " / / O", "R5", ("L G7", "R1 G8", ""))
    assert legal(state) == {"place L at S1", "place L at U2"}
    assert refused(state, "L z7") is Reason.COMPLETES_NOTHING
    assert refused(state, "O s1") is Reason.MUST_PLACE
    play(state, "L s1")
    assert state.penalties == [0, 0, 0]
    assert {move.split()[1] for move in legal(state)} == {"R1"}


def test_a_player_who_cannot_place_moves_an_ocupante_at_double_the_price():
    state = occupying(ALMOST + " / / O", "R5", ("G7", "R1", ""))
    assert legal(state) == {"move S4 to S1", "move S4 to U2"}
    assert refused(state, "O z7") is Reason.COMPLETES_NOTHING
    play(state, "O s1")
    assert state.penalties == [200 + 800, 0, 0]


def test_an_ocupante_cannot_complete_a_square_that_it_leaves_so_its_player_passes():
    state = occupying(". O / B1 B2", "R5", ("R1", "G7", "R2"))
    events = play(state, "R1 z7")
    assert events[1:] == [Passed(1)]
    assert ENGINE.waiting(state) == (2,)


def test_a_player_with_no_cards_is_skipped_without_moving_an_ocupante():
    state = occupying(ALMOST + " / / O", "R5", ("R1", "", "R2"))
    assert len(play(state, "R1 z7")) == 1
    assert ENGINE.waiting(state) == (2,)


def test_the_game_ends_as_soon_as_nobody_can_place():
    state = occupying(ALMOST + " / / O", "R5", ("R1", "G7", "G8"))
    play(state, "R1 z7")
    assert ENGINE.waiting(state) == ()
    assert state.penalties == [0, 0, 0]


# Steps, chance, orders and secrets


def test_more_than_25_choices_are_asked_for_by_row():
    state = deal(4)
    offer = ENGINE.offer(state, state.turn, ())
    assert (offer.kind, len(offer.parts)) == ("row", 7)
    in_row = ENGINE.offer(state, state.turn, ("row2",)).parts
    assert set(in_row) == {CODES[card] for card in state.board.cards[7:14] if card < LIBERTAS}
    assert ENGINE.offer(deal(2), 0, ()).kind == "card"
    for state, card in (
        (position("O R1", "R5"), "O@S1"),
        (occupying("B1 B2", None, ("R1", "", "")), "R1"),
    ):
        assert ENGINE.offer(state, 0, (card,)).kind == "row"
        assert ENGINE.offer(state, 0, (card, "row1")).parts == ("U1", "V1", "W1", "X1", "Z1")
        assert ENGINE.offer(state, 0, (card, "row1", "U1")) is None


def test_a_rack_too_big_for_a_menu_is_asked_for_by_colour():
    state = occupying("", None, (" ".join(CODES[:30]), "", ""))
    assert ENGINE.offer(state, 0, ()).parts == ("red", "blue", "green")
    assert ENGINE.offer(state, 0, ("green",)).parts == CODES[22:30]


@pytest.mark.parametrize(
    "state",
    [
        position("L R1 . L / R2 B5 . . O", "R5"),
        occupying(ALMOST, "R5", ("R1 G7 L", "", "")),
    ],
)
def test_a_random_move_is_uniform(state):
    chance, moves = QuickChance(1), ENGINE.moves(state, 0)
    drawn = Counter(ENGINE.random_move(state, 0, chance) for _ in range(200 * len(moves)))
    assert set(drawn) == set(moves)
    assert 140 < min(drawn.values()) <= max(drawn.values()) < 260


def test_a_queued_move_is_played_only_if_it_is_legal_by_then():
    state = position("R1 R2 B1 G3 O / L G4 / G5", "R5")
    assert "B1" in ENGINE.order_offer(state, 1, ()).parts
    assert ENGINE.order_offer(state, 1, ("B1",)) is None
    scope = ENGINE.order_scope(state, 1)
    play(state, "R1")
    assert ENGINE.order_scope(state, 1) == scope
    assert ENGINE.notation(ENGINE.obey(state, 1, ("blue", "B1"))) == "take B1"
    assert ENGINE.notation(ENGINE.obey(state, 1, ("O@W1", "row7", "Z7"))) == "move W1 to Z7"
    for order in (("R1",), ("G3",), ("L@S2",), ("O@S7", "Z7"), ("O@W1", "T1")):
        assert ENGINE.obey(state, 1, order) is None


def test_an_order_lapses_with_its_phase_and_an_empty_rack_gives_none():
    state = position("R1 B2 / B3", "R5", ("", "G1", ""), occupation=True)
    scope = ENGINE.order_scope(state, 1)
    play(state, "R1")
    assert ENGINE.order_scope(state, 1) not in (scope, None)
    assert ENGINE.order_scope(state, 2) is None
    assert ENGINE.order_offer(state, 1, ()).parts == ("G1",)


def test_a_seat_remembers_the_takes_but_a_spectator_has_to_guess():
    state, chance = deal(3), QuickChance(5)
    for _ in range(9):
        play(state, min(takes(state)))
    assert ENGINE.view(state, 1).racks == (None, state.racks[1], None)
    assert ENGINE.imagine(ENGINE.view(state, 1), chance) == state
    guesses = {tuple(ENGINE.imagine(ENGINE.view(state, None), chance).racks) for _ in range(9)}
    assert len(guesses) > 1
    assert {sum(racks) for racks in guesses} == {sum(state.racks)}
