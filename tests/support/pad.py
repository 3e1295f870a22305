"""A keypad on the real engine, worked by the words printed on its keys."""

from contextlib import suppress
from functools import cache, partial

from tablectl.files.house_file import load_house, presets
from tablectl.files.keymap_file import load_keymap
from tablectl.files.script import parse_line
from tablectl.files.season import not_counted
from tablectl.model.amounts import as_number
from tablectl.model.commands import Careful, ConfirmShowdowns
from tablectl.model.keys import Key
from tablectl.model.refusal import Refusal
from tablectl.rules.night import desk_view, open_night, public_view, step
from tablectl.ui.keypad.host import Offer
from tablectl.ui.keypad.pad import Pad

KEYBOARD = load_keymap().keyboard
KEY_NAMES = {"\r": "return", "\b": "backspace", " ": "space"}
house = cache(load_house)


class Rig:
    """Stands in for the keypad's box, and presses its keys."""

    dealer_screen = "none"
    system = None

    def __init__(self, houses=None):
        self._houses = houses or sorted(presets(), key=lambda preset: preset[0] != "standard")
        self.night = None
        self.pad = Pad(self, self)
        # Accepted from the pad.
        self.sent = []
        self.presses = 0

    def view(self):
        return self.night and public_view(self.night)

    def submit(self, command):
        self.night = step(self.night, command).night
        self.sent.append(command.command if isinstance(command, Careful) else command)

    def houses(self):
        return [Offer(title, partial(house, name)) for name, title in self._houses]

    def open_house(self, rules):
        """A house, or a preset's name."""
        rules = house(rules) if isinstance(rules, str) else rules
        self.night = step(open_night(rules), ConfirmShowdowns(True)).night

    def regulars(self, typed):
        return ()

    def not_counted(self):
        return not_counted(self.view().event, self.night.house.league.points != "none")

    def save_event(self, rules, *, replacing):
        raise Refusal("not_saved", "There is no data folder.")

    def needs(self):
        return desk_view(self.night).needs

    def deals(self):
        return desk_view(self.night).deals

    def check_director_pin(self, pin):
        raise Refusal("no_desk", "There is no desk.")

    def desk_is_open(self):
        raise Refusal("no_desk", "There is no desk.")

    @property
    def screen(self):
        return self.pad.view()

    @property
    def table(self):
        return self.view().table

    @property
    def stacks(self):
        return {seat.seat: as_number(seat.stack) for seat in self.table.seats}

    def seat(self, number):
        return next(seat for seat in self.table.seats if seat.seat == number)

    def run(self, lines):
        """Script lines, parted by semicolons, that do not come through the pad."""
        for command in filter(None, map(parse_line, lines.split(";"))):
            self.night = step(self.night, command).night
        return self

    def try_line(self, line):
        if self.night:
            with suppress(Refusal):
                self.run(line)

    def keys(self, words, *, refusable=False):
        """`FOLD+` is a long press."""
        for word in words.split():
            key = Key(word.removesuffix("+"))
            self.pad.press(key)
            self.presses += 1
            if word.endswith("+"):
                self.pad.hold(key)
            assert refusable or not self.screen.error, f"{word} in {words}: {self.screen.error}"
        return self

    def refused(self, words):
        """The error left by these keys, which must have changed nothing."""
        before = self.night
        error = self.keys(words, refusable=True).screen.error
        assert self.night is before
        return error

    def type(self, text):
        """On a computer keyboard, with the standard key map."""
        for character in text:
            self.pad.press(KEYBOARD.get(KEY_NAMES.get(character, character.lower())), character)
        return self


def table_of(players, tracking="bets", house="standard"):
    """P1, P2 and so on, between hands, with the button on seat 1 and the clock running."""
    rig = Rig()
    rig.open_house(house)
    seats = "; ".join(f"seat {seat} P{seat}" for seat in range(1, players + 1))
    return rig.run(f"{seats}; track {tracking}; button 1; start")
