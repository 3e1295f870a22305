"""What the people in the room have: the TV to look at, a phone, the keyboard, and cards for the shoe."""

import html
import json
import random
import re
import select
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from image.boot_test.machine import PATIENCE_SECONDS, Card, Machine, until
from image.boot_test.radios import Radios
from tablectl.sim.bench import new_deck
from tablectl.sim.pn532 import SimPn532
from tablectl.sim.reader_faults import Field

# The letters of model/keymap.toml, by QEMU's names for them.
_KEYS = {
    "OK": "ret",
    "CLR": "backspace",
    "DEAL": "spc",
    "00": "dot",
    "MENU": "m",
    "FIX": "x",
    "SHOW": "h",
    "CHECK": "k",
    "CALL": "c",
    "BET": "b",
    "FOLD": "f",
}


class Shoe(SimPn532):
    """A PN532 that answers by itself, and knows when it has been read."""

    def __init__(self, path: Path):
        super().__init__(path, Field())
        self._tags = {each.card: each.tag for each in new_deck("Red", random.Random(1)).cards}
        self._sent = b""
        threading.Thread(target=self._answer, daemon=True).start()

    def _answer(self):
        while True:
            select.select(self.descriptors(), [], [], 0.05)
            self.serve()

    def send(self, data):
        self._sent += data
        super().send(data)

    def pull(self, card):
        """Holds a card at the reader until the box has looked twice, so that one lost reply costs nothing."""
        tag, self._sent = self._tags[card], b""
        self.field.put(tag)
        until(f"the box to read {card}", lambda: self._sent.count(bytes.fromhex(tag)) >= 2, 60, 0.02)
        self.field.take(tag)
        time.sleep(0.6)


class Room:
    def __init__(self, out: Path, work: Path):
        self.out, self.work, self.results = out, work, out / "boot-test"
        self.card = Card(out / "tablectl.img.zst", work / "card")
        self.shoe = Shoe(work / "shoe")
        self.phone = httpx.Client(headers={"X-Tablectl": "1"}, timeout=PATIENCE_SECONDS, trust_env=False)
        self.machine = None
        self._boots = self._pictures = 0
        self._began = time.monotonic()

    def note(self, text):
        line = f"{time.strftime('%H:%M:%S', time.gmtime(time.monotonic() - self._began))}  {text}"
        print(line, flush=True)
        with (self.results / "report.txt").open("a") as report:
            print(line, file=report)

    def switch_on(self):
        self._boots += 1
        self.machine = Machine(self.card, self.work, self.results / f"console-{self._boots}.log")
        self.phone.base_url = f"http://127.0.0.1:{self.machine.port}"
        self.machine.await_shell()
        self.radios = Radios(self.machine)

    def await_table(self):
        until("the table", lambda: self.unit("ActiveState") == "active", pause=5)

    def unit(self, fact):
        return self.machine.run(f"systemctl show --value --property {fact} tablectl")

    def photograph(self, name):
        self._pictures += 1
        # OpenGL in emulated software takes seconds over a frame.
        time.sleep(10)
        self.machine.photograph(self.results / f"{self._pictures:02}-{name}.png")

    def scan(self, pattern):
        """Waits for a QR code on the TV that matches."""

        def look():
            self.machine.photograph(picture := self.work / "tv.png")
            codes = subprocess.run(["zbarimg", "--quiet", "--raw", picture], capture_output=True, text=True)
            return re.search(pattern, codes.stdout, re.M)

        return until(f"a QR code like {pattern}", look, 300, 3)

    def join_hotspot(self):
        """Follows the TV's two codes. Returns the address in the second."""
        self.radios.join(*self.scan(r"^WIFI:T:WPA;S:(.+);P:(.+);;").groups())
        return self.follow(r"^http://10\.42\..*")

    def follow(self, pattern):
        address = urlsplit(self.scan(pattern)[0])
        self.radios.visit(address.hostname)
        return address

    def page(self, path):
        """Its markup, or nothing while the box is out of reach."""
        try:
            return html.unescape(self.phone.get(path, timeout=30).raise_for_status().text)
        except httpx.TransportError:
            return ""

    def await_page(self, path, pattern):
        return until(f"“{pattern}” on {path}", lambda: re.search(pattern, self.page(path)), 240, 2)

    def post(self, path, files=None, **form):
        answer = self.phone.post(path, data=form, files=files).json()
        if "error" in answer:
            raise RuntimeError(f"{path} refused: {answer}")
        return answer

    def press(self, keys):
        for key in keys.split():
            self.machine.press(_KEYS.get(key, key))
            time.sleep(1.5)

    def deal(self, cards):
        for card in cards.split():
            self.shoe.pull(card)

    def state(self):
        """What the journal holds."""
        return json.loads(self.machine.run("tablectl status --json"))["state"]

    def await_state(self, **wanted):
        def look():
            state = self.state() or {}
            return all(state.get(key) == value for key, value in wanted.items()) and state

        return until(f"the state {wanted}", look, 180)
