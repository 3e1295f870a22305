"""The dealer's screen: status and alerts on top, the hand or a menu, and what was just keyed below."""

from tablectl.model.amounts import say
from tablectl.model.keys import Key
from tablectl.model.views import PublicView, TableView
from tablectl.ui.blackjack.screens import dealer_rows
from tablectl.ui.keypad.display import Size
from tablectl.ui.screens import (
    card_row,
    dealer_hand,
    dealer_menu,
    dealer_review,
    dealer_secret,
    ledger_page,
    set_up_codes,
    theme,
    wall_clock,
    words,
)
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.key_caps import KeyCaps
from tablectl.ui.screens.rect import Rect
from tablectl.ui.screens.scene import Scene

_KEYS_HEIGHT = 232
_STRIP_HEIGHT = 34
_KEYED_HEIGHT = 92
_SIZES_HEIGHT = 52
_GAP = 10
_ALERTS_SHARE = 0.3


def draw(screen: Canvas, scene: Scene, caps: KeyCaps | None) -> None:
    """`caps` is None when the keyboard is not the keypad."""
    if scene.codes and scene.codes.for_dealer:
        box = screen.box
        codes, rest = box.split_left(box.w * 0.64) if box.w > box.h else box.split_top(box.h * 0.4)
        set_up_codes.draw(screen, codes, scene.codes)
        screen = screen.within(rest, rest.w, rest.h)
    wide = screen.box.w > screen.box.h
    canvas = screen.within(screen.box, *((1200, 700) if caps else (1000, 600)) if wide else (600, 1080))
    status, body = canvas.box.split_top(54)
    _status(canvas, status, scene.view, "PAUSED: press CLOCK" if scene.pad.runs_night else "PAUSED")
    body = _alerts(canvas, body.inset(14, _GAP), scene)
    if scene.secret:
        # Any key hides it, and none is drawn.
        canvas.button(Key.CLR, body, theme.NIGHT, 0)
        dealer_secret.draw(canvas, body, scene.secret)
        return
    if scene.pad.review or (scene.pad.ledger and scene.view and scene.view.event.ledger):
        _page(canvas, body, scene, caps)
        return
    menu = bool(scene.pad.title) or scene.view is None
    blackjack = scene.view.table.blackjack if scene.view else None
    side = None
    if menu and dealer_menu.is_long(scene.pad):
        if caps:
            body, strip = body.split_top(body.h - _STRIP_HEIGHT - _GAP, _GAP)
            caps.draw_strip(canvas, strip)
    else:
        if wide and (caps or scene.view):
            body, side = body.split_left(body.w - (574 if caps else 344), 14)
        if caps:
            holder = side or body
            rest, keys = holder.split_top(holder.h - _KEYS_HEIGHT - _GAP, _GAP)
            body, side = (body, rest) if side else (rest, None)
            pad, with_names = scene.pad, blackjack is not None and not menu
            canvas.part(caps.draw, keys, pad.relabelled, typing=pad.typing, with_names=with_names)
    # A long menu's sentences need the room more than the last key's echo does.
    if not (menu and dealer_menu.is_long(scene.pad)) or scene.pad.error or scene.pad.entry:
        body, keyed = body.split_top(body.h - _KEYED_HEIGHT - _GAP, _GAP)
        _keyed(canvas, keyed, scene)
    if scene.pad.sizes and not menu:
        body, strip = body.split_top(body.h - _SIZES_HEIGHT - _GAP, _GAP)
        _sizes(canvas, strip, scene.pad.sizes, caps)
    if side and scene.view:
        canvas.part(dealer_hand.stacks, side, scene.view.table)
    if menu or scene.view is None:
        canvas.part(dealer_menu.draw, body, scene.pad, caps)
    else:
        rows = dealer_rows.rows if blackjack else dealer_hand.poker_rows
        stacks = side is None and (not blackjack or dealer_rows.leaves_room_for_stacks(blackjack))
        canvas.part(dealer_hand.draw, body, scene.view.table, rows, with_stacks=stacks)


def _page(canvas: Canvas, box: Rect, scene: Scene, caps: KeyCaps | None) -> None:
    """A past hand or the ledger takes the whole screen, above a line that says what the keys do."""
    pad = scene.pad
    if caps:
        box, strip = box.split_top(box.h - _STRIP_HEIGHT - _GAP, _GAP)
        caps.draw_strip(canvas, strip, (choice.key for choice in pad.choices))
    box, hint = box.split_top(box.h - 60 - _GAP, _GAP)
    canvas.fill(hint, theme.RED if pad.error else theme.RAISED, 8)
    keys = words.joined(pad.text, *(f"{choice.key.value}: {choice.label}" for choice in pad.choices))
    canvas.paragraph(pad.error or keys, hint.inset(12, 2), 22)
    if pad.review:
        canvas.part(dealer_review.draw, box, pad.review)
    elif scene.view and scene.view.event.ledger:
        canvas.part(ledger_page.draw, box, scene.view.event, scene.view.event.ledger)


def _status(canvas: Canvas, box: Rect, view: PublicView | None, if_paused: str) -> None:
    paused = view is not None and view.clock.status == "paused" and not view.event.finished
    canvas.fill(box, theme.AMBER if paused else theme.RAISED)
    if view is None:
        canvas.text("DEALER", box.inset(16), 24, theme.SOFT)
        return
    clock = view.clock
    if game := view.table.blackjack:
        text = "Finished" if view.event.finished else dealer_rows.status(view.table, game)
        text = words.joined(if_paused * paused, text)
        canvas.text(text, box.inset(16), 26, theme.INK if paused else theme.WHITE)
        return
    left, time = box.inset(16).split_left(box.w - 142, 10)
    colour = theme.INK if paused else wall_clock.style_of(clock).digits
    untimed = view.event.features.ledger
    if untimed:
        left = box.inset(16)
    elif clock.seconds_left is None:
        canvas.text("FINAL", time, 26, colour, "centre")
    else:
        canvas.digits(words.time(clock.seconds_left), time, 34, colour)
    stage = {"paused": if_paused, "waiting": "Not started"}.get(
        clock.status, wall_clock.stage(clock, view.event.round).title()
    )
    if view.event.finished:
        stage = "Finished"
    elif untimed and not paused:
        stage = "Cash game"
    # A hand keeps the blinds it began with, so these are the table's and not the clock's.
    text = words.joined(stage, words.blinds(view.table.blinds), words.ante(view.table.blinds))
    if box.w >= 1000 and view.table.tracking != "clock":
        left, hand = left.split_left(left.w * 0.55, 16)
        canvas.text(words.hand(view.table), hand.inset(10), 21, theme.INK if paused else theme.SOFT, "right")
    canvas.text(text, left, 24, theme.INK if paused else theme.WHITE)


def _alerts(canvas: Canvas, box: Rect, scene: Scene) -> Rect:
    """Draws the alerts, and returns the space left under them."""
    alerts = [(f"NOT SAVING: {scene.not_saving}", theme.WHITE, theme.RED)] if scene.not_saving else []
    alerts += [(f"SET-UP: {scene.setting_up}", theme.INK, theme.SKY)] * bool(scene.setting_up)
    alerts += [(scene.broadcast, theme.INK, theme.GOLD)] * bool(scene.broadcast)
    alerts += [(scene.offline, theme.INK, theme.AMBER)] * bool(scene.offline)
    alerts += [(f"{device}: {problem}", theme.INK, theme.AMBER) for device, problem in scene.faults.items()]
    if scene.view and (reason := scene.view.table.floor_call) is not None:
        alerts.append((words.joined("FLOOR CALLED", reason), theme.WHITE, theme.RED))
    if scene.pad.reminder:
        alerts.append((scene.pad.reminder, theme.INK, theme.SKY))
    if not alerts:
        return box
    heights = [dealer_menu.height_of(text, 20, box.w - 24) + 8 for text, _, _ in alerts]
    squeeze = min(1, box.h * _ALERTS_SHARE / sum(heights))
    rest = box
    for (text, ink, ground), height in zip(alerts, heights, strict=True):
        row, rest = rest.split_top(height * squeeze, 4)
        canvas.fill(row, ground, 8)
        canvas.paragraph(text, row.inset(12, 1), 20, ink, bold=True)
    return rest.split_top(_GAP - 4)[1]


def _sizes(canvas: Canvas, box: Rect, sizes: tuple[Size, ...], caps: KeyCaps | None) -> None:
    for size, cell in zip(sizes, box.columns(2, 8), strict=False):
        canvas.button(size.key, cell, theme.PANEL, 8)
        name = caps.name(size.key) if caps else ""
        cap, rest = cell.inset(5, 5).split_left(104 if name else 76, 10)
        canvas.fill(cap, theme.WHITE, 7)
        canvas.text(words.joined(size.key.value, name), cap.inset(4), 22, theme.INK, "centre")
        label, amount = rest.split_top(16)
        canvas.text(size.label, label, 16, theme.SOFT)
        canvas.text(say(size.amount), amount, 26, theme.GOLD, least=0.4)


def _keyed(canvas: Canvas, box: Rect, scene: Scene) -> None:
    """Draws what was just keyed, or its error, always in the same place."""
    pad = scene.pad
    entering = bool(pad.entry or pad.cards or pad.typing)
    canvas.fill(box, theme.RED if pad.error else theme.SKY if entering else theme.PANEL, 10)
    if not pad.error:
        canvas.fill(box.inset(2, 2), theme.PANEL, 8)
    line, history = box.inset(14, 4).split_top(58)
    keys = "  ›  ".join(pad.last_keys)
    taken = canvas.text(keys, history, 18, theme.WHITE if pad.error else theme.SOFT, "right")
    if pad.error:
        canvas.paragraph(pad.error, line, 25, bold=True)
        canvas.text(pad.entry, history._replace(w=history.w - taken - 16), 20)
    elif pad.address:
        canvas.paragraph(pad.entry, line, 40, theme.SKY, bold=True)
    elif entering:
        room = line._replace(w=line.w - min(line.w / 2, 48 * len(pad.cards)) - 20)
        taken = canvas.text(pad.entry, room, 44, theme.SKY)
        if pad.cards:
            card_row.draw(
                canvas, line.split_left(taken, 14 if taken else 0)[1].inset(0, 2), pad.cards, centred=False
            )
        else:
            canvas.fill(Rect(line.x + taken + 5, line.y + 9, 3, 40), theme.SKY)
            if pad.note:
                canvas.paragraph(pad.note, line.split_left(taken, 28)[1], 26, bold=True)
    elif scene.view and not _echoes_supplied(scene.view.table):
        canvas.paragraph(scene.view.table.echo, line, 32, theme.GREEN, bold=True)


def _echoes_supplied(table: TableView) -> bool:
    """What the box supplied has a line of its own, and was no key."""
    cause = table.supplied.partition(":")[0]
    return table.in_hand and bool(cause) and table.echo.startswith(f"{cause}:")
