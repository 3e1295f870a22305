"""Setting up a table while it runs: changing its settings, and lending its tags or keys to a task.

It belongs to the state thread. A web job reaches it as `gateway.setup`, inside `ask`.
"""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from tablectl.devices.inputs import Identified, Input, KeyHold, KeyPress, SeatPress, TagArrived, TagLeft
from tablectl.devices.signals import Signal
from tablectl.files.table_settings import PepperSettings, TableSettings, WedgeSettings
from tablectl.files.table_settings_writer import saved_settings, write_settings
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.rules.night import Night
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.tags import Tags

IN_HAND = "A hand is being dealt or played. Do this between hands."
# Time enough for a reader to be opened again after a task, and to report what lies on it.
REOPEN_SECONDS = 2.0


def is_in_hand(night: Night | None) -> bool:
    """From the first card of a deal, though the hand starts only with its last (A1)."""
    return bool(night and (night.table.state.in_hand or night.table.waiting))


class Task:
    """A piece of set-up that borrows the tags, or the keys. Pages read it from other threads."""

    # Otherwise it borrows the tags.
    borrows_keys = False
    # Whether it may go on during a hand. It then gets tags only from `desk` antennas.
    outlasts_hands = False
    # Whether CLR at the resting keypad ends it.
    ends_on_clr = True
    # It ends by itself this long after its last input.
    idle_seconds = 120.0
    # For the dealer's screen, which the players may see.
    prompt = ""
    # Set by the task when it has finished, and by `TableSetup` when it is ended for any other reason.
    over = False
    # By seat, in place of what the game would show.
    lights: dict[int, Signal] | None = None

    def take(self, item: Input) -> None:
        """A `Refusal` or `SetupError` is shown at the keypad, and the task goes on."""

    def devices(self, settings: TableSettings) -> TableSettings:
        """What is to be open while it lasts. That includes the `desk` readers, which play leaves closed."""
        return settings


class TableSetup:
    def __init__(
        self, runner: NightRunner, settings: TableSettings, path: Path | None, clock: Callable[[], float]
    ) -> None:
        self._runner, self.clock, self._until = runner, clock, 0.0
        self.settings, self.path = settings, path
        # Where /dev and /sys are.
        self.root = Path("/")
        self.tags = Tags(settings)
        # The latest, which may be over.
        self.task: Task | None = None
        # The tags that a task took and that have not left, and the last time that a task was running.
        self._lying: set[tuple[str, int, str]] = set()
        self._task_seen = 0.0
        # By device: what is wrong with it, or None if it works. Replaced whole, since pages read it.
        self.health: dict[str, str | None] = {}
        # What the Peppers call themselves, by device and port. The next change of settings saves it.
        self.identities: dict[tuple[str, str], str] = {}

    @property
    def in_hand(self) -> bool:
        return is_in_hand(self._runner.session.night)

    @property
    def running(self) -> Task | None:
        return self.task if self.task and not self.task.over else None

    def change(self, edit: Callable[[TableSettings], TableSettings]) -> None:
        """Edits the settings, saves them and puts them to use. In a hand, it will only add decks.

        Raises `Refusal` or `SetupError`, and has then changed nothing.
        """
        if self.path is None:
            raise Refusal("unusable", "This table runs without a settings file, so it cannot be set up here.")
        old, new = self.settings, edit(saved_settings(self.path, self.settings))
        if self.in_hand and (replace(new, decks=old.decks) != old or set(old.decks) - set(new.decks)):
            raise Refusal("in_hand", IN_HAND)
        self.settings = write_settings(self.path, new if self.in_hand else self._with_identities(new))
        kept = {(reader.name, reader.port) for reader in new.readers}
        self.identities = {place: name for place, name in self.identities.items() if place in kept}
        self._runner.has_reader = bool(new.readers)
        self.reload_decks()

    def _with_identities(self, settings: TableSettings) -> TableSettings:
        """A reader with no antenna in play has no seats to mix up, and may yet change sockets."""
        readers = (
            replace(r, identity=r.identity or self.identities.get((r.name, r.port), ""))
            if isinstance(r, PepperSettings) and set(r.roles) - {"desk", "off"}
            else r
            for r in settings.readers
        )
        return replace(settings, readers=tuple(readers))

    def reload_decks(self) -> None:
        """Call it after writing a deck file."""
        self.tags = Tags(self.settings)

    def begin(self, task: Task) -> None:
        """It takes the place of any other. Raises `Refusal`."""
        if self.in_hand and not task.outlasts_hands:
            raise Refusal("in_hand", IN_HAND)
        if task is not self.task:
            self.end()
        self.task, self._until = task, self.clock() + task.idle_seconds

    def end(self) -> None:
        if self.task:
            self.task.over = True

    # For the box and its loop.

    def expire(self) -> None:
        if self.running:
            self._task_seen = self.clock()
        elif self.clock() > self._task_seen + REOPEN_SECONDS:
            self._lying.clear()
        if (task := self.running) and (
            self.clock() >= self._until or (self.in_hand and not task.outlasts_hands)
        ):
            self.end()

    def divert(self, item: Input, *, pad_at_rest: bool) -> bool:
        """Whether the task took this input, so that play must not."""
        self.expire()
        if isinstance(item, Identified):
            readers = self.settings.readers
            self.identities |= {(r.name, r.port): item.identity for r in readers if r.name == item.device}
            return True
        tag = (item.device, item.antenna, item.uid) if isinstance(item, TagArrived | TagLeft) else None
        if tag and isinstance(item, TagLeft):
            self._lying.discard(tag)
        if (task := self.running) is None:
            # A card that set-up left on an antenna was not dealt there.
            return tag in self._lying
        match item:
            case KeyPress() | KeyHold() | SeatPress() if task.borrows_keys:
                pass
            case KeyPress(key=Key.CLR) if task.ends_on_clr and pad_at_rest and not self.in_hand:
                self.end()
                return True
            case TagArrived() | TagLeft() if not task.borrows_keys:
                if self.in_hand and self.settings.roles().get((item.device, item.antenna)) != "desk":
                    return False
                polled = any(r.name == item.device and not r.mute for r in self.settings.readers)
                if tag and polled and isinstance(item, TagArrived):
                    self._lying.add(tag)
            case _:
                return False
        self._until = self.clock() + task.idle_seconds
        task.take(item)
        return True

    def to_open(self) -> TableSettings:
        """The settings of the devices that should be open now."""
        if task := self.running:
            return task.devices(self.settings)
        # An idle wedge is still opened, since only that stops it from typing.
        idle = self.idle_readers()
        readers = (r for r in self.settings.readers if r.name not in idle or isinstance(r, WedgeSettings))
        return replace(self.settings, readers=tuple(readers))

    def idle_readers(self) -> set[str]:
        """They have no part in play, so they may be put away, and that is no fault."""
        return {reader.name for reader in self.settings.readers if set(reader.roles) <= {"desk", "off"}}

    def faults(self) -> dict[str, str]:
        idle = self.idle_readers()
        return {name: problem for name, problem in self.health.items() if problem and name not in idle}
