"""Libertalia at the table: its words and its picture."""

from cogs.libertalia.presenter import LibertaliaPresenter

PRESENTER = LibertaliaPresenter
