"""What the dealer is told to do next, and what each repair means in this house."""

from tablectl.model.amounts import say
from tablectl.model.houses.settings import House
from tablectl.model.views import Phase, Repair
from tablectl.rules.poker import (
    agreements,
    cross_checks,
    dealing,
    keying,
    limits,
    opening,
    proof,
    seen,
    showdown,
    supplying,
)
from tablectl.rules.poker.hand import Hand, list_seats
from tablectl.rules.poker.start import straddlers
from tablectl.rules.table.lineup import Lineup, misdealt
from tablectl.rules.table.state import TableState

_RULINGS: dict[Repair, str] = {
    "misdeal": "Blinds and antes go back, and you deal again. It is too late once betting is under way.",
    "exposed": "Deal on, then replace it. It is the next burn. "
    "If it was the first or second card dealt, or another was exposed, it is a misdeal.",
    "premature": "Leave the burn. Shuffle the early cards back in, and deal again with no new burn.",
    "missed": "The box ignores this hand's scans. Key the board, and the hands that are shown.",
    "unscan": "The last scan is forgotten, as if that card had never passed the reader.",
    "stack": "Your count replaces the box's. The difference is recorded.",
    "adjust": "Chips move from one player to another. For a wrong winner, WIN works it out.",
    "button": "The next hand's button goes where you say, and the next two players post.",
    "kill": "The hand is folded, in or out of turn. Its chips stay in the pot.",
    "outofturn": "It stands, unless someone bets or raises before their turn. A fold always stands.",
    "abandon": "Finish the hand without the box. Then count the stacks.",
}


def rulings(house: House) -> dict[Repair, str]:
    own: dict[Repair, str] = {}
    if house.dealing.exposed_card == "players-choice":
        own["exposed"] = (
            "The player may take a new card face down, or keep this one and get the next face down."
        )
        own["kill"] = (
            "A hand is dead if it has too many or too few cards, "
            "is mixed with the discards, or its player answers a phone."
        )
    if house.dealing.exposed_card == "always-burn":
        own["exposed"] = "Deal on, then replace it. It is the next burn. A second exposed card is a misdeal."
    if house.dealing.early_board == "burn-goes-back":
        own["premature"] = "The board and its burn go back. Shuffle, and deal the street with a new burn."
    if house.betting.out_of_turn == "chips-stay":
        own["outofturn"] = "Chips that they put in stay in, even if they fold. If they only spoke, warn them."
    if not house.betting.blinds:
        own["button"] = "The player you name deals the next hand, and the deal moves left from there."
    return _RULINGS | own


def prompt(state: TableState, house: House, phase: Phase, upcoming: Lineup | None) -> str:
    if hand := state.in_play:
        if player := supplying.fold_waits(hand):
            return (
                f"{player.name}'s cards are in the muck. OK if that was a fold, or CALL if they called first."
            )
        if phase == "betting":
            return _while_betting(hand) + _on_offer(hand, house)
        if hand.stage == "showdown":
            return _at_showdown(hand, house, phase) + _on_offer(hand, house)
        return _task(hand)
    if phase == "finished":
        return "The game is over."
    if phase == "seating":
        return "Seat the players: SEAT, its number, then OK."
    if phase == "break":
        return "Break. No hand starts until it ends."
    if state.tracking == "clock":
        return "When a player is out: SEAT, their number, then FOLD."
    if misdealt(state):
        return "Misdeal. Gather the cards, shuffle, and press DEAL."
    if upcoming is None:
        return "A hand needs two players who are here and have chips. BUY sells more."
    if state.tracks_bets and not all(seat.counted for seat in state.seats.values()):
        return "Some stacks need counting (MENU). DEAL starts the next hand."
    if house.games.dealer_calls and (dealer := state.seats.get(upcoming.positions.button)):
        return f"{dealer.name} deals. Press DEAL, and call the game."
    if (hand := state.hand) and state.side_games and hand.game.is_holdem and not state.counted_shown:
        return "To score, the winner must show: press SHOW. DEAL starts the next hand."
    if state.leads:
        return "Deal the cards to start the next hand." + " For a straddle, DEAL first." * bool(
            house.betting.straddles
        )
    return "Press DEAL to start the next hand."


def _on_offer(hand: Hand, house: House) -> str:
    if seats := straddlers(hand, house.betting):
        return "".join(
            " DRAW if they straddle."
            if seat == hand.to_act
            else f" SEAT {seat % 10} DRAW if the button straddles."
            for seat in seats
        )
    if not house.features.ledger:
        return ""
    if not agreements.why_no_chop(hand):
        return " DRAW if the blinds chop."
    return "" if agreements.why_not_twice(hand) else " DRAW runs it twice."


def _while_betting(hand: Hand) -> str:
    assert hand.to_act
    player, cards = hand.player(hand.to_act), hand.cards
    owed = limits.to_call(hand, player)
    if opening.is_unknown(hand):
        who = "The worst up card brings it in" if hand.bringing_in else "The best hand showing opens"
        turn = f"{who}: SEAT, their number, then their action."
    elif hand.bringing_in:
        turn = f"{player.name} brings it in for {say(owed)} with CALL, or completes with BET."
    else:
        turn = f"{player.name} to act: {say(owed)} to call." if owed else f"{player.name} to act."
    due = hand.deals_due
    if cards.checked >= due or (cards.dealt >= due and hand.scanning):
        return turn
    first = max(cards.dealt if hand.scanning else 0, cards.checked)
    return f"{' '.join(_deal(hand, number) for number in range(first, due))} {turn}"


def _task(hand: Hand) -> str:
    street = hand.game.streets[hand.street]
    if hand.stage == "passing":
        cards = "1 card" if street.passes == 1 else f"{street.passes} cards"
        return f"Everyone passes {cards}, face down, to the next live player on their left. Then press OK."
    if hand.stage == "rolling":
        keep = "Each keeps five cards and stacks them face down, in order. " if street.keeps else ""
        card = "the top one" if keep else "their next card"
        return f"{keep}Everyone turns up {card}. Then OK, or CARD to key them."
    assert hand.to_act
    name = hand.player(hand.to_act).name
    if hand.stage == "declaring":
        return f"Ask {name}: high (1), low (2) or both (3)? Cards stay down until after one more bet."
    burn = "Burn one. " if len(hand.queue) == len(hand.live) else ""
    return f"{burn}Ask {name} how many cards: the number, then DRAW. DRAW alone stands pat."


def _at_showdown(hand: Hand, house: House, phase: Phase) -> str:
    if phase == "confirm":
        awards = showdown.verdict(hand) or []
        winners = showdown.payees(hand, awards)
        if hand.cards.disproved:
            return (
                f"That is not the hand that would be paid. Do these cards match the felt? OK pays {winners}."
            )
        if hand.leads and hand.cards.proved and (wanted := proof.wanted(hand, awards)):
            name = wanted[0].name
            if wanted[0] in proof.winners(hand, awards):
                return f"If {name} wins, pass their whole hand over the reader. Or OK pays {winners}."
            return f"Pass just one of {name}'s cards over the reader too, or OK pays {winners}."
        if hand.pays_at is not None and proof.is_complete(hand, awards):
            return f"Paying {winners}. If the pot is split, pass the other hand over the reader now."
        if hand.leads and cross_checks.losers_to_muck(hand, {award.seat for award in awards}):
            return f"Muck the losing hands. Do these cards match the felt? OK pays {winners}."
        return f"Do these cards match the felt? OK pays {winners}. If not, key the real ones with CARD."
    if dealing.has_surplus(hand):
        return "One scan too many. Take it back with FIX, or key the cards with CARD."
    if hand.awards:
        return "Who wins what is left? WIN names them."
    to_show, cards = showdown.order(hand), hand.cards
    to_come = max(hand.street + 1, cards.dealt) < hand.deals and not (
        hand.game.board_size() and seen.whole_board(hand, hand.boards[-1])
    )
    deal_on = "Deal the rest of the cards. " if to_come else ""
    reading = hand.scanning and bool(cards.placed or cards.sensed)
    if not reading and not any(player.shown for player in hand.live):
        return f"{deal_on}WIN names the winner."
    if to_show:
        muck = "" if keying.must_show(hand, house) else ", or FOLD to muck"
        return f"{to_show[0].name} shows: press SHOW{muck}."
    if hand.game.is_stud and not cards.placed:
        # With no shoe the box cannot tell which street has been reached.
        return f"{deal_on}Key each hand with SEAT, its number, CARD; or name the winner with WIN."
    if reading and not cards.in_doubt and cards.dealt < hand.deals:
        return _deal(hand, cards.dealt) + ("" if cards.placed else " CARD keys what does not appear.")
    return f"Key the {'board' if hand.game.board_size() else 'hands'} with CARD, or name the winner with WIN."


def _deal(hand: Hand, number: int) -> str:
    street, cards = hand.game.streets[hand.street_of(number)], hand.cards
    if not number:
        each = f"{street.down} down and {street.up} up" if street.up else f"{street.down} cards each"
        last = f", and one more to {list_seats([seat for seat, _ in cards.exposed])}" if cards.exposed else ""
        return f"Deal {each}, from seat {hand.players[0].seat}{last}."
    start = "With no burn," if number in cards.burnt else "Burn one and"
    if hand.game.is_stud and cards.reshuffled:
        start = f"The stub is short: shuffle the burns into it. {start}"
    if hand.twice_from:
        return f"{start} deal the {'first' if number < hand.game.deals else 'second'} {street.name.lower()}."
    if not hand.game.is_stud:
        return f"{start} deal the {street.name.lower()}{' of each board' if hand.game.boards == 2 else ''}."
    if street.board:
        return f"{start} deal one common card, face up."
    down = [seat for seat, index in cards.flipped if index == hand.game.hand_size(number) - 1]
    but = f", but down to {list_seats(down)}" if down and street.up else ""
    return f"{start} deal one each, face {'up' if street.up else 'down'}{but}."
