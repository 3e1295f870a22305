"""The club's pictures. They are read and scaled on a thread of their own, so that no frame waits for one."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import pygame
from pygame import Surface

log = logging.getLogger(__name__)


def fitted(path: str, width: int, height: int) -> Surface:
    """The picture in the middle of a clear sprite of that size. pygame lets other threads run meanwhile."""
    sprite = Surface((width, height), pygame.SRCALPHA)
    try:
        loaded = pygame.image.load(path)
    except (OSError, pygame.error) as error:
        log.warning("A picture of the club's cannot be shown (%s). Upload it again.", error)
        return sprite
    place = loaded.get_rect().fit(sprite.get_rect())
    sprite.blit(pygame.transform.smoothscale(loaded, place.size), place)
    return sprite


class Artwork:
    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._thread = ThreadPoolExecutor(1, "artwork")
        # The logo, with and without a message above it, and a sponsor.
        self.sprite = lru_cache(maxsize=3)(self._start)

    def _start(self, path: str, width: int, height: int) -> Future[Surface]:
        made = self._thread.submit(fitted, path, width, height)
        made.add_done_callback(lambda _: self._wake())
        return made
