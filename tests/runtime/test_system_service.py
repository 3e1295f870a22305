"""The service that runs as root, through its socket, against stand-in programs."""

import io
import json
import socket
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tablectl.model.refusal import Refusal
from tablectl.runtime.local_time import local_time
from tablectl.runtime.system import messages as m
from tablectl.runtime.system.memory import Memory
from tablectl.runtime.system.wifi import GRACE_SECONDS, RETRY_SECONDS
from tests.support.system import PASSWORD, disk, machine_in

CROWN = "The Crown: bar"


@pytest.fixture
def machine(tmp_path):
    with machine_in(tmp_path / "root") as machine:
        yield machine


def refused(machine, operation, body=None):
    with pytest.raises(Refusal) as caught:
        machine.link.ask(operation, body)
    return caught.value.message


def upload(machine, package):
    return machine.link.ask(m.Upload(len(package)), io.BytesIO(package)).code


def test_with_no_network_it_starts_a_wpa2_hotspot_with_a_lasting_password_of_its_own(machine, tmp_path):
    assert not machine.wait().wifi.hotspot
    wifi = machine.wait(GRACE_SECONDS).wifi
    profile = machine["profiles"][machine["active"]]
    assert (profile["ssid"], profile["psk"], profile["proto"]) == (wifi.hotspot, wifi.password, "rsn;")
    assert len(wifi.password) == 12
    assert [each.name for each in wifi.nearby] == [CROWN, "Guest", "Staff"]
    assert wifi.password not in str(machine["calls"])
    machine.restart_service()
    assert machine.wait().wifi.password == wifi.password
    with machine_in(tmp_path / "other") as other:
        assert other.wait(GRACE_SECONDS).wifi.password not in ("", wifi.password)


def test_a_cable_needs_no_hotspot_until_it_is_pulled(machine):
    machine.set(cable=True)
    assert machine.wait(600).wifi == m.WifiStatus(has_radio=True, cable=True)
    machine.set(cable=False)
    assert machine.wait(GRACE_SECONDS).wifi.hotspot
    machine.set(cable=True, guests=True)
    assert machine.wait(GRACE_SECONDS).wifi.hotspot
    machine.set(guests=False)
    assert not machine.wait(GRACE_SECONDS).wifi.hotspot


def test_a_wrong_password_comes_back_to_the_hotspot_and_the_right_one_joins(machine):
    machine.wait(GRACE_SECONDS)
    wifi = machine.do(m.Join(CROWN, "not the one")).wifi
    assert wifi.hotspot
    assert not wifi.saved
    assert "password was not accepted" in wifi.failure
    assert "out of reach" in machine.do(m.Join("--help\\;[x]", "whatever1")).wifi.failure
    wifi = machine.do(m.Join(CROWN, PASSWORD)).wifi
    assert (wifi.joined, wifi.hotspot, wifi.password, wifi.failure) == (CROWN, "", "", "")
    # A later mistake costs neither the network nor its saved password.
    wifi = machine.do(m.Join(CROWN, "not the one")).wifi
    assert (wifi.joined, bool(wifi.failure)) == (CROWN, True)
    assert not [text for text in ("words", "not the one", "Crown", "--help") if text in str(machine["calls"])]
    wifi = machine.do(m.Forget(CROWN)).wifi
    assert (wifi.saved, bool(wifi.hotspot)) == ((), True)
    assert not list(machine.root.glob("etc/NetworkManager/*/*"))


def test_the_phone_has_its_answer_before_the_network_changes(machine):
    machine.wait(GRACE_SECONDS)
    machine.link.ask(m.Join("Guest"))
    assert machine.wait(1).wifi.hotspot
    assert "Wait for that" in refused(machine, m.Join("Guest"))
    assert machine.wait(1).wifi.joined == "Guest"


def test_away_from_its_network_it_offers_the_hotspot_and_goes_back_once_nobody_is_on_it(machine):
    machine.wait()
    machine.do(m.Join("Guest"))
    air = machine["air"]
    machine.set(air={}, active="")
    assert machine.wait(GRACE_SECONDS).wifi.hotspot
    machine.set(air=air, guests=True)
    assert machine.wait(RETRY_SECONDS).wifi.hotspot
    machine.set(guests=False)
    assert machine.wait(RETRY_SECONDS).wifi.joined == "Guest"


def test_it_offers_the_hotspot_though_network_manager_has_not_noticed_that_the_network_is_gone(machine):
    machine.wait()
    machine.do(m.Join("Guest"))
    machine.set(air={})
    assert machine.wait(GRACE_SECONDS).wifi.hotspot


def test_a_hotspot_that_was_asked_for_outlasts_a_restart(machine):
    machine.wait()
    machine.do(m.Join("Guest"))
    guest = machine["active"]
    assert machine.do(m.UseHotspot()).wifi.hotspot
    machine.set(active=guest)
    machine.restart_service()
    assert machine.wait().wifi.hotspot
    assert machine.wait(RETRY_SECONDS).wifi.hotspot
    machine.do(m.Join("Guest"))
    assert machine.wait(RETRY_SECONDS).wifi.joined == "Guest"


def test_bad_arguments_run_nothing(machine):
    machine.wait(GRACE_SECONDS)
    before = machine["calls"]
    for operation, words in [
        (m.Join("a\nb", "password"), "1 to 32"),
        (m.Join("é" * 17, "password"), "1 to 32"),
        (m.Join(CROWN, "short"), "8 to 63"),
        (m.Join(CROWN), "8 to 63"),
        (m.Join(CROWN, "password\n[ipv4]"), "8 to 63"),
        (m.Join("Staff", "password"), "user name"),
        (m.SetPlace("GB", "../../etc/passwd"), "from the lists"),
        (m.SetPlace("--", "Europe/London"), "from the lists"),
        (m.SetClock(0), "year"),
        (m.Install(""), "No upgrade is waiting"),
        (m.Upload(m.LARGEST_PACKAGE + 1), "not a tablectl package"),
        (m.Power("halt"), "did not understand"),
    ]:
        assert words in refused(machine, operation)
    for line in (b"", b"\xff", b'{"type":"Run"}', b'{"type":"Look","also":1}', b"[" * 4000):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(machine.socket))
            connection.sendall(line + b"\n")
            assert "did not understand" in msgspec.json.decode(connection.recv(999))["error"]
    assert machine["calls"] == before


def test_a_missing_radio_or_program_is_named(machine):
    machine.set(radio=False)
    machine.wait(GRACE_SECONDS)
    assert "no Wi-Fi" in refused(machine, m.Scan())
    (machine.root / "bin/nmcli").unlink()
    assert "cannot run nmcli" in machine.wait().wifi.failure


def test_the_time_is_set_and_then_trusted_and_the_radio_learns_its_country_at_each_start(machine):
    assert local_time(machine.root) is None
    machine.do(m.SetPlace("IE", "Europe/Dublin"))
    machine.do(m.SetClock(1_800_000_000))
    assert (machine["set-time"], machine["timesyncd"]) == ("2027-01-15 08:00:00 UTC", "start")
    assert local_time(machine.root)
    machine.set(country="")
    machine.restart_service()
    assert (machine.wait().zone, machine["country"]) == ("Europe/Dublin", "IE")


def test_only_a_spare_usb_stick_is_offered_and_it_is_only_renamed(machine):
    boot = [disk("/dev/sda1", "vfat", "bootfs"), disk("/dev/sda2", "ext4", mountpoint="/")]
    machine.set(
        disks=[
            disk("/dev/mmcblk0", children=[disk("/dev/mmcblk0p1", "vfat")]),
            disk("/dev/sda", tran="usb", children=boot),
            disk("/dev/sdb", tran="usb", children=[disk("/dev/sdb1", "exfat", "PHOTOS")]),
            disk("/dev/sdc", "ntfs", tran="usb"),
        ]
    )
    assert [(d.device, d.usable) for d in machine.wait().drives] == [("/dev/sdb1", True), ("/dev/sdc", False)]
    assert "no longer" in refused(machine, m.StartCopy("/dev/sda1"))
    assert "format it" in refused(machine, m.StartCopy("/dev/sdc"))
    switch, other = machine.root / "etc/tablectl/mirror.env", machine.root / "other"
    switch.symlink_to(other)
    machine.do(m.StartCopy("/dev/sdb1"))
    assert [call for call in machine["calls"] if "/dev/sdb1" in call] == [
        ["exfatlabel", "/dev/sdb1", "TABLECTL"],
        ["udevadm", "trigger", "--settle", "/dev/sdb1"],
    ]
    assert (switch.read_text(), other.exists()) == ("TABLECTL_MIRROR=/media/tablectl/stick\n", False)
    machine.do(m.StopCopy())
    assert not switch.exists()


def test_only_a_whole_newer_tablectl_package_for_this_processor_is_kept(machine):
    for package, words in [
        (b"PK\x03\x04", "not a tablectl package"),
        (machine.package(name="other"), "not a tablectl package"),
        (machine.package(architecture="s390x"), "is for s390x"),
        (machine.package("0.1.0"), "Send a newer one"),
        (machine.package("0.0.9"), "Send a newer one"),
        (machine.package()[:50_000], "cut short"),
    ]:
        assert words in refused(machine, m.Upload(len(package)), io.BytesIO(package))
        assert not list(machine.root.glob("var/lib/*/*.deb"))


def test_an_upgrade_needs_its_code_and_its_outcome_outlasts_the_restart(machine):
    code = upload(machine, machine.package())
    assert "Nothing was installed" in refused(machine, m.Install(code + "0"))
    assert not machine["upgrading"]
    assert machine.do(m.Install(code)).upgrade == m.UpgradeStatus(installing="0.2.0")
    assert "Leave the power on" in refused(machine, m.Power("off"))
    assert "Leave the power on" in refused(machine, m.Upload(0))
    machine.run_upgrade_unit()
    machine.restart_service()
    assert machine.wait().upgrade == m.UpgradeStatus(outcome="Version 0.2.0 is installed.")


@pytest.mark.parametrize(
    ("left", "words"), [("installed 0.1.0", "still has 0.1.0"), ("half-configured 0.2.0", "stopped part-way")]
)
def test_a_failed_upgrade_says_so_and_can_be_sent_again(machine, left, words):
    machine.do(m.Install(upload(machine, machine.package())))
    machine.set(upgrading=False, package=left)
    assert words in machine.wait().upgrade.outcome
    assert upload(machine, machine.package())


def test_it_starts_only_under_systemd():
    done = subprocess.run([sys.executable, "-m", "tablectl.runtime.system"], capture_output=True, text=True)
    assert (done.returncode, "Only systemd" in done.stderr) == (1, True)


def test_version_1_of_its_memory_opens_whole(tmp_path):
    sample = (Path(__file__).parents[1] / "samples/system-v1.json").read_bytes()
    (tmp_path / "system.json").write_bytes(sample)
    assert json.loads(sample).items() <= msgspec.to_builtins(Memory(tmp_path).stored).items()
