import logging

from tablectl.devices.inputs import DeviceHealth, TagArrived
from tablectl.devices.line_codec import LineCodec
from tablectl.devices.rig import Rig
from tablectl.model.card import DECK
from tablectl.model.keys import Key
from tablectl.sim.stepper import Stepper


def send(stepper, data):
    stepper.bench.reader.send(data)
    stepper.bench.reader.await_delivery()
    stepper.rig.poll()


def problems(posted):
    return [each.problem for each in posted if isinstance(each, DeviceHealth)]


def uids(posted):
    return [each.uid for each in posted if isinstance(each, TagArrived)]


def test_a_whole_deck_arrives_in_order_twice(stepper, bench, posted):
    for card in DECK * 2:
        stepper.scan(card)
    decks = bench.settings.load_decks()
    assert [decks.find(each.uid) for each in posted] == [("bench", card) for card in DECK * 2]


def test_resting_tags_arrive_once_until_they_have_left(stepper, bench, posted):
    pair = [bench.tags["Ac"], bench.tags["Kd"]]
    for _ in range(30):
        for uid in pair:
            send(stepper, f"{uid}\n".encode())
        stepper.jump(0.3)
    assert uids(posted) == pair
    stepper.jump(1)
    send(stepper, f"{pair[0]}\n".encode())
    assert uids(posted) == [*pair, pair[0]]


def test_garbage_is_reported_once_without_quoting_it_and_a_good_scan_clears_it(stepper, bench, posted):
    for _ in range(3):
        send(stepper, bench.tags["Ac"].encode() + b"\xff\n")
    stepper.scan("Kd")
    fault, cleared = problems(posted)
    assert "baud (9600)" in fault
    assert cleared is None
    assert uids(posted) == [bench.tags["Kd"]]
    assert bench.tags["Ac"] not in repr(posted)
    assert bench.tags["Kd"] not in repr(posted)


def test_a_greeting_does_not_stand_as_a_fault(stepper, posted):
    send(stepper, b"Reader ready\r\n")
    stepper.run(11)
    assert [problem is None for problem in problems(posted)] == [False, True]


def test_a_stray_byte_does_not_spoil_the_next_card(stepper, bench, posted):
    send(stepper, b"\xfe")
    stepper.run(0.5)
    stepper.scan("Ac")
    assert uids(posted) == [bench.tags["Ac"]]


def test_keys_go_on_while_the_reader_is_unplugged_and_it_reconnects(stepper, bench, posted):
    bench.reader.unplug()
    stepper.run(5)
    stepper.press(Key.FOLD)
    assert posted[-1].key is Key.FOLD
    bench.reader.plug()
    stepper.run(1.1)
    stepper.scan("Ac")
    fault, cleared = problems(posted)
    assert "Plug it in" in fault
    assert cleared is None
    assert uids(posted) == [bench.tags["Ac"]]


def test_a_reader_missing_at_boot_is_found_later(bench, posted):
    bench.reader.unplug()
    with Stepper(bench, posted.append) as stepper:
        assert str(bench.reader.path) in posted[0].problem
        bench.reader.plug()
        stepper.run(1.1)
        stepper.scan("2c")
    assert uids(posted) == [bench.tags["2c"]]


def test_a_port_in_use_says_so(stepper, bench):
    heard = []
    second = Rig(type(bench.settings)(readers=bench.settings.readers), heard.append)
    second.poll()
    second.close()
    assert "Another program" in heard[0].problem


def test_a_bug_in_a_driver_is_contained_and_logs_no_uid(stepper, bench, posted, monkeypatch, caplog):
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr(LineCodec, "feed", lambda self, data: int(data.replace(b" ", b"") + b"?"))
        stepper.scan("Ac")
    assert "ValueError" in caplog.text
    assert bench.tags["Ac"] not in caplog.text + repr(posted)
    stepper.run(1.1)
    stepper.scan("Kd")
    assert uids(posted) == [bench.tags["Kd"]]
