"""Rewrites the translators' template from the sentences that are marked in cogs/."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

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


def template() -> bytes:
    catalogue = Catalog()
    found = extract_from_dir(SOURCE, comment_tags=["Translators:"], strip_comment_tags=True)
    for _file, _line, message, comments, context in found:
        catalogue.add(message, auto_comments=comments, context=context)
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, sort_output=True)
    return HEADER + body.getvalue().rstrip() + b"\n"


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
