"""The colours that the games share, chosen to stand out on Discord's dark and light themes."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

# Surfaces, darkest first
WELL: Colour = (11, 31, 35)
TABLE: Colour = (18, 48, 53)
PANEL: Colour = (29, 68, 74)
RAISED: Colour = (43, 90, 96)
LINE: Colour = (78, 126, 130)

# Inks for those surfaces
INK: Colour = (246, 243, 232)
MUTED: Colour = (170, 198, 196)
GOLD: Colour = (250, 204, 92)
GOOD: Colour = (134, 226, 168)
BAD: Colour = (255, 143, 128)
# Singles out a move. No game uses it for anything else.
MARK: Colour = (60, 240, 255)

# Cards, and inks for them
PAPER: Colour = (250, 246, 235)
BLACK: Colour = (26, 30, 38)
RED: Colour = (196, 36, 44)
CARD_BACK: Colour = (112, 42, 60)

# Each seat has one sign: an emoji in text, and the same shape and colour in pictures.
SEAT_MARKS = "🟠🟦🔺⭐💜🍀"
SEAT_SHAPES = ("circle", "square", "triangle", "star", "heart", "clover")
# Light enough to carry black text.
SEATS: tuple[Colour, ...] = (
    (244, 150, 24),
    (92, 176, 240),
    (240, 92, 96),
    (250, 226, 84),
    (184, 150, 230),
    (112, 190, 96),
)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour`, taken `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
