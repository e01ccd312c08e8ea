"""Libertas Arena: mechs, a tape measure and dice."""

from engines.arena.engine import ArenaEngine

ENGINE = ArenaEngine()
