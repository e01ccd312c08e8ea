"""What a table of Libtis chooses before it starts."""

from typing import Literal, TypeAlias

from engines.contract import Options

Variant: TypeAlias = Literal["standard", "quickstart", "advanced"]


class LibtisOptions(Options):
    variant: Variant = "standard"
    chips: Literal["open", "hidden"] = "open"
