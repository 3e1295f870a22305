"""The FIX key. Each repair shows this house's ruling before it is made."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tablectl.model.commands import (
    Abandon,
    Adjust,
    Command,
    Exposed,
    Kill,
    Misdeal,
    MissedScan,
    Move,
    OutOfTurn,
    Premature,
    Unscan,
)
from tablectl.model.keys import Key
from tablectl.model.views import Repair
from tablectl.ui.keypad import corrections, leading
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.first_start import place_button
from tablectl.ui.keypad.players import count_stack
from tablectl.ui.keypad.questions import (
    NUMBERED,
    Flow,
    Item,
    ask_amount,
    ask_chips,
    ask_player,
    choose,
    confirm,
    menu,
    named,
    which_player,
)
from tablectl.ui.keypad.wrong_winner import wrong_winner

Fix = Callable[[Dealer, str], Flow[None]]
MOVES: dict[Key, tuple[Move, str]] = {
    Key.FOLD: ("fold", "Folded"),
    Key.CHECK: ("check", "Checked"),
    Key.CALL: ("call", "Called"),
    Key.BET: ("bet", "Bet or raised to the amount typed"),
    Key.ALL_IN: ("allin", "Went all in"),
}


def fix(dealer: Dealer, repairs: Mapping[Repair, tuple[str, Fix]], more: Sequence[Item] = ()) -> Flow[None]:
    rulings = dealer.table.rulings

    def make(dealer: Dealer, repair: Repair) -> Flow[None]:
        return repairs[repair][1](dealer, rulings.get(repair, ""))

    items = [
        Item(label, partial(make, repair=repair), rulings.get(repair, ""))
        for repair, (label, _) in repairs.items()
    ]
    return menu(dealer, "What went wrong?", [*items, *more, *corrections.items(dealer)])


def fix_poker(dealer: Dealer) -> Flow[None]:
    detail = "Name the right one for a past hand. The box works out the chips."
    more = [Item("Wrong winner", wrong_winner, detail, Key.WIN)]
    if dealer.table.cards_lead and dealer.table.in_hand:
        detail = "The muck missed it. Calls that the box made for them go back."
        more.append(Item("Missed fold", leading.missed_fold, detail, Key.FOLD))
    return fix(dealer, REPAIRS, more)


def on_ok(question: str, command: Command) -> Fix:
    def repair(dealer: Dealer, ruling: str) -> Flow[None]:
        if not leading.deal_waits(dealer.table):
            dealer.in_hand()
        yield from confirm(question, ruling)
        if not isinstance(command, Unscan):
            leading.start_waiting_deal(dealer)
        dealer.send(command)

    return repair


def _exposed(dealer: Dealer, ruling: str) -> Flow[None]:
    leading.start_waiting_deal(dealer)
    player = yield from which_player(dealer, "Whose card was exposed?", dealer.in_hand(), ruling)
    places = NUMBERED[: dealer.table.hand_size]
    down = [key for place, key in enumerate(places) if place not in player.up_places]
    choices = [Choice(key=key, label=f"Their card {key}") for key in down]
    key = yield from choose(f"Which card of {named(player)}?", choices, ruling)
    keep = False
    if dealer.table.may_keep_exposed:
        choices = [Choice(key=Key.D1, label="A new card, face down"), Choice(key=Key.D2, label="Keep it")]
        keep = (yield from choose(f"What does {named(player)} choose?", choices, ruling)) is Key.D2
    dealer.send(Exposed(player.seat, int(key), keep))


def _stack(dealer: Dealer, ruling: str) -> Flow[None]:
    player = yield from which_player(dealer, "Whose stack is wrong?", dealer.players(), ruling)
    yield from count_stack(dealer, player, ruling)


def _adjust(dealer: Dealer, ruling: str) -> Flow[None]:
    giver = yield from which_player(dealer, "Who gives the chips?", dealer.players(), ruling)
    others = [player for player in dealer.players() if player.seat != giver.seat]
    taker = yield from ask_player("Who gets them?", others, ruling)
    chips = yield from ask_amount(dealer, f"From {named(giver)} to {named(taker)}")
    dealer.send(Adjust(giver.name, taker.name, chips))


def _kill(dealer: Dealer, ruling: str) -> Flow[None]:
    player = yield from which_player(dealer, "Whose hand is dead?", dealer.in_hand(), ruling)
    dealer.send(Kill(player.seat))


def _out_of_turn(dealer: Dealer, ruling: str) -> Flow[None]:
    player = yield from which_player(dealer, "Who acted out of turn?", dealer.in_hand(), ruling)
    endings = {key: label for key, (_, label) in MOVES.items()}
    amount, key = yield from ask_chips(dealer, f"What did {named(player)} do?", ruling, endings)
    if amount is not None and key is not Key.BET:
        raise no(f"{key} takes no amount, so nothing was done. An amount goes with BET.")
    spoken = False
    if dealer.table.early_chips_stay and key not in (Key.FOLD, Key.CHECK):
        # Chips put in out of turn stay in the pot, but a spoken bet does not (L9).
        choices = [
            Choice(key=Key.D1, label="They put chips in"),
            Choice(key=Key.D2, label="They only said it"),
        ]
        spoken = (yield from choose("Did they put chips in?", choices, ruling)) is Key.D2
    if key is Key.ALL_IN and not spoken:
        yield from confirm(f"{named(player)} went all in out of turn?", ruling)
    dealer.check_unmoved()
    dealer.send(OutOfTurn(player.seat, MOVES[key][0], amount, spoken))


# Dealers learn these by number, so the order is fixed.
REPAIRS: dict[Repair, tuple[str, Fix]] = {
    "misdeal": ("Misdeal", on_ok("Call a misdeal?", Misdeal())),
    "exposed": ("Exposed card", _exposed),
    "premature": ("Board dealt early", on_ok("Was the board dealt early?", Premature())),
    "missed": ("Missed scan", on_ok("Did the reader miss a card?", MissedScan())),
    "unscan": ("Extra scan", on_ok("Forget the last scan?", Unscan())),
    "stack": ("Wrong stack", _stack),
    "adjust": ("Move chips", _adjust),
    "button": ("Move the button", place_button),
    "kill": ("Dead hand", _kill),
    "outofturn": ("Out of turn", _out_of_turn),
    "abandon": ("Stop tracking this hand", on_ok("Stop tracking this hand?", Abandon())),
}
