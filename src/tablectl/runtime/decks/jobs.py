"""Feeds one reader's scans, and typed corrections, to a job on a deck."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tablectl.devices.inputs import DeviceHealth, TagArrived
from tablectl.files.table_settings import PepperSettings, ReaderSettings, Role, TableSettings
from tablectl.model.refusal import SetupError
from tablectl.runtime.device_listener import Listener, Surroundings

# Tags this close together came in one movement of the hand, so their order says nothing.
TOGETHER_SECONDS = 0.2


class Note(NamedTuple):
    text: str
    tone: Literal["good", "plain", "bad"] = "plain"
    # What to type about it. A phone and a keypad have buttons instead.
    at_terminal: str = ""


class DeckJob(ABC):
    # With no terminal, how long a finished job still takes scans.
    linger = 0.0

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def progress(self) -> tuple[int, int]: ...

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def typing_hint(self) -> str:
        """What follows the prompt at a terminal."""

    def corrections(self) -> dict[str, str]:
        """The words that `typed` has a use for just now, each with a label for its button."""
        return {}

    @abstractmethod
    def scanned(self, tags: Sequence[str]) -> list[Note]:
        """Takes the tags that arrived together."""

    @abstractmethod
    def typed(self, word: str) -> Note | None:
        """Takes a line in lower case. None ends the job."""

    @abstractmethod
    def outcome(self) -> tuple[bool, list[Note]]:
        """Whether all is well, and the closing words."""


def desk_reader(readers: Sequence[ReaderSettings]) -> tuple[ReaderSettings, int]:
    """The reader to use, with only one antenna on, and that antenna's number."""
    antennas = [
        ({"desk": 0, "shoe": 1}.get(role, 2), order, number)
        for order, reader in enumerate(readers)
        for number, role in enumerate(reader.roles, start=1)
        if role != "off"
    ]
    if not antennas:
        raise SetupError(
            "There is no reader to scan with. Give one, as in --reader pn532:/dev/ttyUSB0, "
            "or give --config a table-settings file that has one."
        )
    _, order, number = min(antennas)
    reader = readers[order]
    if isinstance(reader, PepperSettings):
        off: list[Role] = ["off"] * (number - 1)
        return replace(reader, antennas=(*off, "shoe")), number
    return replace(reader, role="shoe"), number


def work(
    job: DeckJob,
    reader: ReaderSettings,
    around: Surroundings,
    tell: Callable[[list[Note]], None],
    idle: float | None,
) -> None:
    """Until the user ends it. With `idle`, also until it is finished or that long passes with no scan."""
    with closing(Listener(TableSettings(readers=(reader,)), around)) as listener, suppress(KeyboardInterrupt):
        tags: list[str] = []
        last, opened = listener.clock(), False
        while True:
            for heard in listener.listen():
                if isinstance(heard, TagArrived):
                    tags, last = list(dict.fromkeys([*tags, heard.uid])), listener.clock()
                elif isinstance(heard, DeviceHealth):
                    if heard.problem and not opened:
                        raise SetupError(f"The reader cannot be used. {heard.problem}")
                    if heard.problem:
                        tell([Note(f"Reader: {heard.problem}", "bad")])
                    else:
                        tell([Note("The reader works again.", "good")] if opened else [])
                    opened = True
                elif isinstance(heard, str):
                    # A correction is meant for the scan before it.
                    if tags:
                        tell(job.scanned(tags))
                    tags, last = [], listener.clock()
                    if heard.lower() in ("q", "quit") or (note := job.typed(heard.lower())) is None:
                        return
                    tell([note])
            quiet = listener.clock() - last
            if tags and quiet >= TOGETHER_SECONDS:
                tell(job.scanned(tags))
                tags = []
            if not tags and idle is not None and quiet >= (min(idle, job.linger) if job.finished else idle):
                return
