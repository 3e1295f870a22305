"""Simulated ticks, which wrap as a Pico's do."""

import world

_PERIOD = 1 << 30
sleep_ms = world.turn


def ticks_ms():
    return world.ticks


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_us(microseconds):
    pass
