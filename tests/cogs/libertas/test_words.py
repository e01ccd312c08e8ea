import pytest
import typer
from typer.testing import CliRunner

from cogs.language.text import Names
from cogs.libertas import GAME
from cogs.libertas.presenter import LibertasPresenter
from engines.errors import IllegalMove
from engines.libertas import ENGINE
from engines.libertas.moves import Reason
from tests.engines.libertas.positions import occupying, play, position

NAMES = ("Ada", "Bo", "Cy")


def presenter(state):
    return LibertasPresenter(state.options, Names(NAMES[: len(state.racks)]))


def text(sections):
    return "\n".join(f"{section.title}\n{section.text}" for section in sections)


def prompt(state, *chosen):
    return presenter(state).prompt(ENGINE.view(state, 0), chosen, ENGINE.offer(state, 0, chosen))


def choices(state, *chosen):
    return {choice.part: (choice.label, choice.detail) for choice in prompt(state, *chosen).choices}


def test_each_take_says_what_it_scores():
    state = position(". B1 / . R1 / / / / / . . . . . G2 R9", "R5", ("R2 R3", "", ""))
    assert choices(state) == {
        "R1": (
            "Red 1 at T2 · +1560",
            "Frees 2 squares and a line (+1440), adds 120 to your rack",
        ),
        "R9": ("Red 9 at Z7 · +1020", "Frees a line (+960), adds 60 to your rack"),
    }


def test_a_move_that_ends_the_game_says_so_and_is_confirmed():
    state = position("R1 R2 B1 / B3 B4 B6", "G1")
    shown, view = presenter(state), ENGINE.view(state, 0)
    assert shown.confirmation(view, ("R1",)) is None
    play(state, "R1")
    state.turn, view = 0, ENGINE.view(state, 0)
    assert choices(state)["R2"][1] == "Scores nothing yet, ends the game"
    assert "the game ends" in shown.confirmation(view, ("R2",))


def test_each_cell_of_a_placement_says_what_it_costs():
    state = occupying(". B1 B2 B3 B4 B5 B6 / Y1 Y2", "R5", ("R1 R2", "", ""))
    assert choices(state, "R1", "row1") == {"S1": ("S1 · −500", "Occupies a square and a line")}
    assert choices(state, "R1", "row7")["Z7"] == ("Z7 · free", "")


def test_the_hand_shows_the_best_split_and_its_worth():
    state = position("R1", "R5", ("R4 R5 R6 L B9", "", ""), bonuses=(240, 0, 0))
    assert text(presenter(state).hand(ENGINE.view(state, 0))).splitlines()[:5] == [
        "Your rack is worth 700",
        "Red run: R4 R5 R6 L = 200",
        "1 Libertas card = 500",
        "Left over: B9",
        "Your score is 940",
    ]


def all_that_is_shown(state, seat):
    shown, view = presenter(state), ENGINE.view(state, seat)
    seen = [shown.summary(view), shown.board_text(view), shown.picture(view).tobytes()]
    if seat is not None:
        order = shown.order_prompt(view, (), ENGINE.order_offer(state, seat, ()))
        seen += [shown.hand(view), prompt(state), order, shown.confirmation(view, ("R1",))]
    return seen


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(("racks", "same"), [("hidden", True), ("open", False)])
def test_a_player_is_never_shown_a_hidden_rack_that_they_could_have_remembered(seat, racks, same):
    one, other = (
        position("R1 R2 B1", "R5", ("Y1", *held))
        for held in (("G1 G2 G3", "B5 L B9"), ("G1 B5 L", "G2 G3 B9"))
    )
    one.options = other.options = ENGINE.options_type(racks=racks)
    assert (all_that_is_shown(one, seat) == all_that_is_shown(other, seat)) is same


def test_the_public_score_leaves_out_even_your_own_hidden_rack():
    state = position("R1", "R5", ("R4 R5 R6", "", ""), bonuses=(240, 0, 0))
    assert "Ada: **240** so far, and 3 cards face down" in text(
        presenter(state).summary(ENGINE.view(state, 0))
    )


@pytest.mark.parametrize(("small", "figures"), [(False, (1440, 1300, 2740)), (True, (72, 65, 137))])
def test_the_log_and_the_final_post_give_every_figure(small, figures):
    freed, rack, total = figures
    state = position(". B2 / . R1", "R5", ("B1 G1 L", "Y4", ""), small_scores=small)
    shown = presenter(state)
    assert [shown.tell(event) for event in play(state, "R1")] == [
        f"Ada takes Red 1 from T2, freeing 2 squares and a line: **+{freed}**.",
        "There is nothing that Bo can take, so the racks are scored.",
    ]
    view = ENGINE.view(state, None)
    finale = text(shown.finale(view, ENGINE.result(state)))
    assert finale.startswith(f"Ada: {total}\nThree 1s: R1 B1 G1 L = ")
    assert "Bo: 0\nLeft over: Y4" in finale
    assert f"Your rack scored {rack}" in text(shown.hand(ENGINE.view(state, 0)))


def test_the_text_board_gives_every_cell_and_what_can_be_taken():
    state = position("R1 . L / . . O / B5", "R5")
    board = text(presenter(state).board_text(ENGINE.view(state, None)))
    assert "S1 Red 1, T1 empty, U1 Libertas card, V1 empty" in board
    assert "Can be taken\nRed 1 at S1 (+240) and Blue 5 at S3 (+1440)" in board


@pytest.mark.parametrize("reason", Reason)
def test_every_refusal_has_words(reason):
    error = IllegalMove(reason, card=4, cell=0, last=12, count=3)
    assert presenter(position("")).refusal(error).endswith(".")


def score(*arguments):
    app = typer.Typer()
    app.command()(*GAME.commands)
    return CliRunner().invoke(app, arguments)


@pytest.mark.parametrize("arguments", [["R4 R5 R6 L"], ["r4,", "r5,", "red", "6", "l"]])
def test_the_console_prints_the_split_and_then_the_total(arguments):
    run = score(*arguments)
    assert (run.exit_code, run.stdout) == (
        0,
        "Red run: R4 R5 R6 L = 200\n1 Libertas card = 500\n700\n",
    )


def test_the_console_can_use_small_scores():
    assert score("R4 R5 R6 L", "--small-scores").stdout.splitlines()[-1] == "35"


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("R4 P5", '"P5" is not a card'),
        ("R4 {x}\x1b", '"x" is not a card'),
        ("R4 4r", "Red 4 (R4) is given twice"),
        ("L L L L L", "only 4"),
        ("O", "Ocupante"),
        ("", "no cards"),
        ("R" * 5000, "too long"),
    ],
)
def test_the_console_names_what_is_wrong_and_prints_no_total(typed, complaint):
    run = score(typed)
    assert (run.exit_code, run.stdout) == (2, "")
    assert complaint in run.stderr
