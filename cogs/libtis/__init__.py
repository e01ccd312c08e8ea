"""Libtis on Discord."""

from cogs.libtis.presenter import LibtisPresenter

PRESENTER = LibtisPresenter
