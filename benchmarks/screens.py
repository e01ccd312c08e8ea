"""Whether a turn fits one phone screen: seeded games in the demo's page, at 390 x 844.

Run as `python -m benchmarks.screens [GAME...]`, and see `--help`. One person plays at random
against computers. A step is each message on which they use a move control. It fails on a miss.
"""

import argparse
import asyncio
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from playwright.async_api import Browser

from benchmarks.phone import Phone, Screen, open_browser, open_phone
from demo.messages import Message
from demo.people import Person, Reply
from demo.tables import Table
from engines.registry import game_names

MOST_REACH = 640
SHARE_IN_REACH = 0.95
MOST_MEDIAN_HEIGHT = 950
MOST_PICTURE_BYTES = 120_000
PICTURE_WIDTHS = range(270, 291)
SEATS = {"arena": (2, 4)}


@dataclass
class Survey:
    """The screens of one game."""

    phone: Phone
    name: str
    most_steps: int | None = None
    shots: Path | None = None
    steps: list[Screen] = field(default_factory=list)
    others: dict[str, Screen] = field(default_factory=dict)

    @property
    def full(self) -> bool:
        return self.most_steps is not None and len(self.steps) >= self.most_steps

    @property
    def reaches(self) -> list[int]:
        return [step.reach for step in self.steps if step.reach is not None]

    @property
    def in_reach(self) -> int:
        return sum(reach <= MOST_REACH for reach in self.reaches)

    @property
    def median_height(self) -> float:
        return median(step.height for step in self.steps)

    @property
    def screens(self) -> dict[str, Screen]:
        return {f"step {n}": step for n, step in enumerate(self.steps, 1)} | self.others

    async def step(self, message: Message) -> None:
        if not self.full:
            self.steps.append(await self._measure(f"step-{len(self.steps) + 1:03}", message))

    async def other(self, name: str, message: Message) -> None:
        self.others[name] = await self._measure(name.replace(" ", "-"), message)

    async def _measure(self, name: str, message: Message) -> Screen:
        shot = self.shots and self.shots / f"{self.name}-{name}.png"
        return await self.phone.measure(message, shot)

    def misses(self) -> Iterator[str]:
        if self.in_reach < SHARE_IN_REACH * len(self.steps):
            far = [
                f"{name} ({screen.reach})"
                for name, screen in self.screens.items()
                if (screen.reach or 0) > MOST_REACH
            ]
            yield f"picture to last move control is over {MOST_REACH} px in {_some(far)}"
        if self.median_height > MOST_MEDIAN_HEIGHT:
            yield f"the median message is over {MOST_MEDIAN_HEIGHT} px"
        screens = self.screens.items()
        faults = {
            "a table wraps": [name for name, screen in screens if screen.wraps],
            f"the picture is over {MOST_PICTURE_BYTES // 1000} kB": [
                name for name, screen in screens if screen.picture_bytes > MOST_PICTURE_BYTES
            ],
            "the picture is not about 280 px wide": [
                name
                for name, screen in screens
                if screen.picture_width not in (None, *PICTURE_WIDTHS)
            ],
        }
        yield from (f"{fault} in {_some(names)}" for fault, names in faults.items() if names)

    def report(self) -> Iterator[str]:
        screens = self.screens.values()
        widths = {screen.picture_width for screen in screens} - {None}
        yield f"{self.name}: {len(self.steps)} steps"
        yield (
            f"  picture to last move control  {self.in_reach / len(self.steps):.0%} within"
            f" {MOST_REACH} px; median {median(self.reaches):.0f}, most {max(self.reaches)}"
        )
        yield (
            f"  whole message                 median {self.median_height:.0f} px,"
            f" most {max(step.height for step in self.steps)}"
        )
        yield (
            f"  picture                       {', '.join(map(str, widths)) or 0} px wide,"
            f" at most {max(screen.picture_bytes for screen in screens) / 1000:.0f} kB"
        )
        for name, screen in self.others.items():
            yield f"  {name:<30}{screen.height} px{', a table wraps' * screen.wraps}"
        yield from (f"  MISS: {miss}" for miss in self.misses())


class SurveyedTable(Table):
    survey: Survey

    async def step(self, person: Person, message: Message) -> Reply:
        await self.survey.step(message)
        return await super().step(person, message)


async def survey_game(
    browser: Browser,
    game: str,
    seats: int = 4,
    *,
    steps: int | None = None,
    seed: int = 0,
    options: dict[str, object] | None = None,
    shots: Path | None = None,
    language: str = "en-US",
) -> Survey:
    async with open_phone(browser, seed) as phone:
        world, ann = phone.world, phone.person
        ann.reads(language)
        survey = Survey(phone, f"{game}-{seats}", steps, shots)
        await survey.other("help", (await ann.command("help")).message)
        table = await SurveyedTable.open(world, game, ann, world.channel, options or {})
        table.survey = survey
        table.random.seed(seed)
        await table.add_computers(seats - 1)
        await survey.other("lobby", table.board)
        await table.start()
        await table.play(lambda: survey.full, moves=1)
        if not table.over:
            await survey.other("board", table.board)
        await table.play(lambda: survey.full)
        stories = [each for each in world.channel.messages if each.embeds and not each.controls]
        if stories:
            await survey.other("longest story", max(stories, key=lambda story: len(story.text)))
        if table.over:
            await survey.other("last DM", ann.dm)
            await survey.other("last post", table.board)
            await survey.other(
                "replay", (await ann.press(f"replay:{table.id}", on=table.board)).message
            )
        return survey


def _some(names: list[str]) -> str:
    return ", ".join(names[:8]) + f" and {len(names) - 8} more" * (len(names) > 8)


def _option(text: str) -> tuple[str, object]:
    name, value = text.split("=", 1)
    truths = {"true": True, "false": False}
    return name, int(value) if value.isdecimal() else truths.get(value.lower(), value)


async def _run(asked: argparse.Namespace) -> bool:
    missed = False
    async with open_browser() as browser:
        for game in asked.games or game_names():
            for seats in [asked.seats] if asked.seats else SEATS.get(game, (4,)):
                survey = await survey_game(
                    browser,
                    game,
                    seats,
                    steps=asked.steps,
                    seed=asked.seed,
                    options=dict(asked.option),
                    shots=asked.shots,
                    language=asked.language,
                )
                print(*survey.report(), sep="\n", flush=True)
                missed |= any(survey.misses())
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--seats", type=int, help="four by default, and the arena with two too")
    parser.add_argument("--steps", type=int, help="stop after so many, and not at the game's end")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--option", type=_option, action="append", default=[], metavar="K=V", help="of /GAME new"
    )
    parser.add_argument("--language", default="en-US", help="of the player's Discord, such as fr")
    parser.add_argument("--shots", type=Path, metavar="DIR", help="save each screen here")
    asked = parser.parse_args()
    if unknown := set(asked.games) - set(game_names()):
        parser.error(f"There is no game {min(unknown)!r}. The games are {', '.join(game_names())}.")
    if asked.steps is not None and asked.steps < 1:
        parser.error("--steps must be 1 or more.")
    sys.exit(asyncio.run(_run(asked)))


if __name__ == "__main__":
    main()
