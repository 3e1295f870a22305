"""What a rule is given for one command: the house and the time, and where to put its echo and events."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from zlib import crc32

from tablectl.model.amounts import say
from tablectl.model.events import Event, Ruling
from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.model.refusal import Refusal
from tablectl.model.seat import LeftSeat


@dataclass(slots=True)
class RuleContext:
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
    # Those that the floor has not heard since it started, and so may know more than a restored floor does.
    unheard: Collection[int] = ()
    # M4: what a player who is out had, as far as the floor in this process knows.
    left_seat: Callable[[PlayerId], LeftSeat | None] = lambda player: None
    # The table of a player who is still in, as far as that floor knows.
    table_of: Callable[[PlayerId], int | None] = lambda player: None
    events: list[Event] = field(default_factory=list)
    # The command, read back to the dealer.
    echo: str = ""
    # The id of the last ruling made.
    ruling: str = ""
    # M2: it puts an earlier entry right, so a person is first shown what follows from that.
    corrects: bool = False
    # For the desk's undo: the entry that it replaced, and after which entry counts were left alone.
    replaced: tuple[int, int] | None = None
    # On a table's own box: the number of the desk's order that this is.
    order: int = 0
    # A5: an undo is giving the readings again, and they must supply nothing a second time.
    repeating: bool = False

    def disallow(self, code: str, message: str) -> None:
        """Refuse on house policy, unless the director is overruling it (S31)."""
        if not self.forced:
            raise Refusal(code, message, policy=True)
        self.overruled.append(message)

    def ask(self, code: str, message: str) -> None:
        """Something looks wrong, but may be right. A `Careful` command stops here, and any other goes on."""
        self.questions[code] = message

    def rule(self, text: str, by: str = "") -> None:
        """Puts a ruling on the record (S31), with an id by which an undo can mark it."""
        self.ruling = f"{self.now}/{crc32(text.encode()):08x}"
        self.events.append(Ruling(text, by or self.by or "director", self.reason, self.ruling))

    def ask_if_unusual(self, chips: int, usual: int) -> None:
        if chips >= 5 * usual:
            self.ask("unusual_buy_in", f"{say(chips)} is far more than the usual {say(usual)}.")

    def ask_if_off(self, counted: int, in_play: int) -> None:
        if abs(counted - in_play) * 50 > in_play:
            self.ask("count_is_off", f"The stacks come to {say(counted)}, but {say(in_play)} is in play.")

    def ask_if_old(self, what: str, counted_at: int) -> None:
        """For a count at a table that plays on unseen."""
        if (minutes := (self.now - counted_at) // 60_000) >= 15:
            self.ask("count_is_old", f"{what} was counted {minutes} minutes ago, and may have changed since.")

    def check_buy_in(self, chips: int, least: int, chip: int) -> None:
        """The same at a table and at the desk."""
        if chips <= 0:
            raise Refusal("bad_amount", "Give an amount of more than 0.")
        if chips < least:
            self.disallow("under_minimum", f"That is too little. The least is {say(least)}.")
        if chips % chip:
            self.disallow("not_whole_chips", f"{say(chips)} cannot be made with chips of {say(chip)}.")
