import os
import select
import shutil
import subprocess
import threading

import nfc.clf
import nfc.clf.pn532
import nfc.clf.transport
import pytest

from tablectl.sim.pn532 import SimPn532
from tablectl.sim.reader_faults import Field
from tests.support.chip_readers import CARDS, pn532


@pytest.fixture
def served(tmp_path):
    sim, done = SimPn532(tmp_path / "pn532", Field()), threading.Event()

    def serve():
        while not done.is_set():
            if not sim.serve():
                select.select(sim.descriptors(), [], [], 0.02)

    thread = threading.Thread(target=serve)
    thread.start()
    yield sim
    done.set()
    thread.join()
    sim.unplug()


@pytest.mark.skipif(not shutil.which("nfc-list"), reason="needs nfc-list, from Debian's libnfc-bin")
def test_libnfc_lists_the_simulators_tags(served):
    uids = [*CARDS[:3], "1ADA7444"]
    served.chip.bank_cards.add("1ADA7444")
    for uid in uids:
        served.field.put(uid)
    only_ours = {"LIBNFC_DEVICE": f"pn532_uart:{served.path.readlink()}", "LIBNFC_AUTO_SCAN": "false"}
    output = subprocess.check_output(
        ["nfc-list", "-t", "1"], env=os.environ | only_ours, text=True, timeout=30
    )
    listed = [line.split(":")[1].replace(" ", "").upper() for line in output.splitlines() if "UID" in line]
    assert sorted(listed) == sorted(uids)
    assert output.count("ATS:") == 1


def test_nfcpy_reads_the_simulator(served):
    device = nfc.clf.pn532.init(nfc.clf.transport.TTY(str(served.path)))
    assert device.sense_tta(nfc.clf.RemoteTarget("106A")) is None
    served.field.put(CARDS[0])
    assert device.sense_tta(nfc.clf.RemoteTarget("106A")).sdd_res.hex().upper() == CARDS[0]
    device.close()


def test_a_damaged_reply_is_asked_for_again_though_the_card_has_gone(tmp_path, monkeypatch):
    with pn532(tmp_path) as reader:
        uid = bytes.fromhex(CARDS[0])

        def damage_once(frame):
            if uid in frame and reader.field.look():
                reader.field.clear()
                return [frame.replace(uid, bytes(7))]
            return [frame]

        monkeypatch.setattr(reader.field.reader_faults, "pieces", damage_once)
        reader.deal(CARDS[:1], 0.1)
        assert reader.arrived == CARDS[:1]
