"""What a rule may know and do beyond its own state, for the length of one command."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tablectl.amounts import say
from tablectl.events import Event
from tablectl.houses.settings import House
from tablectl.refusal import Refusal


@dataclass(slots=True)
class Referee:
    house: House
    # Milliseconds since the night was opened, not counting any time that the box was off.
    now: int = 0
    forced: bool = False
    # Why, if it is forced.
    reason: str = ""
    overruled: list[str] = field(default_factory=list)
    # Read back after the echo. The command is still taken.
    warnings: list[str] = field(default_factory=list)
    # M10: what a person is asked before the command counts, by code.
    questions: dict[str, str] = field(default_factory=dict)
    # Who gave the command, for the record of who took the cash.
    by: str = ""
    # The tables that have boxes of their own, and those of them that have not been heard from lately.
    boxed: Collection[int] = ()
    cut_off: Collection[int] = ()
    events: list[Event] = field(default_factory=list)
    # The command, read back to the dealer.
    echo: str = ""

    def object(self, code: str, message: str) -> None:
        """Refuse on house policy, unless the director is overruling it (S31)."""
        if not self.forced:
            raise Refusal(code, message, policy=True)
        self.overruled.append(message)

    def ask(self, code: str, message: str) -> None:
        """Something looks wrong, but may be right. A `Careful` command stops here, and any other goes on."""
        self.questions[code] = message

    def check_buy_in(self, chips: int, least: int, chip: int) -> None:
        """The same at a table and at the desk."""
        if chips <= 0:
            raise Refusal("bad_amount", "Give an amount of more than 0.")
        if chips < least:
            self.object("under_minimum", f"That is too little. The least is {say(least)}.")
        if chips % chip:
            self.object("not_whole_chips", f"{say(chips)} cannot be made with chips of {say(chip)}.")
