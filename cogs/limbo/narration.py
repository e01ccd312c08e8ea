"""What happened, and why, in sentences."""

from collections.abc import Sequence

from cogs.language.text import counted, listed
from cogs.limbo.words import Cast, capital, full, short, shorts
from cogs.presenter import Section, Story
from engines.events import Event
from engines.limbo import events
from engines.limbo.cards import Card, Cards, rank_of
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible
from engines.limbo.scoring import THE_FOES, Match, Team, foes_of
from engines.limbo.state import Outcome

HUSH = (
    "You win or lose together. You may discuss which corner a foe should go to, "
    "but never your numbers, or whether to play high or low."
)


def tell(event: Event, cast: Cast) -> str | None:
    match event:
        case events.RoundBegan(number, leader):
            return f"Round {number} is dealt, and {cast[leader]} leads."
        case events.Dealt(_, cards):
            return f"You are dealt {shorts(cards)}."
        case events.FoeAppeared(foe):
            return f"The {full(foe)} is now at stake."
        case events.Played(seat, card):
            return f"{cast[seat]} plays {short(card)}."
        case events.Drew(_, card):
            return f"You draw {short(card)}."
        case events.SetAside(_, card):
            return f"You put {short(card)} face down."
        case events.PlayedRandom(corner, card, set_aside):
            aside = "sets a card aside and " if set_aside else ""
            return capital(f"{cast[corner]} {aside}plays {short(card)} from the deck.")
        case events.CycleEnded(outcome):
            return explain(outcome, cast)
        case events.Reshuffled():
            return "The deck is reshuffled, and every hand is full again."
        case events.Refilled(_, cards):
            return f"You refill your hand with {shorts(cards)}."
        case events.RoundEnded(_, history):
            left = ", ".join(f"{cast[corner]} {n}" for corner, n in enumerate(history[-1]))
            return f"Chaos! Foes left: {left}."
    return None


def explain(outcome: Outcome, cast: Cast) -> str:
    """`The two 5s hide each other, so Ada's 7 takes the Queen of Hearts.`"""
    cards, foe = outcome.cards, full(outcome.foe)
    if outcome.taker is None:
        last, _ = cast.plays(outcome.leader, cards)[-1]
        return f"The {_hiding(cards)}: a draw. The {foe} stays, and {last} leads the replay."
    card = cards[(outcome.taker - outcome.leader) % len(cast)]
    name, number = cast[outcome.taker], rank_of(card)
    causes = []
    if lower := [other for other in cards if other < card and rank_of(other) != number]:
        causes.append(_hiding(lower))
    if alike := [other for other in cards if other != card and rank_of(other) == number]:
        causes.append(f"{listed(map(short, alike))} hide each other but not the third {number}")
    if not causes:
        return capital(f"{name}'s {number} is the lowest, and takes the {foe}.")
    taking = short(card) if alike else number
    return f"The {', and the '.join(causes)}, so {name}'s {taking} takes the {foe}."


def _hiding(hidden: Sequence[Card]) -> str:
    numbers = list(dict.fromkeys(map(rank_of, sorted(hidden))))
    if len(numbers) > 1:
        return f"two {numbers[0]}s hide each other, as do the two {numbers[1]}s"
    return f"{'two' if len(hidden) == 2 else 'four'} {numbers[0]}s hide each other"


def cycle_so_far(leader: int, cards: Cards, cast: Cast) -> str:
    return ", ".join(
        f"{name} {short(card)}{'' if is_visible(card, cards) else ' (hidden)'}"
        for name, card in cast.plays(leader, cards)
    )


def corner_chaos(corner: Cards) -> str:
    """How a corner comes through the chaos."""
    if not corner:
        return "no foes"
    pairs, straights, left = chaos(corner)
    parts = [f"pair {shorts(pair)} cancels" for pair in pairs]
    parts += [f"straight {shorts(straight)} cancels" for straight in straights]
    return "; ".join(
        [*parts, f"**{len(left)} left** ({shorts(left)})" if left else "**none left**"]
    )


def chaos_by_corner(corners: Sequence[Cards], match: Match, cast: Cast) -> str:
    return "\n".join(
        capital(f"{cast[number]}{'' if match.team_of(number) else ' (not scored)'}: ")
        + corner_chaos(corner)
        for number, corner in enumerate(corners)
    )


def round_verdict(match: Match, cast: Cast) -> str:
    left = match.history[-1]
    if match.options.match == "lives":
        return "Each foe left costs a life."
    winners = match.round_winners(left)
    if winners == [THE_FOES]:
        return f"The foes win the round, with {sum(left)} still standing."
    if match.options.mode == "solitaire":
        return "Every foe is cancelled: the team wins the round!"
    foes = counted(foes_of(winners[0], left), "foe")
    if len(winners) > 1:
        sharers = "The two sides" if len(winners[0]) > 1 else listed(map(cast.team, winners))
        return f"{sharers} share the round, with {foes} left each."
    verb = "win" if len(winners[0]) > 1 else "wins"
    return capital(f"{cast.team(winners[0])} {verb} the round, with {foes} left.")


def standing(match: Match, team: Team) -> str:
    if match.options.match == "lives":
        return counted(match.lives(team), "life", "lives").replace("-", "−")
    return f"{match.wins(team)} of {match.options.goal} wins"


def standings(match: Match, cast: Cast) -> list[Section]:
    """How a match stands, the leaders first. A single round has no standings."""
    if match.options.match == "one":
        return []
    teams = sorted(match.teams, key=match.merit, reverse=True)
    lines = [capital(f"{cast.team(team)}: {standing(match, team)}") for team in teams]
    return [Section("The match", "\n".join(lines))]


def chaos_story(ended: events.RoundEnded, match: Match, cast: Cast) -> Story:
    text = f"{chaos_by_corner(ended.corners, match, cast)}\n\n{round_verdict(match, cast)}"
    return Story(f"Round {len(ended.history)}: the chaos", text, standings(match, cast))
