"""The colours. Each accent has one meaning, and is never the only sign of it."""

Colour = tuple[int, int, int]

NIGHT = (9, 13, 21)
PANEL = (19, 26, 39)
RAISED = (33, 43, 61)
LINE = (58, 71, 94)

WHITE = (246, 248, 251)
SOFT = (168, 181, 201)
FAINT = (128, 141, 163)
INK = (14, 18, 27)

GOLD = (247, 200, 92)  # chips and winners
AMBER = (255, 168, 28)  # paused, or in doubt
RED = (206, 38, 51)  # needs someone now
CORAL = (255, 112, 102)  # time is short
SKY = (98, 200, 250)  # a break, and what is being keyed
GREEN = (74, 214, 144)  # as it should be
JOKER = (122, 52, 190)  # wild

FELT = (22, 116, 84)
FELT_EDGE = (8, 58, 45)
FELT_DARK = (6, 38, 31)
FELT_TEXT = (178, 224, 204)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
