"""Limbo on Discord: its words, its rulebook and its picture."""

from cogs.limbo.presenter import LimboPresenter

PRESENTER = LimboPresenter
