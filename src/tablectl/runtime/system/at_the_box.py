"""What the box's own screen and keypad have of the service: the set-up codes, its news, and an upgrade."""

from collections.abc import Callable

from tablectl.model.refusal import Refusal
from tablectl.rules.night import Night
from tablectl.runtime.session import Session
from tablectl.runtime.system.link import SILENT
from tablectl.runtime.system.messages import Install, UseHotspot, WifiStatus
from tablectl.runtime.table_setup import is_in_hand
from tablectl.runtime.web_control import WebControl
from tablectl.ui.screens.scene import Code, Codes

NEWS_SECONDS = 120
# These are asked on the state thread, where keys wait meanwhile.
_PATIENCE_SECONDS = 3


def check_between_hands(night: Night | None) -> None:
    if is_in_hand(night):
        raise Refusal("in_hand", "An upgrade restarts the table. Finish this hand first.")


class AtTheBox:
    def __init__(self, web_control: WebControl, session: Session, clock: Callable[[], float]) -> None:
        self._web, self._link, self._session, self._clock = web_control, web_control.system, session, clock
        # Each piece of news, and when it was first heard.
        self._heard: dict[str, tuple[str, float]] = {}

    @property
    def upgrade_waiting(self) -> str:
        return status.upgrade.waiting if (status := self._link.status) else ""

    @property
    def is_reachable(self) -> bool:
        return self._web.is_open() or bool(self._web.claim_key())

    def install(self, code: str) -> None:
        check_between_hands(self._session.night)
        self._link.ask(Install(code), patience=_PATIENCE_SECONDS)

    def use_hotspot(self) -> None:
        self._link.ask(UseHotspot(), patience=_PATIENCE_SECONDS)

    def news(self) -> dict[str, str]:
        """For the dealer's screen. A night needs no Wi-Fi, so a failure does not stay there."""
        if (status := self._link.status) is None:
            return {}
        now, latest = self._clock(), {"Wi-Fi": status.wifi.failure, "upgrade": status.upgrade.outcome}
        for topic, text in latest.items():
            if topic not in self._heard:
                self._heard[topic] = text, now - NEWS_SECONDS
            elif self._heard[topic][0] != text:
                self._heard[topic] = text, now
        news = {topic: text for topic, (text, at) in self._heard.items() if text and now - at < NEWS_SECONDS}
        if version := status.upgrade.installing:
            news["upgrade"] = f"Installing {version}. Leave the power on: the table restarts by itself."
        return news

    def codes(self, *, for_dealer: bool) -> Codes:
        status, key = self._link.status, self._web.claim_key()
        wifi, codes = status.wifi if status else WifiStatus(), []
        if wifi.hotspot:
            from segno.helpers import make_wifi_data

            data = make_wifi_data(wifi.hotspot, wifi.password, "WPA")
            lines = (wifi.hotspot, f"Password: {wifi.password}")
            codes.append(Code(title="Join the box's Wi-Fi", data=data, lines=lines))
            note = "If the phone says that this Wi-Fi has no internet, stay on it."
        elif wifi.joined:
            note = f"First put the phone on the Wi-Fi “{wifi.joined}”."
        elif wifi.cable:
            note = "First put the phone on the Wi-Fi of the router that this box is plugged into."
        elif status and not wifi.has_radio:
            note = "This box has no Wi-Fi. Plug in a network cable."
        else:
            note = "The box is looking for a network. If it finds none, it starts its own within a minute."
        url = self._web.url()
        if not key and self._web.lacks_director_pin():
            note = "Set-up needs a PIN, and this box has none. To choose it, press MENU, FIX, 4."
        elif not self.is_reachable:
            note = "The box is closed to phones. To open it, press MENU, FIX, 1; or FIX, 1 before a night."
        elif url and not self._web.problem() and (wifi.hotspot or wifi.joined or wifi.cable or not status):
            page = f"{url}claim" if key else f"{url}desk/box"
            lines = (page.removeprefix("http://"), f"Key: {key}" if key else "It asks for the director's PIN")
            codes.append(Code(title="Open set-up", data=f"{page}?key={key}" if key else page, lines=lines))
        return Codes(
            title="Set up this box from your phone" if key else "This box, on your phone",
            codes=tuple(codes),
            note=wifi.busy or (note if status else SILENT),
            failure=wifi.failure,
            for_dealer=for_dealer,
        )
