"""From a tag on an antenna to a command, by the deck files and the antenna's role."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tablectl.devices.inputs import TagArrived, TagLeft
from tablectl.files.deck_file import Decks, load_decks
from tablectl.files.table_settings import TableSettings
from tablectl.model.card import Scan
from tablectl.model.commands import Scans, Sense
from tablectl.model.refusal import Refusal, SetupError


class Tags:
    def __init__(self, settings: TableSettings) -> None:
        self._settings = settings
        self._roles = settings.roles()
        self._decks = Decks()
        self._stamps: list[int] | None = None
        # Why the decks cannot be used. The table plays on by its keys.
        self.problem: str | None = None
        self._refresh()

    def has_muck(self, faulty: Collection[str]) -> bool | None:
        """Whether every card in the muck would be read. None if no antenna has any part in play."""
        if not set(self._roles.values()) - {"desk", "off"}:
            return None
        readers = {name for (name, _), role in self._roles.items() if role == "muck"}
        return bool(readers) and readers.isdisjoint(faulty)

    def is_shoe(self, item: TagArrived | TagLeft) -> bool:
        return self._roles.get((item.device, item.antenna)) == "shoe"

    def command(self, item: TagArrived | TagLeft) -> Scans | Sense | None:
        role, gone = self._roles.get((item.device, item.antenna), "off"), isinstance(item, TagLeft)
        if role in ("desk", "off") or (gone and role not in ("board", "board2")):
            return None
        if self._decks.find(item.uid) is None:
            # It may have been enrolled at the desk since the box started.
            self._refresh()
        if (found := self._decks.find(item.uid)) is None:
            if gone:
                return None
            raise Refusal(
                "unknown_tag", f"A tag at the {role} is in none of this table's decks, and was ignored."
            )
        scan = Scan(found[1], item.uid, found[0])
        if role == "shoe":
            return Scans((scan,))
        return Sense(
            role if role in ("board", "board2", "muck") else int(role.removeprefix("seat ")), scan, gone
        )

    def _refresh(self) -> None:
        stamps = [_stamp(Path(deck)) for deck in self._settings.decks]
        if stamps == self._stamps:
            return
        self._stamps = stamps
        present = tuple(deck for deck, stamp in zip(self._settings.decks, stamps, strict=True) if stamp)
        missing = [Path(deck).name for deck in self._settings.decks if deck not in present]
        self.problem = f"Not enrolled yet: {', '.join(missing)}. Press MENU, then CARD." if missing else None
        try:
            self._decks = load_decks(map(Path, present))
        except SetupError as error:
            self.problem = str(error)


def _stamp(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns or 1
    return 0
