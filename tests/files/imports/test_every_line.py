"""Untidy lists and structures. Every line is taken, left out with a reason, or asked about."""

import json

import pytest
from click.testing import CliRunner

from tablectl.cli.main import main
from tablectl.files.imports import Questions, players_reading, read_players, read_structure, structure_reading
from tablectl.model.refusal import SetupError

AL_AND_BO = [
    "Order #,First Name,Last Name,Quantity,Ticket Type,Attendee Status\n9,Al,,1,Seat,Attending\n"
    "8,Cy,Oh,1,Seat,Not Attending\n7,Bo,,1,Seat,Checked In",
    "Buyer first name,Buyer last name,Attendee first name,Attendee last name\nCy,Oh,Al,\nCy,Oh,Bo,",
    "api_id,name,approval_status,ticket_name\ng1,Al,approved,Seat\ng2,Cy,invited,Seat\ng3,Bo,approved,Seat\n"
    "g4,Di,pending_approval,Seat",
    "Name,Checked in,Status,Buyer name\nAl,No,valid,Cy\nCy,No,voided,Cy\nBo,Yes,valid,Cy",
    "Name\tUser ID\tRSVP\tGuests\nAl\tuser 1\tYes\t\nCy\tuser 2\tNo\t\nDi\tuser 3\tWaiting List\n"
    "Bo\tuser 4\tYes\t0",
    'Timestamp,Please enter your full name,Will you attend?\n1/2/27 9:00,Al,"Yes, I\'ll be there"\n'
    '1/2/27 9:01,Cy,"Sorry, can\'t make it"\n1/2/27 9:02,Bo,Yes',
    "Name,Paid,Refunded\nAl,No,\nCy,Yes,Yes\nBo,Yes,No",
    "Name,Payment status\nAl,Pending\nCy,Refunded\nBo,Not paid",
    "Name,Phone\nTable 1,\nAl,\nTable 2,\nBo,\nCy (cancelled),\nRESERVES (1),\nDi,",
    "Who's in for Friday?\nAl\nBo - not paid\nThanks everyone",
    "Table 1\nAl\nTable 2\nBo",
    "*Poker Friday 7pm*\n£20 buy in\n1. Al ✅ pd\n2. ~Cy~\n3. Bo (running late)\n4. Di - can't make it\n5.",
    "In: Al, Bo\nOut: Cy, Di\nMaybe: Ed",
    "✅ Playing\n- Al\n- Bo owes 20\n❌ Can't make it\n- Cy\n- Di",
    "1. Al\n2. Bo\n3. Cy ❌\n\nWaiting list (if anyone drops out):\n1. Di",
    "Nickname,Real name\nAce,Al\nKing,Bo",
    "1. Al 20 paid\n2. Bo: £20",
    "Out:\nCy\nIn:\nAl\nBo",
    "[1/2/27, 19:00] Al: 1. Al\n2. Cy\n[1/2/27, 19:05] Bo: 1. Al\n2. Bo",
    "Name\nAl\nBo\nNot coming\nCy",
]


@pytest.mark.parametrize("text", AL_AND_BO)
def test_only_those_who_are_playing_are_taken_and_no_line_is_lost(text):
    reading = players_reading(text.encode(), Questions("f"))
    assert [each.name for each in reading.settled()] == ["Al", "Bo"]
    assert {line.number for line in reading.lines} == {at for at, s in enumerate(text.split("\n"), 1) if s}


def test_names_that_look_like_other_words_are_kept():
    names = [
        "Will May",
        "You Jin",
        "Dave (Jr)",
        "Anne-Marie Out",
        "Maria de la Cruz",
        "Dave the Rave",
        "Al Cash",
    ]
    assert [each.name for each in read_players("\n".join(names).encode(), "f")] == names


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"1. Al\n2. {each}\n3. Cy"
            for each in ("Bo +1", "Bo x2", "Bo & Di", "Bo?", "Bo (maybe)", "Bo - not")
        ),
        "Al\nBob Ray - not\nCy",
        "Name,Quantity\nBo,2",
        "Name,Guests\nBo,1",
        "Name,Status\nBo,On hold",
        "Name,Email\nInfo Requested,",
    ],
)
def test_a_doubtful_player_is_asked_about(text):
    with pytest.raises(SetupError, match="--skip 2"):
        read_players(text.encode(), "f")


def test_a_name_below_a_numbered_list_is_not_dropped():
    with pytest.raises(SetupError, match='--take 3 to take it as "Cy"'):
        read_players(b"1. Al\n2. Bo\nCy", "f")


@pytest.mark.parametrize("name", ["Łukasz", "Paweł Dąbrowski"])
@pytest.mark.parametrize("others", [0, 900])
def test_a_central_european_name_is_read_in_a_list_of_any_length(name, others):
    assert read_players(("Ann Lee\n" * others + name).encode("cp1250"), "f")[-1].name == name


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("SB,BB,Duration\n1,2,06:00\n2,4,05:00\n3,6,04:00", [6, 5, 4]),
        ("SB,BB,Time\n1,2,1:00\n2,4,0:40", [60, 40]),
        ("SB,BB,Time\n1,2,20:00\nDinner,,1:00:00\n2,4,20:00", [20, -60, 20]),
        ("SB,BB,Time\n1,2,15\n2,4,0:20:00", [15, 20]),
        ("SB,BB,Time\n1,2,20:00:00\n2,4,04:00:00", [20, 4]),
        ("SB,BB,Mins\n1,2,20\nColour up 10 min\n2,4,20\nRace off the 1s\n5,10,20", [20, -10, 20, 20]),
        ("Level,SB,BB,Mins\n1,1,2,20\n,Remove 25/50 chips,,5\n2,2,4,20", [20, -5, 20]),
        ("SB,BB,Mins,Notes\n1,2,20,10 min break after\n2,4,20,", [20, -10, 20]),
        ("Blinds,Mins\n25/50,20\nBreak - remove 25/50 chips,10\n100/200,20", [20, -10, 20]),
        ("Levels 1-2: 20 min\nLevels 3-9: 15 min\n1/2\n2/4\n3/6", [20, 20, 15]),
        ("20 minute levels\nBuy-in 20/10 rebuy\n1/2, then a 10 min break\n2/4", [20, -10, 20]),
        ("15 min levels\n1/2\nChip up (5 mins)\n2/4\nLate registration ends\n3/6", [15, -5, 15, 15]),
    ],
)
def test_lengths_and_breaks(text, minutes):
    reading = structure_reading(text.encode(), Questions("f"))
    assert [-each.minutes if each.is_break else each.minutes for each in reading.settled()] == minutes
    assert len({line.number for line in reading.lines}) == text.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("SB,BB,Time\n1,2,1:00\n2,4,1:00", "--unit"),
        ("SB,BB,Time\n1,2,20:00\n2,4,0:20", "--unit"),
        ("SB,BB,Time\n1,2,20:00\nBreak,,1:00\n2,4,20:00", "--skip 3"),
        ("20 min levels\n1/2\n2/4\n10 minute break every 4 levels", "--skip 4"),
        ("1/2 20 min\nPizza 15 min\n2/4 20 min", "--take 2"),
        ("SB,BB,Mins\n100,200,20\n20,40,20", "--take 3"),
        ("SB,BB,Ante,BB ante,Mins\n1,2,0,2,20", "--column ante="),
    ],
)
def test_a_doubtful_structure_names_the_flag_that_settles_it(text, flag):
    with pytest.raises(SetupError, match=flag):
        read_structure(text.encode(), "f")


@pytest.mark.parametrize(
    ("text", "from_big_blind"),
    [
        ("SB,BB,BB Ante,Mins\n100,200,200,20", True),
        ("Small Blind\tBig Blind\tBig Blind Ante\tMins\n100\t200\t200\t20", True),
        ("SB BB BB Ante Mins\n100 200 200 20", True),
        ("100/200 BBA 200, 20 min", True),
        ("SB,BB,Ante,Mins\n100,200,200,20", False),
        ("SB BB Ante Mins\n100 200 200 20", False),
    ],
)
def test_who_pays_the_ante_is_read(text, from_big_blind):
    reading = structure_reading(text.encode(), Questions("f"))
    assert (reading.settled()[0].ante, reading.big_blind_ante) == (20_000, from_big_blind)


def run(kind, text, *flags):
    return CliRunner().invoke(main, ["import", kind, "-", "--json", *flags], input=text)


@pytest.mark.parametrize(
    ("text", "flags", "minutes"),
    [
        ("SB,BB,Duration\n1,2,1200", "--unit seconds", [20]),
        ("SB,BB,Time\n1,2,12:30\n2,4,12:50\n3,6,1:05", "--unit starts", [20, 15, 20]),
        ("1/2\n2/4", "--every 18", [18, 18]),
        ("SB,BB\n1,2", "--column minutes=none --every 20", [20]),
        ("10,20,40\n20,40,80", "--column minutes=1 --column small=2 --column big=3", [10, 20]),
    ],
)
def test_flags_settle_a_structure(text, flags, minutes):
    assert run("structure", text).exit_code == 2
    assert [each["minutes"] for each in json.loads(run("structure", text, *flags.split()).stdout)] == minutes


def test_a_spelling_that_two_encodings_share_is_pointed_out_and_can_be_chosen():
    data = "Jiří Dvořák".encode("cp1250")
    assert "--encoding one of cp1250" in run("players", data).stderr
    assert json.loads(run("players", data, "--encoding", "cp1250").stdout) == [{"name": "Jiří Dvořák"}]


def test_the_command_lists_what_it_left_out_beside_its_json():
    result = run("players", "1. Al\n2. Bo +1\n3. Cy\nOut:\n1. Di", "--take", "2", "--skip", "3")
    assert json.loads(result.stdout) == [{"name": "Al"}, {"name": "Bo"}]
    assert 'line 5, "1. Di": Listed under "Out".' in result.stderr
    assert "line 3" in result.stderr


@pytest.mark.parametrize("flags", ["--take 9", "--unit hours", "--column name=7", "--column nmae=1"])
def test_a_flag_that_fits_nothing_is_refused(flags):
    assert run("players", "Name,Ticket\nAl,1", *flags.split()).exit_code == 2
