"""A live box with a stand-in for the web app, worked by the words on its keys."""

import random

from msgspec.structs import replace

from tablectl.devices.inputs import KeyPress
from tablectl.files.script import parse_line
from tablectl.files.table_settings import TableSettings
from tablectl.model.keys import Key
from tablectl.runtime.box import TableBox
from tablectl.runtime.session import Session
from tablectl.runtime.system.link import SystemLink


class FakeWebControl:
    def __init__(self, *, first_start=False):
        self.opened, self.pin = False, None if first_start else "482916"

    system = SystemLink(None)

    def url(self):
        return "http://192.168.1.23:8080/" if self.opened else "http://127.0.0.1:8080/"

    def problem(self):
        return ""

    def is_open(self):
        return self.opened

    def set_open(self, is_open):
        self.opened = is_open

    def lacks_director_pin(self):
        return self.pin is None

    def check_director_pin(self, pin):
        return pin == self.pin

    def set_director_pin(self, pin):
        self.pin = pin


class Evening:
    def __init__(self, house, layout="separate", web_control=None, data=None):
        settings = TableSettings()
        settings = replace(settings, screen=replace(settings.screen, layout=layout))
        self.now, self.web_control, self.session = 0.0, web_control or FakeWebControl(), Session(data)
        self.box = TableBox(
            self.session, settings, lambda: self.now, random.Random(1), house, web_control=self.web_control
        )

    @property
    def scene(self):
        return self.box.take(None).scene_at(self.now)

    def run(self, lines):
        for line in lines.split(";"):
            self.box.submit(parse_line(line))
        return self

    def keys(self, words):
        for word in words.split():
            self.box.take(KeyPress(key=Key(word), at=self.now))
        return self
