"""The arena's palette: sunlit ground, in a frame of gunmetal and hazard yellow."""

from cogs.drawing.palette import Colour

OUTLINE: Colour = (31, 27, 36)
FRAME: Colour = (38, 34, 44)
PLATE: Colour = (62, 58, 72)
STEEL: Colour = (169, 173, 186)
CHALK: Colour = (255, 248, 232)
HAZARD: Colour = (255, 197, 49)
DANGER: Colour = (229, 56, 59)
HEALTH: Colour = (255, 122, 133)
SHIELDS: Colour = (125, 205, 255)
REACH: Colour = (22, 128, 72)

SAND: Colour = (226, 200, 152)
FLOORS: dict[str, Colour] = {
    "foundry": (214, 198, 172),
    "craters": (228, 182, 140),
    "citadel": (208, 212, 178),
}
WALL: Colour = (84, 80, 98)
SANDBAGS: Colour = (168, 134, 84)
MUD: Colour = (146, 116, 84)
ROOF: Colour = (140, 152, 174)
