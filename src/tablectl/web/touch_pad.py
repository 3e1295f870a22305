"""A table's keypad on a phone. Keys are handled on the state thread, and the web thread reads its screen."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from tablectl.model.commands import At, Careful, Command, ConfirmShowdowns, HandCommand
from tablectl.model.houses.settings import House
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.model.views import PublicView
from tablectl.rules.night import public_view
from tablectl.runtime.gateway import StateGateway
from tablectl.runtime.night_runner import NightRunner
from tablectl.ui.keypad.display import PadView
from tablectl.ui.keypad.host import Offer
from tablectl.ui.keypad.pad import Pad

MOST_SENDERS = 20


class Stroke(NamedTuple):
    key: Key | None
    text: str = ""
    held: bool = False


class TouchPad:
    def __init__(self, gateway: StateGateway, table: int) -> None:
        self._gateway, self._table = gateway, table
        self._screen = PadView()
        self._lock = threading.Lock()
        # Set only while keys are being pressed.
        self._runner: NightRunner | None = None
        # For each open page, how many of its strokes have been taken.
        self._taken: dict[str, int] = {}
        self._pad = Pad(self)

    def press(
        self, runner: NightRunner, sender: str, first: int, strokes: Sequence[Stroke], *, old_page: bool
    ) -> bool:
        """A page numbers its strokes and sends them until it is answered, so each is taken exactly once.

        An `old_page` was opened before a restart, so nobody knows which of its strokes were taken.
        Returns False if a key was dropped or refused, which makes those typed behind it unsafe.
        """
        lost = first > self._taken[sender] if sender in self._taken else bool(first) or old_page
        taken = self._taken.pop(sender, 0)
        self._taken[sender] = max(taken, first + len(strokes))
        if len(self._taken) > MOST_SENDERS:
            del self._taken[next(iter(self._taken))]
        with self._lock:
            self._runner = runner
            try:
                if lost or not self._feed(strokes[max(0, taken - first) :]):
                    self._pad.lose_keys()
                    return False
                return not self._pad.refused
            finally:
                self._runner = None

    def _feed(self, strokes: Sequence[Stroke]) -> bool:
        """False if it stopped at a key that was typed before the dealer could see a refusal."""
        refused = False
        for stroke in strokes:
            if stroke.held and stroke.key:
                self._pad.hold(stroke.key)
            elif refused and stroke.key not in (Key.CLR, Key.UNDO):
                return False
            else:
                self._pad.press(stroke.key, stroke.text)
                refused = self._pad.refused
        return True

    def screen(self) -> PadView:
        """Never waits for a slow disk: while a key is being taken, it is the screen from before."""
        if self._lock.acquire(blocking=False):
            try:
                self._screen = self._pad.view()
            finally:
                self._lock.release()
        return self._screen

    # The `KeypadHost` interface.

    def view(self) -> PublicView | None:
        night = self._runner.session.night if self._runner else self._gateway.latest.night
        return public_view(night, self._table) if night else None

    def submit(self, command: Command) -> None:
        assert self._runner
        bare = command.command if isinstance(command, Careful) else command
        session = self._runner.session
        table = session.night.tables.get(self._table) if session.night else None
        if isinstance(bare, HandCommand) and table and not table.state.confirm:
            # As on a box, a showdown waits for OK: one wrong card keyed would pay the wrong player.
            session.submit(At(self._table, ConfirmShowdowns(True)), counted=False)
        at_table = At(self._table, bare)
        self._runner.submit(at_table if bare is command else Careful(at_table))

    def houses(self) -> Sequence[Offer]:
        return ()

    def open_house(self, house: House) -> None:
        raise Refusal("director_only", "Only the director begins a night, at the desk.")
