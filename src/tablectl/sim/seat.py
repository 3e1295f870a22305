"""The dealer's seat at a simulated table: real drivers, box and screens, all on simulated time."""

import random
from collections.abc import Callable
from typing import Self

from tablectl.devices.inputs import Button, Input, KeyPress
from tablectl.files.house_file import load_house
from tablectl.files.table_settings import PANEL_NAME
from tablectl.model.card import Card
from tablectl.model.keys import Key
from tablectl.model.views import PublicView, TableView
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.sim.bench import Bench, packs_for
from tablectl.sim.clock import SimClock
from tablectl.sim.felt import Layout
from tablectl.sim.stepper import Stepper
from tablectl.ui.keypad.display import PadView
from tablectl.ui.screens.scene import Scene

# Called with each scene that the dealer lingers on, and for how many seconds someone watching should see it.
Watcher = Callable[[Scene, float], None]


class DealerSeat:
    """All that a dealer has: keys to press, a shoe to pull cards through, and a screen to look at."""

    def __init__(
        self,
        session: Session,
        house: str,
        seed: int,
        watcher: Watcher = lambda scene, seconds: None,
        build: str = "line",
    ) -> None:
        self._watcher = watcher
        clock = SimClock()
        rules = load_house(house)
        self.bench = Bench(seed, clock, build, joker=rules.games.joker, packs=packs_for(rules))
        self._box = TableBox(session, self.bench.settings, clock, random.Random(seed), house)
        # The way in for the desk and the other tables.
        self.runner = self._box.runner
        self.scene = self._box.take(None).scene
        self._stepper = Stepper(self.bench, self._take)

    @property
    def view(self) -> PublicView:
        assert self.scene.view
        return self.scene.view

    @property
    def table(self) -> TableView:
        return self.view.table

    @property
    def pad(self) -> PadView:
        return self.scene.pad

    @property
    def has_buttons(self) -> bool:
        """Whether the players have buttons of their own that work."""
        return self.bench.panel is not None and PANEL_NAME not in self.scene.faults

    def press(self, *keys: Key) -> None:
        """On the keypad, or on the computer's keyboard while the screen says that the panel is out."""
        for key in keys:
            if PANEL_NAME in self.scene.faults:
                self._take(KeyPress(key, self.bench.clock()))
            else:
                self._stepper.press(key)
            self._show(0.12)

    def push_button(self, seat: int, button: Button) -> None:
        self._stepper.press((seat, button))
        self._show(0.12)

    def hold(self, key: Key) -> None:
        self._stepper.hold(key)
        self._show(0.6)

    def scan(self, *cards: Card) -> None:
        for card in cards:
            self._stepper.scan(card)
            self._show(0.1)

    def lay(self, layout: Layout) -> None:
        """Puts the cards on the felt's antennas. An empty layout takes them all off."""
        self._stepper.lay(layout)

    def wait(self, seconds: float, watched: float | None = None) -> None:
        """Lets simulated time pass. Someone watching waits `watched` seconds instead, if it is given."""
        self._show(seconds if watched is None else watched)
        self._stepper.jump(seconds)
        self._take(None)

    def close(self) -> None:
        self._box.close()
        self._stepper.close()
        self.bench.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self, item: Input | None) -> None:
        self.scene = self._box.take(item).scene

    def _show(self, seconds: float) -> None:
        self._stepper.rig.show(self.table)
        self._watcher(self.scene, seconds)
