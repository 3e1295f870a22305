"""What may be stored of the cards: hidden ones only in tonight's state, while their hand can be undone."""

from msgspec import json
from msgspec.structs import replace

from tablectl.model.card import UNKNOWN
from tablectl.model.commands import Scans
from tablectl.rules.blackjack.contest import Contest
from tablectl.rules.blackjack.seen import public_copy
from tablectl.rules.night import Night
from tablectl.rules.poker import seen
from tablectl.rules.poker.hand import ROLLED, Cards, Hand
from tablectl.rules.table.state import Step, Table, TableState

# Every field in which a command carries a card or a tag.
CARD_FIELDS = ("card", "cards", "scan", "scans")


def without_cards(command: bytes) -> bytes:
    """A command with its cards taken out, for the log. A hand's record has those that were shown."""
    if b'"card' not in command and b'"scan' not in command:
        return command
    return json.encode(_without_cards(json.decode(command)))


def _without_cards(value: object) -> object:
    """A command may hold another, such as one that was forced or refused."""
    if isinstance(value, dict) and "do" in value:
        return {field: _without_cards(each) for field, each in value.items() if field not in CARD_FIELDS}
    return [_without_cards(each) for each in value] if isinstance(value, list) else value


def first_step_of_hand(table: Table) -> int | None:
    """The first undo step that is inside the table's hand. None if no undo can put that hand back in play."""
    states = (*(step.before for step in table.steps), table.state)
    if table.directives.finished and not table.state.in_hand:
        return None
    return next((index for index, state in enumerate(states) if state.in_hand), None)


def public_night(night: Night) -> Night:
    """For a backup or a USB stick. Undo steps hold earlier copies of the hand, and its scans."""
    tables = {
        n: replace(table, state=public_state(table.state), steps=(), waiting=())
        for n, table in night.tables.items()
    }
    return replace(night, tables=tables, desk_steps=())


def public_state(state: TableState) -> TableState:
    hand, contest = state.hand, state.contest
    return replace(
        state,
        hand=hand and replace(hand, cards=_public_cards(hand)),
        contest=contest and replace(public_copy(contest), shoe=_with_last_tags(contest, 0).shoe),
    )


def stored_state(state: TableState, keep_hand: bool) -> TableState:
    if not keep_hand:
        return public_state(state)
    if not (contest := state.contest):
        return state
    # The shoe's earlier tags would name the burn, and hole cards that were never turned.
    dealt = sum(action.what == "card" for action in contest.hand.log) if contest.hand else 0
    missed = contest.shoe.dealt - len(contest.shoe.tags)
    return replace(state, contest=_with_last_tags(contest, dealt - missed))


def stored_step(step: Step, keep_hand: bool, keep_scans: bool) -> Step:
    # An empty scan still tells undo that cards came out.
    scans = step.scans if keep_scans or not step.scans else (Scans(()),)
    return replace(step, before=stored_state(step.before, keep_hand), scans=scans)


def _with_last_tags(contest: Contest, count: int) -> Contest:
    tags = contest.shoe.tags
    blank = min(len(tags), max(0, len(tags) - count))
    return replace(contest, shoe=replace(contest.shoe, tags=[""] * blank + tags[blank:]))


def _public_cards(hand: Hand) -> Cards:
    """Built afresh from what is face up, so that a new field of `Cards` stays out until it is named here."""
    old = hand.cards
    face_up = {pile: seen.board(hand, pile) for pile in hand.boards}
    for player in hand.players:
        if hand.rolled:
            face_up[ROLLED + player.seat] = seen.up_cards(hand, player)
        if player.shown or not hand.rolled:
            face_up[player.seat] = seen.ever_face_up(hand, player)
    piles = {
        pile: [*face_up.get(pile, ()), *[UNKNOWN] * len(cards)][: len(cards)]
        for pile, cards in old.piles.items()
    }
    return Cards(
        piles=piles,
        keyed=[(pile, n) for pile, cards in piles.items() for n, card in enumerate(cards) if card != UNKNOWN],
        dealt=old.dealt,
        checked=old.checked,
        # Later scans have nothing to follow on from.
        in_doubt=hand.scanning if hand.in_play else old.in_doubt,
        burnt=old.burnt,
        sent_back=old.sent_back,
        exposed=old.exposed,
        flipped=old.flipped,
        stub=old.stub,
        reshuffled=old.reshuffled,
    )
