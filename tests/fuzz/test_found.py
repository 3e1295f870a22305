"""Inputs with which the fuzzer once found a fault."""

import pytest

from benchmarks.fuzz.run import attempt
from tablectl.files.json_limits import within_limits

FOUND = [
    ("nmcli and dpkg", b"SSID,SIGNAL,SECURITY\nGuest:--:WPA2\n"),
    ("nmcli and dpkg", b"802-11-wireless.ssid\n"),
    (
        "marks on nights",
        b'{"version":1,"results_only":[{"id":"a","date":"2026-03-05","title":"Pub League","season":"",'
        b'"finished":true,"places":[{"name":"Ann","place":1,"prize":18446744073709551616,"points":2}]}]}',
    ),
    ("root memory", rb'{"version":1,"hotspot":"a","password":"b","country":"\u0000"}'),
]


@pytest.mark.parametrize(("parser", "data"), FOUND)
def test_it_is_refused_or_fit_to_use(parser, data):
    assert attempt(parser, [data]).faults == {}


@pytest.mark.parametrize(
    ("data", "fits"), [(b"[[{}]]", True), (b"[[[[]]]]", False), (b"[[],[[],[[]]]]", False), (b"][", False)]
)
def test_the_quick_refusal_of_brackets_keeps_the_limit_exact(data, fits):
    assert within_limits(data, 3) == fits
