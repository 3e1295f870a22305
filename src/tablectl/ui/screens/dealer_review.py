"""One past hand on the dealer's screen, street by street, to settle an argument."""

from itertools import groupby

from tablectl.model.amounts import say
from tablectl.model.records import HandRecord, Line
from tablectl.ui.screens import card_row, dealer_menu, theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

_ROW = 44
_SIZE = 21
_HEADING = 112


def draw(screen: Canvas, box: Rect, hand: HandRecord) -> None:
    history = _history(hand)
    boards = [board for board in hand.boards if words.any_read(board)]
    cards_height = (len(boards) + len(hand.players)) * _ROW
    wide, width = box.w > box.h, box.w
    # Everything shrinks together until the whole history fits: a cut line could be the one in dispute.
    while True:
        across = (width * 0.64 - 16 if wide else width) - _HEADING
        heights = [max(40, 10 + dealer_menu.height_of(text, _SIZE, across)) for _, text in history]
        needed = 46 + (max(cards_height, sum(heights)) if wide else cards_height + sum(heights))
        if needed * box.w <= width * box.h or width > 8 * box.w or box.h <= 0:
            break
        width *= 1.1
    canvas = screen.within(box, width, needed)
    title, rest = canvas.box.split_top(46)
    ending = "" if hand.ending == "paid" else hand.ending.title()
    canvas.text(words.joined(f"Hand {hand.number}", hand.title, ending), title, 32, theme.GOLD)
    left, rest = rest.split_left(rest.w * 0.36, 16) if wide else rest.split_top(cards_height)
    for number, board in enumerate(boards, 1):
        row, left = left.split_top(_ROW - 4, 4)
        label, cards = row.inset(8).split_left(row.w * 0.38, 6)
        canvas.text(f"Board {number}" if len(boards) > 1 else "Board", label, _SIZE, theme.SKY)
        card_row.hand(canvas, cards._replace(w=cards.w * 0.7), 0, board)
    for player in hand.players:
        row, left = left.split_top(_ROW - 4, 4)
        canvas.fill(row, theme.PANEL, 6)
        name, cards = row.inset(8, 2).split_left(row.w * 0.38, 6)
        cards, net = cards.split_left(cards.w * 0.7, 6)
        button = " (D)" if player.seat == hand.button else ""
        canvas.text(f"{player.seat}{button}  {player.name}", name, _SIZE, least=0.75)
        if words.any_read(player.cards):
            card_row.hand(canvas, cards, 0, player.cards)
        change = player.ended_with - player.started_with
        canvas.text(words.signed(change), net, _SIZE, theme.GOLD if change > 0 else theme.SOFT, "right")
    for (heading, text), height in zip(history, heights, strict=True):
        row, rest = rest.split_top(height)
        label, actions = row.inset(0, 2).split_left(_HEADING - 8, 8)
        if heading:
            canvas.fill(row.band(0, 2), theme.LINE)
        canvas.paragraph(heading, label, 18, theme.SKY, bold=True)
        canvas.paragraph(text, actions, _SIZE)


def _history(hand: HandRecord) -> list[tuple[str, str]]:
    names = {player.seat: player.name for player in hand.players}
    parts: dict[str, list[str]] = {}
    for (street, action), lines in groupby(hand.lines, lambda line: (_street(hand, line), _action(line))):
        parts.setdefault(street, []).append(f"{', '.join(names[line.seat] for line in lines)}: {action}")
    for paid in hand.payments:
        why = f" ({paid.hand_name})" if paid.hand_name else ""
        parts.setdefault(paid.pot, []).append(f"{names[paid.seat]} wins {say(paid.amount)}{why}")
    # In runs, since a paragraph holds only so many letters.
    return [
        ("" if start else heading, " · ".join(actions[start : start + 6]))
        for heading, actions in parts.items()
        for start in range(0, len(actions), 6)
    ]


def _street(hand: HandRecord, line: Line) -> str:
    return "Showdown" if line.action in ("show", "muck") else hand.streets[line.street]


def _action(line: Line) -> str:
    if line.action == "draw":
        return f"draws {line.amount}" if line.amount else "stands pat"
    did = "raise to" if line.action == "raise" else line.did.lower()
    return f"{did} {say(line.amount)}" if line.amount and line.action not in ("fold", "check") else did
