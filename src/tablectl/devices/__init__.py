"""Drivers. Each is a pure codec and a thin port."""
