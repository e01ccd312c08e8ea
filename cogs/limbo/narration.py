"""What happened, and why, in sentences."""

from collections.abc import Sequence

from cogs.language.text import labelled, listed, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.limbo.words import Cast, after_the, capital, full, fulls, shorts, suit_name
from cogs.presenter import Section, Story
from engines.events import Event
from engines.limbo import events
from engines.limbo.cards import Cards, rank_of
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible
from engines.limbo.options import LimboOptions
from engines.limbo.scoring import THE_FOES, Match, Team, foes_of
from engines.limbo.state import Outcome
from engines.result import Result

HUSH = N_(
    "You win or lose together. You may discuss which corner a foe should go to, "
    "but never your numbers, or whether to play high or low."
)


def tell(event: Event, cast: Cast) -> str | None:
    match event:
        case events.RoundBegan(number, leader):
            return _("Round {number} is dealt, and {player} leads.").format(
                number=number, player=cast[leader]
            )
        case events.Dealt(cards=cards):
            return _("You are dealt the {cards}.").format(cards=fulls(cards))
        case events.FoeAppeared(foe):
            return _("The {foe} is now at stake.").format(foe=after_the(foe))
        case events.Played(seat, card):
            return _("{player} plays the {card}.").format(player=cast[seat], card=full(card))
        case events.Drew(card=card):
            return _("You draw the {card}.").format(card=full(card))
        case events.SetAside(card=card):
            return _("You put the {card} face down.").format(card=full(card))
        case events.PlayedRandom(corner, card, set_aside):
            name, turned = cast[corner], full(card)
            if set_aside:
                line = _("{player} sets a card aside and turns up the {card}.").format(
                    player=name, card=turned
                )
            elif corner < cast.players:
                line = _("{player} has no cards, so I turn up the {card} for them.").format(
                    player=name, card=turned
                )
            else:
                line = _("{player} turns up the {card}.").format(player=name, card=turned)
            return capital(line)
        case events.CycleEnded(outcome):
            return explain(outcome, cast)
        case events.Reshuffled():
            return _("The deck is reshuffled, and hands are full.")
        case events.Refilled(cards=cards):
            return _("You refill your hand with the {cards}.").format(cards=fulls(cards))
        case events.RoundEnded(history=history):
            left = listed(f"{cast[corner]} ({n})" for corner, n in enumerate(history[-1]))
            return _("The chaos leaves these foes: {counts}.").format(counts=left)
    return None


def brief(event: Event, cast: Cast) -> str | None:
    """The picture has the cards of this cycle and the last, the foe and the hand."""
    match event:
        case events.CycleEnded(outcome):
            return _taking(outcome, cast)
        case events.RoundEnded(history=history):
            return _("Round {number} ends in the chaos.").format(number=len(history))
        case events.PlayedRandom(corner, set_aside=False) if corner < cast.players:
            return tell(event, cast)
        case events.RoundBegan() | events.Reshuffled():
            return tell(event, cast)
    return None


def _taking(outcome: Outcome, cast: Cast) -> str:
    if outcome.taker is None:
        return _("It is a draw, so the {foe} stays.").format(foe=after_the(outcome.foe))
    card = outcome.cards[(outcome.taker - outcome.leader) % len(cast)]
    line = _("{player}'s {number} takes the {foe}.").format(
        player=cast[outcome.taker], number=rank_of(card), foe=after_the(outcome.foe)
    )
    return capital(line)


def explain(outcome: Outcome, cast: Cast) -> str:
    """`The two 5s hide each other. Ada's 7 takes the Queen of Hearts.`"""
    cards, causes = sorted(outcome.cards), []
    for number in dict.fromkeys(map(rank_of, cards)):
        alike = [card for card in cards if rank_of(card) == number]
        hidden = [card for card in alike if not is_visible(card, cards)]
        if len(alike) == 2:
            causes.append(_("The two {number}s hide each other.").format(number=number))
        elif len(alike) == 4:
            causes.append(_("The four {number}s hide each other.").format(number=number))
        elif hidden:
            cause = _("The {cards} hide each other, but not the third {number}.").format(
                cards=fulls(hidden), number=number
            )
            causes.append(cause)
        if hidden != alike:
            return sentences(*causes, _taking(outcome, cast))
    last = cast.plays(outcome.leader, outcome.cards)[-1][0]
    replay = capital(_("{player} leads the replay.").format(player=last))
    return sentences(*causes, _taking(outcome, cast), replay)


def cycle_so_far(leader: int, cards: Cards, cast: Cast) -> str:
    lines = []
    for name, card in cast.plays(leader, cards):
        shown = full(card)
        if not is_visible(card, cards):
            shown = _("{card} (hidden)").format(card=shown)
        lines.append(capital(labelled(name, shown)))
    return "\n".join(lines)


def foe_count(count: int) -> str:
    return ngettext("{count} foe", "{count} foes", count).format(count=count)


def corner_chaos(corner: Cards) -> str:
    """How a corner comes through the chaos: what is left, and then what cancels."""
    pairs, straights, left = chaos(corner)
    parts = [f"**{foe_count(len(left))}** ({fulls(left)})." if left else f"**{foe_count(0)}**."]
    if pairs:
        line = ngettext(
            "The pair {pairs} cancels.", "The pairs {pairs} cancel.", len(pairs)
        ).format(pairs=listed(map(shorts, pairs)))
        parts.append(line)
    for straight in straights:
        line = _("The straight {cards} in {suit} cancels.").format(
            cards=shorts(straight), suit=suit_name(straight[0])
        )
        parts.append(line)
    return sentences(*parts)


def chaos_by_corner(corners: Sequence[Cards], match: Match, cast: Cast) -> str:
    lines = []
    for number, corner in enumerate(corners):
        name = cast[number]
        if not match.team_of(number):
            name = _("{player} (not scored)").format(player=name)
        lines.append(capital(labelled(name, corner_chaos(corner))))
    return "\n".join(lines)


def round_verdict(match: Match, cast: Cast) -> str:
    left = match.history[-1]
    if match.options.match == "lives":
        return _("Each foe left costs a life.")
    winners = match.round_winners(left)
    if winners == [THE_FOES]:
        return _("The foes win the round, with {count} still standing.").format(count=sum(left))
    if match.options.mode == "solitaire":
        return _("Every foe is cancelled: the team wins the round!")
    names = listed(map(cast.team, winners))
    foes, pair = foe_count(foes_of(winners[0], left)), len(winners[0]) > 1
    if len(winners) > 1 and pair:
        line = _("The two sides share the round, with {foes} left each.").format(foes=foes)
    elif len(winners) > 1:
        line = _("{players} share the round, with {foes} left each.").format(
            players=names, foes=foes
        )
    elif pair:
        line = _("{players} win the round, with {foes} left.").format(players=names, foes=foes)
    else:
        line = _("{player} wins the round, with {foes} left.").format(player=names, foes=foes)
    return capital(line)


def verdict(options: LimboOptions, result: Result, cast: Cast) -> str:
    if options.mode == "solitaire" and options.match == "lives":
        rounds = result.scores[0]
        return ngettext(
            "The team survived {count} round.", "The team survived {count} rounds.", rounds
        ).format(count=rounds)
    if options.mode == "solitaire":
        return _("The team beats the foes!") if result.winners else _("The foes win.")
    if not result.winners:
        return _("The Shadow wins.")
    names = listed(cast[seat] for seat in result.winners)
    if len(result.winners) == 1:
        return _("{player} wins.").format(player=names)
    if options.mode == "solo":
        return _("{players} share the win.").format(players=names)
    if len(result.winners) == len(result.places):
        return _("The two sides share the win.")
    return _("{players} win.").format(players=names)


def standing(match: Match, team: Team) -> str:
    if match.options.match == "lives":
        lives = match.lives(team)
        return ngettext("{count} life", "{count} lives", abs(lives)).format(
            count=str(lives).replace("-", "−")
        )
    return _("{count}/{target} wins").format(count=match.wins(team), target=match.options.goal)


def standings(match: Match, cast: Cast) -> list[Section]:
    """How a match stands, the leaders first. A single round has no standings."""
    if match.options.match == "one":
        return []
    teams = sorted(match.teams, key=match.merit, reverse=True)
    lines = [capital(labelled(cast.team(team), standing(match, team))) for team in teams]
    return [Section(_("The match"), "\n".join(lines))]


def chaos_story(ended: events.RoundEnded, match: Match, cast: Cast) -> Story:
    text = f"{round_verdict(match, cast)}\n\n{chaos_by_corner(ended.corners, match, cast)}"
    title = _("Round {number}: the chaos").format(number=len(ended.history))
    return Story(title, text, standings(match, cast))
