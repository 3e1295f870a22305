"""A job on a deck, fed by the readers of a running table."""

import math
from collections.abc import Callable

from tablectl.devices.inputs import Input, TagArrived
from tablectl.files.table_settings import TableSettings
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.decks.count import Count
from tablectl.runtime.decks.jobs import TOGETHER_SECONDS, DeckJob, Note
from tablectl.runtime.decks.pack import spoken
from tablectl.runtime.table_setup import Task
from tablectl.ui.keypad.deck_controls import TaskResult, TaskView

_MOST_LOST = 6


class DeckTask(Task):
    # Long enough to fetch a spare card.
    idle_seconds = 300.0

    def __init__(
        self, job: DeckJob, deck: str, title: str, order: str, settings: TableSettings, after_hand: int
    ) -> None:
        self.job, self._deck, self._title, self.after_hand = job, deck, title, after_hand
        # When the tags that came together are to be taken.
        self.due = math.inf
        roles: dict[tuple[str, int], str] = {
            place: role for place, role in settings.roles().items() if role != "off"
        }
        # Cards lie about on the felt's antennas, so those are used only where there is no other.
        handy: dict[tuple[str, int], str] = {
            place: role for place, role in roles.items() if role in ("shoe", "desk")
        }
        self._antennas = handy or dict(list(roles.items())[:1])
        where = " or the ".join(f"{role} reader" for role in dict.fromkeys(self._antennas.values()))
        self._advice = f"Scan at the {where}. {order}".strip()
        self._together: list[str] = []
        self._show([])

    def take(self, item: Input) -> None:
        if isinstance(item, TagArrived) and (item.device, item.antenna) in self._antennas:
            self.tick(item.at)
            self._together = list(dict.fromkeys([*self._together, item.uid]))
            self.due = item.at + TOGETHER_SECONDS

    def tick(self, now: float) -> None:
        if self._together and now >= self.due:
            tags, self._together, self.due = self._together, [], math.inf
            self._try(lambda: self.job.scanned(tags))

    def correct(self, word: str) -> None:
        # A correction is meant for the scan before it.
        self.tick(math.inf)
        if word not in self.job.corrections():
            raise Refusal("moved_on", "That no longer applies. See what is asked for now.")
        self._try(lambda: [note] if (note := self.job.typed(word)) else [])

    def _try(self, step: Callable[[], list[Note]]) -> None:
        try:
            self._show(step())
        except (Refusal, SetupError) as error:
            self._show([Note(str(error), "bad")])

    def _show(self, notes: list[Note]) -> None:
        """Pages read `view` and `result` from another thread, so each is replaced whole."""
        job, refused = self.job, [note for note in notes if note.tone == "bad"]
        note = (refused or notes or [Note("")])[-1].text
        done, size = job.progress()
        self.view = TaskView(
            f"{self._title}: {done} of {size}" if size > 1 else self._title,
            job.prompt(),
            self._advice,
            job.finished,
            note,
            bool(refused),
            job.corrections(),
        )
        well, closing = job.outcome()
        missing = list(job.missing.values()) if isinstance(job, Count) else []
        lost = {card: spoken(card) for card in missing} if len(missing) <= _MOST_LOST else {}
        self.result = TaskResult(self._deck, well, " ".join(note.text for note in closing), lost)
