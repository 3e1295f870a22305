"""A box with its journal, screens and desk, in a process that has no simulator and no HTTP client.

`ten_hours` runs it, and sends it on stdin all that happens to a simulated box.
"""

import pickle
import random
import sys
from contextlib import closing
from importlib import import_module

from msgspec.structs import replace

from tablectl.runtime.box import TableBox
from tablectl.runtime.frame import Anchor, Frame
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.odds import odds
from tablectl.runtime.session import Session
from tablectl.ui.screens.display import Display
from tablectl.ui.screens.scene import Scene
from tablectl.ui.screens.video import has_screen
from tablectl.web.web_server import LOOPBACK, WebServer

# What a real table has loaded besides, though nothing is plugged in here.
_LOADED = ("tablectl.cli.run", "gpiozero", "serial")


class Screens:
    """Draws every key and scan, and every second of the clock between them."""

    def __init__(self, session: Session, display: Display) -> None:
        self._session, self._display = session, display
        self._drawn_to = 0
        self.frames = 0

    def show(self, scene: Scene) -> None:
        night = self._session.night
        assert night
        scene = replace(scene, odds=odds(scene.race)) if scene.race else scene
        frame = Frame(scene, Anchor(night.table.directives.clock, night.house, 0))
        for second in [*range(self._drawn_to, night.now // 1000), night.now / 1000]:
            self.frames += self._display.draw(frame.scene_at(second))
        self._drawn_to = night.now // 1000
        self._display.wait(0.001)


def main() -> None:
    for name in _LOADED:
        import_module(name)
    data, house, settings, seed, now = pickle.load(sys.stdin.buffer)
    keymap = settings.load_keymap()
    with (
        Session(data) as session,
        closing(Display("both", False, (1920, 1080), keymap, False, True, not has_screen())) as display,
        closing(WebServer(data, 0, LOOPBACK)) as web_server,
    ):
        box = TableBox(session, settings, lambda: now, random.Random(seed), house)
        screens, scene = Screens(session, display), box.take(None).scene
        # This thread is idle while a page is fetched, so the web's own may do the jobs.
        gateway: StateGateway = StateGateway(box.runner, lambda job: gateway.serve(job))
        web_server.start(gateway)
        web_server.settled.wait()
        _answer(web_server.url(), web_server.access.new_pins().director)
        while sys.stdin.buffer.peek(1):
            now, what, given = pickle.load(sys.stdin.buffer)
            match what:
                case "input":
                    scene = box.take(given).scene
                case "command":
                    box.runner.submit(given)
                case "show":
                    screens.show(scene)
                case "publish":
                    gateway.publish()
                    _answer(screens.frames, session.view())


def _answer(*values: object) -> None:
    pickle.dump(values, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
