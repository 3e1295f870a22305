"""Running the contest from the keypad: the stage, the waiting list, the final table and certificates."""

from contextlib import suppress
from functools import partial

from tablectl.model import commands
from tablectl.model.amounts import say
from tablectl.model.commands import Stage
from tablectl.model.keys import Key
from tablectl.ui.keypad import players
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.name_entry import ask_name
from tablectl.ui.keypad.questions import Flow, GoBack, Item, ask_digits, choose, confirm, menu, send_checked

STAGES: dict[Stage, tuple[str, str]] = {
    "qualifier": ("A qualifier", "Start here. It has a waiting list, and its best go on to a final table."),
    "final": ("A final table", "For players who qualified without this box. MENU 2 takes their chips."),
    "grand": ("The grand final", "Only for holders of certificates, which add to their stacks."),
}


def pick_stage(dealer: Dealer) -> Flow[None]:
    def take(dealer: Dealer, stage: Stage) -> None:
        if stage != dealer.blackjack.stage:
            dealer.send(commands.SetStage(stage))

    def certify_first(dealer: Dealer) -> Flow[None]:
        yield from certificates(dealer)
        raise GoBack

    items = [Item(label, partial(take, stage=stage), detail) for stage, (label, detail) in STAGES.items()]
    items += [Item("Certificates", certify_first, "From earlier events.", Key.CARD)] * dealer.is_own
    return menu(dealer, "What is this table playing?", items)


def waiting_list(dealer: Dealer) -> Flow[None]:
    if dealer.blackjack.stage != "qualifier" or dealer.blackjack.over:
        raise no("Only a qualifier that is still running has a waiting list.")
    while True:
        waiting = dealer.blackjack.waiting
        choices = [Choice(key=Key.D1, label="Add a name")]
        choices += [Choice(key=Key.D2, label="Take a name off")] * bool(waiting)
        text = f"In order: {', '.join(waiting)}." if waiting else "Nobody is waiting."
        text += " Each takes the next seat that empties."
        key = yield from choose("The waiting list", [*choices, Choice(key=Key.OK, label="Done")], text)
        if key is Key.OK:
            return
        with suppress(GoBack):
            yield from _join(dealer) if key is Key.D1 else _leave(dealer)


def _join(dealer: Dealer) -> Flow[None]:
    default = players.default_name(dealer, dealer.view.event.entrants + 1)
    return ask_name("Who is waiting?", default, lambda name: send_checked(dealer, commands.Queue(name)))


def _leave(dealer: Dealer) -> Flow[None]:
    def take(dealer: Dealer, name: str) -> None:
        dealer.send(commands.Unseat(name))

    items = [Item(name, partial(take, name=name)) for name in dealer.blackjack.waiting]
    return menu(dealer, "Who leaves the list?", items)


def stop(dealer: Dealer) -> Flow[None]:
    """Stops a qualifier early, and advances the biggest stacks (B16)."""
    own = dealer.blackjack
    best = sorted(dealer.players(), key=lambda player: -player.stack)[: own.advance]
    if best and own.stage == "qualifier" and not own.over and not own.waiting:
        text = "; ".join(f"{player.name}: {say(player.stack)}" for player in best)
        yield from confirm(
            f"Director: stop, and advance the top {own.advance}?",
            f"{text}. A tie for the last place is played off.",
        )
    dealer.send(commands.StopQualifier())


def after_qualifier(dealer: Dealer) -> Flow[None]:
    """Offers to draw the final table, or to play another qualifier first (B17)."""
    dealer.check_own()
    items = [
        Item("Draw the final table", _draw_final, "Here, for everyone who has advanced, with their chips.")
    ]
    if dealer.blackjack.over and dealer.blackjack.stage == "qualifier":
        detail = "The box keeps these players' chips for the final, and empties the seats."
        items.append(Item("Another qualifier first", _free_the_table, detail))
    return menu(dealer, "What is next at this table?", items)


def _draw_final(dealer: Dealer) -> Flow[None]:
    yield from send_checked(dealer, commands.DrawFinal(dealer.table.number))
    coming = sorted(players.arriving(dealer), key=lambda move: move.seat)
    if coming:
        text = ", ".join(f"seat {move.seat} {move.name}" for move in coming)
        yield from confirm("Has everyone sat down, with their chips?", f"The draw: {text}.")
        dealer.send(commands.Arrive())


def _free_the_table(dealer: Dealer) -> Flow[None]:
    """Frees this table for another qualifier. Those who advanced wait at a spare one for the final."""
    if not dealer.players():
        dealer.send(commands.SetStage("qualifier"))
        return
    spare = max(dealer.table.number, *dealer.view.event.tables.values()) + 1
    yield from send_checked(dealer, commands.DrawFinal(spare))
    # A table that follows no bets would forget that their stacks were counted.
    dealer.send(commands.At(spare, commands.Track("bets")))
    dealer.send(commands.At(spare, commands.Arrive()))


def certificates(dealer: Dealer) -> Flow[None]:
    """Lists the grand final certificates, and takes those from earlier events (B18, B19)."""
    dealer.check_own()
    while True:
        held = sorted(dealer.view.event.certificates.items())
        text = "; ".join(f"{name}: {', '.join(map(str, places))}" for name, places in held)
        text = f"By place. {text}." if held else "Nobody holds one. The box adds those won on it."
        choices = [Choice(key=Key.D1, label="Enter a player's"), Choice(key=Key.OK, label="Done")]
        if (yield from choose("Certificates", choices, text)) is Key.OK:
            return
        with suppress(GoBack):
            yield from ask_name("Whose certificates?", "", partial(_certify, dealer))


def _certify(dealer: Dealer, name: str) -> Flow[None]:
    if not name:
        raise no("Type the holder's name, then OK.")
    text = "Type the place of each from earlier events: 1 3 is a first and a third. OK alone is none."
    typed, _ = yield from ask_digits(f"All that {name} holds", text, _places, {Key.OK: "Done"})
    yield from send_checked(dealer, commands.Certify(name, tuple(map(int, str(typed or "")))))


def _places(typed: int) -> str:
    return ", ".join(str(typed))
