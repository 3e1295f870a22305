import queue
import sys
import threading

from tablectl.devices.rig import Rig
from tablectl.files.table_settings import TableSettings
from tablectl.model.keys import Key
from tablectl.sim.bench import Bench


def test_threads_deliver_keys_scans_and_unplugging_and_end_on_close():
    posted = queue.Queue()
    before = set(threading.enumerate())
    with Bench(1) as bench:
        rig = Rig(bench.settings, posted.put, bench.pin_factory)
        rig.start()
        try:
            assert [posted.get(timeout=10).problem for _ in range(3)] == [None] * 3
            bench.scan("Ac")
            assert posted.get(timeout=10).uid == bench.tags["Ac"]
            bench.reader.unplug()
            assert "Plug it in" in posted.get(timeout=10).problem
            bench.down(Key.CALL)
            assert posted.get(timeout=10).key is Key.CALL
        finally:
            rig.close()
    assert set(threading.enumerate()) <= before


def test_nothing_attached_posts_nothing(posted):
    rig = Rig(TableSettings(), posted.append)
    rig.poll()
    rig.close()
    assert posted == []


def test_without_lgpio_the_keypad_and_leds_say_what_to_install(bench, posted, monkeypatch):
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", None)
    rig = Rig(bench.settings, posted.append, clock=bench.clock)
    for _ in range(3):
        rig.poll()
        bench.clock.advance(2)
    rig.close()
    assert [(health.device, "python3-lgpio" in (health.problem or "")) for health in posted] == [
        ("shoe", False),
        ("keypad", True),
        ("seat LEDs", True),
    ]
