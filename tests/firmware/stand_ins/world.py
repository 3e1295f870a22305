"""The outside of a Pico under MicroPython's unix port. The test moves it on, one turn of the loop a line."""

import json
import os
import sys

_orders = open(int(os.getenv("ORDERS")))  # noqa: PTH123, SIM115
_answers = open(int(os.getenv("ANSWERS")), "w")  # noqa: PTH123, SIM115
levels = {}
pixels = []
ticks, closed = json.loads(_orders.readline())
fed = False


def turn(rest_ms):
    global ticks, closed, fed
    _answers.write(json.dumps([rest_ms, pixels, levels[17], fed]) + "\n")
    fed = False
    order = _orders.readline()
    if not order:
        sys.exit()
    ticks, closed = json.loads(order)
