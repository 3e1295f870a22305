"""Which flow each key starts at a blackjack table, and the captions of the keys."""

from functools import partial

from tablectl.model.commands import Arrive, Pause, Pay, Peek, Resume, Start
from tablectl.model.keys import Key
from tablectl.model.views import TableView
from tablectl.ui.blackjack.keypad import contest, playing
from tablectl.ui.blackjack.keypad.repairs import REPAIRS, card
from tablectl.ui.keypad import first_start, players, repairs
from tablectl.ui.keypad.dealer import Dealer, no
from tablectl.ui.keypad.questions import Action, Flow, confirm

_MOVES = {"surrender": Key.FOLD, "stand": Key.CHECK, "split": Key.DRAW, "double": Key.MAX}


def labels(table: TableView) -> dict[Key, str]:
    own = table.blackjack
    assert own
    if table.phase == "wagering":
        return {Key.D00: "ALL"}
    if table.phase == "insurance":
        return {Key.BUY: "INSURE", Key.OK: "PEEK"}
    if playing.wants_results(table):
        return {key: outcome.upper() for key, outcome in playing.OUTCOMES.items()} | {Key.D00: "ALL"}
    if table.phase == "playing" and own.blind:
        moves = {key: move.upper() for move, key in _MOVES.items()} | {Key.SHOW: "RESULTS"}
        return moves | ({Key.BUY: "INSURE"} if own.may_insure else {})
    if table.phase == "playing" and own.may:
        return {_MOVES[move]: move.upper() for move in own.may} | {Key.CALL: "HIT"}
    if table.phase == "dealer" and own.hole_face_down:
        return {Key.SHOW: "TURN"}
    if table.phase == "confirm":
        return {Key.OK: "PAY"}
    if own.first_bettor:
        return {Key.DRAW: "SHUFFLE", Key.D00: "ALL"}
    return {Key.DRAW: "SHUFFLE"} if table.phase == "ready" and table.tracking == "cards" else {}


def _ok(dealer: Dealer) -> Flow[None] | None:
    table = dealer.table
    if dealer.seat is not None:
        return players.open_seat(dealer, dealer.seat)
    if table.phase in ("insurance", "confirm"):
        dealer.send(Peek() if table.phase == "insurance" else Pay())
    elif table.in_hand or table.phase == "finished":
        raise no(f"Nothing is waiting for OK. {table.prompt}")
    elif players.arriving(dealer):
        dealer.send(Arrive())
    elif dealer.blackjack.over:
        return contest.after_qualifier(dealer)
    elif not table.hand_number:
        return first_start.set_up(dealer)
    else:
        raise no(f"Nothing is waiting for OK. {table.prompt}")
    return None


def _clock(dealer: Dealer) -> Flow[None]:
    dealer.check_own()
    status = dealer.view.clock.status
    if status == "running":
        yield from confirm("Pause the game?", "The wall shows PAUSED until you press CLOCK again.")
    dealer.send({"waiting": Start(), "running": Pause(), "paused": Resume()}[status])


# The keys left out mean what they do in poker.
KEYS: dict[Key, Action] = {
    Key.OK: _ok,
    Key.DEAL: playing.deal,
    Key.CLOCK: _clock,
    Key.FIX: partial(repairs.fix, repairs=REPAIRS),
    Key.BUY: playing.insure,
    Key.CARD: card,
    Key.SHOW: playing.show,
    Key.WIN: partial(playing.result, key=Key.WIN),
    Key.DRAW: playing.split,
    Key.MAX: playing.most,
    Key.ALL_IN: playing.all_in,
    Key.FOLD: partial(playing.decide, key=Key.FOLD, move="surrender"),
    Key.CHECK: partial(playing.decide, key=Key.CHECK, move="stand"),
    Key.CALL: playing.hit,
    Key.BET: playing.bet,
}
TAKE_DIGITS = {Key.BET, *playing.OUTCOMES}
