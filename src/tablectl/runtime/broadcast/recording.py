"""One table's frames, each held until its delay has passed. Times are monotonic seconds."""

from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from tablectl.model.views import PublicView, RaceView
from tablectl.rules.clock import clock_view
from tablectl.rules.night import Night
from tablectl.rules.table.state import Table
from tablectl.runtime.broadcast.deal import Deal, Hole, Places, face_down
from tablectl.runtime.frame import Anchor

# More than a key or a scan each second, for the longest delay. Past it, the oldest are never shown.
MOST_FRAMES = 4000
# Time to take back a finish that was a mistake.
QUIET_SECONDS = 60


class Shown(NamedTuple):
    view: PublicView
    hole: Hole
    race: RaceView | None


class _Frame(NamedTuple):
    at: float
    delay: float
    # None once the broadcast has stopped.
    view: PublicView | None = None
    anchor: Anchor | None = None
    deal: Deal | None = None
    places: Places | None = None


class Recording:
    def __init__(self) -> None:
        # Any thread may read this. All the rest belongs to the state thread.
        self.shown: Shown | None = None
        self._frames: deque[_Frame] = deque(maxlen=MOST_FRAMES)
        # The recorded hand that is in play, or that an undo could put back in play.
        self._deal: Deal | None = None
        # The table's count of keys at the last look. None until the notice has been up between two deals.
        self._keys: int | None = None
        self._corrected: set[int] = set()

    @property
    def is_over(self) -> bool:
        return not self._frames

    def record(self, night: Night, table: Table, view: PublicView, now: float, delay: float) -> None:
        self._follow_hands(table)
        anchor = Anchor(table.directives.clock, night.house, now - night.now / 1000)
        deal = self._deal if table.state.in_hand else None
        frame = _Frame(now, delay, view, anchor, deal, face_down(table.state) if deal else {})
        last = self._frames[-1] if self._frames else None
        if not (
            last
            and last.view
            and last.anchor
            and (last.view.table, last.view.event, last.anchor.clock, last.deal, last.places)
            == (view.table, view.event, anchor.clock, deal, frame.places)
        ):
            self._frames.append(frame)

    def stop(self, now: float, delay: float, *, hand_is_closed: bool) -> None:
        """What is waiting is still shown in its time. A hand that can be undone never gets its cards."""
        if self._deal and hand_is_closed:
            self._deal.close()
        elif self._deal:
            self._deal.forget()
        self._deal, self._keys, self._corrected = None, None, set()
        self._frames.append(_Frame(now, delay))

    def release(self, now: float, delay: float) -> None:
        """A frame waits for the longer of its own delay and `delay`, and for every frame before it."""
        frames = self._frames

        def is_due(index: int) -> bool:
            return len(frames) > index and now >= frames[index].at + max(frames[index].delay, delay)

        while is_due(0) and (is_due(1) or not frames[0].view):
            frames.popleft()
        frame = frames[0] if is_due(0) else None
        if not (frame and frame.view and frame.anchor):
            self.shown = None
            return
        clock, house, zero = frame.anchor
        then = max(clock.at, round((now - max(frame.delay, delay) - zero) * 1000))
        view = replace(frame.view, clock=clock_view(clock, house, then))
        parts = frame.deal.added_to(view, frame.places or {}) if frame.deal else (view, {}, view.table.race)
        self.shown = Shown(*parts)

    def waits_for_close(self, now: float, delay: float) -> bool:
        """Whether a finished event's last hand is due, and has backs only because it can be undone."""
        last = self._frames[-1] if self._frames else None
        if not (last and last.view and last.view.event.finished) or now < last.at + QUIET_SECONDS:
            return False
        first = next((each for each in self._frames if each.deal and each.deal is self._deal), None)
        return bool(first and now >= first.at + max(first.delay, delay))

    def _follow_hands(self, table: Table) -> None:
        state, first = table.state, table.steps[0] if table.steps else None
        # A deal drops every earlier step, and no undo lowers the count of keys. A hand's number would not
        # do, as it comes again after a misdeal.
        began = (
            self._keys is not None
            and first is not None
            and first.key > self._keys
            and state.in_hand
            and not first.before.in_hand
        )
        if deal := self._deal:
            deal.note(first.before if began and first else state)
            if began or not (state.in_hand or any(step.before.in_hand for step in table.steps)):
                deal.close()
                self._deal = None
        if began:
            self._deal = Deal(state.hand_number)
        # While the cards lead, a deal is under way before its hand begins.
        if self._keys is not None or not table.waiting:
            self._keys = table.keys
        self._forget_corrected({each.number for each in state.showdowns if each.payments})

    def _forget_corrected(self, numbers: set[int]) -> None:
        """The wrong player was paid, perhaps because the box had the cards wrong."""
        if new := numbers - self._corrected:
            for frame in self._frames:
                if frame.deal and frame.deal.number in new:
                    frame.deal.forget()
        self._corrected = numbers
