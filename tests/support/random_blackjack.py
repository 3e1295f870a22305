"""What a careful blackjack dealer might do next, from any state. None is for seating another player."""

from tablectl.model import commands as c
from tablectl.model.card import DECK, UNKNOWN, Scan

# Rich in aces and eights, so that insurance and splits are common.
SHOE = [*DECK, *[card for card in DECK if card[0] in "A8"] * 5]


def sensible(rng, night, table):
    own = table.blackjack
    if own.burn_due:
        return _cards(rng, 1)
    match table.phase:
        case "wagering":
            most = table.turn.max_raise_to
            return c.Act("bet", most if rng.random() < 0.05 else None) if rng.random() < 0.5 else c.BetAll()
        case "dealing" if rng.random() < 0.3:
            return c.Result(None, rng.choice(["push", "push", "push", "win", "lose"]))
        case "dealing":
            return _cards(rng, max(1, table.scans_expected - table.scans_seen))
        case "insurance" if own.may_insure and rng.random() < 0.5:
            return c.Insure(rng.choice(own.may_insure), rng.random() < 0.3)
        case "insurance":
            return c.Peek()
        case "playing":
            return _decide(rng, own)
        case "dealer":
            return _finish(rng, own)
        case "confirm":
            return c.Pay()
    return _between_hands(rng, night, table)


def _cards(rng, count):
    return c.Scans(tuple(Scan(rng.choice(SHOE) if rng.random() < 0.995 else UNKNOWN) for _ in range(count)))


def _decide(rng, own):
    if not own.may or (not own.blind and rng.random() < 0.2):
        return _cards(rng, 1)
    if "split" in own.may and not own.blind:
        return c.Play("split")
    return c.Play(rng.choice(own.may) if rng.random() < 0.4 else "stand")


def _finish(rng, own):
    if own.hole_face_down:
        return c.TurnHole()
    if own.dealer_says == "Dealer draws" and not own.blind:
        return _cards(rng, 1)
    seat = rng.choice([None, *(spot.seat for spot in own.spots if spot.open)])
    return c.Result(seat, rng.choice(["win", "lose", "push"]))


def _between_hands(rng, night, table):
    felt, own, directives = night.table.state, table.blackjack, night.floor.directives
    if uncounted := [number for number, seat in felt.seats.items() if not seat.counted or not seat.stack]:
        return c.CountStack(uncounted[0], felt.seats[uncounted[0]].stack or own.minimum)
    if own.over:
        return c.SetStage("final") if rng.random() < 0.5 else c.DrawFinal(table.number)
    if arriving := [
        move for move in directives.moves.values() if move.table == table.number and move.in_transit
    ]:
        return c.Arrive(directives.name_of(rng.choice(arriving)))
    if len(felt.seats) < 2:
        return None
    if directives.hand_for_hand:
        return c.HandForHand("off")
    if not felt.tracks_bets or (felt.tracking != "cards" and rng.random() < 0.3):
        return c.Track("cards")
    if own.stage == "qualifier" and not own.waiting and rng.random() < 0.1:
        return c.StopQualifier()
    if (away := [seat.seat for seat in table.seats if seat.away]) and rng.random() < 0.4:
        return c.Back(away[0])
    return c.Shuffle() if own.shuffle_due or rng.random() < 0.05 else c.NewHand()
