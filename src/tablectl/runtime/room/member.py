"""A box's side of the network. It follows `room.json`, whether the keypad or `tablectl join` wrote that."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablectl.files import link_json, private_file
from tablectl.files.room_files import (
    PIN_ANSWER,
    PIN_QUESTION,
    Membership,
    read_address,
    read_code,
    table_of,
    title,
)
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.faults import log_fault
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room import membership, pin_check
from tablectl.runtime.room.table_link import TableLink

if TYPE_CHECKING:
    from tablectl.runtime.room.connection import Connection


class Member:
    """For the state thread, which it never makes wait on the network."""

    def __init__(self, data: Path, is_own_code: Callable[[str], bool] = lambda code: False) -> None:
        self._data, self._is_own_code = data, is_own_code
        self.joined: Membership | None = None
        self.wake: Callable[[], None] = lambda: None
        self._connection: Connection | None = None
        self._link: TableLink | None = None
        self._pin_question: pin_check.Waiting | None = None
        self._stamp: object = "unread"
        self._problem = self._tried = self._complaint = ""
        self._busy = self._was_connected = self._has_night = False

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._link = self._pin_question = None

    # What the keypad may ask.

    @property
    def title(self) -> str:
        return title(self.joined.box) if self.joined else "This box" if self._problem else ""

    @property
    def watching(self) -> bool:
        return self.joined is not None and table_of(self.joined.box) is None

    @property
    def floor_address(self) -> str:
        return self._tried or (str(self.joined.floor) if self.joined else "")

    def join(self, address: str, code: str) -> None:
        floor, code = read_address(address), read_code(code)
        if self._is_own_code(code):
            raise Refusal("own_code", "That code is from this box's own desk. Enter it on the other box.")
        self._in_the_background(lambda: membership.join(self._data, floor, code))
        self._tried = str(floor)

    def move(self, address: str) -> None:
        floor = read_address(address)
        self._in_the_background(lambda: membership.move(self._data, floor))

    def leave(self) -> None:
        self._in_the_background(lambda: membership.leave(self._data))

    # What the box asks.

    def check_director_pin(self, pin: str, if_right: Callable[[], None]) -> None:
        """Only the floor knows it, so `if_right` is called from a later `tick`. Raises `Refusal`."""
        if not self.joined or not self._link or not self._link.online:
            raise Refusal("offline", "Only the floor can check the PIN, and this box is offline from it.")
        self._pin_question = asked = pin_check.Waiting(time.monotonic(), if_right)
        self._send(link_json.topic(self.joined.box, PIN_QUESTION), asked.question(pin), False)

    def forget_pin_question(self) -> None:
        self._pin_question = None

    @property
    def offline(self) -> str:
        """For the dealer's screen. Empty while all is well."""
        if self._busy or self._pin_question:
            return "One moment…"
        if not self.joined or not self._connection or not self._link:
            return self._problem
        # A floor with no event yet has nothing to answer.
        if self._link.online or (self._connection.is_connected and not self._has_night):
            return ""
        if self._connection.refusal:
            return f"OFFLINE. {self._connection.refusal} Get a new code at the desk, and press MENU."
        then = " Play on: it will catch up." * (self._has_night and not self.watching)
        return f"OFFLINE from the floor at {self.joined.floor}.{then}"

    @property
    def floor_url(self) -> str:
        """Safe from any thread."""
        return joined.floor.url if (joined := self.joined) else ""

    @property
    def due(self) -> float:
        return self._link.due if self._link else math.inf

    def complaint(self) -> str:
        """Why the last thing that the keypad asked for failed. It is given once."""
        complaint, self._complaint = self._complaint, ""
        return complaint

    def tick(self, runner: NightRunner, faults: Sequence[str] = ()) -> None:
        self._follow_the_file(runner)
        if self._connection and self._link:
            for topic, payload in self._connection.heard():
                if topic.endswith(PIN_ANSWER):
                    self._settle_pin_question(payload)
                else:
                    self._link.hear(topic, payload)
            self._settle_pin_question(None)
            if self._connection.is_connected and not self._was_connected:
                self._link.reconnected()
            self._was_connected = self._connection.is_connected
            self._link.tick(faults)
        self._has_night = runner.session.night is not None

    def _settle_pin_question(self, answer: bytes | None) -> None:
        try:
            if self._pin_question and self._pin_question.settle(answer, time.monotonic()):
                self._pin_question = None
        except Refusal as refusal:
            self._pin_question, self._complaint = None, refusal.message

    def _follow_the_file(self, runner: NightRunner) -> None:
        if (stamp := private_file.stamp(membership.path_in(self._data))) == self._stamp:
            return
        self._stamp = stamp
        try:
            joined = membership.read(self._data)
            if not _belongs(runner, joined):
                runner.session.close_night()
        except (SetupError, Refusal) as error:
            # Tried again with each tick, and meanwhile all goes on as it was.
            self._problem, self._stamp = f"OFFLINE. {error}", "unread"
            return
        link = self._link if self.joined and joined and joined.password == self.joined.password else None
        self.close()
        self.joined, self._problem, self._tried = joined, "", ""
        if joined:
            from tablectl.runtime.room.connection import Connection

            self._link = link or TableLink(runner, time.monotonic, self._send, joined.box)
            reach = replace(joined.broker, host=joined.broker.host or joined.floor.host)
            topics = [*self._link.topics, link_json.topic(joined.box, PIN_ANSWER)]
            self._connection = Connection(reach, joined.box, joined.password, topics, lambda: self.wake())

    def _send(self, topic: str, payload: bytes, retain: bool) -> None:
        if self._connection:
            self._connection.send(topic, payload, retain)

    def _in_the_background(self, job: Callable[[], object]) -> None:
        def run() -> None:
            try:
                job()
            except (Refusal, SetupError) as error:
                self._complaint = str(error)
            except Exception as error:
                log_fault("a change of room", error)
                self._complaint = "A fault in tablectl stopped that. Report it."
            self._busy = False
            self.wake()

        if self._busy:
            raise Refusal("busy", "The floor is still being asked. Wait a few seconds.")
        self._busy = True
        threading.Thread(target=run, name="joining", daemon=True).start()


def _belongs(runner: NightRunner, joined: Membership | None) -> bool:
    """Whether the box's night is one for the place that it now has, in a room or out of one."""
    night = runner.session.night
    if night is None:
        return True
    if night.joined is None or joined is None:
        return night.joined is None and joined is None
    return table_of(joined.box) == (None if night.joined.watching else night.table.number)
