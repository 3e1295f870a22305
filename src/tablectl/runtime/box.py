"""A table's state, on the state thread. `take` handles every input, and each results in a frame."""

import math
import random
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from tablectl.devices.inputs import DeviceHealth, Input, KeyHold, KeyPress, SeatPress, TagArrived, TagLeft
from tablectl.files.house_file import load_house, ready_made
from tablectl.files.table_settings import TableSettings
from tablectl.model.commands import Antennas, CallFloor, Command, Scans, Sense
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal, SetupError
from tablectl.model.views import PublicView
from tablectl.runtime.decks.live_decks import LiveDecks
from tablectl.runtime.faults import log_fault
from tablectl.runtime.frame import Anchor, Frame
from tablectl.runtime.local_controls import LocalControls
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.room.network import Network
from tablectl.runtime.session import Session
from tablectl.runtime.swap_watch import SWAPPED, SwapWatch
from tablectl.runtime.table_setup import TableSetup
from tablectl.runtime.web_control import WebControl
from tablectl.storage.journal import mirror
from tablectl.ui.blackjack.keypad.seat_buttons import blackjack_button
from tablectl.ui.keypad.host import Offer
from tablectl.ui.keypad.pad import Pad
from tablectl.ui.keypad.seat_buttons import poker_button
from tablectl.ui.screens.scene import Scene


class TableBox:
    def __init__(
        self,
        session: Session,
        settings: TableSettings,
        clock: Callable[[], float],
        rng: random.Random,
        house: str | None = None,
        local_time: Callable[[], datetime | None] = lambda: None,
        web_control: WebControl | None = None,
        network: Network | None = None,
        config: Path | None = None,
    ) -> None:
        """`house` begins the night, if the journal holds none, and heads the list for a new one."""
        self._session = session
        self.runner = NightRunner(session, clock, rng, local_time, has_reader=bool(settings.readers))
        if web_control:
            self.runner.broadcasts.url = lambda: web_control.url() if web_control.is_open() else ""
        self.setup = TableSetup(self.runner, settings, config, clock)
        self.network, self._member = network, network.member if network else None
        self._own = LocalControls(self.runner, settings.screen.layout, web_control, self._member)
        self._clock, self._decks = clock, LiveDecks(self.runner, self.setup)
        self._pad = Pad(self, self._own, self._member, self._decks)
        self._deck_task = self._decks.task
        self._swap = SwapWatch()
        self._first = {house: load_house(house)} if house else {}
        if house and not session.night:
            self.open_house(_load(house))

    def take(self, item: Input | None) -> Frame:
        """None lets time pass, and should come about once a second."""
        due = math.inf
        try:
            self.runner.keep_time(idle=item is None)
            self._declare_antennas()
            if item is not None and not self.setup.divert(item, pad_at_rest=self._pad.at_rest):
                self._route(item)
            due = self._decks.tick(self._clock())
        except Refusal as refusal:
            self._pad.complain(refusal.message)
        except SetupError as error:
            self._pad.complain(str(error))
        except Exception as error:
            log_fault(type(item).__name__, error)
            self._pad.complain("A fault in tablectl lost that key. Check the screen, and press it again.")
        self.setup.expire()
        before, self._deck_task = self._deck_task, self._decks.task
        if self._deck_task not in (None, before):
            # A phone may have begun it, and the dealer must see that the reader is out of play.
            self._pad.rest()
        if self.network:
            self._talk(self.network)
        return self._frame()._replace(due=due)

    def close(self) -> None:
        self.take(None)
        self._session.save()

    # What the keypad may ask of the box.

    def view(self) -> PublicView | None:
        return self._session.view()

    def submit(self, command: Command) -> None:
        self.runner.submit(command)

    def houses(self) -> Sequence[Offer]:
        saved = self.runner.saved_events
        own = [
            Offer(f"Saved: {house.title}", partial(saved.get, id_))
            for id_, house in saved.all().items()
            if house not in self._first.values()
        ]
        first = [Offer(house.title, partial(_load, name)) for name, house in self._first.items()]
        ready = [
            Offer(house.title, partial(_load, name))
            for name, house in ready_made().items()
            if not house.blackjack.grand_final and name not in self._first
        ]
        return [*first, *own, *ready]

    def open_house(self, house: House) -> None:
        self.runner.open_house(house)

    def _declare_antennas(self) -> None:
        """Whenever the night, the settings or a reader's health have changed."""
        night, muck = self._session.night, self.setup.tags.has_muck(self.setup.faults())
        if night and muck and self.setup.in_hand and night.table.state.muck_antenna is False:
            # It may have missed a fold in this hand, which the box would take for a call.
            return
        watching = self._member and self._member.watching
        if night and muck not in (None, night.table.state.muck_antenna) and not watching:
            self._session.submit(Antennas(bool(muck)), counted=False)

    def _talk(self, network: Network) -> None:
        member, not_saving = network.member, self._session.not_saving
        faults = [f"NOT SAVING: {not_saving}"] * bool(not_saving)
        faults += [f"{device}: {problem}" for device, problem in self._device_faults().items()]
        place = member.title, self._night_joined()
        network.tick(self.runner, faults)
        if place != (member.title, self._night_joined()):
            # A question that was left open belongs to the night before.
            self._pad = Pad(self, self._own, member, self._decks)
        if complaint := member.complaint():
            self._pad.complain(complaint)

    def _night_joined(self) -> tuple[str, str] | None:
        night = self._session.night
        return (night.joined.night, night.joined.journal) if night and night.joined else None

    def _device_faults(self) -> dict[str, str]:
        others = {"decks": self.setup.tags.problem, mirror.NAME: self._session.not_mirroring}
        return self.setup.faults() | {name: problem for name, problem in others.items() if problem}

    def _route(self, item: Input) -> None:
        match item:
            case SeatPress() | TagArrived() | TagLeft() if self._member and self._member.watching:
                pass
            case KeyPress():
                self._swap.key_pressed()
                # The key that hides a secret does nothing else, as the table was out of sight.
                if not self._own.hide():
                    self._pad.press(item.key, item.text)
            case KeyHold():
                self._pad.hold(item.key)
            case SeatPress():
                self._seat_button(item)
            case TagArrived() | TagLeft():
                self._scan(item)
            case DeviceHealth():
                self._swap = SwapWatch()
                self.setup.health = self.setup.health | {item.device: item.problem}

    def _seat_button(self, press: SeatPress) -> None:
        view = self.view()
        if view is None:
            return
        if press.button == "floor":
            self._call_floor(f"Seat {press.seat} asks for the director")
        else:
            meaning = blackjack_button if view.table.blackjack else poker_button
            self.submit(meaning(view.table, press.seat, gives_up=press.button == "fold"))

    def _scan(self, item: TagArrived | TagLeft) -> None:
        night = self._session.night
        if night is None:
            return
        state = night.table.state
        hand = state.in_play or state.blackjack_in_play
        tracking = hand.scanning if hand else state.tracking == "cards"
        for_pad = self._pad.wants_card and self.setup.tags.is_shoe(item)
        command = self.setup.tags.command(item) if tracking or for_pad else None
        if for_pad and isinstance(command, Scans):
            self._pad.scan(command.scans[0].card)
            return
        if command and self._swap.is_a_deal_at_the_muck(command, len(state.seats)):
            self._pad.complain(SWAPPED)
        # Between hands, cards wander over the felt's antennas all the time.
        if command is None or (isinstance(command, Sense) and not (state.in_play or night.table.waiting)):
            return
        try:
            self.submit(command)
        except Refusal as refusal:
            if refusal.code == "other_deck" and isinstance(command, Sense):
                return
            # S22. For the other deck it must not depend on the face, or that deck could probe this one.
            if refusal.code in ("fouled_deck", "other_deck"):
                self._call_floor("Fouled deck")
            raise

    def _call_floor(self, reason: str) -> None:
        view = self.view()
        if view and view.table.floor_call != reason:
            self.submit(CallFloor(reason))

    def _frame(self) -> Frame:
        night, member = self._session.night, self._member
        faults = self._device_faults() | self._own.faults
        if self.network and (problem := self.network.host.problem):
            faults["room"] = problem
        pad = self._pad.view()
        scene = Scene(
            view=self.view(),
            pad=pad,
            codes=self._own.codes(pad),
            faults=faults,
            setting_up=task.prompt if (task := self.setup.running) else "",
            not_saving=self._session.not_saving,
            offline=member.offline if member else "",
            wall_only=bool(night and member and member.watching and self._pad.at_rest),
            secret=self._own.secret(),
            players_url=self._own.players_url,
            season=self._session.season,
            story=self._session.story,
            look=self.runner.club.look,
            broadcast=self.runner.broadcasts.notice(night.current) if night else "",
        )
        return Frame(
            scene, Anchor(night.table.directives.clock, night.house, self.runner.zero) if night else None
        )


def _load(name: str) -> House:
    try:
        return load_house(name)
    except SetupError as error:
        raise Refusal("bad_house", str(error)) from None
