"""The public state as `script` and `status` print it. Its keys are a public interface: add, never change."""

from typing import Any

from tablectl.model.amounts import as_number
from tablectl.model.ledger_views import CashBoxView
from tablectl.model.views import PublicView, TableView

# What a script prints before its house is named, and wherever a key does not apply.
_EMPTY: dict[str, Any] = {
    "phase": "house",
    "shortfall": None,
    **{key: {} for key in ("seats", "stacks", "face_up", "places", "prizes", "points", "tables")},
    **{key: {} for key in ("scores", "bonuses", "tokens", "net", "declared", "moves", "certificates")},
    **{key: [] for key in ("pots", "board", "board2", "overdue", "payouts", "playoff", "waiting")},
    **{key: [] for key in ("away", "unverified", "to_show", "payments")},
    **dict.fromkeys(("pot", "button", "small_blind_seat", "big_blind_seat", "blinds", "ante", "chip")),
    **dict.fromkeys(("to_act", "to_call", "min_raise_to", "max_raise_to", "shot_clock")),
    **dict.fromkeys(("clock", "level", "on_break", "seconds_left", "removed", "entries")),
    **{key: {} for key in ("bounties", "knockouts", "heads")},
    **dict.fromkeys(("lead", "supplied", "tips", "cash_box")),
    **dict.fromkeys(("hand_number", "min_bet", "elimination_hand", "stage")),
    **dict.fromkeys(
        ("table", "tracking", "in_doubt", "floor_call", "announcement", "game", "gap", "high_hand")
    ),
}


def state_json(view: PublicView | None) -> dict[str, Any]:
    if view is None:
        return dict(_EMPTY)
    clock, event, table, turn = view.clock, view.event, view.table, view.table.turn
    ledger, best = event.ledger if event.finished else None, event.high_hand
    seated = [seat for seat in table.seats if seat.status != "out"]
    state = _EMPTY | {
        "phase": table.phase,
        "table": table.number,
        "tracking": table.tracking,
        "lead": table.lead,
        "supplied": table.supplied or None,
        "seats": {str(seat.seat): seat.name for seat in seated},
        "stacks": {str(seat.seat): as_number(seat.stack) for seat in seated},
        "away": [seat.seat for seat in seated if seat.away],
        "unverified": [seat.seat for seat in seated if not seat.counted],
        "pot": as_number(table.pot),
        "pots": [as_number(pot.amount) for pot in table.pots],
        "hand_number": table.hand_number or None,
        "button": table.button or table.next_button,
        "small_blind_seat": table.small_blind_seat,
        "big_blind_seat": table.big_blind_seat,
        "blinds": [as_number(table.blinds.small), as_number(table.blinds.big)],
        "ante": as_number(table.blinds.ante),
        "chip": as_number(event.smallest_chip),
        "to_act": turn and turn.seat,
        "to_call": turn and as_number(turn.to_call),
        "min_raise_to": turn and turn.min_raise_to and as_number(turn.min_raise_to),
        "max_raise_to": turn and turn.max_raise_to and as_number(turn.max_raise_to),
        "shot_clock": table.shot_clock_seconds,
        "to_show": list(table.to_show),
        "board": list(table.board),
        "board2": list(table.board2),
        "game": table.game or None,
        "declared": {str(seat.seat): seat.declared for seat in table.seats if seat.declared},
        "tokens": _tokens(table),
        "net": {each.name: as_number(each.net) for each in ledger.accounts} if ledger else {},
        "tips": as_number(event.ledger.tips) if event.ledger else None,
        "cash_box": _cash_box(event.ledger.cash_box) if event.ledger and event.ledger.cash_box else None,
        "gap": as_number(ledger.gap) if ledger else None,
        "payments": [[p.payer or None, p.payee or None, as_number(p.amount)] for p in ledger.payments]
        if ledger
        else [],
        "high_hand": {"names": list(best.names), "cards": list(best.five)} if best and best.names else None,
        "bonuses": {name: as_number(amount) for name, amount in event.bonuses.items()},
        "bounties": {name: as_number(amount) for name, amount in event.bounties.won.items()},
        "knockouts": dict(event.bounties.knockouts),
        "heads": {name: as_number(amount) for name, amount in event.bounties.heads.items()},
        "face_up": {str(seat.seat): list(seat.face_up) for seat in table.seats if seat.face_up},
        "in_doubt": table.in_doubt,
        "floor_call": table.floor_call,
        "announcement": table.announcement or None,
        "clock": clock.status,
        "level": clock.level,
        "on_break": clock.on_break,
        "seconds_left": clock.seconds_left,
        "removed": as_number(event.removed),
        "entries": event.entries,
        "payouts": [as_number(prize) for prize in event.payouts],
        "shortfall": as_number(event.shortfall),
        "places": {place.name: place.place for place in event.places},
        "prizes": {place.name: as_number(place.prize) for place in event.places if place.prize},
        "points": {place.name: place.points for place in event.places if place.points is not None},
        "scores": {score.name: as_number(score.total) for score in event.scores},
        "overdue": [seat.seat for seat in seated if seat.overdue],
        "moves": {move.name: [move.table, move.seat] for move in event.moves},
        "tables": dict(event.tables),
        "certificates": {name: list(places) for name, places in event.certificates.items()},
    }
    if own := table.blackjack:
        state |= dict.fromkeys(("blinds", "ante", "level", "on_break", "seconds_left"))
        state |= {
            "stage": own.stage,
            "min_bet": as_number(own.minimum),
            "elimination_hand": own.elimination_hand,
            "playoff": list(own.playoff),
            "waiting": list(own.waiting),
        }
    return state


def _tokens(table: TableView) -> dict[str, int]:
    """With the nit game and the stupid game both on, a player's tokens of each are added."""
    held: dict[str, int] = {}
    for game in table.side_games:
        if game.name in ("nit", "stupid"):
            held |= {str(seat): held.get(str(seat), 0) + tokens for seat, tokens in game.tokens.items()}
    return held


def _cash_box(box: CashBoxView) -> dict[str, Any]:
    return {"due": as_number(box.due), "counted": None if box.counted is None else as_number(box.counted)}
