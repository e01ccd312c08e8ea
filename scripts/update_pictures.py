"""Remake docs/pictures/GAME.png: a turn from the middle of a seeded game, as a phone shows it.

Run as `python scripts/update_pictures.py [GAME...]`, with Chromium on PATH.
"""

import asyncio
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from benchmarks.phone import open_browser, open_phone  # noqa: E402

# How many moves the person has made by then.
MOVES = {"libtis": 7, "limbo": 9, "libertalia": 6, "libertas": 4, "arena": 5}
SEED = 0
# Sharp on a fine screen, when shown at the phone's own width.
SCALE = 2


async def remake(browser: Browser, game: str) -> Path:
    async with open_phone(browser, SEED, SCALE) as phone:
        table = await phone.world.start(game, phone.person, computers=3)
        await table.play(moves=MOVES[game])
        turn = table.turn(phone.person)
        if turn is None:
            raise SystemExit(f"{game} asks for no move after {MOVES[game]}. Change MOVES.")
        shot = await phone.photograph(turn)
    path = ROOT / "docs" / "pictures" / f"{game}.png"
    picture = Image.open(BytesIO(shot)).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    return path


async def main(games: list[str]) -> None:
    if unknown := set(games) - set(MOVES):
        raise SystemExit(f"There is no game {min(unknown)!r}. The games are {', '.join(MOVES)}.")
    async with open_browser() as browser:
        for game in games:
            path = await remake(browser, game)
            print(f"{path.relative_to(ROOT)}: {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or list(MOVES)))
