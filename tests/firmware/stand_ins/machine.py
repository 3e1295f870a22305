import pins
import world

_ROWS = pins.KEYPAD_ROWS + pins.SEAT_ROWS


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP = range(4)

    def __init__(self, number, mode, pull=None, value=0):
        self._number, self._pull = number, pull
        if mode != Pin.IN:
            self.value(value)

    def value(self, level=None):
        if level is not None:
            world.levels[self._number] = bool(level)
            return None
        for row, column in world.closed:
            if pins.COLUMNS[column] == self._number and not world.levels[_ROWS[row]]:
                return 0
        return int(self._pull == Pin.PULL_UP)


class WDT:
    def __init__(self, timeout):
        pass

    def feed(self):
        world.fed = True
