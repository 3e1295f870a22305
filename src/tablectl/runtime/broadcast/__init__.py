"""Hole cards for a stream, after a delay. This is the one way by which a hidden card leaves the box.

`tables.py` has the switches and secret addresses, `recording.py` decides what is released and when, and
`deal.py` holds one hand's cards. Only `Recording.shown` may be read from outside.
"""
