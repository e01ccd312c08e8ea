"""What a lobby says of the table's options."""

from cogs.arena import objective_words, words
from cogs.language.text import sentences, tidy
from cogs.language.translation import _, ngettext
from engines.arena.options import ArenaOptions
from engines.arena.scenario_file import house_scenario


def _aim(options: ArenaOptions) -> str:
    if options.scenario:
        scenario = words.bold(tidy(options.scenario, 40))
        return _("This server's own {scenario}. **Scenario** shows it.").format(scenario=scenario)
    mode = house_scenario(options.mode)
    aims = objective_words.aims(mode) or [_("The last side alive wins.")]
    return sentences(f"{objective_words.named(mode.name)}.", *aims)


def describe(options: ArenaOptions) -> list[str]:
    arena = "" if options.place_terrain or options.scenario else f"{words.map_name(options.map)}."
    builds = _("The players place the terrain, one turn each.")
    if options.scenario:
        builds = _("The players place the terrain, unless the scenario has a map.")
    rounds, minutes = options.rounds or 0, options.minutes or 0
    by_rounds = ngettext(
        "It ends after {count} round.", "It ends after {count} rounds.", rounds
    ).format(count=rounds)
    by_minutes = ngettext(
        "It ends with the round in play at {count} minute.",
        "It ends with the round in play at {count} minutes.",
        minutes,
    ).format(count=minutes)
    optional = (
        (options.team_count == 2, _("There are two teams.")),
        (options.three_teams, _("There are three teams of two.")),
        (options.place_terrain, builds),
        (not options.repair_stations, _("There are no Repair Stations.")),
        (not options.shield_generators, _("There are no Shield Generators.")),
        (not options.jump_gates, _("There are no Jump Gates.")),
        (rounds, by_rounds),
        (minutes, by_minutes),
        (options.tournament, _("Tournament ruling: a meltdown that destroys everyone loses.")),
        (options.stations == "strong", _("Strong stations: 20 Health or 10 Shields.")),
    )
    return [
        _aim(options),
        sentences(arena, _("Decks: up to {points} points.").format(points=options.points)),
        _("Press **Deck** to pick yours, or you get a starter deck."),
        _("The cards are Croupier's own set, with any pack that this server has added."),
        *(line for applies, line in optional if applies),
    ]
