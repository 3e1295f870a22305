import random

import pytest

from tablectl.devices.line_codec import LONGEST_LINE, LineCodec

UID = "040E3BD2286B85"


@pytest.mark.parametrize(
    ("spelling", "wire", "uid"),
    [
        ("hex", b"040E3BD2286B85\n", UID),
        ("hex", b"040e3bd2286b85\r", UID),
        ("hex", b"0x040e3bd2286b85\r\n", UID),
        ("hex", b" 04 0E 3B D2 28 6B 85 \r\n", UID),
        ("hex", b"04:0e:3b:d2:28:6b:85\n", UID),
        ("hex", b"04-0E-3B-D2-28-6B-85\n", UID),
        ("hex", b"4 E 3B D2 28 6B 85\n", UID),
        ("hex", b"Card UID: 04 0E 3B D2 28 6B 85\r\n", UID),
        ("hex", b"  UID Value: 0x4 0xE 0x3B 0xD2 0x28 0x6B 0x85\r\n", UID),
        ("hex", b"\x020102030405" + b"01\x03", "0102030405"),
        ("hex", b"\x020102030405" + b"01\r\n\x03", "0102030405"),
        ("hex", b"UID 040E3BD2286B85\n", UID),
        ("hex", b"In hex:  04 0E 3B D2 28 6B 85\r\n", UID),
        ("hex", b"UID tag : DE AD BE EF\n", "DEADBEEF"),
        ("hex", b"UID DE:AD:BE:EF:01\n", "DEADBEEF01"),
        ("hex-xor", b"Card UID: dd:17:38:0a:f8\r", "DD17380A"),
        ("hex", b"0450524228\n", "0450524228"),
        ("hex-xor", b"DD17380AF8\n", "DD17380A"),
        ("decimal", b"0450524228\r\n", "1ADA7444"),
    ],
)
def test_usual_spellings_whole_or_byte_by_byte(spelling, wire, uid):
    assert LineCodec(spelling).feed(wire) == [uid]
    codec = LineCodec(spelling)
    assert [found for byte in wire for found in codec.feed(bytes([byte]))] == [uid]


@pytest.mark.parametrize(
    ("spelling", "wire"),
    [
        ("hex", b"040E3BD2286B8\n"),
        ("hex", b"040E3B\n"),
        ("hex", b"04 0E 3B\xffD2 28 6B 85\n"),
        ("hex", b"04 0E 3B: ready\n"),
        ("hex", b"040E3BD2" + b" " * 200 + b"286B85\n"),
        ("hex", b"\x020102030405" + b"02\x03"),
        ("hex", b"\x0201020304\x02"),
        ("hex-xor", b"DD17380AF9\n"),
        ("decimal", b"9999999999\n"),
        ("decimal", b"1ADA7444\n"),
    ],
)
def test_a_damaged_line_is_never_guessed_at(spelling, wire):
    assert LineCodec(spelling).feed(wire) == [None]


@pytest.mark.parametrize(
    ("spelling", "good"), [("hex", b"1ADA7444"), ("hex-xor", b"1ADA7444F0"), ("decimal", b"0450524228")]
)
def test_random_bytes_stay_bounded_and_the_next_good_line_is_found(spelling, good):
    rng = random.Random(spelling)
    codec = LineCodec(spelling)
    for _ in range(1000):
        alphabet = rng.choice([range(256), b"0123456789abcdefx :-\r\n\x02\x03\x1c", b"0123456789", b"id :"])
        for uid in codec.feed(bytes(rng.choices(alphabet, k=rng.randrange(300)))):
            assert uid is None or bytes.fromhex(uid).hex().upper() == uid
        assert codec.pending <= LONGEST_LINE + 1
        assert codec.feed(b"\n" + good + b"\n")[-1] == "1ADA7444"
