"""The tags near a simulated reader, and the ways in which any reader can be asked to misbehave."""

import random
from dataclasses import dataclass, field


@dataclass
class ReaderFaults:
    """Each is a chance, from 0 to 1. They can be changed at any time."""

    # For each frame sent: it comes in pieces, or with a byte changed.
    split: float = 0.0
    corrupt: float = 0.0
    # For each tag at each look: it does not answer, or answers twice.
    drop: float = 0.0
    repeat: float = 0.0
    # For each look: a tag that is not there answers.
    ghost: float = 0.0
    rng: random.Random = field(default_factory=lambda: random.Random(0))

    def happens(self, chance: float) -> bool:
        return chance > 0 and self.rng.random() < chance

    def pieces(self, frame: bytes) -> list[bytes]:
        """The frame, perhaps corrupted or split. Let the host read between the pieces."""
        if self.happens(self.corrupt):
            at = self.rng.randrange(len(frame))
            frame = frame[:at] + bytes([frame[at] ^ self.rng.randrange(1, 256)]) + frame[at + 1 :]
        if len(frame) > 1 and self.happens(self.split):
            at = self.rng.randrange(1, len(frame))
            return [frame[:at], frame[at:]]
        return [frame]


class Field:
    """The UIDs lying on each antenna, in upper-case hex."""

    def __init__(self, reader_faults: ReaderFaults | None = None) -> None:
        self.reader_faults = reader_faults or ReaderFaults()
        self._tags: dict[int, list[str]] = {}

    def put(self, uid: str, antenna: int = 1) -> None:
        self._tags[antenna] = [*(tag for tag in self._tags.get(antenna, []) if tag != uid), uid]

    def take(self, uid: str) -> None:
        self._tags = {antenna: [tag for tag in tags if tag != uid] for antenna, tags in self._tags.items()}

    def clear(self) -> None:
        self._tags = {}

    def look(self, antenna: int = 1) -> list[str]:
        reader_faults, found = self.reader_faults, []
        for uid in self._tags.get(antenna, []):
            if not reader_faults.happens(reader_faults.drop):
                found += [uid] * (1 + reader_faults.happens(reader_faults.repeat))
        if reader_faults.happens(reader_faults.ghost):
            found.append(f"04{reader_faults.rng.getrandbits(48):012X}")
        return found
