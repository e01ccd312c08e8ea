import pytest

from engines.errors import AmbiguousMove, IllegalMove, UnreadableMove
from engines.libertas import ENGINE
from engines.libertas.moves import Reason
from engines.libertas.reading import BadRack, RackFault, read_rack
from tests.engines.libertas.positions import occupying, position, rack


@pytest.mark.parametrize(
    "typed",
    [
        "R4 R5 B10 L",
        "r4, r5, b10, l",
        "r4,r5,b10,l,",
        "4R 5R 10B L",
        "red 4, red 5, blue 10, Libertas",
        "red 4 red 5 blue 10 libertas card",
        "4 red 5 red 10 blue lib",
        "red 4, 5 red; 10B + L",
        "red 4 5 blue 10 L",
        "red 4, 5, blue 10 and a Libertas",
        "4 and 5 of red, the 10 of blue, L.",
        "Red: 4 5\r\nBlue: 10\r\nL\r\n",
        "R4R5B10L",
        "4r5r10bl",
        "red-4 r-5 10-blue L",
        "R 4 R 5 B 10 L",
        "\ufeff  R04\tR5\u00a0B10 L ",
        "Ｒ４ Ｒ５ Ｂ１０ Ｌ",
        "🔴4 🟥 5 🔵10 L",
        "['R4', 'R5', 'B10', 'L']",
        "`R4 R5 B10 L`",
    ],
)
def test_a_rack_is_read_as_people_type_it(typed):
    assert read_rack(typed) == rack("R4 R5 B10 L")


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("R4 P5", "P5"),
        ("R12", "R12"),
        ("R0", "R0"),
        ("red 12", "red 12"),
        ("12 red", "12 red"),
        ("purple 4", "purple"),
        ("4 purple", "4 purple"),
        ("R4 red", "red"),
        ("R4 7", "7"),
        ("R4-R6", "R4-R6"),
        ("R4-6", "R4-6"),
        ("red 4 5 blue", "blue"),
        ("red 4, 2 L", "2 L"),
        ("L2", "L2"),
        ("R٤", "R٤"),
    ],
)
def test_an_unknown_card_is_named_and_nothing_is_guessed(typed, word):
    with pytest.raises(BadRack) as error:
        read_rack(typed)
    assert (error.value.reason, error.value.facts) == (RackFault.UNKNOWN_CARD, {"word": word})


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("R4 B1 red 4", RackFault.GIVEN_TWICE),
        ("L L L L L", RackFault.TOO_MANY_LIBERTAS),
        ("R4 O", RackFault.OCUPANTE),
        (" , ", RackFault.EMPTY),
        ("R4 " * 400, RackFault.TOO_LONG),
    ],
)
def test_an_impossible_rack_is_refused(typed, fault):
    with pytest.raises(BadRack) as error:
        read_rack(typed)
    assert error.value.reason is fault


def read(state, typed):
    return ENGINE.notation(ENGINE.parse(state, 0, typed))


BOARD = "R5 B5 . L / G1 O"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((text, "take R5") for text in ("r5", "5R", "Take red 5", "red-5", "s1", "R5@S1", "1s")),
        ("b5", "take B5"),
        *((text, "take L at V1") for text in ("l", "take the Libertas card", "v1", "L v1")),
        *(
            (text, "move T2 to W3")
            for text in ("t2 w3", "T2-W3", "t2->w3", "t2 → w3", "O w3", "move ocupante to w3")
        ),
        ("move w3", "move T2 to W3"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, move):
    assert read(position(BOARD, "R1"), typed) == move


@pytest.mark.parametrize("typed", ["r5 u4", "U4 R5", "put red 5 on u4", "place 5r at U4", "R5-U4"])
def test_a_placement_is_read_as_people_type_it(typed):
    assert read(occupying("", "R1", ("R5", "", "")), typed) == "place R5 at U4"


@pytest.mark.parametrize("typed", ["", "take", "r5 b5", "s1 s2 s3", "r12", "a1", "r5 s1 s2", "5"])
def test_nonsense_is_unreadable(typed):
    with pytest.raises(UnreadableMove):
        read(position(BOARD, "R1"), typed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("take O", Reason.OCUPANTE_STAYS),
        ("t2", Reason.OCUPANTE_STAYS),
        ("u1", Reason.CELL_EMPTY),
        ("r5 t1", Reason.NOT_THERE),
        ("move t2", Reason.NEEDS_CELL),
        ("O", Reason.NEEDS_CELL),
    ],
)
def test_a_move_that_does_not_fit_the_board_says_why(typed, reason):
    with pytest.raises(IllegalMove) as error:
        read(position(BOARD, "R1"), typed)
    assert error.value.reason is reason


def test_the_small_board_has_no_sixth_column_and_no_ocupante():
    for typed, reason in (("x1", Reason.NO_SUCH_CELL), ("O", Reason.NOT_ON_BOARD)):
        with pytest.raises(IllegalMove) as error:
            read(position("R1", "R2", racks=("", "")), typed)
        assert error.value.reason is reason


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [("L", ("take L at S1", "take L at V1")), ("O s7", ("move S3 to S7", "move T3 to S7"))],
)
def test_two_cards_alike_must_be_told_apart(typed, meanings):
    with pytest.raises(AmbiguousMove) as error:
        read(position("L . . L / / O O", "R1"), typed)
    assert error.value.meanings == meanings


@pytest.mark.parametrize(
    ("typed", "flags"),
    [
        ("4H 5H 6H", "R4 R5 R6"),
        ("4h5h6h", "R4 R5 R6"),
        ("H4, S10, C-J, DA", "R4 B10 G11 Y1"),
        ("AS TS JS 1D 11D", "B1 B10 B11 Y1 Y11"),
        ("A♥ 2♠️ 3 ♣ ♦4", "R1 B2 G3 Y4"),
        ("hearts 4, 5, 6; 7 8 of clubs", "R4 R5 R6 G7 G8"),
        ("a ten of diamonds, A of clubs and the Jack of Spades", "Y10 G1 B11"),
        ("4H QH, king of clubs, Q, L", "R4 L L L L"),
    ],
)
def test_ordinary_playing_cards_stand_for_flags(typed, flags):
    assert read_rack(typed) == read_rack(flags)
