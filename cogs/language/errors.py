"""The refusal that a cog raises itself."""

from engines.errors import Refusal


class WordedRefusal(Refusal):
    """A refusal that is already in words, in Markdown."""
