"""A box's end of the link. It does no I/O, so it works with a broker or a simulated one."""

import logging
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablectl.files import link_json
from tablectl.files.room_files import table_of
from tablectl.model.refusal import Refusal, SetupError
from tablectl.model.views import EventView
from tablectl.rules.link.room_time import RoomTime
from tablectl.rules.link.wire import BOX_VERSION, Feed, FloorMessage, RecoveryState, TableMessage
from tablectl.rules.night import Night, joining, public_view
from tablectl.rules.night.state import CUT_OFF_AFTER
from tablectl.runtime.faults import log_fault
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.floor_link import Send
from tablectl.runtime.room.table_feed import table_feed
from tablectl.storage import erasing

log = logging.getLogger(__name__)

BEAT_SECONDS = 1.0


class TableLink:
    """Use it from the state thread: `hear` each message, and `tick` after every input."""

    def __init__(self, runner: NightRunner, clock: Callable[[], float], send: Send, box: str) -> None:
        """`box` is `table/3`, or `wall/1` for one that only shows the wall."""
        self._runner, self._session, self._clock, self._send = runner, runner.session, clock, send
        self._box = box
        self._table = table_of(box)
        night = self._session.night
        self._journal = night.joined.journal if night and night.joined else self._new_id()
        # Far from the count of any earlier start, so that an answer to that is never taken for a fresh one.
        self._count_from = runner.rng.getrandbits(40) - int(clock() * 1000)
        self._last_answered = self._asked()
        self._run, self._heard = "", 0
        self._answered_at: float | None = None
        self._timed = False
        self._time = RoomTime()
        self._sent: object = None
        self._shown: object = None
        self._fed = 0
        self._erasures: tuple[str, ...] = ()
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
                self._take_floor_message(link_json.decode(payload, FloorMessage))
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
                link_json.encode(self._table_message(night, saved, faults)),
                False,
            )
        if night and self._table and night.table is not self._shown and self.online:
            self._shown, view = night.table, self._session.view() or public_view(night)
            self._send(link_json.table_topic(self._table), table_feed(view.table, night.house), True)

    def reconnected(self) -> None:
        """The broker may be a new one, or have missed the last change, so the table is sent again."""
        self._shown, self.due = None, 0.0

    def _erase(self, erasures: tuple[str, ...]) -> None:
        """Going through the past nights takes a while, so it waits for the hand to end."""
        session = self._session
        busy = session.not_saving or (session.night and session.night.table.state.in_hand)
        if session.data and erasures != self._erasures and not busy:
            self._erasures = erasures
            try:
                erasing.from_room_copies(session.data, erasures)
            except SetupError as error:
                log.warning("A past night may still name an erased person. %s", error)

    def _own(self, night: Night | None) -> Night | None:
        return night if night and night.joined and night.joined.journal == self._journal else None

    def _table_message(self, night: Night | None, saved: Night | None, faults: Sequence[str]) -> TableMessage:
        table_message = TableMessage(
            version=BOX_VERSION, asked=self._asked(), journal=self._journal, faults=tuple(faults)
        )
        if not night or not night.joined:
            return table_message
        joined, recall = night.joined, None
        if self._run and joined.run != self._run and not joined.watching:
            recall = RecoveryState(night.floor.directives, night.house, night.now, self._timed)
        table_message = replace(
            table_message,
            night=joined.night,
            run=self._run,
            revision=joined.revision,
            recall=recall,
            broadcast=self._runner.broadcasts.report(self._table) if self._table else None,
        )
        if not saved or not saved.joined or saved.joined.night != joined.night or not self._run:
            return table_message
        reports = joining.unheard(saved.joined, self._heard)
        return replace(table_message, after=self._heard, reports=reports, obeyed=saved.joined.obeyed)

    def _take_floor_message(self, floor_message: FloorMessage) -> None:
        if (
            floor_message.journal != self._journal
            or not self._last_answered <= floor_message.asked <= self._asked()
        ):
            return
        self._last_answered, self._answered_at = floor_message.asked, self._clock()
        night = self._own(self._session.night)
        same_night = bool(night and night.joined and night.joined.night == floor_message.night)
        if floor_message.retired or (night and same_night and floor_message.heard > night.table.outbox.last):
            # The floor knows more of this table than this journal does, so the floor's record must stand.
            log.warning(
                "This table was taken over, or its journal is an old copy. It starts from the floor's."
            )
            self._journal, self._run, self._heard = self._new_id(), "", 0
            return
        if floor_message.run != self._run:
            self._run, self._fed = floor_message.run, 0
        self._heard = floor_message.heard
        if night and same_night:
            if (lighter := joining.without_hands(night, floor_message.heard)) is not night:
                self._session.hear(night := lighter, [], durable=False)
            after, events = joining.take(night, floor_message)
            if after is not night:
                self._session.hear(after, events, durable=True)
            if self._table:
                self._runner.broadcasts.obey(self._table, floor_message.broadcast)
            if floor_message.ledger and after.joined and after.joined.event:
                self._show(after, replace(after.joined.event, ledger=floor_message.ledger))
        elif floor_message.directives and floor_message.house and (floor_message.handover or not self._table):
            self._session.join(joining.join(floor_message, self._table))
        self._erase(floor_message.erasures)
        # Until the floor has heard what this box recalls, its own time may be the one that is behind.
        if (
            (night := self._own(self._session.night))
            and night.joined
            and night.joined.run == floor_message.run
        ):
            self._take_time(floor_message)

    def _take_time(self, floor_message: FloorMessage) -> None:
        trip, now = max(0, self._asked() - floor_message.asked - floor_message.held), self._clock()
        self._runner.set_now(now * 1000 + self._time.offset(floor_message.now, now * 1000, trip))
        self._timed = True

    def _take_feed(self, feed: Feed) -> None:
        night = self._own(self._session.night)
        if night and night.joined and night.joined.night == feed.night and feed.now >= self._fed:
            self._fed = feed.now
            self._session.show_season(self._session.journal_id, feed.season)
            self._session.show_story(self._session.opening, feed.story)
            self._runner.club.floor_theme = feed.theme
            self._runner.club.say(feed.message, self._runner.zero + feed.message_ends / 1000)
            had = night.joined.event
            self._show(night, replace(feed.event, ledger=feed.event.ledger or (had.ledger if had else None)))

    def _show(self, night: Night, event: EventView) -> None:
        if night.joined and event != night.joined.event:
            self._session.hear(replace(night, joined=replace(night.joined, event=event)), [], durable=False)

    def _asked(self) -> int:
        return self._count_from + int(self._clock() * 1000)

    def _new_id(self) -> str:
        return f"{self._runner.rng.getrandbits(64):016x}"
