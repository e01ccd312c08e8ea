import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from cogs.language import translation


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    """English, marked as Polish or French: `⟦pl Join⟧`, or `⟦pl2 5 days⟧` in plural form 2."""
    with (translation.CATALOGUES / "croupier.pot").open("rb") as file:
        template = [message for message in read_po(file) if message.id]
    folder = tmp_path / "catalogues"
    folder.mkdir()
    for code in ("pl", "fr"):
        catalogue = Catalog(locale=code, fuzzy=False)
        for message in template:
            if message.pluralizable:
                forms = range(catalogue.num_plurals)
                marked = [f"⟦{code}{form} {message.id[min(form, 1)]}⟧" for form in forms]
            else:
                marked = f"⟦{code} {message.id}⟧"
            catalogue.add(message.id, marked, context=message.context)
        with (folder / f"{code}.po").open("wb") as file:
            write_po(file, catalogue)
    monkeypatch.setattr(translation, "CATALOGUES", folder)
    return folder
