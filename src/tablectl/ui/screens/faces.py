"""Playing cards, in pixels. Four colours, since clubs and spades look alike from across a room."""

import pygame
from pygame import Surface

from tablectl.model.card import JOKER, UNKNOWN, Card
from tablectl.ui.screens import lettering, shapes, theme
from tablectl.ui.screens.sprites import Sprites
from tablectl.ui.screens.theme import Colour

BACK = "back"
SUIT_COLOURS = {"c": (10, 128, 66), "d": (20, 94, 208), "h": (212, 28, 44), "s": theme.INK}
_BACK_COLOUR = (150, 32, 48)
# Corners and suits, which cost far more to draw than the rest of a card.
_PIECES = Sprites(2 * 2**20)


def face(card: Card, width: int, height: int, dimmed: bool) -> Surface:
    surface = shapes.clear((width, height), theme.WHITE)
    _rounded_fill(surface, 0, theme.SOFT if card == UNKNOWN else theme.WHITE)
    if card == BACK:
        _rounded_fill(surface, max(1, width // 18), _BACK_COLOUR)
        _rounded_fill(surface, width // 5, theme.mix(_BACK_COLOUR, theme.WHITE, 0.3))
        _rounded_fill(surface, width // 5 + max(1, width // 24), _BACK_COLOUR)
    elif card == UNKNOWN:
        _rank(surface, "?", 0.5, theme.RAISED)
    elif card == JOKER:
        _rounded_fill(surface, max(1, width // 18), theme.JOKER)
        _rank(surface, "★", 0.36, theme.GOLD)
        _rank(surface, "JOKER" if width > 60 else "JKR", 0.76, theme.WHITE)
    else:
        rank, suit = card[0], card[1]
        _rank(surface, rank.replace("T", "10"), 0.28, SUIT_COLOURS[suit])
        pip = _PIECES.get(shapes.suit, suit, round(height * 0.38), SUIT_COLOURS[suit])
        surface.blit(pip, pip.get_rect(center=(width // 2, round(height * 0.73))))
    if dimmed:
        surface.fill((132, 142, 146), special_flags=pygame.BLEND_RGB_MULT)
    return surface


def _rounded_fill(surface: Surface, margin: int, colour: Colour) -> None:
    rect = surface.get_rect().inflate(-2 * margin, -2 * margin)
    corners = _PIECES.get(shapes.disc, max(1, rect.width // 9 - margin // 2), colour)
    surface.blits(shapes.rounded(rect, _PIECES.get(shapes.swatch, colour), corners), False)


def _rank(surface: Surface, text: str, middle: float, colour: Colour) -> None:
    width, height = surface.get_size()
    run = lettering.fit(text, round(height * 0.52), True, round(width * 0.84), 0.2)
    top = height * middle - run.size * (lettering.ASCENT - lettering.CAP_HEIGHT / 2)
    if run.width:
        surface.blit(lettering.render(run, colour), ((width - run.width) // 2, round(top)))
