"""An address as a QR code."""

from functools import lru_cache

import pygame

_QUIET_MODULES = 4


@lru_cache(maxsize=4)
def sprite(address: str, side: int) -> pygame.Surface:
    """Every module is a whole number of pixels, since a camera copes badly with uneven ones."""
    # It brings in much of the standard library, and most first frames have no code.
    import segno

    modules = list(segno.make_qr(address).matrix_iter(border=_QUIET_MODULES))
    pitch = max(1, side // len(modules))
    margin = (side - pitch * len(modules)) // 2
    surface = pygame.Surface((side, side))
    surface.fill("white")
    for y, row in enumerate(modules):
        for x, dark in enumerate(row):
            if dark:
                surface.fill("black", (margin + x * pitch, margin + y * pitch, pitch, pitch))
    return surface
