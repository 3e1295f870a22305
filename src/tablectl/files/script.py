"""The command language: a line of a script becomes a command."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from tablectl.files.script_words import Word, Words, hint, split_line
from tablectl.files.text_file import read_text
from tablectl.model import commands as c
from tablectl.model.card import is_card
from tablectl.model.houses.settings import Penalty
from tablectl.model.money import PurchaseKind
from tablectl.model.records import Half
from tablectl.model.refusal import Refusal, SetupError

MOST_LINES = 250_000


class OpenHouse(Struct, frozen=True):
    """`house NAME`: a preset, or the path of a house file."""

    name: str


def read_script(path: Path) -> list[str]:
    lines = read_text(path).removesuffix("\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        raise SetupError(
            f"{path} has too many lines: the limit is {MOST_LINES:,}. Run it in parts, with the same --data."
        )
    return lines


def parse_line(line: str) -> c.Command | OpenHouse | None:
    """None for a blank line or a comment. Raises a Refusal that repeats nothing of the line."""
    words = split_line(line)
    return _parse(words) if words else None


def _parse(words: list[Word]) -> c.Command | OpenHouse:
    first, *rest = words
    verb = "" if first.quoted else first.text.lower()
    if verb.startswith("@"):
        return _seated(Word(verb[1:], quoted=False), rest)
    if verb not in _VERBS:
        raise Refusal("unknown_command", f"That is not a command.{_what_instead(first)}")
    form, build = _VERBS[verb]
    arguments = Words(rest, form)
    command = build(arguments)
    arguments.end()
    return command


def _what_instead(word: Word) -> str:
    if is_card(word.text.partition("@")[0]):
        return " To scan cards, write: card CARDS"
    return hint(word, _VERBS) or f" The commands are: {', '.join(sorted(_VERBS))}."


def _seated(seat: Word, rest: list[Word]) -> c.Command:
    prefix = Words([seat], "@SEAT fold|check|call|bet [X]|raise [X]|allin|push CHIP...|draw N|declare WAY")
    number = prefix.seat()
    # Checked first, so that a line of nothing but seats cannot recurse.
    if rest and not rest[0].text.startswith("@") and rest[0].text.lower() not in ("force", "jump", "desk"):
        action = _parse(rest)
        if isinstance(action, c.Act | c.Push | c.Draw | c.Declare | c.Play):
            return replace(action, seat=number)
    raise prefix.refusal("not_an_action", "Only one player's action can follow a seat.")


def _move(w: Words) -> tuple[c.Move, int | None]:
    moves: dict[str, c.Move] = {"fold": "fold", "check": "check", "call": "call", "allin": "allin"}
    word = w.choice(*moves, "bet", "raise")
    return (moves[word], None) if word in moves else ("bet", w.maybe(w.amount))


def _jump(w: Words) -> c.Act | c.Play:
    seat = w.seat()
    if w.next_is(lambda text: text in get_args(c.PlayMove)):
        move = w.choice(*get_args(c.PlayMove))
        return c.Play(move, w.maybe(w.amount) if move == "double" else None, seat, jump=True)
    return c.Act(*_move(w), seat=seat, jump=True)


def _out_of_turn(w: Words) -> c.OutOfTurn:
    who, spoken = w.who(), w.keyword("said")
    if w.next_is(lambda text: not text[0].isalpha()):
        return c.OutOfTurn(who, "bet", w.amount(), spoken)
    return c.OutOfTurn(who, *_move(w), spoken)


def _out(w: Words) -> c.Out:
    who, ago = w.who(), 0
    if w.next_is(lambda text: text[0].isdigit()):
        ago = w.duration()
        w.choice("ago")
    return c.Out(who, ago, by=w.several(w.who) if w.keyword("by") else ())


def _bounty(w: Words) -> c.NameTakers:
    who = w.who()
    return c.NameTakers(who, w.several(w.who) if w.choice("by", "unclaimed") == "by" else ())


def _call_off(w: Words) -> c.CallOff:
    return c.CallOff("" if w.keyword("on") else w.choice("cancelled", "postponed"))


def _place(w: Words) -> c.PlaceBust:
    name, tie = w.name(), w.choice("before", "with") == "with"
    return c.PlaceBust(name, w.name(), tie)


def _warn(w: Words) -> c.Warn:
    name, penalties = w.name(), get_args(Penalty)
    penalty = w.choice(*penalties) if w.next_is(lambda text: text in penalties) else None
    return c.Warn(name, w.text(), penalty)


def _deal(w: Words) -> c.AgreeDeal:
    if w.keyword("agreed"):
        return c.AgreeDeal("agreed", dict(w.several(lambda: (w.name(), w.amount()))))
    return c.AgreeDeal(w.choice("icm", "chips"))


def _count_table(w: Words, *, out: bool) -> c.CountTable:
    stacks = dict(w.several(lambda: (w.name(), w.amount())))
    return c.CountTable(began=stacks) if out else c.CountTable(stacks)


def _check_in(w: Words) -> c.CheckIn | c.CheckInAll:
    if w.keyword("all"):
        return c.CheckInAll()
    return c.CheckIn(w.who(), w.maybe(lambda: w.number("table")), w.maybe(w.seat))


def _buy(kind: PurchaseKind, w: Words) -> c.Rebuy:
    return c.Rebuy(w.who(), w.maybe(w.amount), kind)


def _void(w: Words) -> c.Command:
    what: Any = w.choice("out", "highhand", "tip", "reentry", *get_args(PurchaseKind))
    return c.PutBack(w.who(), w.maybe(w.amount)) if what == "out" else c.VoidLatest(what, w.who())


def _inner(w: Words, words: list[Word]) -> c.Command:
    """Checked before it is parsed, so that a line of nothing but `desk` cannot recurse."""
    if not words or words[0].text.lower() in ("desk", "house", "wait", "table"):
        raise w.refusal("missing_word", "A command for a table or for the floor must follow.")
    command = _parse(words)
    assert isinstance(command, c.Command)
    return command


def _hand(w: Words) -> c.NewHand:
    if w.keyword("joker"):
        return c.NewHand(joker=True)
    if w.next_is(is_card):
        raise w.refusal("unknown_game", "That is not a game.")
    game = (w.maybe(lambda: w.verbatim("A game")) or "").lower()
    if game == "bomb":
        return c.NewHand(game, amount=w.maybe(w.amount), who=w.any_number(w.who))
    return c.NewHand(game or None, w.keyword("joker"))


def _side_game(w: Words) -> c.SideGameName:
    return w.choice("nit", "stupid", "seven-deuce", "high-hand")


def _side(w: Words) -> c.Command:
    game = _side_game(w)
    if w.keyword("stop"):
        return c.StopSideGame(game)
    if w.keyword("void"):
        return c.EndRound(game)
    if w.keyword("charge"):
        return c.EndRound(game, w.who())
    return c.StartSideGame(game, w.amount(), w.any_number(w.who))


def _exposed(w: Words) -> c.Exposed:
    who = w.holder()
    nth = w.number("place in the hand") if w.next_is(lambda text: text != "keep") else None
    return c.Exposed(who, nth, w.keyword("keep"))


def _result(w: Words) -> c.Result:
    who = None if w.keyword("all") else w.who()
    return c.Result(who, w.choice("win", "lose", "push", "blackjack"), w.maybe(lambda: w.number("hand")))


def _missed(w: Words) -> c.MissedScan | c.MissedCard:
    if w.is_over:
        return c.MissedScan()
    who = None if w.keyword("dealer") else w.holder()
    return c.MissedCard(who, w.number("place in the hand"), w.card())


def _show(w: Words) -> c.Show | c.TurnHole:
    if w.is_over:
        return c.TurnHole()
    if w.keyword("all"):
        return c.Show()
    return c.Show(w.holder(), w.any_number(w.card))


def _sense(w: Words) -> c.Sense:
    places: dict[str, c.Place] = {"board": "board", "board2": "board2", "muck": "muck"}
    place = w.seat() if w.next_is(str.isdigit) else places[w.choice(*places)]
    return c.Sense(place, w.scan(), gone=w.keyword("gone"))


def _half(w: Words) -> Half:
    halves: tuple[Half, ...] = ("high", "low", "board", "board2")
    return w.choice(*halves) if w.next_is(lambda text: text in halves) else ""


def _winner(w: Words) -> c.Winner:
    half = _half(w)
    return c.Winner(w.several(w.who), half)


def _correct(w: Words) -> c.Command:
    if w.keyword("winner"):
        return _correct_winner(w)
    return c.CorrectLatest(w.choice("buyin", "cashout"), w.who(), w.amount())


def _correct_winner(w: Words) -> c.CorrectWinner:
    hand, winners = w.number("hand") if w.keyword("hand") else None, list[c.RightWinner]()
    while not winners or w.keyword("and"):
        pot = 0 if w.keyword("main") else w.number("side pot") if w.keyword("side") else None
        half, who = _half(w), [w.who()]
        while not w.is_over and not w.next_is(lambda text: text == "and"):
            who.append(w.who())
        winners.append(c.RightWinner(tuple(who), pot, half))
    return c.CorrectWinner(tuple(winners), hand)


def _force(w: Words) -> c.Force:
    by = w.name() if w.keyword("by") else None
    if w.keyword("force") or w.keyword("desk"):
        raise w.refusal("cannot_force", "One force is enough, and `desk` comes before it.")
    words = w.until("because")
    if not words:
        raise w.refusal("missing_word", "The command to force is missing.")
    command = _parse(words)
    if not isinstance(command, c.TableCommand | c.FloorCommand):
        raise w.refusal("cannot_force", "Only a command for the table or the clock can be forced.")
    forced = c.Force(command, reason=w.text() if w.keyword("because") else "")
    return replace(forced, by=by) if by else forced


# Each command's form, as refusals show it, and how to build it. Arguments are taken left to right.
_FORMS: dict[str, Callable[[Words], c.Command | OpenHouse]] = {
    "house NAME": lambda w: OpenHouse(w.verbatim("A preset or a house file")),
    "wait TIME": lambda w: c.Wait(w.duration()),
    "table N": lambda w: c.SelectTable(w.number("table")),
    "force [by NAME] COMMAND [because REASON]": _force,
    # The event.
    "start": lambda w: c.Start(),
    "pause": lambda w: c.Pause(),
    "resume": lambda w: c.Resume(),
    "level N": lambda w: c.SetLevel(w.number("level")),
    "left TIME": lambda w: c.SetTimeLeft(w.duration()),
    "blinds SMALL BIG [ANTE]": lambda w: c.SetBlinds(w.amount(), w.amount(), w.maybe(w.amount) or 0),
    "chip N": lambda w: c.SetChip(w.amount()),
    "time HH:MM": lambda w: c.SetTime(w.time_of_day()),
    "register NAME [TICKET]": lambda w: c.Register(w.name(), w.maybe(lambda: w.number("ticket"))),
    "transfer NAME NEW": lambda w: c.Transfer(w.name(), w.name()),
    "unregister NAME": lambda w: c.Unregister(w.name()),
    "event cancelled|postponed|on": _call_off,
    "ticket NAME refunded|carried": lambda w: c.SettleTicket(w.name(), w.choice("refunded", "carried")),
    "tables N": lambda w: c.PlanTables(w.number("number of tables")),
    "checkin NAME|TICKET [TABLE [SEAT]], or checkin all": _check_in,
    f"void {'|'.join(get_args(PurchaseKind))}|reentry|tip|highhand WHO, or void out WHO [CHIPS]": _void,
    "correct buyin|cashout WHO AMOUNT, or correct winner [hand N] [main|side N] [HALF] WHO...": _correct,
    "reenter NAME [TABLE [SEAT]]": lambda w: c.Reenter(
        w.name(), w.maybe(lambda: w.number("table")), w.maybe(w.seat)
    ),
    "reopen": lambda w: c.Reopen(),
    "lock NAME [off]": lambda w: c.LockSeat(w.name(), not w.keyword("off")),
    "move WHO TABLE SEAT": lambda w: c.MovePlayer(w.who(), w.number("table"), w.seat()),
    "arrive NAME, or arrive all": lambda w: c.Arrive(None if w.keyword("all") else w.name()),
    "balance [NAME [SEAT]]": lambda w: c.Balance(w.maybe(w.name), w.maybe(w.seat)),
    "handforhand on|next|off": lambda w: c.HandForHand(w.choice("on", "next", "off")),
    "colorup": lambda w: c.ColourUp(),
    "round": lambda w: c.CloseRound(),
    "place NAME before|with NAME": _place,
    "warn NAME [warning|time-out|no-bar|expulsion] [REASON]": _warn,
    "deal icm|chips, or deal agreed NAME AMOUNT...": _deal,
    "desk COMMAND": lambda w: c.Desk(_inner(w, w.until(""))),
    "dismiss TABLE": lambda w: c.DismissConflicts(w.number("table")),
    "unbox TABLE": lambda w: c.DropBox(w.number("table")),
    "finish": lambda w: c.Finish(),
    "answer [TABLE]": lambda w: c.AnswerCall(w.maybe(lambda: w.number("table"))),
    # The table.
    "track clock|button|bets|cards": lambda w: c.Track(w.choice("clock", "button", "bets", "cards")),
    "confirm on|off": lambda w: c.ConfirmShowdowns(w.choice("on", "off") == "on"),
    "lead cards|keys": lambda w: c.Lead(w.choice("cards", "keys")),
    "seat N NAME [CHIPS]": lambda w: c.SeatPlayer(w.seat(), w.name(), w.maybe(w.amount)),
    "reserve N NAME": lambda w: c.SeatPlayer(w.seat(), w.name(), reserve=True),
    "cut [CARDS]": lambda w: c.DrawButton(w.any_number(w.card)),
    "unseat WHO": lambda w: c.Unseat(w.who()),
    "rename WHO NAME": lambda w: c.Rename(w.who(), w.name()),
    "away WHO": lambda w: c.Away(w.who()),
    "back WHO": lambda w: c.Back(w.who()),
    "out WHO [TIME ago] [by NAME...]": _out,
    "bounty WHO by NAME..., or bounty WHO unclaimed": _bounty,
    "stack WHO CHIPS": lambda w: c.CountStack(w.who(), w.amount()),
    "count NAME CHIPS...": lambda w: _count_table(w, out=False),
    "samehand NAME CHIPS...": lambda w: _count_table(w, out=True),
    "tip WHO AMOUNT": lambda w: c.Tip(w.who(), w.amount()),
    "cashbox AMOUNT": lambda w: c.CountCashBox(w.amount()),
    "adjust FROM TO CHIPS": lambda w: c.Adjust(w.who(), w.who(), w.amount()),
    "button N": lambda w: c.SetButton(w.seat()),
    "floor [REASON]": lambda w: c.CallFloor(w.text()),
    "undo": lambda w: c.Undo(),
    "hand [GAME] [joker], or hand bomb AMOUNT [WHO...]": _hand,
    "game GAME [joker]": lambda w: c.SetGame(w.verbatim("A game").lower(), w.keyword("joker")),
    "post WHO": lambda w: c.PostBlind(w.who()),
    "sitout WHO": lambda w: c.SitOut(w.who()),
    **{f"{kind} WHO [CHIPS]": partial(_buy, kind) for kind in get_args(PurchaseKind)},
    "side GAME AMOUNT [WHO...], or side GAME stop|void|charge WHO": _side,
    "highhand WHO CARDS": lambda w: c.CallHighHand(w.holder(), w.several(w.card)),
    # Cards.
    "card CARDS": lambda w: c.Scans(w.several(w.scan)),
    "sense SEAT|board|board2|muck CARD [gone]": _sense,
    "unscan": lambda w: c.Unscan(),
    "hole WHO CARDS": lambda w: c.Hole(w.holder(), w.several(w.card)),
    "board CARDS": lambda w: c.Board(w.several(w.card)),
    "board2 CARDS": lambda w: c.Board(w.several(w.card), second=True),
    "up WHO CARDS": lambda w: c.UpCards(w.holder(), w.several(w.card)),
    "draw N": lambda w: c.Draw(w.number("number of cards")),
    "pass": lambda w: c.Pass(),
    "roll [CARDS]": lambda w: c.Roll(w.any_number(w.card)),
    "declare high|low|both": lambda w: c.Declare(w.choice("high", "low", "both")),
    # Betting.
    "straddle WHO": lambda w: c.Straddle(w.who()),
    "chop": lambda w: c.Chop(),
    "run twice": lambda w: (w.choice("twice"), c.RunTwice())[1],
    "open WHO": lambda w: c.Open(w.who()),
    "fold [rest]": lambda w: c.Rest("fold") if w.keyword("rest") else c.Act("fold"),
    "check [round]": lambda w: c.Rest("check") if w.keyword("round") else c.Act("check"),
    "call": lambda w: c.Act("call"),
    "bet [X]": lambda w: c.Act("bet", w.maybe(w.amount)),
    "raise [X]": lambda w: c.Act("bet", w.maybe(w.amount)),
    "allin": lambda w: c.Act("allin"),
    "push CHIP...": lambda w: c.Push(w.several(w.amount)),
    "jump SEAT fold|check|call|bet [X]|raise [X]|allin": _jump,
    # Repairs.
    "outofturn WHO [said] X|fold|check|call|allin": _out_of_turn,
    "shotclock": lambda w: c.ShotClock(),
    "kill WHO": lambda w: c.Kill(w.who()),
    "folded WHO": lambda w: c.Folded(w.who()),
    "misdeal": lambda w: c.Misdeal(),
    "premature": lambda w: c.Premature(),
    "exposed WHO [N] [keep]": _exposed,
    "look": lambda w: c.LookAtFolded(),
    "missed [WHO|dealer N CARD]": _missed,
    "abandon": lambda w: c.Abandon(),
    # The showdown.
    "show WHO [CARDS], or show all": _show,
    "muck WHO": lambda w: c.Muck(w.who()),
    "winner [high|low|board|board2] WHO...": _winner,
    # Blackjack.
    "stage qualifier|final|grand": lambda w: c.SetStage(w.choice("qualifier", "final", "grand")),
    "queue NAME": lambda w: c.Queue(w.name()),
    "advance": lambda w: c.StopQualifier(),
    "final TABLE": lambda w: c.DrawFinal(w.number("table")),
    "certificates NAME [PLACE...]": lambda w: c.Certify(w.name(), w.any_number(lambda: w.number("place"))),
    "shuffle": lambda w: c.Shuffle(),
    "insure WHO": lambda w: c.Insure(w.who()),
    "even WHO": lambda w: c.Insure(w.who(), even_money=True),
    "peek [blackjack]": lambda w: c.Peek(w.keyword("blackjack")),
    "stand": lambda w: c.Play("stand"),
    "double [X]": lambda w: c.Play("double", w.maybe(w.amount)),
    "split": lambda w: c.Play("split"),
    "surrender": lambda w: c.Play("surrender"),
    "result WHO|all win|lose|push|blackjack [N]": _result,
    "bets [X]": lambda w: c.BetAll(w.maybe(w.amount)),
    "keycard CARD": lambda w: c.KeyCard(w.card()),
    "forgot": lambda w: c.ForgotStand(),
    "rebet WHO X": lambda w: c.FixBet(w.who(), w.amount()),
    "pay": lambda w: c.Pay(),
}
_VERBS = {form.split()[0]: (form, build) for form, build in _FORMS.items()}
