"""Every use of SimCord's private parts, so that an upgrade has one package to mend."""

from demo.simulator.actors import Actor, Json
from demo.simulator.environment import ANSWER_SECONDS, Simulator
from demo.simulator.page import Page
from demo.simulator.routing import Front, route

__all__ = ["ANSWER_SECONDS", "Actor", "Front", "Json", "Page", "Simulator", "route"]
