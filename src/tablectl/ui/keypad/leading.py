"""The keys that matter only while the cards lead the hand."""

from tablectl.model.amounts import say
from tablectl.model.commands import Folded, Lead, NewHand
from tablectl.model.keys import Key
from tablectl.model.views import SeatView, TableView
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.display import Choice
from tablectl.ui.keypad.questions import Flow, ask_player, choose, named


def deal_waits(table: TableView) -> bool:
    """Whether scans are waiting to start the next hand."""
    return table.cards_lead and not table.in_hand and table.scans_seen > 0


def start_waiting_deal(dealer: Dealer) -> None:
    if deal_waits(dealer.table):
        dealer.send(NewHand())


def choose_lead(dealer: Dealer) -> Flow[None]:
    now = dealer.table.lead
    saves = "The deal, the muck and the board need no keys."
    if dealer.table.blackjack:
        saves = "The first bet starts the hand, with no DEAL."
    choices = [
        Choice(key=Key.D1, label="The cards", detail=saves),
        Choice(key=Key.D2, label="The keys", detail="You press DEAL, and key every action."),
    ]
    text = f"Now the {now} do. A change starts with the next hand."
    text += " The cards lead only while they are tracked: MENU 3." * (dealer.table.tracking != "cards")
    key = yield from choose("What leads the hand?", choices, text)
    dealer.send(Lead("cards" if key is Key.D1 else "keys"))


def comes_back(player: SeatView) -> str:
    return f"had folded, and gets {say(player.supplied_chips)} back"


def missed_fold(dealer: Dealer) -> Flow[None]:
    """A6, from FIX."""
    players = [player for player in dealer.in_hand() if player.status == "live"]
    back = [
        f"Seat {each.seat} gets {say(each.supplied_chips)} back." for each in players if each.supplied_chips
    ]
    seat = dealer.seat or (yield from ask_player("Who had folded?", players, " ".join(back))).seat
    if dealer.player(seat).status not in ("live", "all-in"):
        raise no(f"{named(dealer.player(seat))} is not in this hand.")
    dealer.send(Folded(seat))


def had_folded(dealer: Dealer, player: SeatView) -> Flow[bool]:
    """At a showdown the same keys also muck a hand, and only one of the two gives chips back."""
    if dealer.table.phase == "betting":
        return True
    choices = [
        Choice(key=Key.FOLD, label="Mucks now", detail="They called, and their chips stay in."),
        Choice(key=Key.D1, label="Folded earlier", detail=f"{say(player.supplied_chips)} goes back to them."),
    ]
    return (yield from choose(f"When did {named(player)} fold?", choices)) is Key.D1


def passed_over(table: TableView, seat: int) -> list[SeatView]:
    """Those who would act before this seat, with the muck doing the folding."""
    if not (table.muck_folds and table.turn) or table.opener_unknown or seat not in table.live:
        return []
    start, seats = table.live.index(table.turn.seat), {each.seat: each for each in table.seats}
    order = table.live[start:] + table.live[:start]
    return [seats[each] for each in order[: order.index(seat)] if seats[each].status == "live"]


def ask_if_called(players: list[SeatView]) -> Flow[bool]:
    """Not on CALL, which may be meant for the next player. FOLD is what picking a seat always meant."""
    numbers = [str(player.seat) for player in players]
    seats = " and ".join(filter(None, [", ".join(numbers[:-1]), numbers[-1]]))
    choices = [Choice(key=Key.OK, label="Called"), Choice(key=Key.FOLD, label="Folded")]
    text = "The muck has not seen their cards. If some called and some folded, press CLR and key each."
    title = f"What did {'seats' if numbers[1:] else 'seat'} {seats} do?"
    return (yield from choose(title, choices, text)) is Key.OK
