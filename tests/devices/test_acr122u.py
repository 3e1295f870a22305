import random
from types import SimpleNamespace

import nfc.clf
import nfc.clf.acr122
import pytest
import usb.core

from tablectl.devices.pn532 import ccid
from tablectl.devices.pn532.usb_port import UsbPort
from tablectl.model.refusal import SetupError
from tablectl.sim.reader_faults import Field
from tests.support.chip_readers import CARDS, acr122u
from tests.support.sim.acr122u import SimAcr122u

REAL_REQUEST = bytes.fromhex("6f 09 00 00 00 00 00 00 00 00 ff 00 00 00 04 d4 4a 01 00")
REAL_REPLY = bytes.fromhex("80 0e 00 00 00 00 00 00 fe 00 d5 4b 01 01 04 00 08 04 82 ac b9 5d 90 00")


def test_known_messages():
    assert ccid.Message(ccid.TRANSFER, 0, REAL_REQUEST[10:]).encode() == REAL_REQUEST
    codec = ccid.CcidCodec([ccid.DATA_BLOCK])
    (reply,) = [message for byte in REAL_REPLY for message in codec.feed(bytes([byte]))]
    assert reply.payload == REAL_REPLY[10:]


def test_the_next_good_message_is_found_after_noise():
    rng, codec = random.Random(1), ccid.CcidCodec([ccid.DATA_BLOCK])
    for _ in range(300):
        codec.feed(rng.randbytes(rng.randrange(600)))
        assert len(codec.pending) < ccid.HEADER.size + ccid.LONGEST_PAYLOAD
        assert codec.feed(REAL_REPLY)[-1].payload == REAL_REPLY[10:]


def test_nfcpy_reads_the_simulator():
    sim = SimAcr122u(Field())
    handle = usb.core.find(backend=sim)
    with pytest.raises(usb.core.USBError, match="busy"):
        handle.write(0x02, REAL_REQUEST)
    handle.detach_kernel_driver(0)
    transport = SimpleNamespace(
        write=lambda frame: handle.write(0x02, frame),
        read=lambda timeout: bytearray(handle.read(0x82, 300, timeout)),
        manufacturer_name="ACS",
        product_name="ACR122U PICC Interface",
    )
    device = nfc.clf.acr122.init(transport)
    assert device.sense_tta(nfc.clf.RemoteTarget("106A")) is None
    sim.field.put(CARDS[0])
    assert device.sense_tta(nfc.clf.RemoteTarget("106A")).sdd_res.hex().upper() == CARDS[0]


def test_an_older_unit_has_its_replies_fetched():
    with acr122u() as reader:
        reader.sim.firmware.is_old = True
        reader.deal(CARDS[:3], 0.1)
        assert reader.arrived == CARDS[:3]


def test_a_replug_between_two_polls_is_survived():
    with acr122u() as reader:
        reader.run(0.1)
        reader.sim.unplug()
        reader.sim.plug()
        assert reader.sim.kernel_driver_attached
        reader.deal(CARDS[:1], 1.2)
        assert reader.arrived == CARDS[:1]
        assert not reader.sim.kernel_driver_attached


def test_it_is_chosen_by_usb_port(monkeypatch):
    sim, ports = SimAcr122u(Field()), {1: (1, 2), 2: (3,)}
    describe = sim.get_device_descriptor

    def at_its_own_port(address):
        descriptor = describe(address)
        descriptor.port_numbers = ports[address]
        return descriptor

    monkeypatch.setattr(sim, "enumerate_devices", lambda: list(ports))
    monkeypatch.setattr(sim, "get_device_descriptor", at_its_own_port)
    with pytest.raises(SetupError, match=r'"1-1.2" and "1-3". Give one'):
        UsbPort("any", sim)
    with pytest.raises(SetupError, match=r'port "2-1", only at "1-1.2" and "1-3"'):
        UsbPort("2-1", sim)
    UsbPort("1-1.2", sim).close()
    assert not sim.kernel_driver_attached


def test_a_reader_in_use_or_forbidden_names_the_fix():
    sim = SimAcr122u(Field())
    other = UsbPort("any", sim)
    with pytest.raises(SetupError, match="pcscd"):
        UsbPort("any", sim)
    other.close()
    UsbPort("any", sim).close()
    sim.permitted = False
    with pytest.raises(SetupError, match="udev"):
        UsbPort("any", sim)
