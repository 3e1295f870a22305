"""The CLOCK key."""

from tablectl.model.commands import Pause, Resume, SetBlinds, SetLevel, SetTimeLeft, ShotClock, Start
from tablectl.model.keys import Key
from tablectl.rules.timetable import MINUTE
from tablectl.ui.keypad.dealer import Dealer
from tablectl.ui.keypad.questions import Flow, Item, ask_amount, ask_number, menu

SWITCH = {
    "waiting": ("Start the clock", Start()),
    "running": ("Pause the clock", Pause()),
    "paused": ("Resume the clock", Resume()),
}


def clock(dealer: Dealer) -> Flow[None] | None:
    """A stopped clock needs one press, since starting it is nearly always what is wanted."""
    status = dealer.view.clock.status
    if status == "running" or not dealer.is_own:
        return clock_menu(dealer)
    dealer.send(SWITCH[status][1])
    return None


def clock_menu(dealer: Dealer) -> Flow[None]:
    shot_clock = Item("Shot clock", lambda dealer: dealer.send(ShotClock()), "For the player to act.")
    if not dealer.is_own:
        return menu(dealer, "Clock", [shot_clock], "Only the director pauses it or changes the level.")
    label, switch = SWITCH[dealer.view.clock.status]
    items = [
        Item(label, lambda dealer: dealer.send(switch), key=Key.CLOCK),
        shot_clock,
        Item("Go to a level", _level),
        Item("Set the time left", _time_left, "0 ends this level or break."),
        Item("Set the blinds", _blinds, "Until the level next changes."),
    ]
    return menu(dealer, "Clock", items)


def _level(dealer: Dealer) -> Flow[None]:
    text = f"This is level {dealer.view.clock.level}. Type the new one, then OK."
    dealer.send(SetLevel((yield from ask_number("Go to which level?", text))))


def _time_left(dealer: Dealer) -> Flow[None]:
    text = "Type the minutes, then OK. 0 ends this level or break."
    minutes = yield from ask_number("How many minutes are left?", text, "{} min".format)
    dealer.send(SetTimeLeft(minutes * MINUTE))


def _blinds(dealer: Dealer) -> Flow[None]:
    small = yield from ask_amount(dealer, "Small blind", default=dealer.view.clock.blinds.small)
    big = yield from ask_amount(dealer, "Big blind", default=2 * small)
    ante = yield from ask_amount(dealer, "Ante from every player", default=0)
    dealer.send(SetBlinds(small, big, ante))
