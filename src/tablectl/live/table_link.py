"""A box's end of the link. It does no I/O of its own, so any pipe will do: a broker, or a simulated one."""

import logging
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablectl.formats import link_json
from tablectl.formats.room_files import table_of
from tablectl.link.room_time import RoomTime
from tablectl.link.wire import VERSION, Bulletin, Dispatch, Feed, Recall
from tablectl.live.faults import log_fault
from tablectl.live.floor_link import Send
from tablectl.live.keeper import Keeper
from tablectl.night import Night, joining, public_view
from tablectl.night.state import CUT_OFF_AFTER
from tablectl.refusal import Refusal

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.0


class TableLink:
    """Use it from the thread that owns the keeper: `hear` each message, and `tick` after every input."""

    def __init__(self, keeper: Keeper, clock: Callable[[], float], send: Send, box: str) -> None:
        """`box` is `table/3`, or `wall/1` for one that only shows the wall."""
        self._keeper, self._session, self._clock, self._send = keeper, keeper.session, clock, send
        self._box = box
        self._table = table_of(box)
        night = self._session.night
        self._journal = night.joined.journal if night and night.joined else self._new_id()
        # Far from the count of any earlier start, so that an answer to that is never taken for a fresh one.
        self._count_from = keeper.rng.getrandbits(40) - int(clock() * 1000)
        self._last_answered = self._asked()
        self._run, self._heard = "", 0
        self._answered_at: float | None = None
        self._timed = False
        self._time = RoomTime()
        self._sent: object = None
        self._shown: object = None
        self._fed = 0
        # When `tick` next has something to do, by the clock.
        self.due = clock()

    @property
    def topics(self) -> tuple[str, str]:
        return link_json.topic(self._box, "down"), link_json.EVENT_TOPIC

    @property
    def online(self) -> bool:
        return self._answered_at is not None and self._clock() - self._answered_at < CUT_OFF_AFTER / 1000

    def hear(self, topic: str, payload: bytes) -> None:
        try:
            if topic == link_json.EVENT_TOPIC:
                self._take_feed(link_json.decode(payload, Feed))
            else:
                self._take_bulletin(link_json.decode(payload, Bulletin))
        except Refusal as refusal:
            log.warning("%.80r: %s", topic, refusal.message)
        except Exception as error:
            log_fault("a message from the floor", error)

    def tick(self, faults: Sequence[str] = ()) -> None:
        """Only what is on the disk is sent, or a power cut could give one number to two reports."""
        night, saved, now = (
            self._own(self._session.night),
            self._own(self._session.saved_night),
            self._clock(),
        )
        joined = saved and saved.joined
        news = (
            joined and (saved and saved.table.outbox.last, joined.obeyed, joined.run),
            self._run,
            self._journal,
        )
        if news != self._sent or now >= self.due:
            self._sent, self.due = news, now + BEAT_SECONDS
            self._send(
                link_json.topic(self._box, "up"),
                link_json.encode(self._dispatch(night, saved, faults)),
                False,
            )
        if night and self._table and night.table is not self._shown and self.online:
            self._shown, view = night.table, self._session.view() or public_view(night)
            table = replace(view.table, history=(), games=(), rulings={})
            self._send(
                link_json.table_topic(self._table),
                link_json.encode({"version": VERSION, "table": table}),
                True,
            )

    def _own(self, night: Night | None) -> Night | None:
        return night if night and night.joined and night.joined.journal == self._journal else None

    def _dispatch(self, night: Night | None, saved: Night | None, faults: Sequence[str]) -> Dispatch:
        dispatch = Dispatch(version=VERSION, asked=self._asked(), journal=self._journal, faults=tuple(faults))
        if not night or not night.joined:
            return dispatch
        joined, recall = night.joined, None
        if self._run and joined.run != self._run and not joined.watching:
            recall = Recall(night.floor.terms, night.house, night.now, self._timed)
        dispatch = replace(
            dispatch, night=joined.night, run=self._run, revision=joined.revision, recall=recall
        )
        if not saved or not saved.joined or saved.joined.night != joined.night or not self._run:
            return dispatch
        reports = joining.unheard(saved.joined, self._heard)
        return replace(dispatch, after=self._heard, reports=reports, obeyed=saved.joined.obeyed)

    def _take_bulletin(self, bulletin: Bulletin) -> None:
        if bulletin.journal != self._journal or not self._last_answered <= bulletin.asked <= self._asked():
            return
        self._last_answered, self._answered_at = bulletin.asked, self._clock()
        night = self._own(self._session.night)
        same_night = bool(night and night.joined and night.joined.night == bulletin.night)
        if bulletin.retired or (night and same_night and bulletin.heard > night.table.outbox.last):
            # The floor knows more of this table than this journal does, so the floor's record must stand.
            log.warning(
                "This table was taken over, or its journal is an old copy. It starts from the floor's."
            )
            self._journal, self._run, self._heard = self._new_id(), "", 0
            return
        if bulletin.run != self._run:
            self._run, self._fed = bulletin.run, 0
        self._heard = bulletin.heard
        if night and same_night:
            after, events = joining.take(night, bulletin)
            if after is not night:
                self._session.hear(after, events, durable=True)
        elif bulletin.terms and bulletin.house and (bulletin.handover or not self._table):
            self._session.join(joining.join(bulletin, self._table))
        # Until the floor has heard what this box recalls, its own time may be the one that is behind.
        if (night := self._own(self._session.night)) and night.joined and night.joined.run == bulletin.run:
            self._take_time(bulletin)

    def _take_time(self, bulletin: Bulletin) -> None:
        trip, now = max(0, self._asked() - bulletin.asked - bulletin.held), self._clock()
        self._keeper.set_now(now * 1000 + self._time.offset(bulletin.now, now * 1000, trip))
        self._timed = True

    def _take_feed(self, feed: Feed) -> None:
        night = self._own(self._session.night)
        if night and night.joined and night.joined.night == feed.night and feed.now >= self._fed:
            self._fed = feed.now
            if feed.event != night.joined.event:
                self._session.hear(
                    replace(night, joined=replace(night.joined, event=feed.event)), [], durable=False
                )

    def _asked(self) -> int:
        return self._count_from + int(self._clock() * 1000)

    def _new_id(self) -> str:
        return f"{self._keeper.rng.getrandbits(64):016x}"
