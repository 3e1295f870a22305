"""A box's first night. Each step starts where the one before it ends."""

import re
import subprocess
import time
from urllib.parse import parse_qs

from image.boot_test.machine import CARD_BYTES, until
from image.boot_test.radios import VENUE, VENUE_PASSWORD
from tablectl.runtime.decks.pack import NEW_PACK

PIN, CARDS_PIN = "731905", "482016"
HAND = ("hand_number", "phase", "seats", "stacks", "pot", "board", "button", "to_act", "to_call")


def first_boot(room):
    room.switch_on()
    room.await_table()
    run, pid = room.machine.run, room.unit("MainPID")
    status = run(f"cat /proc/{pid}/status")
    assert re.search(r"^Seccomp:\s+2", status, re.M) and re.search(r"^CapEff:\s+0+$", status, re.M), status
    assert run(f"ps -o user= {pid}") == "tablectl"
    assert "/dev/dri/card0" in run(f"ls -l /proc/{pid}/fd")
    room.note(f"The table runs on {run('uname -m')}, in its sandbox, and holds the display.")
    size = int(run("df -B1 --output=size / | tail -n 1"))
    assert size > 0.9 * CARD_BYTES, size
    assert not run("ss -Hltn sport = 22; find /etc/ssh -name 'ssh_host*'")
    room.note(f"The system grew to {size / 2**30:.1f} GiB. SSH is off, and has no keys.")


def claim(room):
    address = room.join_hotspot()
    room.photograph("first-boot")
    room.await_page("/claim", "PIN")
    room.post("/claim", key=parse_qs(address.query)["key"][0], new_pin=PIN, new_pin_again=PIN)
    room.note("A phone joined the hotspot and claimed the box, by the TV's QR codes.")
    for days_ahead in (1, 0):
        phones = int(time.time()) + days_ahead * 86_400
        room.post("/desk/box/time", country="GB", zone="Europe/London", phone_epoch=phones * 1000)
        assert abs(int(room.machine.run("date +%s")) - phones) < 300
    assert room.machine.run("readlink /etc/localtime").endswith("Europe/London")
    until("the radio's country", lambda: "country GB" in room.machine.run("iw reg get"), 60)
    room.note("It set the country, time zone and time, forwards and back.")


def venue_wifi(room):
    room.radios.open_venue()
    room.press("FIX")
    room.post("/desk/box/wifi/join", name=VENUE, password="not the password")
    until("the hotspot to stop", lambda: "type AP" not in room.machine.run("iw dev wlan0 info"))
    failure = room.await_page("/desk/box/wifi", r"could not join[^<]*")[0]
    assert "password was not accepted" in failure, failure
    room.photograph("wrong-wifi-password")
    room.note(f"With a wrong password, it came back to its hotspot, and said: {failure}")
    room.post("/desk/box/wifi/join", name=VENUE, password=VENUE_PASSWORD)
    room.follow(r"^http://192\.168\.7\..*")
    room.radios.join(VENUE, VENUE_PASSWORD)
    room.await_page("/desk/box/wifi", f"is on <b><bdi>{VENUE}")
    room.photograph("venue-wifi")
    room.note("It joined the venue's Wi-Fi, and the phone found it there.")
    room.radios.close_venue()
    room.join_hotspot()
    room.await_page("/desk/box/wifi", "is on its own Wi-Fi")
    room.press("OK")
    room.note("When that Wi-Fi went, it fell back to its hotspot.")


def reader_and_deck(room):
    room.machine.plug_serial(room.shoe.path)
    until("the adapter", lambda: "usb" in room.machine.run("ls /dev/serial/by-path", check=False))
    until("the reader", lambda: "PN532" in room.post("/desk/box/devices/find")["echo"], 120)
    assert "pn532" in room.machine.run("cat /etc/tablectl/table.toml")
    room.note("It found a PN532 that was plugged in, and saved it in the settings.")
    room.post("/desk/box/decks/enrol", name="Red")
    room.deal(" ".join(NEW_PACK[:20]))
    room.photograph("enrolling")
    room.deal(" ".join(NEW_PACK[20:]))
    room.await_page("/desk/box/decks", "52 of 52")
    room.post("/desk/box/decks/stop")
    room.await_page("/desk/box/decks", "52 cards")
    room.note("It enrolled 52 cards.")


def usb_copy(room):
    stick = room.work / "stick"
    subprocess.run(["mkfs.vfat", "-C", stick, "65536"], stdout=subprocess.DEVNULL, check=True)
    room.machine.plug_stick(stick)
    device = room.await_page("/desk/box/stick", r'name="device" value="([^"]+)"')[1]
    room.post("/desk/box/stick/on", device=device)


def start_the_night(room):
    # No-limit hold'em as it comes, three players, the button at seat 1, and bets and cards.
    room.press("1 OK 00 3 OK OK 1 4 OK")
    room.await_state(phase="ready", tracking="cards", clock="running")


def half_a_hand(room):
    room.press("DEAL")
    room.await_state(phase="betting", hand_number=1, button=1)
    room.deal("As Kd 7c Ah Kc 2d")
    room.press("2 00 BET CALL CALL")
    # Keys wait for the emulated screen and cards do not, so the cards could overtake them.
    room.await_state(pot=600)
    room.deal("3s Ad 9h 4c")
    room.press("CHECK 5 00 BET")
    room.hand = room.await_state(board=["Ad", "9h", "4c"], to_act=1, to_call=500)
    room.photograph("before-the-power-cut")
    room.note("It dealt to the flop, from the keyboard and the shoe.")
    until("the USB copy", lambda: room.machine.run("find /media/tablectl/stick -type f"), 120)
    room.note("The night was copied to a USB stick.")


def memory(room):
    status = room.machine.run(f"cat /proc/{room.unit('MainPID')}/status /proc/meminfo")
    mib = {name: int(size) // 1024 for name, size in re.findall(r"^(\w+):\s+(\d+) kB", status, re.M)}
    room.note(
        f"Memory: the table has {mib['VmRSS']} MiB resident, {mib['RssAnon']} of it its own, and at most had "
        f"{mib['VmHWM']}. The whole system uses {mib['MemTotal'] - mib['MemAvailable']} of {mib['MemTotal']}."
    )
    assert room.unit("NRestarts") == "0"


def power_cut(room):
    room.machine.pull_the_plug()
    room.card.write("tablectl-pin.txt", f"{CARDS_PIN}\r\n".encode())
    room.switch_on()
    room.machine.plug_serial(room.shoe.path)
    room.machine.plug_stick(room.work / "stick")
    room.await_table()
    state = room.await_state(clock="paused")
    assert [state[key] for key in HAND] == [room.hand[key] for key in HAND], state
    room.photograph("after-the-power-cut")
    room.note("Killed in the hand, it came back in the same hand, paused.")
    assert "Started tablectl.service" in room.machine.run("journalctl --boot -1 --unit tablectl")
    room.note("It kept the log from before.")


def rest_of_the_hand(room):
    pot = room.hand["pot"]
    room.press("FOLD CALL")
    room.await_state(pot=pot + 500)
    room.deal("5s Jh")
    room.press("5 00 BET CALL")
    room.await_state(pot=pot + 1500)
    room.deal("6s Qd")
    room.press("CHECK CHECK SHOW SHOW")
    room.await_state(phase="confirm")
    room.photograph("showdown")
    room.press("OK")
    stacks = room.await_state(phase="ready")["stacks"]
    # Seat 2's aces were dealt before the power cut.
    assert stacks["2"] == room.hand["stacks"]["2"] + pot + 500, stacks
    room.note("It paid the pot to the cards that were dealt before the cut.")


def pin_from_the_card(room):
    room.press("MENU FIX")
    room.join_hotspot()
    room.press("OK")
    room.await_page("/sign-in", "PIN")
    assert "error" in room.phone.post("/sign-in", data={"pin": PIN}).json()
    room.post("/sign-in", pin=CARDS_PIN)
    assert not room.machine.run("find /boot/firmware -name 'tablectl-pin*'")
    room.note("It took a new PIN from a file on the card, and destroyed the file.")
    page = room.await_page("/desk/box/doctor", r"(?s).*Getting help")[0]
    findings = re.findall(r"<h2>([^<]*)</h2>\s*<p><b>([^<]*)", page)
    room.note(
        f"The doctor found: {'; '.join(f'{title} ({detail})' for title, detail in findings) or 'nothing'}"
    )


def upgrade(room):
    tree, package, before, pid = (
        room.work / "next",
        room.work / "next.deb",
        room.state(),
        room.unit("MainPID"),
    )
    subprocess.run(["dpkg-deb", "--raw-extract", room.out / "tablectl.deb", tree], check=True)
    control = tree / "DEBIAN/control"
    control.write_text(re.sub(r"(?m)^Version: .*", r"\g<0>.1", control.read_text()))
    build = ["dpkg-deb", "--root-owner-group", "-Zzstd", "--build", tree, package]
    subprocess.run(build, stdout=subprocess.DEVNULL, check=True)
    answer = room.post("/desk/box/upgrade", files={"file": package.read_bytes()})
    code = re.search(r">(\d{4})<", answer["html"])[1]
    room.press(f"MENU FIX 3 {' '.join(code)} OK")
    room.photograph("upgrading")
    until("the table to restart", lambda: room.unit("MainPID") != pid, 1800, 10)
    room.await_table()
    outcome = room.await_page("/desk/box/upgrade", r"Version \S+ is installed")[0]
    room.await_state(stacks=before["stacks"])
    room.await_page("/desk/box/decks", "52 cards")
    room.note(f"From a file sent by the phone: {outcome}, with the night, reader and deck kept.")


def shut_down(room):
    failed = room.machine.run("systemctl --failed --no-legend")
    assert not failed, failed
    save_journal(room)
    room.post("/desk/box/power", do="off")
    until("the box to switch off", room.machine.is_off)
    room.note("No unit had failed. It shut down from the phone.")


def save_journal(room):
    (room.results / "journal.log").write_text(room.machine.run("journalctl --no-hostname"))


STEPS = (
    first_boot,
    claim,
    venue_wifi,
    reader_and_deck,
    usb_copy,
    start_the_night,
    half_a_hand,
    memory,
    power_cut,
    rest_of_the_hand,
    pin_from_the_card,
    upgrade,
    shut_down,
)
