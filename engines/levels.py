"""How well a computer plays, and what it is called."""

from enum import StrEnum

# Short, and with no digit to be taken for a score. There is one more than a table has seats.
COMPUTER_NAMES = ("Bolt", "Gizmo", "Pixel", "Rivet", "Servo", "Widget", "Dynamo")


class Level(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
