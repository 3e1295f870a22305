import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablectl.files.script import OpenHouse, parse_line
from tablectl.model import commands as c
from tablectl.model.card import DECK, JOKER, Scan
from tablectl.model.refusal import Refusal

LINES = {
    "checkin all": c.CheckInAll(),
    "void out Ann": c.PutBack("Ann"),
    "void rebuy 3": c.VoidLatest("rebuy", 3),
    "void highhand Ann": c.VoidLatest("highhand", "Ann"),
    "correct cashout Ann 2.50": c.CorrectLatest("cashout", "Ann", 250),
    "reopen": c.Reopen(),
    "count Ann 5 Bob 0": c.CountTable({"Ann": 500, "Bob": 0}),
    "samehand Ann 5 Bob 7": c.CountTable(began={"Ann": 500, "Bob": 700}),
    "sense 4 Kd": c.Sense(4, Scan("Kd")),
    "sense board Kd gone": c.Sense("board", Scan("Kd"), gone=True),
    "house Nights/Friday.toml": OpenHouse("Nights/Friday.toml"),
    'house "my  house.toml"': OpenHouse("my  house.toml"),
    "wait 1h30m": c.Wait(5_400_000),
    "WAIT 1.5S": c.Wait(1500),
    "table 2": c.SelectTable(2),
    "force undo": c.Force(c.Undo()),
    "force by Jo @4 fold because he's left": c.Force(c.Act("fold", seat=4), "Jo", "he's left"),
    'force out "because"': c.Force(c.Out("because")),
    "start": c.Start(),
    "pause": c.Pause(),
    "resume": c.Resume(),
    "level 3": c.SetLevel(3),
    "left 90s": c.SetTimeLeft(90_000),
    "left 0": c.SetTimeLeft(0),
    "blinds 0.25 0.5": c.SetBlinds(25, 50),
    "blinds 750 1,500 100": c.SetBlinds(75_000, 150_000, 10_000),
    "chip 5": c.SetChip(500),
    "finish": c.Finish(),
    "answer": c.AnswerCall(),
    "answer 2": c.AnswerCall(2),
    "track BETS": c.Track("bets"),
    "confirm off": c.ConfirmShowdowns(False),
    "lead cards": c.Lead("cards"),
    "chop": c.Chop(),
    "reenter Ann 1 4": c.Reenter("Ann", 1, 4),
    "bounty Ann by Bob 3": c.NameTakers("Ann", ("Bob", 3)),
    "tip 3 2.50": c.Tip(3, 250),
    "cashbox 300": c.CountCashBox(300_00),
    "run twice": c.RunTwice(),
    "folded 3": c.Folded(3),
    "seat 1 O'Neil 1000 # it's him": c.SeatPlayer(1, "O'Neil", 100_000),
    "seat 1 'Pat O'Neil'": c.SeatPlayer(1, "Pat O'Neil"),
    "seat\t1\u00a0“Mary #2”#late\r\n": c.SeatPlayer(1, "Mary #2"),
    "seat 1 ‘007’": c.SeatPlayer(1, "007"),
    "seat 1 Zoe\u0308": c.SeatPlayer(1, "Zoë"),
    "unseat 3": c.Unseat(3),
    "rename Ann JD": c.Rename("Ann", "JD"),
    'away "3"': c.Away("3"),
    "back Ann": c.Back("Ann"),
    "out 10": c.Out(10),
    "stack 2 0": c.CountStack(2, 0),
    "correct winner Ann": c.CorrectWinner((c.RightWinner(("Ann",)),)),
    "correct winner hand 7 main high 1 Bob and side 2 low Cy": c.CorrectWinner(
        (c.RightWinner((1, "Bob"), 0, "high"), c.RightWinner(("Cy",), 2, "low")), 7
    ),
    "adjust 1 Bob 50": c.Adjust(1, "Bob", 5000),
    "button 4": c.SetButton(4),
    "floor": c.CallFloor(),
    "floor String bet": c.CallFloor("String bet"),
    "undo": c.Undo(),
    "hand": c.NewHand(),
    "hand HoldEm": c.NewHand("holdem"),
    "card aC 10d@04a1 ??": c.Scans((Scan("Ac"), Scan("Td", "04A1"), Scan("??"))),
    "unscan": c.Unscan(),
    'hole "JD" Ac Kd': c.Hole("JD", ("Ac", "Kd")),
    "board 2c 3c 4c": c.Board(("2c", "3c", "4c")),
    "@4 fold": c.Act("fold", seat=4),
    "check": c.Act("check"),
    "call": c.Act("call"),
    "bet": c.Act("bet"),
    "raise 600": c.Act("bet", 60_000),
    "allin": c.Act("allin"),
    "jump 6 raise 300": c.Act("bet", 30_000, 6, jump=True),
    "jump 6 call": c.Act("call", None, 6, jump=True),
    "fold rest": c.Rest("fold"),
    "check round": c.Rest("check"),
    "@2 push 100 25": c.Push((10_000, 2500), 2),
    "outofturn 3 200": c.OutOfTurn(3, "bet", 20_000),
    "outofturn Ann fold": c.OutOfTurn("Ann", "fold"),
    "shotclock": c.ShotClock(),
    "kill 2": c.Kill(2),
    "misdeal": c.Misdeal(),
    "premature": c.Premature(),
    "exposed 2 1": c.Exposed(2, 1),
    "missed": c.MissedScan(),
    "abandon": c.Abandon(),
    "show ALL": c.Show(),
    'show "all"': c.Show("all"),
    "show 2 Kc Kd": c.Show(2, ("Kc", "Kd")),
    "muck 2": c.Muck(2),
    "winner 1 Bob": c.Winner((1, "Bob")),
    "pay": c.Pay(),
    "winner LOW 2 3": c.Winner((2, 3), "low"),
    'winner "high"': c.Winner(("high",)),
    "hand joker": c.NewHand(joker=True),
    "hand bomb 5 1 Bob": c.NewHand("bomb", amount=500, who=(1, "Bob")),
    "game Stud joker": c.SetGame("stud", True),
    "post 3": c.PostBlind(3),
    "sitout 3": c.SitOut(3),
    "straddle Cy": c.Straddle("Cy"),
    "rebuy 3 20": c.Rebuy(3, 2000),
    "side nit 10 1 2": c.StartSideGame("nit", 1000, (1, 2)),
    "side nit stop": c.StopSideGame("nit"),
    "side stupid void": c.EndRound("stupid"),
    "side stupid charge 2": c.EndRound("stupid", 2),
    "highhand 1 Ac Ad Ah As joker": c.CallHighHand(1, ("Ac", "Ad", "Ah", "As", JOKER)),
    "board2 Ac Kd 2h": c.Board(("Ac", "Kd", "2h"), second=True),
    "up 2 Kd": c.UpCards(2, ("Kd",)),
    "open 2": c.Open(2),
    "@2 draw 3": c.Draw(3, seat=2),
    "pass": c.Pass(),
    "roll Ac Kd": c.Roll(("Ac", "Kd")),
    "declare both": c.Declare("both"),
    "exposed 2 keep": c.Exposed(2, None, True),
    "time 01:30": c.SetTime(5_400_000),
    "register Ann 17": c.Register("Ann", 17),
    "transfer Ann Bob": c.Transfer("Ann", "Bob"),
    "unregister Ann": c.Unregister("Ann"),
    "event postponed": c.CallOff("postponed"),
    "event on": c.CallOff(""),
    "ticket Ann carried": c.SettleTicket("Ann", "carried"),
    "tables 3": c.PlanTables(3),
    "checkin 17 2 5": c.CheckIn(17, 2, 5),
    "reserve 4 Dee": c.SeatPlayer(4, "Dee", reserve=True),
    "lock Ann off": c.LockSeat("Ann", on=False),
    "move 3 2 9": c.MovePlayer(3, 2, 9),
    "arrive Ann": c.Arrive("Ann"),
    "arrive all": c.Arrive(),
    "balance Ann 4": c.Balance("Ann", 4),
    "handforhand next": c.HandForHand("next"),
    "colorup": c.ColourUp(),
    "round": c.CloseRound(),
    "out Ann 5m ago": c.Out("Ann", 300_000),
    "place Ann with Bob": c.PlaceBust("Ann", "Bob", tie=True),
    "warn Ann time-out Bad language": c.Warn("Ann", "Bad language", "time-out"),
    "deal icm": c.AgreeDeal("icm"),
    "deal agreed Ann 60 Bob 40": c.AgreeDeal("agreed", {"Ann": 6000, "Bob": 4000}),
    "desk force out Ann": c.Desk(c.Force(c.Out("Ann"))),
    "cut Ac Kd": c.DrawButton(("Ac", "Kd")),
    "outofturn 3 said 200": c.OutOfTurn(3, "bet", 20_000, spoken=True),
    "look": c.LookAtFolded(),
    "dismiss 2": c.DismissConflicts(2),
    "unbox 2": c.DropBox(2),
    "stage Final": c.SetStage("final"),
    "queue Gus": c.Queue("Gus"),
    "advance": c.StopQualifier(),
    "final 3": c.DrawFinal(3),
    "certificates Ann 1 3": c.Certify("Ann", (1, 3)),
    "shuffle": c.Shuffle(),
    "insure 2": c.Insure(2),
    "even Ann": c.Insure("Ann", even_money=True),
    "peek": c.Peek(),
    "peek blackjack": c.Peek(blackjack=True),
    "@2 stand": c.Play("stand", seat=2),
    "double 400": c.Play("double", 40_000),
    "jump 3 split": c.Play("split", seat=3, jump=True),
    "surrender": c.Play("surrender"),
    "result all push": c.Result(None, "push"),
    "result Bob blackjack": c.Result("Bob", "blackjack"),
    "result 2 win 2": c.Result(2, "win", 2),
    "bets 500": c.BetAll(50_000),
    "keycard Kd": c.KeyCard("Kd"),
    "forgot": c.ForgotStand(),
    "missed 2 1 Kd": c.MissedCard(2, 1, "Kd"),
    "missed dealer 2 ??": c.MissedCard(None, 2, "??"),
    "rebet 2 500": c.FixBet(2, 50_000),
    "show": c.TurnHole(),
    "": None,
    "  # don't \"parse": None,
}


def refusal(line):
    with pytest.raises(Refusal) as refused:
        parse_line(line)
    return refused.value


@pytest.mark.parametrize("line", LINES)
def test_a_line_becomes_its_command(line):
    assert parse_line(line) == LINES[line]


def test_every_command_has_words():
    kinds = {kind for kind in vars(c).values() if isinstance(kind, type) and issubclass(kind, c.Command)}
    kinds -= {c.Command, c.FloorCommand, c.TableCommand, c.HandCommand}
    # These come from the desk's forms, or from the box itself.
    kinds -= {
        c.Amend,
        c.At,
        c.Careful,
        c.CloseHand,
        c.CorrectEntry,
        c.Antennas,
        c.CorrectStack,
        c.Overrule,
        c.RegisterList,
        c.Reidentify,
        c.Request,
        c.Together,
        c.TrackNewTables,
        c.VoidCheckIn,
        c.VoidEntry,
        c.VoidHighHand,
    }
    assert kinds <= {type(command) for command in LINES.values()}


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("rasie 100", "unknown_command", 'Did you mean "raise"?'),
        ("zzz", "unknown_command", "The commands are: abandon"),
        ('"fold"', "unknown_command", "not a command"),
        ("seat 1", "missing_word", "seat N NAME [CHIPS]"),
        ("seat 1 1000", "bad_name", "needs quotes"),
        ('seat 1 " "', "bad_name", "empty"),
        ("seat 1 Mary Ann", "bad_amount", "seat N NAME [CHIPS]"),
        ("away Mary Ann", "extra_words", "needs quotes"),
        ('seat 1 "Mary Ann', "open_quote", "not closed"),
        ("seat 1 A\x1bnn", "bad_character", "not text"),
        ("away -1", "bad_number", "whole number"),
        ("raise -100", "bad_amount", "raise [X]"),
        ('bet "100"', "quoted_word", "always a name"),
        ("wait 90", "bad_duration", "90s"),
        ("wait 999h", "bad_duration", "168 hours"),
        ("track card", "bad_choice", 'Did you mean "cards"?'),
        ("@4 hand", "not_an_action", "@SEAT"),
        ("@4 fold rest", "not_an_action", "@SEAT"),
        ("@4 jump 5 fold", "not_an_action", "@SEAT"),
        ("card Ac@zz", "bad_tag", "hex"),
        ("winner high", "missing_word", "winner [high|low|board|board2] WHO..."),
        ("force", "missing_word", "COMMAND"),
        ("force house standard", "cannot_force", "table or the clock"),
        pytest.param("force " * 600, "cannot_force", "enough", id="many forces"),
        pytest.param("@1 " * 1300, "not_an_action", "@SEAT", id="many seats"),
        pytest.param("a" * 4097, "line_too_long", "4,096", id="long line"),
    ],
)
def test_a_refusal_says_what_would_be_accepted(line, code, said):
    assert refusal(line).code == code
    assert said in refusal(line).message


@pytest.mark.parametrize(
    "line",
    [
        *("card {} Zx", "crad {}", "{}", "{}x", "{0}{0}", "card{}", "card {}c", "card {}@", "{}@04A1", "@{}"),
        *("show {} 2c", "hole {} 2c", "exposed {}", "bet {}", "track {}", "hand {}", "fold {}", "force {}"),
    ],
)
def test_changing_the_card_changes_no_byte_of_a_refusal(line):
    assert len({(no.code, no.message) for no in (refusal(line.format(card)) for card in DECK)}) == 1


WORDS = sorted({word for line in LINES for word in line.split()})


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS) | st.text("a1.,@#?'\"“” \t\0é٣²", max_size=4), max_size=5).map(" ".join)
)
def test_any_line_is_a_command_or_a_refusal(line):
    try:
        assert isinstance(parse_line(line), c.Command | OpenHouse | None)
    except Refusal as no:
        assert no.code and no.message
