"""The colours. Each accent has one meaning, and is never the only sign of it."""

from typing import NamedTuple

from tablectl.model.club_wall import USUAL_THEME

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


class Theme(NamedTuple):
    """What stands in for the colours of these names. Accents and cards are the same in every theme."""

    night: Colour
    panel: Colour
    raised: Colour
    line: Colour
    felt: Colour
    felt_edge: Colour
    felt_dark: Colour
    felt_text: Colour


# The names are stored, and sent to other boxes.
THEMES = {
    "classic": Theme(NIGHT, PANEL, RAISED, LINE, FELT, FELT_EDGE, FELT_DARK, FELT_TEXT),
    "ocean": Theme(
        (4, 14, 34), (9, 26, 56), (19, 42, 80), (46, 74, 120),
        (22, 96, 168), (9, 46, 96), (6, 28, 62), (200, 224, 250),
    ),
    "claret": Theme(
        (22, 8, 12), (42, 16, 23), (64, 30, 39), (102, 58, 68),
        (128, 34, 56), (68, 14, 30), (44, 9, 20), (244, 204, 212),
    ),
    "royal": Theme(
        (16, 9, 30), (31, 19, 54), (50, 34, 80), (82, 62, 120),
        (92, 60, 156), (46, 26, 90), (30, 17, 60), (220, 208, 248),
    ),
    "forest": Theme(
        (6, 18, 11), (12, 31, 21), (24, 48, 35), (52, 82, 64),
        (46, 108, 48), (20, 58, 24), (12, 37, 16), (208, 234, 196),
    ),
    "charcoal": Theme(
        (0, 0, 0), (24, 24, 26), (42, 42, 46), (74, 74, 80),
        (78, 82, 90), (38, 40, 45), (22, 23, 26), (216, 219, 225),
    ),
}  # fmt: skip


def named(name: str) -> Theme:
    return THEMES.get(name, THEMES[USUAL_THEME])


def swaps(theme: Theme) -> dict[Colour, Colour]:
    """Layouts draw in the classic colours, and `Picture` paints these in their place."""

    def shades(of: Theme) -> tuple[Colour, ...]:
        # An empty place for a card, and the suits printed on the felt.
        return *of, mix(of.felt, of.felt_edge, 0.55), mix(of.felt, of.felt_edge, 0.7)

    return dict(zip(shades(THEMES[USUAL_THEME]), shades(theme), strict=True))
