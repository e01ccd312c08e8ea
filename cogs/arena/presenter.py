"""The arena's words and map, gathered behind the presenter contract."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from PIL.Image import Image

from cogs.arena import (
    adjusting,
    arrangements,
    board,
    groundwork,
    groundwork_picture,
    hand,
    narration,
    picture,
    prompts,
    reasons,
    recap,
    refusals,
    rulebook,
    words,
)
from cogs.arena.card_names import MOVE_WORDS
from cogs.language.translation import N_, _
from cogs.presenter import Adjustment, Presenter, Prompt, Section, Story
from engines.arena import groundwork_moves, placing
from engines.arena.groundwork import under_way
from engines.arena.moves import Move
from engines.arena.options import ArenaOptions
from engines.arena.state import View
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event
from engines.result import Result


class ArenaPresenter(Presenter[ArenaOptions, View]):
    game = "arena"
    title = "Libertas Arena"
    tagline = N_(
        "Mechs land unarmed, race for weapons and fight it out. The bot does the measuring."
    )
    length = N_("About 30 minutes, or 10 turns each")
    credit = rulebook.CREDIT
    colour = words.COLOUR
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help: ClassVar[Mapping[str, str]] = {
        "mode": N_("Survival (the default), King of the Hill, Capture the Flag or Relay Control"),
        "scenario": N_("One of this server's own maps or scenarios, from /arena scenario"),
        "teams": N_("Two teams, for 4 or 6 players"),
        "map": N_("Foundry (the default), Craters, Citadel, or a new random map"),
        "rounds": N_("End after this many rounds"),
        "minutes": N_("End with the round in play after this many minutes"),
        "points": N_("The most that a deck may cost (24 by default)"),
        "tournament": N_("If a meltdown destroys the last Cruxes, the one that melted down loses"),
        "stations": N_("Strong stations give 20 Health or 10 Shields, not 10 or 5"),
        "three_teams": N_("Three teams of two, for 6 players"),
        "place_terrain": N_("The players build the map: each places obstacles and four nodes"),
        "repair_stations": N_("Repair Stations are in play (on by default)"),
        "shield_generators": N_("Shield Generators are in play (on by default)"),
        "jump_gates": N_("Jump Gates are in play (on by default)"),
    }
    vocabulary = MOVE_WORDS
    example_move = N_("move 12,20")
    order_label = N_("Set reactions")
    keeps_sequels = True
    picture_tells_all = True
    side_names = words.TEAMS
    _placed: adjusting.Placement | None = None

    def turns_in_a_row(self, players: int) -> int:
        return (min(10, self.options.rounds or 10) + self.options.place_terrain) * players

    def describe_options(self) -> list[str]:
        return arrangements.describe(self.options)

    def headline(self, view: View) -> str:
        return (groundwork.headline if under_way(view.battle) else board.headline)(view.battle)

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        if under_way(view.battle):
            return groundwork_picture.draw(view, self.names.plain, chosen, offer, self.recent)
        placement = None if offer else self._placement(view, chosen)
        return picture.draw(view, self.names.plain, chosen, offer, self.recent, placement)

    def adjustment(self, view: View, parts: Parts) -> Adjustment | None:
        if under_way(view.battle):
            return groundwork.adjustment(view.battle, parts)
        placement = self._placement(view, parts)
        return adjusting.adjustment(placement, self.names) if placement else None

    def _placement(self, view: View, parts: Parts) -> adjusting.Placement | None:
        """The last is kept, since a page's words and its picture both ask for it."""
        move = placing.read(view.battle, parts)
        if move is None or view.seat is None or view.hand is None:
            return None
        kept = self._placed
        if kept is None or kept.battle is not view.battle or kept.move != move:
            self._placed = adjusting.Placement(view.battle, view.seat, view.hand, move)
        return self._placed

    def summary(self, view: View) -> Sequence[Section]:
        return board.summary(view.battle, self.names)

    def board_text(self, view: View) -> Sequence[Section]:
        return board.board_text(view.battle, self.names)

    def hand(self, view: View) -> Sequence[Section]:
        if view.seat is None or view.hand is None:
            return []
        return hand.hand(view.battle, view.seat, view.hand, self.names)

    def task(self, view: View) -> str:
        return _(prompts.TASKS[view.battle.decision.phase])

    def awaited_for(self, view: View) -> str:
        return board.awaited_for(view.battle, self.names)

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        if under_way(view.battle):
            return groundwork.prompt(view.battle, chosen, offer)
        return prompts.Prompter(view, self.names, self.recent).prompt(chosen, offer)

    def confirmation(self, view: View, parts: Parts) -> str | None:
        if under_way(view.battle):
            return None
        return prompts.Prompter(view, self.names).confirmation(parts)

    def reasons(self, view: View, move: Move) -> Sequence[str]:
        if under_way(view.battle):
            return groundwork.reasons(view.battle, move)
        return list(reasons.of(view, move, self.names))

    def marked_picture(self, view: View, move: Move) -> Image | None:
        if move.scenery and move.point:
            return self.picture(view, groundwork_moves.parts_for(move.scenery, move.point))
        if move.card or move.point:
            parts = placing.parts_for(view.battle, move)
            placement = self._placement(view, parts)
            return self.picture(view, parts) if placement and placement.places else None
        return None

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.order_prompt(offer)

    def describe_order(self, view: View, order: Parts) -> str:
        return prompts.describe_order(order)

    def refusal(self, error: BrokenRule) -> str:
        return groundwork.refusal(error) or refusals.refusal(error, self.names)

    def tell(self, event: Event) -> str | None:
        return narration.tell(event, self.names) or groundwork.tell(event, self.names)

    def brief(self, event: Event) -> str | None:
        return recap.brief(event, self.names) or groundwork.brief(event, self.names)

    def name_move(self, notation: str) -> str:
        return groundwork.name_move(notation) or recap.name_move(notation, self.names)

    def concerns(self, event: Event, seat: int) -> bool:
        return narration.concerns(event, seat)

    def story(self, events: Sequence[Event]) -> Story | None:
        return narration.story(events, self.names) or groundwork.story(events, self.names)

    def finale(self, view: View, result: Result) -> Sequence[Section]:
        return board.finale(view.battle, result, self.names)

    def verdict(self, result: Result) -> str:
        if not result.winners:
            return _("It is a draw.")
        teams = {result.teams[seat] for seat in result.winners} if result.teams else set()
        if len(teams) == 1:
            return _("{team} wins: {players}.").format(
                team=words.team(teams.pop()), players=self.names.listed(result.winners)
            )
        return super().verdict(result)
