"""The band above a blackjack table: which hand it is, what hangs on it, and the minimum."""

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import BlackjackView
from tablectl.model.views import TableView
from tablectl.ui.blackjack.screens import phrases
from tablectl.ui.screens import theme, words
from tablectl.ui.screens.canvas import Canvas
from tablectl.ui.screens.rect import Rect

HEIGHT = 184
_SIDE = 330


def draw(wall: Canvas, box: Rect, table: TableView, game: BlackjackView, *, paused: bool) -> None:
    above, headline, below, ground = _middle(table, game, paused)
    plain = ground == theme.PANEL
    ink = theme.WHITE if plain or ground == theme.RED else theme.INK
    weak = theme.SOFT if plain else ink
    band, bar = box.split_top(box.h - 8)
    wall.fill(band, ground)
    wall.fill(bar, theme.RAISED)
    if game.hands:
        wall.fill(bar._replace(w=bar.w * min(1, (game.next_number - 1) / game.hands)), theme.GOLD)
    canvas = wall.within(band, 1600, HEIGHT - 8)
    inner = Rect.around(canvas.box.cx, canvas.box.cy, min(2100, canvas.box.w - 80), HEIGHT - 8)
    counting = words.counts_chips(table) and not game.over
    middle = inner.inset(_SIDE + 20 if counting else 0)
    canvas.text(above, middle.band(4, 30), 28, weak, "centre")
    canvas.text(headline, middle.band(32, 102), 112, ink, "centre")
    canvas.text(below, middle.band(134, 38), 34, theme.GOLD if plain else ink, "centre")
    if not counting:
        return
    left, right = inner.columns(2, inner.w - 2 * _SIDE)
    label, figure, under = _to_come(game) if plain else _this_hand(game)
    canvas.text(label, left.band(14, 30), 26, weak)
    canvas.text(figure, left.band(46, 76), 68, theme.CORAL if plain else ink)
    canvas.text(under, left.band(126, 40), 34, ink, bold=False)
    canvas.text("MINIMUM BET", right.band(14, 30), 26, weak, "right")
    canvas.text(say(phrases.minimum(table, game)), right.band(46, 76), 84, ink, "right", least=0.3)
    canvas.text(phrases.rise(game), right.band(126, 40), 34, ink, "right", bold=False, least=0.4)


def _middle(table: TableView, game: BlackjackView, paused: bool) -> tuple[str, str, str, theme.Colour]:
    """The headline, the lines above and below it, and the colour of the whole band."""
    when = "" if table.in_hand else "NEXT"
    if game.over and game.stage == "qualifier":
        return "", "QUALIFIER OVER", "These players take their chips to the final table", theme.GREEN
    if game.over:
        return "", "THE LAST HAND", "", theme.PANEL
    if not words.counts_chips(table):
        return "", phrases.stage(game).upper(), "", theme.PANEL
    if paused:
        return "", "PAUSED", "ELIMINATION HAND" if game.puts_out else "", theme.AMBER
    if game.playoff:
        return when, "PLAYOFF", "Two hands break the tie, then the stacks go back", theme.SKY
    if game.puts_out:
        goes = "The lowest stack goes out" if game.puts_out == 1 else "The two lowest stacks go out"
        return when, "ELIMINATION HAND", goes, theme.RED
    last = "The last hand: the stacks decide" if game.number == game.hands else ""
    return when, phrases.hand(game).replace("Hand", "HAND"), last, theme.PANEL


def _this_hand(game: BlackjackView) -> tuple[str, str, str]:
    if game.playoff:
        return "PLAYOFF HAND", f"{game.playoff_hand} of 2", ""
    return "HAND", f"{game.number} of {game.hands}" if game.hands else str(game.number), ""


def _to_come(game: BlackjackView) -> tuple[str, str, str]:
    if game.hands_to_elimination:
        label, number = "NEXT ELIMINATION", game.next_number + game.hands_to_elimination - 1
    elif game.hands and game.number < game.hands:
        label, number = "STACKS DECIDE AFTER", game.hands
    else:
        return "", "", ""
    away = number - game.number
    return label, f"Hand {number}", "after this one" if away == 1 else f"in {away} hands"
