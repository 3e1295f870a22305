"""The Pico's pins, by GP number. Plain constants, so that CPython can check the wiring against them.

All switches share one matrix. The columns are pulled up and one row at a time is driven low, so each
switch's diode has its cathode (the band) towards the row.
"""

KEYPAD_ROWS = (0, 1, 2, 3)
SEAT_ROWS = (4, 5, 6, 7)
COLUMNS = (8, 9, 10, 11, 12, 13, 14, 15)
PIXELS = 16
# An active buzzer, which sounds while this pin is high.
BUZZER = 17

SEATS = 10
# A button's position is 3 * (seat - 1) plus its place here. It joins SEAT_ROWS[position // 8] to
# COLUMNS[position % 8].
SEAT_BUTTONS = ("fold", "call", "floor")
