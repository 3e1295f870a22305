"""Version 1 stored labels. They become codes that show as the same labels."""

import pytest
from msgspec import json

from tablectl.model.events import HandRecorded
from tablectl.model.records import DEPARTURE_LABELS
from tablectl.storage.stored_log import decode_events

ACTIONS = [
    "Ante", "Small blind", "Big blind", "Straddle", "Post", "Dead money", "Bring-in", "Fold", "Check", "Call",
    "Bet", "Raise", "Away", "Dead hand", "Draw", "High", "Low", "Both", "Show", "Muck",
]  # fmt: skip
DEPARTURES = [
    "joker", "spread limit", "declaration", "ace-to-six low", "common card", "no bring-in",
    "exposed card kept", "chips taken out", "ruling",
]  # fmt: skip


@pytest.mark.parametrize("pot", ["Pot", "Main pot", "Side pot 1", "Side pot 10"])
@pytest.mark.parametrize("half", ["", ", high", ", low", ", first board", ", second board"])
def test_a_hand_from_version_1_reads_as_it_did(pot, half):
    stored = {
        "table": 1,
        "number": 1,
        "game": "holdem",
        "title": "Hold'em",
        "streets": ["Pre-flop"],
        "blinds": {"small": 100, "big": 200},
        "chip": 100,
        "button": 1,
        "players": [],
        "boards": [],
        "lines": [[0, 1, label, 0] for label in ACTIONS],
        "payments": [{"seat": 1, "amount": 300, "pot": pot + half}],
        "ending": "paid",
        "departures": DEPARTURES,
    }
    entry = json.encode([{"event": "handrecorded", "record": stored}])
    [(_, event)] = decode_events([(0, entry)], HandRecorded)
    assert [line.did for line in event.record.lines] == ACTIONS
    assert [DEPARTURE_LABELS[each] for each in event.record.departures] == DEPARTURES
    assert event.record.payments[0].pot == pot + half
