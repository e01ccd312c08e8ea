"""A game with nothing optional: no secret, option, order, tactic, story or illegal move."""

from dataclasses import dataclass

from croupier import (
    Canvas,
    Choice,
    Engine,
    Event,
    Game,
    Offer,
    Options,
    Presenter,
    Prompt,
    Result,
    Section,
    Topic,
    UnreadableMove,
    firsts,
    places_by,
)

GOAL = 7


@dataclass(slots=True)
class Count:
    total: int = 0
    turn: int = 0


@dataclass(slots=True)
class Added(Event):
    seat: int
    amount: int


class Race(Engine):
    name, rules_version = "race", 1
    options_type, state_type, event_types = Options, Count, (Added,)

    def player_counts(self, options):
        return (2,)

    def start(self, options, setups, chance, pack=None):
        return Count(), []

    def waiting(self, state):
        return (state.turn,) if state.total < GOAL else ()

    def offer(self, state, seat, chosen):
        return None if chosen else Offer("amount", ("1", "2"))

    def notation(self, move):
        return str(move)

    def parse(self, state, seat, text):
        if text.strip() not in ("1", "2"):
            raise UnreadableMove
        return int(text)

    def check(self, state, seat, move):
        pass

    def play(self, state, seat, move, chance, events):
        state.total, state.turn = state.total + move, 1 - seat
        events.append(Added(seat, move))

    def copy(self, state):
        return Count(state.total, state.turn)

    def view(self, state, seat):
        return self.copy(state)

    def imagine(self, view, chance):
        return self.copy(view)

    def result(self, state):
        scores = (state.turn, 1 - state.turn)
        return Result(scores, ({}, {}), places_by(scores), firsts(places_by(scores)))


class RacePresenter(Presenter):
    game, title, colour, example_move = "race", "Race", 0, "2"
    tagline, length, credit = "Count to seven.", "A minute", "Traditional."
    lesson = (Section("Count", "Add 1 or 2. Whoever reaches seven wins."),)
    topics = (Topic("Rules", "Eight", "It wins too."),)

    def headline(self, view):
        return f"At {view.total}"

    def picture(self, view, chosen=(), offer=None):
        return Canvas(40).image

    def summary(self, view):
        return []

    def board_text(self, view):
        return [Section("Count", str(view.total))]

    def hand(self, view):
        return []

    def task(self, view):
        return "count"

    def prompt(self, view, chosen, offer):
        return Prompt("Add what?", [Choice(part, part) for part in offer.parts])

    def refusal(self, error):
        raise NotImplementedError

    def tell(self, event):
        return f"{self.names[event.seat]} adds {event.amount}."

    def finale(self, view, result):
        return self.board_text(view)


def race_called(name, engine=None, presenter=None, **more):
    """The same game under another name, with these attributes of its engine and presenter."""
    return Game(
        type("Renamed", (Race,), {"name": name, **(engine or {})})(),
        type("Renamed", (RacePresenter,), {"game": name, **(presenter or {})}),
        **more,
    )


GAME = Game(Race(), RacePresenter)
