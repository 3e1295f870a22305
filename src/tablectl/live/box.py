"""The one owner of a table's state. Every input goes in through `take`, and comes out as a frame."""

import random
from collections.abc import Callable, Sequence

from tablectl.cards.card import Scan
from tablectl.commands import CallFloor, Command, ConfirmShowdowns, Scans
from tablectl.devices.inputs import DeviceHealth, Input, KeyHold, KeyPress, TagArrived
from tablectl.formats.deck_file import Decks
from tablectl.formats.house_file import load_house, presets
from tablectl.keypad.pad import Pad
from tablectl.live.frame import Anchor, Frame
from tablectl.live.session import Session, log_fault
from tablectl.refusal import Refusal, SetupError
from tablectl.screens.scene import Scene
from tablectl.views import PublicView

TICK_SECONDS = 5.0


class TableBox:
    def __init__(
        self,
        session: Session,
        decks: Decks,
        clock: Callable[[], float],
        rng: random.Random,
        house: str | None = None,
    ) -> None:
        """`house` begins the night, if the journal holds none, and heads the list for a new one."""
        self._session, self._decks, self._clock, self._rng = session, decks, clock, rng
        self._faults: dict[str, str] = {}
        self._pad = Pad(self)
        self._own_house = [(house, load_house(house).title)] if house else []
        self._houses: list[tuple[str, str]] = []
        self._saved_at = clock()
        self._zero = clock() - (session.night.now / 1000 if session.night else 0)
        if session.night:
            session.wake()
            self._go_live()
        elif house:
            self.open_house(house)

    def take(self, item: Input | None) -> Frame:
        """None lets time pass, and should come about once a second."""
        try:
            self._keep_time(idle=item is None)
            if item is not None:
                self._route(item)
        except Refusal as refusal:
            self._pad.complain(refusal.message)
        except Exception as error:
            log_fault(type(item).__name__, error)
            self._pad.complain("A fault in tablectl lost that key. Check the screen, and press it again.")
        return self._frame()

    def close(self) -> None:
        self.take(None)
        self._session.save()

    # What the keypad may ask of the box.

    def view(self) -> PublicView | None:
        return self._session.view()

    def submit(self, command: Command) -> None:
        self._session.submit(command)
        self._saved_at = self._clock()

    def houses(self) -> Sequence[tuple[str, str]]:
        self._houses = self._houses or list(dict(self._own_house + presets()).items())
        return self._houses

    def open_house(self, name: str) -> None:
        try:
            self._session.open_house(load_house(name))
        except SetupError as error:
            raise Refusal("bad_house", str(error)) from None
        self._zero = self._clock()
        self._go_live()

    def draw(self, options: Sequence[int]) -> int:
        return self._rng.choice(options)

    def _go_live(self) -> None:
        """A missed scan and a stray one can cancel out, so a live table never pays on the scans alone."""
        night = self._session.night
        if night and not night.table.felt.confirm:
            self._session.submit(ConfirmShowdowns(True), counted=False)

    def _keep_time(self, *, idle: bool) -> None:
        session, now = self._session, self._clock()
        if session.night is None:
            return
        session.pass_time(int((now - self._zero) * 1000) - session.night.now)
        running = session.night.floor.terms.clock.status == "running"
        if idle and (running or session.not_saving) and now - self._saved_at >= TICK_SECONDS - 0.5:
            self._saved_at = now
            session.save()

    def _route(self, item: Input) -> None:
        match item:
            case KeyPress():
                self._pad.press(item.key, item.text)
            case KeyHold():
                self._pad.hold(item.key)
            case TagArrived():
                self._scan(item)
            case DeviceHealth():
                self._faults = {name: fault for name, fault in self._faults.items() if name != item.device}
                if item.problem:
                    self._faults[item.device] = item.problem

    def _scan(self, arrival: TagArrived) -> None:
        view = self.view()
        if view is None or view.table.tracking != "cards":
            return
        found = self._decks.find(arrival.uid)
        if found is None:
            raise Refusal("unknown_tag", "That tag is in none of this table's decks, so it was ignored.")
        try:
            self.submit(Scans((Scan(found[1], arrival.uid),)))
        except Refusal as refusal:
            # S22. A refusal changes nothing, so the call is a command of its own.
            if refusal.code == "fouled_deck":
                self.submit(CallFloor("Fouled deck"))
            raise

    def _frame(self) -> Frame:
        night = self._session.night
        scene = Scene(
            view=self.view(), pad=self._pad.view(), faults=self._faults, not_saving=self._session.not_saving
        )
        return Frame(scene, Anchor(night.table.terms.clock, night.house, self._zero) if night else None)
