"""Rewrites the translators' template from the commands, and the sentences marked in cogs/."""

import asyncio
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from bot import Settings, build_bot
from cogs.arena import card_names
from cogs.discord_patches import command_payloads
from cogs.language.commands import NAME, words_in
from cogs.language.vocabulary import Vocabulary
from demo.client import WORDS
from engines.registry import game_names

NAME_NOTE = "Up to 32 small letters, digits, - and _, and unlike the names beside it."
LINE_NOTE = "Shown in the list of commands: at most 100 characters."
TYPED_NOTE = "All that may be typed for this, with commas between. Accents are optional."
SOURCE = Path(__file__).resolve().parents[1] / "cogs"
TEMPLATE = SOURCE / "language" / "catalogues" / "croupier.pot"
# Babel's own header holds the date and Babel's version, which would make needless conflicts.
HEADER = rb"""# Written by scripts/update_template.py. After a merge conflict, run it again.
msgid ""
msgstr ""
"Project-Id-Version: Croupier\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


async def commands() -> list[dict[str, Any]]:
    bot = build_bot(Settings())
    await bot.load_cogs()
    return command_payloads(bot.tree)


def template() -> bytes:
    catalogue = Catalog()
    found = extract_from_dir(SOURCE, comment_tags=["Translators:"], strip_comment_tags=True)
    for _file, _line, message, comments, context in found:
        catalogue.add(message, auto_comments=comments, context=context)
    for context, message in words_in(asyncio.run(commands())):
        note = NAME_NOTE if context else LINE_NOTE
        if context != NAME or message not in game_names():
            catalogue.add(message, auto_comments=[note], context=context)
    for message in WORDS:
        catalogue.add(message, auto_comments=["On the demo's page."])
    for message in card_names.standard_words():
        catalogue.add(message, context=card_names.CONTEXT)
    for vocabulary in Vocabulary.every:
        for word in vocabulary.words:
            catalogue.add(word, auto_comments=[TYPED_NOTE], context=vocabulary.context)
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, sort_output=True)
    return HEADER + body.getvalue().rstrip() + b"\n"


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
