"""Playing cards, in pixels. Four colours, since clubs and spades look alike from across a room."""

import pygame
from pygame import Surface

from tablectl.cards.card import JOKER, UNKNOWN, Card
from tablectl.screens import lettering, shapes, theme
from tablectl.screens.theme import Colour

BACK = "back"
SUIT_COLOURS = {"c": (10, 128, 66), "d": (20, 94, 208), "h": (212, 28, 44), "s": theme.INK}
_BACK_COLOUR = (150, 32, 48)


def face(card: Card, width: int, height: int, dimmed: bool) -> Surface:
    surface = shapes.clear((width, height), theme.WHITE)
    _sheet(surface, 0, theme.SOFT if card == UNKNOWN else theme.WHITE)
    if card == BACK:
        _sheet(surface, max(1, width // 18), _BACK_COLOUR)
        _pip(surface, "d", 0.5, 0.42, theme.mix(_BACK_COLOUR, theme.WHITE, 0.3))
    elif card == UNKNOWN:
        _rank(surface, "?", 0.5, theme.RAISED)
    elif card == JOKER:
        _rank(surface, "JKR", 0.5, SUIT_COLOURS["h"])
    else:
        rank, suit = card
        _rank(surface, rank.replace("T", "10"), 0.28, SUIT_COLOURS[suit])
        _pip(surface, suit, 0.73, 0.38, SUIT_COLOURS[suit])
    if dimmed:
        surface.fill((112, 122, 126), special_flags=pygame.BLEND_RGB_MULT)
    return surface


def _sheet(surface: Surface, margin: int, colour: Colour) -> None:
    rect = surface.get_rect().inflate(-2 * margin, -2 * margin)
    shapes.fill_rounded(surface, rect, colour, shapes.disc(max(1, rect.width // 9 - margin // 2), colour))


def _rank(surface: Surface, text: str, middle: float, colour: Colour) -> None:
    width, height = surface.get_size()
    run = lettering.fit(text, round(height * 0.52), True, round(width * 0.9), 0.3)
    top = height * middle - run.size * (lettering.ASCENT - lettering.CAP_HEIGHT / 2)
    if run.width:
        surface.blit(lettering.render(run, colour), ((width - run.width) // 2, round(top)))


def _pip(surface: Surface, suit: str, middle: float, share: float, colour: Colour) -> None:
    width, height = surface.get_size()
    pip = shapes.suit(suit, max(1, round(height * share)), colour)
    surface.blit(pip, pip.get_rect(center=(width // 2, round(height * middle))))
