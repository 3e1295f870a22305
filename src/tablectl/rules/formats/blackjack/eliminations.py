"""Who goes out after a hand, playoffs, and the waiting list (B10-B17)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.names import checked_name
from tablectl.model.refusal import Refusal
from tablectl.rules.blackjack import certificates
from tablectl.rules.blackjack import contest as contests
from tablectl.rules.blackjack.contest import Contest, Playoff, StackRanking
from tablectl.rules.blackjack.hand import Hand
from tablectl.rules.link.messages import Withdrew
from tablectl.rules.table import busts
from tablectl.rules.table.state import Change

PLAYOFF_HANDS = 2


def set_stage(change: Change, command: commands.SetStage) -> None:
    state, contest = change.state, change.contest
    if state.in_hand:
        raise Refusal("hand_in_play", "A hand is in play. Finish it first.")
    if contest.ranking:
        raise Refusal("contest_over", "This event's final is over. A grand final is a new event.")
    if contest.waiting and command.stage != "qualifier":
        raise Refusal(
            "players_waiting", "Players are waiting, and only a qualifier has a list. Unseat them first."
        )
    if command.stage == "grand" and state.seats and not is_grand(change):
        change.context.disallow(
            "players_seated", "Name the grand final before seating, since it sets the stacks."
        )
    through = contest.stage == "qualifier" and len(state.seats) <= change.context.house.blackjack.advance
    if contest.hands and not contest.over and (contest.undecided or not through):
        change.context.disallow(
            "contest_under_way", f"This {contest.stage} is under way, and would start again."
        )
    if contest.playoff:
        _restore_stacks(change, contest.playoff)
    state.contest = Contest(command.stage, waiting=contest.waiting, shoe=contest.shoe)
    state.hand_number, state.button = 0, None
    title = {"qualifier": "a qualifier", "final": "the final table", "grand": "the grand final"}[
        command.stage
    ]
    change.context.echo = f"This is {title}"


def queue(change: Change, command: commands.Queue) -> None:
    contest, name = change.contest, checked_name(command.name)
    if contest.stage != "qualifier" or contest.over:
        raise Refusal("no_waiting_list", "Only a qualifier that is still running has a waiting list.")
    starting_stack(change, name)
    contest.waiting.append((change.player_id(name), name))
    change.facts.append(change.entered(*contest.waiting[-1]))
    change.context.echo = f"{name} is number {len(contest.waiting)} on the waiting list"


def leave_queue(change: Change, name: str) -> None:
    player, _ = change.contest.waiting.pop(change.contest.names_waiting.index(name))
    change.facts.append(Withdrew(player))
    change.context.echo = f"{name} is off the waiting list"


def stop(change: Change, command: commands.StopQualifier) -> None:
    """Ends a qualifier early, and advances its top stacks (B16)."""
    contest = change.contest
    if contest.stage != "qualifier" or contest.over or not change.state.seats:
        raise Refusal("no_qualifier", "No qualifier is running at this table.")
    if change.state.in_hand:
        raise Refusal("hand_in_play", "A hand is in play. Finish it first.")
    if contest.undecided:
        raise Refusal("in_playoff", undecided(contest))
    if contest.waiting:
        raise Refusal(
            "players_waiting", "Players are still waiting. A qualifier stops once the list is empty."
        )
    check_counted(change, change.state.seats)
    for seat in change.state.seats.values():
        seat.dealt_in = True
    change.context.echo = "The qualifier stops, and the top stacks advance"
    _decide(change, StackRanking("advance", change.context.house.blackjack.advance, _by_stack(change)))


def check_counted(change: Change, numbers: Iterable[int]) -> None:
    seats = [change.state.seats[number] for number in numbers]
    if uncounted := [seat.name for seat in seats if not seat.counted]:
        change.context.disallow("not_counted", f"Count these stacks first: {', '.join(uncounted)}.")


def undecided(contest: Contest) -> str:
    """A sentence, for refusals."""
    if contest.awaits_count:
        return "The abandoned hand is not decided. Count every stack that was in it."
    return "A playoff is due or running. Play it out, or undo the hand that led to it."


def after_count(change: Change, abandoned: Hand) -> None:
    seats = change.state.seats
    if all(seats[player.seat].counted for player in abandoned.players):
        change.contest.awaits_count = False
        for player in abandoned.players:
            player.stack = seats[player.seat].stack
        after_hand(change, abandoned)


def recount_tie(change: Change, stacks: dict[int, int]) -> None:
    """Until its playoff has begun, a corrected count can make or break a tie."""
    contest = change.contest
    assert contest.stack_ranking and contest.playoff
    merit = contest.stack_ranking.merit
    if change.state.in_hand or contest.playoff.hands or any(len(each) > 1 for each in merit.values()):
        return
    merit |= {number: (chips,) for number, chips in stacks.items() if number in merit}
    contest.playoff = None
    _decide(change, contest.stack_ranking)


def is_grand(change: Change) -> bool:
    return change.context.house.blackjack.grand_final or change.contest.stage == "grand"


def starting_stack(change: Change, name: str, *, check: bool = True) -> int:
    house, held = change.context.house, change.directives.certificates_held
    if not is_grand(change):
        return house.chips.stack
    if check:
        certificates.check_holder(held, name, change.context)
    return certificates.grand_stack(held, name, house.blackjack)


def after_hand(change: Change, hand: Hand) -> None:
    state, contest, rules = change.state, change.contest, change.context.house.blackjack
    if contest.playoff:
        _after_playoff_hand(change, hand, contest.playoff)
        return
    contest.hands, contest.button, state.next_button = hand.number, hand.button, None
    contest.hands_unqueued += not contest.waiting
    # B11.
    broke = {player.seat: player.started_with for player in hand.players if not player.stack}
    if hand.eliminates:
        contest.had_button = [hand.button] * rules.elimination_hand_counts
    else:
        contest.had_button = sorted({*contest.had_button, hand.button})
    merit: dict[int, tuple[int, ...]] = {
        player.seat: (player.stack,) for player in hand.players if player.stack
    }
    stack_ranking = StackRanking("out", max(0, min(hand.eliminates - len(broke), len(merit) - 1)), merit)
    if contests.tie_that_matters(stack_ranking):
        put_out(change, broke)
        _decide(change, stack_ranking)
        return
    lowest = sorted(merit, key=merit.__getitem__)[: stack_ranking.count]
    put_out(change, broke | {seat: hand.player(seat).started_with for seat in lowest})
    _after_eliminations(change)


def put_out(change: Change, ranked_by: dict[int, int]) -> None:
    """Those who go together rank by these figures. The waiting list takes their seats (B13)."""
    state, contest = change.state, change.contest
    if not ranked_by:
        return
    contest.anyone_out = True
    if not (contest.hand and (contest.hand.eliminates or contest.hand.in_playoff)):
        # B14: whoever takes the seat has yet to have the button. An elimination begins the count afresh.
        contest.had_button = [number for number in contest.had_button if number not in ranked_by]
    if contest.stage != "qualifier" and not contest.finalists and not state.tracks_bets:
        contest.finalists = [state.seats[seat].player for seat in sorted(state.seats)]
    for number in ranked_by:
        seat = state.seats[number]
        state.news.append(f"{seat.name} is out")
        if seat.stack:
            change.ledger(-seat.stack, "out", seat, by_rule=True)
    busts.leave(change, ranked_by, in_hand=True, took_chips=True)
    for number in sorted(ranked_by)[: len(contest.waiting)]:
        player, name = contest.waiting.pop(0)
        stack = starting_stack(change, name, check=False)
        state.seats[number] = replace(change.new_seat(player, name, stack), dealt_in=True)
        state.news.append(f"{name} takes seat {number}")
        change.ledger(stack, "stack", state.seats[number])
    del state.news[:-6]


def see_if_over(change: Change) -> None:
    state, contest, rules = change.state, change.contest, change.context.house.blackjack
    if contest.over or state.in_hand or contest.undecided or not contest.hands:
        return
    if contest.stage == "qualifier":
        # A table that sat down with no more than will advance plays on until someone is out.
        contest.over = contest.anyone_out and not contest.waiting and len(state.seats) <= rules.advance
    elif contest.hands >= rules.final_hands or len(state.seats) < 2:
        _decide(change, StackRanking("places", len(rules.certificates), _by_stack(change)))


def _after_eliminations(change: Change) -> None:
    contest, rules = change.contest, change.context.house.blackjack
    if rules.short_stack == "out" and (contest.stage == "qualifier" or contest.hands < rules.final_hands):
        least = contests.next_minimum(contest, rules)
        put_out(
            change, {number: seat.stack for number, seat in change.state.seats.items() if seat.stack < least}
        )
    see_if_over(change)


def _after_playoff_hand(change: Change, hand: Hand, playoff: Playoff) -> None:
    contest = change.contest
    playoff.hands += 1
    if playoff.hands < PLAYOFF_HANDS and all(player.stack for player in hand.players):
        return
    assert contest.stack_ranking
    for player in hand.players:
        contest.stack_ranking.merit[player.seat] += (player.stack, 0 if player.stack else player.started_with)
    _restore_stacks(change, playoff)
    _decide(change, contest.stack_ranking)


def _restore_stacks(change: Change, playoff: Playoff) -> None:
    for number, chips in playoff.stacks.items():
        seat = change.state.seats[number]
        if chips != seat.stack:
            change.ledger(chips - seat.stack, "playoff", seat)
        seat.stack = chips
    change.contest.playoff = None


def _decide(change: Change, stack_ranking: StackRanking) -> None:
    state, contest = change.state, change.contest
    if tied := contests.tie_that_matters(stack_ranking):
        contest.stack_ranking, contest.playoff = (
            stack_ranking,
            Playoff({seat: state.seats[seat].stack for seat in tied}),
        )
        return
    contest.stack_ranking, groups = None, contests.ranked(stack_ranking.merit)
    if stack_ranking.kind == "places":
        contest.over, contest.ranking = True, [[state.seats[seat].player for seat in tied] for tied in groups]
        return
    staying = (
        len(stack_ranking.merit) - stack_ranking.count if stack_ranking.kind == "out" else stack_ranking.count
    )
    losers = [seat for tied in groups for seat in tied][staying:]
    put_out(change, {seat: -index for index, tied in enumerate(groups) for seat in tied if seat in losers})
    if stack_ranking.kind == "advance":
        contest.over = True
    else:
        _after_eliminations(change)


def _by_stack(change: Change) -> dict[int, tuple[int, ...]]:
    return {number: (seat.stack,) for number, seat in change.state.seats.items()}
