"""SDL's video system: starting it, opening windows on it, and sleeping until it has an event."""

import ctypes
import math
import os
from functools import cache

import pygame

from tablectl.devices.thread_signals import Wakeup
from tablectl.model.refusal import SetupError

_NO_SCREEN = ("offscreen", "dummy", "evdev")
# The drivers under which SDL really blocks. Under the others it polls every millisecond.
_BLOCKING = ("x11", "wayland", "cocoa")
LARGEST = (1920, 1080)
_POLL_SECONDS = 0.01
# Python runs a signal's handler only once SDL has returned.
_LONGEST_BLOCK = 0.25


def start() -> None:
    # Ctrl+C and SIGTERM are the program's to handle.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    # The wall stays up while the dealer's window has the focus.
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    if not os.environ.get("XDG_RUNTIME_DIR"):
        # SDL tries Wayland, whose library complains on stderr unless it has a whole path to fail on.
        os.environ.setdefault("WAYLAND_DISPLAY", os.devnull)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise SetupError(
            f"The screen cannot be opened: {error}. Check DISPLAY and SDL_VIDEODRIVER."
        ) from None
    if pygame.display.get_driver() == "x11":
        # X11 takes plain pixels; left alone, SDL loads OpenGL only to copy them.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if is_console():
        # Otherwise SDL flips pages in mid-scan, which garbles the picture on some Pis.
        os.environ.setdefault("SDL_RENDER_VSYNC", "1")


def is_console() -> bool:
    """Whether it draws straight to the TV, with no desktop."""
    return pygame.display.get_init() and pygame.display.get_driver().lower() == "kmsdrm"


def capped_mode(index: int) -> tuple[int, int] | None:
    """For a console larger than 1080p, the largest of its modes that is not.

    There, full screen keeps the console's mode, but a plain window sets the mode of its own size.
    """

    def fits(size: tuple[int, int]) -> bool:
        return max(size) <= max(LARGEST) and min(size) <= min(LARGEST)

    desktops = pygame.display.get_desktop_sizes() if is_console() else []
    if index >= len(desktops) or fits(desktops[index]):
        return None
    modes = filter(fits, pygame.display.list_modes(display=index))
    return max(modes, key=math.prod, default=None)


def has_screen(*, or_chosen_blank: bool = False) -> bool:
    """With no screen SDL does not fail, but picks a driver that shows nothing.

    With `or_chosen_blank`, such a driver counts if it is the very one that SDL_VIDEODRIVER names.
    """
    try:
        start()
    except SetupError:
        return False
    driver = pygame.display.get_driver()
    chosen = driver == os.environ.get("SDL_VIDEODRIVER", "").lower()
    return driver not in _NO_SCREEN or (or_chosen_blank and chosen)


def open_window(title: str, size: tuple[int, int], index: int) -> pygame.Window:
    """On display number `index`, or beside the first window if there are not so many displays."""
    try:
        desktops = pygame.display.get_desktop_sizes()
        if index < len(desktops):
            desktop, position = desktops[index], (pygame.WINDOWPOS_CENTERED | index,) * 2
        else:
            desktop, position = desktops[0], (40, 40)
        fitted = min(size[0], desktop[0]), min(size[1], desktop[1])
        on_screen = pygame.display.get_driver() not in _NO_SCREEN
        window = pygame.Window(title, fitted if on_screen else size, position, resizable=True)
        window.minimum_size = (320, 240)
        window.get_surface()
    except pygame.error as error:
        raise SetupError(f"A window cannot be opened: {error}. Check that a screen is connected.") from None
    return window


def show(window: pygame.Window, areas: list[pygame.Rect]) -> None:
    """Sends only these areas to the screen. Sending a whole 1080p window takes longer than drawing a key."""
    if sdl := _sdl():
        rects = (ctypes.c_int * (4 * len(areas)))(*(number for area in areas for number in area))
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        # This fails only if the window has just been resized, and an event to repaint it is then on its way.
        sdl.SDL_UpdateWindowSurfaceRects(handle, rects, len(areas))
    else:
        window.flip()


class Sleeper:
    """`pygame.event.wait` polls every millisecond, which costs over 2% of a core. SDL's own wait does not."""

    def __init__(self, *, windows: bool) -> None:
        self._windows = windows
        self._wakeup = Wakeup()
        sdl = _sdl() if windows and pygame.display.get_driver() in _BLOCKING else None
        self._block = sdl.SDL_WaitEventTimeout if sdl else None

    def sleep(self, seconds: float) -> None:
        """May return early, and does so whenever there could be an event to read."""
        if self._block is None:
            if self._wakeup.answer(min(seconds, _POLL_SECONDS) if self._windows else seconds):
                # The wake is kept for `was_woken`.
                self._wakeup.ring()
        elif not self._wakeup.is_ringing:
            # Given no event to fill, SDL leaves the one that woke it on the queue.
            self._block(None, math.ceil(min(seconds, _LONGEST_BLOCK) * 1000))

    def wake(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._wakeup.ring()
        if self._block is not None:
            try:
                pygame.event.post(pygame.Event(pygame.USEREVENT))
            except pygame.error:
                # The display has closed, so nobody is asleep.
                return

    def was_woken(self) -> bool:
        """True once for each run of wakes."""
        return self._wakeup.answer()


@cache
def _sdl() -> ctypes.CDLL | None:
    """The very SDL that pygame loaded, for two calls that pygame lacks. None where it is out of reach."""
    try:
        sdl = ctypes.CDLL(pygame.event.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return sdl
