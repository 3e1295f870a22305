"""What the Pico runs at power-up."""

from time import sleep_ms

import micropython
from machine import WDT
from matrix import SCAN_MS
from panel import Panel
from usb_serial import UsbSerial

# The keypad's two top corners. Held at power-up, they leave the Pico at its prompt, to take new files.
SERVICE_KEYS = [0, 7]
WATCHDOG_MS = 2000


def main():
    panel = Panel()
    if sorted(panel.matrix.down) == SERVICE_KEYS:
        return
    # Otherwise a stray byte 03 would stop the program.
    micropython.kbd_intr(-1)
    port = UsbSerial()
    watchdog = WDT(timeout=WATCHDOG_MS)
    while True:
        port.write(panel.step(port.read()))
        watchdog.feed()
        sleep_ms(min(SCAN_MS, panel.rest_ms()))


main()
