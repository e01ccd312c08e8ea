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
        "R1": ("Red 1 · +1560", "Frees 2 squares and 1 line (+1440). Adds 120 to your rack."),
        "R9": ("Red 9 · +1020", "Frees 1 line (+960). Adds 60 to your rack."),
    }


def test_a_move_that_ends_the_game_says_so_and_is_confirmed():
    state = position("R1 R2 B1 / B3 B4 B6", "G1")
    shown, view = presenter(state), ENGINE.view(state, 0)
    assert shown.confirmation(view, ("R1",)) is None
    play(state, "R1")
    state.turn, view = 0, ENGINE.view(state, 0)
    assert choices(state)["R2"] == ("Red 2", "Ends the game.")
    assert "the game ends" in shown.confirmation(view, ("R2",))


def test_each_cell_of_a_placement_says_what_it_costs():
    state = occupying(". B1 B2 B3 B4 B5 B6 / Y1 Y2", "R5", ("R1 R2", "", ""))
    assert choices(state, "R1", "row1") == {"S1": ("S1 · −500", "Fills 1 square and 1 line.")}
    assert choices(state, "R1", "row7")["Z7"] == ("Z7 · free", "")


def test_the_hand_shows_the_best_split_and_its_worth():
    state = position("R1", "R5", ("R4 R5 R6 L B9", "", ""), bonuses=(240, 0, 0))
    assert text(presenter(state).hand(ENGINE.view(state, 0))).splitlines() == [
        "🟠 Your score is 940",
        "240 freed + 700 rack",
        "Run: Red 4 5 6 and 1 Libertas card = 200",
        "1 Libertas card = 500",
        "Left over: Blue 9",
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


def test_you_are_given_one_score_and_the_table_another_without_your_rack():
    state = position("R1", "R5", ("R4 R5 R6", "", ""), bonuses=(240, 0, 0))
    shown, own = presenter(state), ENGINE.view(state, 0)
    assert "Your score is 360" in text(shown.hand(own))
    assert "Ada" not in text(shown.board_text(own))
    public = text(shown.summary(ENGINE.view(state, None)))
    assert "Ada: **240** so far, and 3 cards face down" in public


def test_the_lobby_the_story_the_log_and_the_question_say_that_the_occupation_costs():
    state = position("R1", "R5", ("R2 B2", "R4", ""), occupation=True)
    shown, events = presenter(state), play(state, "R1")
    said = [shown.describe_options()[-1], shown.story(events).text, shown.tell(events[-1])]
    for words in (*said, prompt(state).question):
        assert "Filling a square costs 100 points, and a line 400." in words


@pytest.mark.parametrize(
    ("notation", "name", "why"),
    [
        ("take B10", "take Blue 10", "could take only **Blue 10**"),
        ("take L at U4", "take the Libertas card at U4", "could take only **a Libertas card**"),
        ("place Y1 at Z7", "place Yellow 1 at Z7", "could place only **Yellow 1** at Z7"),
        ("move S1 to T2", "move the Ocupante from S1 to T2", "could not place a card"),
    ],
)
def test_a_move_is_named_in_words_and_a_forced_one_says_why(notation, name, why):
    shown = presenter(position(""))
    assert shown.name_move(notation) == name
    assert why in shown.tell_forced(notation)


@pytest.mark.parametrize(("small", "figures"), [(False, (1440, 1300, 2740)), (True, (72, 65, 137))])
def test_the_log_and_the_final_post_give_every_figure(small, figures):
    freed, rack, total = figures
    state = position(". B2 / . R1", "R5", ("B1 G1 L", "Y4", ""), small_scores=small)
    shown = presenter(state)
    assert [shown.tell(event) for event in play(state, "R1")] == [
        f"Ada takes Red 1 from T2. That frees 2 squares and 1 line: **+{freed}**.",
        "Bo can take nothing, so the racks are scored.",
    ]
    view = ENGINE.view(state, None)
    finale = text(shown.finale(view, ENGINE.result(state)))
    assert finale.startswith(f"🟠 Ada: {total}\nThree of a kind: Red 1, Blue 1, Green 1")
    assert "Bo: 0\nLeft over: Yellow 4" in finale
    assert f"{freed} freed + {rack} rack" in text(shown.hand(ENGINE.view(state, 0)))


def test_the_text_board_gives_every_cell_and_what_can_be_taken():
    state = position("R1 . L / . . O / B5", "R5")
    board = text(presenter(state).board_text(ENGINE.view(state, None)))
    assert "S1 Red 1, T1 empty, U1 Libertas card, V1 empty" in board
    assert "what each frees\nRed 1 at S1 (+240) and Blue 5 at S3 (+1440)" in board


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
