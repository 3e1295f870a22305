"""Simulators at the wire, and a dealer who works through them."""
