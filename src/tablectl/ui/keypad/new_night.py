"""From a house picked on the keypad to an open night: what it ends, and what it costs and pays."""

from contextlib import suppress

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.ui.keypad import night
from tablectl.ui.keypad.dealer import Dealer
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.event_terms import prizes_in_full, terms
from tablectl.ui.keypad.host import Offer
from tablectl.ui.keypad.name_entry import ask_name
from tablectl.ui.keypad.questions import NUMBERED, Flow, GoBack, choose, confirm

SAVE = Key.D9


def open_night(dealer: Dealer, offer: Offer) -> Flow[bool]:
    """False if the host turned to finishing the night before instead."""
    usual, agreed = offer.load(), _at_stake(dealer)
    if not (yield from _may_end_tonight(dealer)):
        return False
    house = yield from _agree_terms(dealer, usual)
    # Meanwhile the desk may have begun a night, or played on.
    if _at_stake(dealer) != agreed and not (yield from _may_end_tonight(dealer)):
        return False
    dealer.open_house(house)
    return True


def _at_stake(dealer: Dealer) -> tuple[str, str] | None:
    view = dealer.box.view()
    return (view.event.title, dealer.own.not_counted()) if view else None


def _may_end_tonight(dealer: Dealer) -> Flow[bool]:
    if dealer.box.view() is None:
        return True
    if not (warning := dealer.own.not_counted()):
        yield from confirm(
            "Close this night and begin a new one?", "Its record is kept. UNDO cannot reopen it."
        )
        return True
    choices = [
        Choice(key=Key.D1, label="Finish it first", detail="Then MENU 7 starts the new night."),
        Choice(
            key=Key.D2, label="Start anyway", detail="Its record is kept, and the desk can finish it later."
        ),
    ]
    if (yield from choose("Finish this night first?", choices, warning)) is Key.D2:
        return True
    yield from night.finish(dealer)
    return False


def _agree_terms(dealer: Dealer, usual: House) -> Flow[House]:
    house, said = usual, ""
    while True:
        by_key = dict(zip(NUMBERED, terms(house, usual), strict=False))
        choices = [Choice(key=key, label=term.label) for key, term in by_key.items()]
        choices += [Choice(key=SAVE, label="Save under a name"), Choice(key=Key.OK, label="Play with these")]
        text = f"{said or prizes_in_full(house)} Press a number to change a line.".strip()
        key = yield from choose(house.title, choices, text)
        if key is Key.OK:
            return house
        said = ""
        with suppress(GoBack):
            if key is SAVE:
                house, said = (yield from _save(dealer, house)), "Saved for other nights."
                continue
            try:
                house = yield from by_key[key].change(house, usual)
            except ValueError as error:
                said = f"Not changed: {str(error).replace('`', '')}."


def _save(dealer: Dealer, house: House) -> Flow[House]:
    def take(name: str) -> Flow[None]:
        nonlocal house
        named = replace(house, title=name)
        try:
            dealer.own.save_event(named, replacing=False)
        except Refusal as refusal:
            if not refusal.question:
                raise
            yield from confirm("Replace the saved event?", refusal.message)
            dealer.own.save_event(named, replacing=True)
        house = named

    yield from ask_name("The name of this event", house.title, take)
    return house
