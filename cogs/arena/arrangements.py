"""What a lobby says of the options that arrange the arena and its teams."""

from cogs.language.translation import _
from engines.arena.options import ArenaOptions


def describe(options: ArenaOptions) -> list[str]:
    builds = _("The players place the terrain, one turn each.")
    if options.scenario:
        builds = _("The players place the terrain, unless the scenario has a map.")
    lines = (
        (options.place_terrain, builds),
        (options.three_teams, _("There are three teams of two.")),
        (not options.repair_stations, _("There are no Repair Stations.")),
        (not options.shield_generators, _("There are no Shield Generators.")),
        (not options.jump_gates, _("There are no Jump Gates.")),
    )
    return [line for applies, line in lines if applies]
