"""Whether every screen of every lesson fits a phone, from the picture to the last control.

Run as `python -m benchmarks.lessons [GAME...] [--shots DIR]`. It fails on a miss.
"""

import argparse
import asyncio
import sys
from pathlib import Path

from playwright.async_api import Browser

from benchmarks.phone import open_browser, open_phone
from benchmarks.screens import MOST_REACH
from cogs.registry import game_for
from croupier.testing.lessons import asks_for_a_move, press_towards, ways_at
from demo.messages import Message
from engines.contract import Parts
from engines.registry import game_names


async def reaches(browser: Browser, name: str, shots: Path | None) -> dict[str, int]:
    """By screen. At each step the learner goes wrong once, and then right."""
    game, found = game_for(name), dict[str, int]()
    assert game.lesson
    async with open_phone(browser, seed=0) as phone:
        ann = phone.person

        async def measure(label: str, message: Message) -> None:
            screen = await phone.measure(message, shots and shots / f"{name}-{label}.png")
            if screen.reach:
                found[label] = screen.reach

        async def move(label: str, message: Message, parts: Parts, *, seen: bool) -> Message:
            presses = 0
            while asks_for_a_move(message):
                presses += 1
                if not seen:
                    await measure(f"{label}-{presses}", message)
                message = await press_towards(ann, message, parts)
            return message

        message = (await ann.press("Teach me", on=await ann.command(f"{name} rules"))).message
        for number in range(len(game.lesson.steps)):
            label, (right, wrong) = f"{number + 1:02}", ways_at(game.engine, game.lesson, number)
            if wrong:
                message = await move(label, message, wrong, seen=True)
                await measure(f"{label}-wrong", message)
                message = (await ann.press("Try again", on=message)).message
            message = await move(label, message, right, seen=False)
            await measure(f"{label}-right", message)
            message = (await ann.press("Next", on=message)).message
        await measure("end", message)
    return found


async def _run(games: list[str], shots: Path | None) -> bool:
    missed = False
    async with open_browser() as browser:
        for game in games:
            found = await reaches(browser, game, shots)
            far = {label: reach for label, reach in found.items() if reach > MOST_REACH}
            print(f"{game}: {len(found)} screens with a move, at most {max(found.values())} px")
            if far:
                missed = True
                print(f"  MISS: over {MOST_REACH} px in {far}")
    return missed


def main() -> None:
    taught = [game for game in game_names() if game_for(game).lesson]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--shots", type=Path, metavar="DIR", help="save each screen here")
    asked = parser.parse_args()
    if unknown := set(asked.games) - set(taught):
        parser.error(f"{min(unknown)!r} has no lesson. These have: {', '.join(taught)}.")
    sys.exit(asyncio.run(_run(asked.games or taught, asked.shots)))


if __name__ == "__main__":
    main()
