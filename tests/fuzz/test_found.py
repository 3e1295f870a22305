"""Inputs with which the fuzzer once found a fault."""

import pytest

from benchmarks.fuzz.run import attempt

FOUND = [
    ("nmcli and dpkg", b"SSID,SIGNAL,SECURITY\nGuest:--:WPA2\n"),
    ("nmcli and dpkg", b"802-11-wireless.ssid\n"),
    ("root memory", rb'{"version":1,"hotspot":"a","password":"b","country":"\u0000"}'),
]


@pytest.mark.parametrize(("parser", "data"), FOUND)
def test_it_is_refused_or_fit_to_use(parser, data):
    assert attempt(parser, [data]).faults == {}
