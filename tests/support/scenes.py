"""A scene for each state of the screens, built without the engine."""

from msgspec.structs import replace

from tablectl.model.keys import Key
from tablectl.model.views import (
    AwardView,
    BlindsView,
    ClockView,
    EventView,
    PlaceView,
    PotView,
    PublicView,
    SeatView,
    TableView,
    TurnView,
)
from tablectl.ui.keypad.display import Choice, PadView
from tablectl.ui.screens.scene import Scene

NAMES = ("Anna", "Marcus", "Priya", "Tom", "Zoë", "Diego", "Mei", "Olu", "Hannah")
LONG_NAMES = (
    "Małgorzata Brzęczyszczykiewicz",
    "Nguyễn Thị Phương Thảo",
    "Κωνσταντίνος Παπαδόπουλος",
    "Александра Воскресенская",
    "Jean-François L'Écuyer",
    "Þórunn Guðmundsdóttir",
    "W" * 40,
    "王小明 🂡",
    "Şükrü Çağlayan",
    "Bo",
)


def chips(amount):
    return amount * 100


def blinds(small, ante=0):
    return BlindsView(small=chips(small), big=chips(small * 2), ante=chips(ante), big_blind_ante=bool(ante))


def vary(scene, *, clock=None, event=None, table=None, pad=None, **fields):
    """The scene with some fields of each part changed."""
    view = scene.view
    view = replace(
        view,
        clock=replace(view.clock, **clock or {}),
        event=replace(view.event, **event or {}),
        table=replace(view.table, **table or {}),
    )
    return replace(scene, view=view, pad=replace(scene.pad, **pad or {}), **fields)


def _seats(changes, **common):
    return tuple(
        SeatView(
            **{
                "seat": n,
                "name": name,
                "stack": chips(6_400 + n * 7 % 9 * 3_150),
                **common,
                **changes.get(n, {}),
            }
        )
        for n, name in enumerate(NAMES, 1)
    )


def _live(**fields):
    return {"status": "live", "face_down": 2, **fields}


def _shown(cards, name, five, **fields):
    return {
        "status": "live",
        "face_up": tuple(cards.split()),
        "hand_name": name,
        "best_five": tuple(five.split()),
        **fields,
    }


FLOP = Scene(
    view=PublicView(
        clock=ClockView(
            status="running",
            level=7,
            on_break=False,
            seconds_left=754,
            seconds=1200,
            blinds=blinds(200, 400),
            next_blinds=blinds(300, 600),
            seconds_to_break=1954,
        ),
        event=EventView(
            title="Friday Night Freezeout",
            currency="$",
            entrants=12,
            players_left=9,
            average_stack=chips(20_000),
            starting_stack=chips(15_000),
            smallest_chip=chips(25),
            payouts=(chips(300), chips(180), chips(120)),
            places=(),
            finished=False,
        ),
        table=TableView(
            number=1,
            seat_count=9,
            tracking="cards",
            phase="betting",
            prompt="Seat 7 to act: FOLD, CALL, or an amount and BET.",
            echo="Seat 5 raises TO 3,600",
            blinds=blinds(200, 400),
            hand_number=42,
            game="No-limit hold'em",
            street="flop",
            button=1,
            small_blind_seat=2,
            big_blind_seat=3,
            pot=chips(10_400),
            pots=(PotView(title="Pot", amount=chips(5_600), seats=(1, 2, 3, 5, 7)),),
            board=("Kh", "9s", "Td"),
            board_due=3,
            hand_size=2,
            scans_seen=4,
            scans_expected=4,
            turn=TurnView(
                seat=7,
                to_call=chips(3_600),
                min_raise_to=chips(6_000),
                max_raise_to=chips(19_000),
                raising=True,
            ),
            seats=_seats(
                {
                    1: _live(),
                    2: _live(did="Check"),
                    3: _live(did="Bet", bet=chips(1_200)),
                    5: _live(did="Raise", bet=chips(3_600)),
                    7: _live(),
                    8: {"away": True},
                },
                status="folded",
            ),
        ),
    ),
    pad=PadView(last_keys=("6", "00", "BET")),
)

CONFIRM = vary(
    FLOP,
    table={
        "phase": "confirm",
        "turn": None,
        "street": "river",
        "board": ("Kh", "9s", "Td", "2c", "4c"),
        "board_due": 5,
        "prompt": "Check the tabled cards, then press OK to pay.",
        "echo": "Seat 7 shows",
        "pot": chips(24_825),
        "proved": ("Kc", "9d", "Ks"),
        "scans_seen": 2,
        "scans_expected": 2,
        "seats": _seats(
            {
                3: _shown("Kc 9d", "Two pair, kings and nines", "Kh Kc 9s 9d Td", won=chips(12_425)),
                5: _shown("Ah Ad", "Pair, aces", "Ah Ad Kh Td 9s"),
                7: _shown("Ks 9h", "Two pair, kings and nines", "Kh Ks 9s 9h Td", won=chips(12_400)),
            },
            status="folded",
        ),
        "awards": (
            AwardView(pot="Pot", seat=3, name="Priya", amount=chips(12_425), odd=chips(25)),
            AwardView(
                pot="Pot", seat=7, name="Mei", amount=chips(12_400), hand_name="Two pair, kings and nines"
            ),
        ),
    },
)
_BETWEEN = {
    "phase": "ready",
    "prompt": "Press DEAL for the next hand.",
    "next_button": 2,
    "scans_expected": 0,
}
SPLIT = vary(CONFIRM, table=_BETWEEN)
WON = vary(
    SPLIT,
    table={
        "seats": _seats(
            {
                3: _shown("Qc Jd", "Straight, king high", "Kh Qc Jd Td 9s", won=chips(24_825)),
                5: _shown("Ah Ad", "Pair, aces", "Ah Ad Kh Td 9s", status="out", stack=0),
            },
            status="folded",
        ),
        "awards": (
            AwardView(pot="Pot", seat=3, name="Priya", amount=chips(24_825), hand_name="Straight, king high"),
        ),
    },
)
_NO_HAND = {"turn": None, "board": (), "board_due": 0, "pot": 0, "pots": (), "echo": "", "seats": _seats({})}
WAITING = vary(
    FLOP,
    clock={"status": "waiting", "level": 1, "seconds_left": 1200},
    table=_BETWEEN
    | _NO_HAND
    | {"hand_number": 0, "seats": _seats({})[:6], "prompt": "Press CLOCK to start."},
)
CLOCK = vary(
    FLOP, table=_BETWEEN | _NO_HAND | {"tracking": "clock", "prompt": "SEAT, then FOLD, for a bust."}
)

_BIG = chips(1_250_000)
STRESS = vary(
    FLOP,
    clock={
        "level": 28,
        "seconds_left": 5025,
        "seconds": 7200,
        "blinds": blinds(150_000, 300_000),
        "next_blinds": blinds(1_000_000, 2_000_000),
        "seconds_to_break": 12_225,
    },
    event={
        "title": "Mistrzostwa Świętokrzyskiego Klubu Pokerowego, edycja jesienna",
        "entrants": 1200,
        "players_left": 10,
        "average_stack": chips(8_888_888),
        "payouts": tuple(_BIG // n // 100 * 100 for n in range(1, 13)),
    },
    table={
        "seat_count": 10,
        "pot": chips(48_888_000),
        "board": ("Kh", "9s", "Td", "??", "4c"),
        "board_due": 5,
        "shot_clock_seconds": 8,
        "blinds": blinds(150_000, 300_000),
        "turn": TurnView(
            seat=7, to_call=_BIG * 3, min_raise_to=_BIG * 6, max_raise_to=_BIG * 7, raising=True
        ),
        "pots": tuple(
            PotView(
                title=f"Side pot {n}" if n else "Main pot",
                amount=_BIG * (5 - n),
                seats=tuple(range(n + 1, 11)),
            )
            for n in range(3)
        ),
        "seats": tuple(
            SeatView(
                seat=n,
                name=name,
                stack=chips(8_888_888),
                face_down=2,
                bet=_BIG * 3,
                status="live" if n % 4 else "all-in",
                did="Raise" if n % 4 else "All in",
            )
            for n, name in enumerate(LONG_NAMES, 1)
        ),
    },
)
_HOLES = ("Ac Ad", "As Ah", "2c 2d", "3c 3d", "5c 5d", "6c 6d", "7c 7d", "8c 8d", "Jc Jd", "Qc Qd")
STRESS_CONFIRM = vary(
    STRESS,
    table={
        "phase": "confirm",
        "turn": None,
        "shot_clock_seconds": None,
        "board": CONFIRM.view.table.board,
        "prompt": CONFIRM.view.table.prompt,
        "proved": ("Ac", "Ad"),
        "seats": tuple(
            SeatView(
                seat=n,
                name=name,
                stack=chips(8_888_888),
                **_shown(hole, "Three of a kind, queens", f"{hole} Kh Td 9s", won=_BIG * (n < 5)),
            )
            for n, (name, hole) in enumerate(zip(LONG_NAMES, _HOLES, strict=True), 1)
        ),
        "awards": tuple(
            AwardView(pot=f"Side pot {n}", seat=n, name=LONG_NAMES[n - 1], amount=_BIG) for n in range(1, 5)
        ),
    },
)

_RULING = "The card is shown to the table and becomes the burn; the player gets the next card dealt."
_REPAIRS = (
    "Misdeal",
    "Exposed card",
    "Early board",
    "Missed scan",
    "Extra scan",
    "Count a stack",
    "Adjust a stack",
    "Move the button",
    "Dead hand",
    "Go back",
)
_PLACES = tuple(
    PlaceView(name=name, place=n, prize=chips({1: 300, 2: 180, 3: 120}.get(n, 0)))
    for n, name in enumerate(LONG_NAMES, 1)
)

SCENES = {
    "welcome": Scene(
        view=None,
        pad=PadView(
            title="Pick a house",
            text="Press its number. You can change the rules later.",
            choices=(
                Choice(key=Key.D1, label="Standard", detail="No-limit hold'em, 20-minute levels."),
                Choice(key=Key.D2, label="Pub league", detail="Short levels and no re-buys."),
            ),
        ),
    ),
    "naming": vary(
        WAITING,
        table={"phase": "seating", "seats": _seats({})[:1]},
        pad={
            "title": "Who is in seat 2?",
            "text": "Type a name, then press OK.",
            "entry": "Zoë",
            "typing": True,
        },
    ),
    "waiting": WAITING,
    "flop": FLOP,
    "confirm": CONFIRM,
    "won": WON,
    "split": SPLIT,
    "paused": vary(FLOP, clock={"status": "paused"}),
    "last-minute": vary(FLOP, clock={"seconds_left": 41}, pad={"entry": "7,200"}),
    "holding": vary(FLOP, clock={"seconds_left": None, "next_blinds": None, "seconds_to_break": None}),
    "break": vary(
        WON, clock={"on_break": True, "seconds_left": 431, "seconds": 600}, table={"phase": "break"}
    ),
    "button": vary(
        FLOP, table=_NO_HAND | {"tracking": "button", "scans_expected": 0, "seats": _seats({}, status="live")}
    ),
    "clock": CLOCK,
    "clock-paused": vary(CLOCK, clock={"status": "paused"}),
    "finished": vary(WON, event={"finished": True, "places": _PLACES}, table={"phase": "finished"}),
    "trouble": vary(
        FLOP,
        table={
            "announcement": "Exposed card: the seven of clubs is the burn.",
            "floor_call": "",
            "in_doubt": True,
            "scans_seen": 3,
        },
        pad={"error": "The least raise is TO 6,000. Key that or more, or press CALL."},
        faults={"Shoe": "It is unplugged. Plug it back in, or key the cards with CARD."},
        not_saving="The disk is full.",
    ),
    "keying": vary(
        FLOP,
        pad={
            "title": "Key a card",
            "text": "Rank, then suit.",
            "entry": "Seat 4",
            "cards": ("Qs", "??"),
            "relabelled": {Key.FOLD: "Clubs", Key.CHECK: "Diamonds", Key.CALL: "Hearts", Key.BET: "Spades"},
        },
    ),
    "fix": vary(
        FLOP,
        pad={
            "title": "Fix",
            "text": "Press a number, or CLR to go back.",
            "choices": tuple(
                Choice(key=key, label=label, detail=_RULING)
                for key, label in zip(Key, _REPAIRS, strict=False)
            ),
        },
    ),
    "dead-devices": vary(
        FLOP,
        faults={
            "shoe": "Nothing is at /dev/serial/by-path/usb-0:1.2. Plug it in, or key the cards with CARD.",
            "muck": "It does not answer. Check that its switches are set to HSU, and that TX goes to RX.",
            "panel": "It has been silent for two seconds. Check its USB cable, and use the keyboard now.",
        },
    ),
    "unread": vary(
        FLOP,
        table={
            "tracking": "bets",
            "phase": "showdown",
            "turn": None,
            "street": "river",
            "board": ("??",) * 5,
            "board_due": 5,
            "scans_expected": 0,
            "prompt": "Key the winner's seat, then WIN.",
            "seats": _seats({3: _live(did="Call"), 5: _live(did="Bet")}, status="folded", did="Fold"),
        },
    ),
    "neighbours": vary(
        FLOP, table={"turn": None, "seats": _seats({}, **_live(did="Call", bet=chips(600)))[:3]}
    ),
    "stress": STRESS,
    "stress-confirm": STRESS_CONFIRM,
    "stress-paid": vary(STRESS_CONFIRM, table=_BETWEEN),
}
