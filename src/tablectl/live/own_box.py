"""What only the box's own keypad and screen may do: the director's tasks, the PINs and folded cards."""

from collections.abc import Sequence
from typing import Literal

from tablectl.commands import Force, LookAtFolded
from tablectl.desk_views import NeedView
from tablectl.floor import deals
from tablectl.floor.needs import needs
from tablectl.live.doorway import Doorway, Pins
from tablectl.live.keeper import Keeper
from tablectl.live.member import Member
from tablectl.night import folded_cards
from tablectl.refusal import Refusal
from tablectl.screens.scene import Secret, SecretRow

_DEALER_SCREEN: dict[str, Literal["shared", "none"]] = {"both": "shared", "wall": "none"}
# So that folded cards are not left up by a director who is called away.
LOOK_MILLISECONDS = 60_000


class OwnBox:
    def __init__(
        self, keeper: Keeper, layout: str, doorway: Doorway | None, member: Member | None = None
    ) -> None:
        self._member = member
        self._keeper, self._session, self._doorway = keeper, keeper.session, doorway
        self.dealer_screen: Literal["own", "shared", "none"] = _DEALER_SCREEN.get(layout, "own")
        self._secret: Secret | None = None
        # For folded cards: the hand that they are from, and when they go.
        self._shown_for: tuple[int, int] | None = None

    @property
    def players_url(self) -> str:
        return self._floor_url or (self._doorway.url() if self._doorway and self._doorway.is_open() else "")

    @property
    def faults(self) -> dict[str, str]:
        problem = self._doorway.problem() if self._doorway and not self._floor_url else ""
        return {"desk": problem} if problem else {}

    @property
    def _floor_url(self) -> str:
        return self._member.floor_url if self._member else ""

    def secret(self) -> Secret | None:
        night = self._session.night
        if self._shown_for and night:
            (number, until), hand = self._shown_for, night.table.felt.in_play
            if not hand or hand.number != number or night.now >= until:
                self._secret = self._shown_for = None
        if self._secret is None and (pins := self._unseen_pins()):
            return _written_out(pins)
        return self._secret

    def hide(self) -> bool:
        """Whether there was anything to hide."""
        shown, self._secret, self._shown_for = self.secret(), None, None
        if shown and self._doorway and self._unseen_pins():
            self._doorway.pins_seen()
        return shown is not None

    def needs(self) -> Sequence[NeedView]:
        night = self._session.night
        return needs(night.floor, night.house, night.now) if night else ()

    def deals(self) -> dict[str, dict[str, int]]:
        night = self._session.night
        return deals.offers(night.floor, night.house) if night else {}

    def desk_is_open(self) -> bool:
        return self._need_doorway().is_open()

    def address(self) -> str:
        doorway = self._need_doorway()
        return " ".join(filter(None, (doorway.url(), doorway.problem()))) or "No address yet."

    def open_desk(self, to_room: bool) -> None:
        self._need_doorway().set_open(to_room)

    def show_new_pins(self) -> None:
        self._secret = _written_out(self._need_doorway().new_pins())

    def show_folded(self, pin: str) -> None:
        if not self._need_doorway().check_director_pin(pin):
            raise Refusal("wrong_pin", "That is not the director's PIN, so nothing was shown.")
        self._keeper.submit(Force(LookAtFolded()))
        night = self._session.night
        assert night
        hand = night.table.felt.in_play
        assert hand
        rows = tuple(
            SecretRow(label=f"{hand.player(seat).name} (seat {seat})", cards=cards)
            for seat, cards in sorted(folded_cards(night).items())
        )
        text = "For the director alone. ? is a card that was not read. Any key hides them."
        self._secret = Secret(title="The folded cards", text=text, rows=rows)
        self._shown_for = hand.number, night.now + LOOK_MILLISECONDS

    def _unseen_pins(self) -> Pins | None:
        if self._doorway is None or self.dealer_screen == "none" or self._floor_url:
            return None
        return self._doorway.unseen_pins()

    def _need_doorway(self) -> Doorway:
        if self._doorway is None:
            raise Refusal("no_desk", "This table runs without the desk, so it has no address and no PINs.")
        return self._doorway


def _written_out(pins: Pins) -> Secret:
    rows = (
        SecretRow(label="Director", digits=pins.director),
        SecretRow(label="Dealer, table 1", digits=pins.dealer),
    )
    text = "Write them down, and keep them from the room. They are shown only once. Any key hides them."
    return Secret(title="The PINs for phones", text=text, rows=rows)
