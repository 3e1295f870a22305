"""A floor's end of the link. It opens no socket, so it works with a broker or a simulated one."""

import logging
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from tablectl.files import link_json, people, private_file
from tablectl.model.refusal import Refusal, SetupError
from tablectl.rules.floor.moves import MOST_TABLES
from tablectl.rules.link.messages import TableSnapshot
from tablectl.rules.link.wire import BOX_VERSION, VERSION, Feed, FloorMessage, TableMessage
from tablectl.rules.night import Night, hosting, public_view
from tablectl.rules.night.viewing import event_view_of
from tablectl.runtime.faults import log_fault
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.table_feed import table_feed
from tablectl.storage import erasing

log = logging.getLogger(__name__)

# The topic, the payload, and whether the broker keeps it for those who connect later.
Send = Callable[[str, bytes, bool], None]

# Table messages are taken in batches, since each costs a copy of the floor and a write. In seconds:
NEWS_WAITS = 0.05
ROUTINE_WAITS = 1.0
FEED_EVERY = 1.0
# The floor's own table goes out this long after it changes, so that a key reaches its screen first.
OWN_TABLE_WAITS = 0.05
# A large field's whole list would not fit in a message, and a box shows only the latest.
KNOCKOUTS_IN_FEED = 100
# Every box gets each feed, so a very large event's goes out less often.
FEED_BYTES_A_SECOND = 30_000
_FROM_A_BOX = re.compile(rf"{link_json.ROOT}/((table|wall)/([1-9][0-9]{{0,2}}))/up")


@dataclass(slots=True)
class _Peer:
    table: int | None
    table_message: TableMessage
    came: float
    unanswered: bool = True
    # What the last message to it said, to tell when there is more to say.
    told: object = None


class FloorLink:
    """Use it from the state thread: `hear` each message, and `tick` after every input."""

    def __init__(self, runner: NightRunner, clock: Callable[[], float], send: Send) -> None:
        self._runner, self._session, self._clock, self._send = runner, runner.session, clock, send
        self._peers: dict[str, _Peer] = {}
        self._batch: dict[int, TableMessage] = {}
        self._batch_due = self._feed_due = 0.0
        self._told_of: object = None
        self._own_table: object = None
        self._own_table_due = math.inf
        self._register_stamp: object = None
        self._erasures: tuple[str, ...] = ()

    @property
    def due(self) -> float:
        """When `tick` next has something to do, by the clock."""
        return min(self._batch_due if self._batch else math.inf, self._feed_due, self._own_table_due)

    @property
    def batch_due(self) -> float | None:
        return self._batch_due if self._batch else None

    def hear(self, topic: str, payload: bytes) -> None:
        """The broker lets each box publish only on its own topic, so the topic says who it is."""
        try:
            found = _FROM_A_BOX.fullmatch(topic)
            if not found or int(found[3]) > MOST_TABLES:
                raise Refusal("unknown_topic", "A message was refused: no box has its topic.")
            table_message = link_json.decode(payload, TableMessage)
        except Refusal as refusal:
            log.warning("%.80r: %s", topic, refusal.message)
            return
        table, last, now = (
            int(found[3]) if found[2] == "table" else None,
            self._peers.get(found[1]),
            self._clock(),
        )
        if (
            last
            and last.table_message.journal == table_message.journal
            and 0 <= last.table_message.asked - table_message.asked < 30_000
        ):
            # A repeat, or overtaken. A box that has restarted begins its count far from where it was.
            return
        if table and self._session.night and hosting.is_retired(self._session.night, table_message.journal):
            self._tell(found[1], _Peer(table, table_message, now), self._session.night)
            return
        self._peers[found[1]] = _Peer(table, table_message, now, told=last and last.told)
        if table is not None:
            self._runner.broadcasts.reports[table] = table_message.broadcast
            routine = (
                table_message.run
                and not table_message.recall
                and all(isinstance(r, TableSnapshot) for _, r in table_message.reports)
            )
            due = now + (ROUTINE_WAITS if routine else NEWS_WAITS)
            self._batch_due = min(self._batch_due, due) if self._batch else due
            self._batch[table] = table_message

    def tick(self) -> None:
        session, now = self._session, self._clock()
        if session.night is None:
            self._batch.clear()
            self._feed_due, self._own_table_due = now + FEED_EVERY, math.inf
            return
        if not session.night.room or not session.night.room.run:
            session.hear(
                hosting.begin_run(session.night, f"{self._runner.rng.getrandbits(64):016x}"), [], durable=True
            )
        took = bool(self._batch) and now >= self._batch_due
        if took:
            self._take_batch(session.night)
        night = session.night
        state = night.floor, night.room
        if took or now >= self._feed_due or not _same(state, self._told_of):
            self._told_of = state
            for name, peer in self._peers.items():
                self._tell_if_due(name, peer, night)
        self._feed_own_table(night, now)
        if now >= self._feed_due:
            assert night.room
            self._look_for_erasures()
            view = public_view(night)
            event = view.event if view.event.show_results else replace(view.event, ledger=None)
            taken = event.bounties.taken[-KNOCKOUTS_IN_FEED:]
            event = replace(event, bounties=replace(event.bounties, taken=taken))
            club = self._runner.club
            feed = Feed(
                version=VERSION,
                night=night.room.night,
                now=night.now,
                event=event,
                clock=view.clock,
                season=session.season,
                story=session.story,
                theme=club.look.theme,
                message=club.look.message,
                message_ends=int((club.message_ends - self._runner.zero) * 1000) if club.look.message else 0,
            )
            payload = link_json.encode(feed)
            self._feed_due = now + max(FEED_EVERY, len(payload) / FEED_BYTES_A_SECOND)
            self._send(link_json.EVENT_TOPIC, payload, True)

    def _look_for_erasures(self) -> None:
        data = self._session.data
        if data and (stamp := private_file.stamp(data / people.NAME)) != self._register_stamp:
            self._register_stamp = stamp
            with suppress(SetupError):
                self._erasures = erasing.for_boxes(people.read(data))

    def _feed_own_table(self, night: Night, now: float) -> None:
        """It also follows each of the event's feeds, which makes up for a broker that has restarted."""
        table = night.tables.get(night.current) if self._runner.has_table else None
        if table is None:
            self._own_table_due = math.inf
        elif now >= self._own_table_due:
            self._own_table, self._own_table_due = table, math.inf
            view = self._session.view() or public_view(night)
            self._send(link_json.table_topic(table.number), table_feed(view.table, night.house), True)
        elif table is not self._own_table or now >= self._feed_due:
            self._own_table_due = min(self._own_table_due, now + OWN_TABLE_WAITS)

    def _take_batch(self, before: Night) -> None:
        batch, self._batch = self._batch, {}
        try:
            self._take(before, batch)
        except Exception:
            # One box's bad message must not stop the floor from hearing the others.
            for table, table_message in batch.items():
                try:
                    self._take(self._session.night or before, {table: table_message})
                except Exception as error:
                    log_fault(f"a message from table {table}", error)

    def _take(self, before: Night, batch: dict[int, TableMessage]) -> None:
        night, events = hosting.take(before, batch)
        changed = night.floor is not before.floor
        if changed:
            # A state that cannot be shown must not be kept.
            public_view(night)
        if night.now > before.now:
            self._runner.set_now(night.now)
        self._session.hear(night, events, durable=changed)

    def _tell_if_due(self, name: str, peer: _Peer, night: Night) -> None:
        assert night.room
        box = night.boxes.get(peer.table or 0)
        record = night.floor.tables.get(peer.table or 0)
        news = night.room.run, night.room.revision, box and box.orders.last, record and tuple(record.calls)
        waits = peer.table in self._batch
        if (peer.unanswered and not waits) or (news != peer.told and (box or not peer.table)):
            peer.told, peer.unanswered = news, waits
            self._tell(name, peer, night)

    def _tell(self, name: str, peer: _Peer, night: Night) -> None:
        room, table_message, saved, now = (
            night.room,
            peer.table_message,
            self._session.saved_night,
            self._clock(),
        )
        if room is None:
            return
        box, record = night.boxes.get(peer.table or 0), night.floor.tables.get(peer.table or 0)
        own = box is not None and box.journal == table_message.journal
        retired = hosting.is_retired(night, table_message.journal)
        if peer.table and not own and not retired:
            return
        on_disk = saved and saved.room and saved.room.night == room.night and saved.boxes.get(peer.table or 0)
        heard = (
            saved.floor.tables[peer.table].heard
            if saved and peer.table and on_disk and on_disk.journal == table_message.journal
            else 0
        )
        new, caught_up = (
            table_message.night != room.night,
            not peer.table or bool(own and box and box.caught_up),
        )
        behind = (
            table_message.revision != room.revision
            or table_message.recall is not None
            or table_message.run != room.run
        )
        with_directives = not retired and (new or (caught_up and behind))
        private = night.house.features.ledger and not night.house.wall.results
        floor_message = FloorMessage(
            version=BOX_VERSION,
            journal=table_message.journal,
            night=room.night,
            run=room.run,
            asked=table_message.asked,
            held=int((now - peer.came) * 1000),
            now=int((now - self._runner.zero) * 1000),
            heard=heard,
            retired=retired,
            revision=room.revision,
            directives=night.floor.directives if with_directives else None,
            house=night.house if with_directives else None,
            handover=hosting.handover(night, peer.table) if peer.table and new and own else None,
            orders=box.orders.pending if box and caught_up and not new else (),
            calls=tuple(each.reason for each in record.calls) if record else (),
            ledger=event_view_of(night).ledger if private and own else None,
            broadcast=self._runner.broadcasts.order(peer.table) if peer.table and own else None,
            erasures=self._erasures,
        )
        self._send(link_json.topic(name, "down"), link_json.encode(floor_message), False)


def _same(state: tuple[object, ...], other: object) -> bool:
    return isinstance(other, tuple) and all(a is b for a, b in zip(state, other, strict=True))
