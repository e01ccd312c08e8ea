"""What a table means to its competition: before the game, and in its last post."""

from cogs.language.text import escape, labelled, listed, sentences
from cogs.language.translation import _, ngettext
from cogs.presenter import Section
from cogs.table import words
from storage.models import Earnings, Stake, Table


def before(stake: Stake) -> str:
    if not stake.places:
        return _("It is round {number} of {rounds}.").format(
            number=stake.round, rounds=stake.rounds
        )
    if stake.round == stake.rounds:
        return _("This is the final. If the win is shared, the higher seed is the champion.")
    return ngettext(
        "The winner goes on, and a tie goes to the higher seed.",
        "The best {count} go on, and a tie goes to the higher seed.",
        stake.places,
    ).format(count=stake.places)


def meaning(table: Table) -> list[Section]:
    stake = table.stake
    if stake is None or table.open:
        return [_earned(table, each) for each in table.earnings if not table.voided]
    if table.voided or not stake.settled:
        text = _("This table has no result. `/league standings` shows what follows.")
    elif stake.places:
        tie = _("A tie was settled for the higher seed.") if stake.by_seed else ""
        text = sentences(_going_on(table, stake), tie)
    else:
        text = _points(table, stake.points)
    title = _("Knockout") if stake.places else _("League points")
    return [Section(title, text or _("Nobody scores at this table."))]


def _points(table: Table, points: dict[int, int]) -> str:
    return "\n".join(
        labelled(words.stay_name(table, stay), f"**+{words.league_points(earned)}**")
        for stay, earned in sorted(points.items(), key=lambda each: -each[1])
    )


def _earned(table: Table, earnings: Earnings) -> Section:
    text = _points(table, earnings.points)
    if earnings.uncounted:
        names = listed(words.stay_name(table, stay) for stay in earnings.uncounted)
        limited = _("Under the league's limits, this game does not count for {players}.").format(
            players=names
        )
        text = f"{text}\n{limited}".strip()
    return Section(_("Points in {league}").format(league=escape(earnings.league)), text)


def _going_on(table: Table, stake: Stake) -> str:
    names = listed(f"**{words.stay_name(table, stay)}**" for stay in stake.through)
    if not stake.through:
        return _("Nobody saw this game out, so nobody goes on.")
    if stake.round == stake.rounds:
        return "🏆 " + _("{player} is the champion.").format(player=names)
    return ngettext(
        "{players} goes on to round {number}.",
        "{players} go on to round {number}.",
        len(stake.through),
    ).format(players=names, number=stake.round + 1)
