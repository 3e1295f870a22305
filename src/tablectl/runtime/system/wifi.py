"""Keeps the box reachable: on a cable, on a saved network, or else on a hotspot of its own."""

import re
from collections.abc import Callable
from contextlib import suppress

from tablectl.model.refusal import SetupError
from tablectl.runtime.system.memory import Memory
from tablectl.runtime.system.messages import Forget, Join, Nearby, Scan, UseHotspot, WifiOperation, WifiStatus
from tablectl.runtime.system.network_manager import HOTSPOT, Links, NetworkManager

# Time for a cable or a saved network to connect by itself.
GRACE_SECONDS = 20
# After a power cut the venue's router may start later than the box.
RETRY_SECONDS = 120
# The phone must have its answer before its network goes.
ANSWER_SECONDS = 2


class Wifi:
    """`ask` and `status` never wait. `tick` does the work, on another thread."""

    def __init__(self, manager: NetworkManager, memory: Memory, clock: Callable[[], float]) -> None:
        self._manager, self._memory, self._clock = manager, memory, clock
        self._links = Links()
        self._saved: dict[str, str] = {}
        self._nearby: tuple[Nearby, ...] = ()
        self._asked: tuple[WifiOperation, float] | None = None
        self._failure = self._fault = ""
        # When it was last connected, or the hotspot last had a use.
        self._content_at = clock()
        self._has_started = False

    def status(self) -> WifiStatus:
        links, stored, asked = self._links, self._memory.stored, self._asked
        is_hotspot = links.active == HOTSPOT
        return WifiStatus(
            has_radio=bool(links.radio),
            cable=links.cable,
            joined=self._saved.get(links.active, ""),
            hotspot=stored.hotspot * is_hotspot,
            password=stored.password * is_hotspot,
            busy=_doing(asked[0]) if asked else "",
            failure=self._failure or self._fault,
            nearby=self._nearby,
            saved=tuple(sorted(set(self._saved.values()))),
        )

    def ask(self, operation: WifiOperation) -> None:
        if asked := self._asked:
            raise SetupError(f"{_doing(asked[0])} Wait for that to finish.")
        if not self._links.radio:
            raise SetupError("This box has no Wi-Fi. Use a network cable.")
        if isinstance(operation, Join):
            self._check(operation)
        self._failure, self._asked = "", (operation, self._clock() + ANSWER_SECONDS)

    def tick(self) -> None:
        try:
            self._look()
            if self._asked and self._clock() >= self._asked[1]:
                self._carry_out(self._asked[0])
            elif self._links.radio and not self._asked:
                self._keep_reachable()
            self._fault = ""
        except SetupError as error:
            self._fault, self._asked = f"The Wi-Fi is not working. {error}", None

    def _check(self, join: Join) -> None:
        if not (0 < len(join.name.encode()) <= 32 and join.name.isprintable()):
            raise SetupError("A network's name has 1 to 32 letters. Check it against a phone's list.")
        if join.name == self._memory.stored.hotspot:
            raise SetupError("That is the box's own Wi-Fi. Choose the venue's.")
        security = self._security(join.name) or ""
        if join.name in self._saved.values() and not join.password:
            return
        if "802.1X" in security or "WEP" in security:
            raise SetupError("That network needs a user name, or is too old to be safe. Choose another.")
        if (security or join.password) and not re.fullmatch(r"[ -~]{8,63}|[0-9a-fA-F]{64}", join.password):
            raise SetupError("A Wi-Fi password has 8 to 63 characters, with no accents. Type it again.")

    def _security(self, name: str) -> str | None:
        return next((each.security for each in self._nearby if each.name == name), None)

    def _look(self) -> None:
        links = self._manager.links()
        if links.radio and not self._has_started:
            # Raspberry Pi OS leaves it off until a country is chosen, which is done over this Wi-Fi.
            self._manager.switch_on()
            self._has_started = True
        if links != self._links:
            self._saved = self._manager.saved()
        self._links = links

    def _carry_out(self, operation: WifiOperation) -> None:
        before = self._links.active
        try:
            match operation:
                case Join():
                    self._join(operation)
                case Forget():
                    self._forget(operation.name)
                case Scan():
                    self._scan()
                case UseHotspot():
                    self._start_hotspot()
                    self._memory.change(hotspot_chosen=True)
        except SetupError as error:
            self._failure = _why(operation, str(error))
        self._saved = self._manager.saved()
        self._look()
        if not self._links.active and before in self._saved:
            with suppress(SetupError):
                self._manager.up(before)
            self._look()
        if not self._links.active and (before == HOTSPOT or not self._links.cable):
            self._start_hotspot()
        self._asked, self._content_at = None, self._clock()

    def _join(self, join: Join) -> None:
        earlier = [id_ for id_, name in self._saved.items() if name == join.name]
        self._scan()
        if earlier and not join.password:
            self._manager.up(earlier[0])
        else:
            security = self._security(join.name)
            new = self._manager.add(
                join.name, join.password, hidden=security is None, wpa3_only=security == "WPA3"
            )
            try:
                self._manager.up(new)
            except SetupError:
                self._manager.delete(new)
                raise
            # Only now, so that a mistyped password does not cost the right one.
            for id_ in earlier:
                self._manager.delete(id_)
        self._memory.change(hotspot_chosen=False)

    def _forget(self, name: str) -> None:
        for id_ in [id_ for id_, saved in self._saved.items() if saved == name]:
            self._manager.delete(id_)

    def _scan(self) -> None:
        """The radio cannot look around while it is a hotspot."""
        if self._links.active == HOTSPOT:
            self._manager.down(HOTSPOT)
            self._look()
        with suppress(SetupError):
            self._nearby = self._manager.scan() or self._nearby

    def _start_hotspot(self) -> None:
        self._manager.start_hotspot(self._memory.stored.hotspot, self._memory.stored.password)
        self._look()

    def _keep_reachable(self) -> None:
        links, waited = self._links, self._clock() - self._content_at
        if self._memory.stored.hotspot_chosen:
            if links.active != HOTSPOT:
                self._scan()
                self._start_hotspot()
        elif links.active == HOTSPOT:
            if not (self._saved or links.cable) or self._manager.has_guests(links.radio):
                self._content_at = self._clock()
            elif links.cable and waited >= GRACE_SECONDS:
                # So that the TV gives the cable's address.
                self._manager.down(HOTSPOT)
                self._look()
            elif waited >= RETRY_SECONDS:
                self._find_a_network()
        elif links.active or links.cable:
            self._content_at = self._clock()
        elif waited >= GRACE_SECONDS:
            self._find_a_network()

    def _find_a_network(self) -> None:
        self._scan()
        in_reach = [id_ for each in self._nearby for id_, name in self._saved.items() if name == each.name]
        for id_ in in_reach:
            with suppress(SetupError):
                self._manager.up(id_)
                break
        self._look()
        self._content_at = self._clock()
        if not self._links.active:
            self._start_hotspot()


def _doing(operation: WifiOperation) -> str:
    match operation:
        case Join():
            return f"The box is joining “{operation.name}”."
        case Forget():
            return f"The box is forgetting “{operation.name}”."
        case Scan():
            return "The box is looking for networks."
        case UseHotspot():
            return "The box is starting its own Wi-Fi."


def _why(operation: WifiOperation, said: str) -> str:
    if not isinstance(operation, Join):
        return f"That did not work. {said}"
    causes = {
        "secrets were required": "The password was not accepted. Check its capitals, and try again.",
        "could not be found": "It is out of reach, or its name is spelt differently.",
        "ip configuration": "It gave the box no address. Ask the venue, or keep the box's own Wi-Fi.",
        "timeout": "It did not answer in time. Check the password, or move the box nearer.",
    }
    cause = next((cause for sign, cause in causes.items() if sign in said.lower()), said)
    return f"The box could not join “{operation.name}”. {cause}"
