"""A floor with its real broker on loopback, and boxes with no display that join it."""

import random
import shutil
import ssl
import threading
import time
from contextlib import closing
from queue import SimpleQueue

import pytest
from paho.mqtt.client import Client, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion

from tablectl.devices.inputs import KeyPress
from tablectl.devices.thread_signals import Inbox
from tablectl.files.room_files import read_address
from tablectl.files.script import parse_line
from tablectl.files.table_settings import TableSettings
from tablectl.model.keys import Key
from tablectl.runtime.box import TableBox
from tablectl.runtime.room import broker, membership
from tablectl.runtime.room.network import Network
from tablectl.runtime.session import Session
from tests.support.live import TIMEOUT

needs_mosquitto = pytest.mark.skipif(
    not (broker.program() and shutil.which("openssl")), reason="needs mosquitto and openssl"
)


def until(condition):
    """Waits on other threads and processes, and returns what it waited for."""
    ends = time.monotonic() + TIMEOUT
    while not (found := condition()):
        assert time.monotonic() < ends, "It never happened."
        time.sleep(0.01)
    return found


class Box:
    """Its owner runs on a thread, and `scene` is what its screens would show."""

    def __init__(self, data):
        self.data, self.network, self._queue = data, Network(data), Inbox()
        self._running, self.scene = True, None
        self._thread = threading.Thread(target=self._own)
        self._thread.start()
        until(lambda: self.scene)

    def _own(self):
        with Session(self.data) as self.session, closing(self.network):
            rng, settings = random.Random(), TableSettings()
            self.box = TableBox(self.session, settings, time.monotonic, rng, network=self.network)
            self.scene = self.box.take(None).scene
            self.network.start(lambda: self._queue.put(None))
            while self._running:
                if job := self._queue.take(min(0.1, self.network.seconds_until_due())):
                    job()
                else:
                    self.scene = self.box.take(None).scene

    def close(self):
        self._running = False
        self._queue.put(None)
        self._thread.join()

    def _ask(self, job):
        answer = SimpleQueue()

        def run():
            try:
                self.scene = self.box.take(job()).scene
                answer.put(None)
            except Exception as error:
                answer.put(error)

        self._queue.put(run)
        if error := answer.get(timeout=TIMEOUT):
            raise error
        return self

    def take(self, item):
        return self._ask(lambda: item)

    def keys(self, words):
        for word in words.split():
            self.take(KeyPress(key=Key(word), at=time.monotonic()))
        return self

    def do(self, *lines):
        for line in lines:
            self._ask(lambda line=line: self.box.submit(parse_line(line)))
        return self

    @property
    def online(self):
        return bool(self.scene.view and self.network.member.joined and not self.scene.offline)

    @property
    def stacks(self):
        return {seat.name: seat.stack // 100 for seat in self.scene.view.table.seats}


def join(served, name, data):
    """The credentials, as `tablectl join` gets them."""
    return membership.join(data, read_address(served.url), served.host.invite(name))


def box_of(served, name, data):
    join(served, name, data)
    box = served.keep(Box(data))
    until(lambda: box.online)
    return box


class Listener:
    """A plain MQTT client, such as someone else's display."""

    def __init__(self, port, user, password, topic="#", tls=True):
        self.heard, self.answer, self.gone = [], None, False
        self.client = client = Client(
            CallbackAPIVersion.VERSION2, protocol=MQTTv5, reconnect_on_failure=False
        )
        if tls:
            client.tls_set(cert_reqs=ssl.CERT_NONE)
        if user:
            client.username_pw_set(user, password)
        client.on_message = lambda _, __, message: self.heard.append((message.topic, message.payload))
        client.on_disconnect = lambda *_: setattr(self, "gone", True)
        client.on_subscribe = lambda *_: setattr(self, "answer", "in")
        client.on_connect = lambda _, __, ___, reason, ____: (
            setattr(self, "answer", "refused") if reason.is_failure else client.subscribe(topic)
        )
        client.connect("127.0.0.1", port)
        client.loop_start()
        until(lambda: self.answer)

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()
