"""What only the box's own keypad and screen may do: the director's tasks, their PIN and folded cards."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Literal

from tablectl.files.season import not_counted
from tablectl.model.commands import Force, LookAtFolded
from tablectl.model.desk_views import NeedView
from tablectl.model.houses.settings import House
from tablectl.model.refusal import Refusal
from tablectl.rules.night import desk_view, folded_cards, needs_view
from tablectl.runtime.night_runner import NightRunner
from tablectl.runtime.regulars import Regulars
from tablectl.runtime.room.member import Member
from tablectl.runtime.room.pin_check import WRONG_PIN
from tablectl.runtime.system.at_the_box import AtTheBox
from tablectl.runtime.web_control import WebControl
from tablectl.ui.keypad.display import PadView
from tablectl.ui.screens.scene import Codes, Secret, SecretRow

_DEALER_SCREEN: dict[str, Literal["shared", "none"]] = {"both": "shared", "wall": "none"}
# So that folded cards are not left up by a director who is called away.
LOOK_MILLISECONDS = 60_000


class LocalControls:
    def __init__(
        self, runner: NightRunner, layout: str, web_control: WebControl | None, member: Member | None = None
    ) -> None:
        self._member, self._regulars = member, Regulars(runner.session)
        self._runner, self._session, self._web_control = runner, runner.session, web_control
        self.dealer_screen: Literal["own", "shared", "none"] = _DEALER_SCREEN.get(layout, "own")
        self._has_wall = layout != "dealer"
        self.system: AtTheBox | None = None
        if web_control and web_control.system.is_box:
            self.system = AtTheBox(web_control, runner.session, time.monotonic)
        self._secret: Secret | None = None
        # For folded cards: the hand that they are from, and when they go.
        self._shown_for: tuple[int, int] | None = None

    @property
    def players_url(self) -> str:
        return self._floor_url or (
            self._web_control.url() if self._web_control and self._web_control.is_open() else ""
        )

    @property
    def faults(self) -> dict[str, str]:
        problem = self._web_control.problem() if self._web_control and not self._floor_url else ""
        return ({"desk": problem} if problem else {}) | (self.system.news() if self.system else {})

    def codes(self, pad: PadView) -> Codes | None:
        """Until there is a night to show, and whenever the keypad asks."""
        if self.system is None:
            return None
        is_idle = self._session.night is None and not self._floor_url
        # With no wall they share the dealer's screen, which has room for a PIN's prompt but not for a menu.
        if pad.codes or (is_idle and (self._has_wall or pad.secret)):
            return self.system.codes(for_dealer=not self._has_wall)
        return None

    @property
    def _floor_url(self) -> str:
        return self._member.floor_url if self._member else ""

    def secret(self) -> Secret | None:
        night = self._session.night
        if self._shown_for and night:
            (number, until), hand = self._shown_for, night.table.state.in_play
            if not hand or hand.number != number or night.now >= until:
                self._secret = self._shown_for = None
        return self._secret

    def hide(self) -> bool:
        """Hides any secret on the screen, and returns whether there was one."""
        shown, self._secret, self._shown_for = self.secret(), None, None
        if self._member:
            # Whoever asked has gone on to something else, so a late answer must show nothing.
            self._member.forget_pin_question()
        return shown is not None

    def needs(self) -> Sequence[NeedView]:
        night = self._session.night
        return needs_view(night) if night else ()

    def deals(self) -> dict[str, dict[str, int]]:
        night = self._session.night
        return desk_view(night).deals if night else {}

    def regulars(self, typed: str) -> Sequence[str]:
        return self._regulars.find(typed)

    def not_counted(self) -> str:
        night, view = self._session.night, self._session.view()
        return not_counted(view.event, night.house.league.points != "none") if night and view else ""

    def save_event(self, house: House, *, replacing: bool) -> None:
        self._runner.saved_events.save(house, replacing=replacing)

    def desk_is_open(self) -> bool:
        return self._need_web_control().is_open()

    def address(self) -> str:
        web_control = self._need_web_control()
        return " ".join(filter(None, (web_control.url(), web_control.problem()))) or "No address yet."

    def open_desk(self, to_room: bool) -> None:
        self._need_web_control().set_open(to_room)

    @property
    def lacks_director_pin(self) -> bool:
        return bool(self._web_control and self._web_control.lacks_director_pin())

    def check_director_pin(self, pin: str) -> None:
        if not self._need_web_control().check_director_pin(pin):
            raise Refusal("wrong_pin", WRONG_PIN)

    def set_director_pin(self, old: str, new: str) -> None:
        if not self.lacks_director_pin:
            self.check_director_pin(old)
        elif self._hand_in_play() is not None:
            # Or anyone could give themselves a look at this hand's folded cards.
            raise Refusal("in_hand", "The first PIN is chosen between hands. Finish this one first.")
        self._need_web_control().set_director_pin(new)

    def show_folded(self, pin: str) -> None:
        show = partial(self._show_folded, self._hand_in_play())
        if self._member and self._member.title:
            self._member.check_director_pin(pin, show)
        else:
            self.check_director_pin(pin)
            show()

    def _hand_in_play(self) -> int | None:
        night = self._session.night
        hand = night.table.state.in_play if night else None
        return hand.number if hand else None

    def _show_folded(self, number: int | None) -> None:
        if number is None or number != self._hand_in_play():
            raise Refusal("moved_on", "That hand is over, so nothing was shown.")
        self._runner.submit(Force(LookAtFolded()))
        night = self._session.night
        assert night
        hand = night.table.state.in_play
        assert hand
        rows = tuple(
            SecretRow(label=f"{hand.player(seat).name} (seat {seat})", cards=cards)
            for seat, cards in sorted(folded_cards(night).items())
        )
        text = "For the director alone. ? is a card that was not read. Any key hides them."
        self._secret = Secret(title="The folded cards", text=text, rows=rows)
        self._shown_for = hand.number, night.now + LOOK_MILLISECONDS

    def _need_web_control(self) -> WebControl:
        if self._web_control is None:
            raise Refusal("no_desk", "This table runs without the desk, so it has no address and no PINs.")
        return self._web_control
