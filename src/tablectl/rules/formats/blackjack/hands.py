"""Starting a blackjack hand, following its stacks, and keeping track of the shoe."""

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.card import Scan
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack import actions, repairs
from tablectl.rules.blackjack import contest as contests
from tablectl.rules.blackjack.contest import Shoe
from tablectl.rules.blackjack.hand import Action, Hand, Player
from tablectl.rules.blackjack.play import begin, play
from tablectl.rules.formats.blackjack import eliminations
from tablectl.rules.table import hands
from tablectl.rules.table.state import Change


def new_hand(change: Change, command: commands.NewHand) -> None:
    state, contest, context = change.state, change.contest, change.context
    rules = context.house.blackjack
    if command != commands.NewHand():
        raise Refusal("wrong_game", "This house plays only blackjack. Start the hand with no game named.")
    if contest.over:
        done = (
            "qualifier is over: its players go to the final table"
            if contest.stage == "qualifier"
            else "final is over"
        )
        raise Refusal("contest_over", f"This {done}.")
    if not state.tracks_bets:
        raise Refusal("not_tracked", "Blackjack needs its bets tracked. Track bets or cards first.")
    hands.check_ready(change)
    seats = list(contest.playoff.stacks if contest.playoff else state.seats)
    if contest.awaits_count:
        eliminations.check_counted(change, seats)
    if not all(state.seats[number].stack for number in seats):
        raise Refusal("no_chips", "A player has no chips. Count their stack, or put them out.")
    if contest.playoff:
        number, button, out = contest.hands, contest.button or min(seats), 0
        context.echo = f"Playoff, hand {contest.playoff.hands + 1} of {eliminations.PLAYOFF_HANDS}"
    else:
        number, button = contest.hands + 1, state.next_button or contests.next_button(contest, seats)
        due = contests.hands_to_elimination(contest, rules, seats) == 1
        out = due * contests.may_eliminate(contest, rules, len(seats))
        context.echo = f"Hand {number}{': ELIMINATION HAND' if out else ''}"
    if contest.stage != "qualifier" and not contest.hands:
        contest.finalists = [state.seats[seat].player for seat in sorted(seats)]
    players = [
        Player(seat, state.seats[seat].name, state.seats[seat].stack, state.seats[seat].stack)
        for seat in contests.from_button(seats, button)
    ]
    minimum, playoff = contests.next_minimum(contest, rules), contest.playoff is not None
    contest.hand = hand = Hand(number, minimum, change.directives.chip, button, players, out, playoff)
    if contests.decides(contest, rules, hand):
        eliminations.check_counted(change, seats)
    contest.awaits_count = False
    hand.scanning, hand.confirm = state.tracking == "cards", state.confirm
    state.hand_number, state.button, state.booked, state.news = number, button, 0, []
    for seat in seats:
        state.seats[seat].dealt_in, state.seats[seat].known_at = True, None
    begin(hand, [seat for seat in seats if state.seats[seat].away], context)
    follow(change, hand)


def in_hand(change: Change, command: commands.HandCommand) -> None:
    shoe, hand = change.contest.shoe, change.state.blackjack_in_play
    if isinstance(command, commands.Sense):
        # Only the shoe gives the order of the cards.
        return
    if isinstance(command, commands.KeyCard):
        change.context.echo, command = "A card is keyed in", commands.Scans((Scan(command.card),))
    if isinstance(command, commands.Scans):
        burning = shoe.burn_due
        _pass_through(shoe, command)
        if burning:
            change.context.echo, command = "The burn is out", replace(command, scans=command.scans[1:])
            if not command.scans:
                return
    if hand is None:
        raise Refusal("no_hand", "No hand is in play. Start one first.")
    play(hand, command, change.context)
    if isinstance(command, commands.Unscan):
        shoe.dealt, shoe.tags = max(0, shoe.dealt - 1), shoe.tags[:-1]
    elif isinstance(command, commands.MissedCard):
        shoe.dealt += 1
    follow(change, hand)


def shuffle(change: Change, command: commands.Shuffle) -> None:
    """In the middle of a hand it can only be that the shuffle was never keyed, so its burn has gone."""
    hand = change.state.blackjack_in_play
    burn = change.state.tracking == "cards" and not (
        hand and any(action.what == "card" for action in hand.log)
    )
    change.contest.shoe = Shoe(burn_due=burn)
    change.context.echo = f"A new shoe{'. Burn one card' if burn else ''}"


def set_away(change: Change, number: int, *, away: bool) -> None:
    if (hand := change.state.blackjack_in_play) and hand.find(number):
        actions.do(hand, Action("away" if away else "back", number), change.context)
        follow(change, hand)


def restack(change: Change, stacks: dict[int, int], began: dict[int, int]) -> None:
    state, contest, hand = change.state, change.contest, change.state.blackjack_in_play
    in_hand = {number: chips for number, chips in stacks.items() if number in state.playing}
    abandoned = contest.hand if contest.awaits_count else None
    if contest.undecided and not all(n or (abandoned and abandoned.find(s)) for s, n in stacks.items()):
        raise Refusal("in_playoff", f"{eliminations.undecided(contest)} Nobody else goes out until then.")
    for number, chips in stacks.items():
        state.seats[number].stack = chips
    if hand:
        repairs.restack(hand, in_hand, change.context)
    if abandoned:
        eliminations.after_count(change, abandoned)
    elif contest.playoff:
        eliminations.recount_tie(change, stacks)
    elif broke := {n: began.get(n, 0) for n, chips in stacks.items() if not chips and n not in in_hand}:
        eliminations.put_out(change, broke)
        eliminations.see_if_over(change)


def follow(change: Change, hand: Hand) -> None:
    """After any change to a hand that was in play."""
    state = change.state
    for player in hand.players:
        state.seats[player.seat].stack = player.stack
        state.seats[player.seat].counted &= hand.step != "abandoned"
    won = sum(player.stack + player.chips_out - player.started_with for player in hand.players)
    if won != state.booked:
        change.ledger(won - state.booked, "bank")
        state.booked = won
    if hand.step == "abandoned" and contests.decides(change.contest, change.context.house.blackjack, hand):
        change.contest.awaits_count = True
    elif hand.step in ("paid", "abandoned"):
        eliminations.after_hand(change, hand)


def _pass_through(shoe: Shoe, command: commands.Scans) -> None:
    for scan in command.scans:
        if scan.tag and scan.tag in shoe.tags:
            raise Refusal(
                "tag_twice",
                "That very card has already come out of this shoe, so it is not counted. "
                "If the shoe was shuffled, key the shuffle. Otherwise call the director.",
            )
        shoe.tags.append(scan.tag)
    shoe.dealt, shoe.burn_due = shoe.dealt + len(command.scans), False
