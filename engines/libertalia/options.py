"""A table's options."""

from typing import Literal, TypeAlias

from engines.contract import Options

Powers: TypeAlias = Literal["standard", "printed"]


class LibertaliaOptions(Options):
    powers: Powers = "standard"
