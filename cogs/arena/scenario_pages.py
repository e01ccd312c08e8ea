"""A server's scenarios as a list, and one of them with its map and its rules."""

from collections.abc import Mapping, Sequence
from typing import get_args

from discord import ButtonStyle

from cogs.arena import board, objective_words, picture, roster
from cogs.arena.words import COLOUR, bold, map_name
from cogs.drawing.png import encode
from cogs.language.text import clip, escape, sentences, tidy
from cogs.language.translation import _
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.presenter import Choice, Section
from engines.arena import ENGINE
from engines.arena.naming import Index
from engines.arena.objectives import scenario_of
from engines.arena.options import ArenaOptions
from engines.arena.scenario_file import (
    LARGEST_SCENARIO,
    LONGEST_ABOUT,
    MOST_SCENARIOS,
    house_scenario,
    read_scenario,
    with_scenarios,
)
from engines.arena.state import Battle, View
from engines.chance import QuickChance
from engines.contract import Setup

OWN, HOUSE = "own", "house"
# Croupier's files, which serve as templates: each mode's, and one that has a map.
SAMPLE = "salvage"
HOUSE_FILES = (*get_args(ArenaOptions.model_fields["mode"].annotation)[1:], SAMPLE)


def list_page(texts: Mapping[str, str], news: str = "") -> Page:
    how = _(
        "Someone with **Manage Server** can add a map or a scenario: look at one below, "
        "**Download** it, edit it, and send it with `/arena scenario file:`. A server keeps "
        "{count}, of up to {size} KiB each."
    ).format(count=MOST_SCENARIOS, size=LARGEST_SCENARIO // 1024)
    kept = "\n".join(map(bold, texts)) or _("This server has none of its own yet.")
    sheet = Sheet(_("This server's maps and scenarios"), f"{kept}\n\n{how}", colour=COLOUR)
    own = [Choice(part, name) for name, part in Index(texts).parts.items()]
    house = [Choice(file, objective_words.plain(house_scenario(file).name)) for file in HOUSE_FILES]
    menus = [
        Menu(_("Look at one of this server's…"), control_id("scenario", 0, OWN), own),
        Menu(_("Look at one of Croupier's…"), control_id("scenario", 0, HOUSE), house),
    ]
    return Page(news, [sheet], [menu for menu in menus if menu.choices])


def _set_up(options: ArenaOptions, text: str | None, players: int) -> Battle:
    """A game that is never played. With Croupier's own cards, it needs only the scenario."""
    chosen = options.model_dump(include={"mode", "repair_stations", "shield_generators"})
    chosen |= {"jump_gates": options.jump_gates, "scenario": text and read_scenario(text).name}
    if options.map != "random":
        chosen["map"] = options.map
    pack = with_scenarios(None, [text] if text else [])
    state, _events = ENGINE.start(ArenaOptions(**chosen), [Setup()] * players, QuickChance(0), pack)
    return state.battle


def preview_page(
    options: ArenaOptions,
    text: str | None,
    text_only: bool,
    rows: Sequence[Row] = (),
    players: int = 2,
) -> Page:
    """Of a scenario's file, or else of the mode in the options."""
    battle = _set_up(options, text, players)
    played = scenario_of(battle)
    written = read_scenario(text) if text else played
    notes = [escape(tidy(objective_words.plain(written.about), LONGEST_ABOUT))]
    if not written.has_goal:
        notes.append(_("This is only a map, so the table's mode says what wins."))
    if not written.map:
        notes.append(
            _("It is played on the table's map. Shown here: {map}.").format(
                map=map_name(battle.map.name)
            )
        )
    rules = [*objective_words.rules(played), _("The last side alive wins.")]
    sheet = Sheet(objective_words.named(written.name), sentences(*notes), colour=COLOUR)
    sheet.sections = (
        [Section(_("How to win"), "\n".join(f"- {rule}" for rule in rules))]
        if played.has_goal
        else []
    )
    page = Page(sheets=[sheet], rows=rows)
    if text_only:
        sheet.sections = [*sheet.sections, board.map_section(battle)]
        return page
    image = picture.draw(View(battle, None, None), [""] * players)
    page.picture = encode(image.crop((0, roster.height(battle), *image.size)))
    page.caption, sheet.pictured = clip(board.map_section(battle).text, 1000), True
    return page


def file_page(text: str, kind: str, part: str, text_only: bool) -> Page:
    """A preview that is reached from the list, or by an upload."""
    buttons = [
        Button(_("Back"), control_id("scenarios"), emoji="⬅️"),
        Button(_("Download"), control_id("scenario-file", 0, kind, part)),
    ]
    if kind == OWN:
        remove = control_id("scenario-remove", 0, part)
        buttons.append(Button(_("Remove"), remove, ButtonStyle.danger))
    return preview_page(ArenaOptions(), text, text_only, [buttons])
