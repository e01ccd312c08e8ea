"""Fragments of English sentences, which cannot be translated."""

from cogs.table.proposals import menu_label


def motion(name: str) -> str:
    """What a motion would do, as it follows `to`."""
    label = menu_label(name)
    return label[0].lower() + label[1:]
