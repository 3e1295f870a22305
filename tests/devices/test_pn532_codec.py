import random

import pytest

from tablectl.devices.pn532 import commands
from tablectl.devices.pn532.frames import LONGEST_BODY, FrameCodec, Signal, encode
from tablectl.sim.pn532_chip import SimChip
from tablectl.sim.reader_faults import Field

REAL_REPLY = bytes.fromhex("D5 4B 01 01 00 04 08 04 1A DA 74 44")


@pytest.mark.parametrize(
    ("body", "frame"),
    [
        (b"\xd4\x02", "00 00 FF 02 FE D4 02 2A 00"),
        (b"\x7f", "00 00 FF 01 FF 7F 81 00"),
        (commands.SAM_NORMAL, "00 00 FF 05 FB D4 14 01 14 01 02 00"),
        (commands.THREE_TRIES, "00 00 FF 06 FA D4 32 05 FF 01 02 F3 00"),
        (commands.FIELD_OFF, "00 00 FF 04 FC D4 32 01 00 F9 00"),
        (commands.FIELD_ON, "00 00 FF 04 FC D4 32 01 01 F8 00"),
        (commands.LIST_ONE, "00 00 FF 04 FC D4 4A 01 00 E1 00"),
        (commands.LIST_TWO, "00 00 FF 04 FC D4 4A 02 00 E0 00"),
        (commands.DESELECT, "00 00 FF 03 FD D4 44 00 E8 00"),
    ],
)
def test_known_frames(body, frame):
    assert encode(body) == bytes.fromhex(frame)
    assert FrameCodec().feed(bytes.fromhex(frame)) == [body]


def test_frames_come_whole_from_single_bytes():
    bodies = [
        REAL_REPLY,
        b"\xd5" + Signal.ACK.value,
        b"\xd4" + bytes(range(254)),
        b"\xd4".ljust(LONGEST_BODY),
    ]
    stream = Signal.ACK.value + b"".join(map(encode, bodies)) + Signal.NACK.value
    codec = FrameCodec()
    assert [frame for byte in stream for frame in codec.feed(bytes([byte]))] == [
        Signal.ACK,
        *bodies,
        Signal.NACK,
    ]


def test_no_changed_byte_gives_another_body():
    frame = encode(REAL_REPLY)
    for at in range(len(frame)):
        for byte in range(256):
            found = FrameCodec().feed(frame[:at] + bytes([byte]) + frame[at + 1 :])
            assert all(each == REAL_REPLY for each in found if isinstance(each, bytes))


def test_the_next_good_frame_is_found_after_noise():
    rng, codec = random.Random(1), FrameCodec()
    for _ in range(500):
        unfinished = encode(b"\xd5" + rng.randbytes(rng.randrange(20, LONGEST_BODY)))[: rng.randrange(20)]
        for noise in rng.randbytes(rng.randrange(600)), bytes(rng.choices(b"\0\xff\1", k=40)), unfinished:
            codec.feed(noise)
            assert len(codec.pending) < LONGEST_BODY + 8
        assert codec.feed(encode(REAL_REPLY))[-1] == REAL_REPLY


def test_listings():
    assert commands.listed(REAL_REPLY) == ["1ADA7444"]
    assert commands.listed(b"\xd5\x4b\x00") == []
    assert commands.listed(REAL_REPLY + b"\x00") is None
    assert all(commands.listed(REAL_REPLY[:end]) is None for end in range(len(REAL_REPLY)))


def test_random_listings_give_only_whole_uids():
    rng = random.Random(2)
    replies = (
        b"\xd5\x4b" + bytes(rng.choices(b"\0\1\2\4\7\x20", k=rng.randrange(24))) for _ in range(20_000)
    )
    lengths = {len(uid) // 2 for reply in replies for uid in commands.listed(reply) or ()}
    assert lengths == {4, 7}


def chip_with(*uids):
    chip = SimChip(Field())
    chip.answer(commands.SAM_NORMAL)
    for uid in uids:
        chip.field.put(uid)
    return chip


@pytest.mark.parametrize("bank_card", ["01020304", "1ADA7444"])
def test_a_bank_card_is_read_with_its_ats_or_without(bank_card):
    chip = chip_with("01020304", "1ADA7444")
    chip.bank_cards.add(bank_card)
    with_ats = chip.answer(commands.LIST_TWO)
    chip.answer(commands.NO_SESSIONS)
    without = chip.answer(commands.LIST_TWO)
    assert len(with_ats) > len(without)
    assert commands.listed(with_ats) == commands.listed(without) == ["01020304", "1ADA7444"]


def test_simulated_tags_keep_the_type_a_states():
    chip, nothing = chip_with("1ADA7444", "E004010203040506"), b"\xd5\x4b\x00"
    chip.answer(bytes.fromhex("D4 32 05 FF 01 00"))
    assert [chip.answer(commands.LIST_ONE) for _ in range(3)] == [REAL_REPLY, nothing, REAL_REPLY]
    chip.answer(commands.DESELECT)
    assert [chip.answer(commands.LIST_ONE) for _ in range(2)] == [nothing, nothing]
    chip.answer(commands.FIELD_OFF)
    assert chip.answer(commands.LIST_ONE) == REAL_REPLY
