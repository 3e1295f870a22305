"""The public state as lines that a person reads."""

from tablectl.files import blackjack_state_text
from tablectl.model.amounts import say
from tablectl.model.views import PublicView, SeatView


def changes(before: PublicView | None, after: PublicView, echo: str) -> list[str]:
    """What one command did."""
    table, old = after.table, before.table if before else None
    lines = [echo] if echo else []
    if before and (before.clock.level, before.clock.on_break) != (after.clock.level, after.clock.on_break):
        lines.append(_clock(after))
    if table.blackjack:
        told = [line for line in blackjack_state_text.changes(old, table) if line != echo]
        return lines + told + _placed(before, after)
    if table.board and (not old or old.board != table.board):
        lines.append(f"Board: {' '.join(table.board)}")
    was_up = {seat.seat: seat.face_up for seat in old.seats} if old else {}
    for seat in table.seats:
        if seat.face_up and seat.face_up != was_up.get(seat.seat):
            lines.append(f"{seat.name}: {' '.join(seat.face_up)}")
    if table.phase != "confirm":
        already = old.awards if old and old.phase != "confirm" else ()
        for award in table.awards:
            if award not in already:
                hand = f" ({award.hand_name})" if award.hand_name else ""
                lines.append(f"{award.pot}: {say(award.amount)} to {award.name}{hand}")
    lines += _placed(before, after)
    if table.turn and (not old or old.turn != table.turn):
        owed = f", {say(table.turn.to_call)} to call" if table.turn.to_call else ""
        lines.append(f"Pot {say(table.pot)}. Seat {table.turn.seat} to act{owed}")
    return lines


def summary(view: PublicView) -> list[str]:
    table, event = view.table, view.event
    lines = [f"{event.title}: {event.players_left} of {event.entrants} players left"]
    if table.blackjack:
        lines += blackjack_state_text.summary(table, table.blackjack)
    else:
        lines.append(_clock(view))
        if table.hand_number:
            lines.append(f"Hand {table.hand_number}{f', pot {say(table.pot)}' if table.pot else ''}")
        if table.board:
            lines.append(f"Board: {' '.join(table.board)}")
    lines += [_seat(seat, cards=not table.blackjack) for seat in table.seats if seat.status != "out"]
    for place in event.places:
        prize = f", {event.currency}{say(place.prize)}" if place.prize else ""
        prize += ", a certificate" * (place.name in event.certificates_won)
        if place.place == 1 and place.name in event.certificates_won and event.host_prize:
            prize += f" and {event.host_prize}"
        lines.append(f"  Place {place.place}: {place.name}{prize}")
    for payment in event.ledger.payments if event.ledger else ():
        amount = f"{event.currency}{say(payment.amount)}"
        lines.append(f"  {payment.payer or 'The house'} pays {payment.payee or 'the house'} {amount}")
    return lines


def _placed(before: PublicView | None, after: PublicView) -> list[str]:
    placed = {place.name for place in before.event.places} if before else set()
    return [f"{p.name} takes place {p.place}" for p in reversed(after.event.places) if p.name not in placed]


def _clock(view: PublicView) -> str:
    clock = view.clock
    stage = f"Round {view.event.round}" if view.event.round else f"Level {clock.level}"
    period = "Break, then" if clock.on_break else f"{stage},"
    left = (
        "holding" if clock.seconds_left is None else "{}:{:02} left".format(*divmod(clock.seconds_left, 60))
    )
    status = {"waiting": ", not started", "paused": ", paused", "running": ""}[clock.status]
    blinds = clock.blinds
    stakes = f"blinds {say(blinds.small)} / {say(blinds.big)}" if blinds.big else f"ante {say(blinds.ante)}"
    return f"{period} {stakes}, {left}{status}"


def _seat(seat: SeatView, *, cards: bool) -> str:
    notes = ["away"] * seat.away + ["not counted"] * (not seat.counted) + [" ".join(seat.face_up)] * cards
    row = f"  Seat {seat.seat:>2}  {seat.name:<20} {say(seat.stack):>12}"
    return f"{row}  {', '.join(filter(None, notes))}".rstrip()
