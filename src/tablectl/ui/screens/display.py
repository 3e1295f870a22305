"""The screens as the running table sees them. Only `wake` may be called from outside the main thread."""

import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import pygame

from tablectl.devices.inputs import KeyHold, KeyPress
from tablectl.model.keymap import KeyMap
from tablectl.model.keys import Key
from tablectl.model.refusal import SetupError
from tablectl.ui.screens import both, dealer, sounds, video, wall
from tablectl.ui.screens.key_caps import KeyCaps
from tablectl.ui.screens.keyboard import Keyboard
from tablectl.ui.screens.picture import Painter, Picture
from tablectl.ui.screens.pointer import Pointer
from tablectl.ui.screens.scene import Scene
from tablectl.ui.screens.sprites import limit_heap_growth

Layout = Literal["both", "wall", "dealer", "separate"]
DEFAULT_SIZE = (1280, 720)
_SECOND_WINDOW_SIZE = (1000, 600)
_REPAINT = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


@dataclass
class _Screen:
    name: str
    painter: Painter
    picture: Picture
    window: pygame.Window | None
    fullscreen: bool = False


class Display:
    def __init__(
        self,
        layout: Layout,
        fullscreen: bool,
        size: tuple[int, int] | None,
        keymap: KeyMap,
        show_keymap: bool,
        sound: bool,
        headless: bool = False,
    ) -> None:
        limit_heap_growth()
        self.closed = False
        self._headless = headless
        self._scene: Scene | None = None
        self._stale = False
        self._keyboard = Keyboard(keymap)
        self._pointer = Pointer(self._key_under)
        self._keymap, self._keymap_shown = keymap, show_keymap
        painters = self._painters(show_keymap)
        if not headless:
            video.start()
        self._screens: list[_Screen] = []
        for index, name in enumerate(("wall", "dealer") if layout == "separate" else (layout,)):
            capped = video.capped_mode(index) if fullscreen and not headless else None
            wanted = capped or size or (_SECOND_WINDOW_SIZE if index else DEFAULT_SIZE)
            title = "tablectl" if name == "both" else f"tablectl: {name}"
            window = None if headless else video.open_window(title, wanted, index)
            surface = window.get_surface() if window else pygame.Surface(wanted)
            screen = _Screen(name, painters[name], Picture(painters[name], surface, self.wake), window)
            self._screens.append(screen)
            if capped:
                pygame.mouse.set_visible(False)
            # Two full screens on one display would hide one another.
            elif fullscreen and window and index < pygame.display.get_num_displays():
                self._toggle_fullscreen(screen)
        if not headless:
            pygame.key.start_text_input()
            pygame.event.set_blocked([pygame.MOUSEMOTION, pygame.FINGERMOTION])
        self._sleeper = video.Sleeper(windows=not headless)
        self._speaker = sounds.Speaker(to_tv=video.is_console()) if sound else None

    @property
    def surfaces(self) -> dict[str, pygame.Surface]:
        """What each screen shows, by its name: `both`, `wall` or `dealer`."""
        return {screen.name: screen.picture.surface for screen in self._screens}

    def show_keymap(self, shown: bool) -> None:
        """For when the table gains or loses its keypad."""
        painters, self._keymap_shown = self._painters(shown), shown
        for screen in self._screens:
            screen.painter = painters[screen.name]
            screen.picture = Picture(screen.painter, screen.picture.surface, self.wake)
        self._stale = True

    def draw(self, scene: Scene) -> bool:
        """Whether the scene or a window had changed, so that there was anything to do."""
        if scene == self._scene and not (
            self._stale or any(s.picture.has_new_artwork for s in self._screens)
        ):
            return False
        for screen in self._screens:
            if self._stale and screen.window:
                screen.picture = Picture(screen.painter, screen.window.get_surface(), self.wake)
            if (areas := screen.picture.draw(scene)) and screen.window:
                video.show(screen.window, areas)
        if self._speaker and self._scene and (cue := sounds.cue(self._scene.view, scene.view)):
            self._speaker.play(cue, scene.look.sounds.get(cue, ""))
        self._scene, self._stale = scene, False
        return True

    def wait(self, seconds: float) -> list[KeyPress | KeyHold]:
        """Sleeps until a key, `wake()`, a window that needs drawing or has closed, or the time is up."""
        deadline = time.monotonic() + seconds
        while True:
            events = [] if self._headless else pygame.event.get()
            for event in events:
                self._manage_windows(event)
            now = time.monotonic()
            inputs = self._keyboard.read(events, now) + self._pointer.read(events, now)
            repaint = any(event.type in _REPAINT for event in events)
            self._stale |= repaint
            if self._sleeper.was_woken() or inputs or repaint or self.closed or now >= deadline:
                return inputs
            if self._speaker:
                self._speaker.open()
            if not any(screen.picture.warm() for screen in self._screens):
                holds = filter(None, (self._keyboard.hold_due, self._pointer.hold_due))
                self._sleeper.sleep(min([deadline, *holds]) - now)

    def wake(self) -> None:
        """Ends the `wait` in progress, or else the next one."""
        self._sleeper.wake()

    def save(self, folder: Path, stem: str) -> list[Path]:
        """Writes `stem.png`, or for separate screens `stem-wall.png` and `stem-dealer.png`."""
        paths = []
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, surface in self.surfaces.items():
                paths.append(folder / (f"{stem}-{name}.png" if len(self._screens) > 1 else f"{stem}.png"))
                pygame.image.save(surface, paths[-1])
        except (OSError, pygame.error) as error:
            raise SetupError(
                f"Pictures cannot be written to {folder}: {error}. Pick another folder."
            ) from None
        return paths

    def close(self) -> None:
        self.closed = True
        if self._speaker:
            self._speaker.close()
        for screen in self._screens:
            if screen.window:
                screen.window.destroy()
        self._screens = []
        if not self._headless:
            self._headless = True
            pygame.display.quit()

    def _painters(self, show_keymap: bool) -> dict[str, Painter]:
        caps = KeyCaps(self._keymap) if show_keymap else None
        return {
            "both": partial(both.draw, caps=caps),
            "wall": wall.draw,
            "dealer": partial(dealer.draw, caps=caps),
        }

    def _key_under(self, event: pygame.Event) -> Key | None:
        touched, window = event.type == pygame.FINGERDOWN, getattr(event, "window", None)
        # A console's touches name no window. On a desktop, those that name none are a trackpad's.
        if touched and window is None and video.is_console():
            window = self._screens[-1].window
        screen = next((each for each in self._screens if each.window is window), None)
        if screen is None or screen.window is None or not self._keymap_shown:
            return None
        width, height = screen.picture.surface.get_size()
        if touched:
            return screen.picture.key_at(event.x * width, event.y * height)
        if not pygame.mouse.get_visible():
            # Nobody could see where it was pointing.
            pygame.mouse.set_visible(True)
            return None
        (x, y), (across, down) = event.pos, screen.window.size
        return screen.picture.key_at(x * width / across, y * height / down)

    def _manage_windows(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.closed = True
        elif event.type == pygame.KEYDOWN:
            if event.key == pygame.K_q and event.mod & pygame.KMOD_CTRL:
                self.closed = True
            elif event.key == pygame.K_F11:
                focused = (
                    screen for screen in self._screens if screen.window is getattr(event, "window", None)
                )
                self._toggle_fullscreen(next(focused, self._screens[0]))

    def _toggle_fullscreen(self, screen: _Screen) -> None:
        if screen.window is None or video.capped_mode(self._screens.index(screen)):
            return
        screen.fullscreen = not screen.fullscreen
        if screen.fullscreen:
            screen.window.set_fullscreen(desktop=True)
        else:
            screen.window.set_windowed()
        pygame.mouse.set_visible(not screen.fullscreen)
        self._stale = True
