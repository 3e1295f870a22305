"""Writes a release's samples: data folders and backups, each beside what that release made of it.

Run it once, in a checkout of the release, and never over samples that are committed:

    python -m tests.samples.write_samples tests/samples/v3

`NAME.tar.xz` is a data folder, with its backup. `NAME.json` is what `tests.support.samples.observe` gave.
"""

import json
import shutil
import sys
import tarfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tablectl.files import mosquitto_files
from tablectl.files.room_files import Account
from tablectl.files.script import parse_line
from tablectl.model import commands
from tablectl.model.refusal import Refusal
from tablectl.runtime.session import Session
from tablectl.storage import backup
from tests.support.game import house_with
from tests.support.room import Hall
from tests.support.samples import BACKUP, observe

THREE = "seat 1 Ann; seat 2 Bob; seat 3 Cy"
CHECK_DOWN = "card 2c 2d 5h 7c; check round; card 3s Kc; check round; card 4s Ad; check round; show all"
ALL_IN = "card Ac Kh 7d Ad Kd 2c; fold; allin; call; card 4c 9c 8d 3h 5d Jc 6d 2d; show all"
ONE_HAND = "[blackjack]\nfinal_hands = 1\nfinal_eliminations = []"
FINAL = "stage final; seat 1 Ann 9000; seat 2 Bob 8000; seat 3 Cy 7000; seat 4 Dee 6000; hand; bets"
AMEND = commands.Desk(commands.Amend(house_with("charity", 'title = "Winter Cup"')))
# The script language has no words for these.
UNWORDED = {
    "amend": AMEND,
    "antennas": commands.Antennas(muck=True),
    "close hand": commands.CloseHand(),
    "register list": commands.Careful(
        commands.Desk(
            commands.Together((commands.RegisterList((commands.Register("Zed"),)), commands.CheckInAll()))
        )
    ),
    "void check-in": commands.Desk(commands.VoidCheckIn("Zed")),
    "correct entry": commands.Desk(commands.CorrectEntry(1, 15_00)),
    "void entry": commands.Desk(commands.VoidEntry(7)),
    "correct stack": commands.Desk(commands.CorrectStack("Ann", 0, 90_00)),
    "void high hand": commands.Desk(commands.VoidHighHand("Bob", ("9c", "9d", "9h", "9s", "2c"))),
    "call for a ruling": commands.CallFloor("Too little", commands.Rebuy("Cy", 5_00)),
    "overrule": commands.Desk(commands.Overrule(1)),
    "ask to re-enter": commands.Request(commands.Reenter("Cy", 1, 3)),
}
FORMATS = """rebuys = { chips = 5000, price = 10 }
addon = { chips = 8000, price = 10 }
entry = { reentries = 2 }
bounty = { amount = 5, progressive = true }
league = { points = "formula", formula = "entries - place + knockouts" }"""

STANDARD = f"""blinds 25 50; {THREE}; seat 4 Dan; unseat Dan; seat 4 Dee; cut; button 4; confirm on; start
    hand; card Ac; unscan; misdeal; hand; missed; abandon
    hand; card Ac Kh 7d 5s Ad Kd 2c 4s; exposed 3; card 9c; outofturn 1 said call; shotclock; push 100
    kill 4; fold rest; undo; abandon; adjust Ann Bob 100; pause; level 2; left 10m; resume; chip 25
    away Dee; back Dee; floor Who is the button?; answer; force by Zoë stack Ann 9000 because a recount
    hand; hole 1 9h 9d; sense 2 Qs@04AA01; sense 2 Qh@04AA02; abandon
    hand; card 9h@04A1 Qs@04A2 8s@04A3 Ts@04A4 9d@04A5 Qh@04A6 3c@04A7 Tc@04A8; call; fold; undo; call"""
CHARITY = f"""time 18:05; tables 2; register Ann; register Bob; register Cy; register Dee; register Al
    register Gone; unregister Gone; register Absent; transfer Al Eve; event postponed; event on
    checkin Ann 1 1; checkin Bob 1 2; checkin Cy 1 3; checkin Dee 2 1; checkin Eve 2 2; checkin Flo 2 3
    checkin Guss 2 4; rename Guss Gus; lock Ann; button 3; start; hand; {ALL_IN}; desk rebuy Bob; wait 25m
    desk warn Cy warning Splashing the pot; table 2; track clock; stack Gus 0; out Gus; out Flo; undo
    table 1"""
CLUB = """seat 1 Ann 100; seat 2 Bob 100; seat 3 Cy 100; button 3; start; game holdem
    side nit 10; side seven-deuce 5; side high-hand 20; side stupid 2; side stupid void; side stupid stop
    hand; card Ac Kh 7c Ad Kd 2d; raise 10; fold; fold; show 3; rebuy Bob 50; wait 20m
    highhand Bob 9c 9d 9h 9s 2c; seat 4 Dee 80; out Dee
    hand; straddle 1; abandon; hand draw; call; call; check; draw 1; abandon
    stack Ann 90; stack Bob 140; stack Cy 120"""
ROUNDS = f"""{THREE}; table 2; seat 1 Dee; seat 2 Eve; seat 3 Flo; table 1; start; wait 30m; rebuy Bob
    highhand Cy Ac Ad Ah Kc Kd; wait 90m; stack Ann 70; stack Bob 55; stack Cy 45; stack Dee 60; stack Eve 50
    stack Flo 40; round; start"""
QUALIFIER = f"""stage qualifier; {THREE}; seat 4 Dee; queue Gus; shuffle; hand; bets; rebet 1 200
    result all push; hand; bets; card 8c 9c Tc 7c As 8d 2d Td 7d 5h; insure 2; peek; split; keycard 2c; stand
    card 3c; stand; double; card 9s; stand; card 2h; forgot; abandon
    hand; bets; card Th 9s 8c 6c 5c Ts 8h 4d 6d Kh; stand; undo; stand"""


def league(*best_first):
    seats = "; ".join(f"seat {number} {name}" for number, name in enumerate(best_first, 1))
    return f"track clock; {seats}; start; " + "; ".join(f"out {name}" for name in best_first[:0:-1])


# A name, then the nights in its folder as (house, script, changes to the house), then how play goes on.
NIGHTS = {
    "standard-mid-hand": (
        [("standard", STANDARD, "")],
        f"undo; call; call; check; {CHECK_DOWN}; pay",
    ),
    "standard-deal": (
        [
            (
                "standard",
                f"""track clock; {THREE}; seat 4 Dee; table 2; track clock; seat 1 Eve; seat 2 Flo; table 1
                start; balance Dee; arrive all; handforhand on; out Flo; wait 1m; out Eve
                place Eve with Flo; stack Dee 30000; stack Ann 12000; stack Bob 10000; stack Cy 8000
                deal chips""",
                "",
            )
        ],
        "",
    ),
    "charity-in-transit": (
        [
            (
                "charity",
                f"""{CHARITY}; desk move Dee 1 5; desk force checkin Absent 1 6; desk away Ann; amend
                desk force register Late; desk pause""",
                "",
            )
        ],
        "desk undo; desk undo; desk undo; desk undo; desk undo; arrive Dee; out Cy",
    ),
    "charity-finished": (
        [
            (
                "charity",
                f"{CHARITY}; wait 2h; colorup; out Flo; wait 1m; out Eve; wait 1m; out Dee; wait 1m; out Cy"
                "; wait 1m; out Bob",
                "",
            )
        ],
        "",
    ),
    "charity-cancelled": (
        [("charity", "register Ann; register Bob; event cancelled; ticket Ann refunded", "")],
        "ticket Bob carried",
    ),
    "league-mid-hand": (
        [
            (
                "league",
                f"""{THREE}; reserve 4 Dee; button 3; start; hand; card Ac Kh 7d 5s Ad Kd 2c 4s
                outofturn 2 said call; fold; force look; fold
                hand; card 9h Qs 8s Ts 9d Qh 3c Tc; call; card 2c 2d 5h 7c; premature""",
                "",
            )
        ],
        "undo; fold rest",
    ),
    "club-mid-hand": (
        [("club", f"{CLUB}; button 3; hand holdem; card Qc Jh 7s Qd Js 2h; call; call", "")],
        f"undo; call; check; {CHECK_DOWN}; finish",
    ),
    "club-finished": ([("club", f"{CLUB}; finish", "")], ""),
    "dealers-choice-mid-hand": (
        [("dealers-choice", f"{ROUNDS}; hand stud; card Ac Kh 7d Ad Kd 2c 4c 9c 8d; bet", "")],
        "undo; abandon",
    ),
    "dealers-choice-finished": (
        [("dealers-choice", f"{ROUNDS}; wait 2h; force round; start; wait 2h; force round", "")],
        "",
    ),
    "formats-corrected": (
        [
            (
                "standard",
                f"""track bets; {THREE}; seat 4 Dee; seat 5 Eve; register list; void check-in
                button 3; start; out Cy by Bob; bounty Cy by Ann; ask to re-enter; out Cy; reenter Cy 1 3
                correct entry; count Ann 10000 Bob 500; button 5; hand; fold; fold; fold; raise 500; call
                winner 1; rebuy Bob; correct winner 2; out Eve; void out Eve; out Dee
                force finish; reopen""",
                FORMATS,
            )
        ],
        "void out Dee; out Ann by Bob",
    ),
    "club-corrected": (
        [
            (
                "club",
                """seat 1 Ann 100; seat 2 Bob 1000; seat 3 Cy 100; button 3; start; correct buyin Bob 100
                rebuy Ann 50; void entry; tip Ann 2; void tip Ann; tip Bob 2; call for a ruling; overrule
                side high-hand 5; highhand Bob 9c 9d 9h 9s 2c; void high hand; track bets; hand; fold; chop
                hand; allin; call; call; run twice; abandon; count Ann 100 Bob 98 Cy 105; close hand; finish
                correct stack; cashbox 300""",
                "cash.bank = true",
            )
        ],
        "reopen; tip Cy 2",
    ),
    "cards-lead-mid-hand": (
        [
            (
                "standard",
                f"""{THREE}; seat 4 Dee; button 4; antennas; lead cards; start; card Ac Kh 7d 5s Ad Kd 2c 4s
                sense muck 7d; sense muck 2c; card 3c 9c 8d 3h; folded 4; check""",
                "",
            )
        ],
        "undo; card 6c Jc; card 6d 2d; show all",
    ),
    "blackjack-mid-hand": ([("blackjack", QUALIFIER, "")], "undo; stand; stand; stand; stand; show"),
    "blackjack-finished": ([("blackjack", f"{FINAL}; result all push", ONE_HAND)], ""),
    "blackjack-grand-final": (
        [
            ("blackjack", f"{FINAL}; result all push", ONE_HAND),
            ("blackjack", "certificates Eve 2 3; stage grand; seat 1 Ann; seat 2 Eve", ONE_HAND),
        ],
        "seat 3 Bob; unseat Eve; hand; bets; result all push",
    ),
    "blackjack-final-drawn": (
        [
            (
                "blackjack",
                f"""stage qualifier; {THREE}; hand; bets; card 8c 9c Tc 7c 8d 2d Td; missed 1 1 5c; abandon
                hand; bets; card 8c 9c Tc 7c 8d 9d Td Ts; stand; stand; stand; show
                hand; bets; result 1 win; result 2 push; result 3 lose; stack Ann 4100; stack Bob 4000
                stack Cy 3900; advance; final 1""",
                "[blackjack]\nadvance = 2",
            )
        ],
        "",
    ),
}
# Between them these use the commands that the nights above do not.
CASES = ("anaconda-ace-to-six", "stud", "declare-both-and-win", "halves-with-no-reader")
ORDERS = """seat 7 Hal; unseat Hal; rename Flo Florence; away Di; back Di; stack Di 1400; adjust Di Ed 25
    rebuy Ed; button 1; cut; track bets; post Di; sitout Di; game holdem; highhand Di Ac Ad Ah Kc Kd
    side nit 10; side nit stop; side nit void; misdeal; abandon; kill 1; stage final; queue Ivy; advance
    arrive all; out Di; undo"""


def lines(script):
    return [line.strip() for line in script.replace("\n", ";").split(";") if line.strip()]


def play(submit, script):
    for line in lines(script):
        try:
            submit(UNWORDED.get(line) or parse_line(line))
        except Refusal as refusal:
            print(f"  refused: {line}: {refusal.message}")


def write_nights(folder, nights):
    with Session(folder) as session:
        for house, script, changes in nights:
            session.open_house(house_with(house, changes))
            play(session.submit, script)
        (folder / BACKUP).write_bytes(session.documents().backup())


def write_games(folder):
    nights = []
    for name in CASES:
        text = (Path(__file__).parents[1] / "cases" / "games" / f"{name}.txt").read_text()
        house, *script = (line for line in text.splitlines() if line and not line.startswith("#"))
        nights.append((house.split()[1], "\n".join(script), ""))
    club = """seat 1 Ann 100; seat 2 Bob 100; seat 3 Cy 100; seat 4 Dee 100; button 3; track bets
        away Dee; hand; fold rest; hand; fold rest; hand; fold rest; hand; fold rest; back Dee; post Dee
        hand; bet 10; call; call; call; check round; check round; check round; board Ac Kc Qc Jc 2d; muck 1
        winner 2; hand bomb 2; board2 2c 3c 4c; abandon"""
    choice = f"{THREE}; seat 4 Dee; start; track bets; sitout Dee; hand stud; up 1 Ac; open 2; abandon"
    write_nights(folder, [*nights, ("dealers-choice", choice, ""), ("club", club, "")])


def write_season(folder):
    """Its first night was played on another box, and is here only as a restore carried it in."""
    first, second = league("Ann", "Bob", "Cy", "Dee"), league("Bob", "Cy", "Ann")
    with TemporaryDirectory() as other:
        write_nights(Path(other), [("league", first, ""), ("league", second, "")])
        with Session(folder) as session:
            session.restore(backup.decode(Path(other, BACKUP).read_bytes()))
    nights = [league("Cy", "Ann", "Eve"), league("Eve", "Ann", "Bob").rpartition(";")[0]]
    write_nights(folder, [("league", script, "") for script in nights])


def write_room(floor, table):
    with TemporaryDirectory() as scratch:
        with closing(Hall(Path(scratch), tables=2)) as hall:
            desk, key = hall.desk, hall.key
            desk(commands.CheckIn("Gus", 1, 4), commands.CheckIn("Jo", 2, 4), commands.CheckIn("Kit", 3, 1))
            desk("unseat Jo", "move Gus 2 5", AMEND.command)
            key(2, "arrive Gus", "rename Gus Gustav", "floor A ruling please", "stack Gustav 0")
            key(2, "out Gustav", "out Flo", "undo", "force stack Flo 1400 because a recount")
            key(1, commands.Request(commands.Reenter("Gustav", 1, 6)))
            hall.cut(1)
            desk("force register Max", "rename Max Maxine")
            key(1, "force seat 7 Maxine")
            hall.mend()
            hall.switch_on("table/4")
            hall.wait(3)
            hall.pull_plug("table/4")
            hall.wait(10)
            play(hall.floor.runner.submit, "unbox 4")
            hall.floor.runner.submit(commands.At(3, commands.Away("Kit")))
            play(lambda command: desk(command, table=2), "kill 1; dismiss 2; misdeal")
            key(2, "button 3", "hand", *lines(ALL_IN.replace("show all", "show all; pay")), "rebuy Ed")
            key(2, "hand", "card Qc Jh 7s Qd Js 2h", "call")
            desk("move Cy 2 6")
            hall.cut(2)
            # Sent before the floor knows that the box is cut off, so they all wait.
            play(lambda command: desk(command, table=2, settle=False), ORDERS)
            hashed = mosquitto_files.hashed("sample", bytes(mosquitto_files.SALT_BYTES))
            accounts = {"table/1": Account(1, hashed), "table/2": Account(2, hashed)}
            saved = hall.floor.session.documents().backup(accounts | {"wall/1": Account(3, revoked=True)})
        shutil.copytree(Path(scratch, "floor.0"), floor)
        shutil.copytree(Path(scratch, "table-2.0"), table)
    (floor / BACKUP).write_bytes(saved)


def keep(folder, then, target):
    print(folder.name)
    with tarfile.open(target / f"{folder.name}.tar.xz", "x:xz") as archive:
        for file in sorted(folder.iterdir()):
            archive.add(file, file.name)
    seen = {"then": lines(then), **observe(folder, lines(then))}
    print(*(f"  refused: {each['line']}\n" for each in seen["played"] if not each["ok"]), end="")
    (target / f"{folder.name}.json").write_text(json.dumps(seen, indent=1, ensure_ascii=False) + "\n")


def main(target):
    target.mkdir()
    # From noon UTC, so that a night's date is the same in nearly every time zone.
    ticks = count(1_793_448_000 * 10**9, 10**6)
    time.time_ns = lambda: next(ticks)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        for sample, (nights, then) in NIGHTS.items():
            write_nights(scratch / sample, nights)
            keep(scratch / sample, then, target)
        write_games(scratch / "games")
        keep(scratch / "games", "undo", target)
        write_season(scratch / "league-season")
        keep(scratch / "league-season", "out Ann", target)
        write_room(scratch / "room-floor", scratch / "room-table")
        keep(scratch / "room-floor", "desk register Late; desk undo", target)
        keep(scratch / "room-table", f"undo; call; call; check; {CHECK_DOWN}; pay", target)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
